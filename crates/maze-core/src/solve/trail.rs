//! Two ways to remember a route.

use std::collections::HashMap;
use std::iter;

use crate::lattice::{Lattice, NO_SIDE, Side};
use crate::memory::{self, Fallible};

/// The side by which each cell was first entered.
pub(super) struct Entries(Vec<Side>);

impl Entries {
    pub(super) fn new(maze: &impl Lattice) -> Fallible<Self> {
        memory::filled(NO_SIDE, maze.cell_count()).map(Self)
    }

    #[inline]
    pub(super) fn get(&self, cell: usize) -> Option<Side> {
        Some(self.0[cell]).filter(|&side| side != NO_SIDE)
    }

    /// Records an entry if it is the cell's first, and says whether it was.
    #[inline]
    pub(super) fn enter(&mut self, cell: usize, side: Side) -> bool {
        let is_first = self.0[cell] == NO_SIDE;
        if is_first {
            self.0[cell] = side;
        }
        is_first
    }

    pub(super) fn forget(&mut self, cell: usize) {
        self.0[cell] = NO_SIDE;
    }

    /// The cells from `end` back to `start`, both included.
    pub(super) fn back(
        &self,
        maze: &impl Lattice,
        end: usize,
        start: usize,
    ) -> impl Iterator<Item = u32> {
        let before = move |&cell: &usize| {
            self.get(cell).filter(|_| cell != start).map(|side| maze.beside(cell, side))
        };
        iter::successors(Some(end), before).map(|cell| cell as u32)
    }

    pub(super) fn route(&self, maze: &impl Lattice, goal: usize) -> Fallible<Vec<u32>> {
        let mut route = memory::collect(self.back(maze, goal, maze.start_cell()))?;
        route.reverse();
        Ok(route)
    }
}

/// A walker's path, less what it has retraced. Its size follows the path's, not the maze's.
#[derive(Default)]
pub(super) struct Trail(Vec<u32>);

impl Trail {
    #[inline]
    pub(super) fn extend_to(&mut self, cell: usize) -> Fallible<()> {
        match self.0[..] {
            [.., before, _] if before as usize == cell => self.0.truncate(self.0.len() - 1),
            _ => memory::push(&mut self.0, cell as u32)?,
        }
        Ok(())
    }

    /// The path with its loops cut out: each cell is left as it was left the last time.
    pub(super) fn route(&self) -> Fallible<Vec<u32>> {
        let mut last_visit = HashMap::new();
        last_visit.try_reserve(self.0.len())?;
        last_visit.extend(self.0.iter().copied().zip(0_usize..));
        let cells = iter::successors(self.0.first(), |cell| self.0.get(last_visit[cell] + 1));
        memory::collect(cells.copied())
    }
}
