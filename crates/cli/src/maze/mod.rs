//! `gridlab maze`.

mod book;
mod input;
mod metered;
mod new;
mod output;
mod recipe;
mod silhouette;
mod solve;
mod stats;
mod style;

use std::error::Error;
use std::str::FromStr;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use maze_core::{AnyMaze, MazeLike};
use serde_json::{Value, json};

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
    /// Make a PDF of mazes to print, with an answer key
    #[command(after_help = book::EXAMPLES)]
    Book(book::Book),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::New(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Book(command) => command.run(),
        }
    }
}

/// The keys of a report that give a maze's size.
fn dimensions(maze: &AnyMaze) -> Value {
    match maze {
        AnyMaze::Square(maze) => json!({"width": maze.width(), "height": maze.height()}),
        AnyMaze::Graph(maze) => json!({
            "tiling": maze.tiling().name(),
            "width": maze.tiling().size().map(|size| size.0),
            "height": maze.tiling().size().map(|size| size.1),
            "rings": maze.tiling().rings(),
            "levels": maze.tiling().levels(),
            "cells": maze.cell_count(),
        }),
    }
}

/// The keys of one JSON object, and then those of another.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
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
