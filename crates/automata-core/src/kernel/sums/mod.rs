//! Rules that count over a wide neighbourhood, on running sums.
//!
//! The sums wrap round, which does no harm while the counts themselves fit. A window is taken as
//! one long row, so that a sum along any line is a sum at a fixed step.

mod plan;

use std::ops::RangeInclusive;

use super::backend::Job;
use super::window::Window;
use super::{Backend, Vector};
use plan::Plan;

const LANES: usize = 64;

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
    narrow: Vec<u16>,
    wide: Vec<u32>,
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
        Scratch { narrow, wide }: &mut Scratch,
    ) {
        if self.is_wide {
            backend.run(Step { sums: self, conditions, window, next, buffer: wide });
        } else {
            backend.run(Step { sums: self, conditions, window, next, buffer: narrow });
        }
    }
}

/// An unsigned number that wraps round.
trait Count: Copy + Default + PartialOrd + From<u8> {
    fn wrapped(number: i64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! count {
    ($($number:ty),*) => {$(
        impl Count for $number {
            #[inline(always)]
            fn wrapped(number: i64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
        }
    )*};
}

count!(u16, u32);

struct Step<'a, N> {
    sums: &'a Sums,
    conditions: &'a Conditions,
    window: Window<'a>,
    next: &'a mut [u8],
    buffer: &'a mut Vec<N>,
}

impl<N: Count> Job for Step<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { sums, conditions, window, next, buffer } = self;
        let Window { cells, stride, width, height, is_odd_cell } = window;
        let (columns, rows) = (width + 2 * sums.range, height + 2 * sums.range);
        let length = (rows * columns).next_multiple_of(LANES);
        // Terms and running sums reach a few rows below the window, where all is zero.
        let room = length + (4 * columns + 3 * LANES).next_multiple_of(LANES);
        let planes: usize = sums.plans.iter().map(|plan| plan.groups.len()).sum();
        if buffer.len() < planes * room {
            buffer.resize(planes * room, N::default());
        }

        let mut free = &mut buffer[..];
        for plan in &sums.plans {
            let (own, others) = free.split_at_mut(plan.groups.len() * room);
            let (first, further) = own.split_at_mut(room);
            for y in 0..rows {
                weigh(sums, &cells[y * stride..], &mut first[y * columns..], columns);
            }
            first[rows * columns..].fill(N::default());
            if plan.lag > 0 {
                add_up(first, length, plan.lag * columns);
            }
            for (group, plane) in plan.groups[1..].iter().zip(further.chunks_exact_mut(room)) {
                plane.copy_from_slice(first);
                add_up(plane, length, (group.line.1 * columns).wrapping_add_signed(group.line.0));
            }
            free = others;
        }

        for y in 0..height {
            for x in (0..width).step_by(LANES) {
                let mut counts = count(&sums.plans[0], buffer, room, y * columns + x, columns);
                if let [even, odd] = &sums.plans[..] {
                    let planes = &buffer[even.groups.len() * room..];
                    let others = count(odd, planes, room, y * columns + x, columns);
                    let first_odd = usize::from(is_odd_cell == (y % 2 == 1));
                    for lane in 0..LANES {
                        counts[lane] =
                            if lane % 2 == first_odd { others[lane] } else { counts[lane] };
                    }
                }
                let centres = &cells[(y + sums.range) * stride + x + sums.range..];
                let states = decide(conditions, &counts, chunk(centres), sums.states);
                next[y * stride + x..][..LANES].copy_from_slice(&states);
            }
        }
    }
}

#[inline(always)]
fn chunk<T>(items: &[T]) -> &[T; LANES] {
    items.first_chunk().expect("there is slack")
}

/// What each of `length` cells counts for, and of some more after them.
#[inline(always)]
fn weigh<N: Count>(sums: &Sums, cells: &[u8], values: &mut [N], length: usize) {
    for x in (0..length).step_by(LANES) {
        let states = *chunk(&cells[x..]);
        let pairs = values[x..][..LANES].iter_mut().zip(states);
        match &sums.state_weights {
            None => pairs.for_each(|(value, state)| *value = u8::from(state == 1).into()),
            Some(weights) => {
                pairs.for_each(|(value, state)| *value = weights[usize::from(state)].into());
            }
        }
    }
}

/// Makes each of the first `length` values the sum of itself and the running sum `step` further
/// on. Those past them are zero.
#[inline(always)]
fn add_up<N: Count>(values: &mut [N], length: usize, mut step: usize) {
    #[inline(always)]
    fn add_ahead<N: Count>(values: &mut [N], at: usize, step: usize) {
        let ahead = *chunk(&values[at + step..]);
        for (value, ahead) in values[at..][..LANES].iter_mut().zip(ahead) {
            *value = value.plus(ahead);
        }
    }
    // Sums of 2, 4, 8… values come first, until a vector depends only on those after it.
    while step < LANES {
        (0..length).step_by(LANES).for_each(|at| add_ahead(values, at, step));
        step *= 2;
    }
    (0..length).step_by(LANES).rev().for_each(|at| add_ahead(values, at, step));
}

#[inline(always)]
fn count<N: Count>(
    plan: &Plan,
    planes: &[N],
    room: usize,
    at: usize,
    columns: usize,
) -> [N; LANES] {
    let mut counts = [N::default(); LANES];
    for (index, group) in plan.groups.iter().enumerate() {
        let plane = &planes[index * room + at..];
        for term in &group.terms {
            let sums = chunk(&plane[(term.y * columns).wrapping_add_signed(term.x)..]);
            let weight = N::wrapped(term.weight.into());
            for lane in 0..LANES {
                counts[lane] = counts[lane].plus(sums[lane].times(weight));
            }
        }
    }
    counts
}

#[inline(always)]
fn decide<N: Count>(
    conditions: &Conditions,
    counts: &[N; LANES],
    centres: &[u8; LANES],
    states: u16,
) -> [u8; LANES] {
    let mut next = [0; LANES];
    let last = (states - 1) as u8;
    for lane in 0..LANES {
        next[lane] = if centres[lane].wrapping_sub(1) < last - 1 { centres[lane] + 1 } else { 0 };
    }
    for (state, ranges) in (0..).zip(conditions) {
        for range in ranges {
            let (shift, span) =
                (N::wrapped(-range.start()), N::wrapped(range.end() - range.start()));
            for lane in 0..LANES {
                let lives = (counts[lane].plus(shift) <= span) & (centres[lane] == state);
                next[lane] = if lives { 1 } else { next[lane] };
            }
        }
    }
    next
}
