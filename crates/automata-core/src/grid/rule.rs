//! The [`Rule`] trait, and [`from_fn`] to make one from a closure.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::{Grid, Neighbourhood};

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

impl<T, F> fmt::Debug for FromFn<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}
