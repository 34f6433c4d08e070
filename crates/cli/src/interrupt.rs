//! A signal ends the program at once, except where there is something to say or to save first.
//!
//! Either way the program dies of that signal, and does not just exit: only then does a shell stop
//! the loop or the script that it is part of.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;
use std::{fmt, io, process, thread};

use signal_hook::consts::*;
use signal_hook::flag;

/// Ctrl-C, and what a shell, a scheduler or a shutdown sends.
#[cfg(unix)]
const SIGNALS: &[i32] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU];
#[cfg(not(unix))]
const SIGNALS: &[i32] = &[SIGINT, SIGTERM];

/// How long work gets to stop by itself. A second SIGINT within this time is no second press:
/// `timeout` sends one to the program and another to its group.
const GRACE: Duration = Duration::from_millis(600);
pub(crate) const GLANCE: Duration = Duration::from_millis(50);

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static HAS_WORK_TO_KEEP: AtomicBool = AtomicBool::new(false);
/// The number of the latest signal, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Set by the two signals that people send by hand. A scheduler may repeat the others by itself.
static IS_URGED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The error of work that was stopped by a signal.
#[derive(Debug)]
pub(crate) struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

pub(crate) fn install() -> io::Result<()> {
    for &signal in SIGNALS.iter().filter(|&&signal| !gridlab_support::is_ignored(signal)) {
        let at_once = Arc::clone(&ENDS_AT_ONCE);
        match can_die_of_signals() {
            true => flag::register_conditional_default(signal, at_once)?,
            false => flag::register_conditional_shutdown(signal, 128 + signal, at_once)?,
        };
        flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
        if [SIGINT, SIGTERM].contains(&signal) {
            flag::register(signal, Arc::clone(&IS_URGED))?;
        }
    }
    Ok(())
}

/// A container's first process cannot.
fn can_die_of_signals() -> bool {
    cfg!(unix) && process::id() != 1
}

/// Runs `work` with signals held back. It should poll [`pressed`] and return, to say how far it
/// came; if it has not within a second, the program ends all the same.
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    static WATCHDOG: Once = Once::new();
    // Where no thread can be had, the work's own polling has to do.
    WATCHDOG.call_once(|| _ = thread::Builder::new().stack_size(128 << 10).spawn(keep_watch));
    let before = ENDS_AT_ONCE.swap(false, SeqCst);
    let result = work();
    ENDS_AT_ONCE.store(before, SeqCst);
    result
}

/// As [`deferred`]. If the work saves what it has done, only another Ctrl-C or `kill` cuts it short.
pub(crate) fn deferred_to_save<T>(does_save: bool, work: impl FnOnce() -> T) -> T {
    let before = HAS_WORK_TO_KEEP.fetch_or(does_save, SeqCst);
    let result = deferred(work);
    HAS_WORK_TO_KEEP.store(before, SeqCst);
    result
}

pub(crate) fn pressed() -> bool {
    RECEIVED.load(SeqCst) != 0
}

/// What a watcher tells the work that it watches.
pub(crate) fn go_on() -> ControlFlow<()> {
    if pressed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

fn keep_watch() {
    while !pressed() {
        thread::sleep(GLANCE);
    }
    thread::sleep(GRACE);
    IS_URGED.store(false, SeqCst);
    if HAS_WORK_TO_KEEP.load(SeqCst) {
        crate::report::tell("gridlab: saving the work so far; Ctrl-C now gives it up");
        while HAS_WORK_TO_KEEP.load(SeqCst) {
            if IS_URGED.load(SeqCst) {
                die_if_signalled();
            }
            thread::sleep(GLANCE);
        }
        thread::sleep(GRACE);
    }
    die_if_signalled();
}

/// Ends the program as the signal would have, if there has been one.
pub(crate) fn die_if_signalled() {
    let signal @ 1.. = RECEIVED.load(SeqCst) as i32 else { return };
    let _no_drafts = gridlab_support::discard_drafts();
    if can_die_of_signals() {
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(128 + signal);
}
