//! `gridlab life search`.

use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use automata_core::RuleSpec;
use gridlab_support::replace_file;
use life_search::{Error, Search, Solutions, Symmetry};
use serde_json::json;

use super::finds::Finds;
use crate::interrupt::{self, Interrupted};
use crate::progress::Progress;
use crate::{files, options, report};

const EXAMPLES: &str = "\
Examples:
  gridlab life search --size 5x5 --period 4 --shift 1,1
  gridlab life search --size 17x12 --period 3 --shift 0,1 --symmetry left-right -o ship.rle
  gridlab life search --size 6x6 --period 1 --all -o still-lifes.rle
  gridlab life search --size 9x30 --period 5 --shift 0,1 --state c5.search";

const SAVE_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The box that every generation of the period stays in
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: (usize, usize),
    /// After how many generations the pattern first comes back; 1 is a still life
    #[arg(long, value_name = "P")]
    period: usize,
    /// How far a spaceship moves right and down in each period
    #[arg(long, value_name = "DX,DY", default_value = "0,0", value_parser = shift, allow_hyphen_values = true)]
    shift: (i64, i64),
    /// A two-state rule of range 1 without B0
    #[arg(long, value_name = "R", default_value = "B3/S23")]
    rule: String,
    /// none, left-right, top-bottom, both-mirrors, diagonal, antidiagonal, both-diagonals,
    /// half-turn, quarter-turn or all-mirrors
    #[arg(long, value_name = "S", default_value_t)]
    symmetry: Symmetry,
    /// Find every solution; each place, phase and orientation counts
    #[arg(long)]
    all: bool,
    /// The result is the same on any number [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Save the search every minute and on a signal; if the file exists, go on from it
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[command(flatten)]
    finds: Finds,
}

fn shift(text: &str) -> Result<(i64, i64), String> {
    let parts = text.split_once(',');
    let parts = parts.and_then(|(dx, dy)| dx.trim().parse().ok().zip(dy.trim().parse().ok()));
    parts.ok_or_else(|| "expected two whole numbers, such as 0,1 or -1,2".to_owned())
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        self.finds.prepare(self.all)?;
        options::use_threads(self.threads)?;
        let started = Instant::now();
        let mut solutions = self.start()?;
        let patterns = match self.state {
            Some(_) => interrupt::deferred_until_saved(|| self.finish(&mut solutions))?,
            None => interrupt::deferred(|| self.finish(&mut solutions))?,
        };
        let mut summary = json!({ "outcome": if patterns.is_empty() { "none" } else { "found" } });
        if self.all {
            summary["solutions"] = patterns.len().into();
        }
        summary["seconds"] = started.elapsed().as_secs_f64().into();
        self.finds.print(summary, patterns)
    }

    fn start(&self) -> Result<Solutions> {
        let search = Search::new(self.size.0, self.size.1, self.period)
            .with_shift(self.shift.0, self.shift.1)
            .with_rule(self.rule.parse::<RuleSpec>()?)
            .with_symmetry(self.symmetry);
        let solutions = if self.all { search.solutions()? } else { search.one_solution()? };
        let Some(path) = &self.state else { return Ok(solutions) };
        let is_output = self.finds.path().is_some_and(|output| files::collide(output, path));
        if !files::is_regular(path) || path.is_dir() || is_output {
            return Err(options::usage_error(
                "--state takes a regular file of its own, which is replaced as the search goes on",
            ));
        }
        files::prepare(path)?;
        // An empty file is what `mktemp` or `touch` leaves.
        if !fs::metadata(path).is_ok_and(|found| found.len() > 0) {
            return Ok(solutions);
        }
        let solutions = files::read(path, |file| Ok(solutions.resume(file)?))
            .context("cannot go on from the state file, and will not replace it")?;
        report::tell(format_args!("going on from {}", path.display()));
        Ok(solutions)
    }

    fn save(&self, solutions: &Solutions) -> Result<()> {
        let Some(path) = &self.state else { return Ok(()) };
        interrupt::deferred_until_saved(|| replace_file(path, |draft| solutions.write(draft)))
            .with_context(|| files::cannot_write(path))
    }

    /// The solutions as RLE. If the search is stopped, it is saved, and its best try is shown.
    fn finish(&self, solutions: &mut Solutions) -> Result<Vec<String>> {
        // A fault with the file shows now, and not after a minute.
        self.save(solutions)?;
        let mut patterns = Vec::new();
        let outcome = self.watch(solutions, &mut patterns);
        let saved = self.save(solutions);
        let Err(Error::Cancelled) = outcome else {
            // The answer matters more than a file from which there is nothing to go on.
            saved.unwrap_or_else(|error| report::warn(format_args!("{error:#}")));
            return Ok(outcome.map(|()| patterns)?);
        };
        if let Some(partial) = solutions.best_partial().filter(|_| patterns.is_empty()) {
            report::tell(format_args!(
                "the best partial result:\n{}",
                partial.to_string().trim_end()
            ));
        }
        saved?;
        let found = match patterns.len() {
            0 => "no answer yet".to_owned(),
            count => format!("{count} solutions so far"),
        };
        Err(anyhow::Error::new(Interrupted).context(match &self.state {
            Some(path) => {
                format!("stopped with {found}; the same command goes on from {}", path.display())
            }
            None => format!("stopped with {found}; --state would have kept the search"),
        }))
    }

    /// Searches with a progress bar, saving as it goes.
    fn watch(&self, solutions: &mut Solutions, patterns: &mut Vec<String>) -> Result<(), Error> {
        let (mut bar, mut saved_at) = (Progress::new(), Instant::now());
        while let Some(pattern) = solutions.next_with(|solutions| {
            bar.show(solutions.share(), || status(solutions, patterns.len()));
            if saved_at.elapsed() >= SAVE_INTERVAL {
                saved_at = Instant::now();
                // A disk that is full for a while must not end a search of days.
                if let Err(error) = self.save(solutions) {
                    bar.tell(format_args!("gridlab: warning: {error:#}; trying again in a minute"));
                }
            }
            if interrupt::pressed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })? {
            patterns.push(pattern.to_string());
        }
        Ok(())
    }
}

fn status(solutions: &Solutions, found: usize) -> String {
    let steps = format!("{} million steps", solutions.steps() / 1_000_000);
    match (found, solutions.best_partial().and_then(|partial| partial.bounds())) {
        (1.., _) => format!("{steps}, {found} solutions"),
        (0, Some(best)) => {
            format!("{steps}, best partial result {}x{}", best.width(), best.height())
        }
        (0, None) => steps,
    }
}
