//! The maze, its undo list, and whoever is carving it or finding a way through.

mod board;
mod heading;
mod lane;
mod preset;
mod saving;

use std::sync::Arc;
use std::time::Duration;

use maze_core::{AnyMaze, Direction, Distances, Error, Maze, MazeLike, Recipe, Solver, Steps};

pub(crate) use board::{Board, End};
pub(crate) use heading::Heading;
pub(crate) use lane::Lane;
pub(crate) use preset::Preset;

use self::lane::Searcher;
use super::history::{self, History, Revision, Travel};
use super::{JobContext, Notice, Service};
use crate::Scale;

/// At any speed, there is a new picture this often.
const SLICE: Duration = Duration::from_millis(25);
/// Reading the clock takes about as long as a step.
const STEPS_BETWEEN_GLANCES: u128 = 256;
/// The share of the dead ends that one braiding opens.
const BRAID_SHARE: f64 = 0.5;

pub(crate) enum Job {
    /// With what the user sees, which an undo brings back.
    Edit(Edit, Viewpoint),
    Travel(Travel, Viewpoint),
    /// Brings back the maze that one for a race took the place of.
    EndRace,
    /// Starts these solvers afresh. With none, the user plays.
    Enter(Vec<Solver>),
    Advance(u128),
    /// Goes on until the carving is over, or else the solving, for as long as a slice allows.
    Hurry,
    Walk(Heading),
    HeatMap(bool),
}

pub(crate) enum Edit {
    Generate { recipe: Recipe, seed: u64, occasion: Occasion, is_watched: bool },
    Open { maze: Board, title: String, is_recovered: bool },
    MoveEnd(End, usize),
    Braid(u64),
    Wall { from: usize, to: usize, pen: Pen, continues_stroke: bool },
}

/// Why a maze is made, which decides what becomes of the one before it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    /// It is forgotten.
    Tour,
    /// An undo brings it back.
    Request,
    /// It comes back when the race is over.
    Race,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pen {
    Carve,
    Build,
    Toggle,
}

/// What part of the maze is shown, and how large.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint {
    pub(crate) scale: Option<Scale>,
    pub(crate) focus: usize,
}

/// Where the maze came from.
#[derive(Clone, Default)]
pub(crate) struct Provenance {
    pub(crate) title: String,
    pub(crate) recipe: Option<Recipe>,
    pub(crate) revision: Revision,
}

/// How far a generator has come.
#[derive(Clone, Default)]
pub(crate) struct Carving {
    /// Wilson's loop-erased walk.
    pub(crate) walk: Arc<[usize]>,
    pub(crate) walls: u64,
    pub(crate) head: Option<(usize, Direction)>,
}

impl Carving {
    /// Wanders or carves once, and says whether there was anything left to do.
    fn step(&mut self, steps: &mut Steps<AnyMaze>) -> bool {
        if steps.wander() {
            return true;
        }
        // On squares an arrow points at the new cell, and on a tiling a mark stands in it.
        let is_square = matches!(steps.maze(), AnyMaze::Square(_));
        let head = |(from, to)| if is_square { from } else { to };
        self.head = steps.next().map(|edit| (head(edit.cells()), edit.direction()));
        self.walls += 1;
        self.head.is_some()
    }
}

/// A moment, ready to be drawn.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) maze: Board,
    pub(crate) provenance: Provenance,
    pub(crate) carving: Option<Carving>,
    pub(crate) lanes: Vec<Lane>,
    pub(crate) heat: Option<Arc<Distances<usize>>>,
    /// See [`History::replaced_drawings`].
    pub(crate) replaced_drawings: Vec<(u64, Board)>,
}

impl Snapshot {
    /// Whether anything will happen without the user.
    pub(crate) fn is_under_way(&self) -> bool {
        let is_searching = |lane: &Lane| lane.solver.is_some() && lane.finish.is_none();
        self.carving.is_some() || self.lanes.iter().any(is_searching)
    }
}

impl Default for Snapshot {
    fn default() -> Self {
        Self {
            maze: Board::new(Maze::new(1, 1).expect("one cell makes a maze")),
            provenance: Provenance::default(),
            carving: None,
            lanes: Vec::new(),
            heat: None,
            replaced_drawings: Vec::new(),
        }
    }
}

pub(crate) struct Report {
    pub(crate) snapshot: Box<Snapshot>,
    /// The view to go back to.
    pub(crate) viewpoint: Option<Viewpoint>,
    pub(crate) notice: Option<Notice>,
}

/// All that an undo brings back.
#[derive(Clone)]
struct Version {
    maze: Board,
    provenance: Provenance,
    viewpoint: Viewpoint,
}

impl history::Version for Version {
    fn revision(&self) -> Revision {
        self.provenance.revision
    }

    /// A square's walls take two bits. A tiling takes up to 64 bytes a cell.
    fn bytes(&self) -> usize {
        match *self.maze {
            AnyMaze::Square(_) => self.maze.cell_count() / 4,
            AnyMaze::Graph(_) => self.maze.cell_count() * 64,
        }
    }
}

#[derive(Default)]
pub(crate) struct MazeService {
    snapshot: Snapshot,
    carver: Option<Steps<AnyMaze>>,
    solvers: Vec<Solver>,
    /// One for each of the lanes, unless the user plays.
    searchers: Vec<Searcher>,
    shows_heat: bool,
    history: History<Version>,
    before_race: Option<Version>,
    /// Whether the stroke in hand has changed a wall yet.
    has_stroke_begun: bool,
}

impl Service for MazeService {
    type Job = Job;
    type Report = Report;

    fn overtakes(job: &Job) -> bool {
        matches!(job, Job::Edit(Edit::Generate { .. } | Edit::Open { .. }, _))
    }

    fn serve(&mut self, job: Job, context: &JobContext) -> Report {
        let is_stale = match job {
            Job::Edit(Edit::Generate { .. }, _) => context.is_overtaken(),
            Job::Advance(_) | Job::Hurry | Job::Edit(Edit::Braid(_), _) => context.is_late,
            _ => false,
        };
        let (mut viewpoint, mut notice) = (None, None);
        let done = match job {
            _ if is_stale => Ok(()),
            Job::Edit(edit, seen) => self.edit(edit, seen),
            Job::Travel(way, seen) => match self.history.peek(way).cloned() {
                Ok(other) => {
                    let present = self.take_version(seen);
                    self.history.travel(way, present);
                    viewpoint = Some(other.viewpoint);
                    self.restore(other)
                }
                Err(advice) => {
                    notice = Some(Notice::Info(advice.to_owned()));
                    Ok(())
                }
            },
            Job::EndRace => self.before_race.take().map_or(Ok(()), |before| {
                viewpoint = Some(before.viewpoint);
                self.restore(before)
            }),
            Job::Enter(solvers) => {
                self.solvers = solvers;
                if self.carver.is_some() { self.finish_carving() } else { self.line_up() }
            }
            Job::Advance(steps) => self.advance(steps, context),
            Job::Hurry => self.advance(u128::MAX, context),
            Job::Walk(heading) => self.walk(heading),
            Job::HeatMap(is_shown) => {
                self.shows_heat = is_shown;
                self.measure()
            }
        };
        let notice = done.err().map(|error| Notice::Error(error.to_string())).or(notice);
        let replaced = self.history.replaced_drawings(self.snapshot.provenance.revision);
        let replaced_drawings =
            replaced.map(|it| (it.provenance.revision.number, it.maze.clone())).collect();
        let snapshot = Box::new(Snapshot { replaced_drawings, ..self.snapshot.clone() });
        Report { snapshot, viewpoint, notice }
    }
}

impl MazeService {
    fn edit(&mut self, edit: Edit, seen: Viewpoint) -> Result<(), Error> {
        let is_in_stroke =
            matches!(edit, Edit::Wall { continues_stroke: true, .. }) && self.has_stroke_begun;
        self.has_stroke_begun = is_in_stroke;
        if self.carver.is_some() && !matches!(edit, Edit::Generate { .. } | Edit::Open { .. }) {
            self.finish_carving()?;
        }
        let (mut maze, mut provenance) =
            (self.snapshot.maze.clone(), self.snapshot.provenance.clone());
        let has_changed = match edit {
            Edit::Generate { recipe, seed, occasion, is_watched } => {
                return self.generate(recipe, seed, occasion, is_watched, seen);
            }
            Edit::Open { maze: opened, title, is_recovered } => {
                (maze, provenance) = (opened, Provenance { title, ..Provenance::default() });
                provenance.revision.is_drawn = is_recovered;
                true
            }
            // The key was meant for a maze that has since been replaced.
            Edit::MoveEnd(_, cell) if cell >= maze.cell_count() => false,
            Edit::Wall { from, to, .. } if from.max(to) >= maze.cell_count() => false,
            Edit::MoveEnd(End::Start, cell) => maze.edit().set_start(cell).map(|()| true)?,
            Edit::MoveEnd(End::Goal, cell) => maze.edit().set_goals([cell]).map(|()| true)?,
            Edit::Braid(seed) => maze.edit().braid(BRAID_SHARE, seed)? > 0,
            Edit::Wall { from, to, pen, .. } => {
                let is_open =
                    if maze.is_tile_map() { maze.is_open(to) } else { maze.has_passage(from, to) };
                let should_open = if pen == Pen::Toggle { !is_open } else { pen == Pen::Carve };
                let has_changed = maze.set_passage(from, to, should_open)?;
                self.has_stroke_begun |= has_changed;
                provenance.revision.is_drawn = true;
                has_changed
            }
        };
        if !has_changed {
            return Ok(());
        }
        if !is_in_stroke {
            self.remember(seen);
        }
        provenance.revision = self.history.next_revision(provenance.revision.is_drawn);
        self.snapshot.provenance = provenance;
        self.install(maze)
    }

    fn generate(
        &mut self,
        recipe: Recipe,
        seed: u64,
        occasion: Occasion,
        is_watched: bool,
        seen: Viewpoint,
    ) -> Result<(), Error> {
        let carver = is_watched.then(|| recipe.steps(seed)).transpose()?;
        let maze = Board::new(match &carver {
            Some(carver) => carver.maze().clone(),
            None => recipe.generate(seed)?,
        });
        match occasion {
            Occasion::Request => self.remember(seen),
            Occasion::Race if self.before_race.is_none() => {
                self.before_race = Some(self.take_version(seen))
            }
            Occasion::Race | Occasion::Tour => {}
        }
        let (title, revision) = (format!("seed {seed}"), self.history.next_revision(false));
        let provenance = Provenance { title, recipe: Some(recipe), revision };
        let carving = carver.as_ref().map(|_| Carving::default());
        self.snapshot = Snapshot { maze: maze.clone(), provenance, carving, ..Snapshot::default() };
        (self.carver, self.searchers) = (carver, Vec::new());
        if is_watched { Ok(()) } else { self.install(maze) }
    }

    /// The maze as it is, or as it will be once it is carved, to be replaced at once.
    fn take_version(&mut self, viewpoint: Viewpoint) -> Version {
        let maze = self.carver.take().map(|carver| Board::new(carver.finish()));
        let maze = maze.unwrap_or_else(|| self.snapshot.maze.clone());
        Version { maze, provenance: self.snapshot.provenance.clone(), viewpoint }
    }

    /// A maze that is half carved is not worth going back to.
    fn remember(&mut self, seen: Viewpoint) {
        let present = self.carver.is_none().then(|| self.take_version(seen));
        for version in self.before_race.take().into_iter().chain(present) {
            self.history.remember(version);
        }
    }

    fn restore(&mut self, version: Version) -> Result<(), Error> {
        (self.snapshot.provenance, self.has_stroke_begun) = (version.provenance, false);
        self.install(version.maze)
    }

    fn finish_carving(&mut self) -> Result<(), Error> {
        self.carver.take().map_or(Ok(()), |carver| self.install(Board::new(carver.finish())))
    }

    /// Shows a finished maze, and starts the solvers again.
    fn install(&mut self, maze: Board) -> Result<(), Error> {
        (self.carver, self.searchers) = (None, Vec::new());
        let provenance = self.snapshot.provenance.clone();
        self.snapshot = Snapshot { maze, provenance, ..Snapshot::default() };
        self.line_up().and_then(|()| self.measure())
    }

    fn measure(&mut self) -> Result<(), Error> {
        let is_wanted = self.shows_heat && self.carver.is_none();
        let maze = &self.snapshot.maze;
        self.snapshot.heat =
            is_wanted.then(|| maze.distances(maze.start())).transpose()?.map(Arc::new);
        Ok(())
    }

    /// Puts everyone on the start.
    fn line_up(&mut self) -> Result<(), Error> {
        let maze = &self.snapshot.maze;
        let searchers = self.solvers.iter().map(|&solver| solver.steps(Arc::clone(&maze.0)));
        self.searchers = searchers.collect::<Result<_, _>>()?;
        let lane = |&solver| Lane { solver: Some(solver), ..Lane::default() };
        self.snapshot.lanes = self.solvers.iter().map(lane).collect();
        if self.solvers.is_empty() {
            self.snapshot.lanes.push(Lane::of_player(maze));
        }
        self.search(1)
    }

    fn advance(&mut self, mut steps: u128, context: &JobContext) -> Result<(), Error> {
        while steps > 0 && self.snapshot.is_under_way() {
            let batch = steps.min(STEPS_BETWEEN_GLANCES);
            match self.carver.as_mut().zip(self.snapshot.carving.as_mut()) {
                Some((carver, carving)) => {
                    if !(0..batch).all(|_| carving.step(carver)) {
                        return self.finish_carving();
                    }
                }
                None => self.search(batch as usize)?,
            }
            steps = if context.elapsed() > SLICE { 0 } else { steps - batch };
        }
        if let Some((carver, carving)) = self.carver.as_ref().zip(self.snapshot.carving.as_mut()) {
            carving.walk = carver.walk().into();
            self.snapshot.maze = Board::new(carver.maze().clone());
        }
        Ok(())
    }

    fn search(&mut self, steps: usize) -> Result<(), Error> {
        let mut lanes = self.searchers.iter_mut().zip(&mut self.snapshot.lanes);
        lanes.try_for_each(|(searcher, lane)| lane.advance(searcher, steps))
    }

    fn walk(&mut self, heading: Heading) -> Result<(), Error> {
        let is_playing = |lane: &&mut Lane| lane.solver.is_none() && lane.finish.is_none();
        let player = self.snapshot.lanes.first_mut().filter(is_playing);
        player.map_or(Ok(()), |player| player.walk(heading, &self.snapshot.maze))
    }
}
