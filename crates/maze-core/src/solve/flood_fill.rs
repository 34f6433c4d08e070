//! The micromouse's flood fill: take every unseen wall to be open, and walk downhill to the goal.
//!
//! Flooding the whole map after each new wall would take time in the square of its size. This mouse
//! floods only when a wall cuts its plan, and only as far as it must to find a shortest way again
//! (adaptive A*). Every move is one that a full flood allows.

use super::agenda::Agenda;
use super::search::{Method, Visit};
use super::trail::{Entries, Trail};
use crate::maze::Ways;
use crate::memory::{self, Fallible};
use crate::{Direction, Distances, Error, Maze, Position};

pub(super) struct Mouse {
    /// The walls seen so far.
    map: Maze,
    /// For each cell, at most its distance to a goal on the map. Neighbours differ by at most 1.
    levels: Vec<u32>,
    /// A shortest way on the map, from a goal towards the mouse. A cell's index is its level.
    plan: Vec<u32>,
    /// None before the start.
    cell: Option<usize>,
    trail: Trail,
    entries: Entries,
    agenda: Agenda,
    /// The cells of the latest flood, each with how far the estimate had risen by then.
    flooded: Vec<(u32, u32)>,
}

impl Mouse {
    pub(super) fn new(maze: &Maze) -> Result<Self, Error> {
        let map = Maze::empty_room(maze.width(), maze.height())?;
        Ok(Self {
            levels: Distances::measure(&map, maze.goal_cells())?.into_moves(),
            map,
            plan: Vec::new(),
            cell: None,
            trail: Trail::default(),
            entries: Entries::new(maze)?,
            agenda: Agenda::default(),
            flooded: Vec::new(),
        })
    }

    fn level(&self, cell: usize) -> usize {
        self.levels[cell] as usize
    }

    fn is_planned(&self, cell: usize) -> bool {
        self.plan.get(self.level(cell)) == Some(&(cell as u32))
    }

    /// Maps the walls around a cell, and drops the part of the plan that they cut off.
    fn look_around(&mut self, maze: &Maze, cell: usize) {
        for way in Ways(self.map.ways(cell).0 & !maze.ways(cell).0) {
            self.map.set_passage(cell, way, false);
            if self.is_planned(cell) && self.is_planned(maze.layout().beside(cell, way)) {
                self.plan.truncate(self.level(cell));
            }
        }
    }

    /// Floods from the mouse to a goal or to what is left of the plan, and returns that cell.
    fn flood(&mut self, from: usize) -> Fallible<Option<usize>> {
        self.agenda.restart(from)?;
        while let Some((cell, heading)) = self.agenda.pop() {
            if !self.entries.enter(cell, heading) {
                continue;
            }
            memory::push(&mut self.flooded, (cell as u32, self.agenda.risen))?;
            if self.level(cell) == 0 || self.is_planned(cell) {
                return Ok(Some(cell));
            }
            // Ties fall differently from cell to cell, so that a new way soon meets the old plan
            // instead of running beside it.
            let first = scramble(cell as u32) as usize;
            let ways = self.map.ways(cell);
            for way in
                (first..first + 4).map(Direction::from_turns).filter(|&way| ways.contains(way))
            {
                let next = self.map.layout().beside(cell, way);
                if self.entries.get(next).is_none() {
                    self.agenda.push(next, way, 1 + self.level(next) - self.level(cell))?;
                }
            }
        }
        Ok(None)
    }

    /// Extends the plan to the mouse, if the map still has a way.
    fn replan(&mut self, from: usize) -> Fallible<bool> {
        let Some(end) = self.flood(from)? else { return Ok(false) };
        self.plan.truncate(self.level(end));
        for cell in self.entries.back(&self.map, end, from) {
            memory::push(&mut self.plan, cell as u32)?;
        }
        for (cell, risen) in self.flooded.drain(..) {
            self.levels[cell as usize] += self.agenda.risen - risen;
            self.entries.forget(cell as usize);
        }
        Ok(true)
    }

    fn advance(&mut self, maze: &Maze, cell: usize) -> Fallible<Option<Visit>> {
        self.look_around(maze, cell);
        if !self.is_planned(cell) && !self.replan(cell)? {
            return Ok(None);
        }
        self.plan.pop();
        let mut moves =
            maze.ways(cell).map(|way| Visit::walk(maze.layout().beside(cell, way), way));
        Ok(moves.find(|next| self.plan.last() == Some(&(next.cell as u32))))
    }
}

/// Two bits that look random.
fn scramble(cell: u32) -> u32 {
    let mixed = cell.wrapping_mul(0x9e37_79b9);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 30
}

impl Method for Mouse {
    fn visit(&mut self, maze: &Maze) -> Fallible<Option<Visit>> {
        let visit = match self.cell {
            Some(cell) => self.advance(maze, cell)?,
            None => Some(Visit::walk(maze.start_cell(), Direction::North)),
        };
        if let Some(Visit { cell, .. }) = visit {
            self.cell = Some(cell);
            self.trail.extend_to(cell)?;
        }
        Ok(visit)
    }

    fn route(&self, maze: &Maze, _goal: usize) -> Fallible<Vec<Position>> {
        self.trail.route(maze)
    }
}
