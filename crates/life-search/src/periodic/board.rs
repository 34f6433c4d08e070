//! What is known of each variable, and the way of working out what follows from a guess.

use std::ops::Range;

use super::network::{Network, Variable};
use super::sweep::Order;
use super::{by_cells, by_rows};
use crate::logic::{DEAD, UNKNOWN};

#[derive(Clone)]
pub(super) struct Known {
    pub(super) states: Vec<u8>,
    /// The known variables, from the oldest.
    pub(super) trail: Vec<Variable>,
    /// About how many variables could have been set in the time so far.
    pub(super) work: u64,
    /// Whether anything so far might have gone otherwise in a longer box.
    pub(super) has_met_end: bool,
}

impl Known {
    /// The present moment, to which [`Board::rewind`] can return.
    pub(super) fn moment(&self) -> usize {
        self.trail.len()
    }
}

/// Works out what follows from a guess. However much it sees, the solutions are the same.
pub(super) trait Propagator: Send + Sync {
    /// Sets a variable that is unknown, and some that follow. False if that breaks the rule.
    fn assume(&mut self, known: &mut Known, network: &Network, guess: (Variable, u8)) -> bool;

    /// Makes the variables that were set since that moment unknown again.
    fn rewind(&mut self, known: &mut Known, network: &Network, moment: usize);

    /// May spend so much work on ruling out states of these variables. False if that leaves none.
    fn look_ahead(&mut self, _: &mut Known, _: &Network, _: Range<Variable>, _work: u64) -> bool {
        true
    }

    fn copy(&self) -> Box<dyn Propagator>;
}

pub(super) struct Board {
    pub(super) known: Known,
    propagator: Box<dyn Propagator>,
}

impl Board {
    /// The board before any guess, unless that breaks the rule already.
    pub(super) fn new(network: &Network) -> Option<Self> {
        let mut states = vec![UNKNOWN; network.outside() as usize];
        states.push(DEAD);
        let has_met_end = network.sweep.order != Order::Rows;
        let mut known = Known { states, trail: Vec::new(), work: 0, has_met_end };
        let propagator = match network.sweep.order {
            Order::Rows => by_rows::start(&mut known, network)?,
            Order::Lines | Order::Generations => by_cells::start(&mut known, network)?,
        };
        let mut board = Self { known, propagator };
        network.given.iter().all(|&(at, state)| board.assume(network, at, state)).then_some(board)
    }

    /// Sets a variable and what follows. False if that breaks the rule.
    pub(super) fn assume(&mut self, network: &Network, variable: Variable, state: u8) -> bool {
        match self.known.states[variable as usize] {
            UNKNOWN => self.propagator.assume(&mut self.known, network, (variable, state)),
            known => known == state,
        }
    }

    pub(super) fn rewind(&mut self, network: &Network, moment: usize) {
        self.propagator.rewind(&mut self.known, network, moment);
    }

    pub(super) fn look_ahead(&mut self, network: &Network, at: Range<Variable>, work: u64) -> bool {
        self.propagator.look_ahead(&mut self.known, network, at, work)
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self { known: self.known.clone(), propagator: self.propagator.copy() }
    }
}
