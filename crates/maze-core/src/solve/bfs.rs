//! Breadth-first search: every cell one move away, then every cell two away, and so on.

use std::mem;

use super::search::{Method, Visit};
use super::trail::Entries;
use crate::memory::{self, Fallible};
use crate::{Direction, Maze, Position};

pub(super) struct Bfs {
    entries: Entries,
    /// The cells left at this distance, and those found at the next.
    front: Vec<(u32, Direction)>,
    next_front: Vec<(u32, Direction)>,
}

impl Bfs {
    pub(super) fn new(maze: &Maze) -> Fallible<Self> {
        let mut entries = Entries::new(maze)?;
        entries.enter(maze.start_cell(), Direction::North);
        let front = vec![(maze.start_cell() as u32, Direction::North)];
        Ok(Self { entries, front, next_front: Vec::new() })
    }

    /// Keeps the search out of a cell.
    pub(super) fn bar(&mut self, cell: usize) {
        self.entries.enter(cell, Direction::North);
    }
}

impl Method for Bfs {
    #[inline]
    fn visit(&mut self, maze: &Maze) -> Fallible<Option<Visit>> {
        if self.front.is_empty() {
            mem::swap(&mut self.front, &mut self.next_front);
        }
        let Some((cell, heading)) = self.front.pop() else { return Ok(None) };
        let cell = cell as usize;
        for way in maze.ways(cell) {
            let next = maze.layout().beside(cell, way);
            if self.entries.enter(next, way) {
                memory::push(&mut self.next_front, (next as u32, way))?;
            }
        }
        Ok(Some(Visit::explore(cell, heading)))
    }

    fn route(&self, maze: &Maze, goal: usize) -> Fallible<Vec<Position>> {
        self.entries.route(maze, goal)
    }
}
