//! What a rule sees of the grid.

use std::{array, fmt};

use super::Grid;
use super::around::Around;
use super::rule::Dice;

/// Which cells are a cell's neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Neighbours {
    /// A square: at radius 1, the eight cells that share a side or a corner.
    Moore,
    /// A diamond: at radius 1, the four cells that share a side.
    VonNeumann,
    /// A hexagon, as in Golly: at radius 1, the square without its north-east and south-west
    /// corners. Think of each row as lying half a cell to the left of the one above.
    Hexagonal,
}

impl Neighbours {
    /// At radius 1, in reading order.
    #[inline(always)]
    pub(super) fn offsets(self) -> &'static [(isize, isize)] {
        match self {
            Self::Moore => &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)],
            Self::VonNeumann => &[(0, -1), (-1, 0), (1, 0), (0, 1)],
            Self::Hexagonal => &[(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)],
        }
    }

    /// The first and the last `dx` of the shape, `dy` rows from its centre.
    #[inline(always)]
    pub(super) fn ends(self, radius: isize, dy: isize) -> (isize, isize) {
        match self {
            Self::Moore => (-radius, radius),
            Self::VonNeumann => (dy.abs() - radius, radius - dy.abs()),
            Self::Hexagonal => (dy.max(0) - radius, radius + dy.min(0)),
        }
    }
}

/// A cell and its surroundings in the generation before, as a [`Rule`](super::Rule) sees them.
///
/// Beyond a dead edge there is no cell. On a very small torus, one cell can be a neighbour on
/// several sides, and then counts for each.
pub struct Neighbourhood<'a, T> {
    pub(super) grid: &'a Grid<T>,
    pub(super) position: (usize, usize),
    pub(super) radius: usize,
    pub(super) centre: &'a T,
    /// At radius 1.
    pub(super) near: Option<Near<'a, T>>,
}

/// The 3x3 cells, less any row or column that is beyond a dead edge.
pub(super) struct Near<'a, T> {
    pub(super) rows: [Option<&'a [T]>; 3],
    pub(super) columns: [Option<usize>; 3],
    /// Eight. Hidden from the compiler, a cap on a count stops it from widening the sum to
    /// `usize`, which would take eight times as many vectors.
    pub(super) most: u8,
}

impl<'a, T> Near<'a, T> {
    #[inline(always)]
    pub(super) fn get(self, dx: isize, dy: isize) -> Option<&'a T> {
        Some(&self.rows[(dy + 1) as usize]?[self.columns[(dx + 1) as usize]?])
    }
}

impl<T> Clone for Near<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Near<'_, T> {}

impl<'a, T> Neighbourhood<'a, T> {
    /// The cell whose next state is wanted.
    #[inline]
    pub fn centre(&self) -> &'a T {
        self.centre
    }

    /// The centre's `(x, y)` in the grid.
    #[inline]
    pub fn position(&self) -> (usize, usize) {
        self.position
    }

    /// The [generation](Grid::generation) that these cells are of.
    #[inline]
    pub fn generation(&self) -> u64 {
        self.grid.generation
    }

    /// The centre's own dice for this generation, as [`rule::chance`](super::rule::chance) has.
    #[inline]
    pub fn dice(&self, seed: u64) -> Dice {
        Dice::of_row(seed, self.grid.generation, self.position.1).at(self.position.0)
    }

    /// The cell `dx` to the east and `dy` to the south, at any distance.
    #[inline(always)]
    pub fn get(&self, dx: isize, dy: isize) -> Option<&'a T> {
        match self.near {
            Some(near) if (-1..=1).contains(&dx) && (-1..=1).contains(&dy) => near.get(dx, dy),
            _ => self.grid.offset(self.position, dx, dy),
        }
    }

    /// The square of cells within the rule's radius, in reading order and without the centre:
    /// eight at radius 1.
    #[inline(always)]
    pub fn moore(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        Around::<T, { Neighbours::Moore as u8 }>::new(*self)
    }

    /// The diamond of cells within the rule's radius, in reading order and without the centre:
    /// four at radius 1.
    #[inline(always)]
    pub fn von_neumann(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        Around::<T, { Neighbours::VonNeumann as u8 }>::new(*self)
    }

    /// The [hexagon](Neighbours::Hexagonal) of cells within the rule's radius, in reading order and
    /// without the centre: six at radius 1.
    #[inline(always)]
    pub fn hexagonal(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        Around::<T, { Neighbours::Hexagonal as u8 }>::new(*self)
    }

    /// How many of the [`moore`](Self::moore) cells pass `test`.
    #[inline(always)]
    pub fn count(&self, mut test: impl FnMut(&T) -> bool) -> usize {
        let Some(near) = self.near else {
            return self.grid.count_within(self.position, self.radius, test);
        };
        // Summed as bytes, the most cells fit a vector.
        let mut count = 0;
        for &(dx, dy) in Neighbours::Moore.offsets() {
            if let Some(cell) = near.get(dx, dy) {
                count += u8::from(test(cell));
            }
        }
        count.min(near.most).into()
    }
}

impl<T> Clone for Neighbourhood<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Neighbourhood<'_, T> {}

impl<T: fmt::Debug> fmt::Debug for Neighbourhood<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Neighbourhood")
            .field("position", &self.position)
            .field("radius", &self.radius)
            .field("centre", self.centre)
            .finish_non_exhaustive()
    }
}

impl<T> Grid<T> {
    /// What a rule of radius 1 sees at `(x, y)`.
    ///
    /// # Panics
    ///
    /// If `(x, y)` is outside the grid.
    #[inline]
    pub fn neighbourhood(&self, x: usize, y: usize) -> Neighbourhood<'_, T> {
        let centre = &self[(x, y)];
        let near = Near { rows: self.rows_around(y), columns: self.columns_around(x), most: 8 };
        Neighbourhood { grid: self, position: (x, y), radius: 1, centre, near: Some(near) }
    }

    #[inline(always)]
    pub(super) fn rows_around(&self, y: usize) -> [Option<&[T]>; 3] {
        [
            self.row_from(y, -1),
            Some(&self.cells[y * self.width..][..self.width]),
            self.row_from(y, 1),
        ]
    }

    #[inline(always)]
    pub(super) fn columns_around(&self, x: usize) -> [Option<usize>; 3] {
        [self.edges.moved(x, -1, self.width), Some(x), self.edges.moved(x, 1, self.width)]
    }

    /// The `N` by `N` cells around `(x, y)`, as [`rule::stencil`](super::rule::stencil) sees them:
    /// row by row, and `T::default()` beyond a dead edge. `N` is odd.
    ///
    /// ```
    /// let grid = automata_core::Grid::from_vec(2, 2, vec![1, 2, 3, 4]);
    /// assert_eq!(grid.window(0, 0), [[0, 0, 0], [0, 1, 2], [0, 3, 4]]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `(x, y)` is outside the grid.
    #[inline(always)]
    pub fn window<const N: usize>(&self, x: usize, y: usize) -> [[T; N]; N]
    where
        T: Copy + Default,
    {
        const { assert!(N % 2 == 1, "a window has an odd number of cells a side") };
        let mut window = [[T::default(); N]; N];
        let (left, top) = (x.wrapping_sub(N / 2), y.wrapping_sub(N / 2));
        let is_inside =
            left < self.width.saturating_sub(N - 1) && top < self.height.saturating_sub(N - 1);
        let by = |at: usize| at as isize - (N / 2) as isize;
        if is_inside {
            for (down, row) in window.iter_mut().enumerate() {
                let start = (top + down) * self.width + left;
                let cells = &self.cells[start..start + N];
                *row = array::from_fn(|across| cells[across]);
            }
        } else {
            self.index_of((x, y));
            // Cell by cell, so that the window can stay in registers.
            for (down, row) in window.iter_mut().enumerate() {
                for (across, cell) in row.iter_mut().enumerate() {
                    *cell = self.copy_over_edge((x, y), by(across), by(down));
                }
            }
        }
        window
    }

    #[cold]
    #[inline(never)]
    fn copy_over_edge(&self, position: (usize, usize), dx: isize, dy: isize) -> T
    where
        T: Copy + Default,
    {
        self.offset(position, dx, dy).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn offset(&self, (x, y): (usize, usize), dx: isize, dy: isize) -> Option<&T> {
        let (across, down) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        // Only cells of no size come in rows so long that the sums could wrap into them.
        if across < self.width && down < self.height && size_of::<T>() > 0 {
            return self.cells.get(down * self.width + across);
        }
        seldom();
        let row = self.row_from(y, dy)?;
        row.get(self.edges.moved(x, dx, row.len())?)
    }
}

/// Tells the compiler that a branch is seldom taken.
#[cold]
#[inline]
fn seldom() {}
