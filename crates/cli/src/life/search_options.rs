//! The options that `life search` and `life parent` share, and reporting what they find.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use automata_core::{Format, Pattern};
use serde_json::Value;

use super::output::{self, Output};
use crate::report::Report;
use crate::{files, options};

#[derive(clap::Args)]
pub(super) struct SearchOptions {
    /// The result is the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::at_least_one)]
    threads: Option<NonZeroUsize>,
    /// Save the search every minute and on a signal; if the file exists, go on from it
    #[arg(long, value_name = "FILE")]
    pub(super) state: Option<PathBuf>,
    /// Write what is found to a .rle, .cells, .lif or .mc file, or - for stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl SearchOptions {
    pub(super) fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// Starts the threads, and fails now if the result of long work could not be written.
    pub(super) fn prepare(&self, may_be_many: bool) -> Result<()> {
        self.report()?;
        options::use_threads(self.threads)?;
        let Some(path) = self.path() else { return Ok(()) };
        let is_plain_rle = format_for(path)? == Format::Rle && !output::is_gzipped(path);
        if may_be_many && !is_plain_rle {
            return Err(options::usage_error("with --all, -o takes a name that ends in .rle"));
        }
        files::prepare(path)
    }

    /// Prints the summary, and writes the patterns, which come as RLE. With none, no file is written.
    pub(super) fn print(&self, mut summary: Value, patterns: Vec<String>) -> Result<()> {
        match (self.path(), &patterns[..]) {
            (None, _) | (_, []) => {}
            (Some(path), [rle]) => {
                output::write_pattern(&rle.parse::<Pattern>()?, format_for(path)?, path)?;
            }
            (Some(path), _) => files::write(path, |file| Ok(write_all(file, &patterns)?))?,
        }
        if self.json {
            summary["patterns"] = patterns.into();
            return Report::Json.print(&summary);
        }
        self.report()?.print(&summary)?;
        if self.output.is_none() {
            write_all(&mut io::stdout().lock(), &patterns)?;
        }
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        Report::choose(self.json, self.path().is_some_and(files::is_stdout))
    }
}

fn write_all(file: &mut dyn Write, patterns: &[String]) -> io::Result<()> {
    patterns.iter().try_for_each(|rle| file.write_all(rle.as_bytes()))
}

fn format_for(path: &Path) -> Result<Format> {
    match Output::for_path(path) {
        Ok(Output::Pattern(format)) => Ok(format),
        _ => Err(options::usage_error(
            "-o takes a name that ends in .rle, .cells, .lif, .life or .mc (each with .gz too)",
        )),
    }
}
