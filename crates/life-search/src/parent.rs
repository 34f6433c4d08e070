//! Ancestors, by way of a SAT solver.
//!
//! Each cell of each earlier generation is a variable, and each way to break the rule at each cell
//! is a clause that forbids it.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use automata_core::{Bounds, Pattern, Universe};
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use crate::error::{Error, Result, check_range};
use crate::logic::{LIVE, Logic, MEMBERS, UNKNOWN, offset};

/// The solver then holds about half a gigabyte.
const MAX_CLAUSES: usize = 1 << 23;
const DEFAULT_MARGIN: usize = 2;
/// The solver asks whether to stop before each guess, which is too often to ask the watcher.
const QUESTIONS_PER_WATCH: u32 = 64;

type Watch<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// What a [`ParentSearch`] found out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a search gives only one")]
pub enum Ancestry {
    /// This pattern turns into the given one, in its place and with no other cell.
    Found(Pattern),
    /// No ancestor lies within the margin. A wider margin may hold one.
    None,
    /// No parent of any size gives even the cells inside the pattern's bounds.
    GardenOfEden,
}

/// A search for a pattern's parent or earlier ancestor, under the pattern's own rule.
#[derive(Clone, Debug)]
pub struct ParentSearch {
    child: Pattern,
    generations: usize,
    margin: usize,
}

impl ParentSearch {
    /// A search one generation back, with a margin of 2.
    pub fn new(child: &Pattern) -> Self {
        Self { child: child.clone(), generations: 1, margin: DEFAULT_MARGIN }
    }

    /// Goes back this many generations.
    #[must_use]
    pub fn with_generations(self, generations: usize) -> Self {
        Self { generations, ..self }
    }

    /// Lets the ancestor reach this many cells beyond the pattern's bounds.
    #[must_use]
    pub fn with_margin(self, margin: usize) -> Self {
        Self { margin, ..self }
    }

    /// Searches to the end, on one thread.
    ///
    /// # Errors
    ///
    /// [`Error::Rule`]; [`Error::OutOfRange`] if the problem is too large to hold.
    pub fn run(&self) -> Result<Ancestry> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), calling `watch` every few milliseconds with the dead ends met so far.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run), and [`Error::Cancelled`] if `watch` breaks.
    pub fn run_with(&self, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<Ancestry> {
        self.solve(&mut watch)
    }

    fn solve(&self, watch: Watch<'_>) -> Result<Ancestry> {
        let violations = Logic::of(self.child.rule())?.violations();
        let most_cells = MAX_CLAUSES / violations.len().max(256);
        check_range("the number of generations", self.generations, most_cells)?;
        let Some(bounds) = self.child.bounds() else { return self.checked(Vec::new()) };
        let what = "the number of cells to work out, over all generations,";
        check_range(what, self.cells_to_work_out(bounds), most_cells)?;

        let formula = Formula { child: &self.child, bounds, violations };
        let mut watcher = Watcher::new(watch);
        // The cells inside the bounds depend only on those within one cell of them.
        if formula.solve(&[1, 0], &mut watcher)?.is_none() {
            return Ok(Ancestry::GardenOfEden);
        }
        // A pattern grows by at most one cell a generation, so all that lies beyond is dead.
        let margins: Vec<_> =
            (0..=self.generations).map(|age| (self.margin + age) as i64).collect();
        match formula.solve(&margins, &mut watcher)? {
            Some(cells) => self.checked(cells),
            None => Ok(Ancestry::None),
        }
    }

    fn cells_to_work_out(&self, bounds: Bounds) -> usize {
        let area = |age: usize| {
            let border = 2.0 * (self.margin as f64 + age as f64);
            (bounds.width() as f64 + border) * (bounds.height() as f64 + border)
        };
        (1..=self.generations).map(area).sum::<f64>() as usize
    }

    fn checked(&self, cells: Vec<(i64, i64)>) -> Result<Ancestry> {
        let ancestor = Pattern::from_cells(cells)?.with_rule(self.child.rule().clone())?;
        let mut universe = Universe::new(&ancestor)?;
        universe.advance(self.generations as u128)?;
        let is_right = universe.population() == self.child.population()
            && self.child.cells().all(|(x, y, _)| universe.get(x, y) == 1);
        match is_right {
            true => Ok(Ancestry::Found(ancestor)),
            false => Err(Error::FailedCheck(ancestor.to_string())),
        }
    }
}

/// Cells are counted from the top left corner of the child's bounds.
struct Formula<'a> {
    child: &'a Pattern,
    bounds: Bounds,
    violations: Vec<[u8; MEMBERS]>,
}

#[derive(Clone, Copy)]
enum Term {
    Known(bool),
    /// True if the cell is live.
    Open(Lit),
}

impl Formula<'_> {
    /// The live cells of the oldest generation, if there is a history in which each generation
    /// obeys the rule as far as its margin. The last generation is the child.
    fn solve(&self, margins: &[i64], watcher: &mut Watcher<'_>) -> Result<Option<Vec<(i64, i64)>>> {
        let mut solver = Solver::new(SolverOpts::default(), &mut *watcher);
        let mut layers: Vec<Vec<Term>> = Vec::new();
        for &margin in &margins[..margins.len() - 1] {
            let open = |_| Term::Open(Lit::new(solver.new_var_default(), true));
            layers.push(self.area(margin).map(open).collect());
        }
        let term = |age: usize, x: i64, y: i64| match layers.get(age) {
            Some(layer) => {
                self.index(margins[age], x, y).map_or(Term::Known(false), |at| layer[at])
            }
            None => Term::Known(self.place(x, y).is_some_and(|(x, y)| self.child.get(x, y) != 0)),
        };
        let mut clause = Vec::new();
        for (age, &margin) in margins.iter().enumerate().skip(1) {
            for (x, y) in self.area(margin) {
                if solver.cb().stop() {
                    return Err(Error::Cancelled);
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
        match solver.solve_limited(&[]) {
            answer if answer == lbool::FALSE => Ok(None),
            answer if answer == lbool::TRUE => {
                let is_live = |&(x, y): &(i64, i64)| matches!(term(0, x, y), Term::Open(live) if solver.value_lit(live) == lbool::TRUE);
                let cells = self.area(margins[0]).filter(is_live).map(|(x, y)| self.place(x, y));
                Ok(Some(cells.collect::<Option<_>>().ok_or(automata_core::Error::Overflow)?))
            }
            _ => Err(Error::Cancelled),
        }
    }

    fn size(&self) -> (i64, i64) {
        (self.bounds.width() as i64, self.bounds.height() as i64)
    }

    fn area(&self, margin: i64) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (width, height) = self.size();
        (-margin..height + margin).flat_map(move |y| (-margin..width + margin).map(move |x| (x, y)))
    }

    /// Where a cell comes in [`area`](Self::area).
    fn index(&self, margin: i64, x: i64, y: i64) -> Option<usize> {
        let (width, height) = (self.size().0 + 2 * margin, self.size().1 + 2 * margin);
        let (x, y) = (x + margin, y + margin);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    fn place(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        self.bounds.left().checked_add(x).zip(self.bounds.top().checked_add(y))
    }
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

/// The caller's closure, in the form that the solver wants.
struct Watcher<'a> {
    watch: RefCell<Watch<'a>>,
    dead_ends: u64,
    questions: Cell<u32>,
    is_stopped: Cell<bool>,
}

impl<'a> Watcher<'a> {
    fn new(watch: Watch<'a>) -> Self {
        Self { watch: watch.into(), dead_ends: 0, questions: 0.into(), is_stopped: false.into() }
    }
}

impl Callbacks for &mut Watcher<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.dead_ends += u64::from(matches!(kind, ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        let questions = self.questions.replace((self.questions.get() + 1) % QUESTIONS_PER_WATCH);
        if questions == 0 && !self.is_stopped.get() {
            self.is_stopped.set((self.watch.borrow_mut())(self.dead_ends).is_break());
        }
        self.is_stopped.get()
    }
}
