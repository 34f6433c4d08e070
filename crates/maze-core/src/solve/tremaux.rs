//! Trémaux's rule: mark each passage as you take it, and never take one a third time.

use super::search::{Method, Visit};
use super::trail::Entries;
use crate::maze::Ways;
use crate::memory::{self, Fallible};
use crate::{Direction, Maze, Position};

pub(super) struct Tremaux {
    entries: Entries,
    marked: Vec<Ways>,
    /// The last visit; none before the start.
    at: Option<Visit>,
    /// Whether a new passage has just led to a cell seen before.
    closed_a_loop: bool,
}

impl Tremaux {
    pub(super) fn new(maze: &Maze) -> Fallible<Self> {
        let marked = memory::filled(Ways::default(), maze.layout().cells())?;
        Ok(Self { entries: Entries::new(maze)?, marked, at: None, closed_a_loop: false })
    }

    fn advance(&mut self, maze: &Maze, Visit { cell, heading, .. }: Visit) -> Option<Visit> {
        let go = |way| Visit::walk(maze.layout().beside(cell, way), way);
        if std::mem::take(&mut self.closed_a_loop) {
            return Some(go(heading.opposite()));
        }
        let unmarked = Ways(maze.ways(cell).0 & !self.marked[cell].0);
        let turns = [heading, heading.right(), heading.left(), heading.opposite()];
        let Some(way) = turns.into_iter().find(|&way| unmarked.contains(way)) else {
            let entered = self.entries.get(cell).filter(|_| cell != maze.start_cell())?;
            return Some(go(entered.opposite()));
        };
        let next = go(way);
        self.marked[cell] = self.marked[cell].with(way);
        self.marked[next.cell] = self.marked[next.cell].with(way.opposite());
        self.closed_a_loop = !self.entries.enter(next.cell, way);
        Some(next)
    }
}

impl Method for Tremaux {
    #[inline]
    fn visit(&mut self, maze: &Maze) -> Fallible<Option<Visit>> {
        self.at = match self.at {
            Some(at) => self.advance(maze, at),
            None => {
                self.entries.enter(maze.start_cell(), Direction::North);
                Some(Visit::walk(maze.start_cell(), Direction::North))
            }
        };
        Ok(self.at)
    }

    fn route(&self, maze: &Maze, goal: usize) -> Fallible<Vec<Position>> {
        self.entries.route(maze, goal)
    }
}
