//! A progress bar on stderr, shown only on a terminal and only once the work has taken a while.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(500);
const STEPS: u64 = 1000;

pub(crate) struct Progress {
    started: Instant,
    on_terminal: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self { started: Instant::now(), on_terminal: io::stderr().is_terminal(), bar: None }
    }

    /// Shows that `share` of the work, from 0 to 1, is done.
    pub(crate) fn show(&mut self, share: f64, message: impl FnOnce() -> String) {
        if !self.on_terminal || self.started.elapsed() < QUIET_START {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{elapsed:>4} {wide_bar} {percent:>3}% {msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            let is_ascii = tui::Theme::from_env().is_ascii();
            let style = if is_ascii { style.progress_chars("#-") } else { style };
            ProgressBar::new(STEPS).with_style(style).with_elapsed(QUIET_START)
        });
        bar.set_message(message());
        bar.set_position((share * STEPS as f64) as u64);
    }

    /// Shows that work of unknown length goes on.
    pub(crate) fn spin(&mut self, message: impl FnOnce() -> String) {
        if !self.on_terminal || self.started.elapsed() < QUIET_START {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{elapsed:>4} {msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
            ProgressBar::no_length().with_style(style).with_elapsed(QUIET_START)
        });
        bar.set_message(message());
    }

    /// Writes a line to stderr, above the bar.
    pub(crate) fn tell(&self, message: impl std::fmt::Display) {
        match &self.bar {
            Some(bar) => bar.suspend(|| crate::report::tell(message)),
            None => crate::report::tell(message),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
