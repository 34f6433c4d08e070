//! The square grid as a lattice. Every cell has four sides, so loops over them unroll.

use super::{Lattice, Side};
use crate::{Direction, Error, Mask, Maze, MazeKind, MazeLike};

impl Lattice for Maze {
    /// So that it faces north.
    const ENTRANCE: Side = Direction::South as Side;

    #[inline]
    fn of_kind(maze: MazeKind<'_>) -> &Self {
        let MazeKind::Square(maze) = maze else { unreachable!("a maze keeps its kind") };
        maze
    }

    fn open_count(&self) -> usize {
        self.mask().map_or(self.cell_count(), Mask::open_count)
    }

    #[inline]
    fn is_open_cell(&self, cell: usize) -> bool {
        self.mask().is_none_or(|mask| mask.is_open_cell(cell))
    }

    #[inline]
    fn start_cell(&self) -> usize {
        self.start().y * self.width() + self.start().x
    }

    fn goal_cells(&self) -> impl Iterator<Item = usize> {
        self.goals().iter().filter_map(|&goal| self.layout().cell(goal))
    }

    #[inline]
    fn is_goal_cell(&self, cell: usize) -> bool {
        self.is_goal(self.layout().position(cell))
    }

    #[inline(always)]
    fn sides(&self, _: usize) -> Side {
        4
    }

    #[inline(always)]
    fn most_sides(&self) -> usize {
        4
    }

    #[inline(always)]
    fn side_number(&self, cell: usize, side: Side) -> usize {
        4 * cell + usize::from(side)
    }

    fn side_count(&self) -> usize {
        self.cell_count().saturating_mul(4)
    }

    #[inline]
    fn has_neighbour(&self, cell: usize, side: Side) -> bool {
        self.neighbour(self.layout().position(cell), Direction::of(side)).is_some()
    }

    #[inline(always)]
    fn beside(&self, cell: usize, side: Side) -> usize {
        self.layout().beside(cell, Direction::of(side))
    }

    #[inline(always)]
    fn facing(&self, _: usize, side: Side) -> Side {
        side ^ 2
    }

    #[inline(always)]
    fn is_passage(&self, cell: usize, side: Side) -> bool {
        self.has_exit(cell, Direction::of(side))
    }

    #[inline(always)]
    fn set_side(&mut self, cell: usize, side: Side, is_passage: bool) {
        self.set_passage(cell, Direction::of(side), is_passage);
    }

    fn northward(&self, _: usize) -> Option<Side> {
        Some(Direction::North as Side)
    }

    fn passage_count(&self) -> usize {
        self.passage_bits().iter().map(|bits| bits.count()).sum()
    }

    /// Solid cells are walls to be found like any other.
    fn without_walls(&self) -> Result<Self, Error> {
        Self::empty_room(self.width(), self.height())
    }

    #[inline(always)]
    fn passage_test(&self, cell: usize) -> impl Fn(Side) -> bool {
        let ways = self.ways(cell);
        move |side| ways.0 >> side & 1 == 1
    }

    #[inline(always)]
    fn exit_sides(&self, cell: usize) -> impl Iterator<Item = Side> {
        self.ways(cell).map(|way| way as Side)
    }
}
