//! The baseline and the set-up that the Life benchmarks share.

use std::hint::black_box;
use std::time::Duration;

use automata_core::Grid;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, Throughput};

pub(crate) const DENSITY: f64 = 0.37;
pub(crate) const SEED: u64 = 1;

pub(crate) fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(800));
    group
}

pub(crate) fn cells(side: usize, generations: u64) -> Throughput {
    Throughput::Elements((side * side) as u64 * generations)
}

/// Life as a tutorial writes it.
pub(crate) struct Naive {
    side: usize,
    pub(crate) cells: Vec<bool>,
}

impl Naive {
    pub(crate) fn soup(side: usize) -> Self {
        Self { side, cells: Grid::random(side, side, DENSITY, SEED).into_iter().collect() }
    }

    /// Eight bounds-checked reads for each cell, in reading order.
    pub(crate) fn for_each_count(&self, mut visit: impl FnMut(usize, u8)) {
        let side = self.side as isize;
        for y in 0..side {
            for x in 0..side {
                let mut count = 0;
                for (dx, dy) in
                    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
                {
                    let (x, y) = (x + dx, y + dy);
                    if (0..side).contains(&x) && (0..side).contains(&y) {
                        count += u8::from(self.cells[(y * side + x) as usize]);
                    }
                }
                visit((y * side + x) as usize, count);
            }
        }
    }
}

/// The limit for anything that reads and writes a byte a cell.
pub(crate) fn bench_copy(group: &mut BenchmarkGroup<'_, WallTime>, side: usize) {
    group.bench_function(BenchmarkId::new("copy", side), |bencher| {
        let (from, mut to) = (vec![true; side * side], vec![false; side * side]);
        bencher.iter(|| black_box(&mut to).copy_from_slice(black_box(&from)));
    });
}
