//! Rules on a small square of plain values, with dice or without.

use std::array;
use std::marker::PhantomData;

use super::{Captures, Dice, Identity, Rule, Steady};
use crate::grid::{Band, Grid, Neighbourhood};
use crate::kernel::{Inlined, widest};

/// A rule on the 3x3 cells around each cell, as plain values and row by row. Beyond a dead edge
/// they are `T::default()`.
///
/// A closure that takes 5x5 cells, or any odd size, gets those. One without branches, or with
/// short ones, runs on many cells an instruction.
///
/// ```
/// use automata_core::{Edges, Grid, rule};
///
/// let blur = rule::stencil(|[[_, n, _], [w, c, e], [_, s, _]]: [[f32; 3]; 3]| {
///     (n + w + c + e + s) / 5.0
/// });
/// let mut heat = Grid::filled(64, 64, 0.0).with_edges(Edges::Torus);
/// heat[(0, 0)] = 25.0;
/// heat.advance(&blur, 2);
/// assert_eq!(heat[(63, 63)], 2.0);
/// ```
pub fn stencil<T, F, const N: usize>(next: F) -> Stencil<T, F, N>
where
    T: Copy + Default,
    F: Fn([[T; N]; N]) -> T,
{
    Stencil { next, captures: Captures::of::<F>(), cell: PhantomData }
}

/// The rule that [`stencil`] makes.
#[derive(Clone, Copy)]
pub struct Stencil<T, F, const N: usize = 3> {
    next: F,
    captures: Captures,
    cell: PhantomData<fn(T) -> T>,
}

debug_by_name!(Stencil<T, F; N>);

impl<T: Copy + Default, F: Fn([[T; N]; N]) -> T, const N: usize> Rule for Stencil<T, F, N> {
    type Cell = T;

    fn next(&self, around: Neighbourhood<'_, T>) -> T {
        (self.next)(around.grid.window(around.position.0, around.position.1))
    }

    fn radius(&self) -> usize {
        N / 2
    }

    fn apply(&self, grid: &mut Grid<T>, generations: u64) {
        grid.advance_as_band(self, generations);
    }

    fn fill_band(&self, band: Band<'_, T>) {
        fill(band, 0, |(cells, _)| (self.next)(cells));
    }
}

impl<T: Copy + Default, F: Fn([[T; N]; N]) -> T, const N: usize> Steady for Stencil<T, F, N> {
    fn identity(&self) -> Identity {
        Identity::of::<Self>(self.captures, [0; 2])
    }
}

/// A [`stencil`] whose closure also gets the cell's own [`Dice`], which know its position and the
/// generation too.
///
/// ```
/// use automata_core::{Grid, rule};
///
/// let spread = rule::chance(7, |[[_, n, _], [w, c, e], [_, s, _]]: [[bool; 3]; 3], dice| {
///     c | ((n | w | e | s) & dice.chance(0.3))
/// });
/// let mut mould = Grid::from_fn(64, 64, |x, y| (x, y) == (32, 32));
/// mould.advance(&spread, 20);
/// assert!((50..800).contains(&mould.population()));
/// ```
pub fn chance<T, F, const N: usize>(seed: u64, next: F) -> Chance<T, F, N>
where
    T: Copy + Default,
    F: Fn([[T; N]; N], &mut Dice) -> T,
{
    Chance { seed, next, cell: PhantomData }
}

/// The rule that [`chance`] makes.
#[derive(Clone, Copy)]
pub struct Chance<T, F, const N: usize = 3> {
    seed: u64,
    next: F,
    cell: PhantomData<fn(T) -> T>,
}

debug_by_name!(Chance<T, F; N>);

impl<T, F, const N: usize> Rule for Chance<T, F, N>
where
    T: Copy + Default,
    F: Fn([[T; N]; N], &mut Dice) -> T,
{
    type Cell = T;

    fn next(&self, around: Neighbourhood<'_, T>) -> T {
        let (x, y) = around.position;
        (self.next)(around.grid.window(x, y), &mut around.dice(self.seed))
    }

    fn radius(&self) -> usize {
        N / 2
    }

    fn apply(&self, grid: &mut Grid<T>, generations: u64) {
        grid.advance_as_band(self, generations);
    }

    fn fill_band(&self, band: Band<'_, T>) {
        fill(band, self.seed, |(cells, mut dice)| (self.next)(cells, &mut dice));
    }
}

/// The `x` of a cell by the left or the right edge, and those of the columns that it sees.
type Side<const N: usize> = (usize, [Option<usize>; N]);

/// The most cells in a vector.
const LANES: usize = 64;

#[inline]
fn fill<T: Copy + Default, const N: usize>(
    Band { grid, top, cells, scratch }: Band<'_, T>,
    seed: u64,
    next: impl Fn(([[T; N]; N], Dice)) -> T,
) {
    const { assert!(N % 2 == 1, "a stencil has an odd number of cells a side") };
    let (width, radius) = (grid.width, N / 2);
    let by = |at: usize| at as isize - radius as isize;
    scratch.dead_row.resize(width, T::default());
    let dead = &scratch.dead_row[..];
    let rim = radius.min(width);
    let sides = [0, (width - rim).max(rim)].map(|first| {
        let columns = |x| array::from_fn(|at| grid.edges.moved(x, by(at), width));
        array::from_fn::<_, N, _>(|at| {
            (at < rim && first + at < width).then(|| (first + at, columns(first + at)))
        })
    });
    let sides: &[Option<Side<N>>] = sides.as_flattened();
    widest(
        cells,
        #[inline(always)]
        |cells| {
            let next = Inlined::closure(&next);
            for (y, out) in (top..).zip(cells.chunks_exact_mut(width)) {
                let mut rows = [dead; N];
                for (at, row) in rows.iter_mut().enumerate() {
                    *row = grid.row_from(y, by(at)).unwrap_or(dead);
                }
                fill_row(out, rows, sides, &Dice::of_row(seed, grid.generation, y), &next);
            }
        },
    );
}

#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "the compiler unrolls these before it vectorises")]
fn fill_row<T: Copy + Default, F, const N: usize>(
    out: &mut [T],
    rows: [&[T]; N],
    sides: &[Option<Side<N>>],
    dice: &Dice,
    next: &Inlined<'_, F, ([[T; N]; N], Dice), T>,
) {
    // Whole vectors, and then the last vector again, are faster than a ragged end.
    let inner = out.len().saturating_sub(N - 1);
    let ragged = if inner < LANES { 0 } else { inner % LANES };
    for part in 0..usize::from(inner > 0) + usize::from(ragged > 0) {
        let (first, length) = if part == 0 { (0, inner - ragged) } else { (inner - LANES, LANES) };
        let out = &mut out[first + N / 2..][..length];
        let mut lines = [[rows[0]; N]; N];
        for down in 0..N {
            for across in 0..N {
                lines[down][across] = &rows[down][first + across..][..length];
            }
        }
        for at in 0..length {
            let mut window = [[T::default(); N]; N];
            for down in 0..N {
                for across in 0..N {
                    window[down][across] = lines[down][across][at];
                }
            }
            out[at] = next.call((window, dice.at(first + N / 2 + at)));
        }
    }
    for &(x, columns) in sides.iter().flatten() {
        let mut window = [[T::default(); N]; N];
        for across in 0..N {
            if let Some(column) = columns[across] {
                for down in 0..N {
                    window[down][across] = rows[down][column];
                }
            }
        }
        out[x] = next.call((window, dice.at(x)));
    }
}
