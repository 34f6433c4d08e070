//! A stencil on pairs of floats: two chemicals react and diffuse, and coral grows.
//!
//! `cargo run --release --example gray_scott`

use automata_core::{Edges, Grid, rule};

const FEED: f32 = 0.055;
const KILL: f32 = 0.062;

fn main() -> std::io::Result<()> {
    let react = rule::stencil(|[[_, n, _], [w, (u, v), e], [_, s, _]]: [[(f32, f32); 3]; 3]| {
        let (du, dv) = (n.0 + w.0 + e.0 + s.0 - 4.0 * u, n.1 + w.1 + e.1 + s.1 - 4.0 * v);
        let made = u * v * v;
        (u + 0.16 * du - made + FEED * (1.0 - u), v + 0.08 * dv + made - (FEED + KILL) * v)
    });
    let (width, height) = tui::grid_size();
    let drops = Grid::random(width, height, 0.04, 7);
    let mix = |x, y| if drops[(x / 6, y / 6)] { (0.5, 0.25) } else { (1.0, 0.0) };
    let mut dish = Grid::from_fn(width, height, mix).with_edges(Edges::Torus);

    let colour = |&(_, v): &(f32, f32)| {
        (v > 0.03).then(|| [v * v * 1900.0, v * 600.0, 70.0 + v * 330.0].map(|part| part as u8))
    };
    tui::Watch::new(&mut dish, react, colour).with_speed(20.0).run()
}
