//! A finite grid of any cell type, and the rules that step it.

mod around;
mod band;
mod cell_by_cell;
mod combine;
mod counts;
mod edges;
mod neighbourhood;
mod regions;
mod rest;
pub(crate) mod rim;
pub mod rule;
pub(crate) mod soup;
mod text;
mod transform;

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};
use std::{fmt, slice, vec};

pub(crate) use band::Habits;
use band::{Band, Scratch};
pub use edges::Edges;
pub use neighbourhood::{Neighbourhood, Neighbours};
use rest::Rest;
pub use rule::Rule;

/// A rectangle of cells of any type, addressed as `(x, y)` from the top left.
///
/// A method about one cell takes `x, y`. Where a position is one value, it is given out as the
/// pair `(x, y)`, and taken as anything that converts to that pair, such as a maze's `Position`.
///
/// ```
/// use automata_core::{Conway, Edges, Grid};
///
/// let blinker = Grid::from_fn(5, 5, |x, y| y == 2 && (1..4).contains(&x));
/// let mut grid = blinker.with_edges(Edges::Torus);
/// grid.step(&Conway);
/// assert!(grid[(2, 1)] && !grid[(1, 2)]);
/// assert_eq!(grid.population(), 3);
/// ```
pub struct Grid<T> {
    width: usize,
    height: usize,
    edges: Edges,
    generation: u64,
    cells: Vec<T>,
    /// Where the next generation is built. Kept, like the rest, so that steps do not allocate.
    spare: Vec<T>,
    /// Room for a rule that packs the cells into bits.
    packed: Vec<u64>,
    scratch: Vec<Scratch<T>>,
    /// Which cells are at rest under [`rule::sparse`]. Whatever lends out cells to be changed has
    /// to tell it, or else to count a generation.
    rest: Option<Box<Rest>>,
}

impl<T> Grid<T> {
    /// A grid with dead edges, whose cell at `(x, y)` is `cell(x, y)`.
    ///
    /// # Panics
    ///
    /// If `width * height` cells would take more than `isize::MAX` bytes, as a `Vec` does.
    pub fn from_fn(width: usize, height: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(area(width, height));
        for y in 0..if width == 0 { 0 } else { height } {
            cells.extend((0..width).map(|x| cell(x, y)));
        }
        Self::from_vec(width, height, cells)
    }

    /// A grid with dead edges, with `cell` everywhere.
    ///
    /// # Panics
    ///
    /// As [`from_fn`](Self::from_fn) does.
    pub fn filled(width: usize, height: usize, cell: T) -> Self
    where
        T: Clone,
    {
        Self::from_vec(width, height, vec![cell; area(width, height)])
    }

    /// A grid with dead edges, from its cells in reading order.
    ///
    /// # Panics
    ///
    /// If there are not `width * height` cells.
    pub fn from_vec(width: usize, height: usize, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), area(width, height), "wrong cell count for {width}x{height}");
        Self {
            width,
            height,
            edges: Edges::Dead,
            generation: 0,
            cells,
            spare: Vec::new(),
            packed: Vec::new(),
            scratch: Vec::new(),
            rest: None,
        }
    }

    /// The same cells with other edges.
    #[must_use]
    pub fn with_edges(mut self, edges: Edges) -> Self {
        (self.edges, self.rest) = (edges, None);
        self
    }

    /// What lies beyond the edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The same cells, counted as this generation.
    #[must_use]
    pub fn with_generation(mut self, generation: u64) -> Self {
        (self.generation, self.rest) = (generation, None);
        self
    }

    /// How many steps the grid has taken. Blocks and dice go by it. It is cloned and saved with
    /// the grid, but grids that differ only in this are equal.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The cell at `(x, y)`, or `None` outside the grid.
    pub fn get(&self, x: usize, y: usize) -> Option<&T> {
        (x < self.width && y < self.height).then(|| &self.cells[y * self.width + x])
    }

    /// The cell at `(x, y)` for changing, or `None` outside the grid.
    pub fn get_mut(&mut self, x: usize, y: usize) -> Option<&mut T> {
        if x >= self.width || y >= self.height {
            return None;
        }
        self.disturb(x, y);
        Some(&mut self.cells[y * self.width + x])
    }

    /// Exchanges the cells at two positions.
    ///
    /// # Panics
    ///
    /// If either is outside the grid.
    pub fn swap(&mut self, one: impl Into<(usize, usize)>, other: impl Into<(usize, usize)>) {
        let positions = [one.into(), other.into()];
        let [one, other] = positions.map(|position| self.index_of(position));
        positions.into_iter().for_each(|(x, y)| self.disturb(x, y));
        self.cells.swap(one, other);
    }

    #[track_caller]
    fn index_of(&self, (x, y): (usize, usize)) -> usize {
        if x >= self.width || y >= self.height {
            outside((x, y), self.width, self.height);
        }
        y * self.width + x
    }

    /// The rows, from the top. A grid without columns has none.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator {
        self.cells.chunks_exact(self.width.max(1))
    }

    /// The rows for changing, from the top.
    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [T]> + DoubleEndedIterator {
        let width = self.width.max(1);
        self.as_mut_slice().chunks_exact_mut(width)
    }

    /// The cells in reading order.
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.cells.iter()
    }

    /// The cells for changing, in reading order.
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.as_mut_slice().iter_mut()
    }

    /// Each cell with its `(x, y)`, in reading order.
    pub fn enumerate(&self) -> impl Iterator<Item = ((usize, usize), &T)> {
        let rows = self.rows().enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, cell)| ((x, y), cell)))
    }

    /// The cells in reading order, as one slice.
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// The cells for changing, in reading order, as one slice.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self.disturb_all();
        &mut self.cells
    }

    /// The cells in reading order, as [`from_vec`](Self::from_vec) takes them.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// A grid of the same size, edges and generation, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(convert).collect();
        Grid::from_vec(self.width, self.height, cells).in_place_of(self)
    }

    fn in_place_of<U>(self, other: &Grid<U>) -> Self {
        self.with_edges(other.edges).with_generation(other.generation)
    }

    /// Advances one generation: all cells change at once.
    pub fn step<R: Rule<Cell = T> + ?Sized>(&mut self, rule: &R) {
        self.advance(rule, 1);
    }

    /// Advances many generations, which for a Life-like rule is much faster than as many steps.
    pub fn advance<R: Rule<Cell = T> + ?Sized>(&mut self, rule: &R, generations: u64) {
        let first = self.generation;
        rule.apply(self, generations);
        // An `apply` that works on the cells directly leaves the counting to us.
        if self.generation == first {
            self.generation = first.wrapping_add(generations);
        }
    }

    /// Steps until nothing changes, and returns how many generations it took to reach those
    /// cells; or `None` if they still change after `limit` generations.
    ///
    /// It takes one more step to see that nothing changes, or two for
    /// [blocks](rule::blocks). Under chance, cells that rest for a step may yet move.
    ///
    /// ```
    /// use automata_core::{Conway, Grid};
    ///
    /// let mut corner: Grid<bool> = "OO\nO.".parse()?;
    /// assert_eq!(corner.settle(&Conway, 100), Some(1));
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    pub fn settle<R: Rule<Cell = T> + ?Sized>(&mut self, rule: &R, limit: u64) -> Option<u64>
    where
        T: Clone + PartialEq,
    {
        let mut before = self.cells.clone();
        let (mut steps, mut last_change) = (0, 0);
        while steps - last_change < rule.habits().phases {
            self.step(rule);
            steps += 1;
            if self.cells != before {
                if steps > limit {
                    return None;
                }
                before.clone_from(&self.cells);
                last_change = steps;
            }
        }
        Some(last_change)
    }

    #[inline(always)]
    fn disturb(&mut self, x: usize, y: usize) {
        if let Some(rest) = &mut self.rest {
            rest.note_edit(x, y);
        }
    }

    fn disturb_all(&mut self) {
        if let Some(rest) = &mut self.rest {
            rest.wake_all();
        }
    }

    fn count_generation(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// The cells, and a buffer that stays with the grid from step to step.
    pub(crate) fn cells_and_scratch(&mut self) -> (&mut [T], &mut Vec<u64>) {
        self.disturb_all();
        (&mut self.cells, &mut self.packed)
    }

    fn contents(&self) -> (usize, usize, Edges, &[T]) {
        (self.width, self.height, self.edges, &self.cells)
    }
}

fn area(width: usize, height: usize) -> usize {
    width.checked_mul(height).expect("the grid's size overflows")
}

#[cold]
#[track_caller]
pub(crate) fn outside((x, y): (usize, usize), width: usize, height: usize) -> ! {
    panic!("({x}, {y}) is outside the {width}x{height} grid")
}

/// Indexed by `(x, y)`, or by anything that converts to it. Panics outside the grid.
impl<T, P: Into<(usize, usize)>> Index<P> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, position: P) -> &T {
        let (x, y) = position.into();
        self.get(x, y).unwrap_or_else(|| outside((x, y), self.width, self.height))
    }
}

impl<T, P: Into<(usize, usize)>> IndexMut<P> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, position: P) -> &mut T {
        let ((x, y), width, height) = (position.into(), self.width, self.height);
        self.get_mut(x, y).unwrap_or_else(|| outside((x, y), width, height))
    }
}

impl<T> IntoIterator for Grid<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

// These are written out because the buffers and the generation are no part of a grid's value.

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self::from_vec(0, 0, Vec::new())
    }
}

impl<T: Clone> Clone for Grid<T> {
    fn clone(&self) -> Self {
        self.map(T::clone)
    }
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.contents() == other.contents()
    }
}

impl<T: Eq> Eq for Grid<T> {}

impl<T: Hash> Hash for Grid<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.contents().hash(state);
    }
}

impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("edges", &self.edges)
            .field("rows", &self.rows().collect::<Vec<_>>())
            .finish()
    }
}
