//! Breadth-first search: every cell one move away, then every cell two away, and so on.

use std::mem;

use super::search::{Method, Visit};
use super::trail::Entries;
use crate::maze::push_around;
use crate::memory::{self, Fallible};
use crate::{Direction, Maze, Position};

pub(super) struct Bfs {
    entries: Entries,
    /// The cells left at this distance and those found at the next, each with the way to it.
    front: Vec<(u32, u8)>,
    next_front: Vec<(u32, u8)>,
}

impl Bfs {
    pub(super) fn new(maze: &Maze) -> Fallible<Self> {
        let front = vec![(maze.start_cell() as u32, Direction::North as u8)];
        Ok(Self { entries: Entries::new(maze)?, front, next_front: Vec::new() })
    }

    /// Keeps the search out of a cell.
    pub(super) fn bar(&mut self, cell: usize) {
        self.entries.enter(cell, Direction::North);
    }

    /// Repeats are dropped here and not when they are found: most mazes have few, so this branch
    /// is predictable.
    #[inline]
    fn next_new_cell(&mut self) -> Option<(usize, Direction)> {
        loop {
            if self.front.is_empty() {
                mem::swap(&mut self.front, &mut self.next_front);
            }
            let (cell, turns) = self.front.pop()?;
            let (cell, heading) = (cell as usize, Direction::from_turns(turns.into()));
            if self.entries.enter(cell, heading) {
                return Some((cell, heading));
            }
        }
    }
}

impl Method for Bfs {
    #[inline]
    fn visit(&mut self, maze: &Maze) -> Fallible<Option<Visit>> {
        let Some((cell, heading)) = self.next_new_cell() else { return Ok(None) };
        let ways = maze.ways(cell);
        let onward =
            if cell == maze.start_cell() { ways } else { ways.without(heading.opposite()) };
        memory::make_room(&mut self.next_front, Direction::ALL.len())?;
        push_around(&mut self.next_front, |way| {
            ((maze.layout().beside(cell, way) as u32, way as u8), onward.contains(way))
        });
        Ok(Some(Visit::explore(cell, heading)))
    }

    fn route(&self, maze: &Maze, goal: usize) -> Fallible<Vec<Position>> {
        self.entries.route(maze, goal)
    }
}
