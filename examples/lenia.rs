//! A convolution: cells grow where a ring around them is neither too empty nor too full.
//!
//! `cargo run --release --example lenia`

mod common;

use automata_core::{Edges, Grid, rule};

const RADIUS: usize = 10;

fn main() -> std::io::Result<()> {
    let ring = Grid::from_fn(2 * RADIUS + 1, 2 * RADIUS + 1, |x, y| {
        let [dx, dy] = [x, y].map(|at| at as f32 / RADIUS as f32 - 1.0);
        (4.0 * dx.hypot(dy) * (1.0 - dx.hypot(dy))).max(0.0).powi(4)
    });
    let total: f32 = ring.iter().sum();
    let lenia = rule::convolution(&ring.map(|weight| weight / total), |cell, sum| {
        let comfort = (1.0 - ((sum - 0.15) / 0.06).powi(2)).max(0.0).powi(4);
        (cell + 0.1 * (2.0 * comfort - 1.0)).clamp(0.0, 1.0)
    });

    // Now and then the pond is stocked afresh, with patches of noise.
    let live = |pond: &mut Grid<f32>| {
        let seed = pond.generation();
        if seed.is_multiple_of(600) || pond.iter().all(|&cell| cell == 0.0) {
            let patches = Grid::random(pond.width(), pond.height(), 0.3, seed);
            pond.step(&rule::from_fn(|around| {
                let (x, y) = around.position();
                if patches[(x / 14, y / 14)] { 0.7 * around.dice(7).fraction() as f32 } else { 0.0 }
            }));
        } else {
            pond.step(&lenia);
        }
    };
    let (width, height) = common::size()?;
    common::watch(
        "Lenia",
        Grid::filled(width, height, 0.0).with_edges(Edges::Torus),
        live,
        |&cell| {
            (cell > 0.02).then(|| {
                [cell * cell * 255.0, 40.0 + cell * 200.0, 150.0 - cell * 60.0]
                    .map(|part| part as u8)
            })
        },
    )
}
