//! Distance fields.

use std::fmt;
use std::marker::PhantomData;

use super::BreadthFirst;
use crate::lattice::Lattice;
use crate::maze_like::either;
use crate::memory::{self, Fallible};
use crate::{Error, IntoCell, MazeCell, MazeKind, Position};

const UNREACHED: u32 = u32::MAX;

/// The moves to each cell, by its number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

    pub(crate) fn get(&self, cell: usize) -> Option<usize> {
        self.to.get(cell).filter(|&&moves| moves != UNREACHED).map(|&moves| moves as usize)
    }

    pub(crate) fn max(&self) -> u32 {
        self.to[self.farthest]
    }

    fn from_cell(maze: MazeKind, cell: usize) -> Fallible<Self> {
        either!(maze, |maze| Self::measure(maze, [cell]))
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
pub struct Distances<C = Position> {
    pub(crate) moves: Moves,
    width: usize,
    cells: PhantomData<C>,
}

impl<C: MazeCell> Distances<C> {
    pub(crate) fn new(maze: MazeKind, from: C) -> Result<Self, Error> {
        let moves = Moves::from_cell(maze, maze.require_open(from)?)?;
        Ok(Self { moves, width: maze.width(), cells: PhantomData })
    }

    /// The moves to a cell, if it can be reached.
    pub fn get(&self, cell: impl IntoCell<C>) -> Option<usize> {
        self.moves.get(cell.into_cell().number(self.width))
    }

    /// The cell that takes the most moves; of several, the first in reading order.
    pub fn farthest(&self) -> C {
        C::from_number(self.moves.farthest, self.width)
    }

    /// The moves to the farthest cell.
    pub fn max(&self) -> usize {
        self.moves.max() as usize
    }
}

impl<C: MazeCell> fmt::Debug for Distances<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances")
            .field("farthest", &self.farthest())
            .field("max", &self.max())
            .finish_non_exhaustive()
    }
}
