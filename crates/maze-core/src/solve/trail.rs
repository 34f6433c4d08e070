//! Two ways to remember a route.

use std::collections::HashMap;
use std::iter;

use crate::memory::{self, Fallible};
use crate::{Direction, Maze, Position};

/// The direction in which each cell was first entered.
pub(super) struct Entries(Vec<Option<Direction>>);

impl Entries {
    pub(super) fn new(maze: &Maze) -> Fallible<Self> {
        memory::filled(None, maze.layout().cells()).map(Self)
    }

    #[inline]
    pub(super) fn get(&self, cell: usize) -> Option<Direction> {
        self.0[cell]
    }

    /// Records an entry if it is the cell's first, and says whether it was.
    #[inline]
    pub(super) fn enter(&mut self, cell: usize, heading: Direction) -> bool {
        let is_first = self.0[cell].is_none();
        if is_first {
            self.0[cell] = Some(heading);
        }
        is_first
    }

    pub(super) fn forget(&mut self, cell: usize) {
        self.0[cell] = None;
    }

    /// The cells from `end` back to `start`, both included.
    pub(super) fn back(
        &self,
        maze: &Maze,
        end: usize,
        start: usize,
    ) -> impl Iterator<Item = usize> {
        iter::successors(Some(end), move |&cell| {
            let heading = self.get(cell).filter(|_| cell != start)?;
            Some(maze.layout().beside(cell, heading.opposite()))
        })
    }

    pub(super) fn route(&self, maze: &Maze, goal: usize) -> Fallible<Vec<Position>> {
        let cells = self.back(maze, goal, maze.start_cell());
        let mut route = memory::collect(cells.map(|cell| maze.layout().position(cell)))?;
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
    pub(super) fn route(&self, maze: &Maze) -> Fallible<Vec<Position>> {
        let mut last_visit = HashMap::new();
        last_visit.try_reserve(self.0.len())?;
        last_visit.extend(self.0.iter().copied().zip(0_usize..));
        let cells = iter::successors(self.0.first(), |cell| self.0.get(last_visit[cell] + 1));
        memory::collect(cells.map(|&cell| maze.layout().position(cell as usize)))
    }
}
