//! Rules on a weighted sum.
//!
//! Weights are mostly symmetric. So the rows of cells under equal rows of weights are added
//! first, and each distinct column of weights is applied once, for all the places where it
//! stands. The order of the sums depends on the weights alone, and nothing is fused, so every
//! back end rounds alike.

use super::Rule;
use crate::grid::band::zeros;
use crate::grid::{Band, Grid, Neighbourhood};
use crate::kernel::widest;

/// A rule on a weighted sum of the cells around each cell. `next` gets the cell and the sum.
///
/// `weights[(x, y)]` multiplies the cell at `(x - width / 2, y - height / 2)` from the centre.
/// Beyond a dead edge the cells are 0. Weights that are 0, and rows or columns of them that
/// repeat, cost nothing.
///
/// ```
/// use automata_core::{Grid, rule};
///
/// let weights = Grid::from_vec(3, 1, vec![1.0, 10.0, 100.0]);
/// let mut grid = Grid::from_vec(3, 1, vec![1.0, 2.0, 3.0]);
/// grid.step(&rule::convolution(&weights, |_cell, sum| sum));
/// assert_eq!(grid.as_slice(), [210.0, 321.0, 32.0]);
/// ```
pub fn convolution<F: Fn(f32, f32) -> f32>(weights: &Grid<f32>, next: F) -> Convolution<F> {
    Convolution { plan: Plan::new(weights), next }
}

/// The rule that [`convolution`] makes.
#[derive(Clone)]
pub struct Convolution<F> {
    plan: Plan,
    next: F,
}

debug_by_name!(Convolution<F>);

impl<F: Fn(f32, f32) -> f32> Rule for Convolution<F> {
    type Cell = f32;

    fn next(&self, around: Neighbourhood<'_, f32>) -> f32 {
        (self.next)(*around.centre, self.plan.sum_at(around))
    }

    fn radius(&self) -> usize {
        self.plan.width.max(self.plan.height) / 2
    }

    fn apply(&self, grid: &mut Grid<f32>, generations: u64) {
        grid.advance_as_band(self, generations);
    }

    fn fill_band(&self, band: Band<'_, f32>) {
        let next = |(cell, sum)| (self.next)(cell, sum);
        self.plan.fill(band, &|out, row, sums| super::finish_row(out, row, sums, &next));
    }
}

/// How many sums are kept in registers at once.
const LANES: usize = 64;

#[derive(Clone)]
struct Plan {
    width: usize,
    height: usize,
    /// The `y`s of each distinct row of weights.
    folds: Vec<Vec<usize>>,
    /// Each distinct column, as folds with their weights.
    columns: Vec<Vec<(usize, f32)>>,
    /// Each `x` with its column.
    places: Vec<(usize, usize)>,
}

type FinishRow<'a> = dyn Fn(&mut [f32], &[f32], &[f32]) + 'a;

impl Plan {
    fn new(weights: &Grid<f32>) -> Self {
        let mut folds: Vec<Vec<usize>> = Vec::new();
        let rows: Vec<_> = weights.rows().collect();
        for (y, row) in rows.iter().enumerate().filter(|(_, row)| row.iter().any(|&w| w != 0.0)) {
            match folds.iter_mut().find(|fold| rows[fold[0]] == *row) {
                Some(fold) => fold.push(y),
                None => folds.push(vec![y]),
            }
        }
        let (mut columns, mut places) = (Vec::new(), Vec::new());
        let (width, height) =
            if folds.is_empty() { (1, 1) } else { (weights.width, weights.height) };
        for x in 0..width {
            let all = folds.iter().map(|fold| weights[(x, fold[0])]).enumerate();
            let column: Vec<_> = all.filter(|&(_, weight)| weight != 0.0).collect();
            if !column.is_empty() {
                let known = columns.iter().position(|other| *other == column);
                places.push((x, known.unwrap_or(columns.len())));
                columns.extend(known.is_none().then_some(column));
            }
        }
        Self { width, height, folds, columns, places }
    }

    /// One cell's sum, in the order that [`fill`](Self::fill) takes.
    fn sum_at(&self, around: Neighbourhood<'_, f32>) -> f32 {
        let by = |at: usize, side: usize| at as isize - (side / 2) as isize;
        let cell =
            |x, y| around.get(by(x, self.width), by(y, self.height)).map_or(0.0, |&cell| cell);
        let folded = |x, fold: usize| self.folds[fold].iter().fold(0.0, |sum, &y| sum + cell(x, y));
        self.places.iter().fold(0.0, |sum, &(x, column)| {
            let terms = self.columns[column].iter();
            sum + terms.fold(0.0, |sum, &(fold, weight)| sum + weight * folded(x, fold))
        })
    }

    fn fill(&self, Band { grid, top, cells, scratch }: Band<'_, f32>, finish_row: &FinishRow<'_>) {
        let (width, left) = (grid.width, self.width / 2);
        let padded = width + self.width - 1;
        // An odd number of cache lines, so that the rows do not compete for places in the cache.
        let stride = (width.next_multiple_of(LANES) + self.width - 1).next_multiple_of(LANES) + 16;
        let lengths =
            [self.height * stride, self.folds.len() * LANES, self.columns.len() * stride, stride];
        let mut room = zeros(&mut scratch.floats, lengths.iter().sum());
        let [ring, folded, columns, sums] =
            lengths.map(|length| room.split_off_mut(..length).expect("the lengths add up"));

        // Rows are numbered from the first that the band sees, and take turns in the ring.
        let load = |ring: &mut [f32], row: usize| {
            let line = &mut ring[row % self.height * stride..][..padded];
            match grid.row_from(top, row as isize - (self.height / 2) as isize) {
                Some(row) => line[left..][..width].copy_from_slice(row),
                None => line.fill(0.0),
            }
            grid.edges.pad(line, left, width, 0.0);
        };
        (0..self.height - 1).for_each(|row| load(ring, row));
        for (row, out) in cells.chunks_exact_mut(width).enumerate() {
            load(ring, row + self.height - 1);
            let first = row % self.height;
            let start = |y: usize| {
                stride * (first + y - if first + y < self.height { 0 } else { self.height })
            };
            widest(
                sums,
                #[inline(always)]
                |sums| {
                    for x in (0..padded).step_by(LANES) {
                        for (fold, to) in self.folds.iter().zip(folded.chunks_exact_mut(LANES)) {
                            weigh(to, ring, fold.iter().map(|&y| (start(y) + x, 1.0)));
                        }
                        for (column, to) in
                            self.columns.iter().zip(columns.chunks_exact_mut(stride))
                        {
                            let terms = column.iter().map(|&(fold, weight)| (fold * LANES, weight));
                            weigh(&mut to[x..], folded, terms);
                        }
                    }
                    for x in (0..width).step_by(LANES) {
                        let terms =
                            self.places.iter().map(|&(dx, column)| (column * stride + x + dx, 1.0));
                        weigh(&mut sums[x..], columns, terms);
                    }
                },
            );
            finish_row(out, &grid.cells[(top + row) * width..], sums);
        }
    }
}

/// Starts `to` with the sum of some runs of `from`, each given by its start and its weight.
#[inline(always)]
fn weigh(to: &mut [f32], from: &[f32], terms: impl Iterator<Item = (usize, f32)>) {
    let mut sums = [0.0; LANES];
    for (start, weight) in terms {
        let run = &from[start..][..LANES];
        for lane in 0..LANES {
            sums[lane] += weight * run[lane];
        }
    }
    to[..LANES].copy_from_slice(&sums);
}
