//! The naive twin of every engine: a map of cells, stepped one cell at a time.

use std::collections::{BTreeMap, BTreeSet};

use automata_core::{Engine, Grid, Options, Pattern, Rule, RuleSpec, Universe};
use proptest::prelude::*;

pub(crate) type Cells = BTreeMap<(i64, i64), u8>;

pub(crate) fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells().map(|(x, y, state)| ((x, y), state)).collect()
}

pub(crate) fn pattern_of(rule: &RuleSpec, cells: &Cells) -> Pattern {
    Pattern::from_states(rule.clone(), cells.iter().map(|(&(x, y), &state)| (x, y, state))).unwrap()
}

pub(crate) fn start(pattern: &Pattern, engine: Engine) -> Universe {
    Universe::with_options(pattern, Options::new().with_engine(engine)).unwrap()
}

pub(crate) fn after(pattern: &Pattern, generations: u128) -> Pattern {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.to_pattern().unwrap()
}

/// The unbounded plane. Under B0 it keeps the true background, and the cells that differ from it.
pub(crate) struct Plane {
    rule: RuleSpec,
    background: u8,
    pub(crate) cells: Cells,
    /// What `Rule::next` makes of a centre's state and the live cells, so it is asked only once.
    known: BTreeMap<(u8, u16), u8>,
}

impl Plane {
    pub(crate) fn new(rule: &RuleSpec, cells: Cells) -> Self {
        let mut plane = Self { rule: rule.clone(), background: 0, cells, known: BTreeMap::new() };
        plane.background = plane.next([0; 9]) & plane.next([1; 9]);
        plane
    }

    fn next(&mut self, square: [u8; 9]) -> u8 {
        let live = square.iter().fold(0, |live, &state| live << 1 | u16::from(state == 1));
        let ask = || self.rule.next(Grid::from_vec(3, 3, square.to_vec()).neighbourhood(1, 1));
        *self.known.entry((square[4], live)).or_insert_with(ask)
    }

    pub(crate) fn step(&mut self) {
        let around = |(x, y): (i64, i64)| {
            [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|at| (x + at % 3 - 1, y + at / 3 - 1))
        };
        let (old, old_background) = (std::mem::take(&mut self.cells), self.background);
        self.background = self.next([old_background; 9]);
        for at in old.keys().flat_map(|&at| around(at)).collect::<BTreeSet<_>>() {
            let square = around(at).map(|at| old.get(&at).unwrap_or(&0) ^ old_background);
            let state = self.next(square) ^ self.background;
            if state != 0 {
                self.cells.insert(at, state);
            }
        }
    }
}

/// Rule strings of every family, without a topology.
pub(crate) fn rules() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => Just("B3/S23".to_owned()),
        2 => "B[2-8]{1,3}/S[0-8]{0,5}",
        1 => "B0[1-8]{0,6}/S[0-8]{0,7}",
        1 => "B[2-4]{1,2}/S[0-4]{0,3}[HV]",
        2 => "B2[aceikn]{1,2}3-[aceijknqry]{1,4}/S1[ce]2-[aceikn]3[aceijknqry]{0,5}4[aceijknqrtwyz]{1,6}",
        1 => "MAP[A-Za-z0-9+/]{85}A",
        3 => ("[0-8]{0,4}/[2-8]{1,3}/", prop_oneof![3..7_u16, 3..=256_u16]).prop_map(|(lists, states)| format!("{lists}{states}")),
    ]
}

/// A few clumps of cells, around the corners of tiles and leaves.
pub(crate) fn clumps(states: u16) -> impl Strategy<Value = Cells> {
    let state = prop_oneof![3 => Just(1), 1 => 1..states].prop_map(|state| state as u8);
    let clump =
        ((-70..70_i64, -70..70_i64), prop::collection::vec((0..9_i64, 0..9_i64, state), 0..50));
    prop::collection::vec(clump, 0..4).prop_map(|clumps| {
        let place = |((left, top), cells): ((i64, i64), Vec<_>)| {
            cells.into_iter().map(move |(x, y, state)| ((left + x, top + y), state))
        };
        clumps.into_iter().flat_map(place).collect()
    })
}

pub(crate) fn rule_and_cells() -> impl Strategy<Value = (RuleSpec, Cells)> {
    rules().prop_flat_map(|rule| {
        let rule: RuleSpec = rule.parse().unwrap();
        (Just(rule.clone()), clumps(rule.states()))
    })
}

pub(crate) fn soup_under(rule: &str, side: usize) -> Pattern {
    let rule: RuleSpec = rule.parse().unwrap();
    Pattern::random(side, side, 0.4, 5).unwrap().with_rule(rule).unwrap()
}
