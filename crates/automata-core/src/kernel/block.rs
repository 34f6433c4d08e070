//! A square of 32x32 cells: the unit of trees, tiles and HashLife.

use super::Rect;

/// Two rows a word, the upper one in the low half. Cell `x` is bit `x` of its row.
pub(crate) type Block = [u64; WORDS];

pub(crate) const SIDE: usize = 32;
pub(crate) const WORDS: usize = 16;
pub(crate) const EMPTY: Block = [0; WORDS];

#[inline]
pub(crate) fn row(block: &Block, y: usize) -> u32 {
    (block[y / 2] >> (y % 2 * 32)) as u32
}

#[inline]
pub(crate) fn or_row(block: &mut Block, y: usize, cells: u32) {
    block[y / 2] |= u64::from(cells) << (y % 2 * 32);
}

#[inline]
pub(crate) fn from_rows(mut row: impl FnMut(usize) -> u32) -> Block {
    std::array::from_fn(|pair| u64::from(row(2 * pair)) | u64::from(row(2 * pair + 1)) << 32)
}

#[inline]
pub(crate) fn is_empty(block: &Block) -> bool {
    block.iter().fold(0, |any, word| any | word) == 0
}

#[inline]
pub(crate) fn population(block: &Block) -> u32 {
    block.iter().map(|word| word.count_ones()).sum()
}

/// The rectangle around the cells of a block that has some.
#[inline]
pub(crate) fn bounds(block: &Block) -> Rect {
    let both_rows = block.iter().fold(0, |any, word| any | word);
    let columns = both_rows as u32 | (both_rows >> 32) as u32;
    let rows = (0..SIDE).fold(0_u32, |rows, y| rows | u32::from(row(block, y) != 0) << y);
    let (left, top) = (columns.trailing_zeros().into(), rows.trailing_zeros().into());
    Rect { left, top, right: columns.ilog2().into(), bottom: rows.ilog2().into() }
}

/// The positions of the set bits, from the lowest.
#[inline]
pub(crate) fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The cells of a block that are within a rectangle, which may reach past it.
pub(crate) fn mask(Rect { left, top, right, bottom }: Rect) -> Block {
    let before = |at: i128| ((1_u64 << at.clamp(0, SIDE as i128)) - 1) as u32;
    let (columns, rows) = (before(right + 1) & !before(left), before(bottom + 1) & !before(top));
    from_rows(|y| if rows >> y & 1 == 1 { columns } else { 0 })
}

#[inline]
pub(crate) fn zip(first: &Block, second: &Block, combine: impl Fn(u64, u64) -> u64) -> Block {
    std::array::from_fn(|word| combine(first[word], second[word]))
}

/// The cells moved right and down by less than a block; those that leave it are lost.
#[inline]
pub(crate) fn moved(block: &Block, dx: i32, dy: i32) -> Block {
    if (dx, dy) == (0, 0) {
        return *block;
    }
    from_rows(|y| match usize::try_from(y as i32 - dy) {
        Ok(from @ 0..SIDE) => (u64::from(row(block, from)) << (dx + 32) >> 32) as u32,
        _ => 0,
    })
}
