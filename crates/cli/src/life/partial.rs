//! Keeping the work of a run that could not write its output.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use automata_core::{Error, Format, Pattern, Universe};
use gridlab_support::replace_file;

use crate::{files, interrupt, report};

/// Less work than this is sooner done again than tidied away.
const WORTH_KEEPING: Duration = Duration::from_secs(2);

/// A run that is to end in a file.
pub(super) struct Run<'a> {
    pub(super) output: &'a Path,
    pub(super) input: Option<&'a Path>,
    pub(super) last_generation: u128,
}

impl Run<'_> {
    /// Does the work. If that fails after a while, or its result does not fit the output, the
    /// universe is saved beside the output.
    pub(super) fn keep_if_stopped<T>(
        &self,
        universe: &mut Universe,
        work: impl FnOnce(&mut Universe) -> Result<T>,
    ) -> Result<T> {
        let started = Instant::now();
        interrupt::deferred(|| {
            work(universe).inspect_err(|error| {
                let is_misfit = matches!(error.downcast_ref(), Some(Error::TooLarge(_)));
                if is_misfit || started.elapsed() >= WORTH_KEEPING {
                    match universe.to_pattern().map_err(Into::into).and_then(|it| self.keep(&it)) {
                        Ok(advice) => report::tell(format_args!("gridlab: {advice}")),
                        Err(failure) => report::warn(format_args!("the run is lost: {failure:#}")),
                    }
                }
            })
        })
    }

    /// Writes `NAME.partial.mc`, and says how to go on from it.
    fn keep(&self, pattern: &Pattern) -> Result<String> {
        let path = self.named("partial.mc");
        self.set_aside(&path)?;
        // Not through `files`, which gives up once there has been a signal.
        replace_file(&path, |draft| pattern.write(Format::Macrocell, draft))
            .with_context(|| files::cannot_write(&path))?;

        let (generation, kept) = (pattern.generation(), quoted(&path));
        let to_go = self.last_generation - generation;
        let command = format!("gridlab life run {kept} -g {to_go} -o");
        Ok(match to_go {
            0 => format!(
                "the result is kept in {kept}; to write it in another way:\n  {command} FILE"
            ),
            _ => format!(
                "generation {generation} is kept in {kept}; to go on:\n  {command} {}",
                quoted(self.output)
            ),
        })
    }

    /// The output's name, with this in place of its extension and any `.gz`.
    fn named(&self, extension: &str) -> PathBuf {
        match super::output::is_gzipped(self.output) {
            true => self.output.with_extension("").with_extension(extension),
            false => self.output.with_extension(extension),
        }
    }

    /// An earlier run may have come further, unless this one went on from it.
    fn set_aside(&self, path: &Path) -> Result<()> {
        let Ok(old) = path.canonicalize() else { return Ok(()) };
        if self.input.is_some_and(|input| input.canonicalize().is_ok_and(|input| input == old)) {
            return Ok(());
        }
        let mut names = (1_u64..).map(|number| self.named(&format!("partial-{number}.mc")));
        let aside =
            names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
        fs::rename(path, &aside).with_context(|| files::cannot_write(&aside))?;
        report::tell(format_args!(
            "gridlab: an earlier {} is now {}",
            quoted(path),
            quoted(&aside)
        ));
        Ok(())
    }
}

/// As a shell takes it.
fn quoted(path: &Path) -> String {
    let name = path.to_string_lossy();
    let name = if name.starts_with('-') { format!("./{name}") } else { name.into_owned() };
    match name.chars().all(|symbol| symbol.is_alphanumeric() || "/._-+".contains(symbol)) {
        true => name,
        false => format!("'{}'", name.replace('\'', r"'\''")),
    }
}
