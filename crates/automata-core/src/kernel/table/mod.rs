//! Rules of range 1 on cells of a byte each, by walking a decision diagram.

mod shuffles;
mod square;
mod stages;

use super::{Backend, Window};
use shuffles::Shuffles;
use stages::Stages;

/// What [`square`] costs, as a share of taking every cell through the stages. Measured on
/// loops and replicators.
const SPARSE_SHARE: f64 = 0.3;

/// One step of a decision: which cell is looked at, and what follows from each node and state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Level {
    /// The cell's column and row in the 3x3 square.
    pub(crate) cell: (usize, usize),
    /// At `node * states + state`: a node of the next level, or after the last the new state.
    pub(crate) branches: Vec<u32>,
}

/// A diagram in the forms that a back end walks fastest. It has at least one.
pub(crate) struct Walk {
    backend: Backend,
    /// If they are the faster way to step every cell.
    shuffles: Option<Shuffles>,
    /// If they are the faster way to advance a small square.
    stages: Option<Stages>,
    cost: f64,
    middle_share: f64,
}

impl Walk {
    pub(crate) fn new(backend: Backend, levels: &[Level], states: u16) -> Self {
        let plan = stages::plan(levels, states.into());
        let cost_of_stages = stages::cost(plan.len());
        let shuffles = Shuffles::new(backend, levels, states.into())
            .filter(|shuffles| shuffles.cost() < cost_of_stages);
        let cost = shuffles.as_ref().map_or(cost_of_stages, Shuffles::cost);
        let middle_share = (SPARSE_SHARE * cost_of_stages / cost).min(1.0);
        let stages = (middle_share < 1.0).then(|| Stages::new(levels, states, &plan));
        Self { backend, shuffles, stages, cost, middle_share }
    }

    /// About how many nanoseconds a cell takes.
    pub(crate) fn cost(&self) -> f64 {
        self.cost
    }

    /// What [`advance_middles`](Self::advance_middles) costs, as a share of as many steps.
    pub(crate) fn middle_share(&self) -> f64 {
        self.middle_share
    }

    /// Writes the next states of the window's cells. All the bytes that the window may read must
    /// be states of the rule.
    #[inline]
    pub(crate) fn step(&self, window: Window<'_>, next: &mut [u8]) {
        if let Some(shuffles) = &self.shuffles {
            self.backend.run(shuffles::Step { shuffles, window, next });
        } else if let Some(stages) = &self.stages {
            self.backend.run(stages::Step { stages, window, next });
        }
    }

    /// Takes the middle 8x8 cells of some squares of 16x16 up to four generations on, and says so, if
    /// it has a quicker way than [`step`](Self::step). Empty space must stay empty. The squares lie
    /// one after another, and then [`SLACK`](super::SLACK) follows. `spare` is as long.
    #[inline]
    pub(crate) fn advance_middles(
        &self,
        cells: &mut [u8],
        spare: &mut [u8],
        generations: usize,
    ) -> bool {
        let Some(stages) = &self.stages else { return false };
        self.backend.run(square::Advance { stages, cells, spare, generations });
        true
    }
}

#[cfg(test)]
impl Walk {
    /// Each form that the back end can walk.
    pub(super) fn all(backend: Backend, levels: &[Level], states: u16) -> Vec<Self> {
        let stages = Stages::new(levels, states, &stages::plan(levels, states.into()));
        let shuffles = Shuffles::new(backend, levels, states.into());
        let forms =
            shuffles.map(|form| (Some(form), None)).into_iter().chain([(None, Some(stages))]);
        forms
            .map(|(shuffles, stages)| Self {
                backend,
                shuffles,
                stages,
                cost: 0.0,
                middle_share: 1.0,
            })
            .collect()
    }
}
