//! The unit in which cells pass between trees, engines and pictures.

use super::Bounds;
use crate::kernel::{Block, MAX_PLANES, block};

/// 32x32 cells at any position. The first plane marks the cells that are not dead, and the
/// others hold their `state - 1` in binary, lowest bit first.
#[derive(Clone, Copy)]
pub(crate) struct Patch<'a> {
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) planes: &'a [Block],
}

/// Room for the planes of any patch.
pub(crate) type Planes = [Block; MAX_PLANES];
pub(crate) const NO_PLANES: Planes = [block::EMPTY; MAX_PLANES];

impl Patch<'_> {
    /// The state at `(x, y)` within the patch.
    pub(crate) fn state(&self, x: usize, y: usize) -> u8 {
        let bit = |plane: &Block| (block::row(plane, y) >> x & 1) as u8;
        bit(&self.planes[0]) + self.planes[1..].iter().rfold(0, |age, plane| age << 1 | bit(plane))
    }

    /// Each cell that is not dead, in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = (i64, i64, u8)> {
        let row = move |y| block::ones(block::row(&self.planes[0], y)).map(move |x| (x, y));
        (0..block::SIDE)
            .flat_map(row)
            .map(move |(x, y)| (self.left + x as i64, self.top + y as i64, self.state(x, y)))
    }

    /// The bounds of a patch that has cells.
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::placed(block::bounds(&self.planes[0]), (self.left, self.top))
    }
}

/// Whether a cell in `state` has its bit set in `plane`.
pub(crate) fn has_bit(state: u8, plane: usize) -> bool {
    state != 0 && (plane == 0 || (state - 1) >> (plane - 1) & 1 == 1)
}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The states of the eight cells from `(x, y)` eastwards: a byte each, the first lowest.
#[inline]
pub(crate) fn eight(planes: &[Block], x: usize, y: usize) -> u64 {
    let spread = |plane: &Block| {
        let copies = u64::from((block::row(plane, y) >> x) as u8) * EACH_BYTE;
        ((copies & 0x8040_2010_0804_0201) + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE
    };
    spread(&planes[0]) + planes[1..].iter().rfold(0, |bits, plane| bits << 1 | spread(plane))
}

/// Adds states, as [`eight`] gives them, where there are no cells yet.
#[inline]
pub(crate) fn add_eight(planes: &mut [Block], x: usize, y: usize, states: u64) {
    let low_bits = 0x7F * EACH_BYTE;
    let occupied = (((states & low_bits) + low_bits) | states) >> 7 & EACH_BYTE;
    for (at, plane) in planes.iter_mut().enumerate() {
        let bits = if at == 0 { occupied } else { (states - occupied) >> (at - 1) & EACH_BYTE };
        block::or_row(plane, y, ((bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32) << x);
    }
}

/// Takes the dying cells out of the first plane, as the kernel wants, or puts them back.
pub(crate) fn toggle_dying(planes: &mut [Block]) {
    let dying =
        planes[1..].iter().fold(block::EMPTY, |dying, age| block::zip(&dying, age, |a, b| a | b));
    planes[0] = block::zip(&planes[0], &dying, |first, dying| first ^ dying);
}
