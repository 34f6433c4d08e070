//! Your own cell type under your own rule: a fire runs through a forest.
//!
//! `cargo run --example custom_rule`

use automata_core::{Grid, Neighbourhood, Rule};

#[derive(Clone, Copy, PartialEq)]
enum Plot {
    Grass,
    Tree,
    Fire,
    Ash,
}

struct Wildfire;

impl Rule for Wildfire {
    type Cell = Plot;

    fn next(&self, around: Neighbourhood<'_, Plot>) -> Plot {
        match around.centre() {
            Plot::Tree if around.count(|plot| *plot == Plot::Fire) > 0 => Plot::Fire,
            Plot::Fire => Plot::Ash,
            other => *other,
        }
    }
}

fn symbol(plot: &Plot) -> char {
    match plot {
        Plot::Grass => ' ',
        Plot::Tree => '^',
        Plot::Fire => '#',
        Plot::Ash => '.',
    }
}

fn main() {
    let trees = Grid::random(60, 12, 0.6, 7); // density, seed
    let mut forest = trees.map(|&tree| if tree { Plot::Tree } else { Plot::Grass });
    forest[(30, 6)] = Plot::Fire;

    for generation in [0, 10, 20] {
        println!("Generation {generation}");
        for row in forest.rows() {
            println!("{}", row.iter().map(symbol).collect::<String>());
        }
        forest.advance(&Wildfire, 10);
    }
}
