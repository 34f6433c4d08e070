//! The frontiers that are known to lead nowhere, shared by all threads.
//!
//! An entry holds a frontier's whole key, so one frontier is never taken for another, and a search
//! that finds nothing is a proof. Forgetting an entry only costs time.
//!
//! Each entry is a sequence lock. Its first word counts the writes, and is odd during one. A reader
//! that sees the same even count before and after has read one whole key.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

/// 128 megabytes.
const MAX_WORDS: usize = 1 << 24;
const MIN_WORDS: usize = 1 << 14;
/// The table gains a word for each so many steps of work.
const STEPS_PER_WORD: u64 = 32;
/// The low bits of an entry's first word hold its cut's number, and the rest count the writes.
const WRITE: u64 = 1 << 12;

pub(super) struct Memo {
    /// How many words a key has. No key is all zeros, as an empty entry is.
    key_length: usize,
    /// A power of two.
    entries: usize,
    words: Vec<AtomicU64>,
}

impl Memo {
    pub(super) fn new(key_length: usize) -> Self {
        let words = (0..=key_length).map(|_| AtomicU64::new(0)).collect();
        Self { key_length, entries: 1, words }
    }

    /// Grows with the work done, so that a short search does not wait for a large table.
    pub(super) fn suit(&mut self, work: u64) {
        let wanted = (work / STEPS_PER_WORD).clamp(MIN_WORDS as u64, MAX_WORDS as u64) as usize;
        while 2 * self.words.len() <= wanted {
            // One more bit of the hash now picks the place, so each entry is copied to both.
            self.words.reserve_exact(self.words.len());
            for at in 0..self.words.len() {
                let copy = *self.words[at].get_mut();
                self.words.push(copy.into());
            }
            self.entries *= 2;
        }
    }

    fn entry(&self, key: &[u64]) -> (&AtomicU64, &[AtomicU64]) {
        let hash = key.iter().fold(0, |hash, word| mixed(hash ^ word));
        let start = (hash as usize & (self.entries - 1)) * (self.key_length + 1);
        (&self.words[start], &self.words[start + 1..][..self.key_length])
    }

    /// Whether the frontier failed at this cut, or at an earlier one, where it had more room.
    pub(super) fn has_failed(&self, key: &[u64], cut: usize) -> bool {
        let (head, words) = self.entry(key);
        let before = head.load(Acquire);
        let is_same = words.iter().zip(key).all(|(word, &wanted)| word.load(Relaxed) == wanted);
        fence(Acquire);
        is_same
            && before & WRITE == 0
            && head.load(Relaxed) == before
            && before % WRITE <= cut as u64
    }

    /// It does nothing while another thread is writing to the same entry.
    pub(super) fn add_failure(&self, key: &[u64], cut: usize) {
        if cut as u64 >= WRITE {
            return;
        }
        let (head, words) = self.entry(key);
        let before = head.fetch_or(WRITE, Acquire);
        if before & WRITE == 0 {
            fence(Release);
            words.iter().zip(key).for_each(|(word, &new)| word.store(new, Relaxed));
            head.store((before / WRITE + 2) * WRITE + cut as u64, Release);
        }
    }
}

/// A step of SplitMix64.
fn mixed(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_holds_for_its_own_key_from_its_own_cut_on() {
        let mut memo = Memo::new(2);
        memo.add_failure(&[1, 2], 5);
        // With one entry, every key has the same place.
        assert!(!memo.has_failed(&[1, 3], 5) && !memo.has_failed(&[3, 2], 5));
        memo.suit(0);
        assert_eq!([4, 5, 6].map(|cut| memo.has_failed(&[1, 2], cut)), [false, true, true]);
    }

    #[test]
    fn the_halves_of_two_keys_never_pass_for_a_third() {
        let memo = &Memo::new(2);
        std::thread::scope(|scope| {
            for key in [[1, 1], [2, 2]] {
                scope.spawn(move || (0..1_000_000).for_each(|_| memo.add_failure(&key, 0)));
            }
            assert!(
                (0..1_000_000)
                    .all(|_| !memo.has_failed(&[1, 2], 0) && !memo.has_failed(&[2, 1], 0))
            );
        });
    }
}
