//! Distance fields.

use std::fmt;

use super::BreadthFirst;
use crate::lattice::Lattice;
use crate::maze::Layout;
use crate::memory::{self, Fallible};
use crate::{Error, GraphMaze, Maze, Position};

const UNREACHED: u32 = u32::MAX;

/// The moves to each cell, by its number.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Moves {
    pub(crate) to: Vec<u32>,
    pub(super) farthest: usize,
}

impl Moves {
    /// From the nearest of `sources`, of which there is at least one.
    pub(crate) fn measure(
        maze: &impl Lattice,
        sources: impl IntoIterator<Item = usize>,
    ) -> Fallible<Self> {
        let mut to = memory::filled(UNREACHED, maze.cell_count())?;
        BreadthFirst::default().run(maze, sources, |cell, moves| {
            let is_new = to[cell] == UNREACHED;
            to[cell] = moves.min(to[cell]);
            is_new
        })?;
        // Adding 1 wraps the unreached cells round to the bottom.
        let most = to.iter().fold(0, |most, moves| moves.wrapping_add(1).max(most)) - 1;
        let farthest = to.iter().position(|&moves| moves == most).unwrap_or_default();
        Ok(Self { to, farthest })
    }

    fn get(&self, cell: usize) -> Option<usize> {
        self.to.get(cell).filter(|&&moves| moves != UNREACHED).map(|&moves| moves as usize)
    }

    pub(super) fn max(&self) -> u32 {
        self.to[self.farthest]
    }

    pub(super) fn reached(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.to.len()).filter(|&cell| self.to[cell] != UNREACHED)
    }
}

/// How many moves it takes to reach each cell from one place.
///
/// ```
/// use maze_core::Maze;
///
/// let room = Maze::from_fn(4, 3, |_, _| true)?;
/// let distances = room.distances((0, 0))?;
/// assert_eq!(distances.get((1, 1)), Some(2));
/// assert_eq!((distances.farthest(), distances.max()), ((3, 2).into(), 5));
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Distances {
    layout: Layout,
    moves: Moves,
}

impl Distances {
    /// The moves to a cell, if it can be reached.
    pub fn get(&self, at: impl Into<Position>) -> Option<usize> {
        self.moves.get(self.layout.cell(at.into())?)
    }

    /// The cell that takes the most moves; of several, the first in reading order.
    pub fn farthest(&self) -> Position {
        self.layout.position(self.moves.farthest)
    }

    /// The moves to the farthest cell.
    pub fn max(&self) -> usize {
        self.moves.max() as usize
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances")
            .field("farthest", &self.farthest())
            .field("max", &self.max())
            .finish_non_exhaustive()
    }
}

/// How many moves it takes to reach each cell of a [`GraphMaze`] from one place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GraphDistances(Moves);

impl GraphDistances {
    /// The moves to a cell, if it can be reached.
    pub fn get(&self, cell: usize) -> Option<usize> {
        self.0.get(cell)
    }

    /// The cell that takes the most moves; of several, the first.
    pub fn farthest(&self) -> usize {
        self.0.farthest
    }

    /// The moves to the farthest cell.
    pub fn max(&self) -> usize {
        self.0.max() as usize
    }
}

impl fmt::Debug for GraphDistances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphDistances")
            .field("farthest", &self.farthest())
            .field("max", &self.max())
            .finish_non_exhaustive()
    }
}

impl Maze {
    /// The distance from one cell to every other. A [`Router`](crate::Router) measures from
    /// several, and under costs.
    ///
    /// # Errors
    ///
    /// If the cell is outside the maze or solid, or memory runs out.
    pub fn distances(&self, from: impl Into<Position>) -> Result<Distances, Error> {
        let moves = Moves::measure(self, [self.open_cell(from.into())?])?;
        Ok(Distances { layout: *self.layout(), moves })
    }
}

impl GraphMaze {
    /// The distance from one cell to every other.
    ///
    /// # Errors
    ///
    /// If there is no such cell, or memory runs out.
    pub fn distances(&self, from: usize) -> Result<GraphDistances, Error> {
        Ok(GraphDistances(Moves::measure(self, [self.tiling().require_cell(from)?])?))
    }
}
