//! From a shape, a mask and levels to a graph.

use super::Tiling;
use super::shape::{OUTSIDE, Shape};
use crate::bits::Bits;
use crate::dice::Chance;
use crate::lattice::{Graph, GraphBuilder};
use crate::{Dice, Error, memory};

/// All that makes one tiling differ from another.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Plan {
    pub(super) shape: Shape,
    /// The places that are cells, unless all are.
    pub(super) kept: Option<Bits>,
    pub(super) levels: usize,
    /// The chance that a place has a stairwell.
    pub(super) stairs: Chance,
}

/// Every level has the same cells, numbered in the order of their places.
pub(super) struct Numbering {
    pub(super) per_level: usize,
    /// The place of each cell of a level, and the cell at each place. Empty without a mask.
    places: Vec<u32>,
    cells: Vec<u32>,
}

impl Numbering {
    #[inline]
    pub(super) fn place(&self, cell: usize) -> usize {
        let cell = cell % self.per_level;
        self.places.get(cell).map_or(cell, |&place| place as usize)
    }

    /// The cell of the first level at a place, which may be [`OUTSIDE`].
    #[inline]
    pub(super) fn cell(&self, place: u32) -> Option<usize> {
        let cell = self.cells.get(place as usize).copied().unwrap_or(place);
        (cell != OUTSIDE).then_some(cell as usize)
    }
}

impl Plan {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, kept: None, levels: 1, stairs: Chance::new(1.0) }
    }

    /// Drops the places that fail a test.
    pub(super) fn keep(&mut self, mut is_kept: impl FnMut(usize) -> bool) -> Result<(), Error> {
        let places = self.shape.geometry().places();
        let mut kept = self.kept.take().map_or_else(|| Bits::ones(places), Ok)?;
        (0..places).filter(|&place| !is_kept(place)).for_each(|place| kept.set(place, false));
        match &mut self.shape {
            Shape::Weave(weave) => weave.keep_within(|place| kept.get(place)),
            // What is left of a graph is just another graph.
            Shape::Custom(custom) => {
                *custom = custom.part(&memory::collect(kept.indices())?)?.into();
                return Ok(());
            }
            _ => {}
        }
        self.kept = Some(kept).filter(|kept| kept.count() < places);
        Ok(())
    }

    pub(super) fn number(&self) -> Result<Numbering, Error> {
        let all = self.shape.geometry().places();
        let mut numbering = Numbering { per_level: all, places: Vec::new(), cells: Vec::new() };
        if let Some(kept) = &self.kept {
            let places = memory::collect(kept.indices().map(|place| place as u32))?;
            let mut cells = memory::filled(OUTSIDE, all)?;
            places.iter().zip(0..).for_each(|(&place, cell)| cells[place as usize] = cell);
            numbering = Numbering { per_level: places.len(), places, cells };
        }
        match numbering.per_level.checked_mul(self.levels) {
            Some(0) => Err(Error::Empty),
            Some(..=Tiling::MAX_CELLS) => Ok(numbering),
            _ => Err(Error::TooManyCells),
        }
    }

    /// A cell's neighbours are those on its level, then the one above, then the one below.
    pub(super) fn connect(&self, numbering: &Numbering) -> Result<Graph, Error> {
        let (geometry, per_level) = (self.shape.geometry(), numbering.per_level);
        let stairwells = self.stairwells(numbering)?;
        let mut graph = GraphBuilder::new(per_level * self.levels)?;
        let mut around = Vec::new();
        for level in 0..self.levels {
            let first = level * per_level;
            for cell in 0..per_level {
                around.clear();
                geometry.around(numbering.place(cell), &mut around);
                around.retain_mut(|next| {
                    numbering.cell(*next).map(|cell| *next = (first + cell) as u32).is_some()
                });
                if stairwells.get(cell) {
                    let others = [level + 1, level.wrapping_sub(1)].into_iter();
                    let others = others.filter(|&other| other < self.levels);
                    around.extend(others.map(|other| (other * per_level + cell) as u32));
                }
                graph.push(&around)?;
            }
        }
        Ok(graph.finish())
    }

    /// Stairs are part of the tiling, so they do not depend on a maze's seed. The first cell has
    /// some if no other does, and a bridge has none.
    fn stairwells(&self, numbering: &Numbering) -> Result<Bits, Error> {
        let cells = if self.levels > 1 { numbering.per_level } else { 0 };
        let (mut stairwells, mut dice) = (Bits::zeros(cells)?, Dice::new(0));
        for cell in 0..cells {
            let place = numbering.place(cell);
            let is_bridge =
                matches!(&self.shape, Shape::Weave(weave) if weave.bridge(place).is_some());
            stairwells.set(cell, dice.happens(self.stairs) && !is_bridge);
        }
        if cells > 0 && stairwells.count() == 0 {
            stairwells.set(0, true);
        }
        Ok(stairwells)
    }
}
