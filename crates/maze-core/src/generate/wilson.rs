use super::carver::{Carver, Passage, any_cell, generate_by_carving};
use super::ramble::Ramble;
use crate::{Dice, Error, Maze};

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
    type Passages = LoopErasedWalks;

    fn passages(&self, walled: &Maze, mut dice: Dice) -> Result<LoopErasedWalks, Error> {
        // Any root gives a uniform maze, and walks find the centre soonest.
        let centre = walled.open_cell((walled.width() / 2, walled.height() / 2).into());
        let cell = centre.unwrap_or_else(|_| any_cell(walled, &mut dice));
        let mut ramble = Ramble::new(walled, dice)?;
        ramble.visit(cell);
        Ok(LoopErasedWalks { ramble, cell, untried: 0..walled.layout().cells() })
    }
}

pub(super) struct LoopErasedWalks {
    ramble: Ramble,
    /// How far the latest walk has been carved.
    cell: usize,
    untried: std::ops::Range<usize>,
}

impl Iterator for LoopErasedWalks {
    type Item = Passage;

    #[inline]
    fn next(&mut self) -> Option<Passage> {
        let Self { ramble, cell, untried } = self;
        if !ramble.is_waiting(*cell) {
            *cell = untried.find(|&cell| ramble.is_waiting(cell))?;
            let mut walker = *cell;
            while ramble.is_waiting(walker) {
                walker = ramble.wander(walker);
            }
        }
        // Taking each cell's last exit is what erases the loops.
        let (way, next) = ramble.last_exit(*cell);
        ramble.visit(*cell);
        Some((std::mem::replace(cell, next), way))
    }
}
