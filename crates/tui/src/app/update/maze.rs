//! Making, solving and racing in the maze pane.

use std::sync::Arc;

use maze_core::{Algorithm, Maze, Solver};

use crate::Scale;
use crate::app::event::Effect;
use crate::app::keys::{MazeAction, Transport};
use crate::app::next_seed;
use crate::app::state::dialog::{Dialog, Question};
use crate::app::state::{Desk, MazeMode, MazePane, Pace, layout};
use crate::app::work::Notice;
use crate::app::work::maze::{End, Job, Report};
use crate::widget::maze::window::Pitch;

/// How long the tour stays on a maze that is solved.
const FRAMES_OF_REST: u32 = 75;
/// Any maze is carved in about this many frames, until the user chooses a speed.
const FRAMES_TO_CARVE: usize = 256;
/// A race in fewer rows of cells is over too soon, so it is drawn small.
const MIN_RACE_ROWS: usize = 8;

impl MazePane {
    pub(super) fn send(&mut self, job: Job, desk: &mut Desk) {
        self.jobs_in_hand += 1;
        desk.effects.push(Effect::Maze(job));
    }

    pub(super) fn is_moving(&self) -> bool {
        self.is_running && (self.is_touring || self.jobs_in_hand > 0 || self.scene.is_under_way())
    }

    pub(super) fn begin(&mut self, desk: &mut Desk) {
        self.enter(MazeMode::Watch, desk);
        self.generate(false, desk);
    }

    /// Makes the tour's maze fill the pane again.
    pub(super) fn refit_tour(&mut self, desk: &mut Desk) {
        if self.is_touring && self.is_running && self.size_to_make() != self.size_shown() {
            self.generate(false, desk);
        }
    }

    fn size_shown(&self) -> (usize, usize) {
        (self.scene.maze.width(), self.scene.maze.height())
    }

    /// The most cells that each lane shows at a scale.
    fn room_at(&self, scale: Scale) -> (usize, usize) {
        let lanes = if self.mode == MazeMode::Race { self.racers.len() } else { 1 };
        let mut area = layout::lanes(self.area, lanes)[0];
        area.width = area.width.saturating_sub((lanes > 1).into());
        let (across, down) = Pitch::new(scale, &self.theme, false).capacity(area);
        ((across.saturating_sub(1) / 2).max(2), (down.saturating_sub(1) / 2).max(2))
    }

    fn size_to_make(&self) -> (usize, usize) {
        let is_cramped =
            self.mode == MazeMode::Race && self.room_at(Scale::Large).1 < MIN_RACE_ROWS;
        let scale = self.scale.unwrap_or(if is_cramped { Scale::Small } else { Scale::Large });
        self.size.unwrap_or(self.room_at(scale))
    }

    fn generate(&mut self, is_watched: bool, desk: &mut Desk) {
        let (algorithm, size, seed) = (self.algorithm, self.size_to_make(), self.seed);
        self.expect_maze(size, None);
        self.send(Job::Generate { algorithm, size, seed, is_watched }, desk);
    }

    pub(super) fn load(&mut self, maze: Arc<Maze>, title: String, desk: &mut Desk) {
        self.expect_maze((maze.width(), maze.height()), Some(title));
        (self.is_touring, self.is_running) = (false, true);
        self.send(Job::Load(maze), desk);
    }

    fn expect_maze(&mut self, (width, height): (usize, usize), title: Option<String>) {
        (self.is_pristine, self.title, self.placing) = (title.is_none(), title, None);
        (self.frames_at_rest, self.is_hurrying, self.is_following) = (0, false, true);
        self.foci.clear();
        if !self.is_pace_chosen {
            // Beyond a few screenfuls, the maze would scroll faster than the eye can follow.
            let exponent = (2 * width * height / FRAMES_TO_CARVE).clamp(1, 32).ilog2() as i8 - 1;
            self.pace = Pace::new(exponent, Self::FASTEST);
        }
    }

    /// Starts whoever takes part in a mode.
    fn enter(&mut self, mode: MazeMode, desk: &mut Desk) {
        let solvers = match mode {
            MazeMode::Watch => vec![self.solver],
            MazeMode::Race => self.racers.clone(),
            MazeMode::Play => Vec::new(),
        };
        (self.mode, self.placing) = (mode, None);
        (self.frames_at_rest, self.is_hurrying, self.is_following) = (0, false, true);
        self.send(Job::Enter(solvers), desk);
    }

    fn start(&mut self, mode: MazeMode, desk: &mut Desk) {
        let was_racing = self.mode == MazeMode::Race;
        self.is_running = true;
        self.enter(mode, desk);
        let (shown, room) = (self.size_shown(), self.room_at(self.scale.unwrap_or(Scale::Small)));
        let is_free_to_change = self.is_pristine && self.size.is_none();
        let is_misfit = was_racing || shown.0 > room.0 || shown.1 > room.1;
        if mode == MazeMode::Race && is_free_to_change && is_misfit {
            self.generate(false, desk);
        }
    }

    pub(super) fn on_tick(&mut self, desk: &mut Desk) {
        if !self.is_running || self.jobs_in_hand > 0 {
            return;
        }
        self.frames = self.frames.wrapping_add(1);
        if !self.scene.is_under_way() {
            self.frames_at_rest = self.frames_at_rest.saturating_add(1);
            if self.is_touring && self.frames_at_rest > FRAMES_OF_REST {
                self.seed = next_seed(self.seed);
                self.generate(true, desk);
            }
        } else if self.is_hurrying {
            self.send(Job::Hurry, desk);
        } else if self.pace.tick() {
            self.send(Job::Advance(self.pace.stride()), desk);
        }
    }

    pub(super) fn transport(&mut self, transport: Transport, should_run: bool, desk: &mut Desk) {
        self.is_hurrying = false;
        match transport {
            // With nothing left to run, it runs again.
            Transport::RunOrPause
                if should_run && self.is_running && self.mode != MazeMode::Play =>
            {
                self.enter(self.mode, desk);
            }
            Transport::RunOrPause => self.is_running = should_run,
            Transport::Step => {
                self.is_running = false;
                self.send(Job::Advance(self.pace.stride()), desk);
            }
            Transport::Faster | Transport::Slower => {
                self.pace.change(if transport == Transport::Faster { 1 } else { -1 });
                self.is_pace_chosen = true;
            }
            Transport::Rewind => {
                self.is_running = false;
                self.enter(self.mode, desk);
            }
            Transport::Reseed => {
                self.seed = next_seed(self.seed);
                self.generate(self.is_running && self.mode == MazeMode::Watch, desk);
            }
            Transport::Cancel if self.placing.is_some() => self.placing = None,
            Transport::Cancel if self.mode != MazeMode::Watch => self.enter(MazeMode::Watch, desk),
            Transport::Cancel => {}
        }
    }

    pub(super) fn needs_whole_screen(&self, action: MazeAction) -> bool {
        action == MazeAction::PickRacers
            || (action == MazeAction::Race && self.mode != MazeMode::Race)
    }

    pub(super) fn act(&mut self, action: MazeAction, desk: &mut Desk) {
        self.is_touring = false;
        let mut ask = |question, current: &str| desk.dialog = Some(Dialog::ask(question, current));
        let toggled = |mode| if self.mode == mode { MazeMode::Watch } else { mode };
        match action {
            MazeAction::PickGenerator => ask(Question::Generator, self.algorithm.name()),
            MazeAction::PickSolver => ask(Question::Solver, self.solver.name()),
            MazeAction::PickRacers => ask(Question::Racers, ""),
            MazeAction::PickSize => ask(Question::Size, ""),
            MazeAction::Race => self.start(toggled(MazeMode::Race), desk),
            MazeAction::Play => self.start(toggled(MazeMode::Play), desk),
            MazeAction::HeatMap => {
                self.shows_heat = !self.shows_heat;
                self.send(Job::HeatMap(self.shows_heat), desk);
            }
            MazeAction::Place(end) => {
                let maze = &self.scene.maze;
                self.placing =
                    Some((end, if end == End::Start { maze.start() } else { maze.goals()[0] }));
                self.scroll();
            }
            MazeAction::Braid if self.scene.maze.is_tile_map() => {
                desk.inform("a tile map has no thin walls to open");
            }
            MazeAction::Braid => {
                self.is_pristine = false;
                self.send(Job::Braid(self.seed), desk);
            }
        }
    }

    pub(super) fn set_generator(&mut self, algorithm: Algorithm, desk: &mut Desk) {
        (self.algorithm, self.is_running) = (algorithm, true);
        self.generate(true, desk);
    }

    pub(super) fn set_size(&mut self, size: Option<(usize, usize)>, desk: &mut Desk) {
        self.size = size;
        self.generate(false, desk);
    }

    pub(super) fn set_solver(&mut self, solver: Solver, desk: &mut Desk) {
        self.solver = solver;
        self.start(MazeMode::Watch, desk);
    }

    pub(super) fn toggle_racer(
        &mut self,
        solver: Solver,
        desk: &mut Desk,
    ) -> Result<(), &'static str> {
        match self.racers.iter().position(|&racer| racer == solver) {
            Some(_) if self.racers.len() == 2 => return Err("a race needs two solvers"),
            Some(at) => _ = self.racers.remove(at),
            None => self.racers.push(solver),
        }
        self.start(MazeMode::Race, desk);
        Ok(())
    }

    pub(super) fn on_report(&mut self, report: Report, desk: &mut Desk) {
        self.jobs_in_hand -= 1;
        let was_carving = self.scene.carving.is_some();
        self.scene = *report.scene;
        self.is_hurrying &=
            self.scene.is_under_way() && was_carving == self.scene.carving.is_some();
        if let Some(notice) = report.notice {
            self.is_running &= !matches!(notice, Notice::Error(_));
            desk.notice = Some(notice);
        }
        self.scroll();
    }
}
