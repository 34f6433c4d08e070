use super::carver::{Carver, Passage, any_cell, generate_by_carving};
use super::ramble::Ramble;
use crate::{Dice, Error, Maze};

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
    type Passages = Wanderer;

    fn passages(&self, walled: &Maze, mut dice: Dice) -> Result<Wanderer, Error> {
        let cell = any_cell(walled, &mut dice);
        let mut ramble = Ramble::new(walled, dice)?;
        ramble.visit(cell);
        Ok(Wanderer { ramble, cell, unvisited: walled.open_count() - 1 })
    }
}

pub(super) struct Wanderer {
    ramble: Ramble,
    cell: usize,
    unvisited: usize,
}

impl Iterator for Wanderer {
    type Item = Passage;

    #[inline]
    fn next(&mut self) -> Option<Passage> {
        self.unvisited = self.unvisited.checked_sub(1)?;
        let mut cell = self.cell;
        loop {
            let next = self.ramble.wander(cell);
            if self.ramble.is_waiting(next) {
                self.ramble.visit(next);
                self.cell = next;
                return Some((cell, self.ramble.last_exit(cell).0));
            }
            cell = next;
        }
    }
}
