//! What the generators that honour masks have in common.

use crate::maze::Ways;
use crate::memory::{self, Fallible};
use crate::{Dice, Direction, Edit, Error, Mask, Maze, Steps};

/// A passage to carve: from a cell, in a direction.
pub(super) type Passage = (usize, Direction);

/// An algorithm that joins the open cells of any shape that is in one piece.
pub(super) trait Carver {
    /// Yields the passages of a perfect maze.
    type Passages: Iterator<Item = Passage> + Send + Sync + 'static;

    /// Claims all the memory that the passages will need.
    fn passages(&self, walled: &Maze, dice: Dice) -> Result<Self::Passages, Error>;

    fn carve(&self, mut maze: Maze, seed: u64) -> Result<Maze, Error> {
        let passages = self.passages(&maze, Dice::new(seed))?;
        passages.for_each(|(cell, way)| maze.set_passage(cell, way, true));
        Ok(maze)
    }

    fn carve_lazily(&self, maze: Maze, seed: u64) -> Result<Steps, Error> {
        let layout = *maze.layout();
        let passages = self.passages(&maze, Dice::new(seed))?;
        Ok(Steps::new(
            maze,
            passages.map(move |(cell, way)| Edit::carve(layout.position(cell), way)),
        ))
    }
}

pub(super) fn shaped(mask: &Mask) -> Result<Maze, Error> {
    mask.require_one_piece()?;
    Maze::masked(mask)
}

/// Makes a [`Carver`] a [`Generator`](crate::Generator).
macro_rules! generate_by_carving {
    ($carver:ident) => {
        impl $crate::Generator for $carver {
            fn steps(
                &self,
                width: usize,
                height: usize,
                seed: u64,
            ) -> Result<$crate::Steps, Error> {
                self.carve_lazily(Maze::new(width, height)?, seed)
            }

            fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
                self.carve(Maze::new(width, height)?, seed)
            }

            fn steps_masked(&self, mask: &$crate::Mask, seed: u64) -> Result<$crate::Steps, Error> {
                self.carve_lazily(super::carver::shaped(mask)?, seed)
            }

            fn generate_masked(&self, mask: &$crate::Mask, seed: u64) -> Result<Maze, Error> {
                self.carve(super::carver::shaped(mask)?, seed)
            }
        }
    };
}

pub(super) use generate_by_carving;

/// For each cell, the [`Ways`] in which there is an open cell; none for a solid cell. There are
/// `margin` spare bytes at each end.
pub(super) fn neighbours(maze: &Maze, margin: usize) -> Fallible<Vec<u8>> {
    let layout = maze.layout();
    let (width, cells) = (layout.width, layout.cells());
    let mut bytes = memory::filled(Ways::ALL.0, cells.saturating_add(2 * margin))?;
    let inner = &mut bytes[margin..][..cells];
    let remove = |byte: &mut u8, way| *byte = Ways(*byte).without(way).0;
    for x in 0..width {
        remove(&mut inner[x], Direction::North);
        remove(&mut inner[cells - width + x], Direction::South);
    }
    for row in inner.chunks_exact_mut(width) {
        remove(&mut row[0], Direction::West);
        remove(&mut row[width - 1], Direction::East);
    }
    if let Some(mask) = maze.mask() {
        for solid in (0..cells).filter(|&cell| !mask.is_open_cell(cell)) {
            for way in Ways(std::mem::take(&mut inner[solid])) {
                remove(&mut inner[layout.beside(solid, way)], way.opposite());
            }
        }
    }
    Ok(bytes)
}

/// An open cell, at random.
pub(super) fn any_cell(maze: &Maze, dice: &mut Dice) -> usize {
    let rank = dice.below(maze.open_count());
    let mut open = (0..maze.layout().cells()).filter(|&cell| maze.is_open_cell(cell));
    maze.mask().and_then(|_| open.nth(rank)).unwrap_or(rank)
}
