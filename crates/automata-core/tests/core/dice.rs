//! Rules of chance: their dice are fair, and a seed keeps its throws.

use std::cell::RefCell;
use std::collections::HashSet;

use automata_core::{Edges, Grid, rule};

#[test]
fn a_seed_keeps_its_dice_and_its_order() {
    let mut words = Grid::filled(2, 2, 0).with_generation(5);
    words.step(&rule::chance(7, |_: [[u32; 3]; 3], dice| dice.word() ^ dice.below(1 << 20) as u32));
    let order = RefCell::new(Vec::new());
    Grid::filled(3, 2, ()).step(&rule::random_order(7, |_, (x, y), dice| {
        order.borrow_mut().push((3 * y + x, dice.below(100)))
    }));
    assert_eq!(
        format!("{:?} {:?}", words.as_slice(), order.borrow()),
        "[1686497343, 2538960220, 2438591207, 1769805986] [(2, 40), (1, 6), (5, 93), (4, 86), (3, 19), (0, 89)]"
    );
}

#[test]
fn dice_are_fair_and_unrelated() {
    // Sixteen kinds of pair, over 65,536 cells: chi-squared passes 45 once in 10,000 tries.
    let throws = |seed, generation| {
        let mut grid =
            Grid::filled(256, 256, [0; 2]).with_edges(Edges::Torus).with_generation(generation);
        grid.step(&rule::from_fn(|around| {
            let mut dice = around.dice(seed);
            [dice.below(4), (dice.fraction() * 4.0) as usize]
        }));
        grid
    };
    let first = throws(0, 0);
    for (other, (dx, dy), throw) in [
        (&first, (1, 0), 0),
        (&first, (0, 1), 0),
        (&first, (0, 0), 1),
        (&first, (1, 0), 1),
        (&throws(1, 0), (0, 0), 0),
        (&throws(0, 1), (0, 0), 0),
    ] {
        let mut pairs = [0.0_f64; 16];
        for ((x, y), cell) in first.enumerate() {
            pairs[4 * cell[0] + other[((x + dx) % 256, (y + dy) % 256)][throw]] += 1.0;
        }
        let chi_squared: f64 = pairs.iter().map(|count| (count - 4096.0).powi(2) / 4096.0).sum();
        assert!(chi_squared < 45.0, "{chi_squared} at ({dx}, {dy})");
    }
}

#[test]
fn every_order_of_three_cells_comes_up() {
    let order = RefCell::new(Vec::new());
    Grid::filled(3, 1, ())
        .advance(&rule::random_order(1, |_, (x, _), _| order.borrow_mut().push(x)), 1200);
    let order = order.into_inner();
    let kinds: HashSet<_> = order.chunks(3).collect();
    assert_eq!(kinds.len(), 6);
    assert!(
        kinds
            .iter()
            .all(|&kind| (150..250)
                .contains(&order.chunks(3).filter(|&other| other == kind).count()))
    );
}
