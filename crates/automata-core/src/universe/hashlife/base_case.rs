//! Where the recursion ends: the centre of four leaves, some generations on.

use super::memo::Memo;
use crate::error::NoRoom;
use crate::kernel::{self, Backend, Program};
use crate::life::BitRule;
use crate::pattern::patch::{NO_PLANES, Planes};
use crate::pattern::tree::{Id, LEAF_LEVEL, Store};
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
