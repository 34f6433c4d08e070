//! A graph as a lattice.

use super::GraphMaze;
use crate::bits::Bits;
use crate::lattice::{Graph, Lattice, Side};
use crate::{Error, MazeKind, MazeLike};

impl GraphMaze {
    #[inline(always)]
    pub(crate) fn graph(&self) -> &Graph {
        self.tiling.as_graph()
    }
}

impl Lattice for GraphMaze {
    const ENTRANCE: Side = 0;

    #[inline]
    fn of_kind(maze: MazeKind<'_>) -> &Self {
        let MazeKind::Graph(maze) = maze else { unreachable!("a maze keeps its kind") };
        maze
    }

    fn open_count(&self) -> usize {
        self.cell_count()
    }

    fn is_open_cell(&self, _: usize) -> bool {
        true
    }

    #[inline]
    fn start_cell(&self) -> usize {
        self.start
    }

    fn goal_cells(&self) -> impl Iterator<Item = usize> {
        self.goals.iter().copied()
    }

    #[inline]
    fn is_goal_cell(&self, cell: usize) -> bool {
        self.is_goal(cell)
    }

    #[inline(always)]
    fn sides(&self, cell: usize) -> Side {
        self.graph().side_range(cell).len() as Side
    }

    #[inline]
    fn most_sides(&self) -> usize {
        self.graph().most_sides()
    }

    #[inline(always)]
    fn side_number(&self, cell: usize, side: Side) -> usize {
        self.graph().side_range(cell).start + usize::from(side)
    }

    fn side_count(&self) -> usize {
        self.graph().side_count()
    }

    fn has_neighbour(&self, _: usize, _: Side) -> bool {
        true
    }

    #[inline(always)]
    fn beside(&self, cell: usize, side: Side) -> usize {
        self.graph().beside(cell, side)
    }

    #[inline(always)]
    fn facing(&self, cell: usize, side: Side) -> Side {
        self.graph().facing(cell, side)
    }

    #[inline(always)]
    fn is_passage(&self, cell: usize, side: Side) -> bool {
        self.passages.get(self.side_number(cell, side))
    }

    #[inline(always)]
    fn set_side(&mut self, cell: usize, side: Side, is_passage: bool) {
        let back = self.side_number(self.beside(cell, side), self.facing(cell, side));
        self.passages.set(self.side_number(cell, side), is_passage);
        self.passages.set(back, is_passage);
    }

    fn passage_count(&self) -> usize {
        self.passages.count() / 2
    }

    fn without_walls(&self) -> Result<Self, Error> {
        Ok(Self { passages: Bits::ones(self.side_count())?, ..Self::walled(&self.tiling)? })
    }
}
