//! The part of the universe that a command acts on.

use automata_core::{Bounds, Error, Limit, Pattern, Topology};

use super::{Cell, Failure};
use crate::app::work::JobContext;

#[derive(Clone, Copy)]
pub(crate) enum Region {
    Whole,
    Rectangle(Bounds),
    /// The object that is nearest to a cell, if one is within `reach` cells.
    Object {
        near: Cell,
        reach: u64,
    },
}

impl Region {
    /// The cells in it, where they are. It is an error if there are none.
    pub(super) fn cells_of(self, all: &Pattern, context: &JobContext) -> Result<Pattern, Failure> {
        let cells = match self {
            Self::Whole => all.clone(),
            Self::Rectangle(bounds) => all.cropped(bounds)?,
            Self::Object { near, reach } => {
                match all.object_at_with(near.0, near.1, reach, || context.go_on()) {
                    Err(Error::TooLarge(Limit::Search, cause)) => {
                        return Err(Failure::Advice(format!("{cause}; select a rectangle")));
                    }
                    found => found?.ok_or_else(Failure::no_cells)?,
                }
            }
        };
        cells.bounds().map(|_| cells).ok_or_else(Failure::no_cells)
    }
}

/// Cells on the unbounded plane under the rule of `universe`, at generation 0 and without notes.
pub(super) fn detached(cells: &Pattern, universe: &Pattern) -> Result<Pattern, Failure> {
    let rule = universe.rule().clone().with_topology(Topology::UNBOUNDED);
    Ok(Pattern::default().with_rule(rule)?.union(cells)?)
}
