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

/// Treats the signals that a shell, a scheduler or a shutdown sends as it does Ctrl-C.
pub(crate) fn also_on_other_signals() -> io::Result<()> {
    use signal_hook::consts::*;
    use signal_hook::flag::{register, register_conditional_default};
    static IS_DONE: AtomicBool = AtomicBool::new(false);
    if IS_DONE.swap(true, Ordering::SeqCst) {
        return Ok(());
    }
    let mut signals = vec![SIGTERM];
    #[cfg(unix)]
    signals.extend(
        [SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU].into_iter().filter(|&it| !is_ignored(it)),
    );
    for signal in signals.drain(..) {
        register_conditional_default(signal, Arc::clone(&EXIT_AT_ONCE))?;
        register(signal, Arc::clone(&PRESSED))?;
    }
    Ok(())
}

/// Whether the program was started so as not to get a signal, as `nohup` does for SIGHUP.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        // Without `/proc`, go by the terminal, which `nohup` takes away.
        None => signal == signal_hook::consts::SIGHUP && !io::stderr().is_terminal(),
    }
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
