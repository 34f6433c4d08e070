//! Where the recursion ends: the centre of four leaves, some generations on.

use super::memo::Memo;
use crate::error::NoRoom;
use crate::kernel::{self, Backend, Program, SLACK, Scratch, Window};
use crate::life::{BitRule, ByteRule};
use crate::pattern::patch::{NO_PLANES, Planes};
use crate::pattern::tree::{Id, LEAF_LEVEL, SMALL_LEVEL, SmallLeaf, Store};
use crate::universe::simulator::Cost;

pub(super) trait BaseCase {
    const LEAF_LEVEL: u32;

    /// `generations` is at most half the side of a leaf, and may be 0.
    fn centre(
        &mut self,
        store: &mut Store<Memo>,
        leaves: [Id; 4],
        generations: u32,
    ) -> Result<Id, NoRoom>;

    fn cost(&self, generations: u32) -> Cost;
}

const COST_PER_PLANE: Cost = 60.0;
const COST_PER_GENERATION: Cost = 8.0;

pub(super) struct TwoStates<'a> {
    backend: Backend,
    /// They take turns.
    programs: [&'a Program; 2],
    rule_cost: Cost,
}

impl<'a> TwoStates<'a> {
    pub(super) fn new(rule: &'a BitRule, is_odd: bool) -> Self {
        let programs = [rule.program(is_odd), rule.program(!is_odd)];
        Self { backend: Backend::chosen(), programs, rule_cost: rule.cost() }
    }
}

impl BaseCase for TwoStates<'_> {
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    #[inline(always)]
    fn centre(
        &mut self,
        store: &mut Store<Memo>,
        [nw, ne, sw, se]: [Id; 4],
        generations: u32,
    ) -> Result<Id, NoRoom> {
        let quarters =
            [store.words_of(nw), store.words_of(ne), store.words_of(sw), store.words_of(se)];
        let centre = kernel::advance_leaves(self.backend, &self.programs, quarters, generations);
        store.leaf(&centre)
    }

    fn cost(&self, generations: u32) -> Cost {
        COST_PER_PLANE + COST_PER_GENERATION * Cost::from(generations) * self.rule_cost
    }
}

pub(super) struct Generations<'a> {
    backend: Backend,
    rule: &'a BitRule,
    planes: usize,
    centre: Planes,
}

impl<'a> Generations<'a> {
    pub(super) fn new(rule: &'a BitRule, planes: usize) -> Self {
        Self { backend: Backend::chosen(), rule, planes, centre: NO_PLANES }
    }
}

impl BaseCase for Generations<'_> {
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    fn centre(
        &mut self,
        store: &mut Store<Memo>,
        leaves: [Id; 4],
        generations: u32,
    ) -> Result<Id, NoRoom> {
        let centre = &mut self.centre[..self.planes];
        let step = kernel::DecayingLeaves {
            quarters: leaves.map(|leaf| store.leaf_planes(leaf)),
            states: self.rule.states,
            generations,
            centre,
        };
        step.apply(self.backend, self.rule.program(false));
        store.leaf(centre.as_flattened())
    }

    fn cost(&self, generations: u32) -> Cost {
        COST_PER_PLANE * self.planes as Cost
            + COST_PER_GENERATION * Cost::from(generations) * self.rule.cost()
    }
}

/// The side of four small leaves.
const SIDE: usize = 2 << SMALL_LEVEL;

pub(super) struct Bytes<'a> {
    backend: Backend,
    rule: &'a ByteRule,
    is_odd: bool,
    /// A generation and the next, in turn.
    squares: [[u8; SIDE * SIDE + SLACK]; 2],
    scratch: Scratch,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(rule: &'a ByteRule, is_odd: bool) -> Self {
        let squares = [[0; SIDE * SIDE + SLACK]; 2];
        Self { backend: Backend::chosen(), rule, is_odd, squares, scratch: Scratch::default() }
    }
}

impl BaseCase for Bytes<'_> {
    const LEAF_LEVEL: u32 = SMALL_LEVEL;

    fn centre(
        &mut self,
        store: &mut Store<Memo>,
        leaves: [Id; 4],
        generations: u32,
    ) -> Result<Id, NoRoom> {
        let [mut cells, mut next] = self.squares.each_mut();
        for (at, leaf) in leaves.into_iter().enumerate() {
            let rows: &SmallLeaf = store.words_of(leaf);
            for (y, row) in (at / 2 * 8..).zip(rows) {
                cells[y * SIDE + at % 2 * 8..][..8].copy_from_slice(&row.to_le_bytes());
            }
        }
        // Only what the centre depends on is worked out, and it moves to the top left.
        let mut corner = (SIDE / 4 - generations as usize) * (SIDE + 1);
        for done in 0..generations as usize {
            let side = SIDE / 2 + 2 * (generations as usize - done - 1);
            let window = Window {
                cells: &cells[corner..],
                stride: SIDE,
                width: side,
                height: side,
                is_odd_cell: false,
            };
            let is_odd = self.is_odd != (done % 2 == 1);
            self.rule.step(self.backend, is_odd, window, next, &mut self.scratch);
            (cells, next, corner) = (next, cells, 0);
        }
        let row = |y: usize| cells[corner + y * SIDE..].first_chunk().expect("there is slack");
        let centre: SmallLeaf = std::array::from_fn(|y| u64::from_le_bytes(*row(y)));
        store.leaf(&centre)
    }

    fn cost(&self, generations: u32) -> Cost {
        let sides = (0..generations as usize).map(|step| SIDE / 2 + 2 * step);
        COST_PER_PLANE + sides.map(|side| self.rule.cost(side, side)).sum::<Cost>()
    }
}
