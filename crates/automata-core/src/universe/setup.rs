//! What every engine is told: the rule in the form that it runs, and the memory that it may use.

use crate::error::Result;
use crate::life::{RuleSpec, Stepper, Topology, plane_count};

#[derive(Clone)]
pub(super) struct Setup {
    pub(super) stepper: Stepper,
    pub(super) states: u16,
    pub(super) topology: Topology,
    pub(super) memory_limit: usize,
}

impl Setup {
    pub(super) fn new(rule: &RuleSpec, memory_limit: usize) -> Result<Self> {
        let (states, topology) = (rule.states(), rule.topology());
        Ok(Self { stepper: rule.stepper()?, states, topology, memory_limit })
    }

    /// Whether even and odd generations follow different rules.
    pub(super) fn flashes(&self) -> bool {
        self.stepper.flashes()
    }

    pub(super) fn planes(&self) -> usize {
        plane_count(self.states)
    }
}
