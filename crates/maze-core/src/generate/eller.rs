use std::hint::select_unpredictable;

use super::rows::{self, Row, RowCarver};
use crate::memory::{self, Fallible};
use crate::{Dice, Error, Generator, Maze, Rows, Steps};

/// An even texture with a slight horizontal grain, and about 29% dead ends.
///
/// It makes one row at a time, and remembers only which cells of that row are connected. It joins
/// unconnected neighbours at random, and lets each connected set carry on downwards at least once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Eller;

impl Eller {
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
        Rows::new(width, height, || Sets::new(width, seed))
    }
}

impl Generator for Eller {
    fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error> {
        rows::steps(Maze::new(width, height)?, Sets::new(width, seed)?)
    }

    fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
        rows::carve_in_order(Maze::new(width, height)?, Sets::new(width, seed)?)
    }
}

/// The connected sets of a row, each a ring of columns from left to right.
///
/// Passages cannot cross, so two neighbours are connected exactly when one follows the other in a
/// ring. The coins would defeat a branch predictor, so every link is written whatever they say.
struct Sets {
    dice: Dice,
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
}

impl Sets {
    fn new(width: usize, seed: u64) -> Fallible<Self> {
        let alone = (0..width as u32).map(|x| Link { previous: x, next: x });
        Ok(Self { dice: Dice::new(seed), links: memory::collect(alone)? })
    }
}

/// Joins the sets of column `x` and the next, if that is `wanted` and they are apart.
#[inline]
fn join(links: &mut [Link], x: u32, wanted: bool) -> bool {
    let (after, before) = (links[x as usize].next, links[x as usize + 1].previous);
    let joins = wanted & (after != x + 1);
    link(links, x, select_unpredictable(joins, x + 1, after));
    link(links, before, select_unpredictable(joins, after, x + 1));
    joins
}

/// Takes column `x` out of its set, if that is `wanted` and it is not the last one left.
#[inline]
fn leave(links: &mut [Link], x: u32, wanted: bool) -> bool {
    let Link { previous, next } = links[x as usize];
    let leaves = wanted & (next != x);
    link(links, previous, select_unpredictable(leaves, next, x));
    link(links, x, select_unpredictable(leaves, x, next));
    leaves
}

#[inline]
fn link(links: &mut [Link], from: u32, to: u32) {
    links[from as usize].next = to;
    links[to as usize].previous = from;
}

impl RowCarver for Sets {
    fn carve(&mut self, row: &mut Row) {
        let (width, is_last) = (row.width() as u32, row.is_last());
        let (east, south) = row.words();
        for (first, (east, south)) in (0..width).step_by(64).zip(east.iter_mut().zip(south)) {
            let joining = if is_last { !0 } else { self.dice.coins() };
            let leaving = if is_last { 0 } else { self.dice.coins() };
            let (mut joined, mut left) = (0, 0);
            for bit in 0..64.min(width - first) {
                let x = first + bit;
                joined |=
                    u64::from(x + 1 < width && join(&mut self.links, x, joining >> bit & 1 == 1))
                        << bit;
                left |= u64::from(leave(&mut self.links, x, leaving >> bit & 1 == 1)) << bit;
            }
            (*east, *south) = (joined, !left);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction::{East, South};

    /// With a label for each set, from the same dice.
    fn naive(width: usize, height: usize, seed: u64) -> Maze {
        let (mut maze, mut dice) = (Maze::new(width, height).unwrap(), Dice::new(seed));
        let mut sets: Vec<_> = (0..width).collect();
        let (mut joining, mut leaving) = (0, 0);
        for (x, y) in maze.layout().positions().map(<(usize, usize)>::from) {
            if x % 64 == 0 {
                (joining, leaving) =
                    if y + 1 == height { (!0, 0) } else { (dice.coins(), dice.coins()) };
            }
            let set = sets[x];
            if x + 1 < width && joining >> (x % 64) & 1 == 1 && sets[x + 1] != set {
                let joined = sets[x + 1];
                sets.iter_mut().filter(|other| **other == joined).for_each(|other| *other = set);
                maze.carve((x, y), East);
            }
            if leaving >> (x % 64) & 1 == 1
                && sets.iter().filter(|&&other| other == set).count() > 1
            {
                sets[x] = (y + 1) * width + x;
            } else {
                maze.carve((x, y), South);
            }
        }
        maze
    }

    #[test]
    fn rings_give_what_labels_do() {
        for width in (1..5).chain(63..66).chain([200]) {
            assert_eq!(Eller::new().generate(width, 40, 3), Ok(naive(width, 40, 3)));
        }
    }
}
