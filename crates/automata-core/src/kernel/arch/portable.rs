//! One word at a time, on any processor.

use crate::kernel::Vector;

impl Vector for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    unsafe fn read(from: *const u64) -> Self {
        // SAFETY: the caller vouches for the word.
        unsafe { *from }
    }

    #[inline(always)]
    unsafe fn write(self, to: *mut u64) {
        // SAFETY: the caller vouches for the word.
        unsafe { *to = self }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn slide(self, next: Self, halves: usize) -> Self {
        if halves == 0 { self } else { self >> 32 | next << 32 }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        Self::from_le_bytes(self.to_le_bytes().map(|byte| table[usize::from(byte % 64)]))
    }

    #[inline(always)]
    fn halves_meeting(self, mask: Self) -> u32 {
        let shared = self & mask;
        u32::from(shared as u32 != 0) | u32::from(shared >> 32 != 0) << 1
    }
}
