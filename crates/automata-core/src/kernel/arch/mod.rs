//! One implementation of `Vector` for each instruction set.

/// Runs intrinsics of the instruction set whose module this is used in.
#[cfg(target_arch = "x86_64")]
macro_rules! supported {
    ($intrinsics:expr) => {
        // SAFETY: the module's vector type is only ever used below its `run`, whose caller
        // vouches for the instruction set.
        unsafe { $intrinsics }
    };
}

#[cfg(target_arch = "x86_64")]
macro_rules! bit_operators {
    ($vector:ident: $and:ident, $or:ident, $xor:ident) => {
        bit_operators!($vector: BitAnd::bitand = $and);
        bit_operators!($vector: BitOr::bitor = $or);
        bit_operators!($vector: BitXor::bitxor = $xor);

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }
    };
    ($vector:ident: $operator:ident::$method:ident = $intrinsic:ident) => {
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(supported!($intrinsic(self.0, other.0)))
            }
        }
    };
}

/// Methods that take lanes of two or of four bytes, each with its intrinsic for those.
#[cfg(target_arch = "x86_64")]
macro_rules! lane_methods {
    ($($method:ident: $short:ident, $long:ident;)*) => {$(
        #[inline(always)]
        fn $method<const SIZE: usize>(self, other: Self) -> Self {
            Self(supported!(if SIZE == 2 { $short(self.0, other.0) } else { $long(self.0, other.0) }))
        }
    )*};
}

/// `transpose`, from the intrinsics that interleave the low and the high half words, and words.
#[cfg(target_arch = "x86_64")]
macro_rules! transpose_method {
    ($low_halves:ident, $high_halves:ident, $low_words:ident, $high_words:ident) => {
        #[inline(always)]
        fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
            supported!({
                let (ab_low, cd_low) = ($low_halves(a.0, b.0), $low_halves(c.0, d.0));
                let (ab_high, cd_high) = ($high_halves(a.0, b.0), $high_halves(c.0, d.0));
                [
                    Self($low_words(ab_low, cd_low)),
                    Self($high_words(ab_low, cd_low)),
                    Self($low_words(ab_high, cd_high)),
                    Self($high_words(ab_high, cd_high)),
                ]
            })
        }
    };
}

/// Unaligned loads and stores of a little-endian vector type.
#[cfg(target_arch = "x86_64")]
macro_rules! byte_methods {
    () => {
        #[inline(always)]
        fn load_bytes(from: &[u8]) -> Self {
            // SAFETY: the slice has been cut to a vector, and `read` needs no alignment here.
            unsafe { Self::read(from[..Self::BYTES].as_ptr().cast()) }
        }

        #[inline(always)]
        fn store_bytes(self, to: &mut [u8]) {
            // SAFETY: the slice has been cut to a vector, and `write` needs no alignment here.
            unsafe { self.write(to[..Self::BYTES].as_mut_ptr().cast()) }
        }
    };
}

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512;
pub(super) mod portable;
