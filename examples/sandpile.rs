//! A stencil: a cell with four grains gives one to each neighbour, and a fractal grows.
//!
//! `cargo run --release --example sandpile`

use automata_core::{Grid, rule};

fn main() -> std::io::Result<()> {
    let topple = rule::stencil(|[[_, n, _], [w, c, e], [_, s, _]]: [[u8; 3]; 3]| {
        c % 4 + n / 4 + w / 4 + e / 4 + s / 4
    });
    let (width, height) = tui::grid_size();
    let side = width.min(height) - 1;
    let pour = |pile: &mut Grid<u8>| {
        pile[(side / 2, side / 2)] += 8;
        pile.settle(&topple, 100_000);
    };

    let colours = [None, Some([40, 90, 170]), Some([240, 190, 70]), Some([190, 50, 70])];
    tui::watch(&mut Grid::filled(side, side, 0), pour, |&grains| colours[usize::from(grains % 4)])
}
