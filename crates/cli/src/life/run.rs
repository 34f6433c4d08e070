//! `gridlab life run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use automata_core::{Pattern, Universe};
use serde_json::{Value, json};

use super::image::{Extent, Framing};
use super::output::{Output, write_pattern};
use super::partial::Run;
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
        self.output
            .as_deref()
            .into_iter()
            .chain(self.series.path())
            .try_for_each(files::prepare)?;
        options::use_threads(self.threads)?;
        let (pattern, seed) = self.source.pattern()?;

        let started = Instant::now();
        let mut universe = self.source.universe(&pattern)?;
        let target = self.output.as_deref().zip(output);
        if let Some((path, output)) = target {
            self.check(output, &universe).with_context(|| files::cannot_write(path))?;
        }
        let last_generation = universe.generation().saturating_add(self.generations);
        // Only a GIF needs the first generation again.
        let first = (output == Some(Output::Gif)).then_some(pattern);
        let work = |universe: &mut Universe| {
            let extent = self.advance(universe, output)?;
            let result = describe(universe, seed, started.elapsed());
            if let Some((path, output)) = target {
                self.write(path, output, universe, first.as_ref(), &extent)?;
            }
            Ok(result)
        };
        let result = match self.output.as_deref().filter(|path| files::is_regular(path)) {
            Some(output) => {
                let input = self.source.file();
                Run { output, input, last_generation }.keep_if_stopped(&mut universe, work)
            }
            None => work(&mut universe),
        };
        report.print(&result.map_err(|error| self.source.explain(error, universe.memory_used()))?)
    }

    /// Whatever is known to be wrong with the output before the run.
    fn check(&self, output: Output, universe: &Universe) -> Result<()> {
        match output {
            Output::Pattern(format) => Ok(format.check_rule(universe.rule())?),
            Output::Png | Output::Gif => self.framing.check(universe),
        }
    }

    /// Runs to the end, and returns what a picture has to show.
    fn advance(&self, universe: &mut Universe, output: Option<Output>) -> Result<Extent> {
        let is_gif = output == Some(Output::Gif);
        let stops = if is_gif { self.frame_generations() } else { vec![self.generations] };
        let mut extent = Extent::default();
        self.series.run_through(universe, &stops, |universe| {
            if is_gif || output == Some(Output::Png) {
                extent.include(universe);
            }
            Ok(())
        })?;
        Ok(extent)
    }

    fn write(
        &self,
        path: &Path,
        output: Output,
        last: &Universe,
        first: Option<&Pattern>,
        extent: &Extent,
    ) -> Result<()> {
        match (output, first) {
            (Output::Pattern(format), _) => write_pattern(&last.to_pattern()?, format, path),
            (_, None) => files::write(path, |file| self.framing.write_png(last, extent, file)),
            (_, Some(first)) => files::write(path, |file| {
                // The frames need the extent of the whole run, so it is run a second time.
                let mut again = Universe::with_options(first, self.source.options())?;
                self.framing.write_gif(&mut again, &self.frame_generations(), extent, file)
            }),
        }
    }

    /// From 0 to the last generation, evenly apart but for the last.
    fn frame_generations(&self) -> Vec<u128> {
        let apart = self.generations.div_ceil(u128::from(self.frames) - 1).max(1);
        let frames = 0..=self.generations.div_ceil(apart);
        frames.map(|frame| frame.saturating_mul(apart).min(self.generations)).collect()
    }
}

fn describe(universe: &Universe, seed: Option<u64>, time: Duration) -> Value {
    let mut result = json!({
        "generation": universe.generation(),
        "population": universe.population(),
        "bounds": bounds_json(universe.bounds()),
        "rule": universe.rule().to_string(),
        "engine": universe.engine().to_string(),
        "seconds": time.as_secs_f64(),
    });
    if let Some(seed) = seed {
        result["seed"] = seed.into();
    }
    result
}
