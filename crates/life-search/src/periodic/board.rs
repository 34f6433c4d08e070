//! What is known of each variable, and working out what follows from a guess.

use super::network::{Network, Variable};
use crate::logic::{BROKEN, DEAD, FORCES, LIVE, MEMBERS, UNKNOWN, WEIGHTS};

/// The least power of two that holds all of a variable's links.
const ROOM: usize = MEMBERS.next_power_of_two();

#[derive(Clone)]
pub(super) struct Board {
    pub(super) states: Vec<u8>,
    /// What is known of each transition.
    codes: Vec<u16>,
    /// The known variables, from the oldest.
    trail: Vec<Variable>,
    /// Room for the transitions that have yet to force their members.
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
        let mut given = network.given.clone();
        for (members, &code) in network.members.iter().zip(&board.codes) {
            let forced = network.logic.forced[usize::from(code)];
            let states = (0..MEMBERS).map(|at| (members[at], (forced >> (2 * at) & 3) as u8));
            given.extend(states.filter(|&(_, state)| state != UNKNOWN));
        }
        given.iter().all(|&(at, state)| board.assume(network, at, state)).then_some(board)
    }

    /// A moment to [`rewind`](Self::rewind) to.
    pub(super) fn moment(&self) -> usize {
        self.trail.len()
    }

    /// Sets a variable and all that follows. False if that breaks the rule.
    pub(super) fn assume(&mut self, network: &Network, variable: Variable, state: u8) -> bool {
        let (states, codes, queue) = (&mut *self.states, &mut *self.codes, &mut *self.queue);
        if states[variable as usize] != UNKNOWN {
            return states[variable as usize] == state;
        }
        let (verdicts, forcings) = (&*network.logic.verdicts, &*network.logic.forced);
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
                // Always writing, and only sometimes keeping, spares a branch that is hard to predict.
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
                let forced = forcings[usize::from(codes[transition])];
                // A transition stays at the head until it is forcing its last member.
                head += usize::from(forced & forced.wrapping_sub(1) == 0);
                if forced != 0 {
                    let bit = forced.trailing_zeros() as usize;
                    break (network.members[transition][bit / 2], DEAD + (bit % 2) as u8);
                }
            };
        }
    }

    /// If one state of a variable breaks the rule, sets the other. False if that breaks it too.
    pub(super) fn probe(&mut self, network: &Network, variable: Variable) -> bool {
        if self.states[variable as usize] != UNKNOWN {
            return true;
        }
        let moment = self.moment();
        for (state, other) in [(LIVE, DEAD), (DEAD, LIVE)] {
            let holds = self.assume(network, variable, state);
            self.rewind(network, moment);
            if !holds {
                return self.assume(network, variable, other);
            }
        }
        true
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
