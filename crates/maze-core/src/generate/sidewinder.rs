use super::rows::{self, Row, RowCarver};
use crate::bits::set_bits;
use crate::dice::Chance;
use crate::{Algorithm, Dice, Error, Generator, GraphMaze, Maze, Rows, Steps, Tiling};

/// A vertical grain, about 28% dead ends, and corridors along the bottom and the right.
///
/// It goes along each row but the last, and at each cell but the last it flips a coin: carve east,
/// or end the run by carving south from a random cell of the run. The row's last cell carves
/// south itself, and the bottom row is one corridor.
///
/// On a [`Tiling`] it runs along the rows of hexagons, or round the rings, whose runs carve inwards.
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

    fn steps_on(&self, tiling: &Tiling, seed: u64) -> Result<Steps<GraphMaze>, Error> {
        let maze = Algorithm::SideWinder.walled(tiling)?;
        let (runs, tiling) = (Runs { options: *self, seed }, tiling.clone());
        let rows = (0..).map_while(move |y| runs.along_tiling(&tiling, y));
        Ok(Steps::on_tiling(maze, rows.flatten()))
    }
}

#[derive(Clone, Copy)]
struct Runs {
    options: SideWinder,
    seed: u64,
}

impl Runs {
    /// The passages of row `y` of a tiling, if it has one. Its cells are not bits in a word, so
    /// they are taken one at a time.
    fn along_tiling(&self, tiling: &Tiling, y: usize) -> Option<Vec<(usize, usize)>> {
        let (row, is_ring) = (tiling.row(y)?, tiling.rings().is_some());
        let upwards = is_ring || self.options.is_textbook;
        let beyond = tiling.row(if upwards { y.wrapping_sub(1) } else { y + 1 });
        let mut dice = Dice::stream(self.seed, y as u64);
        // Rings that all began at one angle would leave a straight wall there.
        let shift = if is_ring { dice.below(row.len()) } else { 0 };
        let cell = |x: usize| row.start + (x + shift) % row.len();

        let (mut passages, mut start) = (Vec::new(), 0);
        for x in 0..row.len() {
            if x + 1 < row.len() && (beyond.is_none() || dice.happens(self.options.eastward)) {
                passages.push((cell(x), cell(x + 1)));
            } else if let Some(beyond) = &beyond {
                let door = cell(start + dice.below(x + 1 - start));
                let ways = || tiling.neighbours(door).filter(|next| beyond.contains(next));
                passages.extend(ways().nth(dice.below(ways().count())).map(|next| (door, next)));
                start = x + 1;
            }
        }
        Some(passages)
    }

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
            let after =
                |ends: u64| if ends == 0 { start } else { first + ends.ilog2() as usize + 1 };

            // Three runs in four have one or two cells, and those of a word are settled together.
            let singles = ends & ends << 1;
            let pairs = ends & !singles & ends << 2;
            let takes_second = dice.coins();
            south[first / 64] |= singles | pairs & takes_second | (pairs & !takes_second) >> 1;

            for end in set_bits(ends & !singles & !pairs) {
                let from = after(ends & ((1 << end) - 1));
                let door = from + dice.below(first + end + 1 - from);
                south[door / 64] |= 1 << (door % 64);
            }
            start = after(ends);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction::{East, South};

    /// A cell at a time, from the same dice.
    fn naive(width: usize, height: usize, seed: u64) -> Maze {
        let mut maze = Maze::new(width, height).unwrap();
        for y in 0..height {
            let mut dice = Dice::stream(seed, y as u64);
            let coins: Vec<_> = (0..width.div_ceil(64)).map(|_| dice.coins()).collect();
            let (mut start, mut takes_second) = (0, 0);
            for x in 0..width - 1 {
                if x % 64 == 0 {
                    takes_second = dice.coins();
                }
                if y + 1 == height || coins[x / 64] >> (x % 64) & 1 == 1 {
                    maze.carve((x, y), East);
                    continue;
                }
                let door = match (x + 1 - start, x % 64) {
                    (1, 1..) => x,
                    (2, 2..) => start + (takes_second >> (x % 64) & 1) as usize,
                    (length, _) => start + dice.below(length),
                };
                maze.carve((door, y), South);
                start = x + 1;
            }
            maze.carve((width - 1, y), South);
        }
        maze
    }

    #[test]
    fn words_give_what_cells_do() {
        for width in (1..5).chain(62..68).chain([128, 129, 1000]) {
            assert_eq!(SideWinder::new().generate(width, 40, 3), Ok(naive(width, 40, 3)));
        }
    }
}
