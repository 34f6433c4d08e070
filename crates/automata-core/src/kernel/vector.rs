//! The few operations that the kernel's algorithms need from an instruction set.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Some 64-bit words, side by side. Word 0 is the lowest, and comes first in memory.
///
/// The methods are safe because an implementing type is private to its module in `arch`, which
/// hands it to generic code only once the processor is known to have its instructions. They must
/// all be inlined, or they would be compiled without those instructions.
pub(super) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const WORDS: usize;
    const BYTES: usize = 8 * Self::WORDS;
    /// How many entries one byte shuffle chooses among; 0 if there is no such instruction.
    const PAGE: usize;
    /// Whether any function of three vectors is one instruction.
    const HAS_TERNARY: bool = false;
    /// Whether [`select`](Self::select) and `a | !b` are one instruction each.
    const HAS_SELECT: bool = Self::HAS_TERNARY;

    fn splat(word: u64) -> Self;

    /// # Safety
    ///
    /// `WORDS` words must be readable at `from`.
    unsafe fn read(from: *const u64) -> Self;

    /// # Safety
    ///
    /// `WORDS` words must be writable at `to`.
    unsafe fn write(self, to: *mut u64);

    /// Shifts each word left by fewer than 64 bits.
    fn shl(self, bits: u32) -> Self;

    /// Shifts each word right by fewer than 64 bits.
    fn shr(self, bits: u32) -> Self;

    /// Shifts each half word left by fewer than 32 bits.
    fn shl_halves(self, bits: u32) -> Self;

    /// Shifts each half word right by fewer than 32 bits.
    fn shr_halves(self, bits: u32) -> Self;

    /// Gives each half word the one that `sources`, a constant, names for it.
    fn permute(self, sources: &[u32; 16]) -> Self;

    /// Transposes the 4x4 half words that the vectors have in each 128 bits.
    fn transpose(vectors: [Self; 4]) -> [Self; 4];

    /// The vector that starts `halves` half words into `self` and runs on into `next`.
    /// `halves` is a constant, and less than `2 * WORDS`.
    fn slide(self, next: Self, halves: usize) -> Self;

    /// Replaces each byte, which is less than 64, with that entry of `table`.
    fn look_up(self, table: &[u8; 64]) -> Self;

    /// The first byte is the lowest.
    fn load_bytes(from: &[u8]) -> Self;

    fn store_bytes(self, to: &mut [u8]);

    /// For each byte, `yes` where `self` and `other` are equal, and `no` elsewhere.
    fn where_equal(self, other: Self, yes: Self, no: Self) -> Self;

    /// A bit for each byte: whether it is not zero.
    fn bytes_not_zero(self) -> u64;

    /// The sums of lanes of `SIZE` bytes, which wrap round. `SIZE` is 2 or 4, here and below.
    fn plus<const SIZE: usize>(self, other: Self) -> Self;

    /// The products, which wrap round.
    fn times<const SIZE: usize>(self, other: Self) -> Self;

    /// All ones in each lane that is at most the other's, unsigned.
    fn at_most<const SIZE: usize>(self, other: Self) -> Self;

    /// A lane from each byte.
    fn widen<const SIZE: usize>(from: &[u8]) -> Self;

    /// A byte from each lane, which is less than 256.
    fn narrow<const SIZE: usize>(self, to: &mut [u8]);

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn load(from: &[u64]) -> Self {
        // SAFETY: the slice has been cut to `WORDS` words.
        unsafe { Self::read(from[..Self::WORDS].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, to: &mut [u64]) {
        // SAFETY: the slice has been cut to `WORDS` words.
        unsafe { self.write(to[..Self::WORDS].as_mut_ptr()) }
    }

    #[inline(always)]
    fn splat_byte(byte: u8) -> Self {
        Self::splat(u64::from_ne_bytes([byte; 8]))
    }

    /// [`look_up`](Self::look_up) for bytes under [`PAGE`](Self::PAGE), in a table that repeats
    /// after that many.
    #[inline(always)]
    fn look_up_page(self, page: &[u8; 64]) -> Self {
        self.look_up(page)
    }

    #[inline(always)]
    fn splat_lanes<const SIZE: usize>(number: u32) -> Self {
        let lane = u64::MAX >> (64 - 8 * SIZE);
        Self::splat((u64::from(number) & lane) * (u64::MAX / lane))
    }

    /// Shifts each word left by one, taking in the top bit of the same word of `lower`.
    #[inline(always)]
    fn shl_from(self, lower: Self) -> Self {
        self.shl(1) | lower.shr(63)
    }

    /// Shifts each word right by one, taking in the bottom bit of the same word of `higher`.
    #[inline(always)]
    fn shr_from(self, higher: Self) -> Self {
        self.shr(1) | higher.shl(63)
    }

    /// For each byte, the one before it. The first gets the last of `previous`.
    #[inline(always)]
    fn bytes_before(self, previous: Self) -> Self {
        self.shl(8) | previous.slide(self, 2 * Self::WORDS - 2).shr(56)
    }

    /// For each byte, the one after it. The last gets the first of `next`.
    #[inline(always)]
    fn bytes_after(self, next: Self) -> Self {
        self.shr(8) | self.slide(next, 2).shl(56)
    }

    /// For each bit, bit `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut result = Self::zero();
        for case in 0..8 {
            if TABLE >> case & 1 == 1 {
                let [a, b, c] =
                    [(a, 4), (b, 2), (c, 1)].map(|(v, bit)| if case & bit == 0 { !v } else { v });
                result = result | (a & b & c);
            }
        }
        result
    }

    /// For each bit, `yes` where `self` is set, and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        if Self::HAS_TERNARY {
            Self::ternary::<0xCA>(self, yes, no)
        } else {
            (self & yes) | (!self & no)
        }
    }

    /// A full adder: the low and the high bit of `a + b + c`.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        if Self::HAS_TERNARY {
            (Self::ternary::<0x96>(a, b, c), Self::ternary::<0xE8>(a, b, c))
        } else {
            (a ^ b ^ c, (a ^ b).select(c, a))
        }
    }

    /// Copies the items whose bits are set to the start of `to`, without branching, and returns
    /// how many there are. The rest of `to` may be overwritten.
    #[inline(always)]
    fn keep(items: &[u32; 9], bits: u16, to: &mut [u32; 16]) -> usize {
        let mut count = 0;
        for (at, &item) in items.iter().enumerate() {
            to[count] = item;
            count += usize::from(bits >> at & 1);
        }
        count
    }

    /// A bit for each of 64 cells, the first lowest.
    #[inline(always)]
    fn pack(cells: &[bool; 64]) -> u64 {
        let (bytes, mut word) = (cells.map(u8::from), 0);
        for at in (0..64).step_by(Self::BYTES) {
            word |= Self::load_bytes(&bytes[at..]).bytes_not_zero() << at;
        }
        word
    }

    /// The inverse of [`pack`](Self::pack).
    #[inline(always)]
    fn unpack(word: u64, cells: &mut [bool; 64]) {
        const EIGHTS: [[bool; 8]; 256] = {
            let mut table = [[false; 8]; 256];
            let mut at = 0;
            while at < 256 * 8 {
                table[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 == 1;
                at += 1;
            }
            table
        };
        for (eight, byte) in cells.as_chunks_mut::<8>().0.iter_mut().zip(word.to_le_bytes()) {
            *eight = EIGHTS[usize::from(byte)];
        }
    }
}
