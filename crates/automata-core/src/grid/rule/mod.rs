//! The [`Rule`] trait, and ways to make a rule from a closure.
//!
//! | A cell's next state follows from | Use |
//! | --- | --- |
//! | the 3x3 cells around it, or 5x5, as plain values | [`stencil`] |
//! | those, and dice, its position or the generation | [`chance`] |
//! | how many cells of a wide square, diamond or hexagon pass a test | [`count`] |
//! | a weighted sum of `f32` cells | [`convolution`] |
//! | several such sums, over cells of several channels | [`convolutions`] |
//! | its 2x2 block, within which things move | [`blocks`], [`chance_blocks`] |
//! | cells that change one at a time | [`random_order`] |
//! | anything else, or cells that are not `Copy` | [`from_fn`], or implement [`Rule`] |
//!
//! [`table`] compiles a rule with few states, [`sparse`] passes over the cells that are at rest,
//! and [`parallel`] puts any rule on every core. All use the processor's widest vectors, and give the same cells on every back end.
//!
//! But for [`from_fn`] and [`random_order`], a closure may be called for the cells in any order,
//! and twice for some, so it should have no side effects.

/// `Debug` for a rule that holds a closure.
macro_rules! debug_by_name {
    ($name:ident<$($type:ident),* $(; $($size:ident),*)?>) => {
        impl<$($type),* $($(, const $size: usize)*)?> std::fmt::Debug for $name<$($type),* $($(, $size)*)?> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

mod blocks;
mod convolution;
mod count;
mod dice;
mod parallel;
mod random_order;
mod sparse;
mod stencil;
mod table;

use std::marker::PhantomData;
use std::sync::Arc;

pub use blocks::{Blocks, ChanceBlocks, blocks, chance_blocks};
pub(super) use convolution::Complex;
pub use convolution::{Convolution, Convolutions, convolution, convolutions};
pub use count::{Count, count};
pub use dice::Dice;
pub use parallel::{Parallel, parallel};
pub use random_order::{RandomOrder, random_order};
use sparse::Captures;
pub(super) use sparse::Identity;
pub use sparse::{Sparse, Steady, sparse};
pub use stencil::{Chance, Stencil, chance, stencil};
pub use table::{Table, table};

use super::{Band, Grid, Habits, Neighbourhood};
use crate::kernel::{Inlined, widest};

/// How a cell's next state follows from its surroundings.
///
/// ```
/// use automata_core::{Grid, Neighbourhood, Rule};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Plot { Tree, Fire, Ash }
///
/// struct Wildfire;
/// impl Rule for Wildfire {
///     type Cell = Plot;
///     fn next(&self, around: Neighbourhood<'_, Plot>) -> Plot {
///         match around.centre() {
///             Plot::Tree if around.count(|plot| *plot == Plot::Fire) > 0 => Plot::Fire,
///             Plot::Tree => Plot::Tree,
///             _ => Plot::Ash,
///         }
///     }
/// }
///
/// let mut forest = Grid::filled(9, 9, Plot::Tree);
/// forest[(4, 4)] = Plot::Fire;
/// forest.advance(&Wildfire, 4);
/// assert_eq!((forest[(4, 4)], forest[(0, 0)]), (Plot::Ash, Plot::Fire));
/// ```
pub trait Rule {
    /// The state of one cell.
    type Cell;

    /// The next state of the cell at the centre of `around`.
    fn next(&self, around: Neighbourhood<'_, Self::Cell>) -> Self::Cell;

    /// How far [`Neighbourhood::moore`], [`Neighbourhood::von_neumann`] and
    /// [`Neighbourhood::count`] reach.
    fn radius(&self) -> usize {
        1
    }

    /// Advances a whole grid; [`Grid::step`] and [`Grid::advance`] call this.
    ///
    /// Override it if you have a faster way to the cells that [`next`](Self::next) would give.
    fn apply(&self, grid: &mut Grid<Self::Cell>, generations: u64) {
        for _ in 0..generations {
            grid.step_cell_by_cell(self);
        }
    }

    #[doc(hidden)]
    fn fill_band(&self, band: Band<'_, Self::Cell>) {
        band.fill_cell_by_cell(self);
    }

    #[doc(hidden)]
    fn habits(&self) -> Habits {
        Habits::PLAIN
    }

    /// Bands cost least if their height is a multiple of this.
    #[doc(hidden)]
    fn rows_at_once(&self, _grid: &Grid<Self::Cell>) -> usize {
        1
    }

    /// What [`parallel`] calls if the rule is not to be split into bands.
    #[doc(hidden)]
    fn apply_on_threads(&self, grid: &mut Grid<Self::Cell>, generations: u64) {
        self.apply(grid, generations);
    }
}

macro_rules! forward_rule {
    ($($pointer:ty),*) => {$(
        impl<R: Rule + ?Sized> Rule for $pointer {
            type Cell = R::Cell;

            fn next(&self, around: Neighbourhood<'_, R::Cell>) -> R::Cell {
                (**self).next(around)
            }

            fn radius(&self) -> usize {
                (**self).radius()
            }

            fn apply(&self, grid: &mut Grid<R::Cell>, generations: u64) {
                (**self).apply(grid, generations);
            }

            fn fill_band(&self, band: Band<'_, R::Cell>) {
                (**self).fill_band(band);
            }

            fn habits(&self) -> Habits {
                (**self).habits()
            }

            fn rows_at_once(&self, grid: &Grid<R::Cell>) -> usize {
                (**self).rows_at_once(grid)
            }

            fn apply_on_threads(&self, grid: &mut Grid<R::Cell>, generations: u64) {
                (**self).apply_on_threads(grid, generations);
            }
        }
    )*};
}

forward_rule!(&R, Box<R>, Arc<R>);

/// A rule of radius 1 from a closure.
///
/// ```
/// use automata_core::{Grid, rule};
///
/// let majority = rule::from_fn(|around| around.count(|&rock| rock) >= 5);
/// let mut cave = Grid::random(40, 20, 0.55, 1);
/// cave.advance(&majority, 4);
/// assert!(!cave[(0, 0)], "a corner has three neighbours");
/// ```
pub fn from_fn<T, F: Fn(Neighbourhood<'_, T>) -> T>(next: F) -> FromFn<T, F> {
    FromFn { next, cell: PhantomData }
}

/// The rule that [`from_fn`] makes.
pub struct FromFn<T, F> {
    next: F,
    cell: PhantomData<fn(T) -> T>,
}

impl<T, F: Fn(Neighbourhood<'_, T>) -> T> Rule for FromFn<T, F> {
    type Cell = T;

    #[inline(always)]
    fn next(&self, around: Neighbourhood<'_, T>) -> T {
        (self.next)(around)
    }
}

impl<T, F: Clone> Clone for FromFn<T, F> {
    fn clone(&self) -> Self {
        Self { next: self.next.clone(), cell: PhantomData }
    }
}

debug_by_name!(FromFn<T, F>);

/// Gives each cell of a row its next state, from itself and what was gathered around it.
#[inline]
fn finish_row<T: Copy, S: Copy>(out: &mut [T], row: &[T], sums: &[S], next: &impl Fn((T, S)) -> T) {
    #[inline(always)]
    fn each<T: Copy, S: Copy, F>(
        out: &mut [T],
        row: &[T],
        sums: &[S],
        next: &Inlined<'_, F, (T, S), T>,
    ) {
        let (row, sums) = (&row[..out.len()], &sums[..out.len()]);
        for at in 0..out.len() {
            out[at] = next.call((row[at], sums[at]));
        }
    }
    widest(
        out,
        #[inline(always)]
        |out| each(out, row, sums, &Inlined::closure(next)),
    );
}
