//! Blocks: grains fall and slide within 2x2 squares, so none is ever made or lost on the way.
//!
//! `cargo run --release --example falling_sand`

mod common;

use automata_core::{Grid, rule};

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Air,
    Ledge,
    Sand(u8),
}

fn main() -> std::io::Result<()> {
    use Cell::*;

    let gravity = rule::chance_blocks(7, |[mut upper, mut lower]: [[Cell; 2]; 2], dice| {
        for (from, to) in [(0, 0), (1, 1), (0, 1), (1, 0)] {
            let is_clear =
                lower[to] == Air && (from == to || upper[to] == Air && lower[from] != Air);
            if matches!(upper[from], Sand(_)) && is_clear && dice.chance(0.85) {
                (upper[from], lower[to]) = (Air, upper[from]);
            }
        }
        [upper, lower]
    });
    let (width, height) = common::size()?;
    let is_ledge = |x: usize, y: usize| y % 14 == 13 && y + 8 < height && (x + y) % 28 < 11;
    let world = Grid::from_fn(width, height, |x, y| if is_ledge(x, y) { Ledge } else { Air });

    let pour = |world: &mut Grid<Cell>| {
        let time = world.generation();
        let spout = ((0.5 + 0.4 * (time as f64 / 250.0).sin()) * width as f64) as usize;
        (spout - 1..=spout + 1).for_each(|x| world[(x, 0)] = Sand((time / 150 % 3) as u8));
        world.advance(&gravity, 2);
    };
    common::watch("Falling sand", world, pour, |cell| match *cell {
        Air => None,
        Ledge => Some([130, 130, 145]),
        Sand(layer) => Some([[235, 195, 110], [205, 120, 70], [245, 230, 190]][usize::from(layer)]),
    })
}
