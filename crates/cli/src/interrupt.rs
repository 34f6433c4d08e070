//! Ctrl-C ends the program at once, except where there is something to say or to tidy first.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::{fmt, io};

use signal_hook::consts::SIGINT;

pub(crate) const EXIT_CODE: u8 = 130;

static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The error that ends the program with [`EXIT_CODE`].
#[derive(Debug)]
pub(crate) struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

pub(crate) fn install() -> io::Result<()> {
    use signal_hook::flag::{register, register_conditional_shutdown};
    register_conditional_shutdown(SIGINT, EXIT_CODE.into(), Arc::clone(&EXIT_AT_ONCE))?;
    // A second press does not wait.
    register_conditional_shutdown(SIGINT, EXIT_CODE.into(), Arc::clone(&PRESSED))?;
    register(SIGINT, Arc::clone(&PRESSED))?;
    Ok(())
}

/// Runs `work` with Ctrl-C held back: it must poll [`pressed`], and return soon after.
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let before = EXIT_AT_ONCE.swap(false, Ordering::SeqCst);
    let result = work();
    EXIT_AT_ONCE.store(before, Ordering::SeqCst);
    result
}

pub(crate) fn pressed() -> bool {
    PRESSED.load(Ordering::Relaxed)
}
