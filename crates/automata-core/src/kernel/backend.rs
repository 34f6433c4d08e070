//! Choosing an instruction set at run time.

use std::sync::LazyLock;

use super::Vector;
use super::arch::portable;
#[cfg(target_arch = "x86_64")]
use super::arch::{avx2, avx512};

/// Work that is written over any vector. `run` must be `#[inline(always)]`.
pub(super) trait Job {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Backend(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// The constants of a [`Vector`], for code that plans work for it.
pub(super) struct Abilities {
    pub(super) bytes: usize,
    pub(super) page: usize,
    pub(super) has_ternary: bool,
}

impl Backend {
    /// The widest back end, or the one that `GRIDLAB_BACKEND` names if the processor has it.
    pub(crate) fn chosen() -> Self {
        static CHOSEN: LazyLock<Backend> = LazyLock::new(|| {
            let wanted = std::env::var("GRIDLAB_BACKEND").unwrap_or_default();
            let available = Backend::available();
            let named =
                available.iter().find(|backend| backend.name().eq_ignore_ascii_case(&wanted));
            *named.unwrap_or(&available[0])
        });
        *CHOSEN
    }

    /// From the widest to the portable one.
    pub(super) fn available() -> Vec<Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, avx512::is_supported()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, avx2::is_supported()),
            (Instructions::Portable, true),
        ];
        all.into_iter().filter(|(_, supported)| *supported).map(|(set, _)| Self(set)).collect()
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
        }
    }

    /// What its [`Vector`] can do.
    pub(super) fn abilities(self) -> Abilities {
        struct Ask;

        impl Job for Ask {
            type Output = Abilities;

            #[inline(always)]
            fn run<V: Vector>(self) -> Abilities {
                Abilities { bytes: V::BYTES, page: V::PAGE, has_ternary: V::HAS_TERNARY }
            }
        }

        self.run(Ask)
    }

    /// This back end or a narrower one, whose vector fits a row of `words`.
    pub(super) fn fitting(self, words: usize) -> Self {
        match (self.0, words) {
            (_, 0..4) => Self(Instructions::Portable),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, 4..8) => Self(Instructions::Avx2),
            _ => self,
        }
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Instructions::Portable => portable::run(job),
            // SAFETY: a `Backend` comes from `available`, or from `fitting` on one that has more.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::run(job) },
            // SAFETY: only `available` makes this back end, once it has been detected.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx512::run(job) },
        }
    }
}
