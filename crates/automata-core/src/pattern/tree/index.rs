//! Finding a square of a store by its hash.
//!
//! A bucket has eight slots, which fill in order. Each slot has an id, and a tag: one byte of the
//! square's hash. The tags are kept apart from the ids, and are small enough to stay in the cache
//! when nothing else does. So learning that a square is new seldom waits for memory.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::{EMPTY, Id};
use crate::error::NoRoom;
use crate::kernel::{self, Words};

const SLOTS: usize = 8;
/// A word of tags, and four of ids.
const WORDS_PER_BUCKET: usize = 1 + SLOTS / 2;
/// At this average, one bucket in fifteen has overflowed into the next.
const SQUARES_PER_BUCKET: usize = 5;
const EACH_BYTE: u64 = u64::MAX / 0xFF;

/// The tags of all buckets, and then their ids. It never shrinks.
#[derive(Clone)]
pub(super) struct Index(Words);

impl Index {
    /// The smallest that can hold so many squares.
    pub(super) fn new(squares: usize) -> Self {
        Self(Words::from(&vec![0; Self::words_for(squares)][..]))
    }

    fn words_for(squares: usize) -> usize {
        squares.div_ceil(SQUARES_PER_BUCKET).next_power_of_two() * WORDS_PER_BUCKET
    }

    pub(super) fn capacity(&self) -> usize {
        self.0.len() / WORDS_PER_BUCKET * SQUARES_PER_BUCKET
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    /// Forgets every square, and makes room for so many. After an error, nothing has changed.
    pub(super) fn reset(&mut self, squares: usize) -> Result<(), NoRoom> {
        let used = self.0.len();
        // The new words are zero already, and whoever fills them may as well be the first to touch them.
        self.0.lengthen(Self::words_for(squares).max(used))?;
        self.0[..used].fill(0);
        Ok(())
    }

    #[inline]
    pub(super) fn open(&mut self, is_shared: bool) -> Buckets<'_> {
        let count = self.0.len() / WORDS_PER_BUCKET;
        let (tags, ids) = self.0.split_at_mut(count);
        Buckets { tags: kernel::atomics(tags), ids: kernel::atomic_halves(ids), is_shared }
    }
}

/// An index in use, by one thread or by several.
#[derive(Clone, Copy)]
pub(super) struct Buckets<'a> {
    tags: &'a [AtomicU64],
    ids: &'a [AtomicU32],
    is_shared: bool,
}

/// A bucket that had room, with its tags at that time.
pub(super) struct Vacancy {
    bucket: usize,
    tags: u64,
}

/// It is never 0, which marks a vacant slot.
#[inline(always)]
fn tag_of(hash: u64) -> u64 {
    (hash & 0xFF).max(1)
}

/// The top bit of each byte that is this hash's tag.
#[inline(always)]
fn matches(tags: u64, hash: u64) -> u64 {
    let (differences, low_bits) = (tags ^ (tag_of(hash) * EACH_BYTE), 0x7F * EACH_BYTE);
    !(((differences & low_bits) + low_bits) | differences | low_bits)
}

impl Buckets<'_> {
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.tags.len() - 1)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        kernel::prefetch(self.tags, self.home(hash));
        kernel::prefetch(self.ids, self.home(hash) * SLOTS);
    }

    /// Some square, which is nearly always the one with this hash if there is one. It has no branch.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> Id {
        let bucket = self.home(hash);
        let found = matches(self.tags[bucket].load(Relaxed), hash);
        let slot = bucket * SLOTS + found.trailing_zeros() as usize / 8;
        self.ids[select_unpredictable(found == 0, 0, slot)].load(Acquire)
    }

    /// The square with this hash that `is_it`, or else the place for it.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_it: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let mut bucket = self.home(hash);
        loop {
            let tags = self.tags[bucket].load(Relaxed);
            let mut found = matches(tags, hash);
            while found != 0 {
                match self.ids[bucket * SLOTS + found.trailing_zeros() as usize / 8].load(Acquire) {
                    // Another thread has written the tag, and is about to write the id.
                    EMPTY => std::hint::spin_loop(),
                    id if is_it(id) => return Ok(id),
                    _ => found &= found - 1,
                }
            }
            if tags.leading_zeros() >= 8 {
                return Err(Vacancy { bucket, tags });
            }
            bucket = (bucket + 1) & (self.tags.len() - 1);
        }
    }

    /// Lists a square, and says so, unless another thread has been at the bucket meanwhile.
    #[inline(always)]
    pub(super) fn fill(&self, Vacancy { bucket, tags }: Vacancy, hash: u64, id: Id) -> bool {
        let slot = SLOTS - tags.leading_zeros() as usize / 8;
        let more = tags | tag_of(hash) << (8 * slot);
        if !self.is_shared {
            self.tags[bucket].store(more, Relaxed);
        } else if self.tags[bucket].compare_exchange(tags, more, Relaxed, Relaxed).is_err() {
            return false;
        }
        self.ids[bucket * SLOTS + slot].store(id, Release);
        true
    }

    /// Lists a square that is known to be missing.
    #[inline(always)]
    pub(super) fn add(&self, hash: u64, id: Id) {
        let mut bucket = self.home(hash);
        loop {
            let tags = self.tags[bucket].load(Relaxed);
            if tags.leading_zeros() < 8 {
                bucket = (bucket + 1) & (self.tags.len() - 1);
            } else if self.fill(Vacancy { bucket, tags }, hash, id) {
                return;
            }
        }
    }
}
