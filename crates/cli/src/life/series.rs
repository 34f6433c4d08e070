//! `gridlab life run --series`: the population and the bounds of a run, as CSV.

use std::io::Write;
use std::num::NonZeroU128;
use std::path::{Path, PathBuf};

use anyhow::Result;
use automata_core::Universe;

use super::values;
use super::watch::run_along;
use crate::{files, options};

/// About 30 GB.
const MAX_ROWS: u128 = 1 << 30;

#[derive(clap::Args)]
pub(super) struct Series {
    /// Write the generation, the population and the bounds as CSV, a row a generation; - is stdout
    #[arg(long, value_name = "FILE")]
    series: Option<PathBuf>,
    /// Write a row of the series only every N generations, and for the last
    #[arg(long, value_name = "N", requires = "series", value_parser = interval)]
    every: Option<NonZeroU128>,
}

fn interval(text: &str) -> Result<NonZeroU128, String> {
    NonZeroU128::new(values::generations(text)?).ok_or_else(|| "it must be at least 1".to_owned())
}

impl Series {
    pub(super) fn path(&self) -> Option<&Path> {
        self.series.as_deref()
    }

    /// Whether it takes standard output. `output` is where the run's result goes.
    pub(super) fn is_on_stdout(&self, output: Option<&Path>) -> Result<bool> {
        let Some(path) = &self.series else { return Ok(false) };
        let is_stdout = files::is_stdout(path);
        if output.is_some_and(|output| output == path || (is_stdout && files::is_stdout(output))) {
            return Err(options::usage_error("--series and -o need a file each"));
        }
        Ok(is_stdout)
    }

    /// Runs to each of `stops`, counted from now, and shows `arrive` the universe there. The series,
    /// if one was asked for, is written on the way.
    pub(super) fn run_through(
        &self,
        universe: &mut Universe,
        stops: &[u128],
        mut arrive: impl FnMut(&Universe) -> Result<()>,
    ) -> Result<()> {
        let Some(path) = &self.series else {
            return super::watch::run_through(universe, stops, arrive);
        };
        let (start, last) = (universe.generation(), stops.last().copied().unwrap_or(0));
        let every = self.every.map_or(1, NonZeroU128::get);
        if last / every > MAX_ROWS {
            return Err(options::usage_error(
                "a series has at most 2^30 rows; thin it with --every",
            ));
        }
        let both = std::iter::successors(Some(0), |&time: &u128| {
            let stop = stops.get(stops.partition_point(|&stop| stop <= time))?;
            Some((time - time % every).saturating_add(every).min(*stop))
        });
        files::write(path, |file| {
            writeln!(file, "generation,population,x,y,width,height")?;
            run_along(universe, both, last, |universe| {
                let time = universe.generation() - start;
                if time % every == 0 || time == last {
                    write_row(universe, file)?;
                }
                if stops.binary_search(&time).is_ok() { arrive(universe) } else { Ok(()) }
            })
        })
    }
}

fn write_row(universe: &Universe, file: &mut dyn Write) -> std::io::Result<()> {
    write!(file, "{},{},", universe.generation(), universe.population())?;
    match universe.bounds() {
        Some(it) => writeln!(file, "{},{},{},{}", it.left(), it.top(), it.width(), it.height()),
        None => writeln!(file, ",,0,0"),
    }
}
