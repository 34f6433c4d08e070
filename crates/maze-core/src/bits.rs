//! A packed array of bits.

use std::iter;

use crate::memory::{self, Fallible};

/// Bits past the length are always clear, so equal arrays have equal words.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    pub(crate) fn zeros(len: usize) -> Fallible<Self> {
        memory::filled(0, len.div_ceil(64)).map(Self)
    }

    pub(crate) fn ones(len: usize) -> Fallible<Self> {
        let mut words = memory::filled(!0, len.div_ceil(64))?;
        keep_first(&mut words, len);
        Ok(Self(words))
    }

    pub(crate) fn try_clone(&self) -> Fallible<Self> {
        memory::collect(self.0.iter().copied()).map(Self)
    }

    /// Any index past the end reads as clear, such as one that has wrapped below zero.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// The 64 bits that begin at an index.
    #[inline]
    pub(crate) fn word_from(&self, index: usize) -> u64 {
        let word = |at: usize| u128::from(self.0.get(at).copied().unwrap_or(0));
        ((word(index / 64 + 1) << 64 | word(index / 64)) >> (index % 64)) as u64
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: bool) {
        let (word, bit) = (&mut self.0[index / 64], 1 << (index % 64));
        *word = if value { *word | bit } else { *word & !bit };
    }

    /// Flips the first `len` bits.
    pub(crate) fn invert(&mut self, len: usize) {
        self.0.iter_mut().for_each(|word| *word = !*word);
        keep_first(&mut self.0, len);
    }

    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The indices of the set bits, in order.
    pub(crate) fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit))
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// The places of the set bits of a word, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// Clears every bit from `len` on.
pub(crate) fn keep_first(words: &mut [u64], len: usize) {
    if let Some((partial, rest)) = words[len / 64..].split_first_mut() {
        *partial &= (1 << (len % 64)) - 1;
        rest.fill(0);
    }
}

/// Sets in `target` the set bits of `source`, moved up by `offset` places.
pub(crate) fn paste(target: &mut [u64], offset: usize, source: &[u64]) {
    let shift = offset % 64;
    let mut carry = 0;
    for (slot, &word) in target[offset / 64..].iter_mut().zip(source.iter().chain(&[0])) {
        *slot |= word << shift | carry;
        carry = word >> 1 >> (63 - shift);
    }
}
