//! A maze in the making.

use std::fmt;
use std::iter::{Fuse, FusedIterator};

use crate::{Direction, Maze, Position};

/// One wall carved away or built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    position: Position,
    direction: Direction,
    carves: bool,
}

impl Edit {
    /// Removes the wall on one side of a cell.
    pub fn carve(at: impl Into<Position>, direction: Direction) -> Self {
        Self { position: at.into(), direction, carves: true }
    }

    /// Puts a wall on one side of a cell.
    pub fn build(at: impl Into<Position>, direction: Direction) -> Self {
        Self { position: at.into(), direction, carves: false }
    }

    /// The cell.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The side of the cell that the wall is on.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Whether the wall goes, rather than comes.
    pub fn carves(&self) -> bool {
        self.carves
    }

    /// Makes the edit, and says whether it changed anything.
    #[inline]
    pub fn apply(&self, maze: &mut Maze) -> bool {
        match self.carves {
            true => maze.carve(self.position, self.direction),
            false => maze.build(self.position, self.direction),
        }
    }
}

/// A maze in the making: an iterator that makes one [`Edit`] at a time, and yields it.
///
/// It borrows nothing, so an app can keep it from frame to frame or send it to a thread.
///
/// ```
/// use maze_core::{Generator, Prim};
///
/// let mut steps = Prim::new().steps(8, 4, 7)?;
/// while let Some(edit) = steps.next() {
///     println!("at {}:\n{}", edit.position(), steps.maze());
/// }
/// assert_eq!(steps.finish(), Prim::new().generate(8, 4, 7)?);
/// # Ok::<(), maze_core::Error>(())
/// ```
#[must_use = "steps are lazy"]
pub struct Steps {
    maze: Maze,
    edits: Fuse<Box<dyn Iterator<Item = Edit> + Send + Sync>>,
}

impl Steps {
    /// Begins with `maze`, and will make `edits` to it.
    pub fn new(
        maze: Maze,
        edits: impl IntoIterator<Item = Edit, IntoIter: Send + Sync + 'static>,
    ) -> Self {
        let edits: Box<dyn Iterator<Item = Edit> + Send + Sync> = Box::new(edits.into_iter());
        Self { maze, edits: edits.fuse() }
    }

    /// The maze after the edits so far.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Makes the remaining edits.
    pub fn finish(mut self) -> Maze {
        self.by_ref().for_each(drop);
        self.maze
    }
}

impl Iterator for Steps {
    type Item = Edit;

    fn next(&mut self) -> Option<Edit> {
        let edit = self.edits.next()?;
        edit.apply(&mut self.maze);
        Some(edit)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.edits.size_hint()
    }
}

impl FusedIterator for Steps {}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("maze", &self.maze).finish_non_exhaustive()
    }
}
