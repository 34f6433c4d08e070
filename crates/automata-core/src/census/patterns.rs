//! A census of the caller's own patterns.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::tally::{SAMPLES, Tally};
use super::{ObjectCount, Objects};
use crate::error::{Error, Result};
use crate::life::RuleSpec;
use crate::pattern::Pattern;
use crate::threads;

/// So many patterns for each thread are held at once, unless they take more memory than this.
const BATCH_PATTERNS: usize = 256;
const BATCH_BYTES: usize = 16 << 20;

/// A count of the objects that any patterns leave, so that whatever makes patterns is a search.
///
/// It runs on rayon's current thread pool, and holds a few hundred patterns at a time. The result
/// is the same on any number of threads.
///
/// ```
/// use automata_core::{PatternCensus, PatternReader};
///
/// let file = "3o!\n2o$2o!\n2o$o!\n";
/// let mut census = PatternCensus::new();
/// census.count(PatternReader::new().read_all(file.as_bytes()))?;
/// let commonest = &census.objects()[0];
/// assert_eq!((commonest.name(), commonest.count()), (Some("block"), 2));
/// assert_eq!(commonest.samples(), ["1", "2"]);
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PatternCensus {
    rule: Option<RuleSpec>,
    /// How many have been counted, and how many were faulty.
    counted: u64,
    faulty: u64,
    tallies: BTreeMap<String, (ObjectCount, Tally)>,
}

/// What [`PatternCensus::count_with`] shows its watcher. Patterns come in order, numbered from 0.
#[derive(Debug)]
#[non_exhaustive]
pub enum CensusStep<'a> {
    /// The pattern of this number left these objects.
    Counted(u64, &'a Pattern, &'a Objects),
    /// The pattern of this number could not be had or run, or has another rule than the first.
    Faulty(u64, Error),
    /// Patterns are being run. This comes every few milliseconds, as a chance to stop.
    Busy,
}

#[derive(Default)]
struct Worker {
    results: Vec<(usize, Result<Objects>)>,
}

impl PatternCensus {
    /// A census of no patterns yet. Its rule will be that of the first.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rule of the patterns, once one has been counted.
    pub fn rule(&self) -> Option<&RuleSpec> {
        self.rule.as_ref()
    }

    /// How many patterns have been counted.
    pub fn patterns(&self) -> u64 {
        self.counted
    }

    /// How many have been left out as faulty.
    pub fn faulty(&self) -> u64 {
        self.faulty
    }

    /// Each kind of object, the commonest first. Its samples are the numbers of patterns.
    pub fn objects(&self) -> Vec<ObjectCount> {
        ObjectCount::ranked(self.tallies.values().map(|(object, tally)| {
            object.with_total(tally.count, tally.samples.iter().map(u64::to_string).collect())
        }))
    }

    /// Adds what these patterns leave.
    ///
    /// # Errors
    ///
    /// That of the first faulty pattern, once all the others have been counted.
    pub fn count(&mut self, patterns: impl IntoIterator<Item = Result<Pattern>>) -> Result<()> {
        let mut first_fault = None;
        self.count_with(patterns, |step| {
            if let CensusStep::Faulty(_, error) = step {
                first_fault.get_or_insert(error);
            }
            ControlFlow::Continue(())
        })?;
        first_fault.map_or(Ok(()), Err)
    }

    /// As [`count`](Self::count), showing `watch` each pattern and each fault.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`] if `watch` breaks. The census then has the patterns that it has shown.
    pub fn count_with(
        &mut self,
        patterns: impl IntoIterator<Item = Result<Pattern>>,
        mut watch: impl FnMut(CensusStep<'_>) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut watch = |step: CensusStep<'_>| watch(step).continue_value().ok_or(Error::Cancelled);
        self.count_all(&mut patterns.into_iter().fuse(), &mut watch)
    }

    fn count_all(
        &mut self,
        patterns: &mut dyn Iterator<Item = Result<Pattern>>,
        watch: &mut dyn FnMut(CensusStep<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut workers: Vec<Worker> = (0..threads::count()).map(|_| Worker::default()).collect();
        loop {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while batch.len() < BATCH_PATTERNS * workers.len()
                && bytes < BATCH_BYTES * workers.len()
            {
                let Some(pattern) = patterns.next() else { break };
                bytes += pattern.as_ref().map_or(0, Pattern::memory_used);
                batch.push(pattern);
            }
            if batch.is_empty() {
                return Ok(());
            }
            let results = run(&batch, &mut workers, &mut || watch(CensusStep::Busy))?;
            for (pattern, objects) in batch.into_iter().zip(results) {
                let number = self.counted + self.faulty;
                match pattern.and_then(|pattern| self.add(number, pattern, objects?)) {
                    Ok((pattern, objects)) => {
                        watch(CensusStep::Counted(number, &pattern, &objects))?
                    }
                    Err(error) => {
                        self.faulty += 1;
                        watch(CensusStep::Faulty(number, error))?;
                    }
                }
            }
        }
    }

    fn add(
        &mut self,
        number: u64,
        pattern: Pattern,
        objects: Objects,
    ) -> Result<(Pattern, Objects)> {
        let rule = self.rule.get_or_insert_with(|| pattern.rule().clone());
        if rule != pattern.rule() {
            let cause = format!("its rule is {}, and that of the census is {rule}", pattern.rule());
            return Err(Error::Unsupported(cause));
        }
        for object in objects.counts() {
            let entry = self.tallies.entry(object.apgcode().to_owned());
            let (_, tally) = entry.or_insert_with(|| (object.clone(), Tally::default()));
            tally.count += object.count();
            if tally.samples.len() < SAMPLES {
                tally.samples.push(number);
            }
        }
        self.counted += 1;
        Ok((pattern, objects))
    }
}

/// The objects of each pattern, in order. One that is an error already has no result of its own.
fn run(
    batch: &[Result<Pattern>],
    workers: &mut [Worker],
    watch: &mut threads::Watch<'_>,
) -> Result<Vec<Result<Objects>>> {
    let next = AtomicUsize::new(0);
    threads::crew(workers, watch, &|worker, watch| loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let Some(pattern) = batch.get(index) else { return Ok(()) };
        let Ok(pattern) = pattern else { continue };
        let mut go_on =
            |_| if watch().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        match pattern.objects_with(Objects::DEFAULT_GENERATIONS, &mut go_on) {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            objects => worker.results.push((index, objects)),
        }
    })?;
    let mut results: Vec<_> = batch.iter().map(|_| Err(Error::Cancelled)).collect();
    for (index, objects) in workers.iter_mut().flat_map(|worker| worker.results.drain(..)) {
        results[index] = objects;
    }
    Ok(results)
}
