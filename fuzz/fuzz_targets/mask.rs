//! Any bytes are an error, or a mask whose largest piece takes a perfect maze.

#![no_main]

use maze_core::{Backtracker, Generator, Mask};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mask) = Mask::read(bytes).map(|mask| mask.largest_piece()) else { return };
    if let Ok(maze) = mask.and_then(|mask| Backtracker::new().generate_masked(&mask, 1)) {
        assert_eq!(maze.passages().count() + 1, maze.cells().count());
    }
});
