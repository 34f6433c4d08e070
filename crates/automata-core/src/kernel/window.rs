//! Cells of a byte each, as the steppers of tables and of wide counts take them.

use super::backend::Job;
use super::{Backend, Rect, Vector};

/// A stepper may read this many bytes past a window, and write as many past each row.
pub(crate) const SLACK: usize = 256;

/// A rectangle of cells to work out, with a margin all round as wide as the rule's range.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    /// From the top left of the margin.
    pub(crate) cells: &'a [u8],
    /// From one row to the next, here and in the result.
    pub(crate) stride: usize,
    /// Without the margin.
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Whether `x + y` is odd for the first cell, which turns a triangle upside down.
    pub(crate) is_odd_cell: bool,
}

/// Writes `new` over `old` in a rectangle of this width and height, and returns the rectangle
/// around the cells that differed. Both have [`SLACK`].
#[inline]
pub(crate) fn replace_rows(
    backend: Backend,
    old: &mut [u8],
    new: &[u8],
    stride: usize,
    size: (usize, usize),
) -> Option<Rect> {
    backend.run(Replace { old, new, stride, size })
}

struct Replace<'a> {
    old: &'a mut [u8],
    new: &'a [u8],
    stride: usize,
    size: (usize, usize),
}

impl Job for Replace<'_> {
    type Output = Option<Rect>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { old, new, stride, size: (width, height) } = self;
        let [mut left, mut top, mut right, mut bottom] = [usize::MAX, usize::MAX, 0, 0];
        for x in (0..width).step_by(V::BYTES) {
            let inside = V::load_bytes(&FIRST_BYTES[64 - V::BYTES.min(width - x)..]);
            let mut columns = V::zero();
            for y in 0..height {
                let cells = &mut old[y * stride + x..];
                let before = V::load_bytes(cells);
                let difference = (before ^ V::load_bytes(&new[y * stride + x..])) & inside;
                (before ^ difference).store_bytes(cells);
                columns = columns | difference;
                let differs = difference.bytes_not_zero() != 0;
                top = top.min(if differs { y } else { usize::MAX });
                bottom = bottom.max(if differs { y } else { 0 });
            }
            let columns = columns.bytes_not_zero();
            if columns != 0 {
                left = left.min(x + columns.trailing_zeros() as usize);
                right = x + columns.ilog2() as usize;
            }
        }
        let changed =
            Rect { left: left as _, top: top as _, right: right as _, bottom: bottom as _ };
        (top != usize::MAX).then_some(changed)
    }
}

/// From byte `64 - n` on, this is a mask of the first `n` bytes of a vector.
const FIRST_BYTES: [u8; 128] = {
    let mut bytes = [0; 128];
    let mut at = 0;
    while at < 64 {
        bytes[at] = u8::MAX;
        at += 1;
    }
    bytes
};
