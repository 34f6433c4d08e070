use super::field::{Carver, Field, Passage, generate_by_carving};
use crate::maze::Layout;
use crate::{Dice, Direction, Error, Maze, memory};

/// An even texture of short branches with no grain, and about 31% dead ends.
///
/// It goes through the walls in a random order, and removes each that parts two cells which are
/// not yet connected.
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
        let field = Field::new(walled)?;
        let mut walls = memory::with_capacity(2 * walled.open_count())?;
        for cell in 0..layout.cells() {
            for (axis, way) in [Direction::East, Direction::South].into_iter().enumerate() {
                if field.neighbours(cell).contains(way) {
                    walls.push((2 * cell + axis) as u32);
                }
            }
        }
        dice.shuffle(&mut walls);
        Ok(Forest {
            layout,
            walls: walls.into_iter(),
            parents: memory::filled(-1, layout.cells())?,
        })
    }
}

pub(super) struct Forest {
    layout: Layout,
    walls: std::vec::IntoIter<u32>,
    parents: Vec<i32>,
}

impl Forest {
    #[inline]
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

    #[inline]
    fn next(&mut self) -> Option<Passage> {
        loop {
            let wall = self.walls.next()? as usize;
            let (cell, way) = (wall / 2, Direction::from_turns(1 + wall % 2));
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
