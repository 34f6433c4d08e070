//! Working out what follows from a guess, a cell at a time. This suits any search.

mod look_ahead;

use std::ops::Range;

use super::board::{Known, Propagator};
use super::network::{Network, Variable};
use crate::logic::{BROKEN, DEAD, FORCES, FORCES_MORE, MEMBERS, UNKNOWN, WEIGHTS, forced};
use look_ahead::Trials;

/// The queue keeps this much room for a variable's transitions. As a power of two, it spares a check
/// of each index.
const ROOM: usize = MEMBERS.next_power_of_two();

#[derive(Clone)]
struct ByCells {
    /// What is known of each transition.
    codes: Vec<u16>,
    /// The transitions whose forced members are still to be set, during [`assume`](Self::assume).
    queue: Vec<u32>,
    trials: Trials,
}

/// `None` if the dead cells outside the box break the rule already.
pub(super) fn start(known: &mut Known, network: &Network) -> Option<Box<dyn Propagator>> {
    let code = |members: &[Variable; MEMBERS]| {
        let weights = members.iter().zip(WEIGHTS);
        let outside = weights.filter(|(member, _)| **member == network.outside());
        outside.map(|(_, weight)| weight * u16::from(DEAD)).sum()
    };
    let mut cells = ByCells {
        codes: network.members.iter().map(code).collect(),
        queue: vec![0; MEMBERS * known.states.len() + ROOM],
        trials: Trials::new(known.states.len()),
    };
    for (transition, members) in network.members.iter().enumerate() {
        let verdict = network.logic.verdicts[usize::from(cells.codes[transition])];
        if let Some((member, state)) = forced(verdict) {
            cells.assume(known, network, (members[member], state)).then_some(())?;
        }
    }
    Some(Box::new(cells))
}

impl Propagator for ByCells {
    fn assume(&mut self, known: &mut Known, network: &Network, guess: (Variable, u8)) -> bool {
        let (states, codes, queue) = (&mut *known.states, &mut *self.codes, &mut *self.queue);
        let verdicts = &*network.logic.verdicts;
        let (mut variable, mut state) = guess;
        let (mut head, mut tail) = (0, 0);
        loop {
            states[variable as usize] = state;
            known.trail.push(variable);
            known.work += 1;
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

    fn rewind(&mut self, known: &mut Known, network: &Network, moment: usize) {
        let (states, codes) = (&mut *known.states, &mut *self.codes);
        for &variable in &known.trail[moment..] {
            let state = std::mem::replace(&mut states[variable as usize], UNKNOWN);
            for link in &network.links[variable as usize] {
                codes[link.transition as usize] -= link.weight * u16::from(state);
            }
        }
        known.trail.truncate(moment);
    }

    fn look_ahead(
        &mut self,
        known: &mut Known,
        network: &Network,
        variables: Range<Variable>,
        work: u64,
    ) -> bool {
        self.narrow(known, network, variables, work)
    }

    fn copy(&self) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }
}
