//! The file that a long search is saved to as it goes, and goes on from.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::progress::Progress;
use crate::{files, interrupt, options, report};

const SAVE_INTERVAL: Duration = Duration::from_secs(60);

/// Without a path, nothing is saved.
pub(super) struct Checkpoint<'a, S> {
    path: Option<&'a Path>,
    write: fn(&S, &mut File) -> Result<()>,
    saved_at: Instant,
}

impl<'a, S> Checkpoint<'a, S> {
    pub(super) fn new(path: Option<&'a Path>, write: fn(&S, &mut File) -> Result<()>) -> Self {
        Self { path, write, saved_at: Instant::now() }
    }

    /// The search as the file of `--state` has it, or else as it is.
    pub(super) fn resume(
        &self,
        search: S,
        output: Option<&Path>,
        read: fn(S, &mut dyn Read) -> Result<S>,
    ) -> Result<S> {
        let Some(path) = self.path else { return Ok(search) };
        let is_output = output.is_some_and(|output| files::collide(output, path));
        if !files::is_regular(path) || path.is_dir() || is_output {
            return Err(options::usage_error(
                "--state takes a regular file of its own, which is replaced as the search goes on",
            ));
        }
        files::prepare(path)?;
        if !files::has_content(path) {
            return Ok(search);
        }
        let search = files::read(path, |file| read(search, file))
            .context("cannot go on from the state file, and will not replace it")?;
        report::tell(format_args!("going on from {}", path.display()));
        Ok(search)
    }

    pub(super) fn save(&self, search: &S) -> Result<()> {
        self.path.map_or(Ok(()), |path| files::save(path, |draft| (self.write)(search, draft)))
    }

    /// Does the work with signals held back, and gives its result beside that of saving after it.
    pub(super) fn around<T>(
        &mut self,
        search: &mut S,
        work: impl FnOnce(&mut S, &mut Self) -> T,
    ) -> Result<(T, Result<()>)> {
        // A fault with the file shows now, and not after a minute.
        self.save(search)?;
        Ok(interrupt::deferred_to_save(self.path.is_some(), || {
            (work(search, self), self.save(search))
        }))
    }

    /// Saves the search if that is due, and says whether to go on.
    pub(super) fn watch(&mut self, search: &S, bar: &Progress) -> ControlFlow<()> {
        if self.saved_at.elapsed() >= SAVE_INTERVAL {
            self.saved_at = Instant::now();
            // A disk that is full for a while must not end a search of days.
            if let Err(error) = self.save(search) {
                bar.tell(format_args!("gridlab: warning: {error:#}; trying again in a minute"));
            }
        }
        interrupt::go_on()
    }

    /// The error of a search that was stopped with so much `done`. `flag` names the file.
    pub(super) fn stopped(&self, done: &str, flag: &str) -> anyhow::Error {
        anyhow::Error::msg(match self.path {
            Some(path) => {
                format!("stopped with {done}; the same command goes on from {}", path.display())
            }
            None => format!("stopped with {done}; {flag} would have kept the search"),
        })
    }
}

/// An answer matters more than a file from which there is nothing to go on.
pub(super) fn warn_if_unsaved(saved: Result<()>) {
    saved.unwrap_or_else(|error| report::warn(format_args!("{error:#}")));
}
