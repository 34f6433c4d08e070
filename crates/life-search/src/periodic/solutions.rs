//! A search under way: sharing its parts among threads, and giving out what they find in order.
//!
//! The work goes in short rounds. In each, the threads take the earliest parts. What they leave is
//! split, so that in the next round they again all work near the earliest unfinished place.

use std::collections::VecDeque;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use automata_core::Pattern;
use gridlab_support::thread_count;
use rayon::prelude::*;

use super::board::Board;
use super::network::Network;
use super::part::Part;
use super::sweep::{Order, Sweep};
use super::walker::{Ground, Partial, Walk, Walker};
use super::{Cells, Search, Wanted, by_rows, glance};
use crate::error::{Error, Result};
use crate::logic::{DEAD, LIVE};

/// The least and the most work that a thread does in a round. The most takes some tens of milliseconds.
const ROUND: (u64, u64) = (1 << 12, 1 << 21);
/// How many cells, over all generations, each thread checks at a time.
const CHECKS: usize = 1 << 14;

/// What comes later in the order of solutions.
pub(super) enum Pending {
    Part(Part),
    /// It waits until the parts before it are done.
    Solution(Cells),
}

/// A search under way, and an iterator over its solutions.
///
/// It works only while it is asked for a solution, on rayon's current thread pool. The solutions
/// and their order are the same on any number of threads.
pub struct Solutions {
    pub(super) search: Search,
    pub(super) ground: Ground,
    /// The board before any guess, unless that breaks the rule already.
    board: Option<Board>,
    /// The smaller boxes that are still to be tried. Their work is not counted in `steps`.
    glances: Vec<(usize, usize)>,
    walkers: Vec<Walker>,
    pub(super) pending: VecDeque<Pending>,
    /// The solutions so far, which a saved search has to hold.
    pub(super) found: Vec<Cells>,
    /// How many of those have been checked.
    pub(super) checked: usize,
    /// Those that have been checked, but not given out.
    pub(super) ready: VecDeque<Result<Pattern>>,
    pub(super) best: Partial,
    pub(super) steps: u64,
    /// Whether anything so far might have gone otherwise in a longer box.
    pub(super) has_met_end: bool,
}

impl Solutions {
    pub(super) fn new(search: &Search, wanted: Wanted) -> Result<Self> {
        let may_glance = wanted == Wanted::One && search.fixed.is_empty();
        let logic = search.logic()?;
        let network = Network::new(search, Sweep::of(search, by_rows::MAX_WIDTH), logic);
        // By cells, guessing live first is quicker, but guessing dead first gives sparser patterns. The
        // glances look for sparse patterns, so the search that follows them need not.
        let first_guess =
            if may_glance && network.sweep.order != Order::Rows { LIVE } else { DEAD };
        let ground = Ground::new(search, network, wanted, first_guess);
        let board = Board::new(&ground.network);
        Ok(Self {
            search: search.clone(),
            ground,
            glances: if may_glance { glance::sizes(search) } else { Vec::new() },
            pending: board.iter().map(|_| Pending::Part(Part::default())).collect(),
            has_met_end: board.as_ref().is_none_or(|board| board.known.has_met_end),
            board,
            walkers: Vec::new(),
            found: Vec::new(),
            checked: 0,
            ready: VecDeque::new(),
            best: Partial::default(),
            steps: 0,
        })
    }

    /// As `next`, calling `watch` before each few hundredths of a second of work.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`] if `watch` breaks. The search can then be saved, or asked again.
    pub fn next_with(
        &mut self,
        mut watch: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<Option<Pattern>> {
        while self.ready.is_empty() && (self.checked < self.found.len() || !self.pending.is_empty())
        {
            if watch(self).is_break() {
                return Err(Error::Cancelled);
            }
            if self.checked < self.found.len() {
                self.check_some();
            } else if let Some(size) = self.glances.pop().filter(|_| self.steps == 0) {
                self.glance_at(size);
            } else {
                self.search_round();
            }
        }
        self.ready.pop_front().transpose()
    }

    /// A rough guess at the share of the search that is done, from 0 to 1. It never falls.
    pub fn share(&self) -> f64 {
        let share = |pending: &Pending| match pending {
            Pending::Part(part) => (part.share(0) + part.share(self.ground.cuts.lead)) / 2.0,
            Pending::Solution(_) => 0.0,
        };
        (1.0 - self.pending.iter().map(share).sum::<f64>()).clamp(0.0, 1.0)
    }

    /// A measure of the work so far: about how many times a cell has been set.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The start of a generation 0 that has come furthest through the box before it broke the rule.
    /// Until some row or column obeys the rule throughout, it is the try that settled the most cells.
    ///
    /// Unlike the solutions, it can depend on the number of threads.
    pub fn best_partial(&self) -> Option<Pattern> {
        self.search.pattern(&self.best.cells).ok().filter(|_| !self.best.cells.is_empty())
    }

    fn glance_at(&mut self, size: (usize, usize)) {
        if let Some(cells) = glance::at(size, &self.search, &self.ground.network.logic) {
            self.found.push(cells);
            self.pending.clear();
        }
    }

    fn check_some(&mut self) {
        let (threads, search) = (thread_count(), &self.search);
        let most = threads * CHECKS.div_ceil(self.ground.network.variables.len());
        let batch = &self.found[self.checked..self.found.len().min(self.checked + most)];
        self.checked += batch.len();
        let check = |cells: &Cells| search.checked(cells);
        self.ready = match threads {
            1 => batch.iter().map(check).collect(),
            _ => batch.par_iter().map(check).collect(),
        };
    }

    fn search_round(&mut self) {
        let Some(board) = &self.board else { return self.pending.clear() };
        let threads = thread_count();
        self.walkers.resize_with(threads, || Walker::new(board.clone()));
        let work = |walkers: &[Walker]| walkers.iter().map(Walker::work).sum::<u64>();
        let work_before = work(&self.walkers);
        self.ground.memo.suit(work_before);
        let budget = threads as u64 * (work_before / 4 / threads as u64).clamp(ROUND.0, ROUND.1);
        self.ground.budget = (budget as i64).into();

        let (ground, pending, next) = (&self.ground, &self.pending, AtomicUsize::new(0));
        let take_parts = |walker: &mut Walker| take_parts(walker, ground, pending, &next);
        let mut walks: Vec<_> = match threads {
            1 => self.walkers.iter_mut().flat_map(take_parts).collect(),
            _ => self.walkers.par_iter_mut().flat_map_iter(take_parts).collect(),
        };
        walks.sort_unstable_by_key(|(at, _)| *at);
        self.take_in(walks, threads);

        self.steps = self.steps.saturating_add(work(&self.walkers) - work_before);
        for walker in &self.walkers {
            if walker.best.is_better_than(&self.best) {
                self.best = walker.best.clone();
            }
        }
        self.has_met_end |= self.walkers.iter().any(Walker::has_met_end);
        if let Some(Pending::Part(next)) = self.pending.front()
            && next.is_past(self.ground.cuts.lead)
            && !self.has_met_end
        {
            self.pending.clear();
        }
    }

    /// Puts what each walk found and left in the place of its part.
    fn take_in(&mut self, walks: Vec<(usize, Walk)>, threads: usize) {
        let mut walks = walks.into_iter().peekable();
        for (at, pending) in std::mem::take(&mut self.pending).into_iter().enumerate() {
            let Some((_, walk)) = walks.next_if(|(part, _)| *part == at) else {
                self.pending.push_back(pending);
                continue;
            };
            self.pending.extend(walk.found.into_iter().map(Pending::Solution));
            let (mut rest, mut splits) = (walk.rest, 0..threads - 1);
            while let Some(mut part) = rest {
                rest = splits.next().and_then(|_| part.split(walk.steady_depth));
                self.pending.push_back(Pending::Part(part));
            }
        }
        let is_solution = |pending: &Pending| matches!(pending, Pending::Solution(_));
        if self.ground.wanted == Wanted::One
            && let Some(first) = self.pending.iter().position(is_solution)
        {
            self.pending.truncate(first + 1);
        }
        while let Some(Pending::Solution(cells)) = self.pending.front_mut() {
            self.found.push(std::mem::take(cells));
            self.pending.pop_front();
        }
    }
}

/// One thread's round: the walks that it made, each with its part's place in `pending`.
fn take_parts(
    walker: &mut Walker,
    ground: &Ground,
    pending: &VecDeque<Pending>,
    next: &AtomicUsize,
) -> Vec<(usize, Walk)> {
    let mut walks = Vec::new();
    while walks.is_empty() || ground.budget.load(Relaxed) > 0 {
        let at = next.fetch_add(1, Relaxed);
        match pending.get(at) {
            Some(Pending::Part(part)) => walks.push((at, walker.walk(ground, part))),
            Some(Pending::Solution(_)) => {}
            None => {
                // This thread has nothing to do until the round ends and the parts are split.
                ground.budget.store(0, Relaxed);
                break;
            }
        }
    }
    walks
}

impl Iterator for Solutions {
    type Item = Result<Pattern>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(|_| ControlFlow::Continue(())).transpose()
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solutions");
        fields.field("search", &self.search).field("steps", &self.steps).finish_non_exhaustive()
    }
}
