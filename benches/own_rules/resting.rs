//! `rule::sparse` at 4096², against the same rule without it.

use std::hint::black_box;

use automata_core::rule::{Dice, Steady};
use automata_core::{Grid, Neighbourhood, Neighbours, Rule, rule};

use crate::contest::Contest;

/// An unoptimised build only checks that the benchmark runs.
const SIDE: usize = if cfg!(debug_assertions) { 80 } else { 4096 };
/// A busy grid is looked over once in so many steps, so fewer would flatter it.
const STEPS: u64 = 64;

pub(crate) fn all() -> Vec<Contest> {
    // State 0 is rock, which stays. In each rule the other states never come to rest.
    let stencil = rule::stencil(
        |[[_, n, _], [w, c, e], [_, s, _]]: [[u8; 3]; 3]| {
            if c == 0 { 0 } else { 1 + ((n ^ w ^ e ^ s ^ c) & 1) }
        },
    );
    let table = rule::from_fn(|around: Neighbourhood<'_, u8>| match around.centre() {
        0 => 0,
        _ => 1 + (around.count(|&cell| cell == 1) % 2) as u8,
    });
    let table = rule::table([0, 1, 2], table).expect("it has three states");
    let count = rule::count(
        Neighbours::Moore,
        5,
        |cell| cell == 1,
        |cell: u8, count| {
            if cell == 0 { 0 } else { 1 + (count & 1) as u8 }
        },
    );
    let blocks =
        rule::blocks(
            |[[a, b], [c, d]]: [[u8; 2]; 2]| {
                if a.min(b).min(c).min(d) == 0 { [[a, b], [c, d]] } else { [[c, a], [d, b]] }
            },
        );
    let mut contests = Vec::new();
    for (kind, pools, side) in [
        ("sparse, 1% active in one place", 1, SIDE.div_ceil(10)),
        ("sparse, 1% active in 16 places", 4, SIDE / 40),
        ("sparse, all active", 1, SIDE),
    ] {
        let (mut dice, apart) = (Dice::new(1), SIDE / pools);
        let is_wet = |at: usize| (at % apart).wrapping_sub((apart - side) / 3) < side;
        let start = Grid::from_fn(SIDE, SIDE, |x, y| {
            u8::from(is_wet(x) && is_wet(y)) * (1 + dice.below(2) as u8)
        });
        contests.extend([
            contest(kind, "Stencil", &start, stencil),
            contest(kind, "Table", &start, table.clone()),
            contest(kind, "Count, radius 5", &start, count),
            contest(kind, "Blocks", &start, blocks),
        ]);
    }
    contests
}

fn contest(
    kind: &'static str,
    name: &'static str,
    start: &Grid<u8>,
    rule: impl Steady<Cell = u8> + Clone + Sync + 'static,
) -> Contest {
    fn stepper(mut grid: Grid<u8>, rule: impl Rule<Cell = u8> + 'static) -> Box<dyn FnMut()> {
        Box::new(move || (0..STEPS).for_each(|_| black_box(&mut grid).step(&rule)))
    }
    let baseline = stepper(start.clone(), rule.clone());
    Contest { kind, name, baseline, ours: stepper(start.clone(), rule::sparse(rule)) }
}
