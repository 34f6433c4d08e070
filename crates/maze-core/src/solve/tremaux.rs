//! Trémaux's rule: mark each passage as you take it, and never take one a third time.

use super::method::{Method, Visit};
use super::trail::Entries;
use crate::bits::Bits;
use crate::lattice::Lattice;
use crate::memory::Fallible;

pub(super) struct Tremaux {
    entries: Entries,
    /// A bit for each side of each cell.
    marked: Bits,
    /// The last visit; none before the start.
    at: Option<Visit>,
    /// Whether a new passage has just led to a cell seen before.
    closed_a_loop: bool,
}

impl Tremaux {
    pub(super) fn new(maze: &impl Lattice) -> Fallible<Self> {
        let marked = Bits::zeros(maze.side_count())?;
        Ok(Self { entries: Entries::new(maze)?, marked, at: None, closed_a_loop: false })
    }

    #[inline]
    fn advance(&mut self, maze: &impl Lattice, Visit { cell, side, .. }: Visit) -> Option<Visit> {
        let go = |exit| Visit::walk(maze, cell, exit);
        if std::mem::take(&mut self.closed_a_loop) {
            return Some(go(side));
        }
        // Ahead first, then to the right, then to the left.
        let (sides, is_exit) = (maze.sides(cell), maze.passage_test(cell));
        let ahead = sides / 2;
        let turns = (0..sides).map(|n| if n < sides - ahead { ahead + n } else { sides - 1 - n });
        let is_new = |&exit: &_| is_exit(exit) & !self.marked.get(maze.side_number(cell, exit));
        let Some(exit) = turns.map(|turns| maze.turned(cell, side, turns)).find(is_new) else {
            return self.entries.get(cell).filter(|_| cell != maze.start_cell()).map(go);
        };
        let next = go(exit);
        self.marked.set(maze.side_number(cell, exit), true);
        self.marked.set(maze.side_number(next.cell, next.side), true);
        self.closed_a_loop = !self.entries.enter(next.cell, next.side);
        Some(next)
    }
}

impl<L: Lattice> Method<L> for Tremaux {
    #[inline]
    fn visit(&mut self, maze: &L) -> Fallible<Option<Visit>> {
        self.at = match self.at {
            Some(at) => self.advance(maze, at),
            None => {
                self.entries.enter(maze.start_cell(), L::ENTRANCE);
                Some(Visit::start(maze))
            }
        };
        Ok(self.at)
    }

    fn route(&self, maze: &L, goal: usize) -> Fallible<Vec<u32>> {
        self.entries.route(maze, goal)
    }
}
