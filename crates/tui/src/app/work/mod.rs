//! Whatever can take long, away from the thread that draws.

pub(super) mod files;
pub(super) mod history;
pub(super) mod life;
pub(super) mod maze;
pub(super) mod period;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

/// A job that has waited this long for others comes from a key that is held down.
const PATIENCE: Duration = Duration::from_millis(200);
/// A job that is over sooner needs no figure for its progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Answers each job with one report.
pub(super) trait Service: Send + 'static {
    type Job: Send;
    type Report;

    /// Whether the jobs before this one should give up.
    fn overtakes(job: &Self::Job) -> bool;

    fn serve(&mut self, job: Self::Job, context: &JobContext) -> Self::Report;
}

/// What a job knows of the world outside. The default is a world in which no time passes.
#[derive(Clone, Copy, Default)]
pub(super) struct JobContext<'a> {
    is_late: bool,
    started: Option<Instant>,
    is_overtaken: Option<&'a dyn Fn() -> bool>,
    on_progress: Option<&'a dyn Fn(f64)>,
}

impl JobContext<'_> {
    fn is_overtaken(&self) -> bool {
        self.is_overtaken.is_some_and(|check| check())
    }

    fn elapsed(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    fn go_on(&self) -> ControlFlow<()> {
        if self.is_overtaken() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Takes the share that is done, passes it on now and then, and says whether to go on.
    fn progress_reporter(&self) -> impl FnMut(f64) -> ControlFlow<()> {
        let mut due = self.elapsed() + PROGRESS_INTERVAL;
        move |share| {
            if let Some(on_progress) = self.on_progress.filter(|_| self.elapsed() > due) {
                due = self.elapsed() + PROGRESS_INTERVAL;
                on_progress(share);
            }
            self.go_on()
        }
    }

    /// The same, for work that no later job cancels.
    fn uninterrupted(&self) -> Self {
        Self { is_overtaken: None, ..*self }
    }
}

/// A service on a thread of its own, which ends soon after this is dropped.
pub(super) struct Worker<S: Service> {
    jobs: mpsc::Sender<(S::Job, u64, Instant)>,
    /// Counts the jobs that overtake others.
    round: Arc<AtomicU64>,
}

impl<S: Service> Worker<S> {
    pub(super) fn spawn(
        mut service: S,
        on_report: impl Fn(S::Report) + Send + 'static,
        on_progress: impl Fn(f64) + Send + 'static,
    ) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let worker = Self { jobs, round: Arc::default() };
        let (latest, mut free_since) = (Arc::clone(&worker.round), Instant::now());
        thread::Builder::new().spawn(move || {
            for (job, round, sent) in queue {
                let context = JobContext {
                    is_late: free_since.saturating_duration_since(sent) > PATIENCE,
                    started: Some(Instant::now()),
                    is_overtaken: Some(&|| latest.load(Ordering::Relaxed) != round),
                    on_progress: Some(&on_progress),
                };
                let report = service.serve(job, &context);
                free_since = Instant::now();
                on_report(report);
            }
        })?;
        Ok(worker)
    }

    pub(super) fn send(&self, job: S::Job) {
        let step = u64::from(S::overtakes(&job));
        let round = self.round.fetch_add(step, Ordering::Relaxed) + step;
        // The thread only ends early by a panic, and that ends the program.
        let _ = self.jobs.send((job, round, Instant::now()));
    }
}

impl<S: Service> Drop for Worker<S> {
    fn drop(&mut self) {
        self.round.fetch_add(1, Ordering::Relaxed);
    }
}

/// A line for the user.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Notice {
    Info(String),
    Error(String),
}

impl Notice {
    /// All of them on one line, if there are any.
    pub(super) fn of_remarks(remarks: impl IntoIterator<Item = String>) -> Option<Self> {
        let remarks: Vec<String> = remarks.into_iter().collect();
        (!remarks.is_empty()).then(|| Self::Info(remarks.join("; ")))
    }
}

#[cfg(test)]
mod tests {
    use automata_core::{Pattern, RuleBook};

    use super::files::PatternDocument;
    use super::life::{Edit, Job, LifeService};
    use super::*;

    #[test]
    fn steps_behind_a_long_one_are_dropped_and_a_later_one_is_not() {
        let ((on_report, events), (on_progress, shares)) = (mpsc::channel(), mpsc::channel());
        let worker = Worker::spawn(
            LifeService::new(RuleBook::built_in()),
            move |report| _ = on_report.send(report),
            move |share| _ = on_progress.send(share),
        )
        .unwrap();
        let reports =
            || events.iter().map(|report| report.snapshot.map(|shown| shown.pattern.generation()));
        let chaos = Pattern::random(64, 64, 0.5, 7).unwrap();
        let pattern =
            chaos.with_rule("B2/S:T64,64".parse::<automata_core::RuleSpec>().unwrap()).unwrap();
        let document = PatternDocument::new(pattern, String::new());
        worker.send(Job::Edit(Edit::Open(Box::new(document)), Default::default()));
        assert_eq!(reports().next(), Some(Some(0)));

        [1 << 60, 1, 1].into_iter().for_each(|generations| worker.send(Job::Advance(generations)));
        shares.recv().unwrap();
        thread::sleep(PATIENCE);
        worker.send(Job::Halt);
        let stopped_at = reports().next().flatten().unwrap();
        assert_eq!(reports().take(3).collect::<Vec<_>>(), [None; 3]);
        worker.send(Job::Advance(1));
        assert_eq!(reports().next(), Some(Some(stopped_at + 1)));
    }
}
