//! A maze in the making.

use std::fmt;
use std::iter::{Fuse, FusedIterator};

use super::carver::{Carvable, Carver, Carving, Listed};
use crate::lattice::Lattice;
use crate::{AnyMaze, Dice, Edit, Error, GraphMaze, Maze, MazeLike};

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
pub struct Steps<M: MazeLike = Maze> {
    pub(super) maze: M,
    source: Box<dyn Source<M>>,
}

impl Steps {
    /// Begins with `maze`, and will make `edits` to it.
    pub fn new(
        maze: Maze,
        edits: impl IntoIterator<Item = Edit, IntoIter: Send + Sync + 'static>,
    ) -> Self {
        Self { maze, source: Box::new(edits.into_iter().fuse()) }
    }

    pub(super) fn carving<L: Carvable>(
        carver: &(impl Carver + 'static),
        maze: L,
        seed: u64,
    ) -> Result<Steps<L>, Error> {
        let carving: Box<dyn Carving<L>> = Box::new(carver.begin(&maze, Dice::new(seed))?);
        Ok(Steps { maze, source: Box::new(carving) })
    }
}

impl Steps<GraphMaze> {
    /// Begins with `maze`, and will carve between these pairs of cells. A pair that are not
    /// neighbours is passed over.
    pub fn on_tiling(
        maze: GraphMaze,
        passages: impl IntoIterator<Item = (usize, usize), IntoIter: Send + Sync + 'static>,
    ) -> Self {
        let (tiling, pairs) = (maze.tiling().clone(), passages.into_iter().fuse());
        let sides =
            pairs.filter_map(move |(from, to)| Some((from, tiling.side_towards(from, to)?)));
        let carving: Box<dyn Carving<GraphMaze>> = Box::new(Listed(sides));
        Self { maze, source: Box::new(carving) }
    }
}

impl<M: MazeLike> Steps<M> {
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
        self.source.wander(&self.maze)
    }

    /// That walk with its loops erased, from its first cell that is not yet carved to the walker.
    /// Empty between walks, and for other generators.
    pub fn walk(&self) -> Vec<M::Cell> {
        self.source.walk(&self.maze).into_iter().map(|cell| self.maze.kind().name(cell)).collect()
    }

    /// The maze after the edits so far.
    pub fn maze(&self) -> &M {
        &self.maze
    }

    /// Makes the remaining edits.
    pub fn finish(mut self) -> M {
        self.by_ref().for_each(drop);
        self.maze
    }
}

impl<M: MazeLike> Iterator for Steps<M> {
    type Item = Edit<M::Cell>;

    fn next(&mut self) -> Option<Self::Item> {
        self.source.edit(&mut self.maze)
    }
}

impl<M: MazeLike> FusedIterator for Steps<M> {}

impl<M: MazeLike> fmt::Debug for Steps<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("maze", &self.maze.kind()).finish_non_exhaustive()
    }
}

/// Where the edits come from.
trait Source<M: MazeLike>: Send + Sync {
    /// Makes the next edit.
    fn edit(&mut self, maze: &mut M) -> Option<Edit<M::Cell>>;

    fn wander(&mut self, _: &M) -> bool {
        false
    }

    fn walk(&self, _: &M) -> Vec<usize> {
        Vec::new()
    }
}

impl<I: Iterator<Item = Edit> + Send + Sync> Source<Maze> for Fuse<I> {
    fn edit(&mut self, maze: &mut Maze) -> Option<Edit> {
        self.next().inspect(|edit| _ = edit.apply(maze))
    }
}

impl<L: Carvable> Source<L> for Box<dyn Carving<L>> {
    fn edit(&mut self, maze: &mut L) -> Option<Edit<L::Cell>> {
        let (cell, side) = self.next(maze)?;
        maze.set_side(cell, side, true);
        Some(maze.edit_of((cell, side)))
    }

    fn wander(&mut self, maze: &L) -> bool {
        (**self).wander(maze)
    }

    fn walk(&self, maze: &L) -> Vec<usize> {
        (**self).walk(maze)
    }
}

/// Lets the steps of one kind of maze be those of an [`AnyMaze`].
macro_rules! into_any {
    ($maze:ident, $variant:ident, $numbered:expr) => {
        impl From<Steps<$maze>> for Steps<AnyMaze> {
            fn from(Steps { maze, source }: Steps<$maze>) -> Self {
                Self { maze: maze.into(), source: Box::new(source) }
            }
        }

        impl Source<AnyMaze> for Box<dyn Source<$maze>> {
            fn edit(&mut self, any: &mut AnyMaze) -> Option<Edit<usize>> {
                let width = any.kind().width();
                let AnyMaze::$variant(maze) = any else { return None };
                (**self).edit(maze).map(|edit| $numbered(edit, width))
            }

            fn wander(&mut self, any: &AnyMaze) -> bool {
                (**self).wander(Lattice::of_kind(any.kind()))
            }

            fn walk(&self, any: &AnyMaze) -> Vec<usize> {
                (**self).walk(Lattice::of_kind(any.kind()))
            }
        }
    };
}

into_any!(Maze, Square, Edit::numbered);
into_any!(GraphMaze, Graph, |edit, _| edit);
