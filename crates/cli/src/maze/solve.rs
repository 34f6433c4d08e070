//! `gridlab maze solve`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use maze_core::{Maze, Position, Solution, Solver, TextFormat};
use serde_json::json;

use super::output::{Output, Target};
use super::{Named, pair, read_maze};
use crate::progress::Progress;
use crate::report::Report;

pub(super) const EXAMPLES: &str = "\
Examples:
  gridlab maze solve maze.txt
  gridlab maze solve contest.txt --solver flood-fill --format unicode
  gridlab maze solve arena.map --solver a-star --from 1,1 --to 40,25 -o route.png
  gridlab maze new --size 30x10 | gridlab maze solve - -o -";

const STEPS_BETWEEN_UPDATES: usize = 1 << 16;

#[derive(clap::Args)]
pub(crate) struct Solve {
    /// A maze of posts and walls, a tile file or a MovingAI map; - is standard input
    file: PathBuf,
    /// The solver
    #[arg(long, value_name = "S", default_value_t, value_parser = Named { choices: Solver::ALL, name: Solver::name })]
    solver: Solver,
    /// Start here, counting from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = position)]
    from: Option<Position>,
    /// End here; repeat it for several goals
    #[arg(long, value_name = "X,Y", value_parser = position)]
    to: Vec<Position>,
    #[command(flatten)]
    output: Output,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn position(text: &str) -> Result<Position, String> {
    let place =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    place.map(Position::from).ok_or_else(|| "expected a column and a row, such as 3,0".to_owned())
}

impl Solve {
    pub(super) fn run(self) -> Result<()> {
        let target = self.output.target(!self.json && self.output.is_described())?;
        let report = Report::choose(self.json, target.as_ref().is_some_and(Target::is_stdout))?;
        let mut maze = read_maze(&self.file)?;
        if let Some(start) = self.from {
            maze.set_start(start).context("--from")?;
        }
        if !self.to.is_empty() {
            maze.set_goals(self.to).context("--to")?;
        }

        let started = Instant::now();
        let solution = solve_with_progress(self.solver, &maze)?;
        let seconds = started.elapsed().as_secs_f64();

        if let Some(target) = target {
            let like_input =
                if maze.is_tile_map() { TextFormat::Tiles } else { TextFormat::Unicode };
            target.write(&maze, solution.route(), like_input)?;
        }
        report.print(&json!({
            "solver": self.solver.name(),
            "outcome": solution.outcome().to_string(),
            "start": pair(maze.start()),
            "goal": solution.route().last().copied().map(pair),
            "route": solution.length(),
            "walked": solution.walked(),
            "seconds": seconds,
        }))
    }
}

fn solve_with_progress(solver: Solver, maze: &Maze) -> Result<Solution> {
    // A walker that has to go everywhere takes each passage twice.
    let passes =
        if matches!(solver, Solver::Bfs | Solver::AStar | Solver::DeadEnd) { 1.0 } else { 2.0 };
    let most =
        passes * maze.mask().map_or(maze.width() * maze.height(), |mask| mask.open_count()) as f64;
    let mut search = solver.steps(maze)?;
    let mut progress = Progress::new();
    while search.nth(STEPS_BETWEEN_UPDATES).is_some() {
        let walked = search.walked();
        progress.show((walked as f64 / most).min(1.0), || format!("{walked} steps"));
    }
    Ok(search.solution()?)
}
