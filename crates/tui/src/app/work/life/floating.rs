//! A pattern that floats over the universe until it is dropped.

use automata_core::{Error, Pattern};

use super::region::detached;
use super::{Cell, Failure, advance, start};
use crate::app::work::JobContext;
use crate::app::work::files::PatternDocument;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Adjustment {
    TurnClockwise,
    TurnAnticlockwise,
    FlipLeftRight,
    FlipTopBottom,
    NextPhase,
    PreviousPhase,
}

#[derive(Clone)]
pub(crate) struct Floating {
    /// With the cell that is under the cursor at the origin.
    pub(crate) cells: Pattern,
    /// The same at phase 0.
    first_phase: Pattern,
    pub(crate) phase: u128,
    /// For cells that are being moved, the universe without them.
    pub(crate) left_behind: Option<Pattern>,
    /// What was pasted or picked, with its own rule and notes.
    pub(super) source: Option<PatternDocument>,
}

impl Floating {
    /// Held by `handle`, or else by its middle.
    pub(super) fn new(
        cells: &Pattern,
        handle: Option<Cell>,
        universe: &Pattern,
    ) -> Result<Self, Failure> {
        let middle = cells.bounds().map(super::middle_of).unwrap_or_default();
        let (x, y) = handle.unwrap_or(middle);
        let cells =
            detached(cells, universe)?.translated(x.saturating_neg(), y.saturating_neg())?;
        Ok(Self { first_phase: cells.clone(), cells, phase: 0, left_behind: None, source: None })
    }

    pub(super) fn adjust(
        &mut self,
        adjustment: Adjustment,
        context: &JobContext,
    ) -> Result<(), Error> {
        let (first_phase, phase) = match adjustment {
            Adjustment::NextPhase => (self.first_phase.clone(), self.phase + 1),
            Adjustment::PreviousPhase => (self.first_phase.clone(), self.phase.saturating_sub(1)),
            turn => (turned(&self.first_phase, turn)?, self.phase),
        };
        let mut universe = start(&first_phase)?;
        // A key that follows must not cancel this, or it would drop the wrong phase.
        advance(&mut universe, phase, &context.uninterrupted())?;
        (self.cells, self.first_phase, self.phase) = (universe.to_pattern()?, first_phase, phase);
        Ok(())
    }

    /// The universe with these cells in it. Their dead cells change nothing.
    pub(super) fn dropped_on(&self, universe: &Pattern, (x, y): Cell) -> Result<Pattern, Error> {
        let (under, cells) =
            (self.left_behind.as_ref().unwrap_or(universe), self.cells.translated(x, y)?);
        under.difference(&cells)?.union(&cells)
    }
}

/// Turned or mirrored about the origin, where the library would keep the top left corner.
fn turned(cells: &Pattern, turn: Adjustment) -> Result<Pattern, Error> {
    let Some(was) = cells.bounds() else { return Ok(cells.clone()) };
    let (turned, (left, top)) = match turn {
        Adjustment::TurnClockwise => (cells.rotated_clockwise()?, (-was.bottom(), was.left())),
        Adjustment::TurnAnticlockwise => {
            (cells.rotated_anticlockwise()?, (was.top(), -was.right()))
        }
        Adjustment::FlipLeftRight => (cells.flipped_left_right()?, (-was.right(), was.top())),
        Adjustment::FlipTopBottom => (cells.flipped_top_bottom()?, (was.left(), -was.bottom())),
        Adjustment::NextPhase | Adjustment::PreviousPhase => return Ok(cells.clone()),
    };
    let shift = |to: i64, from| to.checked_sub(from).ok_or(Error::Overflow);
    turned.translated(shift(left, was.left())?, shift(top, was.top())?)
}
