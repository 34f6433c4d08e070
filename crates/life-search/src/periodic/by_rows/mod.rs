//! Working out what follows from a guess on whole rows, for a narrow spaceship that moves along the sweep.
//!
//! The rows of all generations are settled in one sequence, from the nose, as in David Eppstein's
//! *Searching for Spaceships* (2002). Each has the set of values that it may still take.
//!
//! A row is the result of three rows of the generation before it. In this sequence the upper two
//! come earlier, and the lower one later. So settling a row narrows the set of that *lower* row. The
//! lower rows of successive generations form a chain, in which each must be a possible result of
//! the one before, and a narrowing is passed back along that chain.

mod set;
mod tables;

use std::collections::HashMap;
use std::sync::Arc;

use super::board::{Known, Propagator};
use super::network::{Network, Variable};
use super::sweep::Site;
use crate::logic::{DEAD, LIVE, UNKNOWN};
use set::{Set, Value};
use tables::Tables;

/// The most variables in a row. The table of results then takes up to 128 MiB.
pub(super) const MAX_WIDTH: i32 = 10;

/// The last empty line before the box has lower rows in it, and those of two more lines give it.
const LINES_BEFORE: i32 = 3;

/// A row's ties to the others, by their places in the sequence.
#[derive(Clone, Copy)]
struct Row {
    /// The three rows whose result it is.
    upper: usize,
    middle: usize,
    lower: usize,
    /// `None` outside the box.
    first: Option<Variable>,
}

/// What a row's set was before it was narrowed.
#[derive(Clone)]
struct Change<const N: usize> {
    row: usize,
    set: Set<N>,
}

#[derive(Clone)]
struct ByRows<const N: usize> {
    tables: Arc<Tables<N>>,
    rows: Vec<Row>,
    /// The row of each variable, and its bit there.
    places: Vec<(usize, usize)>,
    sets: Vec<Set<N>>,
    /// The first row that has several values left.
    open: usize,
    /// The first row that lies beyond the far end of the box.
    beyond: usize,
    /// The row after the last that has to be settled.
    end: usize,
    /// The value of each row before the open one.
    values: Vec<Value>,
    changes: Vec<Change<N>>,
    /// For each guess, the moment, the open row and the number of changes before it.
    guesses: Vec<[usize; 3]>,
}

/// `None` if the empty rows outside the box break the rule already.
pub(super) fn start(known: &mut Known, network: &Network) -> Option<Box<dyn Propagator>> {
    let sweep = &network.sweep;
    let width = network.sites.len() / (sweep.length_and_width().0 * sweep.period) as usize;
    match width {
        ..=6 => ByRows::<1>::start(known, network, width),
        7 => ByRows::<2>::start(known, network, width),
        8 => ByRows::<4>::start(known, network, width),
        9 => ByRows::<8>::start(known, network, width),
        _ => ByRows::<16>::start(known, network, width),
    }
}

/// The rows in their sequence, with enough empty ones before and after the box.
fn rows(network: &Network) -> Vec<Row> {
    let sweep = &network.sweep;
    let lines = -LINES_BEFORE..sweep.length_and_width().0 - sweep.drift().0 + 3;
    let depths = lines.start + sweep.drift().0..lines.end;
    let sites = depths.flat_map(|depth| (0..sweep.period).map(move |at| sweep.site(depth, 0, at)));
    let mut sites: Vec<_> = sites.filter(|&site| lines.contains(&sweep.line(site))).collect();
    sites.sort_by_key(|&site| sweep.rank(site));
    let numbers: HashMap<Site, usize> = sites.iter().copied().zip(0..).collect();
    let row = |&site: &Site| {
        let before = sweep.later(site, -1);
        let depth = sweep.depth_and_place(before).0;
        let source = |step| numbers.get(&sweep.site(depth + step, 0, before.generation));
        let [upper, middle, lower] = [-1, 0, 1].map(|step| source(step).copied().unwrap_or(0));
        let first = sweep.index(site).map(|_| network.variable(site));
        Row { upper, middle, lower, first }
    };
    sites.iter().map(row).collect()
}

impl<const N: usize> ByRows<N> {
    fn start(known: &mut Known, network: &Network, width: usize) -> Option<Box<dyn Propagator>> {
        let (rows, period) = (rows(network), network.sweep.period as usize);
        let length = network.sweep.length_and_width().0;
        let (anything, nothing) = (Set::of(0..1 << width), Set::of(0..1));
        let inside = (0..rows.len()).filter(|&row| rows[row].first.is_some());
        let mut by_rows = Self {
            tables: Arc::new(Tables::new(network, width)),
            places: inside.flat_map(|row| (0..width).rev().map(move |bit| (row, bit))).collect(),
            sets: rows.iter().map(|row| row.first.map_or(nothing, |_| anything)).collect(),
            open: (LINES_BEFORE - 1) as usize * period,
            beyond: (LINES_BEFORE + length) as usize * period,
            end: rows.len() - period,
            values: vec![0; rows.len()],
            changes: Vec::new(),
            guesses: Vec::new(),
            rows,
        };
        by_rows.open_next(known)?;
        by_rows.settle(known)?;
        Some(Box::new(by_rows))
    }

    /// `None` if that leaves the row no value.
    fn narrow(&mut self, row: usize, set: Set<N>) -> Option<()> {
        let set = (!set.is_empty()).then_some(set)?;
        self.changes.push(Change { row, set: std::mem::replace(&mut self.sets[row], set) });
        Some(())
    }

    /// Keeps the values of the open row that leave its lower row some value.
    fn open_next(&mut self, known: &mut Known) -> Option<()> {
        let Self { tables, rows, sets, values, .. } = &*self;
        let Row { upper, middle, lower, .. } = rows[self.open];
        let above = [values[upper], values[middle]];
        known.has_met_end |= lower >= self.beyond;
        let candidates = sets[self.open] & tables.results_under(above[0])[above[1]];
        (!candidates.is_empty()).then_some(())?;
        let (mut results, over) = (Set::EMPTY, tables.results_under(values[rows[lower].upper]));
        known.work += sets[rows[lower].middle].visit(|it| results = results | over[it]) / 4;
        let (lower_set, mut kept) = (sets[lower] & results, Set::EMPTY);
        known.work += candidates.visit(|value| {
            if !tables.giving(lower_set, above, value).is_empty() {
                kept.insert(value);
            }
        });
        self.narrow(self.open, kept)?;
        self.narrow(lower, lower_set)
    }

    /// Passes over each row that has one value left, and then sets the variables that are certain.
    fn settle(&mut self, known: &mut Known) -> Option<()> {
        let first = self.open;
        while self.open < self.end {
            let (least, greatest) = self.sets[self.open].ends()?;
            self.values[self.open] = least;
            if least != greatest {
                self.publish(known, self.open, (least ^ greatest).ilog2() as usize + 1);
                break;
            }
            self.pass_back(known)?;
            self.open += 1;
            if self.open < self.end {
                self.open_next(known)?;
            }
        }
        (first..self.open).for_each(|row| self.publish(known, row, 0));
        Some(())
    }

    /// Narrows the open row's lower row to fit its value, and then the chain that leads to that row.
    fn pass_back(&mut self, known: &mut Known) -> Option<()> {
        let Row { upper, middle, lower, .. } = self.rows[self.open];
        let above = [self.values[upper], self.values[middle]];
        let (mut row, mut set) =
            (lower, self.tables.giving(self.sets[lower], above, self.values[self.open]));
        loop {
            known.work += 1;
            if set.is_same(&self.sets[row]) && row != lower {
                return Some(());
            }
            self.narrow(row, set)?;
            let Row { upper, middle, .. } = self.rows[row];
            let (over, mut kept) = (self.tables.results_under(self.values[upper]), Set::EMPTY);
            known.work += self.sets[middle].visit(|value| {
                if !(over[value] & set).is_empty() {
                    kept.insert(value);
                }
            }) / 4;
            (row, set) = (middle, kept);
        }
    }

    /// Sets a row's variables, but for its `unsure` lowest bits.
    fn publish(&self, known: &mut Known, row: usize, unsure: usize) {
        let Some(first) = self.rows[row].first else { return };
        for (variable, bit) in (first..).zip((unsure..self.tables.width).rev()) {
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
        self.guesses.push([known.moment(), self.open, self.changes.len()]);
        known.states[variable as usize] = state;
        known.trail.push(variable);
        known.work += 1;
        let (row, bit) = self.places[variable as usize];
        let set = self.sets[row] & self.tables.with_bit(bit)[usize::from(state == LIVE)];
        self.narrow(row, set).and_then(|()| self.settle(known)).is_some()
    }

    fn rewind(&mut self, known: &mut Known, _: &Network, moment: usize) {
        while let Some([_, open, changes]) = self.guesses.pop_if(|guess| guess[0] >= moment) {
            self.open = open;
            for Change { row, set } in self.changes.drain(changes..).rev() {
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
