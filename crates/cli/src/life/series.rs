//! `gridlab life run --series`: the population and the bounds of a run, as CSV.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Stdout, Write};
use std::num::NonZeroU128;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use automata_core::Universe;
use gridlab_support::NewFile;

use super::values;
use super::watch::run_along;
use crate::{files, options};

const HEADING: &str = "generation,population,x,y,width,height";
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
    /// Begin the series with the rows of this one, which ends where this run begins
    #[arg(long, value_name = "FILE", requires = "series")]
    earlier_rows: Option<PathBuf>,
}

fn interval(text: &str) -> Result<NonZeroU128, String> {
    NonZeroU128::new(values::generations(text)?).ok_or_else(|| "it must be at least 1".to_owned())
}

impl Series {
    pub(super) fn path(&self) -> Option<&Path> {
        self.series.as_deref()
    }

    pub(super) fn earlier_rows(&self) -> Option<&Path> {
        self.earlier_rows.as_deref()
    }

    /// Opens the series, if one was asked for. `is_all` says that the run has no other output.
    pub(super) fn begin(
        &self,
        universe: &Universe,
        generations: u128,
        is_all: bool,
    ) -> Result<Option<Rows<'_>>> {
        let Some(path) = self.path() else { return Ok(None) };
        let every = self.every.map_or(1, NonZeroU128::get);
        if generations / every > MAX_ROWS {
            return Err(options::usage_error(
                "a series has at most 2^30 rows; thin it with --every",
            ));
        }
        let sink = match files::is_stdout(path) {
            true => Sink::Stdout(io::stdout()),
            false => Sink::File(NewFile::begin(path).with_context(|| files::cannot_write(path))?),
        };
        let out = Some(BufWriter::with_capacity(files::BUFFER_BYTES, sink));
        let mut rows =
            Rows { path, out, every, origin: universe.generation(), latest: None, is_all };
        rows.write(|out| writeln!(out, "{HEADING}"))?;
        if let Some(earlier) = self.earlier_rows() {
            rows.take_over(earlier, universe)
                .with_context(|| format!("cannot go on from {}", earlier.display()))?;
        }
        Ok(Some(rows))
    }
}

enum Sink {
    Stdout(Stdout),
    File(NewFile),
}

impl Sink {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::File(file) => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// A series that is being written.
pub(super) struct Rows<'a> {
    pub(super) path: &'a Path,
    /// Absent once a write has failed, or the reader of a pipe has gone.
    out: Option<BufWriter<Sink>>,
    every: u128,
    /// The generation of the first row, from which the others are counted.
    origin: u128,
    latest: Option<u128>,
    /// Whether the run has no other output, and so can stop if nobody reads this one.
    is_all: bool,
}

impl Rows<'_> {
    /// Runs to each of `stops`, counted from now, and shows `arrive` the universe there. The rows
    /// are written on the way.
    pub(super) fn run_through(
        &mut self,
        universe: &mut Universe,
        stops: &[u128],
        mut arrive: impl FnMut(&Universe) -> Result<()>,
    ) -> Result<()> {
        let (start, last) = (universe.generation(), stops.last().copied().unwrap_or(0));
        let (every, head_start) = (self.every, start - self.origin);
        let since_row = move |time: u128| time.saturating_add(head_start) % every;
        let both = std::iter::successors(Some(0), |&time: &u128| {
            let stop = stops.get(stops.partition_point(|&stop| stop <= time))?;
            Some(time.saturating_add(every - since_row(time)).min(*stop))
        });
        run_along(universe, both, last, |universe| {
            let time = universe.generation() - start;
            if since_row(time) == 0 || time == last {
                self.add(universe)?;
            }
            if stops.binary_search(&time).is_ok() { arrive(universe) } else { Ok(()) }
        })
    }

    /// Whether there are rows that would be lost if this were dropped.
    pub(super) fn is_a_draft(&self) -> bool {
        self.out.is_some() && files::is_regular(self.path)
    }

    /// Ends the series with the present generation, and saves it: as `other`, if that is given.
    pub(super) fn finish(mut self, universe: &Universe, other: Option<&Path>) -> Result<()> {
        self.add(universe)?;
        self.write(|out| out.flush())?;
        let saved = match (self.out.map(|out| out.into_parts().0), other) {
            (Some(Sink::File(file)), Some(other)) => file.finish_as(other),
            (Some(Sink::File(file)), None) => file.finish(),
            _ => Ok(()),
        };
        saved.with_context(|| files::cannot_write(other.unwrap_or(self.path)))
    }

    fn add(&mut self, universe: &Universe) -> Result<()> {
        if self.latest.replace(universe.generation()) == Some(universe.generation()) {
            return Ok(());
        }
        self.write(|out| write_row(universe, out))
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let Some(Err(error)) = self.out.as_mut().map(|out| write(out)) else { return Ok(()) };
        // Rows after a gap would pass for a whole series.
        self.out = None;
        match error.kind() {
            io::ErrorKind::BrokenPipe if !self.is_all => Ok(()),
            _ => Err(error).with_context(|| files::cannot_write(self.path)),
        }
    }

    /// Copies the rows of an earlier series, but for its last, which is of the present generation.
    fn take_over(&mut self, earlier: &Path, universe: &Universe) -> Result<()> {
        let mut lines = BufReader::new(File::open(earlier)?).lines();
        ensure!(lines.next().transpose()?.as_deref() == Some(HEADING), "it is not a series");
        let mut last = lines.next().context("it has no rows")??;
        let origin = last.split(',').next().and_then(|first| first.parse().ok());
        for line in lines {
            self.write(|out| writeln!(out, "{last}"))?;
            last = line?;
        }
        let (mut present, now) = (Vec::new(), universe.generation());
        write_row(universe, &mut present)?;
        let origin =
            origin.filter(|&first| first <= now && last.as_bytes() == present.trim_ascii());
        self.origin = origin
            .with_context(|| format!("it does not end with this pattern's generation {now}"))?;
        Ok(())
    }
}

fn write_row(universe: &Universe, file: &mut dyn Write) -> io::Result<()> {
    write!(file, "{},{},", universe.generation(), universe.population())?;
    match universe.bounds() {
        Some(it) => writeln!(file, "{},{},{},{}", it.left(), it.top(), it.width(), it.height()),
        None => writeln!(file, ",,0,0"),
    }
}
