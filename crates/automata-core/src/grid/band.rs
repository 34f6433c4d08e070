//! Stepping a grid a band of rows at a time, which is what lets threads share the work.

use std::mem;

use super::rule::Complex;
use super::{Grid, Rule};

/// Some whole rows of the next generation, for a rule to fill in. There is at least one cell.
#[allow(unreachable_pub, missing_debug_implementations, reason = "it seals a method of `Rule`")]
pub struct Band<'a, T> {
    pub(super) grid: &'a Grid<T>,
    /// The `y` of the first row.
    pub(super) top: usize,
    pub(super) cells: &'a mut [T],
    pub(super) scratch: &'a mut Scratch<T>,
}

/// How a rule of this crate differs from one that only has [`Rule::next`].
#[allow(unreachable_pub, missing_debug_implementations, reason = "it seals a method of `Rule`")]
pub struct Habits {
    /// Whether threads should step it in bands, rather than leave it to its own `apply`.
    pub(super) splits: bool,
    /// How many generations it takes to look at the cells in every way that it has.
    pub(super) phases: u64,
    /// Whether it has been put on every core.
    pub(super) is_on_threads: bool,
}

impl Habits {
    pub(crate) const PLAIN: Self = Self { splits: true, phases: 1, is_on_threads: false };
    pub(crate) const UNSPLIT: Self = Self { splits: false, ..Self::PLAIN };
}

/// One band's working memory. It stays with the grid, so that steps do not allocate.
pub(super) struct Scratch<T> {
    /// Only ever default cells.
    pub(super) dead_row: Vec<T>,
    pub(super) cells: Vec<T>,
    pub(super) bytes: Vec<u8>,
    pub(super) counts: Vec<u32>,
    pub(super) floats: Vec<f32>,
    pub(super) spectra: Vec<Complex>,
    /// A part of the grid, before and after a step.
    pub(super) patches: [Vec<T>; 2],
}

impl<T> Default for Scratch<T> {
    fn default() -> Self {
        Self {
            dead_row: Vec::new(),
            cells: Vec::new(),
            bytes: Vec::new(),
            counts: Vec::new(),
            floats: Vec::new(),
            spectra: Vec::new(),
            patches: [Vec::new(), Vec::new()],
        }
    }
}

/// `length` zeros that start on a cache line.
pub(super) fn zeros<N: Copy + Default>(buffer: &mut Vec<N>, length: usize) -> &mut [N] {
    buffer.clear();
    buffer.resize(length + 64, N::default());
    let start = buffer.as_ptr().addr().wrapping_neg() % 64 / size_of::<N>();
    &mut buffer[start..][..length]
}

impl<T> Grid<T> {
    /// The row `dy` to the south of row `y`, unless that is beyond a dead edge.
    #[inline(always)]
    pub(super) fn row_from(&self, y: usize, dy: isize) -> Option<&[T]> {
        Some(&self.cells[self.edges.moved(y, dy, self.height)? * self.width..][..self.width])
    }

    /// Advances on this thread, with the whole grid as one band.
    #[inline]
    pub(super) fn advance_as_band(&mut self, rule: &impl Rule<Cell = T>, generations: u64)
    where
        T: Clone,
    {
        self.advance_by(generations, 1, |grid, cells, scratch| {
            rule.fill_band(Band { grid, top: 0, cells, scratch: &mut scratch[0] });
        });
    }

    /// Has `fill` write each next generation, with working memory for so many bands.
    #[inline]
    pub(super) fn advance_by(
        &mut self,
        generations: u64,
        bands: usize,
        mut fill: impl FnMut(&Self, &mut [T], &mut [Scratch<T>]),
    ) where
        T: Clone,
    {
        if self.cells.is_empty() || generations == 0 {
            return;
        }
        let (mut next, mut scratch) = (mem::take(&mut self.spare), mem::take(&mut self.scratch));
        if next.len() != self.cells.len() {
            next.clone_from(&self.cells);
        }
        scratch.resize_with(bands.max(scratch.len()), Scratch::default);
        for _ in 0..generations {
            fill(self, &mut next, &mut scratch);
            mem::swap(&mut self.cells, &mut next);
            self.count_generation();
        }
        (self.spare, self.scratch) = (next, scratch);
    }
}
