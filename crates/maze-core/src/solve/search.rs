//! Running any solver, a step at a time or to its end.

use std::borrow::Borrow;
use std::fmt;
use std::iter::FusedIterator;

use super::method::{Run, Visit};
use super::{Outcome, Solution, Solver, Step, StepKind};
use crate::{Direction, Error, Maze};

impl Visit {
    #[inline]
    pub(super) fn to_step(self, maze: &Maze) -> Step {
        let side = Direction::of(self.side);
        let heading = if self.kind == StepKind::Fill { side } else { side.opposite() };
        Step { position: maze.layout().position(self.cell), heading, kind: self.kind }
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
    pub(super) run: Run<Maze>,
}

impl<M: Borrow<Maze>> Search<M> {
    /// The solver.
    pub fn solver(&self) -> Solver {
        self.solver
    }

    /// The maze.
    pub fn maze(&self) -> &Maze {
        self.maze.borrow()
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
    pub fn solution(&mut self) -> Result<Solution, Error> {
        let maze = self.maze.borrow();
        self.run.solution(maze, |cell| maze.layout().position(cell))
    }
}

impl<M: Borrow<Maze>> Iterator for Search<M> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.nth(0)
    }

    /// Skips steps at full speed.
    fn nth(&mut self, skipped: usize) -> Option<Step> {
        let maze = self.maze.borrow();
        self.run.nth(maze, skipped).map(|visit| visit.to_step(maze))
    }
}

impl<M: Borrow<Maze>> FusedIterator for Search<M> {}

impl<M: Borrow<Maze>> fmt::Debug for Search<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("solver", &self.solver)
            .field("walked", &self.walked())
            .field("outcome", &self.outcome())
            .finish_non_exhaustive()
    }
}
