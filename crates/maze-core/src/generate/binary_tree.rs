use super::rows::{self, Row, RowCarver};
use crate::{Dice, Error, Generator, Maze, Rows, Steps};

/// A strong diagonal grain, 25% dead ends, and corridors along the bottom and the right.
///
/// Each cell flips a coin, and carves east or south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BinaryTree;

impl BinaryTree {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }

    /// The same maze a row at a time, in memory that does not depend on the height.
    ///
    /// # Errors
    ///
    /// If a side is 0, the width is beyond [`Rows::MAX_WIDTH`], or memory runs out.
    pub fn rows(&self, width: usize, height: usize, seed: u64) -> Result<Rows, Error> {
        Rows::new(width, height, || Ok(Coins { seed }))
    }
}

impl Generator for BinaryTree {
    fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error> {
        rows::steps(Maze::new(width, height)?, Coins { seed })
    }

    fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
        rows::carve_in_any_order(Maze::new(width, height)?, Coins { seed })
    }
}

#[derive(Clone, Copy)]
struct Coins {
    seed: u64,
}

impl RowCarver for Coins {
    fn carve(&mut self, row: &mut Row) {
        if row.is_last() {
            return row.fill_east(|| !0);
        }
        let mut dice = Dice::stream(self.seed, row.y() as u64);
        row.fill_east(|| dice.coins());
        let (east, south) = row.words();
        south.iter_mut().zip(east).for_each(|(south, east)| *south = !*east);
    }
}
