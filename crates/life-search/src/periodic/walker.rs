//! The depth-first search itself, over one part at a time.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use super::board::Board;
use super::cuts::{Cuts, Facts};
use super::memo::Memo;
use super::network::{Network, Variable};
use super::part::{Guess, Part};
use super::{Cells, Search, Wanted};
use crate::logic::{LIVE, UNKNOWN};

/// How much work a walker does between looks at the budget.
const INSTALMENT: u64 = 1 << 12;
/// Reading this many variables counts as the work of setting one.
const READS_PER_STEP: u64 = 8;
/// If a guess's first state failed after less work than this, looking ahead does not pay.
const WORTH_LOOKING_AHEAD: u64 = 50;
/// A look ahead does no more work than this, so that a round ends on time.
const LONGEST_LOOK: u64 = 1 << 15;

/// What all the walkers of a search share.
pub(super) struct Ground {
    pub(super) network: Network,
    pub(super) cuts: Cuts,
    pub(super) memo: Memo,
    pub(super) wanted: Wanted,
    /// The work that is left in this round.
    pub(super) budget: AtomicI64,
}

impl Ground {
    pub(super) fn new(search: &Search, network: Network, wanted: Wanted, first_guess: u8) -> Self {
        let cuts = Cuts::new(search, &network, wanted, first_guess);
        Self { network, memo: Memo::new(cuts.key_length), cuts, wanted, budget: 0.into() }
    }
}

/// A guess, and how to take it back.
struct Frame {
    guess: Guess,
    moment: usize,
    marks: usize,
    cursor: usize,
    /// The board's work when the guess was made.
    work: u64,
    /// The last variable that this guess or an earlier one sets.
    furthest: Variable,
}

/// A cut that has been crossed.
struct Mark {
    facts: Facts,
    /// Whether a failure here may go in the memo. This walk must then see all that follows the cut.
    has_key: bool,
    solutions_before: usize,
}

/// What came of some work on a part.
pub(super) struct Walk {
    pub(super) found: Vec<Cells>,
    pub(super) rest: Option<Part>,
    /// The guesses before this depth were never taken back, so much work lies behind each of them.
    pub(super) steady_depth: usize,
}

/// The start of a pattern, which obeys the rule for some lines.
#[derive(Clone, Default)]
pub(super) struct Partial {
    pub(super) lines: usize,
    /// How many variables were known. It ranks the tries of a search that has finished no line yet.
    pub(super) known: usize,
    pub(super) cells: Cells,
}

impl Partial {
    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        (self.lines, self.known) > (other.lines, other.known)
    }
}

/// Walkers lie side by side, and the alignment keeps each thread's writes out of the others' caches.
#[repr(align(128))]
pub(super) struct Walker {
    board: Board,
    /// The moment before any guess.
    start: usize,
    frames: Vec<Frame>,
    marks: Vec<Mark>,
    /// The key of each mark, one after another.
    keys: Vec<u64>,
    /// Every variable before this one is known.
    cursor: usize,
    found: Vec<Cells>,
    steady_depth: usize,
    /// The work that has been taken from the budget.
    paid: u64,
    pub(super) best: Partial,
    /// The board's work before which no other try is noted, so that copying them costs little.
    next_note: u64,
}

impl Walker {
    pub(super) fn new(board: Board) -> Self {
        Self {
            start: board.known.moment(),
            paid: board.known.work,
            board,
            frames: Vec::new(),
            marks: Vec::new(),
            keys: Vec::new(),
            cursor: 0,
            found: Vec::new(),
            steady_depth: 0,
            best: Partial::default(),
            next_note: 0,
        }
    }

    pub(super) fn work(&self) -> u64 {
        self.board.known.work
    }

    pub(super) fn has_met_end(&self) -> bool {
        self.board.known.has_met_end
    }

    /// Works on a part until it is done, the budget is spent, or enough has been found.
    pub(super) fn walk(&mut self, ground: &Ground, part: &Part) -> Walk {
        self.board.rewind(&ground.network, self.start);
        self.frames.clear();
        self.marks.clear();
        self.keys.resize(ground.cuts.cuts.len() * ground.cuts.key_length, 0);
        (self.cursor, self.steady_depth) = (0, part.guesses.len());
        let mut holds = part.guesses.iter().all(|&guess| self.guess(ground, guess));
        // Repeating the part's guesses is not charged for, or a small budget might never get past them.
        self.paid = self.work();
        let is_done = loop {
            if !holds {
                let Some(other_holds) = self.backtrack(ground) else { break true };
                holds = other_holds;
            }
            if self.work() >= self.paid + INSTALMENT && !self.pay(ground) {
                break false;
            }
            if !holds {
                continue;
            }
            if self.best.lines == 0 && self.work() >= self.next_note {
                self.note_try(ground);
            }
            holds = match self.next_unknown(ground) {
                Some(variable) => self.guess(
                    ground,
                    Guess { variable, state: ground.cuts.first_guess, is_open: true },
                ),
                None if ground.wanted == Wanted::One && !self.found.is_empty() => break true,
                None => false,
            };
        };
        self.pay(ground);
        let guesses = self.frames.iter().map(|frame| frame.guess);
        Walk {
            rest: (!is_done).then(|| Part { guesses: guesses.collect() }),
            found: std::mem::take(&mut self.found),
            steady_depth: self.steady_depth,
        }
    }

    /// Takes the latest work from the budget, and says whether any is left.
    fn pay(&mut self, ground: &Ground) -> bool {
        let due = (self.work() - self.paid) as i64;
        self.paid = self.work();
        ground.budget.fetch_sub(due, Relaxed) > due
    }

    /// A search by generations, or one with a long period, can run for hours without finishing a line.
    /// Until it does, the try that has settled the most variables is its best.
    fn note_try(&mut self, ground: &Ground) {
        if self.board.known.moment() > self.best.known {
            self.next_note = self.work() + ground.network.variables.len() as u64;
            let this_try = partial(ground, &self.board, 0);
            if !this_try.cells.is_empty() {
                self.best = this_try;
            }
        }
    }

    fn guess(&mut self, ground: &Ground, guess: Guess) -> bool {
        let furthest = self.frames.last().map_or(0, |frame| frame.furthest).max(guess.variable);
        let (moment, marks, work) = (self.board.known.moment(), self.marks.len(), self.work());
        self.frames.push(Frame { guess, moment, marks, cursor: self.cursor, work, furthest });
        self.board.assume(&ground.network, guess.variable, guess.state)
    }

    /// Tries the other state of the last open guess, if there is one, and says whether it holds.
    fn backtrack(&mut self, ground: &Ground) -> Option<bool> {
        while let Some(Frame { guess, moment, marks, cursor, work, .. }) = self.frames.pop() {
            if !guess.is_open {
                continue;
            }
            self.drop_marks(ground, marks);
            self.board.rewind(&ground.network, moment);
            self.cursor = cursor;
            self.steady_depth = self.steady_depth.min(self.frames.len());
            let spent = (self.work() - work).min(LONGEST_LOOK);
            let holds = self.guess(ground, guess.other());
            let is_worth_a_look = holds && spent >= WORTH_LOOKING_AHEAD;
            return Some(if is_worth_a_look {
                self.look_ahead(ground, guess.variable, spent)
            } else {
                holds
            });
        }
        self.drop_marks(ground, 0);
        None
    }

    /// Looks about two lines ahead of a guess that has just taken its second state. False if that
    /// shows it to be a dead end.
    ///
    /// The second state tends to be as hard as the first, so this may do as much work as was `spent`
    /// on the first.
    fn look_ahead(&mut self, ground: &Ground, from: Variable, spent: u64) -> bool {
        let count = ground.cuts.horizon().min(2 * spent as Variable);
        let variables = from..ground.network.outside().min(from + count);
        self.board.look_ahead(&ground.network, variables, spent)
    }

    /// Goes back over all but the first `keep` cuts, and remembers those that led to no solution.
    fn drop_marks(&mut self, ground: &Ground, keep: usize) {
        for (cut, mark) in self.marks.iter().enumerate().skip(keep) {
            if mark.has_key && mark.solutions_before == self.found.len() {
                let length = ground.cuts.key_length;
                ground.memo.add_failure(&self.keys[cut * length..][..length], cut);
            }
        }
        self.marks.truncate(keep);
    }

    /// The variable to guess next. There is none at a solution, or where a cut says to turn back.
    fn next_unknown(&mut self, ground: &Ground) -> Option<Variable> {
        let (cuts, states) = (&ground.cuts, &self.board.known.states);
        let mut facts = self.marks.last().map_or(cuts.first_facts(), |mark| mark.facts);
        while let Some(cut) = cuts.cuts.get(self.marks.len()) {
            let rest = &states[self.cursor..cut.line.end];
            let ahead = rest.iter().position(|&state| state == UNKNOWN);
            let passed = self.cursor..self.cursor + ahead.unwrap_or(rest.len());
            self.cursor = passed.end;
            self.board.known.work += passed.len() as u64 / READS_PER_STEP;
            if cuts.lacks_anchor(passed, states) {
                return None;
            } else if ahead.is_some() {
                return Some(self.cursor as Variable);
            }
            self.board.known.work += cut.line.len() as u64 / READS_PER_STEP;
            facts = cuts.cross(cut, facts, states)?;
            let key = &mut self.keys[self.marks.len() * cuts.key_length..][..cuts.key_length];
            let has_key = cut.write_key(facts, states, key);
            if has_key && ground.memo.has_failed(key, self.marks.len()) {
                return None;
            }
            // If the part began with a guess beyond the cut, this walk sees only some of what follows.
            let last_guess = self.frames.last().map(|frame| frame.furthest as usize);
            let has_key = has_key && last_guess < Some(cut.line.end);
            self.marks.push(Mark { facts, has_key, solutions_before: self.found.len() });
            if self.marks.len() > self.best.lines && facts.has_full_period() {
                self.best = partial(ground, &self.board, self.marks.len());
            }
        }
        if facts.has_full_period() {
            let cells = live_cells(ground, states);
            self.board.known.work += ground.network.variables.len() as u64;
            self.found.push(cells);
        }
        None
    }
}

fn partial(ground: &Ground, board: &Board, lines: usize) -> Partial {
    Partial { lines, known: board.known.moment(), cells: live_cells(ground, &board.known.states) }
}

fn live_cells(ground: &Ground, states: &[u8]) -> Cells {
    let (width, height) = ground.network.sweep.size;
    let first_generation = (0..(width * height) as u32).zip(&ground.network.variables);
    first_generation.filter(|(_, at)| states[**at as usize] == LIVE).map(|(cell, _)| cell).collect()
}
