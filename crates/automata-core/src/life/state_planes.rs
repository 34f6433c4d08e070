//! A dense grid of up to 256 states, as bit planes that the kernel can step.

use super::BitGrid;
use crate::error::NoRoom;
use crate::kernel::{self, MAX_PLANES, Program, Shape, Words};

/// One plane for the live cells, and enough for the greatest age, `states - 2`.
pub(crate) fn plane_count(states: u16) -> usize {
    1 + (u16::BITS - (states - 2).leading_zeros()) as usize
}

/// The live cells, then the bits of the dying cells' ages.
#[derive(Clone)]
pub(crate) struct StatePlanes {
    pub(crate) planes: Vec<BitGrid>,
    states: u16,
}

impl StatePlanes {
    pub(crate) fn new(shape: Shape, states: u16) -> Result<Self, NoRoom> {
        let planes = (0..plane_count(states)).map(|_| BitGrid::empty(shape));
        let mut planes: Vec<BitGrid> = planes.collect::<Result<_, _>>()?;
        let live = &mut planes[0];
        live.spare = Words::zeroed(live.cells.len())?;
        Ok(Self { planes, states })
    }

    pub(super) fn get(&self, x: usize, y: usize) -> u8 {
        let bit = |plane: &BitGrid| u8::from(plane.get(x, y) == Some(true));
        match self.planes[1..].iter().rfold(0, |age, plane| age << 1 | bit(plane)) {
            0 => bit(&self.planes[0]),
            age => age + 1,
        }
    }

    pub(super) fn set(&mut self, x: usize, y: usize, state: u8) {
        self.planes[0].set(x, y, state == 1);
        for (bit, plane) in self.planes[1..].iter_mut().enumerate() {
            plane.set(x, y, state.saturating_sub(1) >> bit & 1 == 1);
        }
    }

    pub(crate) fn population(&self) -> u64 {
        if let [live] = &self.planes[..] {
            return live.population();
        }
        let occupied =
            |word: usize| self.planes.iter().fold(0, |any, plane| any | plane.cells[word]);
        (0..self.planes[0].cells.len()).map(|word| u64::from(occupied(word).count_ones())).sum()
    }

    pub(crate) fn advance(&mut self, program: &Program, generations: u64) {
        let (live, ages) = self.planes.split_first_mut().expect("there is a live plane");
        if ages.is_empty() {
            return live.run(program, generations);
        }
        let count = ages.len();
        let mut age_words: [&mut [u64]; MAX_PLANES - 1] = Default::default();
        for (words, plane) in age_words.iter_mut().zip(ages) {
            *words = &mut plane.cells;
        }
        for _ in 0..generations {
            live.run(program, 1);
            kernel::age_planes(&live.spare, &mut live.cells, &mut age_words[..count], self.states);
        }
    }
}
