//! Whatever can take long, away from the thread that draws.

pub(super) mod files;
pub(super) mod life;
pub(super) mod maze;
pub(super) mod period;
mod timeline;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::event::Event;

/// A job that has waited this long comes from a key that is held down.
const PATIENCE: Duration = Duration::from_millis(200);

/// Answers each job with one event.
pub(super) trait Service: Default + Send + 'static {
    type Job: Send;

    /// Whether the jobs before this one should give up.
    fn overtakes(job: &Self::Job) -> bool;

    fn serve(&mut self, job: Self::Job, watch: &Watch) -> Event;
}

/// What a job knows of the world outside. The default is a world in which no time passes.
#[derive(Clone, Copy, Default)]
pub(super) struct Watch<'a> {
    is_late: bool,
    started: Option<Instant>,
    is_overtaken: Option<&'a dyn Fn() -> bool>,
    tell: Option<&'a dyn Fn(Event)>,
}

impl Watch<'_> {
    fn is_overtaken(&self) -> bool {
        self.is_overtaken.is_some_and(|check| check())
    }

    fn elapsed(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    fn tell(&self, event: Event) {
        if let Some(tell) = self.tell {
            tell(event);
        }
    }
}

/// A service on a thread of its own, which ends soon after this is dropped.
pub(super) struct Worker<S: Service> {
    jobs: mpsc::Sender<(S::Job, u64, Instant)>,
    /// Counts the jobs that overtake others.
    round: Arc<AtomicU64>,
}

impl<S: Service> Worker<S> {
    pub(super) fn spawn(tell: impl Fn(Event) + Send + 'static) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let worker = Self { jobs, round: Arc::default() };
        let latest = Arc::clone(&worker.round);
        thread::Builder::new().spawn(move || {
            let mut service = S::default();
            for (job, round, sent) in queue {
                let watch = Watch {
                    is_late: sent.elapsed() > PATIENCE,
                    started: Some(Instant::now()),
                    is_overtaken: Some(&|| latest.load(Ordering::Relaxed) != round),
                    tell: Some(&tell),
                };
                tell(service.serve(job, &watch));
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
