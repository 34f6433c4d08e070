//! Several generations of some small squares, with a look-up only for the cells beside a change.
//!
//! Most of a circuit stands still, so this does a fraction of the work of stepping every cell.
//! Each generation waits for the one before, so several squares take theirs together.

use super::stages::{Stage, Stages, entry};
use crate::kernel::backend::Job;
use crate::kernel::{SLACK, Vector};

const SIDE: usize = 16;
const AREA: usize = SIDE * SIDE;
/// From the top left of a cell's 3x3 square to the cell.
const TO_CENTRE: usize = SIDE + 1;

/// The squares that go through the generations together.
const TOGETHER: usize = 16;

/// A bit for each cell, so a word has four rows.
type Marks = [u64; AREA / 64];

/// See [`Walk::advance_middles`](super::Walk::advance_middles).
pub(super) struct Advance<'a> {
    pub(super) stages: &'a Stages,
    pub(super) cells: &'a mut [u8],
    pub(super) spare: &'a mut [u8],
    pub(super) generations: usize,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { stages, cells, spare: before, generations } = self;
        let length = cells.len() - SLACK;
        // Each word of marks that has any, after the place of its first cell.
        let (mut words, mut branches) = ([(0, 0); 4 * TOGETHER], [[0; 2 * 64]; 9]);
        for start in (0..length).step_by(TOGETHER * AREA) {
            let (cells, length) = (&mut cells[start..], (length - start).min(TOGETHER * AREA));
            // Empty space stays empty, so it serves as the generation before the first.
            before[..length].fill(0);
            for to_go in (0..generations).rev() {
                let mut count = 0;
                for square in (0..length).step_by(AREA) {
                    let changed = catch_up::<V>(&mut before[square..], &cells[square..]);
                    let near = squares_with(changed, stages.sees_corners);
                    for word in 0..4 {
                        words[count] = (square + 64 * word, near[word] & NEEDED[to_go][word]);
                        count += usize::from(words[count].1 != 0);
                    }
                }
                let (stages, words, room) = (&stages.stages[..], &words[..count], &mut branches);
                // The usual numbers of stages get loops of their own, which are unrolled.
                match stages.len() {
                    2 => look_up::<V, 2>(stages, words, before, cells, room),
                    3 => look_up::<V, 3>(stages, words, before, cells, room),
                    _ => look_up::<V, 9>(stages, words, before, cells, room),
                }
            }
        }
    }
}

/// Writes the next state of each cell that is marked in one of the `words`.
#[inline(always)]
fn look_up<V: Vector, const MOST_STAGES: usize>(
    stages: &[Stage],
    words: &[(usize, u64)],
    cells: &[u8],
    next: &mut [u8],
    branches: &mut [[u8; 2 * 64]; 9],
) {
    // These stay in registers, where the stages' own fields would be read again after each store.
    let mut tables = [&[][..]; MOST_STAGES];
    tables.iter_mut().zip(stages).for_each(|(table, stage)| *table = &stage.entries);
    for &(first, mut due) in words {
        for (stage, branches) in stages.iter().zip(&mut *branches) {
            stage.find_branches::<V>(&cells[first..], SIDE, 64, branches);
        }
        let next = &mut next[first + TO_CENTRE..][..64];
        while due != 0 {
            let (at, mut node) = (due.trailing_zeros() as usize, 0);
            for (entries, branches) in tables.iter().zip(&*branches).take(stages.len()) {
                node = entry(entries, node, &branches.as_chunks().0[at]);
            }
            next[at] = node as u8;
            due &= due - 1;
        }
    }
}

/// Copies a square over an older one, and marks the cells in which they differed.
#[inline(always)]
fn catch_up<V: Vector>(old: &mut [u8], new: &[u8]) -> Marks {
    let (mut marks, old, new) = (Marks::default(), &mut old[..AREA], &new[..AREA]);
    for at in (0..AREA).step_by(V::BYTES) {
        let cells = V::load_bytes(&new[at..]);
        marks[at / 64] |= (cells ^ V::load_bytes(&old[at..])).bytes_not_zero() << (at % 64);
        cells.store_bytes(&mut old[at..]);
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
