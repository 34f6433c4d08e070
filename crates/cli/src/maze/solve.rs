//! `gridlab maze solve`.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use maze_core::{AnyMaze, MazeFormat, MazeLike, Outcome, Position, Router, Solver};
use serde_json::{Value, json};

use super::Named;
use super::input::Input;
use super::output::{Output, Target};
use crate::files;
use crate::options::usage_error;
use crate::progress::Progress;
use crate::report::{Report, number};

pub(super) const EXAMPLES: &str = "\
Examples:
  gridlab maze solve maze.txt
  gridlab maze solve contest.txt --mouse --solver flood-fill --format unicode
  gridlab maze solve pacman.lay --walls % --start-mark P --goal-mark .
  gridlab maze solve arena.map --diagonals --from 1,1 --to 40,25 -o route.png
  gridlab maze solve hexagons.json --solver right-hand -o walk.gif
  gridlab maze new --size 30x10 | gridlab maze solve - -o -";

const STEPS_BETWEEN_UPDATES: usize = 1 << 16;

#[derive(clap::Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    input: Input,
    /// The solver [default: bfs, or a-star with --diagonals]
    #[arg(long, value_name = "S", value_parser = Named { choices: Solver::ALL, name: Solver::name })]
    solver: Option<Solver>,
    /// Also move diagonally, at a cost of the root of 2, but cut no corner (a-star and dijkstra)
    #[arg(long)]
    diagonals: bool,
    /// Go from the bottom left to the centre, as in a micromouse contest
    #[arg(long)]
    mouse: bool,
    /// Start here, counting from 0,0 at the top left; on a tiling, also X,Y,LEVEL or a cell's number
    #[arg(long, value_name = "X,Y", value_parser = cell_address)]
    from: Option<CellAddress>,
    /// End here; repeat it for several goals
    #[arg(long, value_name = "X,Y", value_parser = cell_address)]
    to: Vec<CellAddress>,
    #[command(flatten)]
    output: Output,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
enum CellAddress {
    Cell(usize),
    OnLevel(Position, usize),
}

fn cell_address(text: &str) -> Result<CellAddress, String> {
    let numbers: Result<Vec<usize>, _> =
        text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[cell]) => Ok(CellAddress::Cell(cell)),
        Ok(&[x, y]) => Ok(CellAddress::OnLevel(Position::new(x, y), 0)),
        Ok(&[x, y, level]) => Ok(CellAddress::OnLevel(Position::new(x, y), level)),
        _ => Err(EXPECTED_POSITION.to_owned()),
    }
}

const EXPECTED_POSITION: &str = "expected a column and a row, such as 3,0";

impl CellAddress {
    fn cell(self, maze: &AnyMaze) -> Result<usize> {
        match (self, maze) {
            (Self::OnLevel(at, 0), AnyMaze::Square(square)) => {
                maze.cell(at, 0).with_context(|| {
                    let (width, height) = (square.width(), square.height());
                    format!(
                        "{at} is outside the maze, which is {width}x{height} and starts at (0, 0)"
                    )
                })
            }
            (_, AnyMaze::Square(_)) => {
                Err(usage_error(&format!("--from and --to in a square maze: {EXPECTED_POSITION}")))
            }
            (Self::Cell(cell), _) => Ok(cell),
            (Self::OnLevel(at, level), _) => maze
                .cell(at, level)
                .with_context(|| format!("there is no cell at {at} on level {level}")),
        }
    }
}

/// What a solver or a router found.
struct Found {
    outcome: Outcome,
    route: Vec<usize>,
    cost: Option<f64>,
    walked: u64,
}

impl Found {
    fn report(&self, solver: Solver, maze: &AnyMaze, started: Instant) -> Value {
        let name = |cell: usize| match maze {
            AnyMaze::Square(_) => json!(<(usize, usize)>::from(maze.position(cell))),
            AnyMaze::Graph(_) => json!(cell),
        };
        json!({
            "solver": solver.name(),
            "outcome": self.outcome.to_string(),
            "start": name(maze.start()),
            "goal": self.route.last().copied().map(name),
            "route": self.route.len().checked_sub(1),
            "cost": self.cost.map(number),
            "walked": self.walked,
            "seconds": started.elapsed().as_secs_f64(),
        })
    }
}

impl Solve {
    pub(super) fn run(self) -> Result<()> {
        let target = self.output.target(!self.json && self.output.is_described())?;
        let report = Report::choose(self.json, target.as_ref().is_some_and(Target::is_stdout))?;
        let solver =
            self.solver.unwrap_or(if self.diagonals { Solver::AStar } else { Solver::Bfs });
        let is_animated = target.as_ref().and_then(Target::named_format) == Some(MazeFormat::Gif);
        if self.diagonals && !matches!(solver, Solver::AStar | Solver::Dijkstra) {
            return Err(usage_error("--diagonals is for the solvers a-star and dijkstra"));
        } else if self.diagonals && is_animated {
            return Err(usage_error("--diagonals cannot be animated; use svg or png"));
        }
        let mut maze = self.input.read()?;
        self.place_ends(&mut maze)?;
        let format = target.as_ref().map(|to| to.format_for(&maze, true)).transpose()?;
        if let Some((target, format)) = target.as_ref().zip(format)
            && (format.is_picture() || format.loss(&maze).is_some())
        {
            files::spare_input("the drawing", target.path(), Some(&self.input.file))?;
        }

        let started = Instant::now();
        let found = match &maze {
            _ if !self.diagonals => solve(solver, &maze)?,
            AnyMaze::Square(_) => solve_diagonally(solver, &maze)?,
            AnyMaze::Graph(_) => bail!("--diagonals is for one level of squares"),
        };
        let result = found.report(solver, &maze, started);
        match target.zip(format) {
            Some((target, MazeFormat::Gif)) => {
                target.write_animation(solver.steps(&maze)?.animate()?)?
            }
            Some((target, format)) => target.write(&maze, &found.route, format)?,
            None => {}
        }
        report.print(&result)
    }

    fn place_ends(&self, maze: &mut AnyMaze) -> Result<()> {
        match maze {
            _ if !self.mouse => {}
            AnyMaze::Square(maze) => maze.set_contest_ends()?,
            AnyMaze::Graph(_) => bail!("--mouse is for one level of squares"),
        }
        if let Some(from) = self.from {
            from.cell(maze).and_then(|cell| Ok(maze.set_start(cell)?)).context("--from")?;
        }
        if !self.to.is_empty() {
            let goals: Result<Vec<_>> = self.to.iter().map(|to| to.cell(maze)).collect();
            goals.and_then(|goals| Ok(maze.set_goals(goals)?)).context("--to")?;
        }
        Ok(())
    }
}

fn solve(solver: Solver, maze: &AnyMaze) -> Result<Found> {
    let mut search = solver.steps(maze)?;
    watch(&mut search, solver, maze.cell_count());
    let solution = search.solution()?;
    Ok(Found {
        outcome: solution.outcome(),
        route: solution.route().to_vec(),
        cost: solution.length().map(|moves| moves as f64),
        walked: solution.walked(),
    })
}

fn solve_diagonally(solver: Solver, maze: &AnyMaze) -> Result<Found> {
    let (mut router, goals) = (Router::new(maze)?.with_diagonals(), maze.goals());
    let mut search = match solver {
        Solver::Dijkstra => router.dijkstra(maze.start(), goals),
        _ => router.a_star(maze.start(), goals),
    }?;
    watch(&mut search, solver, maze.cell_count());
    let route = search.route()?;
    Ok(Found {
        outcome: if route.is_some() { Outcome::Reached } else { Outcome::NoPath },
        cost: route.as_ref().map(|route| route.cost()),
        route: route.map(|route| route.cells().to_vec()).unwrap_or_default(),
        walked: search.walked(),
    })
}

/// Takes every step, and shows the progress.
fn watch(search: &mut impl Iterator, solver: Solver, cells: usize) {
    // A walker that has to go everywhere takes each passage twice.
    let is_search =
        matches!(solver, Solver::Bfs | Solver::AStar | Solver::Dijkstra | Solver::DeadEnd);
    let most = if is_search { 1.0 } else { 2.0 } * cells as f64;
    let (mut progress, mut steps) = (Progress::new(), 0_u64);
    while search.nth(STEPS_BETWEEN_UPDATES - 1).is_some() {
        steps += STEPS_BETWEEN_UPDATES as u64;
        progress.show((steps as f64 / most).min(1.0), || format!("{steps} steps"));
    }
}
