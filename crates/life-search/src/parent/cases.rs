//! A search for an ancestor that is under way, as a queue of cases.
//!
//! Each case fixes some cells, and goes to a fresh solver with a budget of dead ends. A case that
//! outlasts its budget is split, and its parts join the back of the queue. So what comes of a case
//! depends on nothing else, and the answer is that of the first case in the queue that has one:
//! neither threads nor a stop can change it. A fresh solver has to learn again what the last one
//! knew, so this often takes twice the work of a single solver, or by luck far less.
//!
//! A saved search holds the queue. A guess is a variable of the formula, dead (`b`) or live (`o`):
//!
//! ```text
//! gridlab-search 1
//! for ancestor generations 2 margin 3 rule B3/S23 size 3x1 cells 0 1 2
//! dead-ends 400000
//! question ancestor
//! case 57b 112o
//! end
//! ```

use std::collections::VecDeque;
use std::fmt;
use std::io::{Read, Write};
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread;
use std::time::Duration;

use gridlab_support::thread_count;

use super::formula::{Formula, Guess, Verdict};
use super::{Ancestry, ParentSearch};
use crate::error::{Error, Result};
use crate::saved;

/// About a second's worth of dead ends. Each guess of a case doubles it, because a large pattern
/// needs much work however few of its cells are fixed.
const FIRST_BUDGET: u64 = 50_000;
/// The threads meet after about this many cases each.
const CASES_PER_ROUND: usize = 8;
const WAIT: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, PartialEq)]
enum Question {
    /// Whether anything gives the cells inside the bounds. If not, it is a Garden of Eden.
    Inside,
    Ancestor,
}

/// A [`ParentSearch`] under way, which can be watched, stopped and saved.
pub struct ParentCases {
    search: ParentSearch,
    /// An empty pattern has none.
    formula: Option<Formula>,
    question: Question,
    cases: VecDeque<Vec<Guess>>,
    dead_ends: AtomicU64,
    first_budget: u64,
}

impl ParentCases {
    pub(super) fn new(search: &ParentSearch, formula: Option<Formula>) -> Self {
        let (question, cases) = (Question::Inside, [Vec::new()].into());
        Self {
            search: search.clone(),
            formula,
            question,
            cases,
            dead_ends: 0.into(),
            first_budget: FIRST_BUDGET,
        }
    }

    /// Searches to the end, calling `watch` every few milliseconds.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`] if `watch` breaks. The search can then be saved, or asked again.
    pub fn finish_with(
        &mut self,
        mut watch: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<Ancestry> {
        self.finish(&mut watch)
    }

    /// How many guesses have led nowhere, which is a measure of the work so far.
    pub fn dead_ends(&self) -> u64 {
        self.dead_ends.load(Relaxed)
    }

    /// How many cases are open. The count rises at first, and must fall to 0 to prove that there is none.
    pub fn open_cases(&self) -> usize {
        self.cases.len()
    }

    fn finish(&mut self, watch: &mut dyn FnMut(&Self) -> ControlFlow<()>) -> Result<Ancestry> {
        while !self.cases.is_empty() {
            let Some(formula) = &self.formula else { return self.search.checked(&[]) };
            let (verdicts, is_stopped) = self.round(formula, watch);
            for verdict in verdicts {
                match verdict {
                    Verdict::Found(_) if self.question == Question::Inside => {
                        (self.question, self.cases) = (Question::Ancestor, [Vec::new()].into());
                        break;
                    }
                    Verdict::Found(cells) => return self.search.checked(&cells),
                    Verdict::Impossible => _ = self.cases.pop_front(),
                    Verdict::Split(variables) => self.split_first(&variables),
                }
            }
            if is_stopped {
                return Err(Error::Cancelled);
            }
        }
        Ok(if self.question == Question::Inside { Ancestry::GardenOfEden } else { Ancestry::None })
    }

    /// Puts a case for each way to set these variables in place of the first.
    fn split_first(&mut self, variables: &[u32]) {
        let case = self.cases.pop_front().unwrap_or_default();
        for states in 0..1_u32 << variables.len() {
            let guesses = (0..).zip(variables).map(|(bit, &it)| (it, states >> bit & 1 == 1));
            self.cases.push_back(case.iter().copied().chain(guesses).collect());
        }
    }

    fn margins(&self) -> Vec<i64> {
        let ParentSearch { generations, margin, .. } = self.search;
        match self.question {
            // The cells inside the bounds depend only on those within one cell of them.
            Question::Inside => vec![1, 0],
            // A pattern grows by at most one cell a generation, so all that lies beyond is dead.
            Question::Ancestor => (0..=generations).map(|age| (margin + age) as i64).collect(),
        }
    }

    /// The verdicts on the first cases of the queue, and whether `watch` broke.
    fn round(
        &self,
        formula: &Formula,
        watch: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> (Vec<Verdict>, bool) {
        let margins = self.margins();
        let threads = thread_count().min(formula.most_solvers(&margins)).min(self.cases.len());
        let count = self.cases.len().min(threads * CASES_PER_ROUND);
        let verdicts: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
        // The cases from `end` on are no longer wanted.
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
        let work = |poll: &mut dyn FnMut()| loop {
            let at = next.fetch_add(1, Relaxed);
            let mut go_on = |dead_ends| {
                self.dead_ends.fetch_add(dead_ends, Relaxed);
                poll();
                at < end.load(Relaxed)
            };
            if !go_on(0) {
                break;
            }
            let case = &self.cases[at];
            let budget = self.first_budget.saturating_mul(2_u64.saturating_pow(case.len() as u32));
            let Some(verdict) = formula.solve(&margins, case, budget, &mut go_on) else { break };
            if matches!(verdict, Verdict::Found(_)) {
                end.fetch_min(at + 1, Relaxed);
            }
            _ = verdicts[at].set(verdict);
        };
        let mut is_stopped = false;
        let mut poll = || {
            if !is_stopped && watch(self).is_break() {
                is_stopped = true;
                end.store(0, Relaxed);
            }
        };
        // These are not rayon's threads, because this one has to stay free to call `watch`.
        thread::scope(|scope| {
            let helper = |_| thread::Builder::new().spawn_scoped(scope, || work(&mut || {})).ok();
            let helpers: Vec<_> = (1..threads).map_while(helper).collect();
            work(&mut poll);
            while !helpers.iter().all(|helper| helper.is_finished()) {
                poll();
                thread::sleep(WAIT);
            }
        });
        (verdicts.into_iter().map_while(OnceLock::into_inner).collect(), is_stopped)
    }

    /// Saves the open cases, for [`resume`](Self::resume). Those in hand will be begun again.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn write(&self, mut file: impl Write) -> Result<()> {
        saved::write(&mut file, &self.description(), &|file| {
            let question = if self.question == Question::Inside { "inside" } else { "ancestor" };
            writeln!(file, "dead-ends {}\nquestion {question}", self.dead_ends())?;
            for case in &self.cases {
                let guess =
                    |&(at, is_live): &Guess| format!(" {at}{}", if is_live { 'o' } else { 'b' });
                writeln!(file, "case{}", case.iter().map(guess).collect::<String>())?;
            }
            Ok(())
        })
    }

    /// Goes on from where the same search was saved.
    ///
    /// # Errors
    ///
    /// [`Error::Saved`] if the file is damaged or holds another search; [`Error::Io`].
    pub fn resume(mut self, mut file: impl Read) -> Result<Self> {
        self.cases.clear();
        saved::read(&mut file, &self.description(), &mut |kind, rest| self.read_line(kind, rest))?;
        Ok(self)
    }

    fn description(&self) -> String {
        let ParentSearch { child, generations, margin } = &self.search;
        let cells = self.formula.as_ref().map_or("empty".to_owned(), Formula::description);
        format!("ancestor generations {generations} margin {margin} rule {} {cells}", child.rule())
    }

    fn read_line(&mut self, kind: &str, rest: &str) -> Option<()> {
        match (kind, rest) {
            ("dead-ends", _) => self.dead_ends = AtomicU64::new(rest.parse().ok()?),
            ("question", "inside") if self.cases.is_empty() => self.question = Question::Inside,
            ("question", "ancestor") if self.cases.is_empty() => self.question = Question::Ancestor,
            ("case", _) => {
                let variables = self.formula.as_ref().map_or(0, |it| it.variables(&self.margins()));
                let guess = |word: &str| {
                    let at: u32 = word.strip_suffix(['b', 'o'])?.parse().ok()?;
                    ((at as usize) < variables).then_some((at, word.ends_with('o')))
                };
                self.cases.push_back(rest.split_whitespace().map(guess).collect::<Option<_>>()?);
            }
            _ => return None,
        }
        Some(())
    }
}

impl fmt::Debug for ParentCases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ParentCases");
        fields
            .field("search", &self.search)
            .field("cases", &self.cases.len())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use automata_core::Pattern;

    use super::*;

    /// Splits at once, and is stopped, saved and resumed after ever more work.
    fn in_pieces(search: &ParentSearch, threads: usize, mut dead_ends: u64) -> (Ancestry, usize) {
        let start = || ParentCases { first_budget: 2, ..search.start().unwrap() };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (mut cases, mut most_cases) = (start(), 0);
        loop {
            let watch = |cases: &ParentCases| {
                most_cases = most_cases.max(cases.open_cases());
                match cases.dead_ends() < dead_ends {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            };
            match pool.install(|| cases.finish_with(watch)) {
                Err(Error::Cancelled) => dead_ends *= 2,
                answer => return (answer.unwrap(), most_cases),
            }
            let mut file = Vec::new();
            cases.write(&mut file).unwrap();
            cases = start().resume(&file[..]).unwrap();
        }
    }

    #[test]
    fn cases_agree_with_one_solver_whatever_the_threads_and_stops() {
        let mut split_answers = [0, 0];
        for seed in 0..16 {
            let child = Pattern::random(6, 6, 0.3, seed).unwrap();
            let search =
                ParentSearch::new(&child).with_generations(2).with_margin(seed as usize % 2);
            let (whole, (split, most_cases)) =
                (search.run().unwrap(), in_pieces(&search, 1, u64::MAX));
            let is_found = matches!(whole, Ancestry::Found(_));
            assert_eq!(matches!(split, Ancestry::Found(_)), is_found, "{child}");
            assert_eq!(in_pieces(&search, 3, 10).0, split, "{child}");
            split_answers[usize::from(is_found)] += usize::from(most_cases > 4);
        }
        assert!(split_answers.iter().all(|&count| count > 1), "{split_answers:?}");
    }
}
