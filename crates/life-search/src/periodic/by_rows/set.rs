//! A set of the values that a row may have.

use std::ops::{BitAnd, BitOr};

/// A row's cells as a number, with the first cell that is guessed as its highest bit.
pub(super) type Value = usize;

/// A bit for each value, in `N` words.
#[derive(Clone, Copy)]
pub(super) struct Set<const N: usize>([u64; N]);

impl<const N: usize> Set<N> {
    pub(super) const EMPTY: Self = Self([0; N]);

    pub(super) fn of(values: impl Iterator<Item = Value>) -> Self {
        let mut set = Self::EMPTY;
        values.for_each(|value| set.insert(value));
        set
    }

    fn insert(&mut self, value: Value) {
        self.0[value / 64 % N] |= 1 << (value % 64);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// A comparison of arrays would be a call to the C library.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |all, (word, other)| all | word ^ other) == 0
    }

    /// The least and the greatest value.
    pub(super) fn ends(&self) -> Option<(Value, Value)> {
        let first = self.0.iter().position(|&word| word != 0)?;
        let last = self.0.iter().rposition(|&word| word != 0)?;
        let least = 64 * first + self.0[first].trailing_zeros() as usize;
        Some((least, 64 * last + self.0[last].ilog2() as usize))
    }

    /// Visits each value, and says how many there were.
    #[inline]
    pub(super) fn visit(&self, mut visit: impl FnMut(Value)) -> u64 {
        let mut count = 0;
        for (at, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * at + word.trailing_zeros() as usize);
                word &= word - 1;
                count += 1;
            }
        }
        count
    }

    /// The values that pass a test, and how many were tried.
    #[inline]
    pub(super) fn filtered(&self, passes: impl Fn(Value) -> bool) -> (Self, u64) {
        let mut kept = Self::EMPTY;
        let tried = self.visit(|value| {
            if passes(value) {
                kept.insert(value);
            }
        });
        (kept, tried)
    }
}

impl<const N: usize> BitAnd for Set<N> {
    type Output = Self;

    #[inline]
    fn bitand(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
        self
    }
}

impl<const N: usize> BitOr for Set<N> {
    type Output = Self;

    #[inline]
    fn bitor(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
        self
    }
}
