//! The recursion at the heart of HashLife.

use super::base_case::BaseCase;
use super::memo::Memo;
use crate::error::NoRoom;
use crate::pattern::tree::{EMPTY, Id, Store};
use crate::universe::simulator::{Cost, SLICE};

const COST_PER_NODE: Cost = 200.0;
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

/// A request for the future of a root.
pub(super) struct Step<'a> {
    pub(super) store: &'a mut Store<Memo>,
    pub(super) root: Id,
    pub(super) level: u32,
    /// The base-2 logarithm of the generations.
    pub(super) step: u32,
    /// Whether it is the one generation after an odd one, under a rule that flashes.
    pub(super) is_odd: bool,
    pub(super) may_go_on: &'a mut dyn FnMut(Cost) -> bool,
    /// Grows by the work that is done.
    pub(super) cost: &'a mut Cost,
}

impl Step<'_> {
    pub(super) fn take<B: BaseCase>(self, base_case: B) -> Result<Id, Halt> {
        let leaf_generations = 1 << self.step.min(B::LEAF_LEVEL - 1);
        let mut futures = Futures {
            store: self.store,
            step: self.step,
            tag: if self.is_odd { ODD_TAG } else { self.step + 1 },
            may_go_on: self.may_go_on,
            cost: *self.cost,
            next_poll: *self.cost + SLICE,
            leaf_generations,
            leaf_cost: base_case.cost(leaf_generations),
            base_case,
        };
        let future = futures.of(self.root, self.level);
        *self.cost = futures.cost;
        future
    }
}

/// One step in progress.
struct Futures<'a, B> {
    store: &'a mut Store<Memo>,
    base_case: B,
    step: u32,
    /// What marks a future of the whole step. Shorter ones have their own logarithm plus one.
    tag: u32,
    may_go_on: &'a mut dyn FnMut(Cost) -> bool,
    cost: Cost,
    next_poll: Cost,
    leaf_generations: u32,
    leaf_cost: Cost,
}

impl<B: BaseCase> Futures<'_, B> {
    /// The centre of a node, a step later, or as much of a step as a node of its size can see.
    #[inline(always)]
    fn of(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let tag = if level - 2 < self.step { level - 1 } else { self.tag };
        let memo = self.store.note(id);
        if memo.tag == tag || id == EMPTY {
            return Ok(memo.future);
        }
        let future = if level == B::LEAF_LEVEL + 1 {
            self.of_leaves(id)?
        } else {
            self.of_nodes(id, level)?
        };
        self.store.set_note(id, Memo { future, tag });
        Ok(future)
    }

    #[inline(never)]
    fn of_leaves(&mut self, id: Id) -> Result<Id, NoRoom> {
        self.cost += self.leaf_cost;
        let leaves = self.store.children(id);
        self.base_case.centre(self.store, leaves, self.leaf_generations)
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
        if level == B::LEAF_LEVEL {
            let mut leaves = [EMPTY; 4];
            for (leaf, square) in
                leaves.iter_mut().zip(squares).filter(|(_, square)| *square != [EMPTY; 4])
            {
                self.cost += self.base_case.cost(0);
                *leaf = self.base_case.centre(self.store, square, 0)?;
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
