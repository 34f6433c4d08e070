//! Where the recursion ends: the centre of four leaves, some generations on.

use super::memo::Memo;
use crate::kernel::{self, Backend, Program, Scratch, SmallSquare, Window, block};
use crate::life::{BitRule, ByteRule};
use crate::pattern::tree::{Id, LEAF_LEVEL, SMALL_LEVEL, SmallLeaf, Store};
use crate::universe::simulator::Cost;

pub(super) trait BaseCase {
    const LEAF_LEVEL: u32;

    /// A constant where it can be, so that the loops over a leaf are unrolled.
    fn leaf_words(&self) -> usize;

    /// `generations` is at most half the side of a leaf, and may be 0.
    fn centre(
        &mut self,
        store: &Store<Memo>,
        leaves: [Id; 4],
        generations: u32,
        centre: &mut [u64],
    );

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
    fn leaf_words(&self) -> usize {
        block::WORDS
    }

    #[inline(always)]
    fn centre(
        &mut self,
        store: &Store<Memo>,
        [nw, ne, sw, se]: [Id; 4],
        generations: u32,
        centre: &mut [u64],
    ) {
        let quarters =
            [store.words_of(nw), store.words_of(ne), store.words_of(sw), store.words_of(se)];
        centre.copy_from_slice(&kernel::advance_leaves(
            self.backend,
            &self.programs,
            quarters,
            generations,
        ));
    }

    fn cost(&self, generations: u32) -> Cost {
        COST_PER_PLANE + COST_PER_GENERATION * Cost::from(generations) * self.rule_cost
    }
}

pub(super) struct Generations<'a> {
    backend: Backend,
    rule: &'a BitRule,
    planes: usize,
}

impl<'a> Generations<'a> {
    pub(super) fn new(rule: &'a BitRule, planes: usize) -> Self {
        Self { backend: Backend::chosen(), rule, planes }
    }
}

impl BaseCase for Generations<'_> {
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    #[inline(always)]
    fn leaf_words(&self) -> usize {
        self.planes * block::WORDS
    }

    fn centre(
        &mut self,
        store: &Store<Memo>,
        leaves: [Id; 4],
        generations: u32,
        centre: &mut [u64],
    ) {
        let step = kernel::DecayingLeaves {
            quarters: leaves.map(|leaf| store.leaf_planes(leaf)),
            states: self.rule.states,
            generations,
            centre: centre.as_chunks_mut().0,
        };
        step.apply(self.backend, self.rule.program(false));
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
    squares: [SmallSquare; 2],
    scratch: Scratch,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(rule: &'a ByteRule, is_odd: bool) -> Self {
        let squares = [[0; _]; 2];
        Self { backend: Backend::chosen(), rule, is_odd, squares, scratch: Scratch::default() }
    }

    /// Takes the middle of the first square some generations on, and returns it from its top left.
    #[inline]
    fn advance_middle(&mut self, generations: usize) -> &[u8] {
        if let ByteRule::Table(table) = self.rule
            && table.walk().advance_middle(&mut self.squares, generations)
        {
            return &self.squares[0][SIDE / 4 * (SIDE + 1)..];
        }
        // Only what the middle depends on is worked out, and it moves to the top left.
        let [mut cells, mut next] = self.squares.each_mut();
        let mut corner = (SIDE / 4 - generations) * (SIDE + 1);
        for done in 0..generations {
            let side = SIDE / 2 + 2 * (generations - done - 1);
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
        &cells[corner..]
    }
}

impl BaseCase for Bytes<'_> {
    const LEAF_LEVEL: u32 = SMALL_LEVEL;

    #[inline(always)]
    fn leaf_words(&self) -> usize {
        size_of::<SmallLeaf>() / 8
    }

    fn centre(
        &mut self,
        store: &Store<Memo>,
        leaves: [Id; 4],
        generations: u32,
        centre: &mut [u64],
    ) {
        for (at, leaf) in leaves.into_iter().enumerate() {
            let rows: &SmallLeaf = store.words_of(leaf);
            for (y, row) in (at / 2 * 8..).zip(rows) {
                self.squares[0][y * SIDE + at % 2 * 8..][..8].copy_from_slice(&row.to_le_bytes());
            }
        }
        let middle = self.advance_middle(generations as usize);
        for (y, row) in centre.iter_mut().enumerate() {
            *row = u64::from_le_bytes(*middle[y * SIDE..].first_chunk().expect("there is slack"));
        }
    }

    fn cost(&self, generations: u32) -> Cost {
        let sides = (0..generations as usize).map(|step| SIDE / 2 + 2 * step);
        let share =
            if let ByteRule::Table(table) = self.rule { table.walk().middle_share() } else { 1.0 };
        COST_PER_PLANE + share * sides.map(|side| self.rule.cost(side, side)).sum::<Cost>()
    }
}
