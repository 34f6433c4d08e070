//! Dead-end filling. In a perfect maze only the route is left; with loops, a search picks it out.

use std::ops::Range;

use super::StepKind;
use super::bfs::Bfs;
use super::method::{Method, Visit};
use crate::bits::Bits;
use crate::lattice::Lattice;
use crate::memory::Fallible;

pub(super) struct DeadEndFiller {
    filled: Bits,
    unscanned: Range<usize>,
    /// The cell that the last fill may have made a dead end.
    exposed: Option<usize>,
    remainder: Bfs,
}

impl DeadEndFiller {
    pub(super) fn new(maze: &impl Lattice) -> Fallible<Self> {
        let cells = maze.cell_count();
        Ok(Self {
            filled: Bits::zeros(cells)?,
            unscanned: 0..cells,
            exposed: None,
            remainder: Bfs::new(maze)?,
        })
    }
}

impl<L: Lattice> Method<L> for DeadEndFiller {
    #[inline]
    fn visit(&mut self, maze: &L) -> Fallible<Option<Visit>> {
        while let Some(cell) = self.exposed.take().or_else(|| self.unscanned.next()) {
            // If there is one way out, the sum of the ways out is that one.
            let (mut exits, mut sum) = (0, 0_u8);
            for side in 0..maze.sides(cell) {
                let is_exit =
                    maze.is_passage(cell, side) & !self.filled.get(maze.beside(cell, side));
                exits += u32::from(is_exit);
                sum = sum.wrapping_add(side * u8::from(is_exit));
            }
            if exits == 1
                && !self.filled.get(cell)
                && cell != maze.start_cell()
                && !maze.is_goal_cell(cell)
            {
                self.filled.set(cell, true);
                self.remainder.bar(cell);
                self.exposed = Some(maze.beside(cell, sum));
                return Ok(Some(Visit { cell, side: sum, kind: StepKind::Fill }));
            }
        }
        self.remainder.visit(maze)
    }

    fn route(&self, maze: &L, goal: usize) -> Fallible<Vec<u32>> {
        self.remainder.route(maze, goal)
    }
}
