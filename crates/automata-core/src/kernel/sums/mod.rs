//! Rules that count over a wide neighbourhood, on running sums.
//!
//! The sums wrap round, which does no harm while the counts themselves fit. A window is taken as
//! one long row, so that a sum along any line is a sum at a fixed step.

mod plan;

use std::mem;
use std::ops::RangeInclusive;

use super::backend::Job;
use super::window::Window;
use super::{Backend, Vector};
use plan::Plan;

/// Vectors that are counted together, so that a term is fetched once for them all.
const GROUP: usize = 2;

/// The counts on which a dead cell, and then a live one, is live in the next generation.
pub(crate) type Conditions = [Vec<RangeInclusive<i64>>; 2];

/// A weighted neighbourhood, ready to be counted.
pub(crate) struct Sums {
    range: usize,
    states: u16,
    /// For cells whose `x + y` is even, and for the others if their shape is another.
    plans: Vec<Plan>,
    /// What each state counts for. Without them, state 1 counts for one.
    state_weights: Option<[u8; 256]>,
    /// Whether counts can be more than 16 bits apart.
    is_wide: bool,
}

/// Buffers that a step leaves for the next.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    sums: Vec<u8>,
    /// For each term, where its sum is from a cell's, and its weight.
    terms: Vec<(usize, u32)>,
}

impl Sums {
    /// Each of `shapes` is a square of weights, row by row. `counts` are all that can occur.
    pub(crate) fn new(
        shapes: &[&[i16]],
        state_weights: Option<&[u8]>,
        states: u16,
        counts: RangeInclusive<i64>,
    ) -> Self {
        let side = shapes[0].len().isqrt();
        Self {
            range: side / 2,
            states,
            plans: shapes.iter().map(|weights| Plan::new(weights, side)).collect(),
            state_weights: state_weights
                .map(|weights| std::array::from_fn(|state| *weights.get(state).unwrap_or(&0))),
            is_wide: counts.end() - counts.start() > u16::MAX.into(),
        }
    }

    /// The work for each cell, in additions of 16 bits.
    pub(crate) fn cost(&self) -> usize {
        self.plans.iter().map(Plan::cost).sum::<usize>() << usize::from(self.is_wide)
    }

    /// Writes the next states of the window's cells. The conditions are within the counts.
    pub(crate) fn step(
        &self,
        backend: Backend,
        conditions: &Conditions,
        window: Window<'_>,
        next: &mut [u8],
        scratch: &mut Scratch,
    ) {
        if self.is_wide {
            backend.run(Step::<4> { sums: self, conditions, window, next, scratch });
        } else {
            backend.run(Step::<2> { sums: self, conditions, window, next, scratch });
        }
    }
}

/// With sums of `SIZE` bytes.
struct Step<'a, const SIZE: usize> {
    sums: &'a Sums,
    conditions: &'a Conditions,
    window: Window<'a>,
    next: &'a mut [u8],
    scratch: &'a mut Scratch,
}

impl<const SIZE: usize> Job for Step<'_, SIZE> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { sums, conditions, window, next, scratch } = self;
        let Window { cells, stride, width, height, is_odd_cell } = window;
        let (columns, rows) = (width + 2 * sums.range, height + 2 * sums.range);
        // From here on, lengths and places among the sums are in bytes.
        let pitch = (columns * SIZE).next_multiple_of(V::BYTES);
        let length = rows * pitch;
        // Terms and running sums reach a few rows below the window, where all is zero.
        let room = length + (4 * pitch).next_multiple_of(64) + 4 * 64;
        let planes: usize = sums.plans.iter().map(|plan| plan.groups.len()).sum();
        if scratch.sums.len() < planes * room + 64 {
            scratch.sums.resize(planes * room + 64, 0);
        }
        let unaligned = scratch.sums.as_ptr().addr().wrapping_neg() % 64;
        let (all, terms) = (&mut scratch.sums[unaligned..], &mut scratch.terms);

        terms.clear();
        let mut start = 0;
        for plan in &sums.plans {
            let first = &mut all[start..][..room];
            first[length..].fill(0);
            for y in (0..rows).rev() {
                // Without running sums, each row is added to a row of zeros.
                let lag = if plan.lag > 0 { plan.lag } else { rows - y };
                let (row, below) = first[y * pitch..].split_at_mut(lag * pitch);
                weigh::<V, SIZE>(sums, &cells[y * stride..], &below[..pitch], &mut row[..pitch]);
            }
            let (first, place) =
                (start, |x: isize, y: usize| (y * pitch).wrapping_add_signed(x * SIZE as isize));
            for group in &plan.groups {
                if start > first {
                    let (before, sums) = all.split_at_mut(start);
                    let step = place(group.line.0, group.line.1);
                    add_up::<V, SIZE>(&before[first..][..room], &mut sums[..room], length, step);
                }
                terms.extend(
                    group
                        .terms
                        .iter()
                        .map(|term| (start + place(term.x, term.y), term.weight as u32)),
                );
                start += room;
            }
        }

        let even_terms = sums.plans[0].groups.iter().map(|group| group.terms.len()).sum();
        let (even, odd) = terms.split_at(even_terms);
        let even_lanes = V::splat(if SIZE == 2 { 0x0000_FFFF_0000_FFFF } else { 0xFFFF_FFFF });
        let lanes = V::BYTES / SIZE;
        for y in 0..height {
            for x in (0..width).step_by(GROUP * lanes) {
                let here = &all[y * pitch + x * SIZE..];
                let mut counts = count::<V, SIZE>(even, here);
                if sums.plans.len() == 2 {
                    let are_odd =
                        if is_odd_cell == (y % 2 == 1) { !even_lanes } else { even_lanes };
                    for (count, other) in counts.iter_mut().zip(count::<V, SIZE>(odd, here)) {
                        *count = are_odd.select(other, *count);
                    }
                }
                for (at, count) in counts.into_iter().enumerate() {
                    if x + at * lanes >= width {
                        break;
                    }
                    let at = y * stride + x + at * lanes;
                    let centres = V::widen::<SIZE>(&cells[at + sums.range * (stride + 1)..]);
                    decide::<V, SIZE>(conditions, count, centres, sums.states)
                        .narrow::<SIZE>(&mut next[at..]);
                }
            }
        }
    }
}

/// All ones in each lane that is from `first` to `last`.
#[inline(always)]
fn within<V: Vector, const SIZE: usize>(numbers: V, first: i64, last: i64) -> V {
    let from_first = numbers.plus::<SIZE>(V::splat_lanes::<SIZE>(-first as u32));
    from_first.at_most::<SIZE>(V::splat_lanes::<SIZE>((last - first) as u32))
}

/// Fills `values` with what each cell of a row counts for, plus the sum below it.
#[inline(always)]
fn weigh<V: Vector, const SIZE: usize>(sums: &Sums, cells: &[u8], below: &[u8], values: &mut [u8]) {
    let lanes = V::BYTES / SIZE;
    let vectors = values.chunks_exact_mut(V::BYTES).zip(below.chunks_exact(V::BYTES));
    for (x, (values, below)) in (0..).step_by(lanes).zip(vectors) {
        let weighed = match &sums.state_weights {
            None => {
                within::<V, SIZE>(V::widen::<SIZE>(&cells[x..]), 1, 1) & V::splat_lanes::<SIZE>(1)
            }
            Some(weights) => {
                let mut bytes = [0; 32];
                for (byte, &state) in bytes.iter_mut().zip(&cells[x..][..lanes]) {
                    *byte = weights[usize::from(state)];
                }
                V::widen::<SIZE>(&bytes)
            }
        };
        weighed.plus::<SIZE>(V::load_bytes(below)).store_bytes(values);
    }
}

/// Fills `sums` with running sums of the first `length` bytes of `values`: each value plus the sum
/// `step` bytes further on. Past them, both are zero.
#[inline(always)]
fn add_up<V: Vector, const SIZE: usize>(
    values: &[u8],
    sums: &mut [u8],
    length: usize,
    step: usize,
) {
    sums[length..].fill(0);
    if V::BYTES.is_multiple_of(2 * step) {
        return add_up_in_registers::<V, SIZE>(values, &mut sums[..length], step);
    }
    // Two steps clear a vector even in the narrowest window, where one step is a lane short.
    for at in (0..length).step_by(V::BYTES).rev() {
        let later = V::load_bytes(&sums[at + 2 * step..]);
        pairs::<V, SIZE>(&values[at..], step).plus::<SIZE>(later).store_bytes(&mut sums[at..]);
    }
}

/// For a step along a row. Sums of 2, 4, 8… values come first, until a vector depends only on the
/// one after it. In memory, each of those would wait for the store before it.
#[inline(always)]
fn add_up_in_registers<V: Vector, const SIZE: usize>(values: &[u8], sums: &mut [u8], step: usize) {
    let (mut later, mut total) = ([V::zero(); 4], V::zero());
    for (vector, sums) in sums.chunks_exact_mut(V::BYTES).enumerate().rev() {
        let mut sum = pairs::<V, SIZE>(&values[vector * V::BYTES..], step);
        for (doubling, later) in later.iter_mut().enumerate() {
            let halves = 1 << doubling;
            if (2 * step..V::BYTES).contains(&(4 * halves)) {
                sum = sum.plus::<SIZE>(sum.slide(mem::replace(later, sum), halves));
            }
        }
        total = total.plus::<SIZE>(sum);
        total.store_bytes(sums);
    }
}

#[inline(always)]
fn pairs<V: Vector, const SIZE: usize>(values: &[u8], step: usize) -> V {
    V::load_bytes(values).plus::<SIZE>(V::load_bytes(&values[step..]))
}

#[inline(always)]
fn count<V: Vector, const SIZE: usize>(terms: &[(usize, u32)], sums: &[u8]) -> [V; GROUP] {
    let mut counts = [V::zero(); GROUP];
    for &(place, weight) in terms {
        let (sums, weight) = (&sums[place..][..GROUP * V::BYTES], V::splat_lanes::<SIZE>(weight));
        for (at, count) in counts.iter_mut().enumerate() {
            *count =
                count.plus::<SIZE>(V::load_bytes(&sums[at * V::BYTES..]).times::<SIZE>(weight));
        }
    }
    counts
}

#[inline(always)]
fn decide<V: Vector, const SIZE: usize>(
    conditions: &Conditions,
    counts: V,
    centres: V,
    states: u16,
) -> V {
    let one = V::splat_lanes::<SIZE>(1);
    let mut next = V::zero();
    if states > 2 {
        next = within::<V, SIZE>(centres, 1, i64::from(states) - 2) & centres.plus::<SIZE>(one);
    }
    for (state, ranges) in (0..).zip(conditions) {
        let mut lives = V::zero();
        for range in ranges {
            lives = lives | within::<V, SIZE>(counts, *range.start(), *range.end());
        }
        next = (lives & within::<V, SIZE>(centres, state, state)).select(one, next);
    }
    next
}
