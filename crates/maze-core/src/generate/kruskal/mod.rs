mod boruvka;
mod square;

use self::boruvka::{Border, Merger};
use super::carver::{Carvable, Carver, Carving, Listed, Passage, generate_by_carving};
use crate::lattice::{Lattice, Side};
use crate::memory::{self, Fallible};
use crate::{Dice, Error, GraphMaze, MazeLike};

/// An even texture of short branches with no grain, and about 31% dead ends.
///
/// It gives each wall a random weight, goes through them from the lightest, and
/// removes each that parts two cells which are not yet connected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Kruskal;

impl Kruskal {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }
}

generate_by_carving!(Kruskal);

impl Carver for Kruskal {
    /// Kruskal's order is that of the finished maze's passages, from the lightest.
    fn begin<L: Carvable>(
        &self,
        walled: &L,
        dice: Dice,
    ) -> Result<impl Carving<L> + use<L>, Error> {
        let mut finished = walled.clone();
        boruvka::carve(&mut finished, dice.clone())?;
        let mut walls = memory::collect(walled.weights(dice)?.filter(|&(_, wall)| {
            let (cell, side) = L::passage(wall);
            finished.is_passage(cell, side) && !walled.is_passage(cell, side)
        }))?;
        walls.sort_unstable();
        Ok(Listed(walls.into_iter().map(|(_, wall)| L::passage(wall))))
    }

    fn carve<L: Carvable>(&self, mut maze: L, seed: u64) -> Result<L, Error> {
        boruvka::carve(&mut maze, Dice::new(seed))?;
        Ok(maze)
    }
}

/// A lattice whose walls have numbers. Of two with one weight, the lower number is the lighter.
pub(super) trait Weigh: Lattice {
    fn passage(wall: u32) -> Passage;

    /// The weight and the number of each wall between two open cells.
    fn weights(&self, dice: Dice) -> Fallible<impl Iterator<Item = (u32, u32)>>;

    /// The walls between trees, and the trees. A lattice may carve a first round here.
    fn borders(&mut self, dice: Dice) -> Fallible<(Vec<Border>, Merger)> {
        let borders = self.weights(dice)?.map(|(weight, wall)| {
            let (cell, side) = Self::passage(wall);
            Border { trees: [cell as u32, self.beside(cell, side) as u32], wall, weight }
        });
        Ok((memory::collect(borders)?, Merger::new(self.cell_count())?))
    }
}

impl Weigh for GraphMaze {
    #[inline]
    fn passage(wall: u32) -> Passage {
        ((wall >> Side::BITS) as usize, wall as Side)
    }

    /// The passages of a weave's crossings weigh nothing, so they are part of the tree.
    fn weights(&self, mut dice: Dice) -> Fallible<impl Iterator<Item = (u32, u32)>> {
        let sides = |cell| (0..self.sides(cell)).map(move |side| (cell, side));
        let walls = (0..self.cell_count()).flat_map(sides);
        Ok(walls.filter(|&(cell, side)| cell < self.beside(cell, side)).map(move |(cell, side)| {
            let weight = if self.is_passage(cell, side) { 0 } else { dice.coins() as u32 | 1 };
            (weight, (cell as u32) << Side::BITS | u32::from(side))
        }))
    }
}
