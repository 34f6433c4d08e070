//! Hexagons: vapour drifts towards a seed of ice and sticks to it, as in Clifford Reiter's model.
//!
//! `cargo run --release --example snowflake`

use automata_core::{Edges, Grid, rule};

/// A cell's water that is stuck, and that which drifts. From 1 in all, the cell is ice.
type Water = (f32, f32);

fn main() -> std::io::Result<()> {
    // A hexagon's neighbours are the square without its north-east and south-west corners.
    let stick = rule::stencil(|[[a, b, _], [c, own, d], [_, e, f]]: [[Water; 3]; 3]| {
        let is_by_ice = [a, b, c, own, d, e, f].iter().any(|(stuck, free)| stuck + free >= 1.0);
        if is_by_ice { (own.0 + own.1 + 0.0005, 0.0) } else { own }
    });
    let drift = rule::stencil(|[[a, b, _], [c, own, d], [_, e, f]]: [[Water; 3]; 3]| {
        (own.0, own.1 / 2.0 + (a.1 + b.1 + c.1 + d.1 + e.1 + f.1) / 12.0)
    });

    let (width, height) = tui::grid_size();
    let side = height.min(width * 2 / 3) - 1;
    let mut air = Grid::filled(side, side, (0.0, 0.4)).with_edges(Edges::Torus);
    air[(side / 2, side / 2)] = (1.0, 0.0);
    let freeze = |air: &mut Grid<Water>| {
        // It is done once an arm has nearly reached the edge.
        if air[(2, side / 2)].0 == 0.0 {
            air.step(&stick);
            air.step(&drift);
        }
    };
    let colour = |&(stuck, _): &Water| (stuck >= 1.0).then_some([(stuck * 130.0) as u8, 215, 255]);
    tui::Watch::new(&mut air, freeze, colour).with_hexagons(true).with_speed(2.0).run()
}
