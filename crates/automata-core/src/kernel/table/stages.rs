//! Walking a decision diagram several levels at a time: a large one in two or three look-ups a
//! cell, and a small one in a single look-up.

use super::Level;
use crate::kernel::backend::Job;
use crate::kernel::{Vector, Window};

/// The states of a stage's cells make one 16-bit number, which is worked out in vectors.
const MAX_BRANCHES: usize = 1 << 16;
/// A pattern meets few of a table's entries, so a large one costs little more than filling it.
const MAX_ENTRIES: usize = 1 << 20;
/// What a further stage costs, in entries that would take as long to fill on a typical run.
const ENTRIES_PER_STAGE: usize = 1 << 19;
/// The most cells that go through the stages together.
const RUN: usize = 256;

pub(super) struct Stages {
    pub(super) stages: Vec<Stage>,
    pub(super) sees_corners: bool,
}

pub(super) struct Stage {
    states: u16,
    cells: Vec<(usize, usize)>,
    /// Each entry is where the next stage's entries for its node begin.
    pub(super) entries: Vec<u32>,
}

impl Stages {
    pub(super) fn new(levels: &[Level], states: u16, lengths: &[usize]) -> Self {
        let (count, mut first) = (usize::from(states), 0);
        let stage = |(at, &length): (usize, &usize)| {
            let group = &levels[first..first + length];
            first += length;
            let mut entries = group[0].branches.clone();
            for level in &group[1..] {
                let branches = |&node: &u32| &level.branches[node as usize * count..][..count];
                entries = entries.iter().flat_map(branches).copied().collect();
            }
            let next_width = lengths.get(at + 1).map_or(1, |&length| count.pow(length as u32));
            entries.iter_mut().for_each(|entry| *entry *= next_width as u32);
            Stage { states, cells: group.iter().map(|level| level.cell).collect(), entries }
        };
        let sees_corners = levels.iter().any(|&Level { cell: (x, y), .. }| x != 1 && y != 1);
        Self { stages: lengths.iter().enumerate().map(stage).collect(), sees_corners }
    }
}

impl Stage {
    /// For each of `count` 3x3 squares in a row, the states of this stage's cells as one number.
    /// `count` is a constant of at most 64, and at least half a vector.
    #[inline(always)]
    pub(super) fn find_branches<V: Vector>(
        &self,
        cells: &[u8],
        stride: usize,
        count: usize,
        branches: &mut [u8],
    ) {
        let (radix, lanes) = (V::splat_lanes::<2>(self.states.into()), V::BYTES / 2);
        let mut numbers = [V::zero(); 8];
        for &(column, row) in &self.cells {
            let first = row * stride + column;
            let cells = &cells[first..first + count];
            for at in 0..count / lanes {
                let digits = V::widen::<2>(&cells[at * lanes..]);
                numbers[at] = numbers[at].times::<2>(radix).plus::<2>(digits);
            }
        }
        for at in 0..count / lanes {
            numbers[at].store_bytes(&mut branches[at * V::BYTES..]);
        }
    }
}

/// Among a stage's entries, the node for the next stage, or after the last the new state.
#[inline(always)]
pub(super) fn entry(entries: &[u32], node: u32, branch: &[u8; 2]) -> u32 {
    entries[node as usize + usize::from(u16::from_le_bytes(*branch))]
}

/// About how many nanoseconds a cell takes.
pub(super) fn cost(stages: usize) -> f64 {
    0.1 + 0.3 * stages as f64
}

/// How many levels each stage takes, so that there are few stages and few entries.
pub(super) fn plan(levels: &[Level], states: usize) -> Vec<usize> {
    // For the levels from each one on: the least cost, and the lengths that reach it.
    let mut best = vec![(0, Vec::new()); levels.len() + 1];
    for first in (0..levels.len()).rev() {
        let choices = (1..=levels.len() - first).map_while(|length| {
            let more_branches = states.checked_pow(length as u32 - 1)?;
            let entries = levels[first].branches.len().checked_mul(more_branches)?;
            let fits = entries <= MAX_ENTRIES && more_branches * states <= MAX_BRANCHES;
            let (rest, lengths) = &best[first + length];
            (fits || length == 1)
                .then(|| (entries + ENTRIES_PER_STAGE + rest, [&[length][..], lengths].concat()))
        });
        best[first] = choices.min().expect("a stage can have one level");
    }
    best.swap_remove(0).1
}

pub(super) struct Step<'a> {
    pub(super) stages: &'a Stages,
    pub(super) window: Window<'a>,
    pub(super) next: &'a mut [u8],
}

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { stages: Stages { stages, .. }, window, next } = self;
        let Window { cells, stride, width, height, .. } = window;
        // Rows with little between them are taken as one.
        let (rows, length) =
            if 2 * width >= stride { (1, (height - 1) * stride + width) } else { (height, width) };
        let (mut branches, mut nodes) = ([0; 2 * RUN], [0_u32; RUN]);
        for (y, x) in (0..rows).flat_map(|y| (0..length).step_by(RUN).map(move |x| (y, x))) {
            let (first, count) = (y * stride + x, RUN.min(length - x));
            for (number, stage) in stages.iter().enumerate() {
                for at in (0..count).step_by(V::BYTES) {
                    let (cells, branches) = (&cells[first + at..], &mut branches[2 * at..]);
                    stage.find_branches::<V>(cells, stride, V::BYTES, branches);
                }
                let entries = &stage.entries[..];
                let entry = |node, branch| entry(entries, node, branch);
                let pairs = nodes[..count].iter_mut().zip(branches.as_chunks().0);
                let states = &mut next[first..][..count];
                match (number == 0, number + 1 == stages.len()) {
                    (true, true) => pairs
                        .zip(states)
                        .for_each(|((_, branch), state)| *state = entry(0, branch) as u8),
                    (true, false) => pairs.for_each(|(node, branch)| *node = entry(0, branch)),
                    (false, false) => pairs.for_each(|(node, branch)| *node = entry(*node, branch)),
                    (false, true) => pairs
                        .zip(states)
                        .for_each(|((node, branch), state)| *state = entry(*node, branch) as u8),
                }
            }
        }
    }
}
