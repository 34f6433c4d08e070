//! Ancestors, by way of a SAT solver.

mod cases;
mod formula;
mod lessons;

use std::ops::ControlFlow;

use automata_core::{Bounds, Pattern, Universe};

use crate::error::{Error, Result, check_range};
use crate::logic::Logic;
pub use cases::ParentCases;
use formula::{Formula, most_cells};

const DEFAULT_MARGIN: usize = 2;
/// The cells around even one cell would pass their limit before this.
const MAX_GENERATIONS: usize = 32;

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

    /// Searches to the end. A long search takes as many threads as rayon's current pool has, and gives
    /// the same answer on any number.
    ///
    /// # Errors
    ///
    /// [`Error::Rule`]; [`Error::OutOfRange`] unless the generations are from 1 to 32;
    /// [`Error::TooManyCells`].
    pub fn run(&self) -> Result<Ancestry> {
        self.start()?.finish_with(|_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), but as a search that can be watched, stopped and saved.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn start(&self) -> Result<ParentCases> {
        let violations = Logic::of(self.child.rule())?.violations();
        check_range("the number of generations", self.generations, MAX_GENERATIONS)?;
        let Some(bounds) = self.child.bounds() else { return Ok(ParentCases::new(self, None)) };
        let (cells, limit) = (self.cells_to_work_out(bounds), most_cells(&violations));
        if cells > limit {
            return Err(Error::TooManyCells { cells, limit });
        }
        Ok(ParentCases::new(self, Some(Formula::new(&self.child, bounds, violations))))
    }

    fn cells_to_work_out(&self, bounds: Bounds) -> usize {
        let area = |age: usize| {
            let border = 2.0 * (self.margin as f64 + age as f64);
            (bounds.width() as f64 + border) * (bounds.height() as f64 + border)
        };
        (1..=self.generations).map(area).sum::<f64>() as usize
    }

    /// The cells are counted from the top left corner of the child's bounds.
    fn checked(&self, cells: &[(i64, i64)]) -> Result<Ancestry> {
        let (left, top) = self.child.bounds().map_or((0, 0), |it| (it.left(), it.top()));
        let ancestor = Pattern::from_cells(cells.iter().copied())?.translated(left, top)?;
        let ancestor = ancestor.with_rule(self.child.rule().clone())?;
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
