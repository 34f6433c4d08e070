//! Changing which cells are solid.

use crate::lattice::Lattice;
use crate::{Direction, Error, Mask, Maze, MazeLike, Position, memory};

impl Maze {
    /// Opens a solid cell, and says whether that changed anything. In a tile map it joins the open
    /// cells around it; in any other maze it has four walls until you [carve](Maze::carve) them.
    ///
    /// ```
    /// use maze_core::Maze;
    ///
    /// let mut mine: Maze = "S.#.G".parse()?;
    /// assert!(mine.dig((2, 0)));
    /// assert_eq!(mine.stats()?.solution_length(), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dig(&mut self, at: impl Into<Position>) -> bool {
        let at = at.into();
        let (Some(cell), Some(mask)) = (self.layout.cell(at), &mut self.mask) else { return false };
        if mask.is_open_cell(cell) {
            return false;
        }
        mask.set_open(at, true);
        self.mask.take_if(|mask| mask.is_all_open());
        for way in Direction::ALL {
            if self.tile_walls.is_some() && self.neighbour(at, way).is_some() {
                self.set_passage(cell, way, true);
            }
        }
        true
    }

    /// Makes an open cell solid, and says whether that changed anything. The start and the goals
    /// stay open.
    ///
    /// # Errors
    ///
    /// If memory runs out, for the first solid cell.
    pub fn fill(&mut self, at: impl Into<Position>) -> Result<bool, Error> {
        let at = at.into();
        if !self.is_open(at) || at == self.start || self.is_goal(at) {
            return Ok(false);
        }
        let mut mask =
            self.mask.take().map_or_else(|| Mask::new(self.width(), self.height()), Ok)?;
        let cell = at.y * self.width() + at.x;
        let (neighbours, exits) = (mask.neighbours(cell).count(), self.ways(cell));
        self.tile_walls = self.tile_walls.map(|walls| walls + exits.count() - neighbours);
        exits.for_each(|way| self.set_passage(cell, way, false));
        mask.set_open(at, false);
        self.mask = Some(mask);
        Ok(true)
    }

    /// Shortens every dead end by up to so many cells, by making them solid, and returns how many it
    /// filled. With `usize::MAX` only loops and the ways between them, the start and the goals stay.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn prune_dead_ends(&mut self, cells: usize) -> Result<usize, Error> {
        let dead_ends = (0..self.cell_count()).filter(|&cell| self.exit_count(cell) == 1);
        let (mut tips, mut filled) = (memory::collect(dead_ends.map(|cell| cell as u32))?, 0);
        for _ in 0..cells {
            if tips.is_empty() {
                break;
            }
            let mut exposed = memory::with_capacity(tips.len())?;
            for tip in tips.into_iter().map(|tip| tip as usize) {
                let next = self.ways(tip).next().map(|way| self.layout.beside(tip, way));
                if self.fill(self.layout.position(tip))? {
                    filled += 1;
                    exposed.extend(
                        next.filter(|&next| self.exit_count(next) == 1).map(|next| next as u32),
                    );
                }
            }
            tips = exposed;
        }
        Ok(filled)
    }
}
