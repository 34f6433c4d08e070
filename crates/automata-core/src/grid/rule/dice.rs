//! Chance that depends on no order of cells. What a seed gives is pinned by tests, and must
//! never change.

use std::convert::Infallible;

use chacha20::rand_core::{SeedableRng, TryRng, utils};

/// One cell's dice for one generation, or [a program's own](Self::new). They have the same methods
/// as `maze_core::Dice`, and are a generator for the `rand` crate too.
///
/// A cell's throws follow from the seed, the [generation](crate::Grid::generation) and the position
/// alone. So they are the same on every machine and thread count and in every release, and a
/// saved grid needs only the seed to go on as it would have. They are not for secrets.
#[derive(Clone, Debug)]
pub struct Dice {
    counter: u32,
    key: u32,
    position: (usize, usize),
    generation: u64,
}

impl Dice {
    /// Dice for use outside a rule, as by agents between steps. Their throws repeat after 2^32
    /// words, and their position and generation are 0.
    ///
    /// ```
    /// let mut dice = automata_core::rule::Dice::new(7);
    /// assert!((1..=6).contains(&(1 + dice.below(6))));
    /// ```
    pub fn new(seed: u64) -> Self {
        // The last generation, so that a rule with the same seed does not have the same throws.
        Self { generation: 0, ..Self::of_row(seed, u64::MAX, 0) }
    }

    /// Those of a row's first cell. The costly mixing is here, so that it is done once a row.
    #[inline]
    pub(crate) fn of_row(seed: u64, generation: u64, y: usize) -> Self {
        let key = mix(mix(mix(seed) ^ generation) ^ y as u64);
        Self { counter: key as u32, key: (key >> 32) as u32, position: (0, y), generation }
    }

    /// Those of the row's cell `x`.
    #[inline(always)]
    pub(crate) fn at(&self, x: usize) -> Self {
        self.numbered(x as u32, (x, self.position.1))
    }

    #[inline(always)]
    pub(super) fn numbered(&self, number: u32, position: (usize, usize)) -> Self {
        Self {
            counter: self.counter.wrapping_add(number.wrapping_mul(0x9E37_79B9)),
            position,
            ..*self
        }
    }

    /// True with this probability: never at 0 or less, and always at 1 or more.
    #[inline(always)]
    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.word()) < probability * WORDS
    }

    /// A number from 0 up to, but not including, 1.
    #[inline(always)]
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.word()) / WORDS
    }

    /// A whole number less than `limit`, or 0 if that is 0.
    #[inline(always)]
    pub fn below(&mut self, limit: usize) -> usize {
        // One word is fair to a part in 65,536 up to here.
        if limit <= 1 << 16 {
            return ((u64::from(self.word()) * limit as u64) >> 32) as usize;
        }
        let wide = u128::from(self.word()) << 32 | u128::from(self.word());
        ((wide * limit as u128) >> 64) as usize
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Thirty-two random bits.
    #[inline(always)]
    pub fn word(&mut self) -> u32 {
        self.counter = self.counter.wrapping_add(0x632B_E5AB);
        self.key = self.key.wrapping_add(0x85EB_CA6B);
        scramble(self.counter, self.key)
    }

    /// The `(x, y)` of the cell, or of a block's top left cell.
    #[inline(always)]
    pub fn position(&self) -> (usize, usize) {
        self.position
    }

    /// The generation that is being stepped from.
    #[inline(always)]
    pub fn generation(&self) -> u64 {
        self.generation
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

const WORDS: f64 = (1_u64 << 32) as f64;

/// A step of SplitMix64.
#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

/// A keyed hash that keeps to 32 bits, which every instruction set can multiply in vectors.
#[inline(always)]
pub(super) fn scramble(word: u32, key: u32) -> u32 {
    let word = (word ^ word >> 16).wrapping_mul(0x7FEB_352D) ^ key;
    let word = (word ^ word >> 15).wrapping_mul(0x846C_A68B);
    word ^ word >> 16
}
