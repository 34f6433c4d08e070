//! Breadth-first search as a solver.

use super::method::{Method, Visit};
use super::trail::Entries;
use crate::lattice::Lattice;
use crate::measure::BreadthFirst;
use crate::memory::Fallible;

pub(super) struct Bfs {
    entries: Entries,
    search: BreadthFirst,
}

impl Bfs {
    pub(super) fn new<L: Lattice>(maze: &L) -> Fallible<Self> {
        let mut search = BreadthFirst::default();
        search.start::<L>([maze.start_cell()])?;
        Ok(Self { entries: Entries::new(maze)?, search })
    }

    /// Keeps the search out of a cell.
    pub(super) fn bar(&mut self, cell: usize) {
        self.entries.enter(cell, 0);
    }
}

impl<L: Lattice> Method<L> for Bfs {
    #[inline]
    fn visit(&mut self, maze: &L) -> Fallible<Option<Visit>> {
        let next = self.search.next(maze, |cell, side, _| self.entries.enter(cell, side))?;
        Ok(next.map(|(cell, side)| Visit::explore(cell, side)))
    }

    fn route(&self, maze: &L, goal: usize) -> Fallible<Vec<u32>> {
        self.entries.route(maze, goal)
    }
}
