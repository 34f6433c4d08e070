//! `gridlab maze new`.

use std::io::{self, IsTerminal};
use std::iter;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use maze_core::{
    Algorithm, BinaryTree, Eller, Error, Generator, GrowingTree, Mask, Maze, SideWinder, Solver,
    Steps, Strategy, TextFormat,
};
use serde_json::json;

use super::output::{Output, Target};
use super::{Named, mask};
use crate::options::{self, usage_error};
use crate::progress::Progress;
use crate::report::Report;

pub(super) const EXAMPLES: &str = "\
Examples:
  gridlab maze new --size 30x10 --seed 7
  gridlab maze new --size 40x56 --algorithm wilson -o puzzle.svg
  gridlab maze new --size 40x30 --algorithm prim --solution --heat-map -o answer.png
  gridlab maze new --mask heart.png --size 60x60 --algorithm backtracker --braid 0.3
  gridlab maze new --size 20x1000000000 --algorithm eller --stream | less";

const EDITS_BETWEEN_UPDATES: usize = 1 << 10;

#[derive(clap::Args)]
pub(crate) struct New {
    /// Cells across and down; a mask is scaled to it
    #[arg(long, value_name = "WxH", value_parser = options::size, required_unless_present = "mask")]
    size: Option<(usize, usize)>,
    /// The generator
    #[arg(long, value_name = "A", default_value_t, value_parser = Named { choices: Algorithm::ALL, name: Algorithm::name })]
    algorithm: Algorithm,
    /// The same seed gives the same maze [default: a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads for sidewinder and binary-tree [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Remove this share of the dead ends, from 0 to 1, by making loops
    #[arg(long, value_name = "P", value_parser = options::share)]
    braid: Option<f64>,
    /// The chance that sidewinder carves east, or that growing-tree takes its newest cell
    #[arg(long, value_name = "P", value_parser = options::share)]
    bias: Option<f64>,
    /// Put sidewinder's corridor on top, as textbooks do
    #[arg(long)]
    textbook: bool,
    /// Which cell growing-tree carves from [default: mixed]
    #[arg(long, value_name = "S", value_parser = Named { choices: Strategy::ALL, name: Strategy::name })]
    strategy: Option<Strategy>,
    /// A shape: text in which # or X is solid, or a PNG in which dark is solid
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// Swap the mask's open and solid cells
    #[arg(long, requires = "mask")]
    invert_mask: bool,
    /// Use the largest piece of a mask that is in several
    #[arg(long, requires = "mask")]
    largest_piece: bool,
    /// Draw a shortest route
    #[arg(long)]
    solution: bool,
    /// Write rows as they are made, at any height (sidewinder, binary-tree and eller, as text)
    #[arg(long, conflicts_with_all = ["mask", "braid", "solution"])]
    stream: bool,
    #[command(flatten)]
    output: Output,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

/// The size of what was made, and how long that took.
type Made = ((usize, usize), Duration);

impl New {
    pub(super) fn run(self) -> Result<()> {
        self.check_options()?;
        let target = self.output.target(!self.json)?;
        let report = Report::choose(self.json, target.as_ref().is_some_and(Target::is_stdout))?;
        options::use_threads(self.threads)?;

        let seed = options::seed_or_fresh(self.seed);
        let ((width, height), time) = match (self.stream, target) {
            (true, Some(target)) => self.stream(seed, &target)?,
            (true, None) => return Err(usage_error("--stream with --json needs -o FILE")),
            (false, target) => self.generate(seed, target.as_ref())?,
        };
        report.print(&json!({
            "width": width,
            "height": height,
            "algorithm": self.algorithm.name(),
            "seed": seed,
            "seconds": time.as_secs_f64(),
        }))
    }

    fn check_options(&self) -> Result<()> {
        let is_sidewinder = self.algorithm == Algorithm::SideWinder;
        let is_tree = self.algorithm == Algorithm::GrowingTree;
        let is_mixed_tree = is_tree && self.strategy.unwrap_or_default() == Strategy::Mixed;
        if self.textbook && !is_sidewinder {
            Err(usage_error("--textbook is for sidewinder only"))
        } else if self.strategy.is_some() && !is_tree {
            Err(usage_error("--strategy needs --algorithm growing-tree"))
        } else if self.bias.is_some() && !is_sidewinder && !is_mixed_tree {
            Err(usage_error("--bias is for sidewinder, or growing-tree with the mixed strategy"))
        } else {
            Ok(())
        }
    }

    fn sidewinder(&self) -> SideWinder {
        let form = if self.textbook { SideWinder::new().textbook() } else { SideWinder::new() };
        self.bias.map_or(form, |bias| form.with_bias(bias))
    }

    fn generator(&self) -> Box<dyn Generator> {
        match self.algorithm {
            Algorithm::SideWinder => Box::new(self.sidewinder()),
            Algorithm::GrowingTree => {
                let tree = GrowingTree::new().with_strategy(self.strategy.unwrap_or_default());
                Box::new(self.bias.map_or(tree, |bias| tree.with_bias(bias)))
            }
            other => Box::new(other),
        }
    }

    fn shape(&self) -> Result<Option<Mask>> {
        let Some(path) = &self.mask else { return Ok(None) };
        let mut mask = mask::read(path)?;
        if let Some((width, height)) = self.size {
            mask = mask.resized(width, height)?;
        }
        if self.invert_mask {
            mask = !mask;
        }
        Ok(Some(if self.largest_piece { mask.largest_piece()? } else { mask }))
    }

    fn generate(&self, seed: u64, target: Option<&Target>) -> Result<Made> {
        let mask = self.shape()?;
        let started = Instant::now();
        let mut maze = self.carve(mask.as_ref(), seed).map_err(|error| match error {
            Error::MaskInPieces { .. } => anyhow!("{error}; --largest-piece keeps the largest"),
            Error::MaskUnsupported => anyhow!("--algorithm {}: {error}", self.algorithm),
            other => other.into(),
        })?;
        if let Some(share) = self.braid {
            maze.braid(share, seed)?;
        }
        let time = started.elapsed();
        if let Some(target) = target {
            let solution = self.solution.then(|| Solver::Bfs.solve(&maze)).transpose()?;
            let route = solution.as_ref().map_or(&[][..], |solution| solution.route());
            target.write(&maze, route, TextFormat::Unicode)?;
        }
        Ok(((maze.width(), maze.height()), time))
    }

    /// Goes edit by edit, which is slower, only where someone may be waiting on the progress bar.
    fn carve(&self, mask: Option<&Mask>, seed: u64) -> Result<Maze, Error> {
        let (generator, (width, height)) = (self.generator(), self.size.unwrap_or_default());
        let is_quick = matches!(self.algorithm, Algorithm::SideWinder | Algorithm::BinaryTree);
        match (mask, io::stderr().is_terminal() && !is_quick) {
            (Some(mask), true) => generator.steps_masked(mask, seed).map(finish_with_progress),
            (Some(mask), false) => generator.generate_masked(mask, seed),
            (None, true) => generator.steps(width, height, seed).map(finish_with_progress),
            (None, false) => generator.generate(width, height, seed),
        }
    }

    fn stream(&self, seed: u64, target: &Target) -> Result<Made> {
        let (width, height) = self.size.unwrap_or_default();
        let mut rows = match self.algorithm {
            Algorithm::SideWinder => self.sidewinder().rows(width, height, seed)?,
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
        Ok(((width, height), time))
    }
}

fn finish_with_progress(mut steps: Steps) -> Maze {
    let maze = steps.maze();
    let cells = maze.mask().map_or(maze.width() * maze.height(), Mask::open_count);
    let mut progress = Progress::new();
    let mut edits = 0;
    while steps.nth(EDITS_BETWEEN_UPDATES - 1).is_some() {
        edits += EDITS_BETWEEN_UPDATES;
        progress.show(edits as f64 / cells as f64, || "carving".to_owned());
    }
    steps.finish()
}
