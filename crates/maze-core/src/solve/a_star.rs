//! A*: the cell with the least sum of moves made and moves still needed comes first.

use super::agenda::Agenda;
use super::search::{Method, Visit};
use super::trail::Entries;
use crate::memory::Fallible;
use crate::{Maze, Position};

pub(super) struct AStar {
    entries: Entries,
    agenda: Agenda,
    /// Opposite corners of the smallest rectangle around the goals.
    target: (Position, Position),
}

impl AStar {
    pub(super) fn new(maze: &Maze) -> Fallible<Self> {
        let first = maze.goals()[0];
        let target = maze.goals().iter().fold((first, first), |(low, high), goal| {
            let low = Position::new(low.x.min(goal.x), low.y.min(goal.y));
            (low, Position::new(high.x.max(goal.x), high.y.max(goal.y)))
        });
        let mut agenda = Agenda::default();
        agenda.restart(maze.start_cell())?;
        Ok(Self { entries: Entries::new(maze)?, agenda, target })
    }

    /// The moves to the target if there were no walls: never too many, however many the goals.
    #[inline]
    fn estimate(&self, at: Position) -> usize {
        let (low, high) = self.target;
        at.x.abs_diff(at.x.max(low.x).min(high.x)) + at.y.abs_diff(at.y.max(low.y).min(high.y))
    }
}

impl Method for AStar {
    #[inline]
    fn visit(&mut self, maze: &Maze) -> Fallible<Option<Visit>> {
        while let Some((cell, heading)) = self.agenda.pop() {
            if !self.entries.enter(cell, heading) {
                continue;
            }
            let at = maze.layout().position(cell);
            for way in maze.ways(cell) {
                let next = maze.layout().beside(cell, way);
                if let (None, Some(there)) = (self.entries.get(next), at.step(way)) {
                    self.agenda.push(next, way, 1 + self.estimate(there) - self.estimate(at))?;
                }
            }
            return Ok(Some(Visit::explore(cell, heading)));
        }
        Ok(None)
    }

    fn route(&self, maze: &Maze, goal: usize) -> Fallible<Vec<Position>> {
        self.entries.route(maze, goal)
    }
}
