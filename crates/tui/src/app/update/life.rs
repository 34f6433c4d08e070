//! Running and changing the Life pane's pattern.

use automata_core::{Error, Pattern, RuleSpec, Topology};

use crate::Zoom;
use crate::app::event::Effect;
use crate::app::keys::{LifeAction, Transport};
use crate::app::next_seed;
use crate::app::state::dialog::{Dialog, Question};
use crate::app::state::{Edges, LifePane, Outbox};
use crate::app::view;
use crate::app::work::life::{Brush, Job, Report, Snapshot};
use crate::app::work::{Notice, period};

/// More than the widest sparkline.
const HISTORY: usize = 512;
const FRAMES_BETWEEN_FORECASTS: u32 = 60;
/// A pattern that takes more is too slow to look ahead in, a generation at a time.
const MAX_FORECAST_BYTES: usize = 8 << 20;
const MAX_FORECAST_POPULATION: u128 = 2_000_000;
const MAX_GRID_SIDE: u64 = 2_000_000_000;

impl LifePane {
    fn send(&mut self, job: Job, outbox: &mut Outbox) {
        self.jobs_in_hand += 1;
        self.is_going_back = matches!(job, Job::Back(_));
        outbox.effects.push(Effect::Life(job));
    }

    /// Cancels the step in hand, if there is one.
    pub(super) fn halt(&mut self, outbox: &mut Outbox) {
        if self.jobs_in_hand > 0 {
            self.send(Job::Halt, outbox);
        }
    }

    fn pause(&mut self, outbox: &mut Outbox) {
        if std::mem::take(&mut self.is_running) {
            self.halt(outbox);
        }
        self.forecast_if_due(outbox);
    }

    pub(super) fn on_tick(&mut self, outbox: &mut Outbox) {
        self.forecast.frames_since = self.forecast.frames_since.saturating_add(1);
        if self.is_running && self.jobs_in_hand == 0 && self.speed.tick() {
            self.send(Job::Advance(self.speed.stride()), outbox);
        }
    }

    pub(super) fn transport(
        &mut self,
        transport: Transport,
        should_run: bool,
        outbox: &mut Outbox,
    ) {
        match transport {
            Transport::RunOrPause if should_run => self.is_running = true,
            Transport::RunOrPause => self.pause(outbox),
            Transport::Step => {
                self.pause(outbox);
                self.send(Job::Advance(self.speed.stride()), outbox);
            }
            Transport::Faster => self.speed.change(1),
            Transport::Slower => {
                self.speed.change(-1);
                self.halt(outbox);
            }
            Transport::Rewind => {
                self.is_running = false;
                self.send(Job::Rewind, outbox);
            }
            Transport::Reseed => {
                self.seed = next_seed(self.seed);
                self.sow(outbox);
            }
            Transport::Cancel => {
                (self.cursor, self.gesture) = (None, None);
                self.is_running &= self.progress.is_none();
                self.halt(outbox);
            }
        }
    }

    pub(super) fn act(&mut self, action: LifeAction, outbox: &mut Outbox) {
        self.gesture = None;
        match action {
            LifeAction::PickPattern => {
                outbox.dialog =
                    Some(Dialog::ask(Question::Pattern, &self.snapshot.provenance.title));
            }
            LifeAction::PickRule => {
                let rule = self.snapshot.pattern.rule().clone().with_topology(Topology::UNBOUNDED);
                outbox.dialog = Some(Dialog::ask(Question::Rule, &rule.to_string()));
            }
            LifeAction::PickEdges => {
                let (current, _) =
                    Edges::of(self.snapshot.pattern.rule().topology()).name_and_note();
                outbox.dialog = Some(Dialog::ask(Question::Edges, current));
            }
            LifeAction::StepBack => {
                self.is_running = false;
                if !self.is_going_back {
                    self.halt(outbox);
                }
                self.send(Job::Back(self.speed.stride()), outbox);
            }
            LifeAction::Draw if self.cursor.is_some() => self.cursor = None,
            LifeAction::Draw => {
                self.pause(outbox);
                self.camera = self.camera.with_zoom(self.camera.zoom().min(Zoom::BLOCK));
                (self.cursor, self.is_following) = (Some(self.camera.centre()), false);
            }
            LifeAction::Undo | LifeAction::Clear => {
                self.is_running = false;
                self.send(if action == LifeAction::Undo { Job::Undo } else { Job::Clear }, outbox);
            }
            LifeAction::Describe => {
                outbox.dialog = Some(Dialog::Page { text: Some(view::describe(self)), scroll: 0 });
            }
        }
    }

    pub(super) fn sow(&mut self, outbox: &mut Outbox) {
        self.send(Job::Soup(self.seed), outbox);
    }

    pub(super) fn load(&mut self, pattern: Pattern, title: String, outbox: &mut Outbox) {
        self.cursor = None;
        self.send(Job::Load { pattern, title }, outbox);
    }

    pub(super) fn set_rule(&mut self, rule: RuleSpec, keeps_topology: bool, outbox: &mut Outbox) {
        self.send(Job::SetRule { rule, keeps_topology }, outbox);
    }

    pub(super) fn paint(&mut self, cells: Vec<(i64, i64)>, brush: Brush, outbox: &mut Outbox) {
        (self.is_running, self.has_wet_paint) = (false, true);
        self.send(Job::Paint { cells, brush }, outbox);
    }

    /// A grid keeps its size. On the unbounded plane, the edges go around what is in view.
    pub(super) fn set_edges(&mut self, edges: Edges, outbox: &mut Outbox) -> Result<(), Error> {
        let now = self.snapshot.pattern.rule().topology();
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
            self.send(Job::SetTopology { topology, centre }, outbox);
        }
        Ok(())
    }

    pub(super) fn on_report(&mut self, report: Report, outbox: &mut Outbox) {
        self.jobs_in_hand -= 1;
        self.has_wet_paint &= self.jobs_in_hand > 0;
        self.progress = None;
        if let Some(notice) = report.notice {
            self.is_running &= !matches!(notice, Notice::Error(_));
            outbox.notice = Some(notice);
        }
        if let Some(snapshot) = report.snapshot {
            self.chart(&snapshot);
            self.snapshot = *snapshot;
            self.frame(report.framing);
        }
        self.forecast_if_due(outbox);
    }

    fn chart(&mut self, snapshot: &Snapshot) {
        let generation = snapshot.pattern.generation();
        self.history.retain(|&(earlier, _)| earlier < generation);
        if snapshot.provenance.title != self.snapshot.provenance.title {
            self.history.clear();
        }
        self.history.push_back((generation, snapshot.population));
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
    }

    pub(super) fn on_forecast(&mut self, report: &period::Report, outbox: &mut Outbox) {
        self.forecast.is_awaited = false;
        if report.revision == self.forecast.asked.0 {
            self.forecast.fate = report.fate;
        }
        self.forecast_if_due(outbox);
    }

    /// Looks ahead from a new pattern at once, and from a running one now and then.
    fn forecast_if_due(&mut self, outbox: &mut Outbox) {
        let (snapshot, forecast) = (&self.snapshot, &mut self.forecast);
        let now = (snapshot.provenance.revision, snapshot.pattern.generation());
        let has_waited = !self.is_running || forecast.frames_since >= FRAMES_BETWEEN_FORECASTS;
        let is_due = now.0 != forecast.asked.0
            || (forecast.fate.is_none() && now.1 > forecast.asked.1 && has_waited);
        let is_small = snapshot.pattern.memory_used() <= MAX_FORECAST_BYTES
            && snapshot.population <= MAX_FORECAST_POPULATION;
        if is_due && is_small && !forecast.is_awaited {
            (forecast.asked, forecast.fate) = (now, None);
            (forecast.is_awaited, forecast.frames_since) = (true, 0);
            let job = period::Job { pattern: snapshot.pattern.clone(), revision: now.0 };
            outbox.effects.push(Effect::Period(job));
        }
    }
}
