//! A maze in the making, on a tiling.

use std::fmt;
use std::iter::FusedIterator;

use super::carver::{Carving, Listed};
use crate::GraphMaze;
use crate::lattice::Lattice;

/// A [`GraphMaze`] in the making: an iterator that carves one passage at a time, and yields the
/// cell that it leads from and the one that it leads to. It borrows nothing.
///
/// ```
/// use maze_core::{Generator, Prim, Tiling};
///
/// let hexagons = Tiling::hex(8, 4)?;
/// let mut steps = Prim::new().steps_on(&hexagons, 7)?;
/// let (from, to) = steps.next().unwrap();
/// assert!(steps.maze().has_passage(from, to));
/// assert_eq!(steps.finish(), Prim::new().generate_on(&hexagons, 7)?);
/// # Ok::<(), maze_core::Error>(())
/// ```
#[must_use = "steps are lazy"]
pub struct GraphSteps {
    maze: GraphMaze,
    carving: Box<dyn Carving<GraphMaze>>,
}

impl GraphSteps {
    /// Begins with `maze`, and will carve between these pairs of cells. A pair that are not
    /// neighbours is passed over.
    pub fn new(
        maze: GraphMaze,
        passages: impl IntoIterator<Item = (usize, usize), IntoIter: Send + Sync + 'static>,
    ) -> Self {
        let tiling = maze.tiling().clone();
        let pairs = passages.into_iter().fuse();
        let sides =
            pairs.filter_map(move |(from, to)| Some((from, tiling.side_towards(from, to)?)));
        Self::carving(maze, Listed(sides))
    }

    pub(super) fn carving(maze: GraphMaze, carving: impl Carving<GraphMaze>) -> Self {
        Self { maze, carving: Box::new(carving) }
    }

    /// The maze after the passages so far.
    pub fn maze(&self) -> &GraphMaze {
        &self.maze
    }

    /// See [`Steps::wander`](crate::Steps::wander).
    pub fn wander(&mut self) -> bool {
        self.carving.wander(&self.maze)
    }

    /// See [`Steps::walk`](crate::Steps::walk).
    pub fn walk(&self) -> Vec<usize> {
        self.carving.walk(&self.maze)
    }

    /// Carves the remaining passages.
    pub fn finish(mut self) -> GraphMaze {
        self.by_ref().for_each(drop);
        self.maze
    }
}

impl Iterator for GraphSteps {
    type Item = (usize, usize);

    fn next(&mut self) -> Option<(usize, usize)> {
        let (cell, side) = self.carving.next(&self.maze)?;
        self.maze.set_side(cell, side, true);
        Some((cell, self.maze.beside(cell, side)))
    }
}

impl FusedIterator for GraphSteps {}

impl fmt::Debug for GraphSteps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphSteps").field("maze", &self.maze).finish_non_exhaustive()
    }
}
