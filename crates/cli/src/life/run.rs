//! `gridlab life run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use automata_core::{Format, Universe};
use serde_json::json;

use super::image::{Extent, Framing};
use super::series::Series;
use super::source::Source;
use super::{bounds_json, values};
use crate::report::Report;
use crate::{files, options};

const EXAMPLES: &str = "\
Examples:
  gridlab life run --pattern gosper-glider-gun -g 2^60
  gridlab life run breeder.rle -g 10000 -o later.mc.gz
  gridlab life run --soup 256x256 --seed 7 --rule B3/S23:T256,256 -g 200 -o soup.gif";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// How many generations to run, such as 1000 or 2^30
    #[arg(short, long, value_name = "N", value_parser = values::generations::<u128>)]
    generations: u128,
    /// Threads for the dense engine [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write the result to a .rle, .cells, .lif, .life or .mc file (.gz too) or a .png, or the
    /// whole run to a .gif; - is stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The output's format, in place of its extension: rle, plaintext, life-1.05, life-1.06,
    /// macrocell, png or gif
    #[arg(long, value_name = "F", requires = "output", value_parser = Output::parse)]
    format: Option<Output>,
    /// The most frames in a GIF
    #[arg(long, value_name = "N", default_value_t = 201, value_parser = clap::value_parser!(u16).range(2..))]
    frames: u16,
    #[command(flatten)]
    series: Series,
    #[command(flatten)]
    framing: Framing,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Pattern(Format),
    Png,
    Gif,
}

impl Output {
    fn parse(name: &str) -> Result<Self, automata_core::Error> {
        match name.to_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            _ => name.parse().map(Self::Pattern),
        }
    }

    /// Without an extension, as for a pipe, it is RLE.
    fn for_path(path: &Path) -> Result<Self> {
        let Some(extension) = path.extension() else { return Ok(Self::Pattern(Format::Rle)) };
        let named = Format::from_path(path)
            .map(Self::Pattern)
            .or_else(|| Self::parse(&extension.to_string_lossy()).ok());
        named.ok_or_else(|| {
            options::usage_error("-o takes a name that ends in .rle, .cells, .lif, .life, .mc (each with .gz too), .png or .gif; or add --format")
        })
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let stdout_is_taken = self.series.is_on_stdout(self.output.as_deref())?
            || self.output.as_deref().is_some_and(files::is_stdout);
        let report = Report::choose(self.json, stdout_is_taken)?;
        let output = self
            .output
            .as_deref()
            .map(|path| self.format.map_or_else(|| Output::for_path(path), Ok))
            .transpose()?;
        if self.framing.is_given() && matches!(output, Some(Output::Pattern(_))) {
            return Err(options::usage_error("--crop and --scale are for a .png or a .gif"));
        }
        options::use_threads(self.threads)?;
        let (pattern, seed) = self.source.pattern()?;

        let started = Instant::now();
        let mut universe = self.source.universe(&pattern)?;
        // Only a GIF needs the first generation again.
        let first = (output == Some(Output::Gif)).then_some(pattern);
        let stops = if first.is_some() { self.frame_generations() } else { vec![self.generations] };
        let mut extent = Extent::default();
        self.series.run_through(&mut universe, &stops, |universe| {
            if matches!(output, Some(Output::Png | Output::Gif)) {
                extent.include(universe);
            }
            Ok(())
        })?;
        let seconds = started.elapsed().as_secs_f64();
        let mut result = json!({
            "generation": universe.generation(),
            "population": universe.population(),
            "bounds": bounds_json(universe.bounds()),
            "rule": universe.rule().to_string(),
            "engine": universe.engine().to_string(),
            "seconds": seconds,
        });
        if let Some(seed) = seed {
            result["seed"] = seed.into();
        }

        if let (Some(path), Some(output)) = (&self.output, output) {
            let is_gzipped =
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
            files::write(path, |file| match (output, first) {
                (Output::Pattern(format), _) if is_gzipped => {
                    Ok(universe.to_pattern()?.write_gzipped(format, file)?)
                }
                (Output::Pattern(format), _) => Ok(universe.to_pattern()?.write(format, file)?),
                (_, None) => self.framing.write_png(&universe, &extent, file),
                (_, Some(first)) => {
                    // The frames need the extent of the whole run, so it is run a second time.
                    universe = Universe::with_options(&first, self.source.options())?;
                    self.framing.write_gif(&mut universe, &stops, &extent, file)
                }
            })?;
        }
        report.print(&result)
    }

    /// From 0 to the last generation, evenly apart but for the last.
    fn frame_generations(&self) -> Vec<u128> {
        let apart = self.generations.div_ceil(u128::from(self.frames) - 1).max(1);
        let frames = 0..=self.generations.div_ceil(apart);
        frames.map(|frame| frame.saturating_mul(apart).min(self.generations)).collect()
    }
}
