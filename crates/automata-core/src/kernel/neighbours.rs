//! Counting live neighbours where each cell is a `bool`, and Conway's rule on those counts.
//!
//! Packing cells into bits pays for a large grid or for several generations. This is for the rest.

use std::mem::MaybeUninit;
use std::slice;

use super::backend::Job;
use super::{Backend, Vector};

/// The narrowest vector. Rows must be at least this long.
pub(crate) const MIN_WIDTH: usize = 16;
/// In a larger grid, bits are the faster even for one generation.
pub(crate) const MAX_STEPPED_CELLS: usize = 1 << 14;
/// So many rows stay in the first-level cache while one column of vectors after another is done.
const BAND_ROWS: usize = 32;
/// From this width on, the rows of a column compete for a few places in that cache, so fewer are taken.
const WIDE: usize = 1024;
const WIDE_BAND_ROWS: usize = 4;

/// The size of a grid, and the columns and rows that show just beyond its edges, unless they are dead.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) west_and_east: Option<[usize; 2]>,
    pub(crate) above_and_below: Option<[usize; 2]>,
}

pub(crate) fn count_neighbours(frame: Frame, cells: &[bool], counts: &mut [u8]) {
    // SAFETY: a `bool` is a byte.
    let cells = unsafe { slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) };
    Backend::chosen().fitting(frame.width / 8).run(Count::<false> { frame, cells, out: counts });
}

/// One generation of Life, on at most [`MAX_STEPPED_CELLS`].
pub(crate) fn step_bools(frame: Frame, cells: &mut [bool]) {
    let mut room = [MaybeUninit::<u8>::uninit(); MAX_STEPPED_CELLS];
    let (length, copy) = (cells.len(), room[..cells.len()].as_mut_ptr().cast::<u8>());
    // SAFETY: a `bool` is a byte, and the job writes only 0 and 1. `room` has been cut to `length`,
    // and is filled before it is read.
    let (before, out) = unsafe {
        copy.copy_from_nonoverlapping(cells.as_ptr().cast(), length);
        (
            slice::from_raw_parts(copy, length),
            slice::from_raw_parts_mut(cells.as_mut_ptr().cast(), length),
        )
    };
    Backend::chosen().fitting(frame.width / 8).run(Count::<true> { frame, cells: before, out });
}

struct Count<'a, const STEPS: bool> {
    frame: Frame,
    cells: &'a [u8],
    out: &'a mut [u8],
}

impl<const STEPS: bool> Job for Count<'_, STEPS> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let Frame { width, height, .. } = self.frame;
        let last = width.checked_sub(V::BYTES).expect("a row holds a vector");
        let band = if width < WIDE { BAND_ROWS } else { WIDE_BAND_ROWS };
        for top in (0..height).step_by(band) {
            let rows = [top, height.min(top + band)];
            if last == 0 {
                self.column::<V>(0, rows, [true, true]);
                continue;
            }
            self.column::<V>(0, rows, [true, false]);
            for x in (V::BYTES..last).step_by(V::BYTES) {
                self.column::<V>(x, rows, [false, false]);
            }
            // It may overlap the one before, which then gets the same bytes twice.
            self.column::<V>(last, rows, [false, true]);
        }
    }
}

impl<const STEPS: bool> Count<'_, STEPS> {
    /// Goes down a column one vector wide, so that each row's sums are worked out once. No sum
    /// passes 9, so bytes can be added in wider lanes.
    #[inline(always)]
    fn column<V: Vector>(&mut self, x: usize, [top, bottom]: [usize; 2], ends: [bool; 2]) {
        let Self { frame, cells, .. } = *self;
        let Frame { width, height, above_and_below: beyond, .. } = frame;
        let row = |y: usize| &cells[y * width..][..width];
        let above = top.checked_sub(1).or(beyond.map(|[above, _]| above));
        let below = Some(bottom).filter(|&y| y < height).or(beyond.map(|[_, below]| below));
        let [mut upper, mut lowest] = [V::zero(); 2];
        for (sum, y) in [(&mut upper, above), (&mut lowest, below)] {
            if let Some(y) = y {
                let (beside, centre) = frame.pairs::<V>(row(y), x, ends);
                *sum = beside.plus::<2>(centre);
            }
        }
        let (mut beside, mut centre) = frame.pairs::<V>(row(top), x, ends);
        let (mut from, mut to) =
            (&cells[(top + 1) * width..bottom * width], &mut self.out[top * width..]);
        while let Some((next, rest)) = from.split_at_checked(width) {
            let next = frame.pairs::<V>(next, x, ends);
            let target;
            (target, to) = to.split_at_mut(width);
            Self::outcome(upper.plus::<2>(beside).plus::<2>(next.0.plus::<2>(next.1)), centre)
                .store_bytes(&mut target[x..]);
            (upper, (beside, centre), from) = (beside.plus::<2>(centre), next, rest);
        }
        Self::outcome(upper.plus::<2>(beside).plus::<2>(lowest), centre).store_bytes(&mut to[x..]);
    }

    #[inline(always)]
    fn outcome<V: Vector>(count: V, centre: V) -> V {
        if !STEPS {
            return count;
        }
        (count | centre).where_equal(V::splat_byte(3), V::splat_byte(1), V::zero())
    }
}

impl Frame {
    /// For a vector of a row's cells: the sum of the two beside each, and the cells.
    #[inline(always)]
    fn pairs<V: Vector>(self, row: &[u8], x: usize, [is_first, is_last]: [bool; 2]) -> (V, V) {
        let centre = V::load_bytes(&row[x..]);
        let [before, after] = match self.west_and_east {
            Some([west, east]) if is_first || is_last => {
                [V::splat_byte(row[west]), V::splat_byte(row[east])]
            }
            _ => [V::zero(); 2],
        };
        let west = match is_first {
            true => centre.bytes_before(before),
            false => V::load_bytes(&row[x - 1..]),
        };
        let east = match is_last {
            true => centre.bytes_after(after),
            false => V::load_bytes(&row[x + 1..]),
        };
        (west.plus::<2>(east), centre)
    }
}
