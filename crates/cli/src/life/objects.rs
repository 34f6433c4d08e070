//! `gridlab life objects`.

use std::io::{self, Write};

use anyhow::Result;
use automata_core::{ObjectCount, Objects};
use serde_json::{Value, json};

use super::source::Source;
use super::values;
use super::watch::{stopped_at, watch};
use crate::interrupt;
use crate::progress::Progress;
use crate::report::{self, Report};

const EXAMPLES: &str = "\
Examples:
  gridlab life objects --pattern acorn
  gridlab life objects --soup-id gridlab-a4 --symmetry D4_+1 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
// Separating has an engine of its own, with fixed limits.
#[command(mut_arg("engine", |it| it.hide(true)), mut_arg("memory", |it| it.hide(true)))]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// When to give up on a pattern that does not settle
    #[arg(long, value_name = "N", default_value_t = Objects::DEFAULT_GENERATIONS, value_parser = values::generations::<u64>)]
    max_generations: u64,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let (pattern, seed) = self.source.pattern()?;
        let mut reached = None;
        let objects = interrupt::deferred(|| {
            let mut bar = Progress::new();
            pattern.objects_with(self.max_generations, |generations| {
                let generation = pattern.generation().saturating_add(generations.into());
                reached = Some(generation);
                watch(&mut bar, generations as f64 / self.max_generations as f64, generation)
            })
        });
        let objects = objects.map_err(|error| match reached {
            Some(generation) => stopped_at(generation, error),
            None => error.into(),
        })?;
        if !objects.has_settled() {
            let grows = objects.counts().iter().any(|object| object.apgcode().starts_with("yl"));
            let (fate, advice) = if grows {
                ("grows", "these are its objects at that time")
            } else {
                ("has not settled", "a higher --max-generations allows it more work")
            };
            let generations = objects.generations();
            report::warn(format_args!(
                "after {generations} generations the pattern {fate}; {advice}"
            ));
        }
        if self.json {
            let mut result = json!({
                "rule": pattern.rule().to_string(),
                "settled": objects.has_settled(),
                "generations": objects.generations(),
                "objects": objects.counts().iter().map(object_json).collect::<Value>(),
            });
            if let Some(seed) = seed {
                result["seed"] = seed.into();
            }
            return Report::Json.print(&result);
        }
        if let Some(seed) = seed {
            report::tell(format_args!("seed {seed}"));
        }
        let row = |object: &ObjectCount| {
            [&object.count().to_string(), object.name().unwrap_or_default(), object.apgcode()]
                .map(str::to_owned)
        };
        let table =
            report::columns(["count", "name", "apgcode"], 1, objects.counts().iter().map(row));
        Ok(writeln!(io::stdout(), "{table}")?)
    }
}

pub(super) fn object_json(object: &ObjectCount) -> Value {
    json!({ "apgcode": object.apgcode(), "count": object.count(), "name": object.name() })
}
