//! `gridlab life`.

mod census;
mod claim;
mod image;
mod info;
mod memory;
mod objects;
mod output;
mod partial;
mod pattern_census;
mod patterns;
mod run;
mod series;
mod source;
pub(crate) mod values;
mod watch;

use automata_core::Bounds;
use serde_json::{Value, json};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run a pattern for some generations
    Run(run::Arguments),
    /// Find whether a pattern is a still life, an oscillator or a spaceship, or dies or grows
    Info(info::Arguments),
    /// Run a pattern until it settles, and count the objects that it leaves
    Objects(objects::Arguments),
    /// Count the objects that many random soups leave, as apgsearch does
    Census(census::Arguments),
    /// List the built-in patterns
    Patterns(patterns::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Run(arguments) => arguments.run(),
            Self::Info(arguments) => arguments.run(),
            Self::Objects(arguments) => arguments.run(),
            Self::Census(arguments) => arguments.run(),
            Self::Patterns(arguments) => arguments.run(),
        }
    }
}

fn bounds_json(bounds: Option<Bounds>) -> Value {
    bounds.map_or(Value::Null, |bounds| {
        json!({ "x": bounds.left(), "y": bounds.top(), "width": bounds.width(), "height": bounds.height() })
    })
}
