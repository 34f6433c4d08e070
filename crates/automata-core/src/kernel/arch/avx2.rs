//! 256 cells at a time.

use std::arch::x86_64::*;

use crate::kernel::Vector;
use crate::kernel::backend::Job;

pub(in crate::kernel) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,popcnt")]
pub(in crate::kernel) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

bit_operators!(Avx2: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Vector for Avx2 {
    const WORDS: usize = 4;
    const PAGE: usize = 16;

    byte_methods!();
    transpose_method!(
        _mm256_unpacklo_epi32,
        _mm256_unpackhi_epi32,
        _mm256_unpacklo_epi64,
        _mm256_unpackhi_epi64
    );

    lane_methods! {
        plus: _mm256_add_epi16, _mm256_add_epi32;
        times: _mm256_mullo_epi16, _mm256_mullo_epi32;
    }

    #[inline(always)]
    fn at_most<const SIZE: usize>(self, other: Self) -> Self {
        Self(supported!(if SIZE == 2 {
            _mm256_cmpeq_epi16(_mm256_min_epu16(self.0, other.0), self.0)
        } else {
            _mm256_cmpeq_epi32(_mm256_min_epu32(self.0, other.0), self.0)
        }))
    }

    #[inline(always)]
    fn widen<const SIZE: usize>(from: &[u8]) -> Self {
        let from = from[..Self::BYTES / SIZE].as_ptr();
        // SAFETY: the slice has been cut to what each load reads.
        Self(unsafe {
            match SIZE {
                2 => _mm256_cvtepu8_epi16(_mm_loadu_si128(from.cast())),
                _ => _mm256_cvtepu8_epi32(_mm_loadl_epi64(from.cast())),
            }
        })
    }

    #[inline(always)]
    fn narrow<const SIZE: usize>(self, to: &mut [u8]) {
        let to = to[..Self::BYTES / SIZE].as_mut_ptr();
        // SAFETY: the slice has been cut to what each store writes.
        unsafe {
            let (low, high) =
                (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            match SIZE {
                2 => _mm_storeu_si128(to.cast(), _mm_packus_epi16(low, high)),
                _ => {
                    _mm_storel_epi64(to.cast(), _mm_packus_epi16(_mm_packus_epi32(low, high), low))
                }
            }
        }
    }

    #[inline(always)]
    fn look_up_page(self, page: &[u8; 64]) -> Self {
        Self(supported!(_mm256_shuffle_epi8(Self::load_bytes(page).0, self.0)))
    }

    #[inline(always)]
    fn where_equal(self, other: Self, yes: Self, no: Self) -> Self {
        Self(supported!(_mm256_blendv_epi8(no.0, yes.0, _mm256_cmpeq_epi8(self.0, other.0))))
    }

    #[inline(always)]
    fn bytes_not_zero(self) -> u64 {
        u64::from(
            !supported!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, Self::zero().0))) as u32
        )
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(supported!(_mm256_set1_epi64x(word as i64)))
    }

    #[inline(always)]
    unsafe fn read(from: *const u64) -> Self {
        // SAFETY: the caller vouches for the words, and the load needs no alignment.
        Self(unsafe { _mm256_loadu_si256(from.cast()) })
    }

    #[inline(always)]
    unsafe fn write(self, to: *mut u64) {
        // SAFETY: the caller vouches for the words, and the store needs no alignment.
        unsafe { _mm256_storeu_si256(to.cast(), self.0) }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(supported!(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0)))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(supported!(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0)))
    }

    #[inline(always)]
    fn bytes_before(self, previous: Self) -> Self {
        Self(supported!(_mm256_alignr_epi8::<15>(self.0, previous.slide(self, 4).0)))
    }

    #[inline(always)]
    fn bytes_after(self, next: Self) -> Self {
        Self(supported!(_mm256_alignr_epi8::<1>(self.slide(next, 4).0, self.0)))
    }

    #[inline(always)]
    fn shl_halves(self, bits: u32) -> Self {
        Self(supported!(_mm256_sllv_epi32(self.0, Self::splat_lanes::<4>(bits).0)))
    }

    #[inline(always)]
    fn shr_halves(self, bits: u32) -> Self {
        Self(supported!(_mm256_srlv_epi32(self.0, Self::splat_lanes::<4>(bits).0)))
    }

    #[inline(always)]
    fn permute(self, sources: &[u32; 16]) -> Self {
        // SAFETY: `sources` is longer than a vector.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_loadu_si256(sources.as_ptr().cast()))
        })
    }

    #[inline(always)]
    fn slide(self, next: Self, halves: usize) -> Self {
        // AVX2 shifts bytes only within each 128 bits, so those must be lined up first.
        let middle = supported!(_mm256_permute2x128_si256::<0x21>(self.0, next.0));
        let (low, high) = if halves < 4 { (self.0, middle) } else { (middle, next.0) };
        Self(supported!(match halves % 4 {
            0 => low,
            1 => _mm256_alignr_epi8::<4>(high, low),
            2 => _mm256_alignr_epi8::<8>(high, low),
            _ => _mm256_alignr_epi8::<12>(high, low),
        }))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        // A shuffle reaches sixteen entries, and a blend goes by the top bit of each byte.
        let mut found = [self.0; 4];
        for (found, entries) in found.iter_mut().zip(table.as_chunks::<16>().0) {
            // SAFETY: `entries` is 16 bytes.
            let entries = unsafe { _mm_loadu_si128(entries.as_ptr().cast()) };
            *found = supported!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), self.0));
        }
        let low = supported!(_mm256_blendv_epi8(found[0], found[1], self.shl(3).0));
        let high = supported!(_mm256_blendv_epi8(found[2], found[3], self.shl(3).0));
        Self(supported!(_mm256_blendv_epi8(low, high, self.shl(2).0)))
    }

    #[inline(always)]
    fn keep(items: &[u32; 9], bits: u16, to: &mut [u32; 16]) -> usize {
        /// For each byte, the positions of its set bits.
        static POSITIONS: [[u8; 8]; 256] = {
            let mut table = [[0; 8]; 256];
            let mut at = 0;
            while at < 256 * 8 {
                let (byte, bit) = (at / 8, at % 8);
                if byte >> bit & 1 == 1 {
                    table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
                }
                at += 1;
            }
            table
        };
        let [first_eight, last] = bits.to_le_bytes();
        let sources = Self::widen::<4>(&POSITIONS[usize::from(first_eight)]);
        // SAFETY: both arrays are longer than a vector.
        unsafe {
            let kept =
                _mm256_permutevar8x32_epi32(_mm256_loadu_si256(items.as_ptr().cast()), sources.0);
            _mm256_storeu_si256(to.as_mut_ptr().cast(), kept);
        }
        let count = first_eight.count_ones() as usize;
        to[count] = items[8];
        count + usize::from(last & 1)
    }

    #[inline(always)]
    fn unpack(word: u64, cells: &mut [bool; 64]) {
        const ONES: u64 = 0x0101_0101_0101_0101;
        for (at, half) in cells.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let sources = Self::load(&[0, ONES, 2 * ONES, 3 * ONES]);
            let spread = Self(supported!(_mm256_shuffle_epi8(
                _mm256_set1_epi32((word >> (32 * at)) as i32),
                sources.0
            )));
            let own_bit = spread & Self::splat(0x8040_2010_0804_0201);
            let bytes = supported!(_mm256_min_epu8(own_bit.0, Self::splat(ONES).0));
            // SAFETY: `half` is 32 bytes, and each gets 0 or 1, which is a valid `bool`.
            unsafe { _mm256_storeu_si256(half.as_mut_ptr().cast(), bytes) }
        }
    }
}
