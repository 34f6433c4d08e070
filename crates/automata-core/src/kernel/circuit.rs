//! Any two-state rule as a binary decision diagram, run as a list of multiplexers.

use std::mem::MaybeUninit;

use super::logic::{Logic, Row};
use super::{Table, Vector};

/// Wires 0 and 1 are constants, the next nine are the cells, and each gate adds one.
const FIRST_CELL: usize = 2;
const FIRST_GATE: usize = FIRST_CELL + 9;
/// A diagram over nine cells has at most 141 gates, so a byte names any wire.
const WIRES: usize = 256;

/// A multiplexer, as the wires of its condition and its two choices.
type Gate = [u8; 3];

#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    /// Each reads only wires that come before its own.
    gates: Vec<Gate>,
    output: u8,
}

impl Circuit {
    /// The size of a diagram depends on the order in which it asks about the cells, so this
    /// swaps cells in that order for as long as it helps.
    pub(super) fn compile(table: &Table) -> Self {
        let mut order = [0, 1, 2, 5, 8, 7, 6, 3, 4];
        let mut best = Self::in_order(table, &order);
        loop {
            let before = best.gates.len();
            for (first, second) in
                (0..9).flat_map(|first| (0..first).map(move |second| (first, second)))
            {
                order.swap(first, second);
                let other = Self::in_order(table, &order);
                if other.gates.len() < best.gates.len() {
                    best = other;
                } else {
                    order.swap(first, second);
                }
            }
            if best.gates.len() == before {
                return best;
            }
        }
    }

    pub(super) fn gate_count(&self) -> usize {
        self.gates.len()
    }

    /// Builds a layer for each cell, from the outcomes up. Gates of one layer do not wait for
    /// one another, so the processor overlaps them.
    fn in_order(table: &Table, order: &[usize; 9]) -> Self {
        let cells = |case: usize| (0..9).map(|bit| (case >> bit & 1) << order[bit]).sum();
        let mut wires: Vec<u8> = (0..512).map(|case| table.get(cells(case)).into()).collect();
        let mut gates = Vec::new();
        for cell in order {
            let condition = (FIRST_CELL + cell) as u8;
            let layer = gates.len();
            let wire = |&[no, yes]: &[u8; 2]| match (no, yes) {
                _ if no == yes => no,
                (0, 1) => condition,
                _ => {
                    let gate = [condition, yes, no];
                    let known = (layer..gates.len()).find(|&at| gates[at] == gate);
                    let at = known.unwrap_or_else(|| {
                        gates.push(gate);
                        gates.len() - 1
                    });
                    u8::try_from(FIRST_GATE + at).expect("nine cells need at most 141 gates")
                }
            };
            wires = wires.as_chunks().0.iter().map(wire).collect();
        }
        Self { gates, output: wires[0] }
    }
}

impl Logic for &Circuit {
    #[inline(always)]
    fn next<V: Vector>(self, above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> V {
        let mut wires = [const { MaybeUninit::<V>::uninit() }; WIRES];
        wires[0].write(V::zero());
        wires[1].write(!V::zero());
        for (at, row) in [below, middle, above].into_iter().enumerate() {
            wires[FIRST_CELL + 3 * at].write(row.east);
            wires[FIRST_CELL + 3 * at + 1].write(row.centre);
            wires[FIRST_CELL + 3 * at + 2].write(row.west);
        }
        for (&[condition, yes, no], wire) in self.gates.iter().zip(FIRST_GATE..WIRES) {
            // SAFETY: a gate reads only wires before its own, and those have been written.
            let value = unsafe {
                let condition = wires[usize::from(condition)].assume_init();
                condition.select(
                    wires[usize::from(yes)].assume_init(),
                    wires[usize::from(no)].assume_init(),
                )
            };
            wires[wire].write(value);
        }
        // SAFETY: the output is a constant, a cell or a gate, and all have been written.
        unsafe { wires[usize::from(self.output)].assume_init() }
    }
}
