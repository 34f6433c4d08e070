use super::carver::{Carvable, Carver, Carving, Passage, any_cell, generate_by_carving};
use super::random_walk::RandomWalk;
use crate::{Dice, Error};

/// No bias at all: every perfect maze of the shape is equally likely. About 29% dead ends.
///
/// It wanders at random, and carves whenever it enters a cell for the first time. The last cells
/// take long to find; [`Wilson`](crate::Wilson) gives the same kind of maze much sooner. Neither
/// takes a side of more than 65,536 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AldousBroder;

impl AldousBroder {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }
}

generate_by_carving!(AldousBroder);

impl Carver for AldousBroder {
    fn begin<L: Carvable>(
        &self,
        walled: &L,
        mut dice: Dice,
    ) -> Result<impl Carving<L> + use<L>, Error> {
        let cell = any_cell(walled, &mut dice);
        let mut walk = L::Walk::new(walled, dice)?;
        walk.visit(cell);
        Ok(Wanderer::<L> { walk, cell, unvisited: walled.open_count() - 1 })
    }
}

struct Wanderer<L: Carvable> {
    walk: L::Walk,
    cell: usize,
    unvisited: usize,
}

impl<L: Carvable> Carving<L> for Wanderer<L> {
    #[inline(always)]
    fn next(&mut self, maze: &L) -> Option<Passage> {
        self.unvisited = self.unvisited.checked_sub(1)?;
        let mut cell = self.cell;
        loop {
            let next = self.walk.wander(maze, cell);
            if self.walk.is_waiting(next) {
                self.walk.visit(next);
                self.cell = next;
                return Some((cell, self.walk.last_exit(cell)));
            }
            cell = next;
        }
    }
}
