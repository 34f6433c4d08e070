//! The micromouse's flood fill: take every unseen wall to be open, and walk downhill to the goal.
//!
//! Flooding the whole map after each new wall would take time in the square of its size. This mouse
//! floods only when a wall cuts its plan, and only as far as it must to find a shortest way again
//! (adaptive A*). Every move is one that a full flood allows.

use super::bucket_queue::BucketQueue;
use super::method::{Method, Visit};
use super::trail::{Entries, Trail};
use crate::Error;
use crate::lattice::{Lattice, Side};
use crate::measure::Moves;
use crate::memory::{self, Fallible};

pub(super) struct Mouse<L> {
    /// The walls seen so far.
    map: L,
    /// For each cell, at most its distance to a goal on the map. Neighbours differ by at most 1.
    levels: Vec<u32>,
    /// A shortest way on the map, from a goal towards the mouse. A cell's index is its level.
    plan: Vec<u32>,
    /// None before the start.
    cell: Option<usize>,
    trail: Trail,
    entries: Entries,
    queue: BucketQueue,
    /// The cells of the latest flood, each with how far the estimate had risen by then.
    flooded: Vec<(u32, u32)>,
}

impl<L: Lattice> Mouse<L> {
    pub(super) fn new(maze: &L) -> Result<Self, Error> {
        let map = maze.without_walls()?;
        Ok(Self {
            levels: Moves::measure(&map, maze.goal_cells())?.to,
            map,
            plan: Vec::new(),
            cell: None,
            trail: Trail::default(),
            entries: Entries::new(maze)?,
            queue: BucketQueue::default(),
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
    fn look_around(&mut self, maze: &L, cell: usize) {
        let is_exit = maze.passage_test(cell);
        for side in 0..maze.sides(cell) {
            if is_exit(side) | !self.map.is_passage(cell, side) {
                continue;
            }
            self.map.set_side(cell, side, false);
            if self.is_planned(cell) && self.is_planned(maze.beside(cell, side)) {
                self.plan.truncate(self.level(cell));
            }
        }
    }

    /// Floods from the mouse to a goal or to what is left of the plan, and returns that cell.
    fn flood(&mut self, from: usize) -> Fallible<Option<usize>> {
        self.queue.restart::<L>(from)?;
        while let Some((cell, entry)) = self.queue.pop() {
            if !self.entries.enter(cell, entry) {
                continue;
            }
            memory::push(&mut self.flooded, (cell as u32, self.queue.risen))?;
            if self.level(cell) == 0 || self.is_planned(cell) {
                return Ok(Some(cell));
            }
            // Ties fall differently from cell to cell, so that a new way soon meets the old plan
            // instead of running beside it.
            let (map, first) = (&self.map, scramble(cell as u32) as Side);
            let is_exit = map.passage_test(cell);
            let sides = (0..map.sides(cell)).map(|turns| map.turned(cell, first, turns));
            for side in sides.filter(|&side| is_exit(side)) {
                let next = map.beside(cell, side);
                if self.entries.get(next).is_none() {
                    let rise = 1 + self.level(next) - self.level(cell);
                    self.queue.push(next, map.facing(cell, side), rise)?;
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
            memory::push(&mut self.plan, cell)?;
        }
        for (cell, risen) in self.flooded.drain(..) {
            self.levels[cell as usize] += self.queue.risen - risen;
            self.entries.forget(cell as usize);
        }
        Ok(true)
    }

    fn advance(&mut self, maze: &L, cell: usize) -> Fallible<Option<Visit>> {
        // In a graph that is in pieces, not even the bare map need have a way.
        if self.levels[cell] == u32::MAX {
            return Ok(None);
        }
        self.look_around(maze, cell);
        if !self.is_planned(cell) && !self.replan(cell)? {
            return Ok(None);
        }
        self.plan.pop();
        let mut moves = maze.exit_sides(cell).map(|side| Visit::walk(maze, cell, side));
        Ok(moves.find(|next| self.plan.last() == Some(&(next.cell as u32))))
    }
}

/// Two bits that look random.
fn scramble(cell: u32) -> u32 {
    let mixed = cell.wrapping_mul(0x9e37_79b9);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 30
}

impl<L: Lattice> Method<L> for Mouse<L> {
    fn visit(&mut self, maze: &L) -> Fallible<Option<Visit>> {
        let visit = match self.cell {
            Some(cell) => self.advance(maze, cell)?,
            None => Some(Visit::start(maze)),
        };
        if let Some(Visit { cell, .. }) = visit {
            self.cell = Some(cell);
            self.trail.extend_to(cell)?;
        }
        Ok(visit)
    }

    fn route(&self, _: &L, _goal: usize) -> Fallible<Vec<u32>> {
        self.trail.route()
    }
}
