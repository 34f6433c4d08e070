//! 128 cells at a time, on any processor: the `wide` crate makes this SSE2, NEON or wasm SIMD
//! by target, and plain words elsewhere.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use wide::bytemuck::{Pod, cast};
use wide::{ShuffleExt, u8x16, u16x8, u32x4, u64x2};

use crate::kernel::Vector;
use crate::kernel::backend::Job;

const IS_NEON: bool = cfg!(all(target_arch = "aarch64", target_feature = "neon"));

/// Kept apart, so that callers do not pay for its stack frame on other back ends.
#[inline(never)]
pub(in crate::kernel) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Portable>()
}

/// Its bytes are in little-endian order on every target.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Portable(u8x16);

impl Portable {
    /// As numbers of `SIZE` bytes.
    #[inline(always)]
    fn lanes<T: Pod, const SIZE: usize>(self) -> T {
        cast(native_order::<SIZE>(self.0))
    }

    #[inline(always)]
    fn of_lanes<const SIZE: usize>(lanes: impl Pod) -> Self {
        Self(native_order::<SIZE>(cast(lanes)))
    }

    #[inline(always)]
    fn words(self) -> u64x2 {
        self.lanes::<_, 8>()
    }

    #[inline(always)]
    fn halves(self) -> u32x4 {
        self.lanes::<_, 4>()
    }

    #[inline(always)]
    fn quarters(self) -> u16x8 {
        self.lanes::<_, 2>()
    }

    /// The even bytes of lanes that are less than 256, in the low half.
    #[inline(always)]
    fn packed(self) -> Self {
        Self(u8x16::narrow_i16x8(self.lanes::<_, 2>(), self.lanes::<_, 2>()))
    }
}

/// From little-endian lanes to the target's own, or back.
#[inline(always)]
fn native_order<const SIZE: usize>(mut bytes: u8x16) -> u8x16 {
    if cfg!(target_endian = "big") {
        bytes.as_mut_array().chunks_exact_mut(SIZE).for_each(<[u8]>::reverse);
    }
    bytes
}

macro_rules! forward_operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

forward_operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Portable {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Vector for Portable {
    const WORDS: usize = 2;
    const HAS_SELECT: bool = IS_NEON;
    const PAGE: usize = if IS_NEON {
        64
    } else if cfg!(any(target_feature = "ssse3", target_feature = "simd128")) {
        16
    } else {
        0
    };

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::of_lanes::<8>(u64x2::splat(word))
    }

    #[inline(always)]
    unsafe fn read(from: *const u64) -> Self {
        // SAFETY: the caller vouches for the words, and any bytes are a vector.
        Self::of_lanes::<8>(unsafe { from.cast::<u64x2>().read_unaligned() })
    }

    #[inline(always)]
    unsafe fn write(self, to: *mut u64) {
        // SAFETY: the caller vouches for the words.
        unsafe { to.cast::<u64x2>().write_unaligned(self.words()) }
    }

    #[inline(always)]
    fn load_bytes(from: &[u8]) -> Self {
        Self(u8x16::from(*from.first_chunk().expect("there are bytes for a vector")))
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        to[..Self::BYTES].copy_from_slice(self.0.as_array());
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self::of_lanes::<8>(self.words() << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self::of_lanes::<8>(self.words() >> bits)
    }

    #[inline(always)]
    fn shl_halves(self, bits: u32) -> Self {
        Self::of_lanes::<4>(self.halves() << bits)
    }

    #[inline(always)]
    fn shr_halves(self, bits: u32) -> Self {
        Self::of_lanes::<4>(self.halves() >> bits)
    }

    #[inline(always)]
    fn permute(self, sources: &[u32; 16]) -> Self {
        let halves = self.halves().to_array();
        let pick = |at: usize| halves[sources[at] as usize];
        Self::of_lanes::<4>([pick(0), pick(1), pick(2), pick(3)])
    }

    #[inline(always)]
    fn transpose(vectors: [Self; 4]) -> [Self; 4] {
        u32x4::transpose(vectors.map(Self::halves)).map(Self::of_lanes::<4>)
    }

    #[inline(always)]
    fn slide(self, next: Self, halves: usize) -> Self {
        let both: [u32; 8] = cast([self.halves(), next.halves()]);
        Self::of_lanes::<4>([both[halves], both[halves + 1], both[halves + 2], both[halves + 3]])
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        Self(match Self::PAGE {
            0 => self.0.to_array().map(|byte| table[usize::from(byte % 64)]).into(),
            _ => cast::<_, [u8x16; 4]>(*table).shuffle(self.0),
        })
    }

    #[inline(always)]
    fn look_up_page(self, page: &[u8; 64]) -> Self {
        match Self::PAGE {
            16 => Self(Self::load_bytes(page).0.shuffle(self.0)),
            _ => self.look_up(page),
        }
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self(self.0.bitselect(yes.0, no.0))
    }

    #[inline(always)]
    fn where_equal(self, other: Self, yes: Self, no: Self) -> Self {
        Self(self.0.simd_eq(other.0)).select(yes, no)
    }

    #[inline(always)]
    fn bytes_not_zero(self) -> u64 {
        (self.0.simd_eq(u8x16::ZERO).to_bitmask() ^ 0xFFFF).into()
    }

    #[inline(always)]
    fn plus<const SIZE: usize>(self, other: Self) -> Self {
        match SIZE {
            2 => Self::of_lanes::<2>(self.quarters() + other.quarters()),
            _ => Self::of_lanes::<4>(self.halves() + other.halves()),
        }
    }

    #[inline(always)]
    fn times<const SIZE: usize>(self, other: Self) -> Self {
        match SIZE {
            2 => Self::of_lanes::<2>(self.quarters() * other.quarters()),
            _ => Self::of_lanes::<4>(self.halves() * other.halves()),
        }
    }

    #[inline(always)]
    fn at_most<const SIZE: usize>(self, other: Self) -> Self {
        match SIZE {
            2 => Self::of_lanes::<2>(self.quarters().simd_le(other.quarters())),
            _ => Self::of_lanes::<4>(self.halves().simd_le(other.halves())),
        }
    }

    #[inline(always)]
    fn widen<const SIZE: usize>(from: &[u8]) -> Self {
        let (count, mut bytes) = (Self::BYTES / SIZE, [0; 16]);
        bytes[..count].copy_from_slice(&from[..count]);
        let spread = |bytes: u8x16| Self::of_lanes::<2>(u16x8::from_u8x16_low(bytes));
        if SIZE == 2 { spread(bytes.into()) } else { spread(spread(bytes.into()).0) }
    }

    #[inline(always)]
    fn narrow<const SIZE: usize>(self, to: &mut [u8]) {
        let count = Self::BYTES / SIZE;
        let bytes = if SIZE == 2 { self.packed() } else { self.packed().packed() };
        to[..count].copy_from_slice(&bytes.0.as_array()[..count]);
    }
}
