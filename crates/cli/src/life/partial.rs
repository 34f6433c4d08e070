//! Keeping the work of a run that could not write its outputs, and saying how to go on from it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use automata_core::{Error, Format, Universe};
use clap::parser::ValueSource;
use clap::{Args, CommandFactory};
use gridlab_support::is_same_file;

use super::series::Rows;
use super::source::Source;
use crate::report::{self, for_shell};
use crate::{files, interrupt};

/// Less work than this is sooner done again than tidied away.
const WORTH_KEEPING: Duration = Duration::from_secs(2);
/// The options of a [`Source`] that still matter once the pattern is in a file of ours.
const ENGINE_OPTIONS: [&str; 2] = ["engine", "memory"];

/// A run that is to end in a file.
pub(super) struct Run<'a> {
    /// What the kept pattern is named after: the output, or else the series.
    pub(super) namesake: &'a Path,
    pub(super) output: Option<&'a Path>,
    /// The pattern's file and the earlier rows, which may be what an earlier run kept.
    pub(super) inputs: [Option<&'a Path>; 2],
    pub(super) last_generation: u128,
    pub(super) is_gif: bool,
}

impl Run<'_> {
    /// Does the work, which takes the rows once they are complete. If it fails after a while, or
    /// its result does not fit the output, the universe and the rows are saved under other names.
    pub(super) fn keep_if_stopped<'a, T>(
        &self,
        universe: &mut Universe,
        mut rows: Option<Rows<'a>>,
        work: impl FnOnce(&mut Universe, &mut Option<Rows<'a>>) -> Result<T>,
    ) -> Result<T> {
        let started = Instant::now();
        interrupt::deferred_to_save(true, || {
            work(universe, &mut rows).inspect_err(|error| {
                let is_misfit = matches!(error.downcast_ref(), Some(Error::TooLarge(..)));
                if is_misfit || started.elapsed() >= WORTH_KEEPING {
                    match self.keep(universe, rows) {
                        Ok(advice) => report::tell(format_args!("gridlab: {advice}")),
                        Err(failure) => report::warn(format_args!("the run is lost: {failure:#}")),
                    }
                }
            })
        })
    }

    /// Writes `NAME.partial.mc` and `NAME.partial.csv`, and says how to go on from them.
    fn keep(&self, universe: &Universe, rows: Option<Rows<'_>>) -> Result<String> {
        let (generation, is_under_way) = (universe.generation(), rows.is_some());
        let kept_rows = rows.filter(Rows::is_a_draft).and_then(|rows| {
            let path = self.make_way(rows.path, "csv");
            let saved = path.and_then(|path| rows.finish(universe, Some(&path)).map(|()| path));
            saved
                .inspect_err(|error| report::warn(format_args!("the series is lost: {error:#}")))
                .ok()
        });
        if let Some(path) = &kept_rows {
            report::tell(format_args!("gridlab: the series so far is kept in {}", quoted(path)));
        }

        let (pattern, path) = (universe.to_pattern()?, self.make_way(self.namesake, "mc")?);
        files::save(&path, |draft| Ok(pattern.write(Format::Macrocell, draft)?))?;

        let (kept, to_go) = (quoted(&path), self.last_generation - generation);
        let mut command = format!("gridlab life run {kept} -g {to_go}");
        if to_go == 0 && !is_under_way {
            command += &options_given(|id| ENGINE_OPTIONS.contains(&id));
            let advice = "to write it in another way";
            return Ok(format!("the result is kept in {kept}; {advice}:\n  {command} -o FILE"));
        }
        let source = Source::augment_args(clap::Command::new("source"));
        command += &options_given(|id| {
            let is_of_source = source.get_arguments().any(|option| option.get_id() == id);
            ENGINE_OPTIONS.contains(&id)
                || !(is_of_source || ["generations", "earlier_rows", "output"].contains(&id))
        });
        command.extend(kept_rows.map(|path| format!(" --earlier-rows {}", quoted(&path))));
        command.extend(self.output.map(|path| format!(" -o {}", quoted(path))));
        let caveat = if self.is_gif { ", with a GIF that begins there" } else { "" };
        Ok(format!("generation {generation} is kept in {kept}; to go on{caveat}:\n  {command}"))
    }

    /// The name for what is kept of `output`. An earlier run that left a file of that name may have
    /// come further, so the file is set aside, unless this run went on from it.
    fn make_way(&self, output: &Path, extension: &str) -> Result<PathBuf> {
        let named = |ending: String| match super::output::is_gzipped(output) {
            true => output.with_extension("").with_extension(ending),
            false => output.with_extension(ending),
        };
        let path = named(format!("partial.{extension}"));
        let is_free = |name: &PathBuf| name.symlink_metadata().is_err();
        if is_free(&path) || self.inputs.iter().flatten().any(|input| is_same_file(input, &path)) {
            return Ok(path);
        }
        let mut names = (1_u64..).map(|number| named(format!("partial-{number}.{extension}")));
        let aside = names.find(is_free).context("no name is free")?;
        fs::rename(&path, &aside).with_context(|| files::cannot_write(&aside))?;
        let (before, after) = (quoted(&path), quoted(&aside));
        report::tell(format_args!("gridlab: an earlier {before} is now {after}"));
        Ok(path)
    }
}

/// Those of this command's options that `is_wanted` picks by their ids, each after a space. They
/// come from the parser, so that an option which is added one day cannot be forgotten here.
fn options_given(is_wanted: impl Fn(&str) -> bool) -> String {
    let program = crate::Arguments::command();
    let all = program.clone().get_matches();
    let command = program.find_subcommand("life").and_then(|life| life.find_subcommand("run"));
    let given = all.subcommand_matches("life").and_then(|life| life.subcommand_matches("run"));
    let Some((command, given)) = command.zip(given) else { return String::new() };
    let mut text = String::new();
    for option in command.get_arguments() {
        let (id, Some(name)) = (option.get_id().as_str(), option.get_long()) else { continue };
        if !is_wanted(id) || given.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        for value in given.get_raw(id).into_iter().flatten() {
            let joint = if value.as_encoded_bytes().starts_with(b"-") { '=' } else { ' ' };
            text += &match option.get_action().takes_values() {
                true => format!(" --{name}{joint}{}", for_shell(&value.to_string_lossy())),
                false => format!(" --{name}"),
            };
        }
    }
    text
}

/// As a shell takes it, and so that it is not taken for an option.
fn quoted(path: &Path) -> String {
    let looks_like_option = path != Path::new("-") && path.to_string_lossy().starts_with('-');
    for_shell(&Path::new(if looks_like_option { "." } else { "" }).join(path).to_string_lossy())
}
