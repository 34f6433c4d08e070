//! A convolution: cells grow where a ring around them is neither too empty nor too full. The
//! glider is Orbium, which Bert Chan found when he invented Lenia, rounded to ninths.
//!
//! `cargo run --release --example lenia`

use automata_core::{Edges, Grid, rule};

const RADIUS: usize = 13;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ring = Grid::from_fn(2 * RADIUS + 1, 2 * RADIUS + 1, |x, y| {
        let [dx, dy] = [x, y].map(|at| at as f32 / RADIUS as f32 - 1.0);
        (4.0 * dx.hypot(dy) * (1.0 - dx.hypot(dy))).max(0.0).powi(4)
    });
    let total: f32 = ring.iter().sum();
    let lenia = rule::convolution(&ring.map(|weight| weight / total), |cell, sum| {
        let comfort = (1.0 - ((sum - 0.15) / 0.05).powi(2)).max(0.0).powi(4);
        (cell + 0.1 * (2.0 * comfort - 1.0)).clamp(0.0, 1.0)
    });

    let orbium = Grid::parse(include_str!("orbium.txt"), |digit| digit.to_digit(10))?;
    let (width, height) = tui::grid_size();
    let cell = |x, y| orbium.get(x, y).map_or(0.0, |&ninths| ninths as f32 / 9.0);
    let mut pond = Grid::from_fn(width.max(44), height.max(44), cell).with_edges(Edges::Torus);
    let colour = |&cell: &f32| {
        let colour = [cell * cell * 255.0, 40.0 + cell * 200.0, 150.0 - cell * 60.0];
        (cell > 0.02).then(|| colour.map(|part| part as u8))
    };
    Ok(tui::watch(&mut pond, lenia, colour)?)
}
