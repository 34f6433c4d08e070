//! A narrow kernel, summed term by term.
//!
//! Weights are mostly symmetric. So the rows of cells under equal rows of weights are added
//! first, and each distinct column of weights is applied once, for all the places where it
//! stands. The order of the sums depends on the weights alone, and nothing is fused, so every
//! back end rounds alike.

use super::Source;
use crate::grid::Grid;
use crate::kernel::widest;

/// How many sums are kept in registers at once.
pub(super) const LANES: usize = 64;

#[derive(Clone)]
pub(super) struct Sums {
    pub(super) channel: usize,
    width: usize,
    height: usize,
    /// The `y`s of each distinct row of weights.
    folds: Vec<Vec<usize>>,
    /// Each distinct column, as folds with their weights.
    columns: Vec<Vec<(usize, f32)>>,
    /// Each `x` with its column.
    places: Vec<(usize, usize)>,
}

impl Sums {
    pub(super) fn new(channel: usize, weights: &Grid<f32>) -> Self {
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
        Self { channel, width, height, folds, columns, places }
    }

    /// The terms that a cell takes.
    pub(super) fn cost(&self) -> usize {
        let folded: usize = self.folds.iter().map(Vec::len).sum();
        folded + self.columns.iter().map(Vec::len).sum::<usize>() + self.places.len()
    }

    /// One cell's sum, from the value at each `(dx, dy)`, in the order that a row's sums take.
    pub(super) fn sum_at(&self, value: &dyn Fn(isize, isize) -> f32) -> f32 {
        let by = |at: usize, side: usize| at as isize - (side / 2) as isize;
        let cell = |x, y| value(by(x, self.width), by(y, self.height));
        let folded = |x, fold: usize| self.folds[fold].iter().fold(0.0, |sum, &y| sum + cell(x, y));
        self.places.iter().fold(0.0, |sum, &(x, column)| {
            let terms = self.columns[column].iter();
            sum + terms.fold(0.0, |sum, &(fold, weight)| sum + weight * folded(x, fold))
        })
    }

    /// How far apart the rows of the working memory are, for a grid of this width. It is an odd
    /// number of cache lines, so that the rows do not compete for places in the cache.
    fn stride(&self, width: usize) -> usize {
        (width.next_multiple_of(LANES) + self.width - 1).next_multiple_of(LANES) + 16
    }

    /// The working memory that [`sum_row`](Self::sum_row) needs.
    pub(super) fn room(&self, width: usize) -> usize {
        (self.height + self.columns.len()) * self.stride(width) + self.folds.len() * LANES
    }

    /// The sums of a band's row, which is counted from the band's `top`. The rows must come in
    /// order and with the same `room`, and `sums` must be padded to a multiple of 64.
    pub(super) fn sum_row(
        &self,
        source: &Source<'_>,
        (top, row): (usize, usize),
        room: &mut [f32],
        sums: &mut [f32],
    ) {
        let (width, stride) = (source.width, self.stride(source.width));
        let padded = width + self.width - 1;
        let (ring, rest) = room.split_at_mut(self.height * stride);
        let (columns, folded) = rest.split_at_mut(self.columns.len() * stride);

        // Rows are numbered from the first that the band sees, and take turns in the ring.
        let newest = row + self.height - 1;
        for row in if row == 0 { 0 } else { newest }..=newest {
            let corner =
                (-((self.width / 2) as isize), (top + row) as isize - (self.height / 2) as isize);
            source.read_line(
                self.channel,
                corner,
                &mut ring[row % self.height * stride..][..padded],
            );
        }
        let first = row % self.height;
        let start =
            |y: usize| stride * (first + y - if first + y < self.height { 0 } else { self.height });
        widest(
            sums,
            #[inline(always)]
            |sums| {
                for x in (0..padded).step_by(LANES) {
                    for (fold, to) in self.folds.iter().zip(folded.chunks_exact_mut(LANES)) {
                        weigh(to, ring, fold.iter().map(|&y| (start(y) + x, 1.0)));
                    }
                    for (column, to) in self.columns.iter().zip(columns.chunks_exact_mut(stride)) {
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
