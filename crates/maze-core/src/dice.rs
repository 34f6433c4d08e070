//! Random numbers that a seed fixes for good.

use std::convert::Infallible;
use std::fmt;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng, TryRng, utils};

const BUFFER_BYTES: usize = 256;

/// Random choices that are the same for a seed on every machine and in every release.
///
/// The built-in generators use these, and your own [`Generator`](crate::Generator) can. They
/// have the same methods as `automata_core::rule::Dice`, and are a generator for `rand` too.
///
/// ```
/// let mut dice = maze_core::Dice::new(7);
/// let roll = 1 + dice.below(6);
/// assert!((1..=6).contains(&roll));
/// ```
pub struct Dice {
    source: ChaCha8Rng,
    buffer: [u8; BUFFER_BYTES],
    used: usize,
}

impl Dice {
    /// The dice of a seed.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's independent streams.
    pub(crate) fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_stream(stream);
        Self { source, buffer: [0; BUFFER_BYTES], used: BUFFER_BYTES }
    }

    /// True with this probability: never at 0 or less, and always at 1 or more.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.word()) / (1_u64 << 32) as f64
    }

    /// Thirty-two random bits.
    #[inline]
    pub fn word(&mut self) -> u32 {
        self.take::<4>() as u32
    }

    /// A whole number less than `bound`, each exactly as likely as the others; or 0 if that is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        match bound {
            1..=0x100 => self.scaled::<2>(bound as u64),
            0 => 0,
            0x101..=0x1000_0000 => self.scaled::<4>(bound as u64),
            _ => self.scaled::<8>(bound as u64),
        }
    }

    /// Puts `items` in a random order, each exactly as likely as the others.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Random bytes, straight from the source.
    pub(crate) fn fill(&mut self, bytes: &mut [u8]) {
        self.source.fill_bytes(bytes);
    }

    /// 64 fair coin flips.
    #[inline]
    pub(crate) fn coins(&mut self) -> u64 {
        self.take::<8>()
    }

    /// 64 coin flips that each come up 1 with the given chance.
    #[inline]
    pub(crate) fn flips(&mut self, chance: Chance) -> u64 {
        if chance.0 == Chance::CERTAIN {
            return !0;
        }
        // Each binary digit of the chance, from the last, averages it with 1 or with 0.
        (chance.0.trailing_zeros()..Chance::DIGITS).fold(0, |flips, digit| {
            if chance.0 >> digit & 1 == 1 { flips | self.coins() } else { flips & self.coins() }
        })
    }

    #[inline]
    pub(crate) fn happens(&mut self, chance: Chance) -> bool {
        self.take::<2>() < chance.0.into()
    }

    /// Lemire's method: multiply, and reject the few draws that would favour some results.
    #[inline(always)]
    fn scaled<const BYTES: usize>(&mut self, bound: u64) -> usize {
        let largest = u64::MAX >> (64 - 8 * BYTES);
        loop {
            let product = u128::from(self.take::<BYTES>()) * u128::from(bound);
            let fraction = product as u64 & largest;
            if fraction >= bound || fraction >= (largest - bound + 1) % bound {
                return (product >> (8 * BYTES)) as usize;
            }
        }
    }

    #[inline(always)]
    fn take<const BYTES: usize>(&mut self) -> u64 {
        let mut start = self.used;
        if start > BUFFER_BYTES - BYTES {
            self.refill();
            start = 0;
        }
        let mut bytes = [0; 8];
        bytes[..BYTES].copy_from_slice(&self.buffer[start..start + BYTES]);
        self.used = start + BYTES;
        u64::from_le_bytes(bytes)
    }

    #[cold]
    fn refill(&mut self) {
        self.source.fill_bytes(&mut self.buffer);
    }
}

impl TryRng for Dice {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.word())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl SeedableRng for Dice {
    type Seed = [u8; 8];

    fn from_seed(seed: [u8; 8]) -> Self {
        Self::new(u64::from_le_bytes(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}

impl Clone for Dice {
    fn clone(&self) -> Self {
        Self { source: ChaCha8Rng::deserialize_state(&self.source.serialize_state()), ..*self }
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dice").finish_non_exhaustive()
    }
}

/// A probability in 65,536ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Chance(u32);

impl Chance {
    const DIGITS: u32 = 16;
    const CERTAIN: u32 = 1 << Self::DIGITS;
    pub(crate) const EVEN: Self = Self(Self::CERTAIN / 2);

    #[track_caller]
    pub(crate) fn new(chance: f64) -> Self {
        assert!((0.0..=1.0).contains(&chance), "a chance is from 0 to 1, not {chance}");
        Self((chance * f64::from(Self::CERTAIN)).round() as u32)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn share(self) -> f64 {
        f64::from(self.0) / f64::from(Self::CERTAIN)
    }
}

/// A user's dice are on stream 0 and draw only through the buffer, so two numbers say it all.
#[cfg(feature = "serde")]
mod saved {
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{BUFFER_BYTES, Dice};
    use crate::Error;

    const VERSION: u32 = 1;
    const WORD_BYTES: u64 = 4;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Dice")]
    struct Saved {
        version: u32,
        seed: u64,
        /// How many random bytes have been used.
        drawn: u64,
    }

    impl Serialize for Dice {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let seed = u64::from_le_bytes(self.source.get_seed().as_chunks().0[0]);
            let fetched = (self.source.get_word_pos() as u64).wrapping_mul(WORD_BYTES);
            let drawn = fetched.wrapping_sub((BUFFER_BYTES - self.used) as u64);
            Saved { version: VERSION, seed, drawn }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Dice {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Saved { version, seed, drawn } = Saved::deserialize(deserializer)?;
            if version != VERSION {
                return Err(D::Error::custom(Error::UnknownVersion { version, known: VERSION }));
            }
            let (mut dice, used) = (Self::new(seed), drawn % BUFFER_BYTES as u64);
            dice.source.set_word_pos(((drawn - used) / WORD_BYTES).into());
            dice.refill();
            dice.used = used as usize;
            Ok(dice)
        }
    }
}
