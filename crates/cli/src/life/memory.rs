//! Saying which limit a run met when it had no more memory.

use std::hint::black_box;

use anyhow::anyhow;
use automata_core::Error;

/// The error, with the limit and the way to raise it if it is a lack of memory. The engine holds
/// `used` bytes of its `cap`.
pub(super) fn explained(error: anyhow::Error, cap: u64, used: usize) -> anyhow::Error {
    if !matches!(error.downcast_ref(), Some(Error::OutOfMemory)) {
        return error;
    }
    // The library has one error for both limits. If the system still has all the room that the cap
    // leaves, it was not the system's. Memory that is never touched costs nothing.
    let mut probe = Vec::<u8>::new();
    let room = usize::try_from(cap).unwrap_or(usize::MAX).saturating_sub(used);
    let is_cap = probe.try_reserve_exact(room).is_ok();
    drop(black_box(probe));
    let cause = if is_cap {
        let (cap, more) = (amount(cap), amount(cap.saturating_mul(4)));
        anyhow!(
            "out of memory: the engine needs more than its cap of {cap}; raise that, as with --memory {more}"
        )
    } else {
        anyhow!(
            "out of memory: the system gives no more, although the cap is {}; free some, raise \
             `ulimit -v`, or give a lower --memory, which HashLife works to stay under",
            amount(cap)
        )
    };
    match error.chain().count() {
        1 => cause,
        _ => cause.context(error.to_string()),
    }
}

/// As `--memory` takes it.
fn amount(bytes: u64) -> String {
    let units = [(40, "T"), (30, "G"), (20, "M"), (10, "K")];
    let (shift, unit) = units.into_iter().find(|&(shift, _)| bytes >> shift > 0).unwrap_or((0, ""));
    format!("{}{unit}", (10.0 * bytes as f64 / (1_u64 << shift) as f64).round() / 10.0)
}
