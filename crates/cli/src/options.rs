//! Argument values that more than one command takes.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::error::ErrorKind;

/// Parses `WxH`.
pub(crate) fn size(text: &str) -> Result<(usize, usize), String> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or_else(|| "expected a width and a height, such as 64x48".to_owned())
}

/// Parses a share from 0 to 1.
pub(crate) fn share(text: &str) -> Result<f64, String> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "expected a number from 0 to 1, such as 0.25".to_owned())
}

/// The seed that was given, or a fresh one that even a JSON reader with only doubles holds exactly.
pub(crate) fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| rand::random::<u32>().into())
}

/// A count that cannot be 0. The standard message for that speaks of types.
pub(crate) fn at_least_one(text: &str) -> Result<NonZeroUsize> {
    NonZeroUsize::new(text.parse()?).ok_or_else(|| anyhow::anyhow!("it must be at least 1"))
}

/// Sizes the thread pool. More threads than cores would only wait on one another.
pub(crate) fn use_threads(threads: Option<NonZeroUsize>) -> Result<()> {
    let from_environment = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok();
    let Some(threads) = threads.or_else(from_environment) else { return Ok(()) };
    let cores = std::thread::available_parallelism().unwrap_or(threads);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(cores).get());
    if !gridlab_support::start_threads(pool.use_current_thread()) {
        crate::report::warn("the system gives no more threads, so one does all the work");
    }
    Ok(())
}

/// An error that ends the program as wrong usage does, with exit code 2.
pub(crate) fn usage_error(message: &str) -> anyhow::Error {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}
