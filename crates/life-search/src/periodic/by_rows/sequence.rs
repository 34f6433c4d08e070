//! The rows of all generations, in the order in which they are settled.

use std::collections::HashMap;
use std::ops::Range;

use crate::periodic::network::{Network, Variable};
use crate::periodic::sweep::Site;

/// The empty lines before the box and after it. One sees that nothing is born outside, and the others
/// hold the rows that lead to it.
const EMPTY_LINES: i32 = 3;

/// A row's ties to the others, by their numbers in the sequence.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The three rows whose result it is.
    pub(super) upper: usize,
    pub(super) middle: usize,
    pub(super) lower: usize,
    /// An earlier row, whose middle row this is.
    pub(super) waiting: Option<usize>,
    /// Its variables follow this one. Outside the box it has none.
    pub(super) first: Option<Variable>,
}

#[derive(Clone)]
pub(super) struct Sequence {
    /// How many variables a row has. Under a mirror, they are half of its cells.
    pub(super) width: usize,
    pub(super) rows: Vec<Row>,
    pub(super) to_settle: Range<usize>,
    /// The first row that lies beyond the far end of the box.
    pub(super) beyond: usize,
    /// The row of each variable, and its bit there.
    pub(super) bits: Vec<(usize, usize)>,
}

impl Sequence {
    pub(super) fn of(network: &Network) -> Self {
        let (sweep, length) = (&network.sweep, network.sweep.length());
        let lines = -EMPTY_LINES..length - sweep.drift().0 + EMPTY_LINES;
        let depths = lines.start + sweep.drift().0..lines.end;
        let sites =
            depths.flat_map(|depth| (0..sweep.period).map(move |at| sweep.site(depth, 0, at)));
        let mut sites: Vec<_> = sites.filter(|&site| lines.contains(&sweep.line(site))).collect();
        sites.sort_by_key(|&site| sweep.rank(site));
        let numbers: HashMap<Site, usize> = sites.iter().copied().zip(0..).collect();
        let row = |(number, &site): (usize, &Site)| {
            let before = sweep.later(site, -1);
            let depth = sweep.depth_and_place(before).0;
            let source = |step| numbers.get(&sweep.site(depth + step, 0, before.generation));
            // Only rows at the two ends lack some, and those are never settled.
            let [upper, middle, lower] = [-1, 0, 1].map(|step| source(step).map_or(0, |&it| it));
            let waiting = numbers.get(&sweep.later(site, 1)).copied().filter(|&it| it < number);
            let first = sweep.index(site).map(|_| network.variable(site));
            Row { upper, middle, lower, waiting, first }
        };
        let rows: Vec<_> = sites.iter().enumerate().map(row).collect();
        let start_of = |line: i32| ((line - lines.start) * sweep.period) as usize;
        let width = network.sites.len() / (length * sweep.period) as usize;
        let inside = (0..rows.len()).filter(|&row| rows[row].first.is_some());
        Self {
            width,
            to_settle: start_of(-1)..start_of(lines.end - 2),
            beyond: start_of(length),
            bits: inside.flat_map(|row| (0..width).rev().map(move |bit| (row, bit))).collect(),
            rows,
        }
    }
}
