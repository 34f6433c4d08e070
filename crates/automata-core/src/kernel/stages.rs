//! Walking a decision diagram several levels at a time: a large one in two or three look-ups a
//! cell, and a small one in a single look-up.

use super::backend::Job;
use super::window::Window;
use super::{Backend, Vector};

/// The states of a stage's cells make one 16-bit number, which is worked out in vectors.
const MAX_BRANCHES: usize = 1 << 16;
/// A pattern meets few of a table's entries, so a large one costs little more than filling it.
const MAX_ENTRIES: usize = 1 << 20;
/// What a further stage costs, in entries that would take as long to fill on a typical run.
const ENTRIES_PER_STAGE: usize = 1 << 19;
const LANES: usize = 32;

/// One step of a decision: which cell is looked at, and what follows from each node and state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Level {
    /// The cell's column and row in the 3x3 square.
    pub(crate) cell: (usize, usize),
    /// At `node * states + state`: a node of the next level, or after the last the new state.
    pub(crate) branches: Vec<u32>,
}

pub(crate) struct Stages {
    states: u16,
    stages: Vec<Stage>,
}

struct Stage {
    cells: Vec<(usize, usize)>,
    /// Each entry is where the next stage's entries for its node begin.
    entries: Vec<u32>,
}

impl Stages {
    pub(crate) fn new(levels: &[Level], states: u16) -> Self {
        let (count, mut first) = (usize::from(states), 0);
        let lengths = plan(levels, count);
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
            Stage { cells: group.iter().map(|level| level.cell).collect(), entries }
        };
        Self { states, stages: lengths.iter().enumerate().map(stage).collect() }
    }

    /// The look-ups for each cell.
    pub(crate) fn len(&self) -> usize {
        self.stages.len()
    }

    /// Writes the next states of the window's cells, which must all be states of the rule.
    #[inline]
    pub(crate) fn step(&self, backend: Backend, window: Window<'_>, next: &mut [u8]) {
        backend.run(Step { stages: self, window, next });
    }
}

/// How many levels each stage takes, so that there are few stages and few entries.
fn plan(levels: &[Level], states: usize) -> Vec<usize> {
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

struct Step<'a> {
    stages: &'a Stages,
    window: Window<'a>,
    next: &'a mut [u8],
}

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { stages: Stages { states, stages }, window, next } = self;
        let Window { cells, stride, width, height, .. } = window;
        for y in 0..height {
            for x in (0..width).step_by(LANES) {
                let (at, lanes) = (y * stride + x, LANES.min(width - x));
                let mut nodes = [0_u32; LANES];
                for stage in stages {
                    let mut branches = [0_u16; LANES];
                    for &(column, row) in &stage.cells {
                        let run = &cells[at + row * stride + column..][..LANES];
                        for (branch, &state) in branches.iter_mut().zip(run) {
                            *branch = branch.wrapping_mul(*states).wrapping_add(state.into());
                        }
                    }
                    for (node, &branch) in nodes[..lanes].iter_mut().zip(&branches) {
                        *node = stage.entries[*node as usize + usize::from(branch)];
                    }
                }
                for (state, node) in next[at..][..LANES].iter_mut().zip(nodes) {
                    *state = node as u8;
                }
            }
        }
    }
}
