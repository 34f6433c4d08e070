//! `gridlab life run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use automata_core::{Pattern, Universe};
use serde_json::{Value, json};

use super::image::{Extent, Framing};
use super::output::{Output, check_name, write_pattern};
use super::partial::Run;
use super::series::{Rows, Series};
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
    /// Threads for a large run [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::at_least_one)]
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
        let paths = || self.output.as_deref().into_iter().chain(self.series.path());
        let report = Report::choose(self.json, paths().any(files::is_stdout))?;
        let output = self
            .output
            .as_deref()
            .map(|path| self.format.map_or_else(|| Output::for_path(path), Ok))
            .transpose()?;
        if self.framing.is_given() && matches!(output, Some(Output::Pattern(_))) {
            return Err(options::usage_error("--crop and --scale are for a .png or a .gif"));
        }
        self.check_names(output)?;
        paths().try_for_each(files::prepare)?;
        options::use_threads(self.threads)?;
        let (pattern, seed) = self.source.pattern()?;

        let started = Instant::now();
        let mut universe = self.source.universe(&pattern)?;
        let target = self.output.as_deref().zip(output);
        let last_generation = universe.generation().saturating_add(self.generations);
        if let Some((path, output)) = target {
            let is_over_input = self.source.file().is_some_and(|it| files::is_over_input(path, it));
            if is_over_input && universe.dropped_cells() > 0 {
                anyhow::bail!("saving over the input would lose those cells; give -o another name");
            }
            let checked = match output {
                Output::Pattern(format) => {
                    format.check(universe.rule(), last_generation).map_err(Into::into)
                }
                Output::Png | Output::Gif => self.framing.check(&universe),
            };
            checked.with_context(|| files::cannot_write(path))?;
        }
        let mut rows = self.series.begin(&universe, self.generations, target.is_none())?;
        // Only a GIF needs the first generation again.
        let first = (output == Some(Output::Gif)).then_some(pattern);
        let work = |universe: &mut Universe, rows: &mut Option<Rows<'_>>| {
            let extent = self.advance(universe, rows.as_mut(), output)?;
            let result = describe(universe, seed, started.elapsed());
            // The pattern is worth more, so a series that fails must not keep it from its file.
            let series = rows.take().map_or(Ok(()), |rows| rows.finish(universe, None));
            if let Some((path, output)) = target {
                self.write(path, output, universe, first.as_ref(), &extent)?;
            }
            series.map(|()| result)
        };
        let result = match paths().find(|path| files::is_regular(path)) {
            Some(namesake) => {
                let inputs = [self.source.file(), self.series.earlier_rows()];
                let run = Run {
                    namesake,
                    output: self.output.as_deref(),
                    inputs,
                    last_generation,
                    is_gif: first.is_some(),
                };
                run.keep_if_stopped(&mut universe, rows, work)
            }
            None => work(&mut universe, &mut rows),
        };
        report.print(&result.map_err(|error| self.source.explain(error))?)
    }

    /// Refuses an output that would take the place of an input or of the other output. Only a
    /// pattern may replace the pattern that it came from.
    fn check_names(&self, kind: Option<Output>) -> Result<()> {
        let (output, series) = (self.output.as_deref(), self.series.path());
        let picture = output.filter(|_| !matches!(kind, Some(Output::Pattern(_))));
        if output.zip(series).is_some_and(|(output, series)| files::collide(output, series)) {
            return Err(options::usage_error("--series and -o need a file each"));
        }
        for (what, path, input) in [
            ("the series", series, self.source.file()),
            ("the picture", picture, self.source.file()),
            ("the result", output, self.series.earlier_rows()),
        ] {
            path.map_or(Ok(()), |path| files::spare_input(what, path, input))?;
        }
        series.map_or(Ok(()), |path| check_name(path, "a series", "csv"))
    }

    /// Runs to the end, and returns what a picture has to show.
    fn advance(
        &self,
        universe: &mut Universe,
        rows: Option<&mut Rows<'_>>,
        output: Option<Output>,
    ) -> Result<Extent> {
        let is_gif = output == Some(Output::Gif);
        let stops = if is_gif { self.frame_generations() } else { vec![self.generations] };
        let mut extent = Extent::default();
        let arrive = |universe: &Universe| {
            if is_gif || output == Some(Output::Png) {
                extent.include(universe);
            }
            Ok(())
        };
        match rows {
            Some(rows) => rows.run_through(universe, &stops, arrive)?,
            None => super::watch::run_through(universe, &stops, arrive)?,
        }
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
        // HashLife takes a step for each 1 among the binary digits. So a huge interval is rounded up
        // to its first few, by too little to lose a frame.
        let digits = (self.frames.ilog2() + 2).max(8);
        let round = (apart >> 32 > 0).then(|| 1 << (apart.ilog2() + 1 - digits));
        let apart = round.and_then(|round| apart.checked_next_multiple_of(round)).unwrap_or(apart);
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
