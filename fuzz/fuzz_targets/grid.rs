//! Any text is an error, or a grid that steps, and prints and saves as itself.

#![no_main]

use automata_core::{Conway, Grid};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(grid) = text.parse::<Grid<bool>>() {
        assert_eq!(grid.to_string().parse::<Grid<bool>>().unwrap(), grid);
    }
    if let Ok(mut grid) = serde_json::from_str::<Grid<bool>>(text) {
        grid.step(&Conway);
        let saved = serde_json::to_string(&grid).unwrap();
        assert_eq!(serde_json::from_str::<Grid<bool>>(&saved).unwrap(), grid);
    }
});
