//! `gridlab maze new`.

use std::iter;
use std::time::{Duration, Instant};

use anyhow::Result;
use maze_core::{Algorithm, BinaryTree, Eller, Solver};
use serde_json::{Value, json};

use super::ground::Ground;
use super::output::{Output, Target};
use super::recipe::Recipe;
use crate::options::{self, usage_error};
use crate::report::Report;

pub(super) const EXAMPLES: &str = "\
Examples:
  gridlab maze new --size 30x10 --seed 7
  gridlab maze new --size 40x56 --algorithm wilson -o puzzle.svg
  gridlab maze new --size 40x30 --algorithm prim --solution --heat-map -o answer.png
  gridlab maze new --mask heart.png --invert-mask --trim-mask --size 60x60 --braid 0.3
  gridlab maze new --tiling circle --rings 12 --algorithm wilson --openings -o round.svg
  gridlab maze new --size 16x12 --weave 0.5 --solution -o weave.gif
  gridlab maze new --size 20x1000000000 --algorithm eller --stream | less";

#[derive(clap::Args)]
pub(crate) struct New {
    #[command(flatten)]
    recipe: Recipe,
    /// Draw a shortest route
    #[arg(long)]
    solution: bool,
    /// Write rows as they are made, at any height (sidewinder, binary-tree and eller, as text)
    #[arg(long, conflicts_with_all = ["mask", "braid", "solution", "openings"])]
    stream: bool,
    #[command(flatten)]
    output: Output,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

/// The size of what was made, and how long that took.
type Made = (Value, Duration);

impl New {
    pub(super) fn run(self) -> Result<()> {
        self.recipe.check().and_then(|()| self.recipe.require_size())?;
        let target = self.output.target(!self.json)?;
        match (&target, self.recipe.size) {
            (Some(target), _) if !self.recipe.is_square() => target.require_any_tiling()?,
            (Some(target), Some(size)) => target.check_size(size)?,
            _ => {}
        }
        let report = Report::choose(self.json, target.as_ref().is_some_and(Target::is_stdout))?;
        options::use_threads(self.recipe.threads)?;

        let seed = options::seed_or_fresh(self.recipe.seed);
        let (size, time) = match (self.stream, target) {
            (true, Some(target)) => self.stream(seed, &target)?,
            (true, None) => return Err(usage_error("--stream with --json needs -o FILE")),
            (false, target) => self.generate(seed, target.as_ref())?,
        };
        let rest = json!({
            "algorithm": self.recipe.algorithm().name(),
            "seed": seed,
            "seconds": time.as_secs_f64(),
        });
        report.print(&super::joined(size, rest))
    }

    fn generate(&self, seed: u64, target: Option<&Target>) -> Result<Made> {
        let mask = self.recipe.read_mask()?;
        let started = Instant::now();
        let ground = self.recipe.ground(mask.as_ref(), seed)?;
        if let (Some(target), Ground::Tiling(tiling)) = (target, &ground) {
            target.check_tiling(tiling)?;
        }
        let is_animated = target.is_some_and(Target::is_animation);
        let carving = is_animated.then(|| ground.animate(&self.recipe, seed)).transpose()?;
        let maze = ground.carve(&self.recipe, seed)?;
        let made = (maze.dimensions(), started.elapsed());
        match (target, carving) {
            (Some(target), Some(carving)) => target.write_animation(match self.recipe.braid {
                _ if self.solution => carving.then(maze.animate(Solver::Bfs)?)?,
                Some(_) => carving.then(maze.still()?)?,
                None => carving,
            })?,
            (Some(target), None) => target.write(&maze.solved(self.solution)?)?,
            (None, _) => {}
        }
        Ok(made)
    }

    fn stream(&self, seed: u64, target: &Target) -> Result<Made> {
        let (width, height) = self.recipe.size.unwrap_or_default();
        let mut rows = match self.recipe.algorithm() {
            _ if !self.recipe.is_square() => {
                return Err(usage_error("--stream is for one level of squares"));
            }
            Algorithm::SideWinder => self.recipe.sidewinder().rows(width, height, seed)?,
            Algorithm::BinaryTree => BinaryTree::new().rows(width, height, seed)?,
            Algorithm::Eller => Eller::new().rows(width, height, seed)?,
            _ => return Err(usage_error("--stream is for sidewinder, binary-tree and eller")),
        };
        let mut time = Duration::ZERO;
        let timed_rows = iter::from_fn(|| {
            let started = Instant::now();
            rows.next().inspect(|_| time += started.elapsed())
        });
        target.write_rows(timed_rows, height)?;
        Ok((json!({"width": width, "height": height}), time))
    }
}
