//! Each generator and each solver, from a screenful of cells to far beyond the cache.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::cell::LazyCell;
use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group,
    criterion_main,
};
use maze_core::{
    Algorithm, Dice, Drawing, Eller, Generator, Maze, Position, Recipe, RightHandWalker, Router,
    Shape, Solver, TextFormat,
};

const SEED: u64 = 1;

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

fn cells(side: usize) -> Throughput {
    Throughput::Elements((side * side) as u64)
}

/// On one thread.
fn generate(criterion: &mut Criterion) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut group = group(criterion, "generate");
    for algorithm in Algorithm::ALL {
        let sides: &[usize] = match algorithm {
            Algorithm::SideWinder | Algorithm::BinaryTree => &[32, 2048, 16384],
            Algorithm::AldousBroder => &[32, 512],
            _ => &[32, 2048],
        };
        for &side in sides {
            group.throughput(cells(side)).bench_function(
                BenchmarkId::new(algorithm.name(), side),
                |bencher| {
                    // The clock runs inside the pool, so that handing over the work is not timed.
                    bencher.iter_custom(|times| {
                        one_thread.install(|| {
                            let started = Instant::now();
                            (0..times).for_each(|_| {
                                drop(black_box(algorithm.generate(side, side, SEED).unwrap()))
                            });
                            started.elapsed()
                        })
                    });
                },
            );
        }
    }
}

fn generate_on_all_threads(criterion: &mut Criterion) {
    group(criterion, "generate-threads").throughput(cells(16384)).bench_function(
        "sidewinder/16384",
        |bencher| {
            bencher.iter(|| Algorithm::SideWinder.generate(16384, 16384, SEED).unwrap());
        },
    );
}

fn generate_lazily(criterion: &mut Criterion) {
    let mut group = group(criterion, "lazy");
    group.throughput(cells(1024));
    group.bench_function("backtracker-steps/1024", |bencher| {
        bencher.iter(|| Algorithm::Backtracker.steps(1024, 1024, SEED).unwrap().finish());
    });
    group.bench_function("eller-rows/1024", |bencher| {
        bencher.iter(|| Eller::new().rows(1024, 1024, SEED).unwrap().last());
    });
}

/// On a uniform maze. The throughput is in cells of the maze, visited or not.
fn solve(criterion: &mut Criterion) {
    let mut group = group(criterion, "solve");
    for side in [32, 1024] {
        let maze = LazyCell::new(|| Algorithm::Wilson.generate(side, side, SEED).unwrap());
        group.throughput(cells(side));
        for solver in Solver::ALL {
            group.bench_function(BenchmarkId::new(solver.name(), side), |bencher| {
                let maze = &*maze;
                bencher.iter(|| solver.solve(maze).unwrap());
            });
        }
        group.bench_function(BenchmarkId::new("right-hand-walker", side), |bencher| {
            let maze = &*maze;
            bencher.iter(|| RightHandWalker::new(maze).count());
        });
    }
}

fn measure_and_convert(criterion: &mut Criterion) {
    let maze = Algorithm::Backtracker.generate(512, 512, SEED).unwrap();
    let mut group = group(criterion, "maze");
    group.throughput(cells(512));
    group.bench_function("stats/512", |bencher| bencher.iter(|| maze.stats().unwrap()));
    for format in [TextFormat::Unicode, TextFormat::Tiles] {
        let (drawing, text) = (Drawing::new(&maze), Drawing::new(&maze).to_text(format));
        group.bench_function(format!("write-{format}/512"), |bencher| {
            bencher.iter(|| drawing.write_text(format, io::sink()).unwrap());
        });
        group.bench_function(format!("read-{format}/512"), |bencher| {
            bencher.iter(|| text.parse::<Maze>().unwrap());
        });
    }
}

/// On a map of 1024² with one cell in so many solid, around open cells all over it.
fn games(criterion: &mut Criterion) {
    let mut group = group(criterion, "games");
    for rarity in [5, 50] {
        let mut dice = Dice::new(SEED);
        let mut map = Maze::from_fn(1024, 1024, |_, _| dice.below(rarity) > 0).unwrap();
        let places = std::iter::repeat_with(|| Position::new(dice.below(1000), dice.below(1000)));
        let is_fit = |at: &Position| {
            map.is_open(*at)
                && map.is_open((at.x + 9, at.y + 5))
                && !map.is_open((at.x + 4, at.y + 2))
        };
        let mut router = Router::new(&map).unwrap().with_diagonals();
        let short_route =
            |router: &mut Router, at: Position| router.route(at, (at.x + 9, at.y + 5)).unwrap();
        let has_route = |&at: &Position| short_route(&mut router, at).is_some();
        let places: Vec<_> = places.filter(is_fit).filter(has_route).take(256).collect();
        let mut places = places.into_iter().cycle();
        for radius in [12, 60] {
            group.bench_function(format!("sight-{radius}/{rarity}"), |bencher| {
                bencher.iter(|| map.visible_from(places.next().unwrap(), radius).unwrap());
            });
        }
        group.bench_function(format!("route/{rarity}"), |bencher| {
            bencher.iter(|| short_route(&mut router, places.next().unwrap()));
        });
        group.bench_function(format!("dig-update-route/{rarity}"), |bencher| {
            bencher.iter(|| {
                let at = places.next().unwrap();
                let rock = (at.x + 4, at.y + 2);
                black_box(map.dig(rock) || map.fill(rock).unwrap());
                router.update(&map, rock).unwrap();
                short_route(&mut router, at)
            });
        });
    }
}

/// A GIF of a maze being carved and then solved.
fn animate(criterion: &mut Criterion) {
    let mut group = group(criterion, "gif");
    for (shape, side) in
        [(Shape::Square, 25), (Shape::Square, 250), (Shape::Hex, 25), (Shape::Circle, 25)]
    {
        let recipe = Recipe::new(shape, side, side);
        group.bench_function(BenchmarkId::new(shape.name(), side), |bencher| {
            bencher.iter(|| {
                let solving = Solver::Bfs.steps(recipe.generate(SEED)?)?.animate()?;
                recipe.steps(SEED)?.animate()?.then(solving)?.write_gif(io::sink())?;
                Ok::<_, maze_core::Error>(())
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    targets = generate, generate_on_all_threads, generate_lazily, solve, measure_and_convert, games, animate
}
criterion_main!(benches);
