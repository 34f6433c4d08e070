//! The universe, its past and its undo list.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use automata_core::{Bounds, Engine, Error, Options, Pattern, RuleSpec, Topology, Universe};

use super::timeline::Timeline;
use super::{JobContext, Notice, Service};
use crate::app::text::count;

/// The same for every terminal, so that a seed says which soup it is.
const SOUP_SIDE: u16 = 256;
const SOUP_DENSITY: f64 = 0.5;
const ENGINE_BYTES: u64 = 2 << 30;
const MAX_UNDOS: usize = 1000;
const UNDO_BYTES: usize = 128 << 20;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) enum Job {
    Advance(u128),
    Back(u128),
    Rewind,
    /// Only cancels the step in hand.
    Halt,
    Soup(u64),
    Load {
        pattern: Pattern,
        title: String,
    },
    Clear,
    Paint {
        cells: Vec<(i64, i64)>,
        brush: Brush,
    },
    /// A rule without a topology keeps the present one.
    SetRule {
        rule: RuleSpec,
        keeps_topology: bool,
    },
    /// Moves the cell `centre` to the middle of the new grid.
    SetTopology {
        topology: Topology,
        centre: (i64, i64),
    },
    Undo,
}

#[derive(Clone, Copy)]
pub(crate) enum Brush {
    /// Begins a stroke that erases if its first cell is live, and otherwise draws.
    Flip,
    Draw,
    Erase,
    /// Goes on with the last stroke, so that one undo takes back all of it.
    Same,
}

/// Where the cells came from.
#[derive(Clone, Default)]
pub(crate) struct Provenance {
    pub(crate) title: String,
    /// Differs after every change but running.
    pub(crate) revision: u64,
    pub(crate) is_drawn: bool,
}

/// A generation, ready to be drawn.
#[derive(Clone, Default)]
pub(crate) struct Snapshot {
    pub(crate) pattern: Pattern,
    pub(crate) population: u128,
    pub(crate) bounds: Option<Bounds>,
    pub(crate) engine: Engine,
    pub(crate) provenance: Provenance,
    /// The revisions of the drawings that other patterns have replaced, which undo can bring back.
    pub(crate) replaced_drawings: Vec<u64>,
}

#[derive(Default)]
pub(crate) struct Report {
    /// Absent if nothing has changed.
    pub(crate) snapshot: Option<Box<Snapshot>>,
    pub(crate) framing: Framing,
    pub(crate) notice: Option<Notice>,
}

/// Where the camera should go.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Framing {
    #[default]
    Stay,
    Origin,
    Fit,
    /// To the cells, if none of them are in view.
    Find,
}

struct Undo {
    present: Pattern,
    origin: Pattern,
    provenance: Provenance,
}

pub(crate) struct LifeService {
    universe: Universe,
    /// Begins at the last change, because running from before it would give other cells.
    timeline: Timeline,
    provenance: Provenance,
    revisions: u64,
    undos: VecDeque<Undo>,
    /// The state that the stroke in hand paints, and whether it has changed anything yet.
    stroke: (u8, bool),
}

impl Default for LifeService {
    fn default() -> Self {
        Self {
            universe: Universe::default(),
            timeline: Timeline::new(Pattern::default()),
            provenance: Provenance::default(),
            revisions: 0,
            undos: VecDeque::new(),
            stroke: (1, false),
        }
    }
}

impl Service for LifeService {
    type Job = Job;
    type Report = Report;

    fn overtakes(job: &Job) -> bool {
        !matches!(job, Job::Advance(_) | Job::Back(_))
    }

    fn serve(&mut self, job: Job, context: &JobContext) -> Report {
        let mut report = Report::default();
        if matches!(job, Job::Halt) || (context.is_late && !Self::overtakes(&job)) {
            return report;
        }
        let done = self.carry_out(job, context, &mut report);
        // A step that failed has still left the universe whole, perhaps further on.
        let shown = self.snapshot().map(|snapshot| report.snapshot = Some(Box::new(snapshot)));
        match done.and(shown) {
            Ok(()) | Err(Error::Cancelled) => {}
            Err(error) => {
                (report.notice, report.framing) =
                    (Some(Notice::Error(error.to_string())), Framing::Stay);
            }
        }
        report
    }
}

fn start(pattern: &Pattern) -> Result<Universe, Error> {
    Universe::with_options(pattern, Options::new().with_memory_limit(ENGINE_BYTES))
}

fn advance(universe: &mut Universe, generations: u128, context: &JobContext) -> Result<(), Error> {
    let mut due = context.elapsed() + PROGRESS_INTERVAL;
    universe.advance_with(generations, |progress| {
        if context.elapsed() > due {
            due = context.elapsed() + PROGRESS_INTERVAL;
            context.tell_progress(progress.share());
        }
        if context.is_overtaken() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

impl LifeService {
    fn carry_out(
        &mut self,
        job: Job,
        context: &JobContext,
        report: &mut Report,
    ) -> Result<(), Error> {
        let rule = self.universe.rule().clone();
        let titled = |title| Provenance { title, ..Provenance::default() };
        let (pattern, provenance, framing) = match job {
            Job::Halt => return Ok(()),
            Job::Advance(generations) => return advance(&mut self.universe, generations, context),
            Job::Back(generations) => return self.go_back(generations, context, report),
            Job::Rewind => return self.go_back(u128::MAX, context, report),
            Job::Paint { cells, brush } => return self.paint(&cells, brush, report),
            Job::Undo => return self.undo(report),
            Job::Soup(seed) => (soup(seed, rule)?, titled(format!("seed {seed}")), Framing::Origin),
            Job::Load { pattern, title } => (pattern, titled(title), Framing::Fit),
            Job::Clear => {
                (Pattern::default().with_rule(rule)?, titled("blank".into()), Framing::Stay)
            }
            Job::SetRule { rule: new, keeps_topology } => {
                let new = if keeps_topology { new.with_topology(rule.topology()) } else { new };
                let pattern = self.universe.to_pattern()?.with_rule(new)?;
                (pattern, self.provenance.clone(), Framing::Find)
            }
            Job::SetTopology { topology, centre: (x, y) } => {
                let moved = self
                    .universe
                    .to_pattern()?
                    .translated(x.saturating_neg(), y.saturating_neg())?;
                let framing = if (x, y) == (0, 0) { Framing::Stay } else { Framing::Origin };
                (moved.with_rule(rule.with_topology(topology))?, self.provenance.clone(), framing)
            }
        };
        let universe = start(&pattern)?;
        let (origin, undo) = (universe.to_pattern()?, self.undo_point()?);
        report.framing = framing;
        report.notice = match universe.dropped_cells() {
            0 if self.provenance.is_drawn && !provenance.is_drawn => {
                Some("u brings back your drawing".to_owned())
            }
            0 => None,
            dropped => {
                let dropped = count(dropped, usize::MAX);
                Some(format!("cells outside the grid are dropped: {dropped}; u undoes this"))
            }
        }
        .map(Notice::Info);
        self.remember(undo);
        (self.universe, self.provenance) = (universe, provenance);
        self.begin_run(origin);
        Ok(())
    }

    fn snapshot(&mut self) -> Result<Snapshot, Error> {
        let pattern = self.universe.to_pattern()?;
        self.timeline.record(&pattern);
        Ok(Snapshot {
            population: self.universe.population(),
            bounds: pattern.bounds(),
            engine: self.universe.engine(),
            provenance: self.provenance.clone(),
            replaced_drawings: self.replaced_drawings(),
            pattern,
        })
    }

    fn replaced_drawings(&self) -> Vec<u64> {
        let past = self.undos.iter().map(|undo| &undo.provenance);
        let changes = past.clone().zip(past.skip(1).chain([&self.provenance]));
        let replaced = changes.filter(|(before, after)| before.is_drawn && !after.is_drawn);
        replaced.map(|(drawing, _)| drawing.revision).collect()
    }

    fn begin_run(&mut self, origin: Pattern) {
        self.revisions += 1;
        self.provenance.revision = self.revisions;
        self.timeline = Timeline::new(origin);
    }

    fn go_back(
        &mut self,
        generations: u128,
        context: &JobContext,
        report: &mut Report,
    ) -> Result<(), Error> {
        let (now, first) = (self.universe.generation(), self.timeline.origin().generation());
        if now == first {
            let hint = if self.undos.is_empty() { "" } else { "; u undoes the change before it" };
            report.notice = Some(Notice::Info(format!("this is where the run began{hint}")));
            return Ok(());
        }
        let target = now.saturating_sub(generations).max(first);
        let mut universe = start(self.timeline.before(target))?;
        // Going by halves leaves checkpoints for the next step back.
        while universe.generation() < target {
            let half = (target - universe.generation()).div_ceil(2);
            advance(&mut universe, half, context)?;
            self.timeline.record(&universe.to_pattern()?);
        }
        self.universe = universe;
        Ok(())
    }

    fn paint(
        &mut self,
        cells: &[(i64, i64)],
        brush: Brush,
        report: &mut Report,
    ) -> Result<(), Error> {
        let is_live = |&(x, y): &(i64, i64)| self.universe.get(x, y) == 1;
        self.stroke = match brush {
            Brush::Flip => (u8::from(!cells.first().is_some_and(is_live)), false),
            Brush::Draw => (1, false),
            Brush::Erase => (0, false),
            Brush::Same => self.stroke,
        };
        let (state, grid) = (self.stroke.0, self.universe.rule().topology().bounds());
        let mut changes: Vec<_> = cells.iter().filter(|&&(x, y)| grid.contains(x, y)).collect();
        if changes.is_empty() {
            report.notice = Some(Notice::Info("that is outside the grid".to_owned()));
        }
        changes.retain(|&&(x, y)| self.universe.get(x, y) != state);
        if changes.is_empty() {
            return Ok(());
        }
        if !self.stroke.1 {
            self.remember(self.undo_point()?);
        }
        (self.stroke.1, self.provenance.is_drawn) = (true, true);
        let painted = changes.into_iter().try_for_each(|&(x, y)| self.universe.set(x, y, state));
        self.begin_run(self.universe.to_pattern()?);
        painted
    }

    fn undo_point(&self) -> Result<Undo, Error> {
        let (origin, provenance) = (self.timeline.origin().clone(), self.provenance.clone());
        Ok(Undo { present: self.universe.to_pattern()?, origin, provenance })
    }

    fn remember(&mut self, undo: Undo) {
        // The empty universe before the first pattern was never shown.
        if self.revisions > 0 {
            self.undos.push_back(undo);
        }
        let bytes = |undo: &Undo| undo.present.memory_used() + undo.origin.memory_used();
        while self.undos.len() > MAX_UNDOS
            || (self.undos.len() > 1 && self.undos.iter().map(bytes).sum::<usize>() > UNDO_BYTES)
        {
            self.undos.pop_front();
        }
    }

    fn undo(&mut self, report: &mut Report) -> Result<(), Error> {
        let Some(undo) = self.undos.back() else {
            report.notice = Some(Notice::Info("there is nothing to undo".to_owned()));
            return Ok(());
        };
        self.universe = start(&undo.present)?;
        (self.timeline, self.provenance) =
            (Timeline::new(undo.origin.clone()), undo.provenance.clone());
        self.undos.pop_back();
        (self.stroke.1, report.framing) = (false, Framing::Find);
        Ok(())
    }
}

/// A soup around the origin, cut down to a smaller grid.
fn soup(seed: u64, rule: RuleSpec) -> Result<Pattern, Error> {
    let sides = [rule.topology().width(), rule.topology().height()];
    let [width, height] = sides.map(|side| side.unwrap_or(usize::MAX).min(SOUP_SIDE.into()));
    let cells = Pattern::random(width, height, SOUP_DENSITY, seed)?;
    cells.translated(-(width as i64 / 2), -(height as i64 / 2))?.with_rule(rule)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(simulation: &mut LifeService, job: Job, context: JobContext) -> Report {
        simulation.serve(job, &context)
    }

    #[test]
    fn a_late_step_is_skipped_but_a_late_stroke_is_not() {
        let (mut simulation, late) =
            (LifeService::default(), JobContext { is_late: true, ..JobContext::default() });
        assert!(report(&mut simulation, Job::Advance(1), late).snapshot.is_none());
        let stroke = Job::Paint { cells: vec![(0, 0)], brush: Brush::Flip };
        let snapshot = report(&mut simulation, stroke, late).snapshot.unwrap();
        assert_eq!((snapshot.pattern.generation(), snapshot.population), (0, 1));
    }

    #[test]
    fn a_cancelled_step_shows_where_it_stopped() {
        let mut simulation = LifeService::default();
        let mut expected = start(
            &report(&mut simulation, Job::Soup(7), JobContext::default()).snapshot.unwrap().pattern,
        )
        .unwrap();
        let overtaken = JobContext { is_overtaken: Some(&|| true), ..JobContext::default() };
        let stopped = report(&mut simulation, Job::Advance(1 << 60), overtaken);
        let pattern = stopped.snapshot.unwrap().pattern;
        assert!(stopped.notice.is_none() && pattern.generation() < 1 << 60);
        expected.advance(pattern.generation()).unwrap();
        assert_eq!(pattern, expected.to_pattern().unwrap());
    }

    #[test]
    fn stepping_back_between_checkpoints_gives_the_cells_that_were() {
        let mut simulation = LifeService::default();
        let mut run =
            |job| report(&mut simulation, job, JobContext::default()).snapshot.unwrap().pattern;
        let mut expected = start(&run(Job::Soup(7))).unwrap();
        run(Job::Advance(100));
        expected.advance(97).unwrap();
        assert_eq!(run(Job::Back(3)), expected.to_pattern().unwrap());
    }
}
