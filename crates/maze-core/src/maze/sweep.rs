//! The breadth-first traversal under the measures.

use std::mem;

use super::{Ways, push_around};
use crate::memory::{self, Fallible};
use crate::{Direction, Maze};

/// Holds only working space, so that a maze of many regions allocates once.
#[derive(Default)]
pub(super) struct Sweep {
    /// The cells at this distance and at the next, each with the ways that do not lead back.
    front: Vec<(u32, Ways)>,
    next_front: Vec<(u32, Ways)>,
}

impl Sweep {
    /// Calls `enter(cell, ways, moves)` on what the sources reach, nearest first. Round a loop a
    /// cell comes again, so `enter` must say whether it was new.
    #[inline]
    pub(super) fn run(
        &mut self,
        maze: &Maze,
        sources: impl IntoIterator<Item = usize>,
        mut enter: impl FnMut(usize, Ways, u32) -> bool,
    ) -> Fallible<()> {
        sources
            .into_iter()
            .try_for_each(|cell| memory::push(&mut self.front, (cell as u32, Ways::ALL)))?;
        let mut moves = 0;
        while !self.front.is_empty() {
            for (cell, onward) in self.front.drain(..) {
                let (cell, ways) = (cell as usize, maze.ways(cell as usize));
                if enter(cell, ways, moves) {
                    memory::make_room(&mut self.next_front, Direction::ALL.len())?;
                    push_around(&mut self.next_front, |way| {
                        let next = maze.layout.beside(cell, way) as u32;
                        (
                            (next, Ways::ALL.without(way.opposite())),
                            ways.contains(way) & onward.contains(way),
                        )
                    });
                }
            }
            mem::swap(&mut self.front, &mut self.next_front);
            moves += 1;
        }
        Ok(())
    }
}
