//! Looks ahead for a pattern's period.

use std::ops::ControlFlow;
use std::time::Duration;

use automata_core::{Analysis, Options, Pattern, Universe};

use super::{JobContext, Service};

/// Enough for a glider to go round a torus the size of a screen.
const GENERATIONS: u64 = 1 << 14;
/// A short period is found long before this, and a chaotic pattern is not worth more.
const TIME: Duration = Duration::from_millis(150);
/// It runs beside the universe that is shown, so it gets an eighth of the memory.
const ENGINE_BYTES: u64 = 256 << 20;

pub(crate) struct Job {
    pub(crate) pattern: Box<Pattern>,
    pub(crate) revision: u64,
}

impl Job {
    pub(crate) fn declined(self) -> Report {
        Report { revision: self.revision, fate: None }
    }
}

pub(crate) struct Report {
    pub(crate) revision: u64,
    /// Present if the pattern repeats or dies.
    pub(crate) fate: Option<Analysis>,
}

#[derive(Default)]
pub(crate) struct PeriodService;

impl Service for PeriodService {
    type Job = Job;
    type Report = Report;

    fn overtakes(_: &Job) -> bool {
        true
    }

    fn serve(&mut self, job: Job, context: &JobContext) -> Report {
        let go_on = |_| match context.is_overtaken() || context.elapsed() > TIME {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let options = Options::new().with_memory_limit(ENGINE_BYTES);
        let analysis = Universe::with_options(&job.pattern, options)
            .and_then(|universe| universe.analyse_with(GENERATIONS, go_on));
        let fate = analysis.ok().filter(|analysis| analysis.settles_at().is_some());
        Report { revision: job.revision, fate }
    }
}
