//! `gridlab life parent`.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;
use life_search::{Ancestry, Error, ParentSearch};
use serde_json::json;

use super::finds::Finds;
use super::source::Source;
use crate::interrupt::{self, Interrupted};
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
    finds: Finds,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let paths = self.finds.path().zip(self.source.file());
        if paths.is_some_and(|(output, input)| files::is_over_input(output, input)) {
            return Err(options::usage_error("-o would replace the pattern; give it another name"));
        }
        self.finds.prepare(false)?;
        let (child, seed) = self.source.pattern()?;
        let search =
            ParentSearch::new(&child).with_generations(self.generations).with_margin(self.margin);
        let (started, mut bar) = (Instant::now(), Progress::new());
        let ancestry = interrupt::deferred(|| {
            search.run_with(|dead_ends| {
                bar.spin(|| format!("{dead_ends} dead ends"));
                if interrupt::pressed() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        });
        drop(bar);
        let (outcome, patterns) = match ancestry {
            Ok(Ancestry::Found(ancestor)) => ("found", vec![ancestor.to_string()]),
            Ok(Ancestry::GardenOfEden) => ("garden-of-eden", Vec::new()),
            Ok(_) => ("none", Vec::new()),
            Err(Error::Cancelled) => {
                return Err(anyhow::Error::new(Interrupted).context("stopped with no answer yet"));
            }
            Err(error) => return Err(error.into()),
        };
        let seconds = started.elapsed().as_secs_f64();
        let summary =
            json!({ "outcome": outcome, "margin": self.margin, "seed": seed, "seconds": seconds });
        self.finds.print(summary, patterns)
    }
}
