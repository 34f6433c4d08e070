//! The queue of the best-first solvers.

use crate::lattice::{Lattice, Side};
use crate::memory::{self, Fallible};

/// A priority queue for A* where every move costs 1, and so raises the estimate of the whole route
/// by 0, 1 or 2. Three stacks stand in for a heap, and ties go to the newest entry.
#[derive(Default)]
pub(super) struct BucketQueue {
    /// Cells, each with the side that it is entered by.
    stacks: [Vec<(u32, Side)>; 3],
    /// How much the estimate has risen since the search began.
    pub(super) risen: u32,
}

impl BucketQueue {
    pub(super) fn restart<L: Lattice>(&mut self, cell: usize) -> Fallible<()> {
        self.stacks.iter_mut().for_each(Vec::clear);
        self.risen = 0;
        self.push(cell, L::ENTRANCE, 0)
    }

    /// `rise` is measured from the entry popped last.
    #[inline]
    pub(super) fn push(&mut self, cell: usize, side: Side, rise: usize) -> Fallible<()> {
        memory::push(&mut self.stacks[rise], (cell as u32, side))
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(usize, Side)> {
        for _ in 0..self.stacks.len() {
            if let Some((cell, side)) = self.stacks[0].pop() {
                return Some((cell as usize, side));
            }
            self.stacks.swap(0, 1);
            self.stacks.swap(1, 2);
            self.risen += 1;
        }
        None
    }
}
