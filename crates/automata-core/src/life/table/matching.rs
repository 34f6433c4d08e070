//! From a list of transitions, of which the first that matches wins, to a diagram.
//!
//! A node stands for the transitions that still match, each as the [`Rest`] that it has yet to
//! see. Transitions share equal rests, and one whose neighbours may come in any order is not
//! written out in each.
//!
//! A few transitions that each look at a few of many states can have a huge diagram. Such a table
//! stays a [`List`].

use rustc_hash::FxHashMap;

use super::diagram::{Cell, Decision, Diagram};
use super::{Compiled, List};

/// The limit on a table. A step is a few nanoseconds, and at most four bytes.
const MAX_STEPS: usize = 300_000_000;
const STEPS_PER_REST: usize = 100;
const STEPS_PER_BRANCH: usize = 8;
/// A diagram is worth a few milliseconds, and more for each transition of the list that it spares.
const STEPS_PER_TABLE: usize = 4_000_000;
const STEPS_PER_TRANSITION: usize = 10_000;
const MAX_LIST_BYTES: usize = 1 << 27;

/// A table has gone past [`MAX_STEPS`].
pub(super) struct TooLarge;

impl From<TooLarge> for String {
    fn from(_: TooLarge) -> Self {
        format!("the table expands too far: compiling it takes more than {MAX_STEPS} steps")
    }
}

/// An index into the sets of states, or into the rests.
type Index = u32;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Rest {
    /// For each cell to come, the set of states that it may have.
    sets: Vec<Index>,
    /// From which of the sets on they may come in any order; those are sorted.
    loose_from: u8,
    outcome: u8,
}

#[derive(Default)]
pub(super) struct Matcher {
    states: usize,
    sets: Numbered<Vec<u8>>,
    rests: Numbered<Rest>,
    /// For each rest, once it is needed: each set that can come next, and what is then left.
    ways: Vec<Vec<(Index, Index)>>,
    transitions: Vec<Index>,
    /// For each rest, the last list that it was put on.
    listed_on: Vec<usize>,
    steps: usize,
    /// How many of [`MAX_STEPS`] are not to be spent.
    withheld: usize,
}

impl Matcher {
    /// `inputs` are the states that each cell may have, from the centre.
    pub(super) fn add<'a>(
        &mut self,
        inputs: impl Iterator<Item = &'a [u8]>,
        is_permuted: bool,
        outcome: u8,
    ) -> Result<(), TooLarge> {
        let mut sets = Vec::new();
        for states in inputs {
            self.spend(states.len())?;
            let mut states = states.to_vec();
            states.sort_unstable();
            sets.push(self.sets.number(states));
        }
        let loose_from = if is_permuted { 1 } else { sets.len() };
        sets[loose_from..].sort_unstable();
        let rest = self.rest(Rest { sets, loose_from: loose_from as u8, outcome })?;
        self.transitions.push(rest);
        Ok(())
    }

    pub(super) fn finish(mut self, states: u16, cells: &[Cell]) -> Result<Compiled, TooLarge> {
        // A cell that no transition matches stays as it is.
        let all: Vec<u8> = (0..states).map(|state| state as u8).collect();
        for centre in all.chunks(1) {
            let neighbours = std::iter::repeat_n(&all[..], cells.len() - 1);
            self.add([centre].into_iter().chain(neighbours), false, centre[0])?;
        }
        self.states = states.into();
        let transitions = std::mem::take(&mut self.transitions);
        let mut list = List::new(states, cells);
        let length =
            transitions.iter().map(|&index| self.orders(index)).fold(0, usize::saturating_add);
        let has_room = list.bytes(length) <= MAX_LIST_BYTES;
        if has_room {
            let worth = STEPS_PER_TABLE + length * STEPS_PER_TRANSITION;
            self.withheld = (MAX_STEPS - self.steps).saturating_sub(worth);
        }
        match Diagram::new(states, cells, &mut self, transitions.clone()) {
            Err(TooLarge) if has_room => (self.steps, self.withheld) = (0, 0),
            diagram => return diagram.map(Compiled::from),
        }
        transitions
            .into_iter()
            .try_for_each(|index| self.list(index, &mut Vec::new(), &mut list))?;
        Ok(Compiled::List(list.into()))
    }

    /// In how many distinct orders the cells of a transition can come.
    fn orders(&self, index: Index) -> usize {
        let Rest { sets, loose_from, .. } = &self.rests.items[index as usize];
        let loose = &sets[usize::from(*loose_from)..];
        let orders = |items: &[Index]| (1..=items.len()).product::<usize>();
        orders(loose) / loose.chunk_by(Index::eq).map(orders).product::<usize>()
    }

    /// Adds to the list each order in which a rest can follow the sets that have been `seen`.
    fn list(
        &mut self,
        index: Index,
        seen: &mut Vec<Index>,
        list: &mut List,
    ) -> Result<(), TooLarge> {
        if self.rests.items[index as usize].sets.is_empty() {
            let inputs = seen.iter().map(|&set| &self.sets.items[set as usize][..]);
            list.push(inputs, self.outcome_of(index));
            return Ok(());
        }
        self.find_ways(index)?;
        for (set, left) in self.ways[index as usize].clone() {
            seen.push(set);
            self.list(left, seen, list)?;
            seen.pop();
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), TooLarge> {
        self.steps += steps;
        if self.steps + self.withheld > MAX_STEPS { Err(TooLarge) } else { Ok(()) }
    }

    fn rest(&mut self, rest: Rest) -> Result<Index, TooLarge> {
        self.spend(STEPS_PER_REST)?;
        let index = self.rests.number(rest);
        self.ways.resize(self.rests.items.len(), Vec::new());
        self.listed_on.resize(self.rests.items.len(), 0);
        Ok(index)
    }

    fn find_ways(&mut self, index: Index) -> Result<(), TooLarge> {
        if !self.ways[index as usize].is_empty() {
            return Ok(());
        }
        let (rest, mut ways) = (self.rests.items[index as usize].clone(), Vec::new());
        let choices = if rest.loose_from == 0 { rest.sets.len() } else { 1 };
        for at in (0..choices).filter(|&at| at == 0 || rest.sets[at] != rest.sets[at - 1]) {
            let mut sets = rest.sets.clone();
            let set = sets.remove(at);
            let left =
                self.rest(Rest { sets, loose_from: rest.loose_from.saturating_sub(1), ..rest })?;
            ways.push((set, left));
        }
        self.ways[index as usize] = ways;
        Ok(())
    }

    fn outcome_of(&self, index: Index) -> u8 {
        self.rests.items[index as usize].outcome
    }

    /// Drops what cannot change the outcome, so that more lists are equal.
    fn tidy(&mut self, list: &mut Vec<Index>) {
        let matches_all = |&index: &Index| {
            let sets = &self.rests.items[index as usize].sets;
            sets.iter().all(|&set| self.sets.items[set as usize].len() == self.states)
        };
        let end = list.iter().position(matches_all).unwrap_or(list.len() - 1);
        let last = list[end];
        list.truncate(end);
        while list.pop_if(|&mut index| self.outcome_of(index) == self.outcome_of(last)).is_some() {}
        self.steps += 1;
        list.retain(|&index| {
            std::mem::replace(&mut self.listed_on[index as usize], self.steps) != self.steps
        });
        let runs = list.chunk_by_mut(|&a, &b| self.outcome_of(a) == self.outcome_of(b));
        runs.for_each(<[Index]>::sort_unstable);
        list.push(last);
        list.shrink_to_fit();
    }
}

impl Decision for Matcher {
    /// The rests that match, in order. The last matches whatever comes.
    type Summary = Vec<Index>;
    type Error = TooLarge;

    fn branch(&mut self, rests: &Vec<Index>, _: usize) -> Result<Vec<Vec<Index>>, TooLarge> {
        let mut lists = vec![Vec::new(); self.states];
        for &index in rests {
            self.find_ways(index)?;
            let mut steps = 0;
            for &(set, left) in &self.ways[index as usize] {
                let states = &self.sets.items[set as usize];
                states.iter().for_each(|&state| lists[usize::from(state)].push(left));
                steps += states.len();
            }
            self.spend(steps)?;
        }
        self.spend(STEPS_PER_BRANCH * self.states)?;
        lists.iter_mut().for_each(|list| self.tidy(list));
        Ok(lists)
    }

    fn outcome(&self, rests: &Vec<Index>) -> u8 {
        self.outcome_of(rests[0])
    }
}

/// Distinct items, in the order in which they came.
struct Numbered<T> {
    items: Vec<T>,
    numbers: FxHashMap<T, Index>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + std::hash::Hash> Numbered<T> {
    fn number(&mut self, item: T) -> Index {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as Index - 1
        })
    }
}
