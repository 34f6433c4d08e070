//! `gridlab maze solve`.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use maze_core::{GraphMaze, Maze, Outcome, Position, Router, Solution, Solver};
use serde_json::{Value, json};

use super::Named;
use super::any::{AnyMaze, Solved};
use super::input::Input;
use super::output::{Output, Target};
use crate::options::usage_error;
use crate::progress::Progress;
use crate::report::Report;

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
    fn position(self) -> Result<Position> {
        let Self::OnLevel(at, 0) = self else {
            return Err(usage_error(&format!(
                "--from and --to in a square maze: {EXPECTED_POSITION}"
            )));
        };
        Ok(at)
    }

    fn cell(self, maze: &GraphMaze) -> Result<usize> {
        match self {
            Self::Cell(cell) => Ok(cell),
            Self::OnLevel(at, level) => maze
                .tiling()
                .cell(at, level)
                .with_context(|| format!("there is no cell at {at} on level {level}")),
        }
    }
}

/// What a solver found, with cells of either kind.
struct Found<C> {
    outcome: Outcome,
    route: Vec<C>,
    cost: Option<f64>,
    walked: u64,
}

impl<C: Copy> From<Solution<C>> for Found<C> {
    fn from(solution: Solution<C>) -> Self {
        let cost = solution.length().map(|moves| moves as f64);
        Self {
            outcome: solution.outcome(),
            route: solution.route().to_vec(),
            cost,
            walked: solution.walked(),
        }
    }
}

impl<C: Copy> Found<C> {
    fn report(&self, solver: Solver, start: C, name: fn(C) -> Value, started: Instant) -> Value {
        // A whole cost is written as a whole number.
        let cost = self
            .cost
            .map(|cost| if cost.fract() == 0.0 { json!(cost as u64) } else { json!(cost) });
        json!({
            "solver": solver.name(),
            "outcome": self.outcome.to_string(),
            "start": name(start),
            "goal": self.route.last().copied().map(name),
            "route": self.route.len().checked_sub(1),
            "cost": cost,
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
        let is_animated = target.as_ref().is_some_and(Target::is_animation);
        if self.diagonals && !matches!(solver, Solver::AStar | Solver::Dijkstra) {
            return Err(usage_error("--diagonals is for the solvers a-star and dijkstra"));
        } else if self.diagonals && is_animated {
            return Err(usage_error("--diagonals cannot be animated; use svg or png"));
        }
        let mut maze = self.input.read(!self.mouse && self.from.is_none() && self.to.is_empty())?;
        self.place_ends(&mut maze)?;
        match (&target, &maze) {
            (Some(target), AnyMaze::Square(maze)) => {
                target.check_size((maze.width(), maze.height()))?
            }
            (Some(target), AnyMaze::Graph(maze)) => target.check_tiling(maze.tiling())?,
            (None, _) => {}
        }
        let animation = is_animated.then(|| maze.animate(solver)).transpose()?;

        let started = Instant::now();
        let (result, solved) = match maze {
            AnyMaze::Square(maze) => {
                let found = if self.diagonals {
                    solve_diagonally(solver, &maze)
                } else {
                    solve(solver, &maze)
                }?;
                let result = found.report(solver, maze.start(), |at| json!([at.x, at.y]), started);
                (result, Solved::Square(maze, found.route))
            }
            AnyMaze::Graph(_) if self.diagonals => bail!("--diagonals is for one level of squares"),
            AnyMaze::Graph(maze) => {
                let mut search = solver.steps_on(&maze)?;
                watch(&mut search, solver, maze.tiling().cell_count());
                let found = Found::from(search.solution()?);
                (
                    found.report(solver, maze.start(), Value::from, started),
                    Solved::Graph(maze, found.route),
                )
            }
        };
        match (target, animation) {
            (Some(target), Some(animation)) => target.write_animation(animation)?,
            (Some(target), None) => target.write(&solved)?,
            (None, _) => {}
        }
        report.print(&result)
    }

    fn place_ends(&self, maze: &mut AnyMaze) -> Result<()> {
        match maze {
            _ if !self.mouse => {}
            AnyMaze::Square(maze) => maze.set_contest_ends()?,
            AnyMaze::Graph(_) => bail!("--mouse is for one level of squares"),
        }
        match (&mut *maze, self.from) {
            (_, None) => {}
            (AnyMaze::Square(maze), Some(from)) => {
                maze.set_start(from.position()?).context("--from")?
            }
            (AnyMaze::Graph(maze), Some(from)) => {
                from.cell(maze).and_then(|cell| Ok(maze.set_start(cell)?)).context("--from")?;
            }
        }
        match maze {
            _ if self.to.is_empty() => Ok(()),
            AnyMaze::Square(maze) => {
                let goals: Result<Vec<_>> = self.to.iter().map(|to| to.position()).collect();
                maze.set_goals(goals?).context("--to")
            }
            AnyMaze::Graph(maze) => {
                let goals: Result<Vec<_>> = self.to.iter().map(|to| to.cell(maze)).collect();
                goals.and_then(|goals| Ok(maze.set_goals(goals)?)).context("--to")
            }
        }
    }
}

fn open_cells(maze: &Maze) -> usize {
    maze.mask().map_or(maze.width() * maze.height(), |mask| mask.open_count())
}

fn solve(solver: Solver, maze: &Maze) -> Result<Found<Position>> {
    let mut search = solver.steps(maze)?;
    watch(&mut search, solver, open_cells(maze));
    Ok(search.solution()?.into())
}

fn solve_diagonally(solver: Solver, maze: &Maze) -> Result<Found<Position>> {
    let (mut router, goals) = (Router::new(maze)?.with_diagonals(), maze.goals().iter().copied());
    let mut search = match solver {
        Solver::Dijkstra => router.dijkstra(maze.start(), goals),
        _ => router.a_star(maze.start(), goals),
    }?;
    watch(&mut search, solver, open_cells(maze));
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
