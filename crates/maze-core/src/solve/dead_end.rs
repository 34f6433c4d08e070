//! Dead-end filling. In a perfect maze only the route is left; with loops, a search picks it out.

use std::ops::Range;

use super::StepKind;
use super::bfs::Bfs;
use super::search::{Method, Visit};
use crate::bits::Bits;
use crate::maze::Ways;
use crate::memory::Fallible;
use crate::{Maze, Position};

pub(super) struct DeadEndFiller {
    filled: Bits,
    unscanned: Range<usize>,
    /// The cell that the last fill may have made a dead end.
    exposed: Option<usize>,
    remainder: Bfs,
}

impl DeadEndFiller {
    pub(super) fn new(maze: &Maze) -> Fallible<Self> {
        let cells = maze.layout().cells();
        Ok(Self {
            filled: Bits::zeros(cells)?,
            unscanned: 0..cells,
            exposed: None,
            remainder: Bfs::new(maze)?,
        })
    }
}

impl Method for DeadEndFiller {
    #[inline]
    fn visit(&mut self, maze: &Maze) -> Fallible<Option<Visit>> {
        let layout = maze.layout();
        while let Some(cell) = self.exposed.take().or_else(|| self.unscanned.next()) {
            let filled = Ways::from_fn(|way| self.filled.get(layout.beside(cell, way)));
            let mut ways = Ways(maze.ways(cell).0 & !filled.0);
            if let (Some(heading), None) = (ways.next(), ways.next())
                && !self.filled.get(cell)
                && cell != maze.start_cell()
                && !maze.is_goal(layout.position(cell))
            {
                self.filled.set(cell, true);
                self.remainder.bar(cell);
                self.exposed = Some(layout.beside(cell, heading));
                return Ok(Some(Visit { cell, heading, kind: StepKind::Fill }));
            }
        }
        self.remainder.visit(maze)
    }

    fn route(&self, maze: &Maze, goal: usize) -> Fallible<Vec<Position>> {
        self.remainder.route(maze, goal)
    }
}
