//! What a solver's algorithm gives, and the loop that runs one on any lattice.

use std::marker::PhantomData;

use super::{Outcome, StepKind};
use crate::lattice::{Lattice, Side};
use crate::memory::{self, Fallible};
use crate::{Error, MazeKind};

/// A step by cell number.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) cell: usize,
    /// The side by which the cell was entered. For a filled cell, the way out of it.
    pub(super) side: Side,
    pub(super) kind: StepKind,
}

impl Visit {
    pub(super) fn start<L: Lattice>(maze: &L) -> Self {
        Self { cell: maze.start_cell(), side: L::ENTRANCE, kind: StepKind::Walk }
    }

    /// A walker's move out of a cell.
    #[inline(always)]
    pub(super) fn walk(maze: &impl Lattice, from: usize, exit: Side) -> Self {
        Self { cell: maze.beside(from, exit), side: maze.facing(from, exit), kind: StepKind::Walk }
    }

    #[inline]
    pub(super) fn explore(cell: usize, side: Side) -> Self {
        Self { cell, side, kind: StepKind::Explore }
    }
}

/// An algorithm. It need not look out for goals: it is stopped when it visits one.
pub(super) trait Method<L>: Send + Sync {
    /// The next visit, or `None` on giving up.
    fn visit(&mut self, maze: &L) -> Fallible<Option<Visit>>;

    /// The route from the start to `goal`, which was the last cell visited.
    fn route(&self, maze: &L, goal: usize) -> Fallible<Vec<u32>>;

    /// What giving up means.
    fn failure(&self) -> Outcome {
        Outcome::NoPath
    }
}

/// A method with its lattice hidden, so that one type runs them all.
trait AnyMethod: Send + Sync {
    /// Makes up to `limit` visits. Being compiled for each algorithm, it has no dynamic call.
    fn run(&mut self, maze: MazeKind, progress: &mut Progress, limit: u64) -> Fallible<()>;

    fn route(&self, maze: MazeKind, goal: usize) -> Fallible<Vec<u32>>;
}

impl<L: Lattice, M: Method<L>> AnyMethod for (M, PhantomData<L>) {
    fn route(&self, maze: MazeKind, goal: usize) -> Fallible<Vec<u32>> {
        self.0.route(L::of_kind(maze), goal)
    }

    fn run(&mut self, maze: MazeKind, progress: &mut Progress, limit: u64) -> Fallible<()> {
        let maze = L::of_kind(maze);
        for _ in 0..limit {
            let Some(visit) = self.0.visit(maze)? else {
                progress.outcome = Some(self.0.failure());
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

struct Progress {
    goals: Vec<usize>,
    visits: u64,
    last: Visit,
    outcome: Option<Outcome>,
}

/// A method and how far it has come.
pub(super) struct Run {
    method: Box<dyn AnyMethod>,
    /// An error once memory has run out.
    progress: Fallible<Progress>,
}

impl Run {
    pub(super) fn new<L: Lattice>(maze: &L, method: impl Method<L> + 'static) -> Self {
        let (goals, last) = (memory::collect(maze.goal_cells()), Visit::start(maze));
        let progress = goals.map(|goals| Progress { goals, visits: 0, last, outcome: None });
        Self { method: Box::new((method, PhantomData)), progress }
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.progress.as_ref().ok()?.outcome
    }

    pub(super) fn walked(&self) -> u64 {
        self.visits().saturating_sub(1)
    }

    pub(super) fn nth(&mut self, maze: MazeKind, skipped: usize) -> Option<Visit> {
        let (before, wanted) = (self.visits(), (skipped as u64).saturating_add(1));
        self.advance(maze, wanted);
        let progress = self.progress.as_ref().ok()?;
        (progress.visits - before == wanted).then_some(progress.last)
    }

    /// Runs to the end, and gives the route too.
    pub(super) fn finish(&mut self, maze: MazeKind) -> Result<(Outcome, Vec<u32>), Error> {
        self.advance(maze, u64::MAX);
        let (Ok(progress), Some(outcome)) = (&self.progress, self.outcome()) else {
            return Err(Error::OutOfMemory);
        };
        let cells = match outcome {
            Outcome::Reached => self.method.route(maze, progress.last.cell)?,
            _ => Vec::new(),
        };
        Ok((outcome, cells))
    }

    fn visits(&self) -> u64 {
        self.progress.as_ref().map_or(0, |progress| progress.visits)
    }

    fn advance(&mut self, maze: MazeKind, limit: u64) {
        if let Ok(progress @ Progress { outcome: None, .. }) = &mut self.progress
            && let Err(failure) = self.method.run(maze, progress, limit)
        {
            self.progress = Err(failure);
        }
    }
}
