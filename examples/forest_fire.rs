//! Chance: trees grow, lightning strikes, and fire runs through whatever has grown.
//!
//! `cargo run --release --example forest_fire`

use automata_core::{Grid, rule};

#[derive(Clone, Copy, Default, PartialEq)]
enum Plot {
    #[default]
    Bare,
    Tree,
    Fire,
    Embers,
}

fn main() -> std::io::Result<()> {
    use Plot::*;

    let rule = rule::chance(7, |[[_, n, _], [w, c, e], [_, s, _]]: [[Plot; 3]; 3], dice| match c {
        Bare if dice.chance(0.004) => Tree,
        Tree if [n, w, e, s].contains(&Fire) || dice.chance(0.000_01) => Fire,
        Fire => Embers,
        Embers if dice.chance(0.25) => Bare,
        same => same,
    });
    let (width, height) = tui::grid_size();
    let mut forest =
        Grid::random(width, height, 0.62, 7).map(|&tree| if tree { Tree } else { Bare });
    forest[(width / 2, height / 2)] = Fire;

    let colour = |plot: &Plot| match plot {
        Bare => None,
        Tree => Some([40, 130, 60]),
        Fire => Some([255, 210, 70]),
        Embers => Some([200, 60, 20]),
    };
    tui::watch(&mut forest, rule, colour)
}
