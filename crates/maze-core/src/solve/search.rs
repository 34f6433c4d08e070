//! Running any solver, a step at a time or to its end.

use std::fmt;
use std::iter::FusedIterator;

use super::method::{Run, Visit};
use super::{Outcome, Solution, Solver, Step, StepKind};
use crate::{Direction, Error, MazeCell, MazeKind, MazeLike, memory};

impl Visit {
    #[inline]
    pub(super) fn to_step<C: MazeCell>(self, maze: MazeKind) -> Step<C> {
        let heading = match (maze, self.kind) {
            (MazeKind::Graph(_), _) => Direction::North,
            (_, StepKind::Fill) => Direction::of(self.side),
            _ => Direction::of(self.side).opposite(),
        };
        Step { cell: maze.name(self.cell), heading, kind: self.kind }
    }
}

/// A solver at work, from [`Solver::steps`]: an iterator over its [`Step`]s.
///
/// With an `Arc<Maze>` it borrows nothing, so several can race on one maze, on any thread.
///
/// ```
/// use std::sync::Arc;
/// use maze_core::{Generator, Kruskal, Outcome, Solver};
///
/// let maze = Arc::new(Kruskal::new().generate(20, 20, 7)?);
/// let mut search = Solver::Tremaux.steps(Arc::clone(&maze))?;
/// let last = search.by_ref().last().unwrap();
/// assert!(maze.is_goal(last.position()));
/// assert_eq!(search.outcome(), Some(Outcome::Reached));
/// assert_eq!(search.solution()?.route()[0], maze.start());
/// # Ok::<(), maze_core::Error>(())
/// ```
#[must_use = "a search is lazy"]
pub struct Search<M> {
    pub(super) solver: Solver,
    pub(super) maze: M,
    pub(super) run: Run,
}

impl<M: MazeLike> Search<M> {
    /// The solver.
    pub fn solver(&self) -> Solver {
        self.solver
    }

    /// The maze.
    pub fn maze(&self) -> &M {
        &self.maze
    }

    /// How the solver ended, once it has. If the steps end without one, memory ran out, and
    /// [`solution`](Search::solution) says so.
    pub fn outcome(&self) -> Option<Outcome> {
        self.run.outcome()
    }

    /// The steps after the first so far. See [`Solution::walked`].
    pub fn walked(&self) -> u64 {
        self.run.walked()
    }

    /// Takes any steps that remain, and says what was found.
    ///
    /// # Errors
    ///
    /// If memory runs out, now or in an earlier step.
    pub fn solution(&mut self) -> Result<Solution<M::Cell>, Error> {
        let maze = self.maze.kind();
        let (outcome, cells) = self.run.finish(maze)?;
        let route = memory::collect(cells.into_iter().map(|cell| maze.name(cell as usize)))?;
        Ok(Solution { outcome, route, walked: self.walked() })
    }
}

impl<M: MazeLike> Iterator for Search<M> {
    type Item = Step<M::Cell>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    /// Skips steps at full speed.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let maze = self.maze.kind();
        self.run.nth(maze, skipped).map(|visit| visit.to_step(maze))
    }
}

impl<M: MazeLike> FusedIterator for Search<M> {}

impl<M: MazeLike> fmt::Debug for Search<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("solver", &self.solver)
            .field("walked", &self.walked())
            .field("outcome", &self.outcome())
            .finish_non_exhaustive()
    }
}
