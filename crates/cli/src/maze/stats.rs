//! `gridlab maze stats`.

use std::time::Instant;

use anyhow::Result;
use maze_core::MazeLike;
use serde_json::json;

use super::input::Input;
use super::{dimensions, joined};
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
        let maze = self.input.read()?;
        let started = Instant::now();
        let stats = maze.stats()?;
        let longest_path = stats.is_perfect().then(|| maze.longest_path()).transpose()?;
        let counts = json!({
            "cells": stats.cells(),
            "passages": stats.passages(),
            "dead_ends": stats.dead_ends(),
            "junctions": stats.junctions(),
            "loops": stats.loops(),
            "regions": stats.regions(),
            "perfect": stats.is_perfect(),
            "solution_length": stats.solution_length(),
            "longest_path": longest_path.map(|path| path.len() - 1),
            "difficulty": maze.difficulty()?,
            "seconds": started.elapsed().as_secs_f64(),
        });
        Report::choose(self.json, false)?.print(&joined(dimensions(&maze), counts))
    }
}
