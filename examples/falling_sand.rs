//! Blocks: grains fall and slide within 2x2 squares, so none is ever made or lost on the way. Sand
//! that has come to rest costs nothing. Pour more with the mouse.
//!
//! `cargo run --release --example falling_sand`

use automata_core::{Grid, rule};

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Air,
    Ledge,
    Sand,
}

fn main() -> std::io::Result<()> {
    use Cell::*;

    let gravity = rule::sparse(rule::blocks(|[mut upper, mut lower]: [[Cell; 2]; 2]| {
        for (from, to) in [(0, 0), (1, 1), (0, 1), (1, 0)] {
            if upper[from] == Sand && lower[to] == Air && (from == to || upper[to] == Air) {
                (upper[from], lower[to]) = (Air, Sand);
            }
        }
        [upper, lower]
    }));

    let (width, height) = tui::grid_size();
    let cloud = Grid::random(width, 12, 0.3, 7);
    let mut world = Grid::from_fn(width, height, |x, y| match cloud.get(x, y) {
        // The outermost columns are in a block only every second step, so sand would hang there.
        _ if x == 0 || x == width - 1 => Ledge,
        Some(true) => Sand,
        _ if y % 14 == 13 && y + 8 < height && (x + y) % 28 < 11 => Ledge,
        _ => Air,
    });
    let colour = |cell: &Cell| [None, Some([130, 130, 145]), Some([235, 195, 110])][*cell as usize];
    tui::Watch::new(&mut world, gravity, colour)
        .with_brush("sand", 1, |cell| *cell = if *cell == Air { Sand } else { *cell })
        .with_brush("ledge", 1, |cell| *cell = Ledge)
        .with_brush("air", 2, |cell| *cell = Air)
        .with_speed(2.0)
        .run()
}
