//! Several generations of a small square, with a look-up only for the cells beside a change.
//!
//! Most of a circuit stands still, so this does a fraction of the work of stepping every cell.

use super::stages::{Stage, Stages};
use crate::kernel::backend::Job;
use crate::kernel::{SLACK, Vector};

const SIDE: usize = 16;
const AREA: usize = SIDE * SIDE;
/// From the top left of a cell's 3x3 square to the cell.
const TO_CENTRE: usize = SIDE + 1;

/// 16x16 cells of a byte each, row by row.
pub(crate) type SmallSquare = [u8; AREA + SLACK];

/// A bit for each cell, so a word has four rows.
type Marks = [u64; AREA / 64];

/// It leaves the middle 8x8 cells of the first square right, for up to four generations.
pub(super) struct Advance<'a> {
    pub(super) stages: &'a Stages,
    /// The cells, and working space.
    pub(super) squares: &'a mut [SmallSquare; 2],
    pub(super) generations: usize,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { stages, squares: [cells, before], generations } = self;
        let mut branches = [[0; 2 * 64]; 9];
        // Empty space stays empty, so it serves as the generation before the first.
        before[..AREA].fill(0);
        for to_go in (0..generations).rev() {
            let changed = differences::<V>(cells, before);
            before[..AREA].copy_from_slice(&cells[..AREA]);
            let near = squares_with(changed, stages.sees_corners);
            for (word, (near, needed)) in near.into_iter().zip(NEEDED[to_go]).enumerate() {
                let (first, due) = (64 * word, near & needed);
                if due == 0 {
                    continue;
                }
                for (stage, branches) in stages.stages.iter().zip(&mut branches) {
                    stage.find_branches::<V>(&before[first..], SIDE, 64, branches);
                }
                let next = &mut cells[first + TO_CENTRE..][..64];
                // The usual numbers of stages get loops of their own, which are unrolled.
                match &stages.stages[..] {
                    two @ [_, _] => look_up(two, &branches, due, next),
                    three @ [_, _, _] => look_up(three, &branches, due, next),
                    four @ [_, _, _, _] => look_up(four, &branches, due, next),
                    stages => look_up(stages, &branches, due, next),
                }
            }
        }
    }
}

/// Writes the next state of each of 64 cells that is `due`.
#[inline(always)]
fn look_up(stages: &[Stage], branches: &[[u8; 2 * 64]; 9], mut due: u64, next: &mut [u8]) {
    while due != 0 {
        let at = due.trailing_zeros() as usize;
        let mut node = 0;
        for (stage, branches) in stages.iter().zip(branches) {
            node = stage.entry(node, &branches.as_chunks().0[at]);
        }
        next[at] = node as u8;
        due &= due - 1;
    }
}

#[inline(always)]
fn differences<V: Vector>(first: &SmallSquare, second: &SmallSquare) -> Marks {
    let mut marks = Marks::default();
    for at in (0..AREA).step_by(V::BYTES) {
        let difference = V::load_bytes(&first[at..]) ^ V::load_bytes(&second[at..]);
        marks[at / 64] |= difference.bytes_not_zero() << (at % 64);
    }
    marks
}

/// The top left of each 3x3 square that has a marked cell.
#[inline(always)]
fn squares_with(marks: Marks, with_corners: bool) -> Marks {
    let rows = marks.map(|word| word | word >> 1 | word >> 2);
    let outer_rows = if with_corners { rows } else { marks.map(|word| word >> 1) };
    std::array::from_fn(|at| {
        let below = |words: Marks, rows: usize| {
            words[at] >> (SIDE * rows) | words.get(at + 1).unwrap_or(&0) << (64 - SIDE * rows)
        };
        outer_rows[at] | below(rows, 1) | below(outer_rows, 2)
    })
}

/// The 3x3 squares that the middle depends on, by how many generations are to follow.
const NEEDED: [Marks; 4] = {
    let mut needed = [[0; AREA / 64]; 4];
    let mut to_go = 0;
    while to_go < 4 {
        let (first, side) = (3 - to_go, SIDE / 2 + 2 * to_go);
        let mut y = first;
        while y < first + side {
            needed[to_go][y / 4] |= ((1 << side) - 1) << (y % 4 * SIDE + first);
            y += 1;
        }
        to_go += 1;
    }
    needed
};
