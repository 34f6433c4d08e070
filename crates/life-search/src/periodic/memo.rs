//! The frontiers that are known to lead nowhere, shared by all threads.
//!
//! An entry holds 52 bits of a frontier's digest, and its place in the table stands for some
//! more. Forgetting an entry only costs time.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// 32 megabytes.
const MAX_ENTRIES: usize = 1 << 22;
const MIN_ENTRIES: usize = 1 << 12;
/// The low bits of an entry hold its cut's number.
const CUT: u64 = 0xfff;

/// A digest of 128 bits. Those of a frontier's live cells add up to the frontier's own.
#[derive(Clone, Copy)]
pub(super) struct Key([u64; 2]);

impl Key {
    pub(super) fn of(numbers: [i32; 4]) -> Self {
        let add = |digest: u64, number: i32| mixed(digest ^ u64::from(number as u32));
        Self(
            [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344]
                .map(|seed| numbers.into_iter().fold(seed, add)),
        )
    }

    pub(super) fn plus(self, other: Self, counts: bool) -> Self {
        let mask = u64::from(counts).wrapping_neg();
        Self([0, 1].map(|half| self.0[half].wrapping_add(other.0[half] & mask)))
    }
}

/// A step of SplitMix64.
fn mixed(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[derive(Default)]
pub(super) struct Memo {
    entries: Vec<AtomicU64>,
}

impl Memo {
    /// Grows with the work done, so that a short search does not wait for a large table.
    pub(super) fn suit(&mut self, work: u64) {
        let wanted = (work / 32).clamp(MIN_ENTRIES as u64, MAX_ENTRIES as u64) as usize;
        self.entries.resize_with(self.entries.len().max(MIN_ENTRIES), AtomicU64::default);
        while self.entries.len() < wanted {
            // An entry's place gains a bit that is not known, so it goes in both places.
            let copies: Vec<_> = self.entries.iter().map(|entry| entry.load(Relaxed)).collect();
            self.entries.extend(copies.into_iter().map(AtomicU64::new));
        }
    }

    fn entry(&self, key: Key) -> &AtomicU64 {
        &self.entries[key.0[0] as usize & (self.entries.len() - 1)]
    }

    /// Whether the frontier failed at this cut, or at an earlier one, where it had more room.
    pub(super) fn has_failed(&self, key: Key, cut: usize) -> bool {
        let entry = self.entry(key).load(Relaxed);
        entry & !CUT == key.0[1] & !CUT && entry & CUT <= cut as u64
    }

    pub(super) fn add_failure(&self, key: Key, cut: usize) {
        if cut as u64 <= CUT {
            self.entry(key).store(key.0[1] & !CUT | cut as u64, Relaxed);
        }
    }
}
