//! Breadth-first search, and the measures that rest on it.

mod breadth_first;
mod difficulty;
mod distances;
mod longest_path;
mod stats;

use crate::{Error, GraphMaze, IntoCell, Maze, MazeLike, Position};

pub(crate) use breadth_first::BreadthFirst;
pub(crate) use difficulty::difficulty;
pub use distances::Distances;
pub(crate) use distances::Moves;
pub(crate) use longest_path::longest_path;
pub use stats::Stats;
pub(crate) use stats::stats;

/// The measures as a maze's own methods, so that calling them needs no trait in scope.
macro_rules! measures {
    ($maze:ty, $cell:ty) => {
        #[expect(clippy::missing_errors_doc, reason = "the trait has them")]
        impl $maze {
            /// Counts the dead ends, junctions, loops and regions. See [`MazeLike::stats`].
            pub fn stats(&self) -> Result<Stats, Error> {
                MazeLike::stats(self)
            }

            /// The distance from one cell to every other. See [`MazeLike::distances`].
            pub fn distances(&self, from: impl IntoCell<$cell>) -> Result<Distances<$cell>, Error> {
                MazeLike::distances(self, from)
            }

            /// How hard it is to solve. See [`MazeLike::difficulty`].
            pub fn difficulty(&self) -> Result<Option<usize>, Error> {
                MazeLike::difficulty(self)
            }

            /// The route between the cells that are farthest apart. See [`MazeLike::longest_path`].
            pub fn longest_path(&self) -> Result<Vec<$cell>, Error> {
                MazeLike::longest_path(self)
            }
        }
    };
}

measures!(Maze, Position);
measures!(GraphMaze, usize);
