//! What moves a watched grid on.

use automata_core::{Grid, Rule};

use crate::Sprite;

pub(super) type Items = Vec<((usize, usize), Sprite)>;
/// Takes so many steps, and gives the things that stand on the grid after the last.
pub(super) type Stepper<'a, T> = Box<dyn FnMut(&mut Grid<T>, u64) -> Items + 'a>;

/// What [`watch`](crate::watch()) calls to take a step. It is one of these, and the compiler tells
/// which by the `Kind`:
///
/// - a [`Rule`];
/// - a closure `|grid: &mut Grid<T>| { … }`, which may step the grid and let agents act;
/// - such a closure that returns a `Vec<((usize, usize), Sprite)>` of things to draw on the cells.
///
/// ```no_run
/// use automata_core::Grid;
/// use tui::{Color, Sprite};
///
/// let mut x = 0;
/// let crawl = |trail: &mut Grid<bool>| {
///     trail[(x, 0)] ^= true;
///     x = (x + 1) % trail.width();
///     vec![((x, 0), Sprite::new('@', Color::Red))]
/// };
/// tui::watch(&mut Grid::filled(30, 1, false), crawl, |&slime| slime.then_some(Color::Green))?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    note = "pass a rule for these cells, or a closure with its argument's type: `|grid: &mut Grid<_>| {{ … }}`"
)]
pub trait Step<T, Kind> {
    #[doc(hidden)]
    fn take(&mut self, grid: &mut Grid<T>, steps: u64) -> Items;
}

/// These cannot be named outside the crate.
#[allow(unreachable_pub, missing_debug_implementations, reason = "they only tell impls apart")]
mod kinds {
    pub struct ByRule;
    pub struct ByClosure;
    pub struct WithItems;
}

impl<R: Rule> Step<R::Cell, kinds::ByRule> for R {
    fn take(&mut self, grid: &mut Grid<R::Cell>, steps: u64) -> Items {
        grid.advance(self, steps);
        Vec::new()
    }
}

impl<T, F: FnMut(&mut Grid<T>)> Step<T, kinds::ByClosure> for F {
    fn take(&mut self, grid: &mut Grid<T>, steps: u64) -> Items {
        (0..steps).for_each(|_| self(grid));
        Vec::new()
    }
}

impl<T, F: FnMut(&mut Grid<T>) -> Items> Step<T, kinds::WithItems> for F {
    fn take(&mut self, grid: &mut Grid<T>, steps: u64) -> Items {
        (0..steps).fold(Vec::new(), |_, _| self(grid))
    }
}
