//! Each way to step a grid, on one thread, against the naive loop.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod common;

use std::cell::LazyCell;
use std::hint::black_box;
use std::mem;

use automata_core::{BitGrid, Conway, Grid, LifeRule, rule};
use common::{DENSITY, Naive, SEED, cells, group};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};

const GENERATIONS: u64 = 64;

fn grids(criterion: &mut Criterion) {
    let life = rule::from_fn(|around| {
        let count = around.count(|&live| live);
        count == 3 || (count == 2 && *around.centre())
    });
    let mut group = group(criterion, "step");
    for side in [32, 512, 1024, 2048, 8192] {
        let soup = LazyCell::new(|| Grid::random(side, side, DENSITY, SEED));
        group.throughput(cells(side, 1));
        if side <= 2048 {
            group.bench_function(BenchmarkId::new("naive", side), |bencher| {
                let (mut naive, mut next) = (Naive::soup(side), vec![false; side * side]);
                bencher.iter(|| {
                    naive.for_each_count(|at, count| {
                        next[at] = count == 3 || (count == 2 && naive.cells[at])
                    });
                    mem::swap(black_box(&mut naive.cells), &mut next);
                });
            });
        }
        common::bench_copy(&mut group, side);
        group.bench_function(BenchmarkId::new("closure", side), |bencher| {
            let mut grid = soup.clone();
            bencher.iter(|| black_box(&mut grid).step(&life));
        });
        group.bench_function(BenchmarkId::new("grid", side), |bencher| {
            let mut grid = soup.clone();
            bencher.iter(|| black_box(&mut grid).step(&Conway));
        });
    }
}

fn bits(criterion: &mut Criterion) {
    let mut group = group(criterion, "step");
    for side in [32, 1024, 2048, 16384] {
        let mut grid = BitGrid::random(side, side, DENSITY, SEED);
        for (name, generations) in [("bits", 1), ("bits_64_generations", GENERATIONS)] {
            group.throughput(cells(side, generations)).bench_function(
                BenchmarkId::new(name, side),
                |bencher| {
                    bencher.iter(|| black_box(&mut grid).advance(&Conway, generations));
                },
            );
        }
    }
}

fn rules(criterion: &mut Criterion) {
    let mut group = group(criterion, "rule");
    let mut grid = BitGrid::random(1024, 1024, DENSITY, SEED);
    for (name, rule) in
        [("life_like", "B36/S23"), ("hexagonal", "B2/S34H"), ("hensel", "B3/S2-i34q")]
    {
        let rule: LifeRule = rule.parse().expect("a rule");
        group.throughput(cells(1024, GENERATIONS)).bench_function(name, |bencher| {
            bencher.iter(|| black_box(&mut grid).advance(&rule, GENERATIONS));
        });
    }
}

fn all(criterion: &mut Criterion) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    one_thread.build_global().expect("a thread pool");
    grids(criterion);
    bits(criterion);
    rules(criterion);
}

criterion_group!(benches, all);
criterion_main!(benches);
