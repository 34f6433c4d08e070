//! `gridlab maze stats`.

use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::any::AnyMaze;
use super::input::Input;
use super::joined;
use crate::report::Report;

pub(super) const EXAMPLES: &str = "\
Examples:
  gridlab maze stats maze.txt
  gridlab maze new --size 100x100 --algorithm prim | gridlab maze stats - --json";

#[derive(clap::Args)]
pub(crate) struct Stats {
    #[command(flatten)]
    input: Input,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub(super) fn run(self) -> Result<()> {
        let maze = self.input.read(false)?;
        let started = Instant::now();
        let stats = match &maze {
            AnyMaze::Square(maze) => maze.stats(),
            AnyMaze::Graph(maze) => maze.stats(),
        }?;
        let longest_path = match &maze {
            _ if !stats.is_perfect() => None,
            AnyMaze::Square(maze) => Some(maze.longest_path()?.len() - 1),
            AnyMaze::Graph(maze) => Some(maze.longest_path()?.len() - 1),
        };
        let counts = json!({
            "cells": stats.cells(),
            "passages": stats.passages(),
            "dead_ends": stats.dead_ends(),
            "junctions": stats.junctions(),
            "loops": stats.loops(),
            "regions": stats.regions(),
            "perfect": stats.is_perfect(),
            "solution_length": stats.solution_length(),
            "longest_path": longest_path,
            "seconds": started.elapsed().as_secs_f64(),
        });
        Report::choose(self.json, false)?.print(&joined(maze.dimensions(), counts))
    }
}
