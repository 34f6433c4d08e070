//! A table that is kept as its list of transitions, because its diagram would be far larger.
//!
//! Each state of each cell has a bit for every transition that allows it there. The first bit that
//! all the cells have in common is the transition that applies.

use super::diagram::Cell;
use crate::kernel::Window;

#[derive(PartialEq, Eq)]
pub(crate) struct List {
    pub(super) states: u16,
    pub(super) cells: Vec<Cell>,
    /// For each 64 transitions, a word for each state of each cell.
    allowed: Vec<u64>,
    outcomes: Vec<u8>,
}

impl List {
    pub(super) fn new(states: u16, cells: &[Cell]) -> Self {
        Self { states, cells: cells.to_vec(), allowed: Vec::new(), outcomes: Vec::new() }
    }

    /// The bytes of a list of so many transitions.
    pub(super) fn bytes(&self, transitions: usize) -> usize {
        transitions.div_ceil(64).saturating_mul(8 * self.words_per_group())
    }

    fn words_per_group(&self) -> usize {
        self.cells.len() * usize::from(self.states)
    }

    /// `inputs` are the states that each cell may have.
    pub(super) fn push<'a>(&mut self, inputs: impl Iterator<Item = &'a [u8]>, outcome: u8) {
        let (number, words) = (self.outcomes.len(), self.words_per_group());
        self.allowed.resize((number / 64 + 1) * words, 0);
        let group = self.allowed[number / 64 * words..].chunks_mut(self.states.into());
        for (words, states) in group.zip(inputs) {
            states.iter().for_each(|&state| words[usize::from(state)] |= 1 << (number % 64));
        }
        self.outcomes.push(outcome);
    }

    /// The next state, given the states of the rule that the cells have.
    pub(super) fn next(&self, state_of: impl Fn(Cell) -> u8) -> u8 {
        let mut places = [0; 9];
        for (at, (place, &cell)) in places.iter_mut().zip(&self.cells).enumerate() {
            *place = at * usize::from(self.states) + usize::from(state_of(cell));
        }
        let groups = self.allowed.chunks(self.words_per_group()).zip(self.outcomes.chunks(64));
        for (words, outcomes) in groups {
            let matches = places[..self.cells.len()].iter().fold(!0, |all, &at| all & words[at]);
            if matches != 0 {
                return outcomes[matches.trailing_zeros() as usize];
            }
        }
        unreachable!("the last transitions match any cells")
    }

    /// Writes the next states of the window's cells.
    pub(crate) fn step(&self, window: Window<'_>, next: &mut [u8]) {
        let Window { cells, stride, width, height, .. } = window;
        for at in (0..height).flat_map(|y| y * stride..y * stride + width) {
            next[at] = self.next(|(x, y)| cells[at + y * stride + x]);
        }
    }

    /// About how many nanoseconds a cell takes.
    pub(crate) fn cost(&self) -> f64 {
        5.0 + self.outcomes.len() as f64 / 32.0
    }
}
