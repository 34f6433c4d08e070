//! A grid of one bit a cell.

use std::hash::{Hash, Hasher};
use std::{fmt, mem};

use super::LifeRule;
use super::life_rule::shape_of;
use crate::error::{NoRoom, Result};
use crate::grid::soup::Soup;
use crate::grid::{Edges, Grid, outside, rim};
use crate::kernel::{self, Block, Program, Rect, Shape, Words, block};

/// A two-state grid of one bit a cell, and the fastest way to run a Life-like rule on a
/// rectangle. Stepping takes a second bit a cell.
///
/// ```
/// use automata_core::{BitGrid, Conway, Edges, Grid};
///
/// let mut bits = BitGrid::random(1024, 1024, 0.35, 7).with_edges(Edges::Torus);
/// bits.advance(&Conway, 1000);
/// let grid = Grid::from(&bits);
/// assert_eq!(grid.population() as u64, bits.population());
/// ```
pub struct BitGrid {
    pub(super) shape: Shape,
    edges: Edges,
    pub(super) cells: Words,
    /// The generation before, once there has been a step.
    pub(super) spare: Words,
}

impl BitGrid {
    /// An empty grid with dead edges.
    ///
    /// # Panics
    ///
    /// If there is no memory for it. For a size that comes from outside, use
    /// [`try_new`](Self::try_new).
    pub fn new(width: usize, height: usize) -> Self {
        Self::empty(Shape { width, height, torus: false }).expect("no memory for the grid")
    }

    /// An empty grid with dead edges, and with the memory that it needs to step.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory) if the system does not give that much.
    pub fn try_new(width: usize, height: usize) -> Result<Self> {
        let mut grid = Self::empty(Shape { width, height, torus: false })?;
        grid.spare = Words::zeroed(grid.cells.len())?;
        Ok(grid)
    }

    pub(super) fn empty(shape: Shape) -> Result<Self, NoRoom> {
        let cells = Words::zeroed(shape.stride().checked_mul(shape.height).ok_or(NoRoom::System)?)?;
        let edges = if shape.torus { Edges::Torus } else { Edges::Dead };
        Ok(Self { shape, edges, cells, spare: Words::default() })
    }

    /// The same soup as [`Grid::random`] gives.
    ///
    /// # Panics
    ///
    /// If `density` is not from 0 to 1, or as [`new`](Self::new) does.
    pub fn random(width: usize, height: usize, density: f64, seed: u64) -> Self {
        let mut grid = Self::new(width, height);
        let mut soup = Soup::new(density, seed);
        for row in grid.cells.chunks_exact_mut(grid.shape.stride().max(1)) {
            let row = &mut row[..grid.shape.row_words()];
            row.fill_with(|| soup.word());
            row[row.len() - 1] &= grid.shape.last_word_mask();
        }
        grid
    }

    /// The same cells with other edges.
    #[must_use]
    pub fn with_edges(mut self, edges: Edges) -> Self {
        (self.edges, self.shape.torus) = (edges, edges == Edges::Torus);
        self
    }

    /// What lies beyond the edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.shape.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.shape.height
    }

    /// Whether the cell at `(x, y)` is live, or `None` outside the grid.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Option<bool> {
        self.word_of(x, y).map(|word| self.cells[word] >> (x % 64) & 1 == 1)
    }

    /// Makes the cell at `(x, y)` live or dead.
    ///
    /// # Panics
    ///
    /// If `(x, y)` is outside the grid.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, live: bool) {
        let word =
            self.word_of(x, y).unwrap_or_else(|| outside((x, y), self.width(), self.height()));
        let word = &mut self.cells[word];
        *word = *word & !(1 << (x % 64)) | u64::from(live) << (x % 64);
    }

    #[inline]
    fn word_of(&self, x: usize, y: usize) -> Option<usize> {
        (x < self.width() && y < self.height()).then(|| y * self.shape.stride() + x / 64)
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        kernel::count_ones(&self.cells)
    }

    /// Advances one generation, under [`Conway`](crate::Conway) or a [`LifeRule`].
    pub fn step(&mut self, rule: &impl AsRef<LifeRule>) {
        self.advance(rule, 1);
    }

    /// Advances many generations. On a large grid this is much faster than as many steps,
    /// because each part goes through many generations while it is in the cache.
    ///
    /// # Panics
    ///
    /// If this is the first step, and there is no memory for the second bit a cell.
    pub fn advance(&mut self, rule: &impl AsRef<LifeRule>, generations: u64) {
        let (program, table) = (rule.as_ref().program(), rule.as_ref().table());
        if !self.edges.folds_back() {
            return self.run(program, generations);
        }
        for _ in 0..generations {
            self.run(program, 1);
            rim::mend(table, self.shape, self.edges, &self.spare, &mut self.cells);
        }
    }

    pub(super) fn run(&mut self, program: &Program, generations: u64) {
        self.spare.grow_to(self.cells.len()).expect("no memory for the next generation");
        kernel::advance_rows(program, self.shape, [&mut self.cells, &mut self.spare], generations);
        if generations % 2 == 1 {
            mem::swap(&mut self.cells, &mut self.spare);
        }
    }

    /// The 32x32 cells from `(left, top)`. Those outside are dead.
    pub(crate) fn block_at(&self, left: i64, top: i64) -> Block {
        let stride = self.shape.stride();
        let index = |at: i64, length: usize| usize::try_from(at).ok().filter(|&at| at < length);
        let columns = [left >> 6, (left >> 6) + 1].map(|word| index(word, stride));
        block::from_rows(|y| {
            let Some(y) = index(top + y as i64, self.height()) else { return 0 };
            let [low, high] = columns
                .map(|word| word.map_or(0, |word| u128::from(self.cells[y * stride + word])));
            ((low | high << 64) >> (left & 63)) as u32
        })
    }

    /// Kills the outermost cells of a grid that has some.
    pub(crate) fn clear_rim(&mut self) {
        let (stride, words) = (self.shape.stride(), self.cells.len());
        for row in self.cells.chunks_exact_mut(stride) {
            row[0] &= !1;
            row[self.shape.row_words() - 1] &= self.shape.last_word_mask() >> 1;
        }
        self.cells[..stride].fill(0);
        self.cells[words - stride..].fill(0);
    }

    /// Clears and then sets some of the 32x32 cells from `(left, top)`, all within the grid.
    pub(crate) fn change_block(&mut self, left: i64, top: i64, clear: &Block, set: &Block) {
        let (stride, shift) = (self.shape.stride() as i64, left & 63);
        let rows = (-top).clamp(0, 32)..(self.height() as i64 - top).clamp(0, 32);
        // Each row lies in one word, or in two.
        for (word, skipped) in [(left >> 6, 0), ((left >> 6) + 1, 64)] {
            if (0..stride).contains(&word) && shift + 32 > skipped {
                let part = |cells, y: i64| {
                    (u128::from(block::row(cells, y as usize)) << shift >> skipped) as u64
                };
                for y in rows.clone() {
                    let cells = &mut self.cells[((top + y) * stride + word) as usize];
                    *cells = *cells & !part(clear, y) | part(set, y);
                }
            }
        }
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let mut rows = self.cells.chunks_exact(self.shape.stride().max(1));
        let has_cells = |words: &[u64]| words.iter().any(|&word| word != 0);
        let (top, bottom) = (rows.clone().position(has_cells)?, rows.clone().rposition(has_cells)?);
        let mut columns = rows.next()?.to_vec();
        rows.for_each(|row| columns.iter_mut().zip(row).for_each(|(any, word)| *any |= word));
        let (first, last) = (
            columns.iter().position(|&word| word != 0)?,
            columns.iter().rposition(|&word| word != 0)?,
        );
        let left = 64 * first + columns[first].trailing_zeros() as usize;
        let right = 64 * last + columns[last].ilog2() as usize;
        let [left, top, right, bottom] = [left, top, right, bottom].map(|side| side as i128);
        Some(Rect { left, top, right, bottom })
    }
}

impl From<&Grid<bool>> for BitGrid {
    fn from(grid: &Grid<bool>) -> Self {
        let mut bits = Self::new(grid.width(), grid.height()).with_edges(grid.edges());
        kernel::pack(shape_of(grid), grid.as_slice(), &mut bits.cells);
        bits
    }
}

impl From<&BitGrid> for Grid<bool> {
    fn from(bits: &BitGrid) -> Self {
        let mut grid = Self::filled(bits.width(), bits.height(), false).with_edges(bits.edges());
        kernel::unpack(bits.shape, &bits.cells, grid.cells_and_scratch().0);
        grid
    }
}

// These are written out because the spare buffer is no part of a grid's value.

impl Default for BitGrid {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl Clone for BitGrid {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), spare: Words::default(), ..*self }
    }
}

impl PartialEq for BitGrid {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.edges) == (other.shape, other.edges) && *self.cells == *other.cells
    }
}

impl Eq for BitGrid {}

impl Hash for BitGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape, &*self.cells).hash(state);
    }
}

impl fmt::Debug for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BitGrid")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("edges", &self.edges())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}

/// A line a row, with `O` for a live cell and `.` for a dead one.
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Grid::from(self).fmt(f)
    }
}
