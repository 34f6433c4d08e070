//! A second layout for long runs, in which a cell's neighbours are at the same bit of the words
//! beside it, and need no shifting. That saves a quarter of the work where gates have two inputs.
//!
//! In a row of `n` words, cell `x` is bit `x / n` of word `x % n`. The row must fill its words.

use super::Shape;

/// The shifts are too small a part of a rule that costs more, in units of Conway's.
pub(super) const MAX_RULE_COST: f64 = 4.0;

/// Whether the saving in this many generations is several times the cost of the conversions.
pub(super) fn pays(shape: Shape, generations: u64) -> bool {
    let words_at_once = shape.row_words().min(64) as u64;
    shape.width.is_multiple_of(64)
        && words_at_once >= 4
        && generations.saturating_mul(words_at_once) >= 1 << 14
}

pub(super) fn interleave(shape: Shape, from: &[u64], to: &mut [u64]) {
    for_each_row(shape, from, to, |from, to| {
        for (first, words) in (0..).step_by(64).zip(to.chunks_mut(64)) {
            let mut square = std::array::from_fn(|bit| {
                let x = bit * from.len() + first;
                let pair = u128::from(from[x / 64])
                    | u128::from(*from.get(x / 64 + 1).unwrap_or(&0)) << 64;
                (pair >> (x % 64)) as u64
            });
            transpose(&mut square);
            words.copy_from_slice(&square[..words.len()]);
        }
    });
}

pub(super) fn deinterleave(shape: Shape, from: &[u64], to: &mut [u64]) {
    for_each_row(shape, from, to, |from, to| {
        to.fill(0);
        for (first, words) in (0..).step_by(64).zip(from.chunks(64)) {
            let mut square = [0; 64];
            square[..words.len()].copy_from_slice(words);
            transpose(&mut square);
            for (bit, cells) in square.into_iter().enumerate() {
                let x = bit * from.len() + first;
                let pair = u128::from(cells) << (x % 64);
                to[x / 64] |= pair as u64;
                to[(x / 64 + 1).min(from.len() - 1)] |= (pair >> 64) as u64;
            }
        }
    });
}

fn for_each_row(shape: Shape, from: &[u64], to: &mut [u64], convert: impl Fn(&[u64], &mut [u64])) {
    let (stride, words) = (shape.stride(), shape.row_words());
    for (from, to) in from.chunks_exact(stride).zip(to.chunks_exact_mut(stride)) {
        convert(&from[..words], &mut to[..words]);
    }
}

/// Swaps the off-diagonal quarters of a bit matrix, then those of each quarter, and so on.
fn transpose(square: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(square: &mut [u64; 64]) {
        let left_columns = u64::MAX / ((1 << HALF) + 1);
        for rows in square.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = rows.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> HALF ^ *lower) & left_columns;
                *upper ^= difference << HALF;
                *lower ^= difference;
            }
        }
    }

    swap_quarters::<32>(square);
    swap_quarters::<16>(square);
    swap_quarters::<8>(square);
    swap_quarters::<4>(square);
    swap_quarters::<2>(square);
    swap_quarters::<1>(square);
}
