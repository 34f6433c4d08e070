//! The recursion at the heart of HashLife.

use crate::error::NoRoom;
use crate::kernel::{self, Backend, Program};
use crate::pattern::tree::{EMPTY, Id, LEAF_LEVEL, Store};
use crate::universe::simulator::{Cost, Laws, SLICE, Task};

const COST_PER_NODE: Cost = 200.0;
const COST_PER_LEAF: Cost = 60.0;
const COST_PER_LEAF_GENERATION: Cost = 8.0;
/// The tag of a single generation from an odd one, when the background flashes.
const ODD_TAG: u32 = u32::MAX;

/// Why a step ended early.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    NoRoom,
    Stopped,
}

impl From<NoRoom> for Halt {
    fn from(_: NoRoom) -> Self {
        Self::NoRoom
    }
}

/// One step in progress.
pub(super) struct Futures<'a> {
    store: &'a mut Store,
    backend: Backend,
    programs: [&'a Program; 2],
    /// The base-2 logarithm of the step's length.
    step: u32,
    /// What marks a future of the whole step. Shorter ones have their own logarithm plus one.
    tag: u32,
    may_go_on: &'a mut dyn FnMut(Cost) -> bool,
    pub(super) cost: Cost,
    leaf_cost: Cost,
    next_poll: Cost,
}

impl<'a> Futures<'a> {
    pub(super) fn new(
        store: &'a mut Store,
        laws: &'a Laws,
        step: u32,
        task: &'a mut Task<'_>,
        cost: Cost,
    ) -> Self {
        let is_odd = task.is_odd && laws.flashes();
        let first = laws.rules[usize::from(is_odd)].program();
        let second = if laws.flashes() { laws.rules[1].program() } else { first };
        let leaf_generations = f64::from(1 << step.min(LEAF_LEVEL - 1));
        Self {
            store,
            backend: Backend::chosen(),
            programs: [first, second],
            step,
            tag: if is_odd { ODD_TAG } else { step + 1 },
            may_go_on: task.may_go_on,
            cost,
            leaf_cost: COST_PER_LEAF + COST_PER_LEAF_GENERATION * leaf_generations * laws.cost(),
            next_poll: cost + SLICE,
        }
    }

    /// The centre of a node, a step later, or as much of a step as a node of its size can see.
    #[inline(always)]
    pub(super) fn of(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let tag = if level - 2 < self.step { level - 1 } else { self.tag };
        let node = self.store.node(id);
        if node.future_tag == tag || id == EMPTY {
            return Ok(node.future);
        }
        let future =
            if level == LEAF_LEVEL + 1 { self.of_leaves(id)? } else { self.of_nodes(id, level)? };
        let node = self.store.node_mut(id);
        (node.future, node.future_tag) = (future, tag);
        Ok(future)
    }

    #[inline(never)]
    fn of_leaves(&mut self, id: Id) -> Result<Id, NoRoom> {
        self.cost += self.leaf_cost;
        self.centre_of_leaves(self.store.children(id), 1 << self.step.min(LEAF_LEVEL - 1))
    }

    #[inline(always)]
    fn centre_of_leaves(
        &mut self,
        [nw, ne, sw, se]: [Id; 4],
        generations: u32,
    ) -> Result<Id, NoRoom> {
        let store = &*self.store;
        let quarters = [store.cells(nw), store.cells(ne), store.cells(sw), store.cells(se)];
        let centre = kernel::advance_leaves(self.backend, &self.programs, quarters, generations);
        self.store.leaf(&centre)
    }

    #[inline(never)]
    fn of_nodes(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        self.cost += COST_PER_NODE;
        if self.cost > self.next_poll {
            self.next_poll = self.cost + SLICE;
            if !(self.may_go_on)(self.cost) {
                return Err(Halt::Stopped);
            }
        }
        // Nine overlapping nodes of half the size: the four children, and five between them.
        let [nw, ne, sw, se] = self.store.children(id);
        let [a, b, c, d] = self.store.grandchildren(id);
        let [north, west, middle, east, south] = self.store.join_all([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ])?;
        let mut nine = [nw, north, ne, west, middle, east, sw, south, se];
        for node in &mut nine {
            *node = self.of(*node, level - 1)?;
        }
        // Their futures make four overlapping nodes, whose centres tile this node's centre.
        let square = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
        let squares = [square(0), square(1), square(3), square(4)];
        let quarters = if level - 2 <= self.step {
            let mut quarters = self.store.join_all(squares)?;
            for node in &mut quarters {
                *node = self.of(*node, level - 1)?;
            }
            quarters
        } else {
            self.centres(squares, level - 2)?
        };
        Ok(self.store.join(quarters)?)
    }

    /// The centre of each four squares of `level`, with no time passing.
    fn centres(&mut self, mut squares: [[Id; 4]; 4], level: u32) -> Result<[Id; 4], NoRoom> {
        if level == LEAF_LEVEL {
            let mut leaves = [EMPTY; 4];
            for (leaf, square) in
                leaves.iter_mut().zip(squares).filter(|(_, square)| *square != [EMPTY; 4])
            {
                self.cost += COST_PER_LEAF;
                *leaf = self.centre_of_leaves(square, 0)?;
            }
            return Ok(leaves);
        }
        for square in &mut squares {
            for (at, part) in square.iter_mut().enumerate() {
                *part = self.store.children(*part)[3 - at];
            }
        }
        self.store.join_all(squares)
    }
}
