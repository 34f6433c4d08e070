//! Rules of range 1 on cells of a byte each, by walking a decision diagram.

mod shuffles;
mod stages;

use super::{Backend, Window};
use shuffles::Shuffles;
use stages::Stages;

/// One step of a decision: which cell is looked at, and what follows from each node and state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Level {
    /// The cell's column and row in the 3x3 square.
    pub(crate) cell: (usize, usize),
    /// At `node * states + state`: a node of the next level, or after the last the new state.
    pub(crate) branches: Vec<u32>,
}

/// A diagram in the form that a back end walks fastest.
pub(crate) struct Walk {
    backend: Backend,
    form: Form,
}

enum Form {
    Shuffles(Shuffles),
    Stages(Stages),
}

impl Walk {
    pub(crate) fn new(backend: Backend, levels: &[Level], states: u16) -> Self {
        let plan = stages::plan(levels, states.into());
        let shuffles = Shuffles::new(backend, levels, states.into());
        let form = match shuffles.filter(|shuffles| shuffles.cost() < stages::cost(plan.len())) {
            Some(shuffles) => Form::Shuffles(shuffles),
            None => Form::Stages(Stages::new(levels, states, &plan)),
        };
        Self { backend, form }
    }

    /// About how many nanoseconds a cell takes.
    pub(crate) fn cost(&self) -> f64 {
        match &self.form {
            Form::Shuffles(shuffles) => shuffles.cost(),
            Form::Stages(stages) => stages::cost(stages.len()),
        }
    }

    /// Writes the next states of the window's cells. All the bytes that the window may read must
    /// be states of the rule.
    #[inline]
    pub(crate) fn step(&self, window: Window<'_>, next: &mut [u8]) {
        match &self.form {
            Form::Shuffles(shuffles) => self.backend.run(shuffles::Step { shuffles, window, next }),
            Form::Stages(stages) => self.backend.run(stages::Step { stages, window, next }),
        }
    }
}

#[cfg(test)]
impl Walk {
    /// Each form that the back end can walk.
    pub(super) fn all(backend: Backend, levels: &[Level], states: u16) -> Vec<Self> {
        let stages = Stages::new(levels, states, &stages::plan(levels, states.into()));
        let shuffles = Shuffles::new(backend, levels, states.into()).map(Form::Shuffles);
        let forms = shuffles.into_iter().chain([Form::Stages(stages)]);
        forms.map(|form| Self { backend, form }).collect()
    }
}
