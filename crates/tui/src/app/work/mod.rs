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

/// A job that has waited this long for others comes from a key that is held down.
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
        let (latest, mut free_since) = (Arc::clone(&worker.round), Instant::now());
        thread::Builder::new().spawn(move || {
            let mut service = S::default();
            for (job, round, sent) in queue {
                let watch = Watch {
                    is_late: free_since.saturating_duration_since(sent) > PATIENCE,
                    started: Some(Instant::now()),
                    is_overtaken: Some(&|| latest.load(Ordering::Relaxed) != round),
                    tell: Some(&tell),
                };
                let report = service.serve(job, &watch);
                free_since = Instant::now();
                tell(report);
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

#[cfg(test)]
mod tests {
    use automata_core::Pattern;

    use super::life::{Job, Simulation};
    use super::*;

    #[test]
    fn steps_behind_a_long_one_are_dropped_and_a_later_one_is_not() {
        let (sender, events) = mpsc::channel();
        let worker = Worker::<Simulation>::spawn(move |event| _ = sender.send(event)).unwrap();
        let reports = || {
            events.iter().filter_map(|event| match event {
                Event::Life(report) => Some(report.scene.map(|scene| scene.pattern.generation())),
                _ => None,
            })
        };
        let chaos = Pattern::random(64, 64, 0.5, 7).unwrap();
        let pattern =
            chaos.with_rule("B2/S:T64,64".parse::<automata_core::RuleSpec>().unwrap()).unwrap();
        worker.send(Job::Load { pattern, title: String::new() });
        assert_eq!(reports().next(), Some(Some(0)));

        [1 << 60, 1, 1].into_iter().for_each(|generations| worker.send(Job::Advance(generations)));
        assert!(matches!(events.recv(), Ok(Event::Progress(_))));
        thread::sleep(PATIENCE);
        worker.send(Job::Halt);
        let stopped_at = reports().next().flatten().unwrap();
        assert_eq!(reports().take(3).collect::<Vec<_>>(), [None; 3]);
        worker.send(Job::Advance(1));
        assert_eq!(reports().next(), Some(Some(stopped_at + 1)));
    }
}
