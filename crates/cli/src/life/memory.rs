//! Saying which option helps a run that has no more memory.

use anyhow::anyhow;
use automata_core::Error;

/// The error, with advice if it is a lack of memory. The engine was given `cap` bytes.
pub(super) fn explained(error: anyhow::Error, cap: u64) -> anyhow::Error {
    let (more, cap) = (amount(cap.saturating_mul(4)), amount(cap));
    match error.downcast_ref() {
        Some(Error::MemoryCap) => {
            anyhow!("{error:#} of {cap}; raise that, as with --memory {more}")
        }
        Some(Error::OutOfMemory) => anyhow!(
            "{error:#}, although the cap is {cap}; free some, raise `ulimit -v`, or give a lower \
             --memory, which HashLife works to stay under"
        ),
        _ => error,
    }
}

/// As `--memory` takes it.
fn amount(bytes: u64) -> String {
    let units = [(40, "T"), (30, "G"), (20, "M"), (10, "K")];
    let (shift, unit) = units.into_iter().find(|&(shift, _)| bytes >> shift > 0).unwrap_or((0, ""));
    format!("{}{unit}", (10.0 * bytes as f64 / (1_u64 << shift) as f64).round() / 10.0)
}
