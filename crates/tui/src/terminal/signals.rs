//! Signals that stop or end the process, which give the terminal back first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use std::{io, thread};

use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::flag::register_conditional_default;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::{screen, tenant};

const FATAL: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
/// A shell kills a stopped job by continuing it. Taking the terminal from the background would stop
/// it again, so the signal gets this long to arrive.
const GRACE: Duration = Duration::from_millis(50);

static IS_WATCHING: AtomicBool = AtomicBool::new(false);
static WAS_GIVEN_BACK_EARLY: AtomicBool = AtomicBool::new(false);

pub(super) fn watch() -> io::Result<()> {
    if IS_WATCHING.swap(true, SeqCst) {
        return Ok(());
    }
    let is_busy = Arc::new(AtomicBool::new(false));
    let fatal: Vec<_> = FATAL.into_iter().filter(|&it| !gridlab_support::is_ignored(it)).collect();
    for &signal in &fatal {
        register_conditional_default(signal, Arc::clone(&is_busy))?;
    }
    let mut signals = Signals::new(fatal.into_iter().chain([SIGTSTP, SIGCONT]))?;
    thread::Builder::new().spawn(move || {
        let mut previous = None;
        for signal in signals.forever() {
            // SIGSTOP cannot be caught, so after it SIGCONT is the only sign that a shell has had
            // the terminal. After SIGTSTP, the terminal has been taken again already.
            if (previous.replace(signal), signal) != (Some(SIGTSTP), SIGCONT) {
                obey(signal, &is_busy);
            }
        }
    })?;
    Ok(())
}

/// While `is_busy`, a fatal signal does not wait its turn.
fn obey(signal: i32, is_busy: &AtomicBool) {
    // Held throughout, so that the loop neither draws nor ends in between.
    let _screen = io::stdout().lock();
    let was_taken = screen::give_back() | WAS_GIVEN_BACK_EARLY.swap(false, SeqCst);
    let tenant = tenant();
    // Before `is_busy`, because a window that closes sends SIGHUP twice.
    if let Some(tenant) = tenant.as_ref().filter(|_| signal != SIGCONT) {
        tenant.on_signal(FATAL.contains(&signal));
    }
    is_busy.store(true, SeqCst);
    // This ends the process, or returns once it is continued.
    _ = emulate_default_handler(signal);
    thread::sleep(GRACE);
    if let Some(tenant) = tenant.filter(|_| was_taken) {
        tenant.on_resumed(screen::take());
    }
    is_busy.store(false, SeqCst);
}

/// Does what Ctrl-Z does outside raw mode: it stops the whole job, such as a script that runs this
/// program. The shell may then prompt at once, so the terminal goes back first.
pub(super) fn suspend() {
    if screen::give_back() {
        WAS_GIVEN_BACK_EARLY.store(true, SeqCst);
        _ = kill_current_process_group(Signal::TSTP);
    }
}
