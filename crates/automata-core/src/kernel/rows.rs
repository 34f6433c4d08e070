//! One generation of some rows of a dense grid.

use super::logic::{Logic, Row};
use super::{Vector, interleave};

/// The layout of a dense grid: rows of whole words, with cell `x` at bit `x % 64` of word
/// `x / 64`. Bits and words past the width are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) torus: bool,
}

impl Shape {
    /// The words of a row that hold cells.
    pub(crate) fn row_words(self) -> usize {
        self.width.div_ceil(64)
    }

    /// From one row to the next: a whole number of the narrowest vectors. Long rows are an odd
    /// number of cache lines apart, or the words of a column would all compete for the same few
    /// places in the cache.
    pub(crate) fn stride(self) -> usize {
        let words = self.row_words();
        if words >= 128 { words.next_multiple_of(8) | 8 } else { words.next_multiple_of(2) }
    }

    /// The bit of a row's last cell, in its last word.
    fn last_bit(self) -> u32 {
        (self.width.wrapping_sub(1) % 64) as u32
    }

    /// The bits of a row's last word that are cells.
    pub(crate) fn last_word_mask(self) -> u64 {
        !0 >> (63 - self.last_bit())
    }
}

/// Consecutive rows, with the rows around them; `None` is a dead edge.
pub(super) struct Rows<'a> {
    pub(super) above: Option<&'a [u64]>,
    pub(super) rows: &'a [u64],
    pub(super) below: Option<&'a [u64]>,
}

/// Writes the next generation of `from.rows` to `to`. The stride must hold a whole vector.
///
/// It goes down one column of vectors after another, so that each row's sums are worked out
/// once, and stay in registers for the three rows that need them.
#[inline(always)]
pub(super) fn step_rows<V: Vector, L: Logic>(
    logic: L,
    shape: Shape,
    is_interleaved: bool,
    from: &Rows<'_>,
    to: &mut [u64],
) {
    // Each kind of row repeats the rule's code a dozen times, which only a cheap rule repays.
    if const { !V::HAS_TERNARY && L::COST <= interleave::MAX_RULE_COST } && is_interleaved {
        step_columns::<V, L, INTERLEAVED>(logic, shape, from, to);
    } else if const { L::COST <= 1.0 } && !shape.torus {
        step_columns::<V, L, PLANE>(logic, shape, from, to);
    } else {
        step_columns::<V, L, PLANE_OR_TORUS>(logic, shape, from, to);
    }
}

// The kinds of row, which each get their own loops.
const PLANE: u8 = 0;
const PLANE_OR_TORUS: u8 = 1;
const INTERLEAVED: u8 = 2;

#[inline(always)]
fn step_columns<V: Vector, L: Logic, const KIND: u8>(
    logic: L,
    shape: Shape,
    from: &Rows<'_>,
    to: &mut [u64],
) {
    let last = shape.row_words().saturating_sub(V::WORDS);
    // The last column may overlap the one before, which then gets the same words twice.
    if const { L::COST > interleave::MAX_RULE_COST } {
        // Beside a costly rule, asking in each row which column it is takes no time. Loops for
        // each kind of column would take seconds to compile.
        for word in (0..last + V::WORDS).step_by(V::WORDS) {
            let ends = [word == 0, word >= last];
            Column::<V, KIND>::new(shape, word.min(last), ends).step(logic, from, to);
        }
    } else if last == 0 {
        Column::<V, KIND>::new(shape, 0, [true, true]).step(logic, from, to);
    } else {
        Column::<V, KIND>::new(shape, 0, [true, false]).step(logic, from, to);
        let mut word = V::WORDS;
        while word < last {
            Column::<V, KIND>::new(shape, word, [false, false]).step(logic, from, to);
            word += V::WORDS;
        }
        Column::<V, KIND>::new(shape, last, [false, true]).step(logic, from, to);
    }
}

/// A column one vector wide, which may be the first and the last of its grid.
struct Column<V, const KIND: u8> {
    is_first: bool,
    is_last: bool,
    word: usize,
    stride: usize,
    last_word: usize,
    last_bit: u32,
    torus: bool,
    /// All ones on a torus.
    wraps: V,
    /// In the last column: the bits that are cells, and on a torus the bit of the last cell.
    cells: V,
    last_cell: V,
}

impl<V: Vector, const KIND: u8> Column<V, KIND> {
    #[inline(always)]
    fn new(shape: Shape, word: usize, [is_first, is_last]: [bool; 2]) -> Self {
        let (stride, last_bit) = (shape.stride(), shape.last_bit());
        assert!((is_first || word > 0) && word + V::WORDS + usize::from(!is_last) <= stride);
        let mut cells = words_after(V::splat(!0), V::splat(shape.last_word_mask()));
        let wraps = V::splat(u64::from(shape.torus).wrapping_neg());
        let mut last_cell = words_after(V::zero(), V::splat(1 << last_bit)) & wraps;
        if is_first && shape.row_words() < V::WORDS {
            // The vector's last word is padding.
            (cells, last_cell) = (words_after(cells, V::zero()), words_after(last_cell, V::zero()));
        }
        Self {
            is_first,
            is_last,
            word,
            stride,
            last_word: shape.row_words() - 1,
            last_bit,
            torus: shape.torus,
            wraps,
            cells,
            last_cell,
        }
    }

    #[inline(always)]
    fn step(&self, logic: impl Logic, from: &Rows<'_>, to: &mut [u64]) {
        let (stride, words) = (self.stride, from.rows.len());
        assert!(to.len() == words && words >= stride);
        let mut above = self.read_or_dead(from.above);
        let mut middle = self.read(&from.rows[..stride]);
        let mut start = 0;
        while start + 3 * stride <= words {
            // SAFETY: by the loop's condition, three rows from `start` are within both slices.
            let (rows, targets) = unsafe {
                let rows = from.rows.get_unchecked(start + stride..start + 3 * stride);
                let targets = to.get_unchecked_mut(start..start + 2 * stride);
                (rows.split_at_unchecked(stride), targets.split_at_mut_unchecked(stride))
            };
            let (third, fourth) = (self.read(rows.0), self.read(rows.1));
            let [upper, lower] = logic.next_two([&above, &middle, &third, &fourth]);
            self.write(upper, targets.0);
            self.write(lower, targets.1);
            (above, middle) = (third, fourth);
            start += 2 * stride;
        }
        while start < words {
            let next = from.rows.get(start + stride..start + 2 * stride);
            let below = self.read_or_dead(next.or(from.below));
            self.write(logic.next(&above, &middle, &below), &mut to[start..][..stride]);
            (above, middle, start) = (middle, below, start + stride);
        }
    }

    #[inline(always)]
    fn read_or_dead(&self, row: Option<&[u64]>) -> Row<V> {
        match row {
            Some(row) => self.read(row),
            None => Row::within_words(V::zero()),
        }
    }

    #[inline(always)]
    fn read(&self, row: &[u64]) -> Row<V> {
        assert!(row.len() == self.stride);
        let (first_word, last_word) =
            if self.is_first || self.is_last { (row[0], row[self.last_word]) } else { (0, 0) };
        // The words beyond the row's two ends.
        let (before_first, after_last) = match KIND {
            INTERLEAVED if self.torus => {
                (V::splat(last_word.rotate_left(1)), V::splat(first_word.rotate_right(1)))
            }
            INTERLEAVED => (V::splat(last_word).shl(1), V::splat(first_word).shr(1)),
            PLANE_OR_TORUS => (V::splat(last_word).shl(63 - self.last_bit) & self.wraps, V::zero()),
            _ => (V::zero(), V::zero()),
        };
        // SAFETY: `new` has checked that a row holds the column, a word before it unless it is
        // the first, and a word after it unless it is the last.
        let (before, centre, after) = unsafe {
            let at = row.as_ptr().add(self.word);
            let centre = V::read(at);
            let before =
                if self.is_first { words_before(before_first, centre) } else { V::read(at.sub(1)) };
            let after =
                if self.is_last { words_after(centre, after_last) } else { V::read(at.add(1)) };
            (before, centre, after)
        };
        if KIND == INTERLEAVED {
            return Row::new(before, centre, after);
        }
        let mut east = centre.shr_from(after);
        if self.is_last && KIND == PLANE_OR_TORUS {
            east = east | (V::splat(first_word).shl(self.last_bit) & self.last_cell);
        }
        Row::new(centre.shl_from(before), centre, east)
    }

    #[inline(always)]
    fn write(&self, next: V, row: &mut [u64]) {
        assert!(row.len() == self.stride);
        let next = if self.is_last && KIND != INTERLEAVED { next & self.cells } else { next };
        // SAFETY: `new` has checked that a row holds the column.
        unsafe { next.write(row.as_mut_ptr().add(self.word)) }
    }
}

/// For each word of `vector`, the word before it.
#[inline(always)]
fn words_before<V: Vector>(previous: V, vector: V) -> V {
    previous.slide(vector, 2 * V::WORDS - 2)
}

/// For each word of `vector`, the word after it.
#[inline(always)]
fn words_after<V: Vector>(vector: V, next: V) -> V {
    vector.slide(next, 2)
}
