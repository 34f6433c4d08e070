//! Searching soups in rounds. In a round the threads take soups in order from one counter until one
//! of them has done a set amount of work. So between rounds the census is whole, and can be saved.

use std::fmt::Write;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::objects::MAX_CATALOGUE_BYTES;
use super::settle::{DEFAULT_GENERATIONS, Fate, Settler, is_unsettled};
use super::tally::{Records, SAMPLES, Tally};
use super::{Census, ObjectCount, Symmetry, Watch};
use crate::error::{Error, Result};
use crate::pattern::apgcode::Cell;
use crate::threads;

/// The tile steps of a thread in one round: about a quarter of a second.
const ROUND_WORK: u64 = 1 << 22;
/// What a soup costs apart from its steps, in tile steps.
const SOUP_WORK: u64 = 100;
/// A rule is judged to explode on no fewer soups than this.
const TRIAL_SOUPS: u64 = 16;
/// An object is rare if it is not met in this many soups.
const RARE_AFTER: u64 = 10_000;
/// A soup whose objects take longer than this to repeat together gets no lifespan.
const MAX_COMMON_PERIOD: u64 = 1 << 16;
/// Each call stands for up to a millisecond of work on a soup.
const CALLS_PER_WATCH: u32 = 256;
/// A soup lies where four tiles meet. From the middle of one, it would at once spread to nine.
const CENTRE: i32 = 8;

/// A soup that may be among the longest-lived. It settled by `generation`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Contender {
    generation: u64,
    soup: u64,
    period: u64,
}

/// What the threads of a round share.
struct Round<'a> {
    census: &'a Census,
    next: AtomicU64,
    end: u64,
    /// How many soups a thread takes at once.
    helping: u64,
    is_over: AtomicBool,
}

impl Round<'_> {
    fn take(&self) -> Option<Range<u64>> {
        let after = |next: u64| next.saturating_add(self.helping).min(self.end);
        let is_on = |next| next < self.end && !self.is_over.load(Ordering::Relaxed);
        let advance = |next| is_on(next).then(|| after(next));
        let first = self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok()?;
        Some(first..after(first))
    }
}

/// Aligned, so that two threads never write to one cache line.
#[repr(align(128))]
struct Worker {
    settler: Settler,
    id: String,
    cells: Vec<Cell>,
    /// For this round, by the settler's codes.
    tallies: Vec<Tally>,
    contenders: Vec<Contender>,
}

impl Worker {
    fn new(census: &Census) -> Self {
        Self {
            settler: Settler::new(&census.rule),
            id: String::new(),
            cells: Vec::new(),
            tallies: Vec::new(),
            contenders: Vec::new(),
        }
    }

    fn make_soup(&mut self, census: &Census, soup: u64) {
        self.id.clear();
        _ = write!(self.id, "{}{soup}", census.root);
        census.symmetry.soup(&self.id, &mut self.cells);
        if matches!(census.symmetry, Symmetry::C1 | Symmetry::D2X) {
            self.cells.iter_mut().for_each(|cell| *cell = (cell.0 - CENTRE, cell.1 - CENTRE));
        }
        if census.is_mirrored {
            self.cells.iter_mut().for_each(|cell| cell.0 = -1 - cell.0);
        }
    }

    fn work(&mut self, round: &Round<'_>, watch: &mut Watch<'_>) -> Result<()> {
        let mut work = 0;
        while let Some(soups) = round.take() {
            for soup in soups {
                // Whatever stops one thread, the round is lost.
                let end = |_: &Error| round.is_over.store(true, Ordering::Relaxed);
                self.count(round.census, soup, watch).inspect_err(end)?;
                work += SOUP_WORK + self.settler.work();
            }
            if work > ROUND_WORK {
                round.is_over.store(true, Ordering::Relaxed);
            }
        }
        Ok(())
    }

    fn count(&mut self, census: &Census, soup: u64, watch: &mut Watch<'_>) -> Result<()> {
        self.make_soup(census, soup);
        let cells = self.cells.iter().copied();
        // Most soups are over in microseconds, and are not worth interrupting.
        let mut calls = 0_u32;
        let now_and_then = &mut |_| {
            calls += 1;
            if calls.is_multiple_of(CALLS_PER_WATCH) { watch() } else { Ok(()) }
        };
        let fate = self.settler.settle(cells, DEFAULT_GENERATIONS, now_and_then)?;
        if let Fate::Settled { generation, period: period @ ..=MAX_COMMON_PERIOD } = fate
            && generation >= census.longest.threshold()
        {
            self.contenders.push(Contender { generation, soup, period });
        }
        for code in self.settler.found.iter().map(|&code| code as usize) {
            if code >= self.tallies.len() {
                self.tallies.resize_with(code + 1, Tally::default);
            }
            let Tally { count, samples } = &mut self.tallies[code];
            *count += 1;
            if samples.len() < SAMPLES && samples.last() != Some(&soup) {
                samples.push(soup);
            }
        }
        Ok(())
    }

    fn measure(&mut self, census: &Census, contender: &Contender) -> Result<u64> {
        self.make_soup(census, contender.soup);
        self.settler.lifespan(&self.cells, contender.generation, contender.period)
    }
}

impl Census {
    /// Counts the soups with these numbers, but for any that have been counted already. It runs on
    /// rayon's current thread pool.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] once it is clear that most soups of the rule never settle;
    /// [`Error::OutOfMemory`]. The census is then whole, for the soups that it has
    /// [`searched`](Self::searched).
    pub fn search(&mut self, soups: Range<u64>) -> Result<()> {
        self.search_with(soups, |_, _| ControlFlow::Continue(()))
    }

    /// As [`search`](Self::search), showing `watch` the census a few times a second, with the rare
    /// objects that are new in it.
    ///
    /// An object is rare if it grows, or was not in the first 10,000 soups, or under Conway's rule
    /// has no common name.
    ///
    /// # Errors
    ///
    /// As [`search`](Self::search), and [`Error::Cancelled`] if `watch` breaks. Soups that
    /// were under way are then not counted.
    pub fn search_with(
        &mut self,
        soups: Range<u64>,
        mut watch: impl FnMut(&Self, &[ObjectCount]) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut workers: Vec<Worker> = (0..threads::count()).map(|_| Worker::new(self)).collect();
        let mut helping = 1;
        while let Some(mut gap) = self.first_gap(&soups) {
            self.refuse_explosions()?;
            let before = self.soups();
            if before < TRIAL_SOUPS {
                gap.end = gap.end.min(gap.start.saturating_add(TRIAL_SOUPS - before));
            }
            let next = AtomicU64::new(gap.start);
            let round = Round { census: self, next, end: gap.end, helping, is_over: false.into() };
            let go_on =
                &mut || if watch(self, &[]).is_break() { Err(Error::Cancelled) } else { Ok(()) };
            threads::crew(&mut workers, go_on, &|worker, watch| worker.work(&round, watch))?;
            let done = gap.start..round.next.into_inner();
            // Small enough that the threads end a round together.
            helping = ((done.end - done.start) / workers.len() as u64 / 512).max(1);

            self.longest = self.longest_with(&mut workers)?;
            self.mark_searched(done);
            let mut finds = self.collect(&mut workers);
            finds.retain(|find| self.is_rare(find, before));
            if watch(self, &finds).is_break() {
                return Err(Error::Cancelled);
            }
        }
        Ok(())
    }

    fn refuse_explosions(&self) -> Result<()> {
        let unsettled = self.tallies.iter().filter(|(apgcode, _)| is_unsettled(apgcode));
        let unsettled = unsettled.map(|(_, tally)| tally.count).fold(0, u64::saturating_add);
        let soups = self.soups();
        if soups >= TRIAL_SOUPS && unsettled > soups / 2 {
            return Err(Error::Unsupported(format!(
                "most soups of {} explode or never settle ({unsettled} of {soups}), so there is nothing to count",
                self.rule
            )));
        }
        Ok(())
    }

    /// The longest lives, with those of the round. An exact lifespan takes a second run, so the
    /// contenders go from the latest to settle, until the rest cannot make the list.
    fn longest_with(&self, workers: &mut [Worker]) -> Result<Records> {
        let mut contenders: Vec<Contender> =
            workers.iter_mut().flat_map(|worker| worker.contenders.drain(..)).collect();
        contenders.sort_unstable_by(|a, b| b.cmp(a));
        let mut records = self.longest.clone();
        for some in contenders.chunks(workers.len()) {
            if some[0].generation < records.threshold() {
                break;
            }
            let mut jobs: Vec<_> = workers.iter_mut().zip(some).map(|job| (job, 0)).collect();
            threads::crew(&mut jobs, &mut || Ok(()), &|((worker, contender), lifespan), _| {
                worker.measure(self, contender).map(|measured| *lifespan = measured)
            })?;
            for ((_, contender), lifespan) in jobs {
                records.offer(lifespan, contender.soup);
            }
        }
        Ok(records)
    }

    /// Moves the workers' counts here, and lists the objects that are new.
    fn collect(&mut self, workers: &mut [Worker]) -> Vec<ObjectCount> {
        let mut new = Vec::new();
        for worker in workers {
            let counted = worker.tallies.iter_mut().zip(0..).filter(|(tally, _)| tally.count > 0);
            for (tally, code) in counted {
                let apgcode = worker.settler.catalogue.apgcode(code);
                let total = self.tallies.entry(apgcode.to_owned()).or_insert_with(|| {
                    new.push(apgcode.to_owned());
                    Tally::default()
                });
                total.add(&std::mem::take(tally));
            }
            if worker.settler.catalogue.bytes() > MAX_CATALOGUE_BYTES {
                *worker = Worker::new(self);
            }
        }
        ObjectCount::ranked(new.iter().map(|apgcode| self.count_of(apgcode)))
    }

    fn is_rare(&self, find: &ObjectCount, soups_before: u64) -> bool {
        soups_before >= RARE_AFTER
            || find.apgcode().starts_with("yl")
            || (find.name().is_none() && self.rule == crate::Conway.into())
    }
}
