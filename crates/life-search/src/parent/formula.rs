//! The clauses of a search for an ancestor, and one try at them by the SAT solver.
//!
//! Each cell of each earlier generation is a variable, and each way to break the rule at each cell
//! is a clause that forbids it. The variables are numbered in reading order, from the oldest
//! generation. Saved searches hold those numbers.

use std::cell::{Cell, RefCell};

use automata_core::{Bounds, Pattern};
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::lessons::{Guess, Lessons};
use crate::logic::{LIVE, MEMBERS, UNKNOWN, offset};

/// A solver then holds about half a gigabyte.
const MAX_CLAUSES: usize = 1 << 23;
/// How many solvers of that size may work at once.
const MAX_LARGE_SOLVERS: usize = 4;
/// The solver's own default is 100. An ancestor is pieced together bit by bit, and is found several
/// times sooner if the solver seldom starts afresh.
const DEAD_ENDS_PER_RESTART: i32 = 10_000;
/// The solver asks whether to stop before each guess, which is too often to ask the watcher.
const QUESTIONS_PER_WATCH: u32 = 64;

/// One try at a case.
pub(super) struct Task<'a> {
    pub(super) margins: &'a [i64],
    pub(super) guesses: &'a [Guess],
    pub(super) lessons: &'a Lessons,
    /// How many dead ends the solver may meet before it gives up.
    pub(super) budget: u64,
}

/// What came of a case.
pub(super) enum Verdict {
    /// The live cells of the oldest generation.
    Found(Vec<(i64, i64)>),
    Impossible,
    /// The budget ran out. The case is best split on this variable, if any is still open.
    Undecided(Option<u32>),
}

/// Cells are counted from the top left corner of the child's bounds. A list of `margins` says how far
/// beyond those each generation reaches, from the oldest. The last generation is the child.
pub(super) struct Formula {
    width: i64,
    height: i64,
    /// Its cells, in reading order.
    child: Vec<bool>,
    violations: Vec<[u8; MEMBERS]>,
}

#[derive(Clone, Copy)]
enum Term {
    Known(bool),
    /// True if the cell is live.
    Open(Lit),
}

/// How many cells one solver can work out under a rule with these violations.
pub(super) fn most_cells(violations: &[[u8; MEMBERS]]) -> usize {
    MAX_CLAUSES / violations.len().max(256)
}

impl Formula {
    pub(super) fn new(child: &Pattern, bounds: Bounds, violations: Vec<[u8; MEMBERS]>) -> Self {
        let (width, height) = (bounds.width() as i64, bounds.height() as i64);
        let mut cells = vec![false; (width * height) as usize];
        for (x, y, _) in child.cells() {
            cells[((y - bounds.top()) * width + (x - bounds.left())) as usize] = true;
        }
        Self { width, height, child: cells, violations }
    }

    /// The child, on one line.
    pub(super) fn description(&self) -> String {
        let live = self.child.iter().enumerate().filter(|(_, is_live)| **is_live);
        let cells: String = live.map(|(at, _)| format!(" {at}")).collect();
        format!("size {}x{} cells{cells}", self.width, self.height)
    }

    pub(super) fn variables(&self, margins: &[i64]) -> usize {
        let area = |margin: &i64| (self.width + 2 * margin) * (self.height + 2 * margin);
        margins[..margins.len() - 1].iter().map(area).sum::<i64>() as usize
    }

    /// How many threads there is memory for.
    pub(super) fn most_solvers(&self, margins: &[i64]) -> usize {
        (MAX_LARGE_SOLVERS * most_cells(&self.violations) / self.variables(margins)).max(1)
    }

    /// Looks for a history that has the task's guesses, and in which each generation obeys the rule as
    /// far as its margin. `go_on` is told of the new dead ends, and there is no verdict if it says no.
    pub(super) fn solve(
        &self,
        &Task { margins, guesses, lessons, budget }: &Task<'_>,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> Option<(Verdict, Lessons)> {
        let watcher = Watcher::new(go_on, budget, self.variables(margins));
        let options = SolverOpts { restart_first: DEAD_ENDS_PER_RESTART, ..SolverOpts::default() };
        let mut solver = Solver::new(options, watcher);
        let mut layers: Vec<Vec<Term>> = Vec::new();
        for &margin in &margins[..margins.len() - 1] {
            let open = |_| Term::Open(Lit::new(solver.new_var_default(), true));
            layers.push(self.area(margin).map(open).collect());
        }
        let term = |age: usize, x: i64, y: i64| match layers.get(age) {
            Some(layer) => {
                self.index(margins[age], x, y).map_or(Term::Known(false), |at| layer[at])
            }
            None => Term::Known(self.index(0, x, y).is_some_and(|at| self.child[at])),
        };
        let mut clause = Vec::new();
        for (age, &margin) in margins.iter().enumerate().skip(1) {
            for (x, y) in self.area(margin) {
                if solver.cb().stop() {
                    return None;
                }
                let members = std::array::from_fn(|member| match (member, offset(member)) {
                    (9, _) => term(age, x, y),
                    (_, (dx, dy)) => term(age - 1, x + i64::from(dx), y + i64::from(dy)),
                });
                for violation in &self.violations {
                    if forbid(violation, &members, &mut clause) {
                        solver.add_clause_reuse(&mut clause);
                    }
                }
            }
        }
        let is_moot =
            |lesson: &[Guess]| guesses.iter().any(|&(at, live)| lesson.contains(&(at, !live)));
        for lesson in lessons.iter().filter(|lesson| !is_moot(lesson)) {
            let mut clause = lesson.iter().map(|&guess| !literal(&mut solver, guess)).collect();
            solver.add_clause_reuse(&mut clause);
        }
        // The guesses are assumptions, and not clauses, so that what is learnt holds without them.
        let assumptions: Vec<_> = guesses.iter().map(|&it| literal(&mut solver, it)).collect();
        let verdict = match solver.solve_limited(&assumptions) {
            answer if answer == lbool::FALSE => Verdict::Impossible,
            answer if answer == lbool::TRUE => {
                let cells = self.area(margins[0]).zip(solver.get_model());
                let live = cells.filter(|(_, value)| **value == lbool::TRUE);
                Verdict::Found(live.map(|(cell, _)| cell).collect())
            }
            _ if solver.cb().is_stopped.get() => return None,
            _ => Verdict::Undecided(most_to_blame(&mut solver, guesses)),
        };
        Some((verdict, std::mem::take(&mut solver.cb_mut().learnt)))
    }

    fn area(&self, margin: i64) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (width, height) = (self.width, self.height);
        (-margin..height + margin).flat_map(move |y| (-margin..width + margin).map(move |x| (x, y)))
    }

    /// Where a cell comes in [`area`](Self::area).
    fn index(&self, margin: i64, x: i64, y: i64) -> Option<usize> {
        let (width, height) = (self.width + 2 * margin, self.height + 2 * margin);
        let (x, y) = (x + margin, y + margin);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }
}

fn literal(solver: &mut Solver<Watcher<'_>>, (variable, is_live): Guess) -> Lit {
    Lit::new(solver.var_of_int(variable), is_live)
}

/// The open variable whose two states both had most to do with the dead ends, so that either makes
/// the case easier.
fn most_to_blame(solver: &mut Solver<Watcher<'_>>, guesses: &[Guess]) -> Option<u32> {
    let blame = std::mem::take(&mut solver.cb_mut().blame);
    let open = (0..blame.len() as u32).filter(|&variable| {
        let live = literal(solver, (variable, true));
        solver.value_lvl_0(live) == lbool::UNDEF && guesses.iter().all(|it| it.0 != variable)
    });
    open.max_by_key(|&variable| blame[variable as usize].iter().min())
}

/// Fills `clause` so that it forbids the violation. False if a known cell rules it out already.
fn forbid(violation: &[u8; MEMBERS], members: &[Term; MEMBERS], clause: &mut Vec<Lit>) -> bool {
    clause.clear();
    for (&state, &member) in violation.iter().zip(members).filter(|(state, _)| **state != UNKNOWN) {
        match member {
            Term::Known(live) if live != (state == LIVE) => return false,
            Term::Known(_) => {}
            Term::Open(live) => clause.push(if state == LIVE { !live } else { live }),
        }
    }
    true
}

/// Notes the solver's dead ends, and stops it at the budget or when the caller says so.
struct Watcher<'a> {
    go_on: RefCell<&'a mut dyn FnMut(u64) -> bool>,
    budget: u64,
    dead_ends: u64,
    /// How many of those the caller has been told of.
    told: Cell<u64>,
    /// For each variable and state, how many of the dead ends it had a part in.
    blame: Vec<[u64; 2]>,
    learnt: Lessons,
    questions: Cell<u32>,
    is_stopped: Cell<bool>,
}

impl<'a> Watcher<'a> {
    fn new(go_on: &'a mut dyn FnMut(u64) -> bool, budget: u64, variables: usize) -> Self {
        let (dead_ends, told, learnt, questions, is_stopped) = Default::default();
        let blame = vec![[0; 2]; variables];
        Self { go_on: go_on.into(), budget, dead_ends, told, blame, learnt, questions, is_stopped }
    }
}

impl Callbacks for Watcher<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.dead_ends += 1;
            let lesson: Vec<Guess> = clause.iter().map(|it| (it.var().idx(), !it.sign())).collect();
            for &(variable, is_live) in &lesson {
                self.blame[variable as usize][usize::from(is_live)] += 1;
            }
            self.learnt.add(lesson);
        }
    }

    fn stop(&self) -> bool {
        let questions = self.questions.replace((self.questions.get() + 1) % QUESTIONS_PER_WATCH);
        if questions == 0 && !self.is_stopped.get() {
            let new = self.dead_ends - self.told.replace(self.dead_ends);
            self.is_stopped.set(!(self.go_on.borrow_mut())(new));
        }
        self.is_stopped.get() || self.dead_ends >= self.budget
    }
}
