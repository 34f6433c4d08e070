//! A list of squares that take the same number of words each.

use crate::error::NoRoom;
use crate::kernel::Words;

#[derive(Clone)]
pub(super) struct Shelf {
    /// The squares, and after them some room that holds any words.
    pub(super) words: Words,
    pub(super) words_each: usize,
    pub(super) count: usize,
}

impl Shelf {
    /// It has only the empty square.
    pub(super) fn new(words_each: usize) -> Self {
        Self { words: Words::from(&vec![0; words_each][..]), words_each, count: 1 }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &[u64] {
        &self.words[index * self.words_each..][..self.words_each]
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.words_each..][..self.words_each]
    }

    /// Adds a square from the start of `words`, and returns its index.
    #[inline]
    pub(super) fn push(&mut self, words: &[u64]) -> Result<usize, NoRoom> {
        self.reserve(1)?;
        let (index, length) = (self.count, self.words_each);
        self.get_mut(index).copy_from_slice(&words[..length]);
        self.count += 1;
        Ok(index)
    }

    #[inline]
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), NoRoom> {
        if (self.count + more) * self.words_each <= self.words.len() {
            return Ok(());
        }
        self.words.lengthen((self.count + self.count / 4 + more) * self.words_each)
    }

    /// Keeps the first squares, and gives back the memory of the rest.
    pub(super) fn shrink_to(&mut self, count: usize) {
        self.count = count;
        self.words.shrink_to(count * self.words_each);
    }

    pub(super) fn bytes(&self) -> usize {
        self.count * self.words_each * size_of::<u64>()
    }
}
