//! History and Super only mark where live cells have been, so their patterns are analysed by the
//! live cells alone. The exception is the grey state, which kills the cells that touch it.

use std::ops::ControlFlow;

use super::{Engine, Options, Universe};
use crate::error::Result;
use crate::life::plane_count;
use crate::pattern::Pattern;

const GREY: u8 = 6;
/// States of Super: a live cell that leaves no trail, and a label that lasts one generation.
const TRAILLESS: u8 = 13;
const VANISHING: u8 = 14;

impl Pattern {
    /// The live cells under the plain rule, if the rule is History or Super.
    pub(crate) fn without_trails(&self) -> Result<Option<Self>> {
        self.rule.without_trails().map(|plain| self.clone().with_rule(plain)).transpose()
    }

    /// How many cells of a pattern under History or Super are grey. That never changes.
    pub(super) fn grey_cells(&self) -> Result<u128> {
        Ok(self.tree.with_states(1, |state| (state == GREY).into())?.population())
    }

    /// The live and the grey cells of a pattern under History or Super, in states of Super that
    /// leave no trail.
    pub(super) fn with_grey_alone(&self) -> Result<Self> {
        let rule = self.rule.as_super()?;
        let tree = self.tree.with_states(plane_count(rule.states()), |state| match state {
            _ if state % 2 == 1 => TRAILLESS,
            GREY => GREY,
            // No cell is born in these beside a grey one, which also wipes them.
            8 | VANISHING.. => VANISHING,
            _ => 0,
        })?;
        Ok(Self::new(tree, rule, self.generation, Default::default()))
    }

    /// Whether grey cells change what the live ones do within `generations`. If there is a
    /// `period`, it also waits for a spaceship of that period to fly across the whole pattern.
    pub(crate) fn is_changed_by_grey(
        &self,
        generations: u64,
        period: Option<u64>,
        watch: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<bool> {
        let (Some(plain), Some(bounds)) = (self.without_trails()?, self.bounds()) else {
            return Ok(false);
        };
        if self.grey_cells()? == 0 {
            return Ok(false);
        }
        let way = u128::from(generations) + u128::from(bounds.width().max(bounds.height()));
        let flight = way * u128::from(period.unwrap_or(0));
        let mut later = |pattern: &Self| {
            let mut universe = Universe::new(pattern)?;
            universe.advance_with(u128::from(generations) + flight, |_| watch())?;
            universe.to_pattern()?.with_rule(plain.rule.clone())
        };
        Ok(later(&plain)? != later(&self.with_grey_alone()?)?)
    }
}

impl Universe {
    /// A universe of other cells, with the same memory cap.
    pub(super) fn with_cells(&self, pattern: &Pattern) -> Result<Self> {
        let engine = if self.pilot.is_some() { Engine::Auto } else { self.engine };
        Self::with_options(pattern, Options { engine, memory_limit: self.setup.memory_limit })
    }
}
