//! A long run, with a progress bar, and a word on how far it came if it stops early.

use std::ops::ControlFlow;

use anyhow::Result;
use automata_core::{Error, Universe};

use crate::interrupt::{self, Interrupted};
use crate::progress::Progress;

/// Shows how far a run has come, and says whether it is to go on.
pub(super) fn watch(bar: &mut Progress, share: f64, generation: u128) -> ControlFlow<()> {
    bar.show(share, || format!("generation {generation}"));
    interrupt::go_on()
}

/// An error that says which generation was reached.
pub(super) fn stopped_at(generation: u128, error: Error) -> anyhow::Error {
    let error = if matches!(error, Error::Cancelled) {
        Interrupted.into()
    } else {
        anyhow::Error::new(error)
    };
    error.context(format!("stopped at generation {generation}"))
}

/// Runs to each of `stops`, counted from now, and shows `arrive` the universe there.
pub(super) fn run_through(
    universe: &mut Universe,
    stops: &[u128],
    arrive: impl FnMut(&Universe) -> Result<()>,
) -> Result<()> {
    run_along(universe, stops.iter().copied(), stops.last().copied().unwrap_or(0), arrive)
}

/// As [`run_through`], for more stops than a list could hold.
pub(super) fn run_along(
    universe: &mut Universe,
    stops: impl Iterator<Item = u128>,
    last: u128,
    mut arrive: impl FnMut(&Universe) -> Result<()>,
) -> Result<()> {
    let mut bar = Progress::new();
    let (start, total) = (universe.generation(), last as f64);
    let mut watch =
        |generation: u128| watch(&mut bar, (generation - start) as f64 / total, generation);
    interrupt::deferred(|| {
        for stop in stops {
            let to_go = stop - (universe.generation() - start);
            let mut result = universe.advance_with(to_go, |progress| watch(progress.generation()));
            if result.is_ok() && watch(universe.generation()).is_break() {
                result = Err(Error::Cancelled);
            }
            result.map_err(|error| stopped_at(universe.generation(), error))?;
            arrive(universe)?;
        }
        Ok(())
    })
}
