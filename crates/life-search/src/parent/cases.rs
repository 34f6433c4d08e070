//! A search for an ancestor that is under way, as a queue of cases.
//!
//! A *case* is a list of guesses, and the first has none. In each *round*, every open case goes to a
//! fresh solver with a budget of dead ends. A case that outlasts its budget comes back in the next
//! round, split in two if there is room. What the solvers learn is handed on to those of the next
//! round, so little work is done twice.
//!
//! The cases of a round do not depend on each other, and the answer is that of the first one that finds
//! an ancestor. So neither threads nor a stop can change it.
//!
//! In a saved search, a guess is a variable of the formula, dead (`b`) or live (`o`):
//!
//! ```text
//! gridlab-search 2
//! for ancestor generations 2 margin 3 rule B3/S23 size 3x1 cells 0 1 2
//! dead-ends 60000
//! question ancestor
//! round 2 left 3
//! case 57b 112o
//! lesson 40o 41o 58b
//! new-lesson 12b 57o
//! end
//! ```
//!
//! `left` counts the cases that this round has yet to try. Version 1 has no round and no lessons.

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

use super::formula::{Formula, Task, Verdict};
use super::lessons::{Guess, Lessons};
use super::{Ancestry, ParentSearch};
use crate::error::{Error, Result};
use crate::saved;

const VERSION: u32 = 2;
/// The budget in the first round: nearly a second's worth of dead ends.
const FIRST_BUDGET: u64 = 40_000;
/// With more variables than this, the budget grows in proportion. A solver that gives up loses the
/// ancestor that it was piecing together, which matters more in a large pattern.
const SMALL_FORMULA: u64 = 800;
/// A case is split only while there are fewer than this, so this many threads can be kept busy.
const MAX_CASES: usize = 32;
/// The threads meet after about this many cases each, so that a saved search loses little.
const CASES_PER_BATCH: usize = 8;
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
    queue: Queue,
    dead_ends: AtomicU64,
    first_budget: u64,
}

/// How far the search has come with one question.
struct Queue {
    question: Question,
    cases: VecDeque<Vec<Guess>>,
    round: u32,
    /// How many of the cases belong to this round. The rest belong to the next.
    left: usize,
    /// What the earlier rounds learnt.
    lessons: Lessons,
    /// What this round has learnt so far.
    new_lessons: Lessons,
}

impl Queue {
    fn new(question: Question) -> Self {
        Self { cases: [Vec::new()].into(), ..Self::empty(question) }
    }

    fn empty(question: Question) -> Self {
        let (cases, lessons, new_lessons) = Default::default();
        Self { question, cases, round: 0, left: 0, lessons, new_lessons }
    }

    fn begin_round(&mut self) {
        self.lessons.add_all(std::mem::take(&mut self.new_lessons));
        (self.round, self.left) = (self.round.saturating_add(1), self.cases.len());
    }

    /// Takes in what came of the first case, which found nothing.
    fn settle(&mut self, verdict: &Verdict, learnt: Lessons) {
        let case = self.cases.pop_front().unwrap_or_default();
        self.left -= 1;
        self.new_lessons.add_all(learnt);
        match *verdict {
            Verdict::Undecided(Some(variable)) if self.cases.len() + 2 <= MAX_CASES => {
                let half = |is_live| [&case[..], &[(variable, is_live)]].concat();
                self.cases.extend([false, true].map(half));
            }
            Verdict::Undecided(_) => self.cases.push_back(case),
            Verdict::Found(_) | Verdict::Impossible => {}
        }
    }
}

impl ParentCases {
    pub(super) fn new(search: &ParentSearch, formula: Option<Formula>) -> Self {
        let (search, queue) = (search.clone(), Queue::new(Question::Inside));
        Self { search, formula, queue, dead_ends: 0.into(), first_budget: FIRST_BUDGET }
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
        self.queue.cases.len()
    }

    fn finish(&mut self, watch: &mut dyn FnMut(&Self) -> ControlFlow<()>) -> Result<Ancestry> {
        while !self.queue.cases.is_empty() {
            let Some(formula) = &self.formula else { return self.search.checked(&[]) };
            if self.queue.left == 0 {
                self.queue.begin_round();
            }
            let (verdicts, is_stopped) = self.try_batch(formula, watch);
            for (verdict, learnt) in verdicts {
                match verdict {
                    Verdict::Found(_) if self.queue.question == Question::Inside => {
                        self.queue = Queue::new(Question::Ancestor);
                        break;
                    }
                    Verdict::Found(cells) => return self.search.checked(&cells),
                    _ => self.queue.settle(&verdict, learnt),
                }
            }
            if is_stopped {
                return Err(Error::Cancelled);
            }
        }
        Ok(match self.queue.question {
            Question::Inside => Ancestry::GardenOfEden,
            Question::Ancestor => Ancestry::None,
        })
    }

    /// It doubles every four rounds, so that any case is settled in the end.
    fn budget(&self, variables: usize) -> u64 {
        let first = self.first_budget * (variables as u64).max(SMALL_FORMULA) / SMALL_FORMULA;
        first.saturating_mul(2_u64.saturating_pow(self.queue.round / 4))
    }

    fn margins(&self) -> Vec<i64> {
        let ParentSearch { generations, margin, .. } = self.search;
        match self.queue.question {
            // The cells inside the bounds depend only on those within one cell of them.
            Question::Inside => vec![1, 0],
            // A pattern grows by at most one cell a generation, so all that lies beyond is dead.
            Question::Ancestor => (0..=generations).map(|age| (margin + age) as i64).collect(),
        }
    }

    /// What came of the next few cases, and whether `watch` broke.
    fn try_batch(
        &self,
        formula: &Formula,
        watch: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> (Vec<(Verdict, Lessons)>, bool) {
        let (margins, Queue { cases, left, lessons, .. }) = (&self.margins(), &self.queue);
        let budget = self.budget(formula.variables(margins));
        let threads = thread_count().min(formula.most_solvers(margins)).min(*left);
        let count = (threads * CASES_PER_BATCH).min(*left);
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
            let task = Task { margins, guesses: &cases[at], lessons, budget };
            let Some(verdict) = formula.solve(&task, &mut go_on) else { break };
            if matches!(verdict, (Verdict::Found(_), _)) {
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
        let Queue { question, cases, round, left, lessons, new_lessons } = &self.queue;
        saved::write(&mut file, VERSION, &self.description(), &|file| {
            let question = if *question == Question::Inside { "inside" } else { "ancestor" };
            writeln!(file, "dead-ends {}\nquestion {question}", self.dead_ends())?;
            writeln!(file, "round {round} left {left}")?;
            let lines = (cases.iter().map(|case| ("case", case)))
                .chain(lessons.iter().map(|lesson| ("lesson", lesson)))
                .chain(new_lessons.iter().map(|lesson| ("new-lesson", lesson)));
            for (kind, guesses) in lines {
                write!(file, "{kind}")?;
                for &(variable, is_live) in guesses {
                    write!(file, " {variable}{}", if is_live { 'o' } else { 'b' })?;
                }
                writeln!(file)?;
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
        self.queue = Queue::empty(Question::Inside);
        let description = self.description();
        saved::read(&mut file, VERSION, &description, &mut |kind, rest| {
            self.read_line(kind, rest)
        })?;
        self.queue.left = self.queue.left.min(self.open_cases());
        Ok(self)
    }

    fn description(&self) -> String {
        let ParentSearch { child, generations, margin } = &self.search;
        let cells = self.formula.as_ref().map_or("empty".to_owned(), Formula::description);
        format!("ancestor generations {generations} margin {margin} rule {} {cells}", child.rule())
    }

    fn read_line(&mut self, kind: &str, rest: &str) -> Option<()> {
        let variables = self.formula.as_ref().map_or(0, |it| it.variables(&self.margins()));
        let guess = |word: &str| {
            let at: u32 = word.strip_suffix(['b', 'o'])?.parse().ok()?;
            ((at as usize) < variables).then_some((at, word.ends_with('o')))
        };
        let guesses = || rest.split_whitespace().map(guess).collect::<Option<_>>();
        let queue = &mut self.queue;
        match (kind, rest) {
            ("dead-ends", _) => self.dead_ends = AtomicU64::new(rest.parse().ok()?),
            ("question", "inside") if queue.cases.is_empty() => {
                *queue = Queue::empty(Question::Inside)
            }
            ("question", "ancestor") if queue.cases.is_empty() => {
                *queue = Queue::empty(Question::Ancestor)
            }
            ("round", _) => {
                let (round, left) = rest.split_once(" left ")?;
                (queue.round, queue.left) = (round.parse().ok()?, left.parse().ok()?);
            }
            ("case", _) => queue.cases.push_back(guesses()?),
            ("lesson", _) => queue.lessons.add(guesses()?),
            ("new-lesson", _) => queue.new_lessons.add(guesses()?),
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
            .field("cases", &self.open_cases())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use automata_core::Pattern;

    use super::*;

    /// Splits at once, and is stopped, saved and resumed after ever more work.
    fn in_pieces(search: &ParentSearch, threads: usize, mut dead_ends: u64) -> (Ancestry, usize) {
        let start = || ParentCases { first_budget: 40, ..search.start().unwrap() };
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
