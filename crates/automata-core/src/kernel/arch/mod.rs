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

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512;
mod portable;
