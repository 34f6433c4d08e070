//! Distance fields, and the longest path.

use std::{fmt, iter};

use super::Layout;
use super::sweep::Sweep;
use crate::memory::{self, Fallible};
use crate::{Error, Maze, Position};

const UNREACHED: u32 = u32::MAX;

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
    moves: Vec<u32>,
    farthest: usize,
}

impl Distances {
    /// From the nearest of `sources`, of which there is at least one.
    pub(crate) fn measure(maze: &Maze, sources: impl IntoIterator<Item = usize>) -> Fallible<Self> {
        let mut moves = memory::filled(UNREACHED, maze.layout.cells())?;
        Sweep::default().run(maze, sources, |cell, _, distance| {
            let is_new = moves[cell] == UNREACHED;
            moves[cell] = distance.min(moves[cell]);
            is_new
        })?;
        // Adding 1 wraps the unreached cells round to the bottom.
        let most = moves.iter().fold(0, |most, moves| moves.wrapping_add(1).max(most)) - 1;
        let farthest = moves.iter().position(|&moves| moves == most).unwrap_or_default();
        Ok(Self { layout: maze.layout, moves, farthest })
    }

    /// The moves to a cell, if it can be reached.
    pub fn get(&self, at: impl Into<Position>) -> Option<usize> {
        let moves = self.moves[self.layout.cell(at.into())?];
        (moves != UNREACHED).then_some(moves as usize)
    }

    /// The cell that takes the most moves; of several, the first in reading order.
    pub fn farthest(&self) -> Position {
        self.layout.position(self.farthest)
    }

    /// The moves to the farthest cell.
    pub fn max(&self) -> usize {
        self.moves[self.farthest] as usize
    }

    pub(crate) fn into_moves(self) -> Vec<u32> {
        self.moves
    }

    fn reached(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.moves.len()).filter(|&cell| self.moves[cell] != UNREACHED)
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

/// What is known of the distance from a cell to the one farthest from it.
struct Reach {
    cell: u32,
    at_least: u32,
    at_most: u32,
}

impl Maze {
    /// The distance from one cell to every other.
    ///
    /// # Errors
    ///
    /// If the cell is outside the maze or solid, or memory runs out.
    pub fn distances(&self, from: impl Into<Position>) -> Result<Distances, Error> {
        Ok(Distances::measure(self, [self.open_cell(from.into())?])?)
    }

    /// The two cells that are the most moves apart, of those that the start can reach.
    ///
    /// The answer is exact with loops too. A perfect maze takes two searches, and a braided one
    /// usually a few more. The worst case, a maze that is one long ring, takes one for each cell.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn farthest_pair(&self) -> Result<(Position, Position), Error> {
        let path = self.longest_path()?;
        Ok((path[0], path[path.len() - 1]))
    }

    /// The shortest route between the [farthest pair](Maze::farthest_pair), both included. In a
    /// perfect maze no path is longer.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn longest_path(&self) -> Result<Vec<Position>, Error> {
        let widest = self.widest_distances()?;
        let downhill = iter::successors(Some(widest.farthest), |&cell| {
            let mut around = self.ways(cell).map(|way| self.layout.beside(cell, way));
            around.find(|&next| widest.moves[next] < widest.moves[cell])
        });
        Ok(memory::collect(downhill.map(|cell| self.layout.position(cell)))?)
    }

    /// The distances from one end of the longest path.
    fn widest_distances(&self) -> Fallible<Distances> {
        let remote = Distances::measure(self, [self.start_cell()])?.farthest;
        let mut widest = Distances::measure(self, [remote])?;
        let ways: usize = widest.reached().map(|cell| self.ways(cell).len()).sum();
        if ways / 2 < widest.reached().count() {
            return Ok(widest); // In a tree, the farthest cell from anywhere is such an end.
        }

        // Each search bounds every cell's reach, by the triangle inequality. Searches from the
        // rim raise the record, and searches from the middle rule out cells that cannot beat it.
        let unknown = |cell| Reach { cell: cell as u32, at_least: 0, at_most: u32::MAX };
        let mut rivals = memory::collect(widest.reached().map(unknown))?;
        let mut from_rim = true;
        loop {
            let source = match from_rim {
                true => rivals.iter().max_by_key(|rival| rival.at_most),
                false => rivals.iter().min_by_key(|rival| rival.at_least),
            };
            let Some(source) = source else { return Ok(widest) };
            let distances = Distances::measure(self, [source.cell as usize])?;
            let (reach, record) =
                (distances.max() as u32, distances.max().max(widest.max()) as u32);
            rivals.retain_mut(|rival| {
                let apart = distances.moves[rival.cell as usize];
                rival.at_least = rival.at_least.max(apart).max(reach - apart);
                rival.at_most = rival.at_most.min(reach + apart);
                rival.at_most > record
            });
            if distances.max() > widest.max() {
                widest = distances;
            }
            from_rim = !from_rim;
        }
    }
}
