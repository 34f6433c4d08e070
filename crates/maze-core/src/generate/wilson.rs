use std::iter;
use std::ops::Range;

use super::carver::{Carvable, Carver, Carving, Passage, any_cell, generate_by_carving};
use super::random_walk::RandomWalk;
use crate::{Dice, Error};

/// No bias at all: every perfect maze of the shape is equally likely. About 29% dead ends.
///
/// From each cell outside the maze it wanders until it meets the maze, then carves that walk with
/// its loops erased. It takes no side of more than 65,536 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Wilson;

impl Wilson {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }
}

generate_by_carving!(Wilson);

impl Carver for Wilson {
    fn begin<L: Carvable>(
        &self,
        walled: &L,
        mut dice: Dice,
    ) -> Result<impl Carving<L> + use<L>, Error> {
        // Any root gives a uniform maze, and walks find the middle soonest.
        let cell = walled.middle().unwrap_or_else(|| any_cell(walled, &mut dice));
        let mut walk = L::Walk::new(walled, dice)?;
        walk.visit(cell);
        Ok(LoopErasedWalks::<L> { walk, cell, walker: cell, untried: 0..walled.cell_count() })
    }
}

struct LoopErasedWalks<L: Carvable> {
    walk: L::Walk,
    /// How far the latest walk has been carved.
    cell: usize,
    /// How far it has been walked.
    walker: usize,
    untried: Range<usize>,
}

impl<L: Carvable> LoopErasedWalks<L> {
    /// Begins a walk if the last is all carved. `None` when the maze is whole.
    #[inline(always)]
    fn keep_walking(&mut self) -> Option<()> {
        if !self.walk.is_waiting(self.cell) {
            self.cell = self.untried.find(|&cell| self.walk.is_waiting(cell))?;
            self.walker = self.cell;
        }
        Some(())
    }
}

impl<L: Carvable> Carving<L> for LoopErasedWalks<L> {
    #[inline(always)]
    fn next(&mut self, maze: &L) -> Option<Passage> {
        self.keep_walking()?;
        let mut walker = self.walker;
        while self.walk.is_waiting(walker) {
            walker = self.walk.wander(maze, walker);
        }
        // Taking each cell's last exit is what erases the loops.
        let (cell, side) = (self.cell, self.walk.last_exit(self.cell));
        self.walk.visit(cell);
        (self.cell, self.walker) = (maze.beside(cell, side), walker);
        Some((cell, side))
    }

    fn wander(&mut self, maze: &L) -> bool {
        let moves = self.keep_walking().is_some() && self.walk.is_waiting(self.walker);
        if moves {
            self.walker = self.walk.wander(maze, self.walker);
        }
        moves
    }

    fn walk(&self, maze: &L) -> Vec<usize> {
        let first = self.walk.is_waiting(self.cell).then_some(self.cell);
        let onward = |&cell: &usize| {
            (cell != self.walker).then(|| maze.beside(cell, self.walk.last_exit(cell)))
        };
        iter::successors(first, onward).collect()
    }
}
