//! What release 1.1 saved through serde. Add to this file; do not edit it.

#![cfg(feature = "serde")]

use automata_core::{BitGrid, Edges, Grid, LifeRule, Pattern, RuleSpec};

#[test]
fn a_game_of_1_1_opens() {
    let (grid, bits, life, spec, pattern): (Grid<u8>, BitGrid, LifeRule, RuleSpec, Pattern) =
        serde_json::from_str(include_str!("../files/1.1/game.json")).unwrap();
    assert_eq!(grid, Grid::from_vec(2, 2, vec![1, 2, 3, 4]).with_edges(Edges::Reflect));
    assert_eq!(
        (grid.generation(), bits.edges(), bits.to_string().as_str()),
        (7, Edges::Torus, "O.\n")
    );
    assert_eq!([life.to_string(), spec.to_string()], ["B36/S23", "/2/3:T64,64"]);
    assert_eq!((pattern.name(), pattern.generation(), pattern.get(-6, 3)), (Some("Glider"), 12, 1));
}
