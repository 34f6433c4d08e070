//! What is known of each variable, and working out what follows from a guess.

use super::network::{Network, Variable};
use crate::logic::{BROKEN, DEAD, FLAGS, FORCES, FORCES_MORE, MEMBERS, UNKNOWN, WEIGHTS, forced};

/// The queue keeps this much room for a variable's transitions. As a power of two, it spares a check
/// of each index.
const ROOM: usize = MEMBERS.next_power_of_two();

/// What setting a variable would do to its own transitions.
#[derive(Default)]
pub(super) struct Outlook {
    /// The sum of the flags that their verdicts would have. It is 1 if just one cell would be forced.
    pub(super) if_dead: u8,
    pub(super) if_live: u8,
    /// A hash of what is known of them now.
    pub(super) surroundings: u32,
}

#[derive(Clone)]
pub(super) struct Board {
    pub(super) states: Vec<u8>,
    /// What is known of each transition.
    codes: Vec<u16>,
    /// The known variables, from the oldest.
    trail: Vec<Variable>,
    /// The transitions whose forced members are still to be set, during [`assume`](Self::assume).
    queue: Vec<u32>,
    /// How many variables have been set, which is a fair measure of time.
    pub(super) work: u64,
}

impl Board {
    /// The board before any guess, unless that breaks the rule already.
    pub(super) fn new(network: &Network) -> Option<Self> {
        let outside = network.outside();
        let code = |members: &[Variable; MEMBERS]| {
            let known = members.iter().zip(WEIGHTS).filter(|(member, _)| **member == outside);
            known.map(|(_, weight)| weight * u16::from(DEAD)).sum()
        };
        let mut states = vec![UNKNOWN; outside as usize];
        states.push(DEAD);
        let codes = network.members.iter().map(code).collect();
        let queue = vec![0; MEMBERS * states.len() + ROOM];
        let mut board = Self { states, codes, trail: Vec::new(), queue, work: 0 };
        let mut holds = network.given.iter().all(|&(at, state)| board.assume(network, at, state));
        // The dead cells outside the box can force some inside.
        for (transition, members) in network.members.iter().enumerate() {
            let verdict = network.logic.verdicts[usize::from(board.codes[transition])];
            if let Some((member, state)) = forced(verdict) {
                holds = holds && board.assume(network, members[member], state);
            }
        }
        holds.then_some(board)
    }

    /// The present moment, to which [`rewind`](Self::rewind) can return.
    pub(super) fn moment(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn set_since(&self, moment: usize) -> &[Variable] {
        &self.trail[moment..]
    }

    /// Sets a variable and all that follows. False if that breaks the rule.
    pub(super) fn assume(&mut self, network: &Network, variable: Variable, state: u8) -> bool {
        let (states, codes, queue) = (&mut *self.states, &mut *self.codes, &mut *self.queue);
        if states[variable as usize] != UNKNOWN {
            return states[variable as usize] == state;
        }
        let verdicts = &*network.logic.verdicts;
        let (mut variable, mut state) = (variable, state);
        let (mut head, mut tail) = (0, 0);
        loop {
            states[variable as usize] = state;
            self.trail.push(variable);
            self.work += 1;
            let (mut all_verdicts, mut added) = (0, 0);
            let room = &mut queue[tail..tail + ROOM];
            for link in &network.links[variable as usize] {
                let code = &mut codes[link.transition as usize];
                *code += link.weight * u16::from(state);
                let verdict = verdicts[usize::from(*code)];
                // Every transition is written to the queue, but the next overwrites it unless it forces
                // something. That spares a branch that is hard to predict.
                room[added % ROOM] = link.transition;
                added += usize::from(verdict & FORCES);
                all_verdicts |= verdict;
            }
            if all_verdicts & BROKEN != 0 {
                return false;
            }
            tail += added;
            (variable, state) = loop {
                if head == tail {
                    return true;
                }
                let transition = queue[head] as usize;
                let verdict = verdicts[usize::from(codes[transition])];
                // A transition stays at the head until it is forcing its last member.
                head += usize::from(verdict & FORCES_MORE == 0);
                if let Some((member, state)) = forced(verdict) {
                    break (network.members[transition][member], state);
                }
            };
        }
    }

    /// The variable must be unknown.
    pub(super) fn outlook(&self, network: &Network, variable: Variable) -> Outlook {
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

    pub(super) fn rewind(&mut self, network: &Network, moment: usize) {
        let (states, codes) = (&mut *self.states, &mut *self.codes);
        for &variable in &self.trail[moment..] {
            let state = std::mem::replace(&mut states[variable as usize], UNKNOWN);
            for link in &network.links[variable as usize] {
                codes[link.transition as usize] -= link.weight * u16::from(state);
            }
        }
        self.trail.truncate(moment);
    }
}
