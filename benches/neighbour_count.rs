//! Counting the live neighbours of every cell, against the naive loop.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod common;

use std::hint::black_box;

use automata_core::Grid;
use common::{DENSITY, Naive, SEED, cells, group};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};

fn counts(criterion: &mut Criterion) {
    let mut group = group(criterion, "neighbour_count");
    for side in [32, 512, 1024, 2048, 8192] {
        let grid = Grid::random(side, side, DENSITY, SEED);
        group.throughput(cells(side, 1));
        common::bench_copy(&mut group, side);
        group.bench_function(BenchmarkId::new("whole_grid", side), |bencher| {
            bencher.iter(|| black_box(&grid).neighbour_counts());
        });
        if side > 2048 {
            continue;
        }
        group.bench_function(BenchmarkId::new("cell_by_cell", side), |bencher| {
            bencher
                .iter(|| Grid::from_fn(side, side, |x, y| black_box(&grid).live_neighbours(x, y)));
        });
        group.bench_function(BenchmarkId::new("naive", side), |bencher| {
            let (naive, mut counts) = (Naive::soup(side), vec![0; side * side]);
            bencher.iter(|| {
                naive.for_each_count(|at, count| counts[at] = count);
                black_box(&mut counts);
            });
        });
    }
}

criterion_group!(benches, counts);
criterion_main!(benches);
