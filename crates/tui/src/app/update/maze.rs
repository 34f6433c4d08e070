//! Making, solving and racing in the maze pane.

use std::sync::Arc;

use maze_core::{Algorithm, Maze, Solver};

use crate::Scale;
use crate::app::event::Effect;
use crate::app::keys::{MazeAction, Transport};
use crate::app::next_seed;
use crate::app::state::dialog::{Dialog, Question};
use crate::app::state::{MazeMode, MazePane, Outbox, Speed, layout};
use crate::app::work::Notice;
use crate::app::work::maze::{End, Job, Report};
use crate::widget::maze::window::TileShape;

/// How long the tour stays on a maze that is solved.
const FRAMES_OF_REST: u32 = 75;
/// Any maze is carved in about this many frames, until the user chooses a speed.
const FRAMES_TO_CARVE: usize = 256;
/// A race in fewer rows of cells is over too soon, so it is drawn small.
const MIN_RACE_ROWS: usize = 8;

impl MazePane {
    pub(super) fn send(&mut self, job: Job, outbox: &mut Outbox) {
        self.jobs_in_hand += 1;
        outbox.effects.push(Effect::Maze(job));
    }

    pub(super) fn is_moving(&self) -> bool {
        self.is_running
            && (self.is_touring || self.jobs_in_hand > 0 || self.snapshot.is_under_way())
    }

    pub(super) fn begin(&mut self, outbox: &mut Outbox) {
        self.enter(MazeMode::Watch, outbox);
        self.generate(false, outbox);
    }

    /// Makes the tour's maze fill the pane again.
    pub(super) fn refit_tour(&mut self, outbox: &mut Outbox) {
        if self.is_touring && self.is_running && self.size_to_make() != self.size_shown() {
            self.generate(false, outbox);
        }
    }

    fn size_shown(&self) -> (usize, usize) {
        (self.snapshot.maze.width(), self.snapshot.maze.height())
    }

    /// The most cells that each lane shows at a scale.
    fn room_at(&self, scale: Scale) -> (usize, usize) {
        let lanes = if self.mode == MazeMode::Race { self.racers.len() } else { 1 };
        let mut area = layout::lanes(self.area, lanes)[0];
        area.width = area.width.saturating_sub((lanes > 1).into());
        let (across, down) = TileShape::new(scale, &self.theme, false).capacity(area);
        ((across.saturating_sub(1) / 2).max(2), (down.saturating_sub(1) / 2).max(2))
    }

    fn size_to_make(&self) -> (usize, usize) {
        let is_cramped =
            self.mode == MazeMode::Race && self.room_at(Scale::Large).1 < MIN_RACE_ROWS;
        let scale = self.scale.unwrap_or(if is_cramped { Scale::Small } else { Scale::Large });
        self.size.unwrap_or(self.room_at(scale))
    }

    fn generate(&mut self, is_watched: bool, outbox: &mut Outbox) {
        let (algorithm, size, seed) = (self.algorithm, self.size_to_make(), self.seed);
        self.expect_maze(size, None);
        self.send(Job::Generate { algorithm, size, seed, is_watched }, outbox);
    }

    pub(super) fn load(&mut self, maze: Arc<Maze>, title: String, outbox: &mut Outbox) {
        self.expect_maze((maze.width(), maze.height()), Some(title));
        (self.is_touring, self.is_running) = (false, true);
        self.send(Job::Load(maze), outbox);
    }

    fn expect_maze(&mut self, (width, height): (usize, usize), title: Option<String>) {
        (self.is_pristine, self.title, self.placing) = (title.is_none(), title, None);
        (self.frames_at_rest, self.is_hurrying, self.is_following) = (0, false, true);
        self.foci.clear();
        if !self.is_speed_chosen {
            // Beyond a few screenfuls, the maze would scroll faster than the eye can follow.
            let exponent = (2 * width * height / FRAMES_TO_CARVE).clamp(1, 32).ilog2() as i8 - 1;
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
        (self.mode, self.placing) = (mode, None);
        (self.frames_at_rest, self.is_hurrying, self.is_following) = (0, false, true);
        self.send(Job::Enter(solvers), outbox);
    }

    fn start(&mut self, mode: MazeMode, outbox: &mut Outbox) {
        let was_racing = self.mode == MazeMode::Race;
        self.is_running = true;
        self.enter(mode, outbox);
        let (shown, room) = (self.size_shown(), self.room_at(self.scale.unwrap_or(Scale::Small)));
        let is_free_to_change = self.is_pristine && self.size.is_none();
        let is_misfit = was_racing || shown.0 > room.0 || shown.1 > room.1;
        if mode == MazeMode::Race && is_free_to_change && is_misfit {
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
        match transport {
            // With nothing left to run, it runs again.
            Transport::RunOrPause
                if should_run && self.is_running && self.mode != MazeMode::Play =>
            {
                self.enter(self.mode, outbox);
            }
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
            Transport::Cancel if self.placing.is_some() => self.placing = None,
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
        self.is_touring = false;
        let mut ask =
            |question, current: &str| outbox.dialog = Some(Dialog::ask(question, current));
        let toggled = |mode| if self.mode == mode { MazeMode::Watch } else { mode };
        match action {
            MazeAction::PickGenerator => ask(Question::Generator, self.algorithm.name()),
            MazeAction::PickSolver => ask(Question::Solver, self.solver.name()),
            MazeAction::PickRacers => ask(Question::Racers, ""),
            MazeAction::PickSize => ask(Question::Size, ""),
            MazeAction::Race => self.start(toggled(MazeMode::Race), outbox),
            MazeAction::Play => self.start(toggled(MazeMode::Play), outbox),
            MazeAction::HeatMap => {
                self.shows_heat = !self.shows_heat;
                self.send(Job::HeatMap(self.shows_heat), outbox);
            }
            MazeAction::MoveEnd(end) => {
                let maze = &self.snapshot.maze;
                self.placing =
                    Some((end, if end == End::Start { maze.start() } else { maze.goals()[0] }));
                self.scroll();
            }
            MazeAction::Braid if self.snapshot.maze.is_tile_map() => {
                outbox.inform("a tile map has no thin walls to open");
            }
            MazeAction::Braid => {
                self.is_pristine = false;
                self.send(Job::Braid(self.seed), outbox);
            }
        }
    }

    pub(super) fn set_generator(&mut self, algorithm: Algorithm, outbox: &mut Outbox) {
        (self.algorithm, self.is_running) = (algorithm, true);
        self.generate(true, outbox);
    }

    pub(super) fn set_size(&mut self, size: Option<(usize, usize)>, outbox: &mut Outbox) {
        self.size = size;
        self.generate(false, outbox);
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
        self.start(MazeMode::Race, outbox);
        Ok(())
    }

    pub(super) fn on_report(&mut self, report: Report, outbox: &mut Outbox) {
        self.jobs_in_hand -= 1;
        let was_carving = self.snapshot.carving.is_some();
        self.snapshot = *report.snapshot;
        self.is_hurrying &=
            self.snapshot.is_under_way() && was_carving == self.snapshot.carving.is_some();
        if let Some(notice) = report.notice {
            self.is_running &= !matches!(notice, Notice::Error(_));
            outbox.notice = Some(notice);
        }
        self.scroll();
    }
}
