//! Making, solving and racing in the maze pane.

mod camera;
mod tools;

use maze_core::{Algorithm, Error, MazeLike, Recipe, Shape, Solver};
use ratatui::layout::Rect;

use crate::Scale;
use crate::app::event::Effect;
use crate::app::keys::{MazeAction, Transport};
use crate::app::next_seed;
use crate::app::state::{MazeMode, MazePane, MazeTool, Outbox, Question, Speed, layout};
use crate::app::work::Notice;
use crate::app::work::history::Travel;
use crate::app::work::maze::{Board, Edit, End, Job, Occasion, Preset, Report, Viewpoint};
use crate::widget::maze::graph::extent_within;
use crate::widget::maze::window::TileShape;

/// How long the tour stays on a maze that is solved.
const FRAMES_OF_REST: u32 = 75;
/// Any maze is carved in about this many frames, until the user chooses a speed.
const FRAMES_TO_CARVE: usize = 256;
/// A race in fewer rows of cells is over too soon, so it is drawn small.
const MIN_RACE_ROWS: usize = 8;
/// The most cells in a maze that is made here. Each frame of its carving copies it.
const MAX_SQUARE_CELLS: usize = 25_000_000;
/// Drawing a tiling takes a look at each of its cells.
const MAX_TILING_CELLS: usize = 250_000;

impl MazePane {
    fn send(&mut self, job: Job, outbox: &mut Outbox) {
        self.jobs_in_hand += 1;
        outbox.effects.push(Effect::Maze(job));
    }

    fn viewpoint(&self) -> Viewpoint {
        Viewpoint { scale: self.scale, focus: self.focus() }
    }

    fn edit(&mut self, edit: Edit, outbox: &mut Outbox) {
        self.saved.expect_change(matches!(edit, Edit::Wall { .. }));
        self.is_made_for_race = matches!(edit, Edit::Generate { occasion: Occasion::Race, .. });
        self.send(Job::Edit(edit, self.viewpoint()), outbox);
    }

    pub(super) fn travel(&mut self, way: Travel, outbox: &mut Outbox) {
        (self.is_touring, self.is_in_stroke) = (false, false);
        self.saved.expect_change(false);
        if std::mem::take(&mut self.is_made_for_race) {
            return self.send(Job::EndRace, outbox);
        }
        self.send(Job::Travel(way, self.viewpoint()), outbox);
    }

    pub(super) fn begin(&mut self, outbox: &mut Outbox) {
        self.enter(MazeMode::Watch, outbox);
        self.generate(false, outbox);
    }

    /// Makes the tour's maze fill the pane again.
    pub(super) fn refit_tour(&mut self, outbox: &mut Outbox) {
        if self.is_touring && self.is_running && Some(self.size_to_make()) != self.size_made() {
            self.generate(false, outbox);
        }
    }

    fn size_made(&self) -> Option<(usize, usize)> {
        self.snapshot.provenance.recipe.as_ref().map(Recipe::size)
    }

    fn lane_area(&self) -> Rect {
        layout::lanes(self.area, if self.mode == MazeMode::Race { self.racers.len() } else { 1 })[0]
    }

    /// The most squares that each lane shows at a scale.
    fn room_at(&self, scale: Scale) -> (usize, usize) {
        let (across, down) = TileShape::new(scale, &self.theme, false).capacity(self.lane_area());
        ((across.saturating_sub(1) / 2).max(2), (down.saturating_sub(1) / 2).max(2))
    }

    fn size_to_make(&self) -> (usize, usize) {
        let is_cramped =
            self.mode == MazeMode::Race && self.room_at(Scale::Large).1 < MIN_RACE_ROWS;
        // A circle has use for only the middle of a wide pane.
        let small = (is_cramped || self.preset.shape == Shape::Circle).then_some(Scale::Small);
        let scale = self.scale.filter(|&scale| scale != Scale::Fit).or(small);
        self.size.unwrap_or(match self.preset {
            Preset::SQUARES => self.room_at(scale.unwrap_or(Scale::Large)),
            preset => preset.size_within(extent_within(self.lane_area(), scale, &self.theme)),
        })
    }

    fn generate(&mut self, is_watched: bool, outbox: &mut Outbox) {
        let (size, seed) = (self.size_to_make(), self.seed);
        let recipe = self.preset.recipe(size).with_algorithm(self.algorithm);
        let occasion = match self.mode {
            MazeMode::Race if self.size.is_none() => Occasion::Race,
            _ if self.is_touring => Occasion::Tour,
            _ => Occasion::Request,
        };
        self.edit(Edit::Generate { recipe, seed, occasion, is_watched }, outbox);
        self.expect_maze(size.0 * size.1);
    }

    pub(super) fn open(
        &mut self,
        maze: Board,
        title: String,
        is_recovered: bool,
        outbox: &mut Outbox,
    ) {
        let cells = maze.cell_count();
        (self.is_touring, self.is_running) = (false, true);
        self.edit(Edit::Open { maze, title, is_recovered }, outbox);
        self.expect_maze(cells);
    }

    fn expect_maze(&mut self, cells: usize) {
        (self.frames_at_rest, self.is_hurrying, self.is_following) = (0, false, true);
        self.tool = None;
        self.foci.clear();
        if !self.is_speed_chosen {
            // Beyond a few screenfuls, the maze would scroll faster than the eye can follow.
            let exponent = (2 * cells / FRAMES_TO_CARVE).clamp(1, 32).ilog2() as i8 - 1;
            self.speed = Speed::new(exponent, Self::FASTEST);
        }
    }

    /// Starts whoever takes part in a mode.
    fn enter(&mut self, mode: MazeMode, outbox: &mut Outbox) {
        let solvers = match mode {
            MazeMode::Watch => vec![self.solver],
            MazeMode::Race => self.racers.clone(),
            MazeMode::Play => Vec::new(),
        };
        (self.mode, self.tool) = (mode, None);
        (self.frames_at_rest, self.is_hurrying, self.is_following) = (0, false, true);
        self.send(Job::Enter(solvers), outbox);
        if mode != MazeMode::Race && std::mem::take(&mut self.is_made_for_race) {
            self.send(Job::EndRace, outbox);
        }
    }

    fn start(&mut self, mode: MazeMode, outbox: &mut Outbox) {
        self.is_running = true;
        self.enter(mode, outbox);
    }

    /// The tour's maze gives way to one that fits the lanes. The user's own is raced as it is.
    fn start_race(&mut self, was_touring: bool, outbox: &mut Outbox) {
        self.start(MazeMode::Race, outbox);
        let room = self.room_at(self.scale.unwrap_or(Scale::Small));
        let fits = self.size_made().is_some_and(|made| made.0 <= room.0 && made.1 <= room.1);
        if self.is_made_for_race || (was_touring && !fits) {
            self.generate(false, outbox);
        }
    }

    pub(super) fn on_tick(&mut self, outbox: &mut Outbox) {
        if !self.is_running || self.jobs_in_hand > 0 {
            return;
        }
        self.frames = self.frames.wrapping_add(1);
        if !self.snapshot.is_under_way() {
            self.frames_at_rest = self.frames_at_rest.saturating_add(1);
            if self.is_touring && self.frames_at_rest > FRAMES_OF_REST {
                self.seed = next_seed(self.seed);
                self.generate(true, outbox);
            }
        } else if self.is_hurrying {
            self.send(Job::Hurry, outbox);
        } else if self.speed.tick() {
            self.send(Job::Advance(self.speed.stride()), outbox);
        }
    }

    pub(super) fn transport(
        &mut self,
        transport: Transport,
        should_run: bool,
        outbox: &mut Outbox,
    ) {
        self.is_hurrying = false;
        let has_finished = self.is_running && !self.is_moving() && self.mode != MazeMode::Play;
        match transport {
            // With nothing left to run, it runs again.
            Transport::RunOrPause if should_run && has_finished => self.enter(self.mode, outbox),
            Transport::RunOrPause => self.is_running = should_run,
            Transport::Step => {
                self.is_running = false;
                self.send(Job::Advance(self.speed.stride()), outbox);
            }
            Transport::Faster | Transport::Slower => {
                self.speed.change(if transport == Transport::Faster { 1 } else { -1 });
                self.is_speed_chosen = true;
            }
            Transport::Rewind => {
                self.is_running = false;
                self.enter(self.mode, outbox);
            }
            Transport::Reseed => {
                self.seed = next_seed(self.seed);
                self.generate(self.is_running && self.mode == MazeMode::Watch, outbox);
            }
            Transport::Cancel if self.tool.is_some() => self.tool = None,
            Transport::Cancel if self.mode != MazeMode::Watch => {
                self.enter(MazeMode::Watch, outbox)
            }
            Transport::Cancel => {}
        }
    }

    pub(super) fn needs_whole_screen(&self, action: MazeAction) -> bool {
        action == MazeAction::PickRacers
            || (action == MazeAction::Race && self.mode != MazeMode::Race)
    }

    pub(super) fn act(&mut self, action: MazeAction, outbox: &mut Outbox) {
        let (was_touring, maze) = (std::mem::take(&mut self.is_touring), &self.snapshot.maze);
        self.is_in_stroke = false;
        match action {
            MazeAction::PickGenerator => outbox.ask(Question::Generator, self.algorithm.name()),
            MazeAction::PickSolver => outbox.ask(Question::Solver, self.solver.name()),
            MazeAction::PickRacers => outbox.ask(Question::Racers, ""),
            MazeAction::PickSize => outbox.ask(Question::MazeSize, ""),
            MazeAction::PickShape => outbox.ask(Question::Shape, self.preset.name),
            MazeAction::Race if self.mode != MazeMode::Race => self.start_race(was_touring, outbox),
            MazeAction::Play if self.mode != MazeMode::Play => self.start(MazeMode::Play, outbox),
            MazeAction::Race | MazeAction::Play => self.start(MazeMode::Watch, outbox),
            MazeAction::HeatMap => {
                self.shows_heat = !self.shows_heat;
                self.send(Job::HeatMap(self.shows_heat), outbox);
            }
            MazeAction::MoveEnd(end) => self.tool = Some((MazeTool::MoveEnd(end), maze.end(end))),
            MazeAction::Braid if maze.is_tile_map() => {
                outbox.inform("a tile map has no thin walls to open")
            }
            MazeAction::Braid => self.edit(Edit::Braid(self.seed), outbox),
            MazeAction::EditWalls if matches!(self.tool, Some((MazeTool::Walls(_), _))) => {
                self.tool = None
            }
            MazeAction::EditWalls => {
                let cell = if self.is_following { maze.end(End::Start) } else { self.focus() };
                (self.tool, self.is_running) = (Some((MazeTool::Walls(None), cell)), false);
            }
            MazeAction::UsePen(pen) => {
                if let Some((MazeTool::Walls(down), _)) = &mut self.tool {
                    *down = Some(pen).filter(|_| *down != Some(pen));
                }
            }
        }
        self.scroll();
    }

    pub(super) fn set_generator(
        &mut self,
        algorithm: Algorithm,
        outbox: &mut Outbox,
    ) -> Result<(), Error> {
        self.preset.check(algorithm)?;
        (self.algorithm, self.is_running) = (algorithm, true);
        self.generate(true, outbox);
        Ok(())
    }

    pub(super) fn set_shape(&mut self, preset: Preset, outbox: &mut Outbox) -> Result<(), String> {
        check_size(self.size, preset)?;
        if preset.check(self.algorithm).is_err() {
            outbox.inform(format!(
                "{} cannot carve this tiling, so the backtracker does",
                self.algorithm
            ));
            self.algorithm = Algorithm::Backtracker;
        }
        (self.preset, self.is_running) = (preset, true);
        self.generate(false, outbox);
        Ok(())
    }

    pub(super) fn set_size(
        &mut self,
        size: Option<(usize, usize)>,
        outbox: &mut Outbox,
    ) -> Result<(), String> {
        check_size(size, self.preset)?;
        self.size = size;
        self.generate(false, outbox);
        Ok(())
    }

    pub(super) fn set_solver(&mut self, solver: Solver, outbox: &mut Outbox) {
        self.solver = solver;
        self.start(MazeMode::Watch, outbox);
    }

    pub(super) fn toggle_racer(
        &mut self,
        solver: Solver,
        outbox: &mut Outbox,
    ) -> Result<(), &'static str> {
        match self.racers.iter().position(|&racer| racer == solver) {
            Some(_) if self.racers.len() == 2 => return Err("a race needs two solvers"),
            Some(at) => _ = self.racers.remove(at),
            None => self.racers.push(solver),
        }
        self.start_race(false, outbox);
        Ok(())
    }

    pub(super) fn on_report(&mut self, report: Report, outbox: &mut Outbox) {
        self.jobs_in_hand -= 1;
        if self.jobs_in_hand == 0 {
            self.saved.catch_up();
        }
        let was_carving = self.snapshot.carving.is_some();
        self.snapshot = *report.snapshot;
        self.is_hurrying &=
            self.snapshot.is_under_way() && was_carving == self.snapshot.carving.is_some();
        if let Some(notice) = report.notice {
            self.is_running &= !matches!(notice, Notice::Error(_));
            outbox.notice = Some(notice);
        }
        if let Some(Viewpoint { scale, focus }) = report.viewpoint {
            (self.scale, self.foci, self.is_following) =
                (scale, vec![focus; self.snapshot.lanes.len()], false);
        }
        // The maze may be a smaller one.
        let last = self.snapshot.maze.cell_count() - 1;
        let cursor = self.tool.as_mut().map(|(_, cell)| cell);
        self.foci.iter_mut().chain(cursor).for_each(|cell| *cell = last.min(*cell));
        self.scroll();
    }
}

fn check_size(size: Option<(usize, usize)>, preset: Preset) -> Result<(), String> {
    let most = if preset == Preset::SQUARES { MAX_SQUARE_CELLS } else { MAX_TILING_CELLS };
    match size {
        Some((width, height)) if width.saturating_mul(height) > most => {
            let (name, side) = (preset.name, most.isqrt());
            Err(format!(
                "the explorer makes {name} mazes of up to {most} cells, as in {side}x{side}"
            ))
        }
        _ => Ok(()),
    }
}
