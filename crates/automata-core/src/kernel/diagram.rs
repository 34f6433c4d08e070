//! Walking a small decision diagram for a whole vector of cells, by byte shuffles.

use super::backend::Job;
use super::{Backend, Vector};

/// For each of nine cells in turn: from a node, or-ed with the cell's state, to the next node.
/// The last gives the answer.
pub(crate) type Diagram = [[u8; 64]; 9];

/// Whether a shuffle is one instruction, or a few. If not, a flat table is faster.
pub(crate) fn has_shuffles() -> bool {
    Backend::chosen().abilities().page > 0
}

/// Gives `answers[x]` for the states `cells[..][x]`. Its length is a multiple of 64.
pub(crate) fn walk_diagram(diagram: &Diagram, cells: [&[u8]; 9], answers: &mut [u8]) {
    Backend::chosen().run(Walk { diagram, cells, answers });
}

struct Walk<'a> {
    diagram: &'a Diagram,
    cells: [&'a [u8]; 9],
    answers: &'a mut [u8],
}

impl Job for Walk<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { cells, answers, .. } = self;
        let (diagram, length) = (*self.diagram, answers.len());
        assert!(cells.iter().all(|states| states.len() >= length));
        for (at, answers) in answers.chunks_exact_mut(V::BYTES).enumerate() {
            let mut node = V::zero();
            for level in 0..9 {
                let states = V::load_bytes(&cells[level][at * V::BYTES..]);
                node = (node | states).look_up(&diagram[level]);
            }
            node.store_bytes(answers);
        }
    }
}
