//! Looking ahead: trying out states of the coming variables, to rule out those that fail at once.
//!
//! This only saves time. Whichever trials are made or left out, the solutions are the same, so
//! rough signs will do for choosing them.

use std::ops::Range;

use super::ByCells;
use crate::logic::{DEAD, FLAGS, LIVE, UNKNOWN, opposite};
use crate::periodic::board::{Known, Propagator};
use crate::periodic::network::{Network, Variable};

const HISTORY_BITS: u32 = 12;

/// What setting a variable would do to its own transitions.
#[derive(Default)]
struct Outlook {
    /// The sum of the flags that their verdicts would have. It is 1 if just one cell would be forced.
    if_dead: u8,
    if_live: u8,
    /// A hash of what is known of them now.
    surroundings: u32,
}

/// What earlier trials have shown.
#[derive(Clone)]
pub(super) struct Trials {
    /// Counts the looks.
    look: u32,
    /// For each variable and state, the last look in which it followed from a trial that held. Its
    /// own trial would hold too.
    implied_in: Vec<[u32; 2]>,
    /// Hashes of trials that held, each with the cells around it. The same trial among the same cells
    /// will probably hold again.
    history: Box<[u32; 1 << HISTORY_BITS]>,
}

impl Trials {
    pub(super) fn new(variables: usize) -> Self {
        let implied_in = vec![[0; 2]; variables];
        Self { look: 0, implied_in, history: Box::new([0; 1 << HISTORY_BITS]) }
    }
}

impl ByCells {
    /// Where one state of a variable breaks the rule, sets the other. False if that breaks it too.
    pub(super) fn narrow(
        &mut self,
        known: &mut Known,
        network: &Network,
        variables: Range<Variable>,
        budget: u64,
    ) -> bool {
        self.trials.look = self.trials.look.wrapping_add(1);
        let limit = known.work + budget;
        for variable in variables {
            if known.states[variable as usize] != UNKNOWN {
                continue;
            }
            if known.work > limit {
                break;
            }
            let Outlook { if_dead, if_live, surroundings } = self.outlook(network, variable);
            // The more a state forces, the likelier it is to fail. With just one cell, it seldom does.
            let mut trials = [(LIVE, if_live), (DEAD, if_dead)];
            if if_dead > if_live {
                trials.reverse();
            }
            for (state, effects) in trials {
                if effects > 1 && self.fails(known, network, (variable, state), surroundings) {
                    if !self.assume(known, network, (variable, opposite(state))) {
                        return false;
                    }
                    break;
                }
            }
        }
        true
    }

    /// The variable must be unknown.
    fn outlook(&self, network: &Network, variable: Variable) -> Outlook {
        let effect = |code: u16| network.logic.verdicts[usize::from(code)] & FLAGS;
        let mut outlook = Outlook::default();
        for link in &network.links[variable as usize] {
            let code = self.codes[link.transition as usize];
            outlook.if_dead += effect(code + link.weight);
            outlook.if_live += effect(code + 2 * link.weight);
            outlook.surroundings += u32::from(code);
        }
        outlook
    }

    /// Makes a trial, unless it is likely to hold, and takes it back.
    fn fails(
        &mut self,
        known: &mut Known,
        network: &Network,
        (variable, state): (Variable, u8),
        surroundings: u32,
    ) -> bool {
        let side = |state| usize::from(state == LIVE);
        let trial = 2 * variable + u32::from(state);
        let hash = (surroundings ^ trial.rotate_left(20)).wrapping_mul(0x9e37_79b1);
        let entry = (hash >> (u32::BITS - HISTORY_BITS)) as usize;
        if self.trials.implied_in[variable as usize][side(state)] == self.trials.look
            || self.trials.history[entry] == hash
        {
            return false;
        }
        let moment = known.moment();
        let holds = self.assume(known, network, (variable, state));
        if holds {
            self.trials.history[entry] = hash;
            for &implied in &known.trail[moment..] {
                let implied = implied as usize;
                self.trials.implied_in[implied][side(known.states[implied])] = self.trials.look;
            }
        }
        self.rewind(known, network, moment);
        !holds
    }
}
