//! Rules on a count over a wide square, diamond or hexagon, by running sums.

use std::marker::PhantomData;
use std::mem;

use super::{Captures, Identity, Rule, Steady};
use crate::grid::band::zeros;
use crate::grid::{Band, Grid, Neighbourhood, Neighbours};
use crate::kernel::widest;

const MAX_RADIUS: usize = 4096;

/// A rule on how many cells within `radius` pass `test`, not counting the centre. `next` gets the
/// centre and that count. A wider radius takes hardly any longer.
///
/// ```
/// use automata_core::{Grid, Neighbours, rule};
///
/// let majority = rule::count(Neighbours::Moore, 10, |live: bool| live, |_, count| count > 220);
/// let mut grid = Grid::filled(21, 21, true);
/// grid.step(&majority);
/// assert!(grid[(10, 10)] && !grid[(0, 0)], "a corner has 120 neighbours");
/// ```
///
/// # Panics
///
/// If `radius` is more than 4096.
pub fn count<T, P, F>(neighbours: Neighbours, radius: usize, test: P, next: F) -> Count<T, P, F>
where
    T: Copy,
    P: Fn(T) -> bool,
    F: Fn(T, u32) -> T,
{
    assert!(radius <= MAX_RADIUS, "the radius {radius} is past the limit of {MAX_RADIUS}");
    Count { neighbours, radius, test, next, captures: Captures::of::<(P, F)>(), cell: PhantomData }
}

/// The rule that [`count`] makes.
#[derive(Clone, Copy)]
pub struct Count<T, P, F> {
    neighbours: Neighbours,
    radius: usize,
    test: P,
    next: F,
    captures: Captures,
    cell: PhantomData<fn(T) -> T>,
}

debug_by_name!(Count<T, P, F>);

impl<T: Copy, P: Fn(T) -> bool, F: Fn(T, u32) -> T> Rule for Count<T, P, F> {
    type Cell = T;

    fn next(&self, around: Neighbourhood<'_, T>) -> T {
        let around = Neighbourhood { radius: self.radius, near: None, ..around };
        let count = match self.neighbours {
            Neighbours::Moore => around.count(|&cell| (self.test)(cell)),
            Neighbours::VonNeumann => {
                around.von_neumann().filter(|&&cell| (self.test)(cell)).count()
            }
            Neighbours::Hexagonal => around.hexagonal().filter(|&&cell| (self.test)(cell)).count(),
        };
        (self.next)(*around.centre, count as u32)
    }

    fn radius(&self) -> usize {
        self.radius
    }

    fn apply(&self, grid: &mut Grid<T>, generations: u64) {
        grid.advance_as_band(self, generations);
    }

    fn fill_band(&self, band: Band<'_, T>) {
        match self.neighbours {
            Neighbours::Moore => self.fill_by_squares(band),
            Neighbours::VonNeumann => self.fill_by_diamonds(band),
            Neighbours::Hexagonal => self.fill_by_hexagons(band),
        }
    }
}

impl<T: Copy, P: Fn(T) -> bool, F: Fn(T, u32) -> T> Steady for Count<T, P, F> {
    fn identity(&self) -> Identity {
        Identity::of::<Self>(self.captures, [self.neighbours as usize, self.radius])
    }
}

impl<T: Copy, P: Fn(T) -> bool, F: Fn(T, u32) -> T> Count<T, P, F> {
    /// Keeps each column's count over the square's rows, and sums those across.
    fn fill_by_squares(&self, Band { grid, top, cells, scratch }: Band<'_, T>) {
        let (width, radius) = (grid.width, self.radius);
        let (padded, reach) = (width + 2 * radius, radius as isize);
        let stride = (padded + LANES).next_multiple_of(LANES);
        let (columns, rest) = zeros(&mut scratch.counts, 3 * stride).split_at_mut(stride);
        let (sums, spare) = rest.split_at_mut(stride);
        for dy in -reach..reach {
            self.add_row(&mut columns[radius..], grid.row_from(top, dy), 1);
        }
        for (y, out) in (top..).zip(cells.chunks_exact_mut(width)) {
            self.add_row(&mut columns[radius..], grid.row_from(y, reach), 1);
            grid.edges.pad(&mut columns[..padded], radius, width, 0);
            let counts = sum_across(columns, width, 2 * radius + 1, [sums, spare]);
            self.finish_row(out, &grid.cells[y * width..], counts);
            self.add_row(&mut columns[radius..], grid.row_from(y, -reach), MINUS_ONE);
        }
    }

    /// A diamond that moves down a row gains a V of cells and loses a Λ. Their arms lie on
    /// diagonals, so it keeps each diagonal's count over the rows below and the rows above. It
    /// starts where the diamond is clear of the rows that matter, and takes those above for empty.
    fn fill_by_diamonds(&self, Band { grid, top, cells, scratch }: Band<'_, T>) {
        let (width, radius) = (grid.width, self.radius);
        // Rows are numbered from the first that matters, which is `radius` above the band.
        let (padded, rows) = (width + 2 * radius, cells.len() / width + 2 * radius);
        let diagonals = padded + rows + 2 * radius + 1;
        let mut room = zeros(&mut scratch.counts, 4 * diagonals + padded + width);
        let [lower_falling, lower_rising, upper_falling, upper_rising, marks, counts] =
            [diagonals, diagonals, diagonals, diagonals, padded, width]
                .map(|length| room.split_off_mut(..length).expect("the lengths add up"));
        // Where the diagonals through a row's first cell are kept.
        let (falling, rising) = (|row: usize| rows - row, |row: usize| row + 2 * radius + 1);
        let mark = |marks: &mut [u32], row: usize| {
            marks.fill(0);
            self.add_row(
                &mut marks[radius..],
                grid.row_from(top, row as isize - radius as isize),
                1,
            );
            grid.edges.pad(marks, radius, width, 0);
        };
        for tip in 0..rows {
            // The V takes in its tip's row; the centre's row but one passes to the Λ.
            mark(marks, tip);
            add(&mut lower_falling[falling(tip)..], marks, 1);
            add(&mut lower_rising[rising(tip)..], marks, 1);
            add(counts, &marks[radius..], MINUS_ONE);
            if let Some(row) = tip.checked_sub(radius + 1) {
                mark(marks, row);
                add(&mut lower_falling[falling(row)..], marks, MINUS_ONE);
                add(&mut lower_rising[rising(row)..], marks, MINUS_ONE);
                add(&mut upper_falling[falling(row)..], marks, 1);
                add(&mut upper_rising[rising(row)..], marks, 1);
            }
            add(counts, &lower_falling[falling(tip) + radius..], 1);
            add(counts, &lower_rising[rising(tip) + radius..], 1);
            // The Λ's tip is `2 * radius + 1` rows above the V's, and then leaves.
            add(counts, &upper_falling[falling(tip) + 3 * radius + 1..], MINUS_ONE);
            add(counts, &upper_rising[tip + radius..], MINUS_ONE);
            if let Some(row) = tip.checked_sub(2 * radius + 1) {
                mark(marks, row);
                add(counts, &marks[radius..], 1);
                add(&mut upper_falling[falling(row)..], marks, MINUS_ONE);
                add(&mut upper_rising[rising(row)..], marks, MINUS_ONE);
            }
            if let Some(y) = tip.checked_sub(2 * radius) {
                let out = &mut cells[y * width..][..width];
                self.finish_row(out, &grid.cells[(top + y) * width..], counts);
            }
        }
    }

    /// With running sums along the rows, a row of the hexagon counts the sum at its right end less
    /// the sum at its left. In the upper half the left ends lie on a column and the right ends on a
    /// diagonal, and in the lower half it is the other way round. So it keeps the total of those
    /// sums down each column, and down each diagonal of either half.
    fn fill_by_hexagons(&self, Band { grid, top, cells, scratch }: Band<'_, T>) {
        let (width, radius) = (grid.width, self.radius);
        // Rows are numbered from the first that matters, which is `radius` above the band.
        let (padded, rows) = (width + 2 * radius + 1, cells.len() / width + 2 * radius);
        let mut room = zeros(&mut scratch.counts, 2 * (padded + rows) + padded + 2 * width);
        let [upper_right, lower_left, sums, uprights, counts] =
            [padded + rows, padded + rows, padded, width, width]
                .map(|length| room.split_off_mut(..length).expect("the lengths add up"));
        // `sums[x]` becomes the count of the row's cells before the padded column `x`.
        let sum_along = |sums: &mut [u32], row: usize| {
            sums.fill(0);
            let cells = grid.row_from(top, row as isize - radius as isize);
            self.add_row(&mut sums[radius + 1..], cells, 1);
            grid.edges.pad(&mut sums[1..], radius, width, 0);
            (1..sums.len()).for_each(|x| sums[x] = sums[x].wrapping_add(sums[x - 1]));
        };
        let (diagonal, right) = (|row: usize| rows - row, 2 * radius + 1);
        for bottom in 0..rows {
            // A row joins the lower half, passes to the upper half as the centre's, and leaves.
            sum_along(sums, bottom);
            add(uprights, &sums[right..], 1);
            add(&mut lower_left[diagonal(bottom)..], sums, 1);
            let Some(centre) = bottom.checked_sub(radius) else { continue };
            sum_along(sums, centre);
            add(uprights, &sums[right..], MINUS_ONE);
            add(&mut lower_left[diagonal(centre)..], sums, MINUS_ONE);
            add(uprights, sums, MINUS_ONE);
            add(&mut upper_right[diagonal(centre)..], sums, 1);
            let Some(y) = centre.checked_sub(radius) else { continue };
            counts.copy_from_slice(uprights);
            add(counts, &upper_right[diagonal(centre) + right..], 1);
            add(counts, &lower_left[diagonal(centre)..], MINUS_ONE);
            self.finish_row(
                &mut cells[y * width..][..width],
                &grid.cells[(top + y) * width..],
                counts,
            );
            sum_along(sums, y);
            add(uprights, sums, 1);
            add(&mut upper_right[diagonal(y)..], sums, MINUS_ONE);
        }
    }

    /// Adds `amount` to the counts of the cells that pass the test.
    #[inline]
    fn add_row(&self, counts: &mut [u32], row: Option<&[T]>, amount: u32) {
        widest(
            counts,
            #[inline(always)]
            move |counts| {
                for (count, &cell) in counts.iter_mut().zip(row.unwrap_or_default()) {
                    *count =
                        count.wrapping_add(amount & u32::from((self.test)(cell)).wrapping_neg());
                }
            },
        );
    }

    #[inline]
    fn finish_row(&self, out: &mut [T], row: &[T], counts: &[u32]) {
        let next = |(cell, count): (T, u32)| {
            (self.next)(cell, count.wrapping_sub((self.test)(cell).into()))
        };
        super::finish_row(out, row, counts, &next);
    }
}

const MINUS_ONE: u32 = u32::MAX;

/// A multiple of the counts in any vector.
const LANES: usize = 64;

fn add(sums: &mut [u32], counts: &[u32], sign: u32) {
    widest(
        sums,
        #[inline(always)]
        move |sums| {
            for (sum, &count) in sums.iter_mut().zip(counts) {
                *sum = if sign == 1 { sum.wrapping_add(count) } else { sum.wrapping_sub(count) };
            }
        },
    );
}

/// The sum of each `side` columns in a row, for `width` places. A running sum would wait on
/// itself, so this doubles the span instead, once for each binary digit of `side`.
fn sum_across<'a>(
    columns: &'a [u32],
    width: usize,
    side: usize,
    [mut sums, mut spare]: [&'a mut [u32]; 2],
) -> &'a [u32] {
    for digit in (0..side.ilog2()).rev() {
        let (half, span) = (side >> (digit + 1), side >> digit);
        let halves = if half == 1 { columns } else { &*sums };
        widest(
            &mut spare[..(width + side - span).next_multiple_of(LANES)],
            #[inline(always)]
            move |doubled| {
                let pairs = doubled.iter_mut().zip(halves.iter().zip(&halves[half..]));
                if span % 2 == 0 {
                    pairs.for_each(|(sum, (a, b))| *sum = a.wrapping_add(*b));
                } else {
                    let threes = pairs.zip(&columns[span - 1..]);
                    threes
                        .for_each(|((sum, (a, b)), c)| *sum = a.wrapping_add(*b).wrapping_add(*c));
                }
            },
        );
        mem::swap(&mut sums, &mut spare);
    }
    if side == 1 { columns } else { sums }
}
