//! Running and changing the Life pane's pattern.

use automata_core::{Error, Pattern, RuleSpec, Topology};

use crate::Zoom;
use crate::app::event::Effect;
use crate::app::keys::{LifeAction, Transport};
use crate::app::next_seed;
use crate::app::state::dialog::{Dialog, Question};
use crate::app::state::{Desk, Edges, LifePane};
use crate::app::view;
use crate::app::work::life::{Brush, Job, Report, Scene};
use crate::app::work::{Notice, period};

/// More than the widest sparkline.
const HISTORY: usize = 512;
const FRAMES_BETWEEN_FORECASTS: u32 = 60;
/// A pattern that takes more is too slow to look ahead in, a generation at a time.
const MAX_FORECAST_BYTES: usize = 8 << 20;
const MAX_FORECAST_POPULATION: u128 = 2_000_000;
const MAX_GRID_SIDE: u64 = 2_000_000_000;

impl LifePane {
    fn send(&mut self, job: Job, desk: &mut Desk) {
        self.jobs_in_hand += 1;
        self.is_going_back = matches!(job, Job::Back(_));
        desk.effects.push(Effect::Life(job));
    }

    /// Cancels the step in hand, if there is one.
    pub(super) fn halt(&mut self, desk: &mut Desk) {
        if self.jobs_in_hand > 0 {
            self.send(Job::Halt, desk);
        }
    }

    fn pause(&mut self, desk: &mut Desk) {
        if std::mem::take(&mut self.is_running) {
            self.halt(desk);
        }
        self.forecast_if_due(desk);
    }

    pub(super) fn on_tick(&mut self, desk: &mut Desk) {
        self.forecast.frames_since = self.forecast.frames_since.saturating_add(1);
        if self.is_running && self.jobs_in_hand == 0 && self.pace.tick() {
            self.send(Job::Advance(self.pace.stride()), desk);
        }
    }

    pub(super) fn transport(&mut self, transport: Transport, should_run: bool, desk: &mut Desk) {
        match transport {
            Transport::RunOrPause if should_run => self.is_running = true,
            Transport::RunOrPause => self.pause(desk),
            Transport::Step => {
                self.pause(desk);
                self.send(Job::Advance(self.pace.stride()), desk);
            }
            Transport::Faster => self.pace.change(1),
            Transport::Slower => {
                self.pace.change(-1);
                self.halt(desk);
            }
            Transport::Rewind => {
                self.is_running = false;
                self.send(Job::Rewind, desk);
            }
            Transport::Reseed => {
                self.seed = next_seed(self.seed);
                self.sow(desk);
            }
            Transport::Cancel => {
                (self.cursor, self.gesture) = (None, None);
                self.is_running &= self.progress.is_none();
                self.halt(desk);
            }
        }
    }

    pub(super) fn act(&mut self, action: LifeAction, desk: &mut Desk) {
        self.gesture = None;
        match action {
            LifeAction::PickPattern => {
                desk.dialog = Some(Dialog::ask(Question::Pattern, &self.scene.provenance.title));
            }
            LifeAction::PickRule => {
                let rule = self.scene.pattern.rule().clone().with_topology(Topology::UNBOUNDED);
                desk.dialog = Some(Dialog::ask(Question::Rule, &rule.to_string()));
            }
            LifeAction::PickEdges => {
                let (current, _) = Edges::of(self.scene.pattern.rule().topology()).name_and_note();
                desk.dialog = Some(Dialog::ask(Question::Edges, current));
            }
            LifeAction::StepBack => {
                self.is_running = false;
                if !self.is_going_back {
                    self.halt(desk);
                }
                self.send(Job::Back(self.pace.stride()), desk);
            }
            LifeAction::Draw if self.cursor.is_some() => self.cursor = None,
            LifeAction::Draw => {
                self.pause(desk);
                self.camera = self.camera.with_zoom(self.camera.zoom().min(Zoom::BLOCK));
                (self.cursor, self.is_following) = (Some(self.camera.centre()), false);
            }
            LifeAction::Undo | LifeAction::Clear => {
                self.is_running = false;
                self.send(if action == LifeAction::Undo { Job::Undo } else { Job::Clear }, desk);
            }
            LifeAction::Describe => {
                desk.dialog = Some(Dialog::Page { text: Some(view::describe(self)), scroll: 0 });
            }
        }
    }

    pub(super) fn sow(&mut self, desk: &mut Desk) {
        self.send(Job::Soup(self.seed), desk);
    }

    pub(super) fn load(&mut self, pattern: Pattern, title: String, desk: &mut Desk) {
        self.cursor = None;
        self.send(Job::Load { pattern, title }, desk);
    }

    pub(super) fn set_rule(&mut self, rule: RuleSpec, keeps_topology: bool, desk: &mut Desk) {
        self.send(Job::SetRule { rule, keeps_topology }, desk);
    }

    pub(super) fn paint(&mut self, cells: Vec<(i64, i64)>, brush: Brush, desk: &mut Desk) {
        (self.is_running, self.has_wet_paint) = (false, true);
        self.send(Job::Paint { cells, brush }, desk);
    }

    /// A grid keeps its size. On the unbounded plane, the edges go around what is in view.
    pub(super) fn set_edges(&mut self, edges: Edges, desk: &mut Desk) -> Result<(), Error> {
        let now = self.scene.pattern.rule().topology();
        let ([width, height], centre) = match now {
            Topology::UNBOUNDED => {
                let sides =
                    self.cells_within_frame().map(|cells| cells.clamp(1, MAX_GRID_SIDE) as usize);
                (sides, self.camera.centre())
            }
            _ => ([now.width(), now.height()].map(|side| side.unwrap_or(0)), (0, 0)),
        };
        let topology = match edges {
            Edges::Unbounded => Topology::UNBOUNDED,
            Edges::Dead => Topology::plane(width, height)?,
            Edges::Torus => Topology::torus(width, height)?,
        };
        if topology != now {
            self.send(Job::SetTopology { topology, centre }, desk);
        }
        Ok(())
    }

    pub(super) fn on_report(&mut self, report: Report, desk: &mut Desk) {
        self.jobs_in_hand -= 1;
        self.has_wet_paint &= self.jobs_in_hand > 0;
        self.progress = None;
        if let Some(notice) = report.notice {
            self.is_running &= !matches!(notice, Notice::Error(_));
            desk.notice = Some(notice);
        }
        if let Some(scene) = report.scene {
            self.chart(&scene);
            self.scene = *scene;
            self.frame(report.framing);
        }
        self.forecast_if_due(desk);
    }

    fn chart(&mut self, scene: &Scene) {
        let generation = scene.pattern.generation();
        self.history.retain(|&(earlier, _)| earlier < generation);
        if scene.provenance.title != self.scene.provenance.title {
            self.history.clear();
        }
        self.history.push_back((generation, scene.population));
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
    }

    pub(super) fn on_forecast(&mut self, report: &period::Report, desk: &mut Desk) {
        self.forecast.is_awaited = false;
        if report.revision == self.forecast.asked.0 {
            self.forecast.fate = report.fate;
        }
        self.forecast_if_due(desk);
    }

    /// Looks ahead from a new pattern at once, and from a running one now and then.
    fn forecast_if_due(&mut self, desk: &mut Desk) {
        let (scene, forecast) = (&self.scene, &mut self.forecast);
        let now = (scene.provenance.revision, scene.pattern.generation());
        let has_waited = !self.is_running || forecast.frames_since >= FRAMES_BETWEEN_FORECASTS;
        let is_due = now.0 != forecast.asked.0
            || (forecast.fate.is_none() && now.1 > forecast.asked.1 && has_waited);
        let is_small = scene.pattern.memory_used() <= MAX_FORECAST_BYTES
            && scene.population <= MAX_FORECAST_POPULATION;
        if is_due && is_small && !forecast.is_awaited {
            (forecast.asked, forecast.fate) = (now, None);
            (forecast.is_awaited, forecast.frames_since) = (true, 0);
            let job = period::Job { pattern: scene.pattern.clone(), revision: now.0 };
            desk.effects.push(Effect::Period(job));
        }
    }
}
