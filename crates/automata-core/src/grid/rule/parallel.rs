//! Any rule, on every core.

use super::{Identity, Rule, Steady};
use crate::grid::band::Scratch;
use crate::grid::{Band, Grid, Habits, Neighbourhood};
use crate::threads;

/// The same rule, with the rows of the grid shared among the threads of rayon's current pool.
/// The cells are the same for any number of threads.
///
/// A small grid stays on one thread, as does any without the `threads` feature. `Conway` and
/// `LifeRule`, which have threads of their own, and [`random_order`](super::random_order) run as
/// they would without this. Of a rule from outside this module it calls [`Rule::next`], and not
/// [`Rule::apply`].
///
/// ```
/// use automata_core::{Grid, rule};
///
/// let smooth = rule::from_fn(|around| around.count(|&rock| rock) >= 5);
/// let [mut alone, mut together] = [(); 2].map(|()| Grid::random(512, 512, 0.6, 1));
/// alone.advance(&smooth, 3);
/// together.advance(&rule::parallel(smooth), 3);
/// assert_eq!(alone, together);
/// ```
pub fn parallel<R>(rule: R) -> Parallel<R>
where
    R: Rule<Cell: Clone + Send + Sync> + Sync,
{
    Parallel(rule)
}

/// The rule that [`parallel`] makes.
#[derive(Clone, Copy, Debug)]
pub struct Parallel<R>(R);

impl<R: Rule<Cell: Clone + Send + Sync> + Sync> Rule for Parallel<R> {
    type Cell = R::Cell;

    fn next(&self, around: Neighbourhood<'_, R::Cell>) -> R::Cell {
        self.0.next(around)
    }

    fn radius(&self) -> usize {
        self.0.radius()
    }

    fn apply(&self, grid: &mut Grid<R::Cell>, generations: u64) {
        match self.0.habits().splits {
            true if cfg!(feature = "threads") => advance_on_threads(&self.0, grid, generations),
            _ => self.0.apply_on_threads(grid, generations),
        }
    }

    fn fill_band(&self, band: Band<'_, R::Cell>) {
        self.0.fill_band(band);
    }

    fn habits(&self) -> Habits {
        Habits { is_on_threads: true, ..self.0.habits() }
    }

    fn rows_at_once(&self, grid: &Grid<R::Cell>) -> usize {
        self.0.rows_at_once(grid)
    }
}

impl<R: Steady<Cell: Clone + Send + Sync> + Sync> Steady for Parallel<R> {
    fn identity(&self) -> Identity {
        self.0.identity()
    }
}

fn advance_on_threads<R>(rule: &R, grid: &mut Grid<R::Cell>, generations: u64)
where
    R: Rule<Cell: Clone + Send + Sync> + Sync,
{
    /// A band with fewer cells is done before a thread has woken for it.
    const MIN_CELLS: usize = 8192;
    /// More than one, so that a thread which is held up does not hold up the step.
    const BANDS_A_THREAD: usize = 4;

    // A wide rule reads its radius again above and below each band.
    let min_rows = MIN_CELLS.div_ceil(grid.width.max(1)).max(rule.radius().saturating_mul(2));
    let threads = threads::count();
    let bands = (grid.height / min_rows).min(threads * BANDS_A_THREAD);
    if bands < 2 || threads < 2 {
        return grid.advance_as_band(rule, generations);
    }
    let rows = grid.height.div_ceil(bands).next_multiple_of(rule.rows_at_once(grid));
    threads::in_pool(|| {
        grid.advance_by(generations, bands, |grid, cells, scratch| {
            fill_bands(rule, grid, (0, rows), cells, scratch);
        });
    });
}

/// Fills the `cells` from the row `top` on, in bands of so many rows. Each has its own scratch.
fn fill_bands<R: Rule<Cell: Send + Sync> + Sync>(
    rule: &R,
    grid: &Grid<R::Cell>,
    (top, rows): (usize, usize),
    cells: &mut [R::Cell],
    scratch: &mut [Scratch<R::Cell>],
) {
    let half = cells.len().div_ceil(rows * grid.width) / 2;
    if half == 0 {
        return rule.fill_band(Band { grid, top, cells, scratch: &mut scratch[0] });
    }
    let (cells, scratch) =
        (cells.split_at_mut(half * rows * grid.width), scratch.split_at_mut(half));
    threads::join(
        || fill_bands(rule, grid, (top, rows), cells.0, scratch.0),
        || fill_bands(rule, grid, (top + half * rows, rows), cells.1, scratch.1),
    );
}
