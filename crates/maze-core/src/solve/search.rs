//! Running any solver, a step at a time or to its end.

use std::borrow::Borrow;
use std::fmt;
use std::iter::FusedIterator;

use super::{Outcome, Solution, Solver, Step, StepKind};
use crate::memory::{self, Fallible};
use crate::{Direction, Error, Maze, Position};

/// A [`Step`] by cell number.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) cell: usize,
    pub(super) heading: Direction,
    pub(super) kind: StepKind,
}

impl Visit {
    pub(super) fn walk(cell: usize, heading: Direction) -> Self {
        Self { cell, heading, kind: StepKind::Walk }
    }

    pub(super) fn explore(cell: usize, heading: Direction) -> Self {
        Self { cell, heading, kind: StepKind::Explore }
    }

    pub(super) fn to_step(self, maze: &Maze) -> Step {
        Step { position: maze.layout().position(self.cell), heading: self.heading, kind: self.kind }
    }
}

/// An algorithm. It need not look out for goals: it is stopped when it visits one.
pub(super) trait Method: Send + Sync {
    /// The next visit, or `None` on giving up.
    fn visit(&mut self, maze: &Maze) -> Fallible<Option<Visit>>;

    /// The route from the start to `goal`, which was the last cell visited.
    fn route(&self, maze: &Maze, goal: usize) -> Fallible<Vec<Position>>;

    /// What giving up means.
    fn failure(&self) -> Outcome {
        Outcome::NoPath
    }

    /// Makes up to `limit` visits. Being compiled for each algorithm, it has no dynamic call.
    fn run(&mut self, maze: &Maze, progress: &mut Progress, limit: u64) -> Fallible<()> {
        for _ in 0..limit {
            let Some(visit) = self.visit(maze)? else {
                progress.outcome = Some(self.failure());
                break;
            };
            (progress.last, progress.visits) = (visit, progress.visits + 1);
            if progress.goals.binary_search(&visit.cell).is_ok() {
                progress.outcome = Some(Outcome::Reached);
                break;
            }
        }
        Ok(())
    }
}

pub(super) struct Progress {
    goals: Vec<usize>,
    visits: u64,
    last: Visit,
    outcome: Option<Outcome>,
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
    solver: Solver,
    maze: M,
    method: Box<dyn Method>,
    /// An error once memory has run out.
    progress: Fallible<Progress>,
}

impl<M: Borrow<Maze>> Search<M> {
    pub(super) fn new(solver: Solver, maze: M, method: Box<dyn Method>) -> Self {
        let last = Visit::walk(maze.borrow().start_cell(), Direction::North);
        let goals = memory::collect(maze.borrow().goal_cells());
        let progress = goals.map(|goals| Progress { goals, visits: 0, last, outcome: None });
        Self { solver, maze, method, progress }
    }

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
        self.progress.as_ref().ok()?.outcome
    }

    /// The steps after the first so far. See [`Solution::walked`].
    pub fn walked(&self) -> u64 {
        self.visits().saturating_sub(1)
    }

    /// Takes any steps that remain, and says what was found.
    ///
    /// # Errors
    ///
    /// If memory runs out, now or in an earlier step.
    pub fn solution(&mut self) -> Result<Solution, Error> {
        self.run(u64::MAX);
        let (Ok(progress), Some(outcome)) = (&self.progress, self.outcome()) else {
            return Err(Error::OutOfMemory);
        };
        let route = match outcome {
            Outcome::Reached => self.method.route(self.maze(), progress.last.cell)?,
            _ => Vec::new(),
        };
        Ok(Solution { outcome, route, walked: self.walked() })
    }

    fn visits(&self) -> u64 {
        self.progress.as_ref().map_or(0, |progress| progress.visits)
    }

    fn run(&mut self, limit: u64) {
        if let Ok(progress @ Progress { outcome: None, .. }) = &mut self.progress
            && let Err(failure) = self.method.run(self.maze.borrow(), progress, limit)
        {
            self.progress = Err(failure);
        }
    }
}

impl<M: Borrow<Maze>> Iterator for Search<M> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.nth(0)
    }

    /// Skips steps at full speed.
    fn nth(&mut self, skipped: usize) -> Option<Step> {
        let (before, wanted) = (self.visits(), (skipped as u64).saturating_add(1));
        self.run(wanted);
        let progress = self.progress.as_ref().ok()?;
        (progress.visits - before == wanted).then(|| progress.last.to_step(self.maze()))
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
