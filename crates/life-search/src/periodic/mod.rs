//! Still lifes, oscillators and spaceships, by a depth-first search.
//!
//! The search sweeps the box line by line. It guesses a cell, works out all that follows, and takes
//! the guess back when the rule is broken. Cells are guessed in a fixed order, so the solutions
//! have a fixed order too, which neither threads nor any pruning can change.

mod board;
mod by_cells;
mod by_rows;
mod cuts;
mod glance;
mod memo;
mod network;
mod part;
mod saved;
mod solutions;
mod sweep;
mod walker;

use automata_core::{Pattern, RuleSpec, Universe};

use crate::error::{Error, Result, check_range};
use crate::logic::Logic;
use crate::symmetry::Symmetry;
pub use solutions::Solutions;

const MAX_SIDE: usize = 1024;
const MAX_PERIOD: usize = 1024;
const MAX_CELLS: usize = 1 << 18;

/// What to look for: a pattern that stays in a box, and comes back after a period.
///
/// A solution is a generation 0 that is not empty. Its generations before the period lie in the
/// box, whose top left cell is (0, 0). After the period it is the same again, moved by the shift,
/// and no shorter period does that.
///
/// ```
/// use life_search::{Search, Symmetry};
///
/// let search = Search::new(5, 5, 2).with_symmetry(Symmetry::BothMirrors);
/// let blinker = search.with_cell(1, 2, 0, true).first()?.expect("a blinker fits");
/// assert_eq!(blinker.population(), 3);
/// # Ok::<(), life_search::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    width: usize,
    height: usize,
    period: usize,
    shift: (i64, i64),
    rule: RuleSpec,
    symmetry: Symmetry,
    fixed: Vec<Fixed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fixed {
    x: usize,
    y: usize,
    generation: usize,
    live: bool,
}

/// Whether every solution is wanted. If not, most copies of a solution can be passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wanted {
    One,
    All,
}

/// The live cells of a generation 0, each as `y * width + x`.
type Cells = Box<[u32]>;

impl Search {
    /// A search under Conway's rule, with no shift and no symmetry.
    pub fn new(width: usize, height: usize, period: usize) -> Self {
        let (rule, symmetry) = Default::default();
        Self { width, height, period, shift: (0, 0), rule, symmetry, fixed: Vec::new() }
    }

    /// Looks for a spaceship that moves this far right and down in each period.
    #[must_use]
    pub fn with_shift(self, dx: i64, dy: i64) -> Self {
        Self { shift: (dx, dy), ..self }
    }

    /// Searches under any two-state rule of range 1 without B0.
    #[must_use]
    pub fn with_rule(self, rule: impl Into<RuleSpec>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Looks only for patterns with this symmetry.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Fixes a cell of some generation as live or dead, to complete a partial pattern.
    #[must_use]
    pub fn with_cell(mut self, x: usize, y: usize, generation: usize, live: bool) -> Self {
        self.fixed.push(Fixed { x, y, generation, live });
        self
    }

    /// A solution, or `None` if there is provably none.
    ///
    /// # Errors
    ///
    /// As [`solutions`](Self::solutions).
    pub fn first(&self) -> Result<Option<Pattern>> {
        self.one_solution()?.next().transpose()
    }

    /// As [`first`](Self::first), but as a search that can be watched, stopped and saved.
    ///
    /// It is far quicker than [`solutions`](Self::solutions), because it passes over the moved and
    /// mirrored copies and the other phases of what it has tried.
    ///
    /// # Errors
    ///
    /// As [`solutions`](Self::solutions).
    pub fn one_solution(&self) -> Result<Solutions> {
        Solutions::new(self, Wanted::One)
    }

    /// Every solution, found as they are asked for. Each place, phase and orientation counts.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if a side or the period is above 1,024, or the three multiply to more
    /// than 262,144; [`Error::Rule`]; [`Error::Asymmetric`]; [`Error::CellOutside`].
    pub fn solutions(&self) -> Result<Solutions> {
        Solutions::new(self, Wanted::All)
    }

    /// The rule's logic, if the search makes sense.
    fn logic(&self) -> Result<Logic> {
        check_range("the width", self.width, MAX_SIDE)?;
        check_range("the height", self.height, MAX_SIDE)?;
        check_range("the period", self.period, MAX_PERIOD)?;
        let cells = self.width * self.height * self.period;
        check_range("the width times the height times the period", cells, MAX_CELLS)?;
        for &Fixed { x, y, generation, .. } in &self.fixed {
            if x >= self.width || y >= self.height || generation >= self.period {
                return Err(Error::CellOutside { x, y, generation });
            }
        }
        let logic = Logic::of(&self.rule)?;
        for &turn in self.symmetry.turns() {
            let reason = if turn.needs_square() && self.width != self.height {
                "needs a square box"
            } else if turn.of_vector(self.small_shift()) != self.small_shift() {
                "does not fit the shift: a symmetric spaceship can only move along its mirror"
            } else if !logic.allows(turn) {
                "is not one that the rule has"
            } else {
                continue;
            };
            return Err(Error::Asymmetric { symmetry: self.symmetry, reason });
        }
        Ok(logic)
    }

    /// Nothing moves more than a cell a generation, so all longer shifts are equally hopeless.
    fn small_shift(&self) -> (i32, i32) {
        let most = self.period as i64 + 1;
        (self.shift.0.clamp(-most, most) as i32, self.shift.1.clamp(-most, most) as i32)
    }

    fn pattern(&self, cells: &[u32]) -> Result<Pattern> {
        let cells = cells.iter().map(|&cell| self.place(cell));
        Ok(Pattern::from_cells(cells)?.with_rule(self.rule.clone())?)
    }

    fn place(&self, cell: u32) -> (i64, i64) {
        (i64::from(cell) % self.width as i64, i64::from(cell) / self.width as i64)
    }

    /// The pattern, once the ordinary engine has shown that it is a solution.
    fn checked(&self, cells: &[u32]) -> Result<Pattern> {
        let pattern = self.pattern(cells)?;
        let mut universe = Universe::new(&pattern)?;
        let (period, (dx, dy)) = (self.period as i64, self.small_shift());
        for generation in 1..=period {
            let is_in_box = universe.bounds().is_some_and(|bounds| {
                bounds.left().min(bounds.top()) >= 0
                    && bounds.right() < self.width as i64
                    && bounds.bottom() < self.height as i64
            });
            universe.advance(1)?;
            let (dx, dy) = (i64::from(dx) * generation, i64::from(dy) * generation);
            let is_moved = |(x, y)| universe.get(x + dx / period, y + dy / period) == 1;
            let is_back = (dx % period, dy % period) == (0, 0)
                && universe.population() == cells.len() as u128
                && cells.iter().all(|&cell| is_moved(self.place(cell)));
            if !is_in_box || is_back != (generation == period) {
                return Err(Error::FailedCheck(pattern.to_string()));
            }
        }
        Ok(pattern)
    }
}
