//! Set operations, searching and fingerprints, against maps of cells.

use automata_core::{Bounds, Pattern, RuleSpec};
use proptest::prelude::*;

use crate::naive::{Cells, cells_of, pattern_of};

/// Cells of three states, crowded into a few places so that they meet and cross squares' edges.
fn some_cells(side: i64, most: usize) -> impl Strategy<Value = Cells> {
    let axis = || (prop::sample::select(&[-3_i64, 29, -70][..]), 0..side).prop_map(|(a, b)| a + b);
    prop::collection::btree_map((axis(), axis()), 1..3_u8, 0..most)
}

fn brain(cells: &Cells) -> Pattern {
    pattern_of(&"/2/3".parse::<RuleSpec>().unwrap(), cells)
}

proptest! {
    #[test]
    fn set_operations_match_a_map(a in some_cells(6, 150), b in some_cells(6, 150)) {
        let both: Cells = b.clone().into_iter().chain(a.clone()).collect();
        let those = |keep: fn(bool, bool) -> bool| {
            let mut cells = both.clone();
            cells.retain(|cell, _| keep(a.contains_key(cell), b.contains_key(cell)));
            brain(&cells)
        };
        let (first, second) = (brain(&a), brain(&b));
        prop_assert_eq!(first.union(&second).unwrap(), those(|a, b| a | b));
        prop_assert_eq!(first.intersection(&second).unwrap(), those(|a, b| a & b));
        prop_assert_eq!(first.difference(&second).unwrap(), those(|a, b| a & !b));
        prop_assert_eq!(first.symmetric_difference(&second).unwrap(), those(|a, b| a ^ b));
        let area = Bounds::between((-1, -68), (31, 0));
        let inside = a.iter().map(|(&cell, &state)| (cell, state)).filter(|&((x, y), _)| area.contains(x, y));
        prop_assert_eq!(first.cropped(area).unwrap(), brain(&inside.collect()));
    }

    #[test]
    fn a_fingerprint_follows_the_cells_alone(cells in some_cells(6, 30), dx: i32, dy: i32) {
        let pattern = brain(&cells);
        for image in pattern.translated(dx.into(), dy.into()).unwrap().orientations().unwrap() {
            prop_assert_eq!(image.fingerprint(), pattern.fingerprint());
        }
        let mut other = cells.clone();
        other.entry((0, 0)).and_modify(|state| *state = 3 - *state).or_insert(1);
        prop_assert_ne!(brain(&other).fingerprint(), pattern.fingerprint());
    }

    #[test]
    fn copies_are_those_that_a_scan_finds(mut cells in some_cells(9, 120), part in some_cells(2, 4)) {
        prop_assume!(!part.is_empty());
        cells.extend(part.iter().map(|(&(x, y), &state)| ((x + 190, y - 131), state)));
        let (&(x0, y0), _) = part.first_key_value().unwrap();
        let bounds = brain(&part).bounds().unwrap();
        let is_copy = |&(dx, dy): &(i64, i64)| {
            let near = part.keys().flat_map(|(x, y)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1)));
            near.into_iter().all(|(x, y)| part.get(&(x, y)) == cells.get(&(x + dx, y + dy)))
        };
        let shifts = cells.keys().map(|(x, y)| (x - x0, y - y0)).filter(is_copy);
        let expected: Cells = shifts.map(|(dx, dy)| ((bounds.left() + dx, bounds.top() + dy), 1)).collect();
        prop_assert!(!expected.is_empty());
        prop_assert_eq!(cells_of(&brain(&cells).copies_of(&brain(&part)).unwrap()), expected);
    }
}

#[test]
fn huge_patterns_stay_cheap() {
    let glider = Pattern::named("glider").unwrap();
    let mut fleet = glider.translated(30, 30).unwrap();
    for step in (3..23).map(|level| 1 << level) {
        fleet = fleet.union(&fleet.translated(step, 0).unwrap()).unwrap();
        fleet = fleet.union(&fleet.translated(0, step).unwrap()).unwrap();
    }
    assert_eq!(
        (fleet.population(), fleet.copies_of(&glider).unwrap().population()),
        (5 << 40, 1 << 40)
    );
    let moved = fleet.translated(8, 0).unwrap();
    assert_eq!(fleet.symmetric_difference(&moved).unwrap().population(), 10 << 20);
    assert_eq!(fleet.fingerprint(), moved.flipped_left_right().unwrap().fingerprint());
    assert_eq!(glider.orientations().unwrap().len(), 8);
}
