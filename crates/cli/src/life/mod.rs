//! `gridlab life`.

mod image;
mod info;
mod patterns;
mod run;
mod source;
mod values;
mod watch;

use automata_core::Bounds;
use serde_json::{Value, json};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run a pattern for some generations
    Run(run::Arguments),
    /// Find whether a pattern is a still life, an oscillator or a spaceship, or dies
    Info(info::Arguments),
    /// List the built-in patterns
    Patterns(patterns::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Run(arguments) => arguments.run(),
            Self::Info(arguments) => arguments.run(),
            Self::Patterns(arguments) => arguments.run(),
        }
    }
}

fn bounds_json(bounds: Option<Bounds>) -> Value {
    bounds.map_or(Value::Null, |bounds| {
        json!({ "x": bounds.left(), "y": bounds.top(), "width": bounds.width(), "height": bounds.height() })
    })
}
