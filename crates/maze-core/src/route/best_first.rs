//! Dijkstra's search and A*, which differ only in whether there is an estimate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use crate::memory::{self, Fallible, OutOfMemory};

/// The moves between states. A state is a cell, or a cell and a heading.
pub(super) trait Moves {
    /// Calls `each(next, cost, estimate)`. The estimate of what `next` has still to pay is never
    /// too high, and falls by at most the cost of a move. A source is its own `parent`.
    fn expand(&self, state: usize, parent: usize, each: impl FnMut(usize, f64, f64));
}

#[derive(Clone, Copy, Default)]
struct Node {
    cost: f64,
    parent: u32,
    /// [`BestFirst::open`] once it is found, and one more once it is settled. Less is left over
    /// from an earlier search, so a new one has nothing to clear.
    stamp: u32,
}

#[derive(Clone, Default)]
pub(super) struct BestFirst {
    nodes: Vec<Node>,
    open: u32,
    /// The bits of the whole estimate, which order as it does, above those of the state.
    heap: BinaryHeap<Reverse<u128>>,
    /// States whose whole estimate is `bound`, the least there is. They skip the heap, and the
    /// newest comes first, so that a search goes straight across open ground.
    ties: Vec<u32>,
    bound: f64,
}

#[inline(always)]
fn key(estimate: f64, state: usize) -> Reverse<u128> {
    Reverse(u128::from(estimate.to_bits()) << 64 | state as u128)
}

impl BestFirst {
    pub(super) fn restart(
        &mut self,
        states: usize,
        sources: impl Iterator<Item = usize>,
    ) -> Fallible<()> {
        u32::try_from(states).map_err(|_| OutOfMemory)?;
        if self.nodes.len() != states || self.open > u32::MAX - 4 {
            (self.nodes, self.open) = (memory::filled(Node::default(), states)?, 0);
        }
        (self.open, self.bound) = (self.open + 2, 0.0);
        self.heap.clear();
        self.ties.clear();
        for state in sources {
            self.nodes[state] = Node { cost: 0.0, parent: state as u32, stamp: self.open };
            memory::push(&mut self.ties, state as u32)?;
        }
        Ok(())
    }

    /// Adds a source that has a cost to begin with, before any state is settled.
    pub(super) fn add_source(&mut self, state: usize, cost: f64) -> Fallible<()> {
        let node = &mut self.nodes[state];
        if node.stamp < self.open || cost < node.cost {
            *node = Node { cost, parent: state as u32, stamp: self.open };
            self.heap.try_reserve(1)?;
            self.heap.push(key(cost, state));
        }
        Ok(())
    }

    /// Settles the state with the least whole estimate, and returns it.
    #[inline(always)]
    pub(super) fn next(&mut self, moves: &impl Moves) -> Fallible<Option<usize>> {
        let Self { nodes, heap, ties, bound, .. } = self;
        let (open, settled) = (self.open, self.open + 1);
        let state = loop {
            let state = match ties.pop() {
                Some(state) => state,
                None => {
                    let Some(Reverse(key)) = heap.pop() else { return Ok(None) };
                    *bound = f64::from_bits((key >> 64) as u64);
                    key as u32
                }
            };
            if std::mem::replace(&mut nodes[state as usize].stamp, settled) != settled {
                break state;
            }
        };
        let (Node { cost: paid, parent, .. }, mut result) = (nodes[state as usize], Ok(()));
        moves.expand(state as usize, parent as usize, |next, cost, estimate| {
            let (node, cost) = (&mut nodes[next], paid + cost);
            if (node.stamp < open) | (node.stamp == open) & (cost < node.cost) {
                *node = Node { cost, parent: state, stamp: open };
                let whole = cost + estimate;
                let pushed = if whole <= *bound {
                    memory::push(ties, next as u32)
                } else {
                    heap.try_reserve(1)
                        .map(|()| heap.push(key(whole, next)))
                        .map_err(OutOfMemory::from)
                };
                result = result.and(pushed);
            }
        });
        result.map(|()| Some(state as usize))
    }

    /// What a settled state cost to reach.
    pub(super) fn cost(&self, state: usize) -> Option<f64> {
        self.nodes.get(state).filter(|node| node.stamp == self.open + 1).map(|node| node.cost)
    }

    /// The state before a settled one. A source is its own.
    pub(super) fn parent(&self, state: usize) -> usize {
        self.nodes[state].parent as usize
    }

    /// Settles states until the next would cost more than `budget`, and tells `each` of them.
    pub(super) fn settle_within(
        &mut self,
        moves: &impl Moves,
        budget: f64,
        mut each: impl FnMut(&Self, usize, f64) -> Fallible<()>,
    ) -> Fallible<()> {
        // A sum such as 0.1 + 0.2 comes out a little over what was meant.
        let budget = budget + budget.abs() * 1e-10;
        while let Some(state) = self.next(moves)?.filter(|&it| self.nodes[it].cost <= budget) {
            each(self, state, self.nodes[state].cost)?;
        }
        Ok(())
    }

    /// The states from a settled one back to a source, both included.
    pub(super) fn back(&self, state: usize) -> impl Iterator<Item = usize> {
        let parent = |&state: &usize| Some(self.parent(state)).filter(|&to| to != state);
        iter::successors(Some(state), parent)
    }
}
