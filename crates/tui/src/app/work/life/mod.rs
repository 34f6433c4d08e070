//! The universe, its past, its undo list and its clipboard.

mod edit;
mod floating;
mod inquiry;
mod provenance;
mod region;
mod soup;
mod timeline;

use automata_core::{Bounds, Engine, Error, Options, Pattern, RuleBook, Topology, Universe};

pub(crate) use edit::{Brush, Edit};
pub(crate) use floating::Adjustment;
pub(crate) use provenance::Credit;
pub(crate) use region::Region;
pub(crate) use soup::{MAX_SOUP_SIDE, Soup};

use self::edit::Stroke;
use self::floating::Floating;
use self::provenance::Provenance;
use self::timeline::Timeline;
use super::files::PatternDocument;
use super::history::{self, History, Revision, Travel};
use super::{JobContext, Notice, Service};
use crate::Camera;
use crate::app::text::count;

const ENGINE_BYTES: u64 = 2 << 30;
/// The text is sent in Base64, which is a third longer, and tmux drops a sequence of over 1 MiB.
const MAX_EXPORTED_BYTES: usize = 750_000;

pub(crate) type Cell = (i64, i64);

pub(crate) enum Job {
    Advance(u128),
    Back(u128),
    GoTo(u128),
    /// Only cancels the job in hand.
    Halt,
    /// With what the user sees, which an undo brings back.
    Edit(Edit, Camera),
    Travel(Travel, Camera),
    Copy(Region),
    /// Copies to the system's clipboard too.
    Export(Region),
    Float(Box<PatternDocument>),
    FloatClipboard,
    /// Floats the cells of a region, held by this cell, to be moved.
    Lift(Region, Cell),
    Adjust(Adjustment),
    StopFloating,
    Identify(Region),
    Census,
}

/// A generation, ready to be drawn.
#[derive(Clone, Default)]
pub(crate) struct Snapshot {
    pub(crate) pattern: Pattern,
    pub(crate) population: u128,
    pub(crate) bounds: Option<Bounds>,
    pub(crate) engine: Engine,
    pub(crate) provenance: Provenance,
    pub(crate) floating: Option<Floating>,
    pub(crate) has_clipboard: bool,
    /// The cells as they were after the last edit, if they are handiwork.
    pub(crate) drawing: Option<Pattern>,
    /// See [`History::replaced_drawings`]. Each has the number of its revision.
    pub(crate) replaced_drawings: Vec<(u64, Pattern)>,
}

#[derive(Default)]
pub(crate) struct Report {
    /// Absent if nothing has changed.
    pub(crate) snapshot: Option<Box<Snapshot>>,
    pub(crate) framing: Framing,
    pub(crate) notice: Option<Notice>,
    pub(crate) reply: Option<Reply>,
}

pub(crate) enum Reply {
    /// To a question about the cells.
    Answer(Vec<String>),
    /// For the system's clipboard.
    Rle(String),
    BadRule {
        typed: String,
        cause: String,
    },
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
    /// Out, until all of the floating pattern is in view.
    Floating,
    Restore(Camera),
}

/// Why a job was not done.
enum Failure {
    Library(Error),
    /// It made no sense just now, which is no error.
    Advice(String),
    BadRule(String, Error),
}

impl Failure {
    fn no_cells() -> Self {
        Self::Advice("there are no cells here".to_owned())
    }

    fn outside_the_grid() -> Self {
        Self::Advice("that is outside the grid".to_owned())
    }

    fn into_report(self) -> Report {
        let (notice, reply) = match self {
            Self::Library(Error::Cancelled) => (None, None),
            Self::Library(error @ Error::MemoryCap) => {
                let (cap, advice) = (ENGINE_BYTES >> 30, "`gridlab life run` can be given more");
                (Some(Notice::Error(format!("{error} of {cap} GiB; {advice}"))), None)
            }
            Self::Library(error) => (Some(Notice::Error(error.to_string())), None),
            Self::Advice(text) => (Some(Notice::Info(text)), None),
            Self::BadRule(typed, cause) => {
                (None, Some(Reply::BadRule { typed, cause: cause.to_string() }))
            }
        };
        Report { notice, reply, ..Report::default() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

/// All that an undo brings back.
struct Version {
    present: Pattern,
    origin: Pattern,
    provenance: Provenance,
    camera: Camera,
}

impl history::Version for Version {
    fn revision(&self) -> Revision {
        self.provenance.revision
    }

    fn bytes(&self) -> usize {
        self.present.memory_used() + self.origin.memory_used()
    }
}

pub(crate) struct LifeService {
    universe: Universe,
    /// Begins at the last change, because running from before it would give other cells.
    timeline: Timeline,
    provenance: Provenance,
    history: History<Version>,
    stroke: Stroke,
    clipboard: Option<Pattern>,
    floating: Option<Floating>,
    rules: RuleBook,
}

impl Service for LifeService {
    type Job = Job;
    type Report = Report;

    fn overtakes(job: &Job) -> bool {
        !matches!(job, Job::Advance(_) | Job::Back(_))
    }

    fn serve(&mut self, job: Job, context: &JobContext) -> Report {
        if matches!(job, Job::Halt) || (context.is_late && !Self::overtakes(&job)) {
            return Report::default();
        }
        let keeps_lifted = matches!(job, Job::Lift(..) | Job::Adjust(_));
        let mut report = self.carry_out(job, context).unwrap_or_else(Failure::into_report);
        // What was left behind is out of date after any other job.
        self.floating.take_if(|floating| floating.left_behind.is_some() && !keeps_lifted);
        // A step that failed has still left the universe whole, perhaps further on.
        match self.snapshot() {
            Ok(snapshot) => report.snapshot = Some(Box::new(snapshot)),
            Err(error) => report.notice = Some(Notice::Error(error.to_string())),
        }
        report
    }
}

fn start(pattern: &Pattern) -> Result<Universe, Error> {
    Universe::with_options(pattern, Options::new().with_memory_limit(ENGINE_BYTES))
}

fn advance(universe: &mut Universe, generations: u128, context: &JobContext) -> Result<(), Error> {
    let mut reporter = context.progress_reporter();
    universe.advance_with(generations, |progress| reporter(progress.share()))
}

pub(crate) fn middle_of(bounds: Bounds) -> Cell {
    (bounds.left().midpoint(bounds.right()), bounds.top().midpoint(bounds.bottom()))
}

impl LifeService {
    pub(crate) fn new(rules: RuleBook) -> Self {
        Self {
            universe: Universe::default(),
            timeline: Timeline::new(Pattern::default()),
            provenance: Provenance::default(),
            history: History::default(),
            stroke: Stroke::default(),
            clipboard: None,
            floating: None,
            rules,
        }
    }

    fn carry_out(&mut self, job: Job, context: &JobContext) -> Result<Report, Failure> {
        let (mut report, now) = (Report::default(), self.universe.generation());
        // Later keys count on what these jobs do, so they must not cancel them.
        let patient = &context.uninterrupted();
        match job {
            Job::Halt => {}
            Job::Advance(generations) => advance(&mut self.universe, generations, context)?,
            Job::Back(generations) => self.go_back(now.saturating_sub(generations), context)?,
            Job::GoTo(then) if then > now => advance(&mut self.universe, then - now, context)?,
            Job::GoTo(then) => self.go_back(then, context)?,
            Job::Edit(edit, camera) => return self.edit(edit, camera, context),
            Job::Travel(way, camera) => {
                report.framing = Framing::Restore(self.travel(way, camera)?)
            }
            Job::Copy(region) => {
                let cells = count(self.copy(region, patient)?.population(), usize::MAX);
                report.notice = Some(Notice::Info(format!("copied {cells} cells; Ctrl-V pastes")));
            }
            Job::Export(region) => {
                report.reply = Some(Reply::Rle(rle(self.copy(region, patient)?)?))
            }
            Job::Float(document) => return self.float(*document),
            Job::FloatClipboard => {
                self.floating = None;
                let advice = || Failure::Advice("nothing has been copied; x selects".to_owned());
                let cells = self.clipboard.as_ref().ok_or_else(advice)?;
                self.floating = Some(Floating::new(cells, None, &self.universe.to_pattern()?)?);
                report.framing = Framing::Floating;
            }
            Job::Lift(region, handle) => {
                self.floating = None;
                let all = self.universe.to_pattern()?;
                let cells = region.cells_of(&all, patient)?;
                let mut floating = Floating::new(&cells, Some(handle), &all)?;
                floating.left_behind = Some(all.difference(&cells)?);
                self.floating = Some(floating);
            }
            Job::Adjust(adjustment) => {
                self.floating
                    .as_mut()
                    .ok_or_else(Failure::no_cells)?
                    .adjust(adjustment, context)?;
            }
            Job::StopFloating => self.floating = None,
            Job::Identify(region) => {
                let cells = region.cells_of(&self.universe.to_pattern()?, context)?;
                report.reply = Some(Reply::Answer(inquiry::identify(&cells, context)?));
            }
            Job::Census => {
                let lines = inquiry::census(&self.universe.to_pattern()?, context)?;
                report.reply = Some(Reply::Answer(lines));
            }
        }
        Ok(report)
    }

    fn snapshot(&mut self) -> Result<Snapshot, Error> {
        let pattern = self.universe.to_pattern()?;
        self.timeline.record(&pattern);
        let revision = self.provenance.revision;
        let replaced = self.history.replaced_drawings(revision).map(
            |Version { origin, provenance, .. }| {
                (provenance.revision.number, provenance.sign(origin.clone()))
            },
        );
        Ok(Snapshot {
            drawing: revision
                .is_drawn
                .then(|| self.provenance.sign(self.timeline.origin().clone())),
            population: self.universe.population(),
            bounds: pattern.bounds(),
            engine: self.universe.engine(),
            provenance: self.provenance.clone(),
            floating: self.floating.clone(),
            has_clipboard: self.clipboard.is_some(),
            replaced_drawings: replaced.collect(),
            pattern: self.provenance.sign(pattern),
        })
    }

    fn go_back(&mut self, generation: u128, context: &JobContext) -> Result<(), Failure> {
        let (now, first) = (self.universe.generation(), self.timeline.origin().generation());
        if now == first {
            let can_undo = self.history.peek(Travel::Undo).is_ok();
            let hint = if can_undo { "; u undoes the change before it" } else { "" };
            return Err(Failure::Advice(format!("this is where the run began{hint}")));
        }
        let target = generation.max(first);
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

    fn version(&self, camera: Camera) -> Result<Version, Error> {
        let (origin, provenance) = (self.timeline.origin().clone(), self.provenance.clone());
        Ok(Version { present: self.universe.to_pattern()?, origin, provenance, camera })
    }

    /// Gives the view that goes with the version.
    fn travel(&mut self, way: Travel, camera: Camera) -> Result<Camera, Failure> {
        let present = self.version(camera)?;
        let other = self.history.peek(way).map_err(|advice| Failure::Advice(advice.to_owned()))?;
        self.universe = start(&other.present)?;
        (self.timeline, self.provenance) =
            (Timeline::new(other.origin.clone()), other.provenance.clone());
        let camera = other.camera;
        self.history.travel(way, present);
        self.stroke.has_painted = false;
        Ok(camera)
    }

    fn copy(&mut self, region: Region, context: &JobContext) -> Result<&Pattern, Failure> {
        Ok(self.clipboard.insert(region.cells_of(&self.universe.to_pattern()?, context)?))
    }

    fn float(&mut self, document: PatternDocument) -> Result<Report, Failure> {
        self.floating = None;
        let mut floating = Floating::new(&document.pattern, None, &self.universe.to_pattern()?)?;
        let own = document.pattern.rule().clone().with_topology(Topology::UNBOUNDED);
        let foreign = (own != *floating.cells.rule())
            .then(|| format!("this pattern is for {own}; O opens it alone, under that rule"));
        let notice = Notice::of_remarks(document.warnings.iter().cloned().chain(foreign));
        floating.source = Some(document);
        self.floating = Some(floating);
        Ok(Report { framing: Framing::Floating, notice, ..Report::default() })
    }
}

fn rle(cells: &Pattern) -> Result<String, Failure> {
    let (left, top) = cells.bounds().map_or((0, 0), |bounds| (bounds.left(), bounds.top()));
    let at_origin = region::detached(cells, cells)?.translated(-left, -top)?;
    let mut text = std::io::Cursor::new(vec![0; MAX_EXPORTED_BYTES].into_boxed_slice());
    match at_origin.write(automata_core::Format::Rle, &mut text) {
        Ok(()) => Ok(String::from_utf8_lossy(&text.get_ref()[..text.position() as usize]).into()),
        Err(Error::Io(_) | Error::TooLarge(..)) => Err(Failure::Advice(format!(
            "not sent: a terminal's clipboard takes {} bytes of RLE; w saves more",
            count(MAX_EXPORTED_BYTES as u64, usize::MAX)
        ))),
        Err(error) => Err(error.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn soup() -> Job {
        Job::Edit(Edit::Sow(Soup::default(), 7), Camera::default())
    }

    fn report(service: &mut LifeService, job: Job, context: JobContext) -> Report {
        service.serve(job, &context)
    }

    #[test]
    fn a_late_step_is_skipped_but_a_late_stroke_is_not() {
        let (mut service, late) = (
            LifeService::new(RuleBook::built_in()),
            JobContext { is_late: true, ..JobContext::default() },
        );
        assert!(report(&mut service, Job::Advance(1), late).snapshot.is_none());
        let stroke = Job::Edit(Edit::Paint(vec![(0, 0)], Brush::Flip(1)), Camera::default());
        let snapshot = report(&mut service, stroke, late).snapshot.unwrap();
        assert_eq!((snapshot.pattern.generation(), snapshot.population), (0, 1));
    }

    #[test]
    fn a_cancelled_step_shows_where_it_stopped() {
        let mut service = LifeService::new(RuleBook::built_in());
        let mut expected =
            start(&report(&mut service, soup(), JobContext::default()).snapshot.unwrap().pattern)
                .unwrap();
        let overtaken = JobContext { is_overtaken: Some(&|| true), ..JobContext::default() };
        let stopped = report(&mut service, Job::Advance(1 << 60), overtaken);
        let pattern = stopped.snapshot.unwrap().pattern;
        assert!(stopped.notice.is_none() && pattern.generation() < 1 << 60);
        expected.advance(pattern.generation()).unwrap();
        assert_eq!(pattern, expected.to_pattern().unwrap());
    }

    #[test]
    fn stepping_back_between_checkpoints_gives_the_cells_that_were() {
        let mut service = LifeService::new(RuleBook::built_in());
        let mut run =
            |job| report(&mut service, job, JobContext::default()).snapshot.unwrap().pattern;
        let mut expected = start(&run(soup())).unwrap();
        run(Job::Advance(100));
        expected.advance(97).unwrap();
        assert_eq!(run(Job::Back(3)), expected.to_pattern().unwrap());
    }
}
