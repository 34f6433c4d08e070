//! The rule as it applies to whole rows: an upper, a middle and a lower row give a result.
//!
//! A *padded* row has two more cells at either end, which lie outside the box or beyond its mirror.
//! *Column* `n` looks at bits `n` to `n + 2` of the three rows, and gives bit `n + 1` of the result.

use std::sync::OnceLock;

use super::set::{Set, Value};
use crate::logic::offset;
use crate::periodic::network::Network;

pub(super) struct Tables<const N: usize> {
    width: usize,
    padded: Vec<u16>,
    /// The next state, for three cells each of the upper, the middle and the lower row.
    next: [bool; 512],
    columns: Vec<Column<N>>,
    /// For each upper row, what [`results_under`](Self::results_under) gives.
    results: Vec<OnceLock<Vec<Set<N>>>>,
}

struct Column<const N: usize> {
    /// The rows whose middle cell in this column is dead, and those in which it is live.
    with_state: [Set<N>; 2],
    /// The same for each three cells of a lower row, but empty if no row can have those here.
    outcomes: [[Set<N>; 2]; 8],
    /// The lower rows that fit the upper and middle rows' cells, for a dead and for a live result.
    fitting: [[Set<N>; 2]; 64],
}

impl<const N: usize> Tables<N> {
    pub(super) fn new(network: &Network, width: usize) -> Self {
        let (padded, next) = (padded_rows(network, width), next_states(network));
        let column = |column: usize| {
            let rows = |mask: usize, cells: usize| {
                let has_cells = |&row: &Value| usize::from(padded[row]) >> column & mask == cells;
                Set::of((0..1 << width).filter(has_cells))
            };
            let with_cells: [_; 8] = std::array::from_fn(|cells| rows(0b111, cells));
            let fitting = |above: usize, is_live| {
                let lower = (0..8).filter(|lower| next[above << 3 | lower] == is_live);
                lower.fold(Set::EMPTY, |all, lower| all | with_cells[lower])
            };
            let with_state = [rows(0b010, 0), rows(0b010, 0b010)];
            Column {
                with_state,
                outcomes: with_cells
                    .map(|rows| if rows.is_empty() { [rows; 2] } else { with_state }),
                fitting: std::array::from_fn(|above| [false, true].map(|it| fitting(above, it))),
            }
        };
        let columns = (0..width + 2).map(column).collect();
        Self { width, padded, next, columns, results: vec![OnceLock::new(); 1 << width] }
    }

    /// The rows that have a dead cell at this bit, and those that have a live one.
    pub(super) fn with_bit(&self, bit: usize) -> &[Set<N>; 2] {
        &self.columns[bit + 1].with_state
    }

    /// Those of the `lower` rows that give this result.
    #[inline]
    pub(super) fn giving(&self, mut lower: Set<N>, above: [Value; 2], result: Value) -> Set<N> {
        let ([mut upper, mut middle], mut result) =
            (above.map(|row| self.pad(row)), self.pad(result));
        for column in &self.columns {
            lower = lower & column.fitting[(upper & 7) << 3 | middle & 7][result >> 1 & 1];
            (upper, middle, result) = (upper >> 1, middle >> 1, result >> 1);
        }
        lower
    }

    /// For each middle row under this one, the results that some lower row gives.
    pub(super) fn results_under(&self, upper: Value) -> &[Set<N>] {
        self.results[upper].get_or_init(|| self.find_results(self.pad(upper)))
    }

    fn pad(&self, row: Value) -> usize {
        usize::from(self.padded[row])
    }

    /// Goes through the columns from the highest. After each, it has the results that are still
    /// possible, for each state of the lower row's last two cells.
    fn find_results(&self, upper: usize) -> Vec<Set<N>> {
        let mut after = vec![[Set::EMPTY; 4]; self.columns.len() + 1];
        after[self.columns.len()][0] = Set::of(0..1 << self.width);
        let mut previous = usize::from(u16::MAX);
        let results = |middle: usize| {
            // The columns in which this middle row is the same as the last need no new work.
            let changed = (std::mem::replace(&mut previous, middle) ^ middle).ilog2() as usize;
            for (at, column) in self.columns.iter().enumerate().take(changed + 1).rev() {
                let next = &self.next[(upper >> at & 7) << 6 | (middle >> at & 7) << 3..][..8];
                for last in 0..4 {
                    let through = |lower: usize| {
                        after[at + 1][lower >> 1] & column.outcomes[lower][usize::from(next[lower])]
                    };
                    after[at][last] = through(last) | through(4 | last);
                }
            }
            after[0][0] | after[0][1] | after[0][2] | after[0][3]
        };
        self.padded.iter().map(|&middle| usize::from(middle)).map(results).collect()
    }
}

/// Bit 2 of a padded row is its last variable, and the places fall as the bits rise.
fn padded_rows(network: &Network, width: usize) -> Vec<u16> {
    let variable = |place| network.variable(network.sweep.site(0, place, 0));
    let bit_at = |place| {
        let is_inside = variable(place) != network.outside();
        is_inside.then(|| width - 1 - (variable(place) - variable(0)) as usize)
    };
    let bits: Vec<_> = (-2..width as i32 + 2).map(bit_at).collect();
    let cells = |row: u16| bits.iter().map(move |bit| bit.map_or(0, |bit| row >> bit & 1));
    (0..1 << width).map(|row| cells(row).fold(0, |padded, cell| padded << 1 | cell)).collect()
}

/// The rule, turned to the direction of the sweep.
fn next_states(network: &Network) -> [bool; 512] {
    let bits: [_; 9] = std::array::from_fn(|member| {
        let (dx, dy) = offset(member);
        let (depth, place) =
            network.sweep.depth_and_place(network.sweep.site(0, 0, 0).moved(dx, dy));
        4 - 3 * depth - place
    });
    std::array::from_fn(|cells| {
        network.logic.next
            [bits.iter().rev().fold(0, |members, bit| members << 1 | cells >> bit & 1)]
    })
}
