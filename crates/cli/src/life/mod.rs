//! `gridlab life`.

mod census;
mod checkpoint;
mod claim;
mod image;
mod info;
mod memory;
mod objects;
mod output;
mod parent;
mod partial;
mod pattern_census;
mod patterns;
mod run;
mod search;
mod search_options;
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
    /// Search a box for a still life, an oscillator or a spaceship, or prove that it has none
    Search(search::Arguments),
    /// Find a pattern's parent or earlier ancestor, or prove that it is a Garden of Eden
    Parent(parent::Arguments),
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
            Self::Search(arguments) => arguments.run(),
            Self::Parent(arguments) => arguments.run(),
            Self::Patterns(arguments) => arguments.run(),
        }
    }
}

fn bounds_json(bounds: Option<Bounds>) -> Value {
    bounds.map_or(Value::Null, |bounds| {
        json!({ "x": bounds.left(), "y": bounds.top(), "width": bounds.width(), "height": bounds.height() })
    })
}
