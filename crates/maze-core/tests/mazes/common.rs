//! Mazes to test on, and plain versions of what the library does quickly.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::collections::{HashMap, VecDeque};

use maze_core::{Algorithm, Dice, Direction, Generator, Mask, Maze, Position, Tiling};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

pub(crate) fn algorithm() -> impl Strategy<Value = Algorithm> {
    prop::sample::select(Algorithm::ALL)
}

/// Often near the width of a word.
pub(crate) fn size() -> impl Strategy<Value = (usize, usize)> {
    (prop_oneof![3 => 1..12_usize, 1 => 62..68_usize, 1 => 127..131_usize], 1..10_usize)
}

/// Possibly in several pieces, but never empty.
pub(crate) fn mask() -> impl Strategy<Value = Mask> {
    (size(), any::<u64>()).prop_map(|((width, height), seed)| {
        let mut dice = Dice::new(seed);
        let open = (dice.below(width), dice.below(height));
        Mask::from_fn(width, height, |x, y| dice.below(4) > 0 || (x, y) == open).unwrap()
    })
}

pub(crate) fn perfect_maze() -> impl Strategy<Value = Maze> {
    let made = (algorithm(), size(), any::<u64>());
    with_any_ends(made.prop_map(|(algorithm, (width, height), seed)| {
        algorithm.generate(width, height, seed).unwrap()
    }))
}

/// Perfect, or with walls at random: loops, islands, solid cells and cells sealed off.
pub(crate) fn any_maze() -> impl Strategy<Value = Maze> {
    let walled = prop_oneof![
        size().prop_map(|(width, height)| Maze::new(width, height).unwrap()),
        mask().prop_map(|mask| Maze::masked(&mask).unwrap()),
    ];
    let ragged = (walled, 4..10_usize, any::<u64>()).prop_map(|(mut maze, openness, seed)| {
        let mut dice = Dice::new(seed);
        for at in maze.clone().cells() {
            for way in [Direction::East, Direction::South] {
                if dice.below(10) < openness {
                    maze.carve(at, way);
                }
            }
        }
        maze
    });
    prop_oneof![1 => perfect_maze(), 3 => with_any_ends(ragged)]
}

pub(crate) fn with_any_ends(mazes: impl Strategy<Value = Maze>) -> impl Strategy<Value = Maze> {
    (mazes, 1..4_usize, any::<u64>()).prop_map(|(mut maze, goals, seed)| {
        let (cells, mut dice) = (maze.cells().collect::<Vec<_>>(), Dice::new(seed));
        let mut any_cell = || cells[dice.below(cells.len())];
        maze.set_start(any_cell()).unwrap();
        maze.set_goals((0..goals).map(|_| any_cell())).unwrap();
        maze
    })
}

pub(crate) fn naive_distances(maze: &Maze, sources: &[Position]) -> HashMap<Position, usize> {
    let mut distances: HashMap<_, _> = sources.iter().map(|&at| (at, 0)).collect();
    let mut queue: VecDeque<_> = sources.iter().copied().collect();
    while let Some(at) = queue.pop_front() {
        for &way in Direction::ALL.iter().filter(|&&way| !maze.has_wall(at, way)) {
            let (next, moves) = (at.step(way).unwrap(), distances[&at] + 1);
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                moves
            });
        }
    }
    distances
}

pub(crate) fn naive_solution_length(maze: &Maze) -> Option<usize> {
    naive_distances(maze, maze.goals()).get(&maze.start()).copied()
}

pub(crate) fn is_perfect(maze: &Maze) -> bool {
    let cells = maze.cells().count();
    let ways: usize = maze.cells().map(|at| maze.exits(at).count()).sum();
    ways == 2 * (cells - 1) && naive_distances(maze, &[maze.start()]).len() == cells
}

pub(crate) fn is_walkable(maze: &Maze, path: &[Position]) -> bool {
    path.windows(2).all(|pair| maze.exits(pair[0]).any(|way| pair[0].step(way) == Some(pair[1])))
}

/// Each shape: tiny, plain, masked and with levels.
pub(crate) fn tilings() -> Vec<Tiling> {
    let ring = Mask::from_fn(9, 9, |x, y| x.abs_diff(4).max(y.abs_diff(4)) > 1).unwrap();
    let wheel = (0..=40).map(|cell| match cell {
        40 => (0..40).collect(),
        _ => vec![(cell + 1) % 40, 40, (cell + 39) % 40],
    });
    let tiny = [Tiling::hex(1, 1), Tiling::hex(1, 3), Tiling::circle(1), Tiling::circle(2)];
    let shapes = [
        Tiling::square(7, 5),
        Tiling::hex(9, 8),
        Tiling::triangle(15, 9),
        Tiling::circle(6),
        Tiling::weave(12, 11, 0.7, 1),
        Tiling::graph(wheel),
    ];
    let forms = shapes.into_iter().flat_map(|shape| {
        let shape = shape.unwrap();
        let masked = shape.masked(&ring).and_then(|masked| masked.largest_piece()).unwrap();
        let tower = masked.with_levels(2).and_then(|tower| tower.with_stairs(0.1));
        [shape.with_levels(3), Ok(shape), Ok(masked), tower]
    });
    tiny.into_iter().chain(forms).map(Result::unwrap).collect()
}
