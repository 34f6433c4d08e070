//! With any symbols named and any lines skipped, any text is an error, a pattern or a maze.

#![no_main]

use automata_core::PatternReader;
use maze_core::{MazeReader, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The first line has the options, with a slash after each.
    let Some((options, file)) = text.split_once('\n') else { return };
    let [first, second, start, goal, skip] =
        std::array::from_fn(|at| options.split('/').nth(at).unwrap_or_default());

    let reader = PatternReader::new().with_live(first).with_dead(second);
    let reader = skip.parse().into_iter().fold(reader, PatternReader::with_skipped_lines);
    _ = reader.read(file.as_bytes());

    let reader = MazeReader::new().with_walls(first).with_floor(second);
    let reader = reader.with_start_mark(start).with_goal_mark(goal);
    let reader = skip.parse().into_iter().fold(reader, MazeReader::with_skipped_lines);
    _ = reader.read_mask(file.as_bytes());
    if let Ok(maze) = reader.read(file.as_bytes()) {
        Solver::Bfs.solve(&maze).unwrap();
    }
});
