//! The real terminal, which the explorer and [`watch`](crate::watch()) each take over.

pub(crate) mod screen;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ratatui_core::buffer::Buffer;

pub(crate) const FRAME: Duration = Duration::from_millis(33);

/// The program that has the terminal, and is told what befalls it. Any thread may call these.
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has these signals"))]
pub(crate) trait Tenant: Send + Sync {
    /// The terminal has been given back, and a signal is about to end the process, or to stop it.
    fn on_signal(&self, _is_fatal: bool) {}

    /// The process was stopped, and has been continued. The screen has to be drawn afresh.
    fn on_resumed(&self, taken_again: io::Result<()>);

    /// A thread has panicked, and the terminal has been given back.
    fn on_panic(&self);
}

static TENANT: Mutex<Option<Arc<dyn Tenant>>> = Mutex::new(None);

fn tenant() -> Option<Arc<dyn Tenant>> {
    TENANT.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

fn set_tenant(tenant: Option<Arc<dyn Tenant>>) {
    *TENANT.lock().unwrap_or_else(PoisonError::into_inner) = tenant;
}

pub(crate) fn is_available() -> bool {
    let has_keyboard =
        io::stdin().is_terminal() || !cfg!(unix) || std::fs::File::open("/dev/tty").is_ok();
    io::stdout().is_terminal()
        && has_keyboard
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Does what Ctrl-Z does outside raw mode, where there is job control.
pub(crate) fn suspend() {
    #[cfg(unix)]
    signals::suspend();
}

/// A frame without its colours.
pub(crate) fn plain_text(frame: &Buffer) -> String {
    let line = |row: &[ratatui_core::buffer::Cell]| {
        row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
    };
    frame.content.chunks(frame.area.width.max(1).into()).map(line).collect()
}

/// For standard output that is no terminal. A reader that has seen enough is no failure.
pub(crate) fn print(frame: &Buffer) -> io::Result<()> {
    match io::stdout().write_all(plain_text(frame).as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}
