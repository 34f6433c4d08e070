//! `gridlab life parent`.

use std::time::Instant;

use anyhow::Result;
use life_search::{Ancestry, Error, ParentCases, ParentSearch};
use serde_json::json;

use super::checkpoint::{Checkpoint, warn_if_unsaved};
use super::search_options::SearchOptions;
use super::source::Source;
use crate::progress::Progress;
use crate::{files, options};

const EXAMPLES: &str = "\
Examples:
  gridlab life parent --pattern glider
  gridlab life parent drawing.rle -g 2 --margin 3 -o grandparent.rle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("engine", |flag| flag.hide(true)), mut_arg("memory", |flag| flag.hide(true)))]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// How many generations to go back
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    generations: usize,
    /// How many cells the ancestor may reach beyond the pattern's bounds
    #[arg(long, value_name = "N", default_value_t = 2)]
    margin: usize,
    #[command(flatten)]
    options: SearchOptions,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let paths = self.options.path().zip(self.source.file());
        if paths.is_some_and(|(output, input)| files::is_over_input(output, input)) {
            return Err(options::usage_error("-o would replace the pattern; give it another name"));
        }
        self.options.prepare(false)?;
        let (child, seed) = self.source.pattern()?;
        let search =
            ParentSearch::new(&child).with_generations(self.generations).with_margin(self.margin);
        let mut state = Checkpoint::new(self.options.state.as_deref(), |it: &ParentCases, file| {
            Ok(it.write(file)?)
        });
        let mut cases =
            state.resume(search.start()?, self.options.path(), |it, file| Ok(it.resume(file)?))?;
        let started = Instant::now();
        let (ancestry, saved) = state.around(&mut cases, |cases, state| {
            let mut bar = Progress::new();
            cases.finish_with(|cases| {
                bar.spin(|| {
                    format!("{} dead ends; open cases: {}", cases.dead_ends(), cases.open_cases())
                });
                state.watch(cases, &bar)
            })
        })?;
        let (outcome, patterns) = match ancestry {
            Ok(Ancestry::Found(ancestor)) => ("found", vec![ancestor.to_string()]),
            Ok(Ancestry::GardenOfEden) => ("garden-of-eden", Vec::new()),
            Ok(_) => ("none", Vec::new()),
            Err(Error::Cancelled) => {
                return saved.and(Err(state.stopped("no answer yet", "--state")));
            }
            Err(error) => return Err(error.into()),
        };
        warn_if_unsaved(saved);
        let seconds = started.elapsed().as_secs_f64();
        let summary =
            json!({ "outcome": outcome, "margin": self.margin, "seed": seed, "seconds": seconds });
        self.options.print(summary, patterns)
    }
}
