//! Running and changing the Life pane's pattern.

mod camera;
mod period;
mod tools;

use std::collections::BTreeSet;

use automata_core::{Error, Topology};

use crate::Zoom;
use crate::app::event::Effect;
use crate::app::keys::{LifeAction, Transport};
use crate::app::state::{
    Choice, Dialog, Edges, LifePane, LifeTool, Outbox, Prompt, Question, Selection,
};
use crate::app::text::count;
use crate::app::work::Notice;
use crate::app::work::files::{PatternDocument, Purpose};
use crate::app::work::history::Travel;
use crate::app::work::life::{Edit, Job, Reply, Report, Snapshot};
use crate::app::{next_seed, view};

/// The latest this many populations are all kept, which is more than the widest sparkline. As many
/// again are spread over the rest of the run, for the plot.
const RECENT_POPULATIONS: usize = 1024;
/// The most that Golly's notation for a grid allows.
const MAX_GRID_SIDE: u64 = 2_000_000_000;

impl LifePane {
    pub(super) fn send(&mut self, job: Job, outbox: &mut Outbox) {
        self.jobs_in_hand += 1;
        self.is_going_back = matches!(job, Job::Back(_));
        outbox.effects.push(Effect::Life(job));
    }

    pub(super) fn edit(&mut self, edit: Edit, outbox: &mut Outbox) {
        self.saved.expect_change(edit.is_handiwork());
        self.is_running &= !edit.is_handiwork();
        self.send(Job::Edit(edit, self.camera), outbox);
    }

    pub(super) fn travel(&mut self, way: Travel, outbox: &mut Outbox) {
        (self.is_running, self.gesture) = (false, None);
        self.saved.expect_change(false);
        self.send(Job::Travel(way, self.camera), outbox);
    }

    /// Cancels the job in hand, if there is one.
    pub(super) fn halt(&mut self, outbox: &mut Outbox) {
        if self.jobs_in_hand > 0 {
            self.send(Job::Halt, outbox);
        }
    }

    pub(super) fn pause(&mut self, outbox: &mut Outbox) {
        if std::mem::take(&mut self.is_running) {
            self.halt(outbox);
        }
        self.look_for_period_if_due(outbox);
    }

    pub(super) fn on_tick(&mut self, outbox: &mut Outbox) {
        self.period_search.frames_since = self.period_search.frames_since.saturating_add(1);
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
            Transport::Rewind => self.go(Job::GoTo(0), outbox),
            Transport::Reseed => {
                self.seed = next_seed(self.seed);
                self.sow(outbox);
            }
            Transport::Cancel => {
                self.is_running &= self.progress.is_none();
                self.halt(outbox);
                self.take_up(None, outbox);
            }
        }
    }

    /// Pauses, and goes to another generation.
    pub(super) fn go(&mut self, job: Job, outbox: &mut Outbox) {
        self.pause(outbox);
        self.send(job, outbox);
    }

    pub(super) fn act(&mut self, action: LifeAction, outbox: &mut Outbox) {
        self.gesture = None;
        let (rule, provenance) = (self.snapshot.pattern.rule(), &self.snapshot.provenance);
        match action {
            LifeAction::PickPattern(Purpose::Replace) => {
                outbox.ask(Question::Pattern(Purpose::Replace), &provenance.title)
            }
            LifeAction::PickPattern(Purpose::Add) => {
                let mut prompt = Prompt::new(Question::Pattern(Purpose::Add), "");
                prompt.choices.drain(..usize::from(!self.snapshot.has_clipboard));
                outbox.prompt(prompt);
            }
            LifeAction::PickRule => {
                outbox.ask(
                    Question::Rule,
                    &rule.clone().with_topology(Topology::UNBOUNDED).to_string(),
                );
            }
            LifeAction::PickEdges => {
                outbox.ask(Question::Edges, Edges::of(rule.topology()).name_and_note().0)
            }
            LifeAction::PickSoup => {
                outbox
                    .ask(Question::SoupSize, &format!("{}x{}", self.soup.size.0, self.soup.size.1));
            }
            LifeAction::PickState => {
                let choice = |state| Choice { name: self.state_label(state as u8), note: "" };
                let choices = (1..rule.states()).map(choice).collect();
                outbox.prompt(Prompt::among(Question::State, choices, &self.state_label(self.pen)));
            }
            LifeAction::UseState(state) => {
                self.use_state(state).unwrap_or_else(|advice| outbox.inform(advice))
            }
            LifeAction::GoTo => outbox.ask(Question::Generation, ""),
            LifeAction::Rename => {
                outbox.prompt(Prompt::filled(Question::Name, &provenance.credit.name))
            }
            LifeAction::StepBack => {
                self.is_running = false;
                if !self.is_going_back {
                    self.halt(outbox);
                }
                self.send(Job::Back(self.speed.stride()), outbox);
            }
            LifeAction::Draw if self.tool == Some(LifeTool::Draw) => self.take_up(None, outbox),
            LifeAction::Draw => {
                self.take_up(Some(LifeTool::Draw), outbox);
                self.zoom_to(self.camera.zoom().min(Zoom::BLOCK));
            }
            LifeAction::Select if matches!(self.tool, Some(LifeTool::Select(_))) => {
                self.take_up(None, outbox)
            }
            LifeAction::Select => self.take_up(Some(LifeTool::Select(Selection::Nothing)), outbox),
            LifeAction::SelectAll => {
                let all = self.snapshot.bounds.map_or(Selection::Nothing, Selection::Fixed);
                self.take_up(Some(LifeTool::Select(all)), outbox);
            }
            LifeAction::Paste => self.float(Job::FloatClipboard, outbox),
            LifeAction::OpenFloating => {
                (self.tool, self.is_running) = (None, false);
                self.edit(Edit::OpenFloating, outbox);
            }
            LifeAction::Clear => {
                self.is_running = false;
                self.edit(Edit::ClearAll, outbox);
            }
            LifeAction::Describe => {
                let lines = view::describe(self);
                outbox.dialog = Some(Dialog::Page { title: "About the pattern", lines, scroll: 0 });
            }
            LifeAction::Identify => {
                self.inquire("What is this?", Job::Identify(self.region()), outbox)
            }
            LifeAction::Census => self.inquire("Census", Job::Census, outbox),
            LifeAction::Plot => outbox.dialog = Some(Dialog::Plot),
            LifeAction::GridLines => {
                self.wants_grid_lines = Some(!self.shows_grid_lines());
                if self.camera.zoom() > Zoom::BLOCK {
                    let state = if self.shows_grid_lines() { "on" } else { "off" };
                    outbox
                        .inform(format!("grid lines are {state}, from a zoom of {}", Zoom::BLOCK));
                }
            }
        }
    }

    fn inquire(&mut self, title: &'static str, job: Job, outbox: &mut Outbox) {
        self.pause(outbox);
        outbox.dialog = Some(Dialog::Waiting(title));
        self.send(job, outbox);
    }

    pub(super) fn use_state(&mut self, state: u8) -> Result<(), String> {
        let last = self.snapshot.pattern.rule().states() - 1;
        if !(1..=last).contains(&state.into()) {
            return Err(format!("this rule's states go from 1 to {last}"));
        }
        self.pen = state;
        Ok(())
    }

    pub(super) fn sow(&mut self, outbox: &mut Outbox) {
        self.edit(Edit::Sow(self.soup, self.seed), outbox);
    }

    /// Puts another pattern in place of this one, or floats it.
    pub(super) fn take(
        &mut self,
        document: Box<PatternDocument>,
        purpose: Purpose,
        replace: fn(Box<PatternDocument>) -> Edit,
        outbox: &mut Outbox,
    ) {
        match purpose {
            Purpose::Add => self.float(Job::Float(document), outbox),
            Purpose::Replace => {
                self.take_up(None, outbox);
                self.edit(replace(document), outbox);
            }
        }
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
            self.edit(Edit::SetTopology { topology, centre }, outbox);
        }
        Ok(())
    }

    pub(super) fn on_report(&mut self, report: Report, outbox: &mut Outbox) {
        self.jobs_in_hand -= 1;
        self.progress = None;
        if let Some(notice) = report.notice {
            self.is_running &= !matches!(notice, Notice::Error(_));
            outbox.notice = Some(notice);
        }
        if let Some(snapshot) = report.snapshot {
            self.record_population(&snapshot);
            self.snapshot = *snapshot;
            self.frame(report.framing);
        }
        match (report.reply, &outbox.dialog) {
            (Some(Reply::Answer(lines)), &Some(Dialog::Waiting(title)))
                if self.jobs_in_hand == 0 =>
            {
                outbox.dialog = Some(Dialog::Page { title, lines, scroll: 0 });
            }
            (Some(Reply::Rle(text)), _) => {
                let bytes = count(text.len() as u64, usize::MAX);
                outbox.inform(format!("sent {bytes} bytes of RLE to the terminal's clipboard"));
                outbox.effects.push(Effect::Copy(text));
            }
            (Some(Reply::BadRule { typed, cause }), _) => {
                outbox.ask_again(Question::Rule, &typed, cause)
            }
            _ => {}
        }
        if self.jobs_in_hand == 0 {
            self.catch_up(outbox);
        }
        self.look_for_period_if_due(outbox);
    }

    /// Lets go of whatever counted on a job that has come to nothing.
    fn catch_up(&mut self, outbox: &mut Outbox) {
        self.saved.catch_up();
        outbox.dialog.take_if(|dialog| matches!(dialog, Dialog::Waiting(_)));
        if self.is_floating() && self.snapshot.floating.is_none() {
            let was_moving = self.tool == Some(LifeTool::Move);
            self.tool = was_moving.then_some(LifeTool::Select(Selection::Nothing));
        }
        if u16::from(self.pen) >= self.snapshot.pattern.rule().states() {
            self.pen = 1;
        }
    }

    fn record_population(&mut self, snapshot: &Snapshot) {
        let (generation, all) = (snapshot.pattern.generation(), &mut self.populations);
        let is_another = snapshot.provenance.title != self.snapshot.provenance.title;
        all.truncate(all.partition_point(|&(earlier, _)| earlier < generation && !is_another));
        all.push((generation, snapshot.population));
        if all.len() > 3 * RECENT_POPULATIONS {
            let recent = all.split_off(all.len() - RECENT_POPULATIONS);
            *all = [thinned(all), recent].concat();
        }
    }
}

/// The first point, and the lowest and the highest of each stretch of generations.
fn thinned(points: &[(u128, u128)]) -> Vec<(u128, u128)> {
    let (first, last) = (points[0].0, points[points.len() - 1].0);
    let stretch = (last - first).div_ceil(RECENT_POPULATIONS as u128 / 2);
    let stretches = points.chunk_by(|a, b| (a.0 - first) / stretch == (b.0 - first) / stretch);
    let extremes = stretches.flat_map(|points| {
        [points.iter().min_by_key(|point| point.1), points.iter().max_by_key(|point| point.1)]
    });
    BTreeSet::from_iter(extremes.flatten().chain(&points[..1]).copied()).into_iter().collect()
}
