use super::rows::{self, Row, RowCarver};
use crate::bits::set_bits;
use crate::dice::Chance;
use crate::{Dice, Error, Generator, Maze, Rows, Steps};

/// A vertical grain, about 28% dead ends, and corridors along the bottom and the right.
///
/// It goes along each row but the last, and at each cell but the last it flips a coin: carve east,
/// or end the run by carving south from a random cell of the run. The row's last cell carves
/// south itself, and the bottom row is one corridor.
///
/// ```
/// use maze_core::{Direction, Generator, SideWinder};
///
/// let maze = SideWinder::new().generate(12, 12, 7)?;
/// assert!((0..11).all(|x| !maze.has_wall((x, 11), Direction::East)));
///
/// let long_runs = SideWinder::new().textbook().with_bias(0.8).generate(12, 12, 7)?;
/// assert!((0..11).all(|x| !long_runs.has_wall((x, 0), Direction::East)));
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SideWinder {
    eastward: Chance,
    is_textbook: bool,
}

impl SideWinder {
    /// The generator, with a fair coin.
    pub const fn new() -> Self {
        Self { eastward: Chance::EVEN, is_textbook: false }
    }

    /// Sets the chance of carving east, to the nearest 65,536th. Above 0.5 the runs get longer.
    ///
    /// # Panics
    ///
    /// If `eastward` is not from 0 to 1.
    #[must_use]
    #[track_caller]
    pub fn with_bias(self, eastward: f64) -> Self {
        Self { eastward: Chance::new(eastward), ..self }
    }

    /// The textbook form: the corridor is on top, runs carve north, and a row's last run is closed
    /// like any other.
    #[must_use]
    pub const fn textbook(self) -> Self {
        Self { is_textbook: true, ..self }
    }

    /// The same maze a row at a time, in memory that does not depend on the height.
    ///
    /// # Errors
    ///
    /// If a side is 0, the width is beyond [`Rows::MAX_WIDTH`], or memory runs out.
    pub fn rows(&self, width: usize, height: usize, seed: u64) -> Result<Rows, Error> {
        Rows::new(width, height, || Ok(Runs { options: *self, seed }))
    }
}

impl Default for SideWinder {
    fn default() -> Self {
        Self::new()
    }
}

impl Generator for SideWinder {
    fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error> {
        rows::steps(Maze::new(width, height)?, Runs { options: *self, seed })
    }

    fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
        rows::carve_in_any_order(Maze::new(width, height)?, Runs { options: *self, seed })
    }
}

#[derive(Clone, Copy)]
struct Runs {
    options: SideWinder,
    seed: u64,
}

impl Runs {
    /// Flips the coins of row `y` into `row`. Each row has its own dice, so any can come first.
    fn flip_coins(&self, y: usize, row: &mut Row) -> Dice {
        let mut dice = Dice::stream(self.seed, y as u64);
        row.fill_east(|| dice.flips(self.options.eastward));
        dice
    }

    /// Flips the coins of row `y`, and carves south from one cell of each run.
    fn carve_runs(&self, y: usize, row: &mut Row) {
        let mut dice = self.flip_coins(y, row);
        let last = row.width() - 1;
        let (east, south) = row.words();
        let mut start = 0;
        for (first, &coins) in (0..last).step_by(64).zip(&*east) {
            let ends = !coins & u64::MAX >> 64_usize.saturating_sub(last - first);
            for end in set_bits(ends).map(|bit| first + bit + 1) {
                let door = start + dice.below(end - start);
                south[door / 64] |= 1 << (door % 64);
                start = end;
            }
        }
        let door =
            if self.options.is_textbook { start + dice.below(last + 1 - start) } else { last };
        south[door / 64] |= 1 << (door % 64);
    }
}

impl RowCarver for Runs {
    fn carve(&mut self, row: &mut Row) {
        let y = row.y();
        if !self.options.is_textbook {
            return if row.is_last() { row.fill_east(|| !0) } else { self.carve_runs(y, row) };
        }
        // This row's ways south are the next row's ways north.
        if !row.is_last() {
            self.carve_runs(y + 1, row);
        }
        if y == 0 {
            row.fill_east(|| !0);
        } else {
            self.flip_coins(y, row);
        }
    }
}
