//! A finite grid of any cell type, and the rules that step it.

mod counts;
mod neighbourhood;
pub mod rule;
pub(crate) mod soup;

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};
use std::{fmt, slice, vec};

pub use neighbourhood::Neighbourhood;
pub use rule::Rule;

/// What lies beyond the edges of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Nothing: a cell on the edge has fewer neighbours.
    #[default]
    Dead,
    /// The opposite edge.
    Torus,
}

/// A rectangle of cells of any type, addressed as `(x, y)` from the top left.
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
    cells: Vec<T>,
    /// Where the next generation is built. Kept, like `packed`, so that steps do not allocate.
    spare: Vec<T>,
    /// Room for a rule that packs the cells into bits.
    packed: Vec<u64>,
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
        Self { width, height, edges: Edges::Dead, cells, spare: Vec::new(), packed: Vec::new() }
    }

    /// The same cells with other edges.
    #[must_use]
    pub fn with_edges(mut self, edges: Edges) -> Self {
        self.edges = edges;
        self
    }

    /// What lies beyond the edges.
    pub fn edges(&self) -> Edges {
        self.edges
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
        (x < self.width && y < self.height).then(|| &mut self.cells[y * self.width + x])
    }

    /// The rows, from the top. A grid without columns has none.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator {
        self.cells.chunks_exact(self.width.max(1))
    }

    /// The rows for changing, from the top.
    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [T]> + DoubleEndedIterator {
        self.cells.chunks_exact_mut(self.width.max(1))
    }

    /// The cells in reading order.
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.cells.iter()
    }

    /// The cells for changing, in reading order.
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.cells.iter_mut()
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
        &mut self.cells
    }

    /// The cells in reading order, as [`from_vec`](Self::from_vec) takes them.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// A grid of the same size and edges, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(convert).collect();
        Grid::from_vec(self.width, self.height, cells).with_edges(self.edges)
    }

    /// Advances one generation: all cells change at once.
    pub fn step<R: Rule<Cell = T> + ?Sized>(&mut self, rule: &R) {
        rule.apply(self, 1);
    }

    /// Advances many generations, which for a Life-like rule is much faster than as many steps.
    pub fn advance<R: Rule<Cell = T> + ?Sized>(&mut self, rule: &R, generations: u64) {
        rule.apply(self, generations);
    }

    /// The cells, and a buffer that stays with the grid from step to step.
    pub(crate) fn cells_and_scratch(&mut self) -> (&mut [T], &mut Vec<u64>) {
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

/// Indexed by `(x, y)`. Panics outside the grid.
impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    fn index(&self, (x, y): (usize, usize)) -> &T {
        self.get(x, y).unwrap_or_else(|| outside((x, y), self.width, self.height))
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut T {
        let (width, height) = (self.width, self.height);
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

// These are written out because the two buffers are no part of a grid's value.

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

/// A line a row, with `O` for a live cell and `.` for a dead one.
impl fmt::Display for Grid<bool> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| {
            let line: String = row.iter().map(|&live| if live { 'O' } else { '.' }).collect();
            writeln!(f, "{line}")
        })
    }
}
