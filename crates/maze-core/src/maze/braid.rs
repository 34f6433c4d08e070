//! Trading dead ends for loops.

use super::Ways;
use crate::{Dice, Error, Maze, memory};

/// Keeps braiding apart from the generator's choices when both get the same seed.
const STREAM: u64 = u64::MAX;

impl Maze {
    /// Removes a `share` of the dead ends, from 0 to 1, by carving through one of their walls.
    /// Returns how many it removed.
    ///
    /// That is the share exactly, rounded, unless too few dead ends have an open cell behind a
    /// wall. Where it can, one new passage removes two.
    ///
    /// ```
    /// use maze_core::{Generator, Kruskal};
    ///
    /// let mut maze = Kruskal::new().generate(20, 20, 7)?;
    /// maze.braid(1.0, 7)?;
    /// assert_eq!(maze.stats()?.dead_ends(), 0);
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If memory runs out.
    ///
    /// # Panics
    ///
    /// If `share` is not from 0 to 1.
    pub fn braid(&mut self, share: f64, seed: u64) -> Result<usize, Error> {
        assert!((0.0..=1.0).contains(&share), "a share is from 0 to 1, not {share}");
        let cells = 0..self.layout.cells() as u32;
        let mut dead_ends = memory::collect(cells.filter(|&cell| self.is_dead_end(cell as usize)))?;
        let mut dice = Dice::stream(seed, STREAM);
        dice.shuffle(&mut dead_ends);

        let wanted = (share * dead_ends.len() as f64).round() as usize;
        let mut removed = 0;
        for cell in dead_ends.into_iter().map(|cell| cell as usize) {
            if removed == wanted {
                break;
            }
            if !self.is_dead_end(cell) {
                continue;
            }
            let at = self.layout.position(cell);
            let walls =
                Ways::from_fn(|way| self.has_wall(at, way) && self.neighbour(at, way).is_some());
            let removing = |count: usize| {
                Ways::from_fn(|way| {
                    walls.contains(way)
                        && 1 + usize::from(self.is_dead_end(self.layout.beside(cell, way))) == count
                })
            };
            let mut options =
                (1..=2.min(wanted - removed)).rev().map(|count| (count, removing(count)));
            if let Some((count, mut ways)) = options.find(|(_, ways)| !ways.is_empty())
                && let Some(way) = ways.nth(dice.below(ways.len()))
            {
                self.set_passage(cell, way, true);
                removed += count;
            }
        }
        Ok(removed)
    }

    fn is_dead_end(&self, cell: usize) -> bool {
        self.ways(cell).len() == 1
    }
}
