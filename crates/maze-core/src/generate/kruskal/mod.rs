mod boruvka;

use super::carver::{self, Carver, Passage, generate_by_carving};
use crate::maze::{Layout, Ways};
use crate::memory::{self, Fallible};
use crate::{Dice, Direction, Error, Maze};

/// An even texture of short branches with no grain, and about 31% dead ends.
///
/// It gives each wall a random weight of one byte, goes through them from the lightest, and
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
    type Passages = Forest;

    fn passages(&self, walled: &Maze, mut dice: Dice) -> Result<Forest, Error> {
        let layout = *walled.layout();
        let walls = lightest_first(&weigh(walled, &mut dice)?)?.into_iter();
        Ok(Forest { layout, walls, parents: memory::filled(-1, layout.cells())? })
    }

    fn carve(&self, mut maze: Maze, seed: u64) -> Result<Maze, Error> {
        boruvka::carve(weigh(&maze, &mut Dice::new(seed))?, &mut maze)?;
        Ok(maze)
    }
}

/// The weight of a wall that is never removed.
const FIXED: u8 = u8::MAX;

/// The weights of each cell's east wall, and of its south wall.
type Weights = [Vec<u8>; 2];
const SIDES: [Direction; 2] = [Direction::East, Direction::South];

fn weigh(walled: &Maze, dice: &mut Dice) -> Fallible<Weights> {
    let neighbours = carver::neighbours(walled, 0)?;
    let mut weigh_side = |side| -> Fallible<_> {
        let mut weights = memory::filled(0, neighbours.len())?;
        dice.fill(&mut weights);
        for (weight, &ways) in weights.iter_mut().zip(&neighbours) {
            *weight = if Ways(ways).contains(side) { (*weight).min(FIXED - 1) } else { FIXED };
        }
        Ok(weights)
    };
    Ok([weigh_side(SIDES[0])?, weigh_side(SIDES[1])?])
}

/// Walls are numbered two to a cell. Of two with one weight, the lower number is the lighter.
#[inline]
fn passage(wall: u32) -> Passage {
    (wall as usize / 2, SIDES[wall as usize % 2])
}

/// A counting sort of the walls that may be removed.
fn lightest_first([east, south]: &Weights) -> Fallible<Vec<u32>> {
    let weights =
        || east.iter().zip(south).flat_map(|(&east, &south)| [east, south].map(usize::from));
    let mut places = [0; 256];
    weights().for_each(|weight| places[weight] += 1);
    let mut total = 0;
    for place in &mut places {
        total += std::mem::replace(place, total);
    }
    let removable = places[usize::from(FIXED)];
    let mut walls = memory::filled(0, total)?;
    weights().enumerate().for_each(|(wall, weight)| {
        walls[places[weight]] = wall as u32;
        places[weight] += 1;
    });
    walls.truncate(removable);
    Ok(walls)
}

/// The trees of connected cells, as a union-find structure.
pub(super) struct Forest {
    layout: Layout,
    walls: std::vec::IntoIter<u32>,
    /// A cell's parent, or at a root the size of its tree, negated.
    parents: Vec<i32>,
}

impl Forest {
    fn root(&mut self, mut cell: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.parents[cell]) {
            let Ok(grandparent) = usize::try_from(self.parents[parent]) else { return parent };
            self.parents[cell] = grandparent as i32;
            cell = grandparent;
        }
        cell
    }
}

impl Iterator for Forest {
    type Item = Passage;

    fn next(&mut self) -> Option<Passage> {
        loop {
            let (cell, way) = passage(self.walls.next()?);
            let (a, b) = (self.root(cell), self.root(self.layout.beside(cell, way)));
            if a != b {
                let (large, small) =
                    if self.parents[a] < self.parents[b] { (a, b) } else { (b, a) };
                self.parents[large] += self.parents[small];
                self.parents[small] = large as i32;
                return Some((cell, way));
            }
        }
    }
}
