//! `gridlab maze`.

mod image;
mod mask;
mod new;
mod output;
mod solve;
mod stats;

use std::error::Error;
use std::path::Path;
use std::str::FromStr;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use maze_core::{Maze, Position};
use serde_json::{Value, json};

use crate::files;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Generate a maze
    #[command(after_help = new::EXAMPLES)]
    New(new::New),
    /// Find a way from the start of a maze to a goal
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Solve),
    /// Count a maze's dead ends, junctions, loops and regions
    #[command(after_help = stats::EXAMPLES)]
    Stats(stats::Stats),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::New(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Stats(command) => command.run(),
        }
    }
}

fn read_maze(path: &Path) -> Result<Maze> {
    files::read(path, |source| Ok(Maze::read(source)?))
}

fn pair(at: Position) -> Value {
    json!([at.x, at.y])
}

/// Parses a choice by the library's rules, and lists the names for the help and for completion.
#[derive(Clone)]
struct Named<T: 'static> {
    choices: &'static [T],
    name: fn(T) -> &'static str,
}

impl<T> TypedValueParser for Named<T>
where
    T: FromStr<Err: Error + Send + Sync> + Copy + Send + Sync,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.choices.iter().map(|&choice| PossibleValue::new((self.name)(choice)))))
    }
}
