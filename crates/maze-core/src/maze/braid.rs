//! Trading dead ends for loops.

use crate::lattice::Lattice;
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
        let removed = braid(self, share, seed)?;
        self.recount_tile_walls();
        Ok(removed)
    }
}

#[track_caller]
pub(crate) fn braid<L: Lattice>(maze: &mut L, share: f64, seed: u64) -> Result<usize, Error> {
    assert!((0.0..=1.0).contains(&share), "a share is from 0 to 1, not {share}");
    let is_dead_end = |maze: &L, cell: usize| maze.exit_count(cell) == 1;
    let cells = 0..maze.cell_count() as u32;
    let mut dead_ends = memory::collect(cells.filter(|&cell| is_dead_end(maze, cell as usize)))?;
    let mut dice = Dice::stream(seed, STREAM);
    dice.shuffle(&mut dead_ends);

    let wanted = (share * dead_ends.len() as f64).round() as usize;
    let mut removed = 0;
    // The walls whose removal would end one dead end, and those that would end two.
    let mut walls = [Vec::new(), Vec::new()];
    for cell in dead_ends.into_iter().map(|cell| cell as usize) {
        if removed == wanted {
            break;
        }
        if !is_dead_end(maze, cell) {
            continue;
        }
        walls.iter_mut().for_each(Vec::clear);
        for side in 0..maze.sides(cell) {
            if !maze.is_passage(cell, side) && maze.has_neighbour(cell, side) {
                walls[usize::from(is_dead_end(maze, maze.beside(cell, side)))].push(side);
            }
        }
        let mut counts = (1..=2.min(wanted - removed)).rev();
        if let Some(count) = counts.find(|count| !walls[count - 1].is_empty()) {
            let sides = &walls[count - 1];
            maze.set_side(cell, sides[dice.below(sides.len())], true);
            removed += count;
        }
    }
    Ok(removed)
}
