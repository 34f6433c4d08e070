//! A rule as the engines run it: on a background that stays dead.

use super::{LifeRule, plane_count};
use crate::kernel::Program;

/// Every family of rules comes down to one of these, so an engine need not know the families.
#[derive(Clone)]
pub(crate) enum Stepper {
    Bits(BitRule),
}

impl Stepper {
    /// Whether even and odd generations follow different rules.
    pub(crate) fn flashes(&self) -> bool {
        match self {
            Self::Bits(rule) => rule.flashes(),
        }
    }
}

/// A two-state rule, and any dying states, on bit planes.
#[derive(Clone)]
pub(crate) struct BitRule {
    /// For even and odd generations.
    rules: [LifeRule; 2],
    pub(crate) states: u16,
}

impl BitRule {
    pub(super) fn new(rule: &LifeRule, states: u16) -> Self {
        Self { rules: rule.against_background(), states }
    }

    pub(crate) fn flashes(&self) -> bool {
        self.rules[0] != self.rules[1]
    }

    /// The program for an even or an odd generation: the very same one, unless the rule flashes.
    pub(crate) fn program(&self, is_odd: bool) -> &Program {
        self.rules[usize::from(is_odd && self.flashes())].program()
    }

    /// Roughly how many times as long as Conway's a generation takes.
    pub(crate) fn cost(&self) -> f64 {
        self.program(false).cost() + (plane_count(self.states) - 1) as f64
    }
}
