//! `gridlab life info`.

use anyhow::Result;
use automata_core::Analysis;
use serde_json::json;

use super::source::Source;
use super::watch::{stopped_at, watch};
use super::{bounds_json, values};
use crate::interrupt;
use crate::progress::Progress;
use crate::report::Report;

const EXAMPLES: &str = "\
Examples:
  gridlab life info --pattern loafer
  gridlab life info oscillator.rle --max-generations 100000 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// How many generations to look ahead
    #[arg(long, value_name = "N", default_value_t = Analysis::DEFAULT_GENERATIONS, value_parser = values::generations::<u64>)]
    max_generations: u64,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let (pattern, seed) = self.source.pattern()?;
        let universe = self.source.universe(&pattern)?;
        let mut reached = universe.generation();
        let analysis = interrupt::deferred(|| {
            let mut bar = Progress::new();
            universe.analyse_with(self.max_generations, |progress| {
                reached = progress.generation();
                watch(&mut bar, progress.share(), reached)
            })
        });
        let analysis = analysis.map_err(|error| stopped_at(reached, error))?;
        let mut result = json!({
            "name": pattern.name(),
            "author": pattern.author(),
            "population": universe.population(),
            "bounds": bounds_json(universe.bounds()),
            "rule": universe.rule().to_string(),
            "kind": analysis.kind().to_string(),
            "period": analysis.period(),
            "displacement": analysis.displacement(),
            "settles_at": analysis.settles_at(),
            "population_settles_at": analysis.population_settles_at(),
        });
        if let Some(seed) = seed {
            result["seed"] = seed.into();
        }
        Report::choose(self.json, false)?.print(&result)
    }
}
