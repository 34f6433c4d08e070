//! Running a solver on a tiling.

use std::borrow::Borrow;
use std::fmt;
use std::iter::FusedIterator;

use super::method::Run;
use super::{Outcome, Solution, Solver, StepKind};
use crate::{Error, GraphMaze};

/// One thing that a solver did in a [`GraphMaze`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GraphStep {
    cell: usize,
    kind: StepKind,
}

impl GraphStep {
    /// The cell.
    pub fn cell(&self) -> usize {
        self.cell
    }

    /// What was done there.
    pub fn kind(&self) -> StepKind {
        self.kind
    }
}

/// A solver at work on a [`GraphMaze`], from [`Solver::steps_on`]: an iterator over its steps.
#[must_use = "a search is lazy"]
pub struct GraphSearch<M> {
    pub(super) solver: Solver,
    pub(super) maze: M,
    pub(super) run: Run<GraphMaze>,
}

impl<M: Borrow<GraphMaze>> GraphSearch<M> {
    /// The solver.
    pub fn solver(&self) -> Solver {
        self.solver
    }

    /// The maze.
    pub fn maze(&self) -> &GraphMaze {
        self.maze.borrow()
    }

    /// How the solver ended, once it has. If the steps end without one, memory ran out, and
    /// [`solution`](GraphSearch::solution) says so.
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
    pub fn solution(&mut self) -> Result<Solution<usize>, Error> {
        self.run.solution(self.maze.borrow(), |cell| cell)
    }
}

impl<M: Borrow<GraphMaze>> Iterator for GraphSearch<M> {
    type Item = GraphStep;

    fn next(&mut self) -> Option<GraphStep> {
        self.nth(0)
    }

    /// Skips steps at full speed.
    fn nth(&mut self, skipped: usize) -> Option<GraphStep> {
        let visit = self.run.nth(self.maze.borrow(), skipped)?;
        Some(GraphStep { cell: visit.cell, kind: visit.kind })
    }
}

impl<M: Borrow<GraphMaze>> FusedIterator for GraphSearch<M> {}

impl<M: Borrow<GraphMaze>> fmt::Debug for GraphSearch<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphSearch")
            .field("solver", &self.solver)
            .field("walked", &self.walked())
            .field("outcome", &self.outcome())
            .finish_non_exhaustive()
    }
}
