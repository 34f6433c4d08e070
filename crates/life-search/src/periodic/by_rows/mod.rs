//! Working out what follows from a guess on whole rows. This suits a narrow pattern that does not move
//! sideways.
//!
//! The rows of all generations are settled in one sequence, as in David Eppstein's *Searching for
//! Spaceships* (2002). Each row has the set of values that it may still take.
//!
//! A row is the result of three rows of the generation before it. The upper and middle ones come
//! earlier in the sequence, so settling the result narrows the set of the lower one. The lower rows of
//! successive generations form a *chain*, in which each must be a possible result of the one before.
//! A narrowing is passed back along that chain.
//!
//! In an oscillator, a row of generation 0 comes before its middle row. It *waits* for that row.

mod sequence;
mod set;
mod tables;

use std::sync::Arc;

use super::board::{Known, Propagator};
use super::network::{Network, Variable};
use crate::logic::{DEAD, LIVE, UNKNOWN};
use sequence::{Row, Sequence};
use set::{Set, Value};
use tables::Tables;

/// The most variables in a row. The table of results then takes up to 128 MiB.
pub(super) const MAX_WIDTH: i32 = 10;

/// Looking up so many values takes about as long as setting a variable does by cells.
const VALUES_PER_STEP: u64 = 4;

/// How to take a guess back.
#[derive(Clone)]
struct Before {
    moment: usize,
    open: usize,
    changes: usize,
}

#[derive(Clone)]
struct ByRows<const N: usize> {
    tables: Arc<Tables<N>>,
    sequence: Sequence,
    sets: Vec<Set<N>>,
    /// The first row that is not settled.
    open: usize,
    /// The value of each row that is.
    values: Vec<Value>,
    /// Each row that has been narrowed, with the set that it had.
    changes: Vec<(usize, Set<N>)>,
    guesses: Vec<Before>,
}

/// `None` if the empty rows outside the box break the rule already.
pub(super) fn start(known: &mut Known, network: &Network) -> Option<Box<dyn Propagator>> {
    let sequence = Sequence::of(network);
    match sequence.width {
        ..=6 => ByRows::<1>::start(known, network, sequence),
        7 => ByRows::<2>::start(known, network, sequence),
        8 => ByRows::<4>::start(known, network, sequence),
        9 => ByRows::<8>::start(known, network, sequence),
        _ => ByRows::<16>::start(known, network, sequence),
    }
}

// Each step here gives `None` if it leaves some row no value.
impl<const N: usize> ByRows<N> {
    fn start(
        known: &mut Known,
        network: &Network,
        sequence: Sequence,
    ) -> Option<Box<dyn Propagator>> {
        let (any_row, empty_row) = (Set::of(0..1 << sequence.width), Set::of(0..1));
        let sets = sequence.rows.iter().map(|row| row.first.map_or(empty_row, |_| any_row));
        let mut by_rows = Self {
            tables: Arc::new(Tables::new(network, sequence.width)),
            sets: sets.collect(),
            open: sequence.to_settle.start,
            values: vec![0; sequence.rows.len()],
            changes: Vec::new(),
            guesses: Vec::new(),
            sequence,
        };
        by_rows.prepare_open_row(known)?;
        by_rows.settle(known)?;
        Some(Box::new(by_rows))
    }

    fn narrow(&mut self, row: usize, set: Set<N>) -> Option<()> {
        let set = (!set.is_empty()).then_some(set)?;
        self.changes.push((row, std::mem::replace(&mut self.sets[row], set)));
        Some(())
    }

    /// Those of a row's values that some value of its middle row can lead to.
    #[inline]
    fn reachable(&self, known: &mut Known, row: usize) -> Set<N> {
        let Row { upper, middle, .. } = self.sequence.rows[row];
        if upper >= self.open {
            return self.sets[row];
        }
        let (results, mut all) = (self.tables.results_under(self.values[upper]), Set::EMPTY);
        known.work += self.sets[middle].visit(|value| all = all | results[value]) / VALUES_PER_STEP;
        self.sets[row] & all
    }

    /// Keeps the values of the open row that leave its lower row some value.
    fn prepare_open_row(&mut self, known: &mut Known) -> Option<()> {
        let Row { upper, middle, lower, .. } = self.sequence.rows[self.open];
        known.has_met_end |= lower >= self.sequence.beyond;
        let candidates = self.reachable(known, self.open);
        if middle > self.open || candidates.is_empty() {
            return self.narrow(self.open, candidates);
        }
        let above = [self.values[upper], self.values[middle]];
        let lower_set = self.reachable(known, lower);
        let (kept, tried) =
            candidates.filtered(|value| !self.tables.giving(lower_set, above, value).is_empty());
        known.work += tried;
        self.narrow(self.open, kept)?;
        self.narrow(lower, lower_set)
    }

    /// Passes over each row that has one value left, and then sets the variables that are certain.
    fn settle(&mut self, known: &mut Known) -> Option<()> {
        let first = self.open;
        while self.sequence.to_settle.contains(&self.open) {
            let (row, (least, greatest)) = (self.open, self.sets[self.open].ends()?);
            self.values[row] = least;
            if least != greatest {
                self.publish(known, row, (least ^ greatest).ilog2() as usize + 1);
                break;
            }
            self.open += 1;
            let Row { middle, lower, waiting, .. } = self.sequence.rows[row];
            match middle < row {
                true => self.fit_lower_row(known, row, self.sets[lower])?,
                false => self.pass_back(known, row)?,
            }
            if let Some(waiting) = waiting {
                let lower_set = self.reachable(known, self.sequence.rows[waiting].lower);
                self.fit_lower_row(known, waiting, lower_set)?;
            }
            self.prepare_open_row(known)?;
        }
        (first..self.open).for_each(|row| self.publish(known, row, 0));
        Some(())
    }

    /// Leaves a settled row's lower row with those of these values that give it.
    fn fit_lower_row(&mut self, known: &mut Known, row: usize, lower_set: Set<N>) -> Option<()> {
        let Row { upper, middle, lower, .. } = self.sequence.rows[row];
        let above = [self.values[upper], self.values[middle]];
        self.narrow(lower, self.tables.giving(lower_set, above, self.values[row]))?;
        self.pass_back(known, lower)
    }

    /// Narrows the chain that leads to this row.
    fn pass_back(&mut self, known: &mut Known, mut row: usize) -> Option<()> {
        loop {
            let Row { upper, middle, .. } = self.sequence.rows[row];
            if upper >= self.open {
                return Some(());
            }
            let (results, set) = (self.tables.results_under(self.values[upper]), self.sets[row]);
            let (kept, tried) =
                self.sets[middle].filtered(|value| !(results[value] & set).is_empty());
            known.work += 1 + tried / VALUES_PER_STEP;
            if kept.is_same(&self.sets[middle]) {
                return Some(());
            }
            self.narrow(middle, kept)?;
            row = middle;
        }
    }

    /// Sets a row's variables, but for its `unsure` lowest bits.
    fn publish(&self, known: &mut Known, row: usize, unsure: usize) {
        let Some(first) = self.sequence.rows[row].first else { return };
        for (variable, bit) in (first..).zip((unsure..self.sequence.width).rev()) {
            let state = &mut known.states[variable as usize];
            if *state == UNKNOWN {
                *state = DEAD + (self.values[row] >> bit & 1) as u8;
                known.trail.push(variable);
            }
        }
    }
}

impl<const N: usize> Propagator for ByRows<N> {
    fn assume(
        &mut self,
        known: &mut Known,
        _: &Network,
        (variable, state): (Variable, u8),
    ) -> bool {
        let (moment, open, changes) = (known.moment(), self.open, self.changes.len());
        self.guesses.push(Before { moment, open, changes });
        known.states[variable as usize] = state;
        known.trail.push(variable);
        known.work += 1;
        let (row, bit) = self.sequence.bits[variable as usize];
        let set = self.sets[row] & self.tables.with_bit(bit)[usize::from(state == LIVE)];
        self.narrow(row, set).and_then(|()| self.settle(known)).is_some()
    }

    fn rewind(&mut self, known: &mut Known, _: &Network, moment: usize) {
        while let Some(Before { open, changes, .. }) = self.guesses.pop_if(|it| it.moment >= moment)
        {
            self.open = open;
            for (row, set) in self.changes.drain(changes..).rev() {
                self.sets[row] = set;
            }
        }
        for variable in known.trail.drain(moment..) {
            known.states[variable as usize] = UNKNOWN;
        }
    }

    fn copy(&self) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }
}

#[cfg(test)]
mod tests {
    use automata_core::RuleSpec;

    use super::*;
    use crate::Symmetry;
    use crate::periodic::board::Board;
    use crate::periodic::part::Part;
    use crate::periodic::sweep::{Order, Sweep};
    use crate::periodic::walker::{Ground, Walker};
    use crate::periodic::{Cells, Search, Wanted};

    fn all_solutions(search: &Search, order: Order) -> Vec<Cells> {
        let mut sweep = Sweep::of(search, 0);
        sweep.order = order;
        let network = Network::new(search, sweep, search.logic().unwrap());
        let mut ground = Ground::new(search, network, Wanted::All, DEAD);
        ground.memo.suit(0);
        ground.budget = i64::MAX.into();
        let mut walker = Walker::new(Board::new(&ground.network).unwrap());
        let mut found = walker.walk(&ground, &Part::default()).found;
        found.sort();
        found
    }

    /// Each size of set is code of its own, and most are too wide for the naive twin.
    #[test]
    fn rows_of_every_width_agree_with_cells() {
        for width in 5..=MAX_WIDTH as usize {
            let mirrored = |width| Search::new(width, 9, 2).with_symmetry(Symmetry::LeftRight);
            for (search, rule) in [
                (Search::new(width, 8, 3).with_shift(0, -1), "B34/S34"),
                (mirrored(2 * width - width % 2).with_shift(0, 1), "B2ce3ai/S23"),
            ] {
                let search = search.with_rule(rule.parse::<RuleSpec>().unwrap());
                let found = all_solutions(&search, Order::Rows);
                assert!(!found.is_empty(), "{search:?}");
                assert_eq!(found, all_solutions(&search, Order::Lines), "{search:?}");
            }
        }
    }
}
