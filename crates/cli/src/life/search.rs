//! `gridlab life search`.

use std::time::Instant;

use anyhow::Result;
use automata_core::RuleSpec;
use life_search::{Error, Search, Solutions, Symmetry};
use serde_json::json;

use super::checkpoint::{Checkpoint, warn_if_unsaved};
use super::search_options::SearchOptions;
use crate::progress::Progress;
use crate::{options, report};

const EXAMPLES: &str = "\
Examples:
  gridlab life search --size 5x5 --period 4 --shift 1,1
  gridlab life search --size 17x12 --period 3 --shift 0,1 --symmetry left-right -o ship.rle
  gridlab life search --size 6x6 --period 1 --all -o still-lifes.rle
  gridlab life search --size 9x30 --period 5 --shift 0,1 --state c5.search";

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
    #[command(flatten)]
    options: SearchOptions,
}

fn shift(text: &str) -> Result<(i64, i64), String> {
    let parts = text.split_once(',');
    let parts = parts.and_then(|(dx, dy)| dx.trim().parse().ok().zip(dy.trim().parse().ok()));
    parts.ok_or_else(|| "expected two whole numbers, such as 0,1 or -1,2".to_owned())
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        self.options.prepare(self.all)?;
        let started = Instant::now();
        let patterns = self.search()?;
        let mut summary = json!({ "outcome": if patterns.is_empty() { "none" } else { "found" } });
        if self.all {
            summary["solutions"] = patterns.len().into();
        }
        summary["seconds"] = started.elapsed().as_secs_f64().into();
        self.options.print(summary, patterns)
    }

    /// The solutions as RLE. If the search is stopped, it is saved, and its best try is shown.
    fn search(&self) -> Result<Vec<String>> {
        let search = Search::new(self.size.0, self.size.1, self.period)
            .with_shift(self.shift.0, self.shift.1)
            .with_rule(self.rule.parse::<RuleSpec>()?)
            .with_symmetry(self.symmetry);
        let solutions = if self.all { search.solutions()? } else { search.one_solution()? };
        let mut state = Checkpoint::new(self.options.state.as_deref(), |it: &Solutions, file| {
            Ok(it.write(file)?)
        });
        let mut solutions =
            state.resume(solutions, self.options.path(), |it, file| Ok(it.resume(file)?))?;
        let mut patterns = Vec::new();
        let (outcome, saved) = state.around(&mut solutions, |solutions, state| {
            let mut bar = Progress::new();
            while let Some(pattern) = solutions.next_with(|solutions| {
                bar.show(solutions.share(), || status(solutions, patterns.len()));
                state.watch(solutions, &bar)
            })? {
                patterns.push(pattern.to_string());
            }
            Ok(())
        })?;
        let Err(Error::Cancelled) = outcome else {
            warn_if_unsaved(saved);
            return Ok(outcome.map(|()| patterns)?);
        };
        if let Some(partial) = solutions.best_partial().filter(|_| patterns.is_empty()) {
            report::tell(format_args!(
                "the best partial result:\n{}",
                partial.to_string().trim_end()
            ));
        }
        saved?;
        Err(match patterns.len() {
            0 => state.stopped("no answer yet", "--state"),
            count => state.stopped(&format!("{count} solutions so far"), "--state"),
        })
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
