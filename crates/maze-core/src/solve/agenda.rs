//! The queue of the best-first solvers.

use crate::Direction;
use crate::memory::{self, Fallible};

/// A priority queue for A* on a grid, where a move raises the estimate of the whole route by 0, 1
/// or 2. Three stacks stand in for a heap, and ties go to the newest entry.
#[derive(Default)]
pub(super) struct Agenda {
    stacks: [Vec<(u32, Direction)>; 3],
    /// How much the estimate has risen since the search began.
    pub(super) risen: u32,
}

impl Agenda {
    pub(super) fn restart(&mut self, cell: usize) -> Fallible<()> {
        self.stacks.iter_mut().for_each(Vec::clear);
        self.risen = 0;
        self.push(cell, Direction::North, 0)
    }

    /// `rise` is measured from the entry popped last.
    #[inline]
    pub(super) fn push(&mut self, cell: usize, heading: Direction, rise: usize) -> Fallible<()> {
        memory::push(&mut self.stacks[rise], (cell as u32, heading))
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(usize, Direction)> {
        for _ in 0..self.stacks.len() {
            if let Some((cell, heading)) = self.stacks[0].pop() {
                return Some((cell as usize, heading));
            }
            self.stacks.rotate_left(1);
            self.risen += 1;
        }
        None
    }
}
