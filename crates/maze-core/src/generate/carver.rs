//! What the generators that work on any lattice have in common.

use super::kruskal::Weigh;
use super::random_walk::{GraphWalk, RandomWalk, SquareWalk};
use super::visited::{GraphVisited, SquareVisited, Visited};
use crate::lattice::{Lattice, Side};
use crate::maze::Ways;
use crate::memory::{self, Fallible};
use crate::{Dice, Direction, Edit, Error, GraphMaze, Mask, Maze};

/// A passage to carve: from a cell, through a side.
pub(super) type Passage = (usize, Side);

/// A lattice, with the working state that is quickest on it.
pub(super) trait Carvable: Weigh {
    type Visited: Visited<Self>;
    type Walk: RandomWalk<Self>;

    /// What [`Steps`](crate::Steps) yields on carving a passage.
    fn edit_of(&self, passage: Passage) -> Edit<Self::Cell>;

    /// An open cell near the middle, if one is known.
    fn middle(&self) -> Option<usize>;

    /// Whether every cell is open, and adjoins one with a lower number.
    fn is_in_reading_order(&self) -> bool;
}

impl Carvable for Maze {
    type Visited = SquareVisited;
    type Walk = SquareWalk;

    #[inline]
    fn edit_of(&self, (cell, side): Passage) -> Edit {
        Edit::carve(self.layout().position(cell), Direction::of(side))
    }

    fn middle(&self) -> Option<usize> {
        self.open_cell((self.width() / 2, self.height() / 2).into()).ok()
    }

    fn is_in_reading_order(&self) -> bool {
        self.mask().is_none()
    }
}

impl Carvable for GraphMaze {
    type Visited = GraphVisited;
    type Walk = GraphWalk;

    #[inline]
    fn edit_of(&self, (cell, side): Passage) -> Edit<usize> {
        Edit::between(cell, self.beside(cell, side))
    }

    fn middle(&self) -> Option<usize> {
        None
    }

    fn is_in_reading_order(&self) -> bool {
        false
    }
}

/// An algorithm at work.
pub(super) trait Carving<L>: Send + Sync + 'static {
    /// The next passage of a perfect maze.
    fn next(&mut self, maze: &L) -> Option<Passage>;

    /// Makes one move of a walk that comes before the next passage, if there is one to make.
    fn wander(&mut self, _maze: &L) -> bool {
        false
    }

    /// The cells of that walk that are yet to be carved.
    fn walk(&self, _maze: &L) -> Vec<usize> {
        Vec::new()
    }
}

/// Passages that do not depend on the maze.
pub(super) struct Listed<I>(pub(super) I);

impl<L, I: Iterator<Item = Passage> + Send + Sync + 'static> Carving<L> for Listed<I> {
    fn next(&mut self, _: &L) -> Option<Passage> {
        self.0.next()
    }
}

/// An algorithm that joins the open cells of any lattice that is in one piece.
pub(super) trait Carver {
    /// Claims all the memory that the work will need.
    fn begin<L: Carvable>(
        &self,
        walled: &L,
        dice: Dice,
    ) -> Result<impl Carving<L> + use<Self, L>, Error>;

    fn carve<L: Carvable>(&self, mut maze: L, seed: u64) -> Result<L, Error> {
        let mut carving = self.begin(&maze, Dice::new(seed))?;
        while let Some((cell, side)) = carving.next(&maze) {
            maze.set_side(cell, side, true);
        }
        Ok(maze)
    }
}

pub(super) fn shaped(mask: &Mask) -> Result<Maze, Error> {
    mask.require_one_piece()?;
    Maze::masked(mask)
}

/// Makes a [`Carver`] a [`Generator`](crate::Generator). It is also the name of an `Algorithm`.
macro_rules! generate_by_carving {
    ($carver:ident) => {
        const _: () = {
            use $crate::generate::carver::shaped;
            use $crate::{Algorithm, Generator, GraphMaze, Mask, Maze, Steps, Tiling};

            impl Generator for $carver {
                fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error> {
                    Steps::carving(self, Maze::new(width, height)?, seed)
                }

                fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
                    self.carve(Maze::new(width, height)?, seed)
                }

                fn steps_masked(&self, mask: &Mask, seed: u64) -> Result<Steps, Error> {
                    Steps::carving(self, shaped(mask)?, seed)
                }

                fn generate_masked(&self, mask: &Mask, seed: u64) -> Result<Maze, Error> {
                    self.carve(shaped(mask)?, seed)
                }

                fn steps_on(&self, tiling: &Tiling, seed: u64) -> Result<Steps<GraphMaze>, Error> {
                    Steps::carving(self, Algorithm::$carver.walled(tiling)?, seed)
                }

                fn generate_on(&self, tiling: &Tiling, seed: u64) -> Result<GraphMaze, Error> {
                    self.carve(Algorithm::$carver.walled(tiling)?, seed)
                }
            }
        };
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
pub(super) fn any_cell(maze: &impl Lattice, dice: &mut Dice) -> usize {
    let rank = dice.below(maze.open_count());
    if maze.open_count() == maze.cell_count() {
        return rank;
    }
    (0..maze.cell_count()).filter(|&cell| maze.is_open_cell(cell)).nth(rank).unwrap_or(rank)
}
