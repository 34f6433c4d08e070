//! The maze, and whoever is carving it or finding a way through.

use std::sync::Arc;
use std::time::Duration;

use maze_core::{
    Algorithm, Direction, Distances, Error, Generator, Maze, Position, Search, Solution, Solver,
    StepKind, Steps,
};

use super::{JobContext, Notice, Service};
use crate::Trail;

/// At any speed, there is a new picture this often.
const SLICE: Duration = Duration::from_millis(25);
const STEPS_BETWEEN_GLANCES: u128 = 256;
/// The share of the dead ends that one braiding opens.
const BRAID_SHARE: f64 = 0.5;

pub(crate) enum Job {
    Generate {
        algorithm: Algorithm,
        size: (usize, usize),
        seed: u64,
        is_watched: bool,
    },
    Load(Arc<Maze>),
    /// Starts these solvers afresh. With none, the user plays.
    Enter(Vec<Solver>),
    Advance(u128),
    /// Goes on until the carving is over, or else the solving, for as long as a slice allows.
    Hurry,
    Move(Direction),
    MoveEnd(End, Position),
    Braid(u64),
    HeatMap(bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    Start,
    Goal,
}

/// How far one solver, or the player, has come.
#[derive(Clone, Default)]
pub(crate) struct Lane {
    pub(crate) solver: Option<Solver>,
    pub(crate) trail: Trail,
    /// Whether each step is next to the last.
    pub(crate) walks: bool,
    pub(crate) moves: u64,
    /// For the player, the shortest way, once they have arrived.
    pub(crate) solution: Option<Arc<Solution>>,
}

#[derive(Clone, Default)]
pub(crate) struct Carving {
    /// Wilson's loop-erased walk.
    pub(crate) walk: Vec<Position>,
    pub(crate) edits: u64,
    pub(crate) head: Option<(Position, Direction)>,
}

/// A moment, ready to be drawn.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) maze: Arc<Maze>,
    pub(crate) carving: Option<Carving>,
    pub(crate) lanes: Vec<Lane>,
    pub(crate) heat: Option<Arc<Distances>>,
}

impl Snapshot {
    /// Whether anything will happen without the user.
    pub(crate) fn is_under_way(&self) -> bool {
        let is_searching = |lane: &Lane| lane.solver.is_some() && lane.solution.is_none();
        self.carving.is_some() || self.lanes.iter().any(is_searching)
    }
}

impl Default for Snapshot {
    fn default() -> Self {
        let maze = Arc::new(Maze::new(1, 1).expect("one cell makes a maze"));
        Self { maze, carving: None, lanes: Vec::new(), heat: None }
    }
}

pub(crate) struct Report {
    pub(crate) snapshot: Box<Snapshot>,
    pub(crate) notice: Option<Notice>,
}

#[derive(Default)]
pub(crate) struct MazeService {
    snapshot: Snapshot,
    steps: Option<Steps>,
    solvers: Vec<Solver>,
    /// One for each of the snapshot's lanes, unless the user plays.
    searches: Vec<Search<Arc<Maze>>>,
    shows_heat: bool,
}

impl Service for MazeService {
    type Job = Job;
    type Report = Report;

    fn overtakes(job: &Job) -> bool {
        matches!(job, Job::Generate { .. } | Job::Load(_))
    }

    fn serve(&mut self, job: Job, context: &JobContext) -> Report {
        let is_stale = match job {
            Job::Generate { .. } => context.is_overtaken(),
            Job::Advance(_) | Job::Hurry | Job::Braid(_) => context.is_late,
            _ => false,
        };
        let done = if is_stale { Ok(()) } else { self.carry_out(job, context) };
        let notice = done.err().map(|error| Notice::Error(error.to_string()));
        Report { snapshot: Box::new(self.snapshot.clone()), notice }
    }
}

impl MazeService {
    fn carry_out(&mut self, job: Job, context: &JobContext) -> Result<(), Error> {
        match job {
            Job::Generate { algorithm, size: (width, height), seed, is_watched: false } => {
                self.install(Arc::new(algorithm.generate(width, height, seed)?))
            }
            Job::Generate { algorithm, size: (width, height), seed, is_watched: true } => {
                let steps = algorithm.steps(width, height, seed)?;
                let (maze, carving) = (Arc::new(steps.maze().clone()), Some(Carving::default()));
                self.snapshot = Snapshot { maze, carving, lanes: Vec::new(), heat: None };
                (self.steps, self.searches) = (Some(steps), Vec::new());
                Ok(())
            }
            Job::Load(maze) => self.install(maze),
            Job::Enter(solvers) => {
                self.solvers = solvers;
                if self.steps.is_some() { self.edit(|_| Ok(())) } else { self.line_up() }
            }
            Job::Advance(steps) => self.advance(steps, context),
            Job::Hurry => self.advance(u128::MAX, context),
            Job::Move(way) => self.move_player(way),
            Job::MoveEnd(End::Start, cell) => self.edit(|maze| maze.set_start(cell)),
            Job::MoveEnd(End::Goal, cell) => self.edit(|maze| maze.set_goals([cell])),
            Job::Braid(seed) => self.edit(|maze| maze.braid(BRAID_SHARE, seed).map(drop)),
            Job::HeatMap(is_shown) => {
                self.shows_heat = is_shown;
                self.measure()
            }
        }
    }

    /// Finishes any carving, changes the maze, and starts the solvers again.
    fn edit(&mut self, change: impl FnOnce(&mut Maze) -> Result<(), Error>) -> Result<(), Error> {
        if let Some(steps) = self.steps.take() {
            self.install(Arc::new(steps.finish()))?;
        }
        let mut maze = Maze::clone(&self.snapshot.maze);
        change(&mut maze)?;
        self.install(Arc::new(maze))
    }

    fn install(&mut self, maze: Arc<Maze>) -> Result<(), Error> {
        (self.steps, self.searches) = (None, Vec::new());
        self.snapshot = Snapshot { maze, carving: None, lanes: Vec::new(), heat: None };
        self.line_up().and_then(|()| self.measure())
    }

    fn measure(&mut self) -> Result<(), Error> {
        let (maze, is_wanted) = (&self.snapshot.maze, self.shows_heat && self.steps.is_none());
        self.snapshot.heat =
            is_wanted.then(|| maze.distances(maze.start())).transpose()?.map(Arc::new);
        Ok(())
    }

    /// Puts everyone on the start.
    fn line_up(&mut self) -> Result<(), Error> {
        let maze = &self.snapshot.maze;
        let searches = self.solvers.iter().map(|solver| solver.steps(Arc::clone(maze)));
        self.searches = searches.collect::<Result<_, _>>()?;
        let lane = |&solver| Lane { solver: Some(solver), ..Lane::default() };
        self.snapshot.lanes = self.solvers.iter().map(lane).collect();
        if self.solvers.is_empty() {
            let mut player = Lane { walks: true, ..Lane::default() };
            player.trail.walk(maze.start(), Direction::North);
            self.snapshot.lanes.push(player);
        }
        self.search(1)
    }

    fn advance(&mut self, mut steps: u128, context: &JobContext) -> Result<(), Error> {
        while steps > 0 && self.snapshot.is_under_way() {
            let batch = steps.min(STEPS_BETWEEN_GLANCES);
            match self.steps.as_mut().zip(self.snapshot.carving.as_mut()) {
                Some((edits, carving)) => {
                    for _ in 0..batch {
                        if edits.wander() {
                            continue;
                        }
                        let Some(edit) = edits.next() else { return self.edit(|_| Ok(())) };
                        carving.head = Some((edit.position(), edit.direction()));
                        carving.edits += 1;
                    }
                }
                None => self.search(batch as usize)?,
            }
            steps = if context.elapsed() > SLICE { 0 } else { steps - batch };
        }
        if let Some((edits, carving)) = self.steps.as_ref().zip(self.snapshot.carving.as_mut()) {
            carving.walk = edits.walk();
            self.snapshot.maze = Arc::new(edits.maze().clone());
        }
        Ok(())
    }

    fn search(&mut self, steps: usize) -> Result<(), Error> {
        for (search, lane) in self.searches.iter_mut().zip(&mut self.snapshot.lanes) {
            let mut taken = 0;
            for step in search.take(steps) {
                lane.trail.record(step);
                (lane.walks, taken) = (step.kind() == StepKind::Walk, taken + 1);
            }
            lane.moves = search.walked();
            if lane.solution.is_none() && (taken < steps || search.outcome().is_some()) {
                lane.solution = Some(Arc::new(search.solution()?));
            }
        }
        Ok(())
    }

    fn move_player(&mut self, way: Direction) -> Result<(), Error> {
        let maze = &self.snapshot.maze;
        let is_playing = |lane: &&mut Lane| lane.solver.is_none() && lane.solution.is_none();
        let Some(player) = self.snapshot.lanes.first_mut().filter(is_playing) else {
            return Ok(());
        };
        let from = player.trail.head().map_or(maze.start(), |(cell, _)| cell);
        let to = from.step(way).filter(|_| !maze.has_wall(from, way)).unwrap_or(from);
        player.trail.walk(to, way);
        player.moves += u64::from(to != from);
        if maze.is_goal(to) {
            player.solution = Some(Arc::new(Solver::Bfs.solve(maze)?));
        }
        Ok(())
    }
}
