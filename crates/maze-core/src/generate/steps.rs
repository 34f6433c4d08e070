//! A maze in the making.

use std::fmt;
use std::iter::{Fuse, FusedIterator};

use super::carver::{Carver, Carving};
use crate::{Dice, Direction, Error, Maze, Position};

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
    source: Source,
}

enum Source {
    Edits(Fuse<Box<dyn Iterator<Item = Edit> + Send + Sync>>),
    Carving(Box<dyn Carving<Maze>>),
}

impl Steps {
    /// Begins with `maze`, and will make `edits` to it.
    pub fn new(
        maze: Maze,
        edits: impl IntoIterator<Item = Edit, IntoIter: Send + Sync + 'static>,
    ) -> Self {
        let edits: Box<dyn Iterator<Item = Edit> + Send + Sync> = Box::new(edits.into_iter());
        Self { maze, source: Source::Edits(edits.fuse()) }
    }

    pub(super) fn carving(
        carver: &(impl Carver + 'static),
        maze: Maze,
        seed: u64,
    ) -> Result<Self, Error> {
        let source = Source::Carving(Box::new(carver.begin(&maze, Dice::new(seed))?));
        Ok(Self { maze, source })
    }

    /// Makes one move of the random walk that [`Wilson`](crate::Wilson) takes before it carves.
    /// Returns `false`, and does nothing, if an edit comes next. The maze is the same whether or
    /// not this is called.
    ///
    /// ```
    /// use maze_core::{Generator, Wilson};
    ///
    /// let mut steps = Wilson::new().steps(8, 4, 7)?;
    /// while steps.wander() || steps.next().is_some() {
    ///     println!("{}\nwalking {:?}", steps.maze(), steps.walk());
    /// }
    /// assert_eq!(steps.finish(), Wilson::new().generate(8, 4, 7)?);
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    pub fn wander(&mut self) -> bool {
        let Source::Carving(carving) = &mut self.source else { return false };
        carving.wander(&self.maze)
    }

    /// That walk with its loops erased, from its first cell that is not yet carved to the walker.
    /// Empty between walks, and for other generators.
    pub fn walk(&self) -> Vec<Position> {
        let Source::Carving(carving) = &self.source else { return Vec::new() };
        carving.walk(&self.maze).into_iter().map(|cell| self.maze.layout().position(cell)).collect()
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
        match &mut self.source {
            Source::Edits(edits) => edits.next().inspect(|edit| _ = edit.apply(&mut self.maze)),
            Source::Carving(carving) => {
                let (cell, side) = carving.next(&self.maze)?;
                self.maze.set_passage(cell, Direction::of(side), true);
                Some(Edit::carve(self.maze.layout().position(cell), Direction::of(side)))
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.source {
            Source::Edits(edits) => edits.size_hint(),
            Source::Carving(_) => (0, None),
        }
    }
}

impl FusedIterator for Steps {}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("maze", &self.maze).finish_non_exhaustive()
    }
}
