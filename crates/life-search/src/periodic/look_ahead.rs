//! Looking ahead: trying out states of the coming variables, to rule out those that fail at once.
//!
//! This only saves time. Whichever trials are made or left out, the solutions are the same, so
//! rough signs will do for choosing them.

use std::ops::Range;

use super::board::{Board, Outlook};
use super::network::{Network, Variable};
use crate::logic::{DEAD, LIVE, UNKNOWN, opposite};

const HISTORY_BITS: u32 = 12;

pub(super) struct LookAhead {
    /// Counts the looks.
    look: u32,
    /// For each variable and state, the last look in which it followed from a trial that held. Its
    /// own trial would hold too.
    implied_in: Vec<[u32; 2]>,
    /// Hashes of trials that held, each with the cells around it. The same trial among the same cells
    /// will probably hold again.
    history: Box<[u32; 1 << HISTORY_BITS]>,
}

impl LookAhead {
    pub(super) fn new(board: &Board) -> Self {
        let implied_in = vec![[0; 2]; board.states.len()];
        Self { look: 0, implied_in, history: Box::new([0; 1 << HISTORY_BITS]) }
    }

    /// Where one state of a variable breaks the rule, sets the other. False if that breaks it too.
    pub(super) fn narrow(
        &mut self,
        board: &mut Board,
        network: &Network,
        variables: Range<Variable>,
        budget: u64,
    ) -> bool {
        self.look = self.look.wrapping_add(1);
        let limit = board.work + budget;
        for variable in variables {
            if board.states[variable as usize] != UNKNOWN {
                continue;
            }
            if board.work > limit {
                break;
            }
            let Outlook { if_dead, if_live, surroundings } = board.outlook(network, variable);
            // The more a state forces, the likelier it is to fail. With just one cell, it seldom does.
            let mut trials = [(LIVE, if_live), (DEAD, if_dead)];
            if if_dead > if_live {
                trials.reverse();
            }
            for (state, effects) in trials {
                if effects > 1 && self.fails(board, network, (variable, state), surroundings) {
                    if !board.assume(network, variable, opposite(state)) {
                        return false;
                    }
                    break;
                }
            }
        }
        true
    }

    /// Makes a trial, unless it is likely to hold, and takes it back.
    fn fails(
        &mut self,
        board: &mut Board,
        network: &Network,
        (variable, state): (Variable, u8),
        surroundings: u32,
    ) -> bool {
        let side = |state| usize::from(state == LIVE);
        let trial = 2 * variable + u32::from(state);
        let hash = (surroundings ^ trial.rotate_left(20)).wrapping_mul(0x9e37_79b1);
        let entry = &mut self.history[(hash >> (u32::BITS - HISTORY_BITS)) as usize];
        if self.implied_in[variable as usize][side(state)] == self.look || *entry == hash {
            return false;
        }
        let moment = board.moment();
        let holds = board.assume(network, variable, state);
        if holds {
            *entry = hash;
            for &implied in board.set_since(moment) {
                let implied = implied as usize;
                self.implied_in[implied][side(board.states[implied])] = self.look;
            }
        }
        board.rewind(network, moment);
        !holds
    }
}
