//! 512 cells at a time, with ternary logic and funnel shifts.

use std::arch::x86_64::*;

use crate::kernel::Vector;
use crate::kernel::backend::Job;

pub(in crate::kernel) fn is_supported() -> bool {
    super::avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(
    enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,popcnt"
)]
pub(in crate::kernel) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

bit_operators!(Avx512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Vector for Avx512 {
    const WORDS: usize = 8;
    const PAGE: usize = 64;
    const HAS_TERNARY: bool = true;

    byte_methods!();
    transpose_method!(
        _mm512_unpacklo_epi32,
        _mm512_unpackhi_epi32,
        _mm512_unpacklo_epi64,
        _mm512_unpackhi_epi64
    );

    lane_methods! {
        plus: _mm512_add_epi16, _mm512_add_epi32;
        times: _mm512_mullo_epi16, _mm512_mullo_epi32;
    }

    #[inline(always)]
    fn at_most<const SIZE: usize>(self, other: Self) -> Self {
        Self(supported!(if SIZE == 2 {
            _mm512_movm_epi16(_mm512_cmple_epu16_mask(self.0, other.0))
        } else {
            _mm512_maskz_set1_epi32(_mm512_cmple_epu32_mask(self.0, other.0), -1)
        }))
    }

    #[inline(always)]
    fn widen<const SIZE: usize>(from: &[u8]) -> Self {
        let from = from[..Self::BYTES / SIZE].as_ptr();
        // SAFETY: the slice has been cut to what each load reads.
        Self(unsafe {
            match SIZE {
                2 => _mm512_cvtepu8_epi16(_mm256_loadu_si256(from.cast())),
                _ => _mm512_cvtepu8_epi32(_mm_loadu_si128(from.cast())),
            }
        })
    }

    #[inline(always)]
    fn narrow<const SIZE: usize>(self, to: &mut [u8]) {
        let to = to[..Self::BYTES / SIZE].as_mut_ptr();
        // SAFETY: the slice has been cut to what each store writes.
        unsafe {
            match SIZE {
                2 => _mm256_storeu_si256(to.cast(), _mm512_cvtepi16_epi8(self.0)),
                _ => _mm_storeu_si128(to.cast(), _mm512_cvtepi32_epi8(self.0)),
            }
        }
    }

    #[inline(always)]
    fn where_equal(self, other: Self, yes: Self, no: Self) -> Self {
        Self(supported!(_mm512_mask_blend_epi8(
            _mm512_cmpeq_epi8_mask(self.0, other.0),
            no.0,
            yes.0
        )))
    }

    #[inline(always)]
    fn bytes_not_zero(self) -> u64 {
        supported!(_mm512_test_epi8_mask(self.0, self.0))
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(supported!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    unsafe fn read(from: *const u64) -> Self {
        // SAFETY: the caller vouches for the words, and the load needs no alignment.
        Self(unsafe { _mm512_loadu_si512(from.cast()) })
    }

    #[inline(always)]
    unsafe fn write(self, to: *mut u64) {
        // SAFETY: the caller vouches for the words, and the store needs no alignment.
        unsafe { _mm512_storeu_si512(to.cast(), self.0) }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(supported!(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0)))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(supported!(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0)))
    }

    #[inline(always)]
    fn shl_from(self, lower: Self) -> Self {
        Self(supported!(_mm512_shldi_epi64::<1>(self.0, lower.0)))
    }

    #[inline(always)]
    fn shr_from(self, higher: Self) -> Self {
        Self(supported!(_mm512_shrdi_epi64::<1>(self.0, higher.0)))
    }

    #[inline(always)]
    fn slide(self, next: Self, halves: usize) -> Self {
        Self(supported!({
            let in_order = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let sources = _mm512_add_epi32(in_order, _mm512_set1_epi32(halves as i32));
            _mm512_permutex2var_epi32(self.0, sources, next.0)
        }))
    }

    #[inline(always)]
    fn bytes_before(self, previous: Self) -> Self {
        Self(supported!(_mm512_alignr_epi8::<15>(self.0, previous.slide(self, 12).0)))
    }

    #[inline(always)]
    fn bytes_after(self, next: Self) -> Self {
        Self(supported!(_mm512_alignr_epi8::<1>(self.slide(next, 4).0, self.0)))
    }

    #[inline(always)]
    fn shl_halves(self, bits: u32) -> Self {
        Self(supported!(_mm512_sllv_epi32(self.0, Self::splat_lanes::<4>(bits).0)))
    }

    #[inline(always)]
    fn shr_halves(self, bits: u32) -> Self {
        Self(supported!(_mm512_srlv_epi32(self.0, Self::splat_lanes::<4>(bits).0)))
    }

    #[inline(always)]
    fn permute(self, sources: &[u32; 16]) -> Self {
        // SAFETY: `sources` is 64 bytes.
        Self(unsafe {
            _mm512_permutexvar_epi32(_mm512_loadu_si512(sources.as_ptr().cast()), self.0)
        })
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        // SAFETY: `table` is 64 bytes.
        Self(unsafe { _mm512_permutexvar_epi8(self.0, _mm512_loadu_si512(table.as_ptr().cast())) })
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(supported!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
    }

    #[inline(always)]
    fn keep(items: &[u32; 9], bits: u16, to: &mut [u32; 16]) -> usize {
        let bits = bits & 0x1FF;
        // SAFETY: the load touches only the first nine items, and `to` is 64 bytes.
        unsafe {
            let items = _mm512_maskz_loadu_epi32(0x1FF, items.as_ptr().cast());
            _mm512_storeu_si512(to.as_mut_ptr().cast(), _mm512_maskz_compress_epi32(bits, items));
        }
        bits.count_ones() as usize
    }

    #[inline(always)]
    fn unpack(word: u64, cells: &mut [bool; 64]) {
        let bytes = supported!(_mm512_maskz_set1_epi8(word, 1));
        // SAFETY: `cells` is 64 bytes, and each gets 0 or 1, which is a valid `bool`.
        unsafe { _mm512_storeu_si512(cells.as_mut_ptr().cast(), bytes) }
    }
}
