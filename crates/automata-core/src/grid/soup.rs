//! Seeded random cells. What a seed gives is pinned by golden tests, and must never change.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::Grid;

/// Random cells, 64 at a time. Each row of a soup starts on a fresh word.
pub(crate) struct Soup {
    random: ChaCha8Rng,
    /// The density, in units of 2^-32.
    threshold: u64,
}

impl Soup {
    pub(crate) fn new(density: f64, seed: u64) -> Self {
        assert!((0.0..=1.0).contains(&density), "the density {density} is not from 0 to 1");
        let threshold = (density * (1_u64 << 32) as f64).round() as u64;
        Self { random: ChaCha8Rng::seed_from_u64(seed), threshold }
    }

    /// Compares 64 random fractions with the density, a binary digit at a time, so a few words
    /// decide them all.
    pub(crate) fn word(&mut self) -> u64 {
        let Ok(mut digits) = u32::try_from(self.threshold) else { return !0 };
        let (mut live, mut undecided) = (0, !0);
        while digits != 0 && undecided != 0 {
            let differs = undecided & self.random.next_u64();
            if digits >> 31 == 1 {
                live |= differs;
            }
            undecided &= !differs;
            digits <<= 1;
        }
        live
    }
}

impl Grid<bool> {
    /// A soup with dead edges, in which each cell is live with probability `density`.
    ///
    /// A seed gives the same soup on every machine and in every release.
    ///
    /// # Panics
    ///
    /// If `density` is not from 0 to 1, or as [`from_fn`](Self::from_fn) does.
    pub fn random(width: usize, height: usize, density: f64, seed: u64) -> Self {
        let mut soup = Soup::new(density, seed);
        let mut word = 0;
        Self::from_fn(width, height, |x, _| {
            word = if x % 64 == 0 { soup.word() } else { word >> 1 };
            word & 1 == 1
        })
    }
}
