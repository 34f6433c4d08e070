//! Any bytes are an error, or a maze that can be solved, and reads back with the same solution.

#![no_main]

use maze_core::{Maze, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(maze) = Maze::read(bytes) else { return };
    let read: Maze = maze.to_string().parse().unwrap();
    let [before, after] = [maze, read].map(|maze| Solver::Bfs.solve(&maze).unwrap().length());
    assert_eq!(before, after);
});
