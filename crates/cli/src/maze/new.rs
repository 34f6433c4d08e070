//! `gridlab maze new`.

use std::io::{self, IsTerminal};
use std::iter;
use std::time::{Duration, Instant};

use anyhow::Result;
use maze_core::{AnyMaze, Drawing, Error, MazeFormat, Recipe, Solver};
use serde_json::{Value, json};

use super::output::{Output, Target};
use super::recipe::{Choices, explained};
use crate::options::{self, usage_error};
use crate::progress::Progress;
use crate::report::Report;

pub(super) const EXAMPLES: &str = "\
Examples:
  gridlab maze new --size 30x10 --seed 7
  gridlab maze new --size 40x56 --algorithm wilson -o puzzle.svg
  gridlab maze new --size 40x30 --algorithm prim --solution --heat-map -o answer.png
  gridlab maze new --mask heart.png --invert-mask --trim-mask --size 60x60 --braid 0.3
  gridlab maze new --text ANNA --difficulty hard --openings -o anna.png
  gridlab maze new --tiling circle --rings 12 --algorithm wilson --openings -o round.svg
  gridlab maze new --size 16x12 --weave 0.5 --solution -o weave.gif
  gridlab maze new --size 20x1000000000 --algorithm eller --stream | less";

#[derive(clap::Args)]
pub(crate) struct New {
    #[command(flatten)]
    choices: Choices,
    /// Draw a shortest route
    #[arg(long)]
    solution: bool,
    /// Write rows as they are made, at any height (sidewinder, binary-tree and eller, as text)
    #[arg(long, conflicts_with_all = ["mask", "text", "difficulty", "braid", "solution", "openings"])]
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
        self.choices.require_size()?;
        let target = self.output.target(!self.json)?;
        let report = Report::choose(self.json, target.as_ref().is_some_and(Target::is_stdout))?;
        target.iter().try_for_each(|target| self.choices.spare_inputs(target.path()))?;
        options::use_threads(self.choices.threads)?;

        let recipe = self.choices.recipe(self.choices.read_mask(&self.choices.read_font()?)?)?;
        let seed = options::seed_or_fresh(self.choices.seed);
        let (size, time) = match (self.stream, target) {
            (true, Some(target)) => stream(&recipe, seed, &target)?,
            (true, None) => return Err(usage_error("--stream with --json needs -o FILE")),
            (false, target) => self.generate(&recipe, seed, target.as_ref())?,
        };
        let rest = json!({
            "algorithm": recipe.algorithm().name(),
            "seed": seed,
            "seconds": time.as_secs_f64(),
        });
        report.print(&super::joined(size, rest))
    }

    fn generate(&self, recipe: &Recipe, seed: u64, target: Option<&Target>) -> Result<Made> {
        let explain = |error| explained(error, recipe);
        // A contest's formats have no ends but its own, so a maze that is made for one gets those.
        let is_contest = matches!(
            target.and_then(Target::named_format),
            Some(MazeFormat::Maz | MazeFormat::Num)
        );
        let with_ends = |mut made: Result<AnyMaze, Error>| {
            if let (Ok(AnyMaze::Square(maze)), true) = (&mut made, is_contest) {
                maze.set_contest_ends()?;
            }
            made.map_err(explain)
        };
        let format =
            target.map(|to| to.format_for(&with_ends(recipe.uncarved(seed))?, self.solution));
        let target = target.zip(format.transpose()?);

        let (started, mut progress) = (Instant::now(), Progress::new());
        let seed = self.choices.chosen_seed(recipe, seed)?;
        // Edit by edit is slower, so it is only for where someone may be waiting on the progress bar.
        let maze = with_ends(match io::stderr().is_terminal() {
            true => recipe
                .generate_with_progress(seed, |share| progress.show(share, || "carving".into())),
            false => recipe.generate(seed),
        })?;
        drop(progress);
        let made = (super::dimensions(&maze), started.elapsed());
        match target {
            Some((target, MazeFormat::Gif)) => {
                let carving = recipe.steps(seed)?.animate()?;
                target.write_animation(match self.choices.braid {
                    _ if self.solution => carving.then(Solver::Bfs.steps(&maze)?.animate()?)?,
                    Some(_) => carving.then(Drawing::new(&maze).still()?)?,
                    None => carving,
                })?;
            }
            Some((target, format)) => {
                let solution = self.solution.then(|| Solver::Bfs.solve(&maze)).transpose()?;
                target.write(
                    &maze,
                    solution.as_ref().map_or(&[], |found| found.route()),
                    format,
                )?;
            }
            None => {}
        }
        Ok(made)
    }
}

fn stream(recipe: &Recipe, seed: u64, target: &Target) -> Result<Made> {
    let (width, height) = recipe.size();
    let mut rows = recipe.rows(seed).map_err(|error| explained(error, recipe))?;
    let mut time = Duration::ZERO;
    let timed_rows = iter::from_fn(|| {
        let started = Instant::now();
        rows.next().inspect(|_| time += started.elapsed())
    });
    target.write_rows(timed_rows, height)?;
    Ok((json!({"width": width, "height": height}), time))
}
