//! A maze whose kind is known only when the program runs.

use crate::{Direction, Error, GraphMaze, Maze, MazeCell, Position};

/// A maze of either kind, as a file or a [`Recipe`](crate::Recipe) gives it. It is
/// [`MazeLike`](crate::MazeLike), and its cells are numbers: those of a square maze go row by row.
///
/// ```
/// use maze_core::{AnyMaze, MazeLike, Position, Solver};
///
/// let maze = AnyMaze::read("S.#\n..G".as_bytes())?;
/// assert_eq!(Solver::Bfs.solve(&maze)?.route().last(), Some(&5));
/// assert_eq!(maze.position(5), Position::new(2, 1));
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyMaze {
    /// One level of squares.
    Square(Maze),
    /// A maze on a tiling.
    Graph(GraphMaze),
}

impl AnyMaze {
    /// The cell at a [position](crate::MazeLike::position) on a level, counted from 0. It may be
    /// solid.
    pub fn cell(&self, at: impl Into<Position>, level: usize) -> Option<usize> {
        match self {
            Self::Square(maze) => maze.layout().cell(at.into()).filter(|_| level == 0),
            Self::Graph(maze) => maze.tiling().cell(at, level),
        }
    }

    /// Moves the start.
    ///
    /// # Errors
    ///
    /// If there is no such open cell.
    pub fn set_start(&mut self, cell: usize) -> Result<(), Error> {
        match self {
            Self::Square(maze) => maze.set_start(cell.position(maze.width())),
            Self::Graph(maze) => maze.set_start(cell),
        }
    }

    /// Replaces the goals.
    ///
    /// # Errors
    ///
    /// If there are none, or one is not an open cell. The old goals then stay.
    pub fn set_goals(&mut self, goals: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        match self {
            Self::Square(maze) => {
                let width = maze.width();
                maze.set_goals(goals.into_iter().map(|goal| goal.position(width)))
            }
            Self::Graph(maze) => maze.set_goals(goals),
        }
    }

    /// Removes the wall between two open neighbours or puts it back, and says whether that changed
    /// anything.
    pub fn set_passage(&mut self, from: usize, to: usize, is_open: bool) -> bool {
        match self {
            Self::Square(maze) => {
                let [from, to] = [from, to].map(|cell| cell.position(maze.width()));
                Direction::between(from, to).is_some_and(|way| maze.edit(from, way, is_open))
            }
            Self::Graph(maze) => maze.edit(from, to, is_open),
        }
    }

    /// Removes a `share` of the dead ends, and returns how many. See [`Maze::braid`].
    ///
    /// # Errors
    ///
    /// If memory runs out.
    ///
    /// # Panics
    ///
    /// If `share` is not from 0 to 1.
    pub fn braid(&mut self, share: f64, seed: u64) -> Result<usize, Error> {
        match self {
            Self::Square(maze) => maze.braid(share, seed),
            Self::Graph(maze) => maze.braid(share, seed),
        }
    }
}

impl From<Maze> for AnyMaze {
    fn from(maze: Maze) -> Self {
        Self::Square(maze)
    }
}

impl From<GraphMaze> for AnyMaze {
    fn from(maze: GraphMaze) -> Self {
        Self::Graph(maze)
    }
}

impl TryFrom<AnyMaze> for Maze {
    type Error = Error;

    fn try_from(any: AnyMaze) -> Result<Self, Error> {
        match any {
            AnyMaze::Square(maze) => Ok(maze),
            AnyMaze::Graph(maze) => maze.to_maze(),
        }
    }
}
