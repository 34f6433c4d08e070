//! One step in the making of a maze.

use crate::{Direction, Maze, MazeCell, Position};

/// One wall carved away or built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edit<C = Position> {
    cells: (C, C),
    direction: Direction,
    carves: bool,
}

impl Edit {
    /// Removes the wall on one side of a cell.
    #[inline]
    pub fn carve(at: impl Into<Position>, direction: Direction) -> Self {
        let at = at.into();
        Self { cells: (at, at.step(direction).unwrap_or(at)), direction, carves: true }
    }

    /// Puts a wall on one side of a cell.
    pub fn build(at: impl Into<Position>, direction: Direction) -> Self {
        Self { carves: false, ..Self::carve(at, direction) }
    }

    /// The cell that it is made from.
    pub fn position(&self) -> Position {
        self.cells.0
    }

    /// Makes the edit, and says whether it changed anything.
    #[inline]
    pub fn apply(&self, maze: &mut Maze) -> bool {
        maze.edit(self.cells.0, self.direction, self.carves)
    }

    pub(super) fn numbered(self, width: usize) -> Edit<usize> {
        let Self { cells: (from, to), direction, carves } = self;
        Edit { cells: (from.number(width), to.number(width)), direction, carves }
    }
}

impl Edit<usize> {
    pub(super) fn between(from: usize, to: usize) -> Self {
        Self { cells: (from, to), direction: Direction::North, carves: true }
    }
}

impl<C: Copy> Edit<C> {
    /// The cell that it is made from, and the one beyond the wall.
    pub fn cells(&self) -> (C, C) {
        self.cells
    }

    /// The side of the first cell that the wall is on. On a tiling it is always north.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Whether the wall goes, rather than comes.
    pub fn carves(&self) -> bool {
        self.carves
    }
}
