//! The one form to which every table compiles: a decision diagram, which looks at a cell a level.

use std::hash::Hash;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::kernel::{Backend, Level, Walk};

/// A cell's column and row in the 3x3 square.
pub(crate) type Cell = (usize, usize);

pub(crate) const CENTRE: Cell = (1, 1);
pub(crate) const NORTH: Cell = (1, 0);
pub(crate) const EAST: Cell = (2, 1);
pub(crate) const SOUTH: Cell = (1, 2);
pub(crate) const WEST: Cell = (0, 1);
pub(crate) const NORTH_EAST: Cell = (2, 0);
pub(crate) const SOUTH_EAST: Cell = (2, 2);
pub(crate) const SOUTH_WEST: Cell = (0, 2);
pub(crate) const NORTH_WEST: Cell = (0, 0);

/// Equal parts are kept once. Each level's nodes are numbered from 0, and the first has one.
pub(crate) struct Diagram {
    pub(crate) states: u16,
    pub(crate) levels: Vec<Level>,
    walk: OnceLock<Walk>,
}

impl PartialEq for Diagram {
    fn eq(&self, other: &Self) -> bool {
        (self.states, &self.levels) == (other.states, &other.levels)
    }
}

impl Eq for Diagram {}

/// A rule that makes up its mind a cell at a time.
pub(crate) trait Decision {
    /// What matters about the cells so far. The fewer there are, the quicker the compiling.
    type Summary: Hash + Eq;
    type Error;

    /// The summary for each state of the next cell, when `depth` cells have been seen.
    fn branch(
        &mut self,
        summary: &Self::Summary,
        depth: usize,
    ) -> Result<Vec<Self::Summary>, Self::Error>;

    fn outcome(&self, summary: &Self::Summary) -> u8;
}

impl Diagram {
    pub(crate) fn new<D: Decision>(
        states: u16,
        cells: &[Cell],
        decision: &mut D,
        start: D::Summary,
    ) -> Result<Self, D::Error> {
        let draft = |&cell| Draft {
            level: Level { cell, branches: Vec::new() },
            by_summary: FxHashMap::default(),
            by_branches: FxHashMap::default(),
        };
        let mut drafts: Vec<_> = cells.iter().map(draft).collect();
        node(&mut drafts, 0, decision, start)?;
        let levels = drafts.into_iter().map(|draft| draft.level).collect();
        Ok(Self { states, levels, walk: OnceLock::new() })
    }

    /// From a fold over the cells: `see` takes a summary, the number of cells seen, and a state.
    pub(crate) fn folding<S: Hash + Eq>(
        states: u16,
        cells: &[Cell],
        start: S,
        see: impl Fn(&S, usize, u8) -> S,
        outcome: impl Fn(&S) -> u8,
    ) -> Self {
        let mut fold = Fold { states, see: &see, outcome: &outcome };
        let Ok(diagram) = Self::new(states, cells, &mut fold, start);
        diagram
    }

    /// The form that the kernel steps.
    pub(crate) fn walk(&self) -> &Walk {
        self.walk.get_or_init(|| Walk::new(Backend::chosen(), &self.levels, self.states))
    }

    /// Where a node leads, from the level at `depth`.
    pub(crate) fn child(&self, depth: usize, node: u32, state: u8) -> u32 {
        self.levels[depth].branches[node as usize * usize::from(self.states) + usize::from(state)]
    }

    /// The next state, given the states of the rule that the cells have.
    pub(crate) fn next(&self, state_of: impl Fn(Cell) -> u8) -> u8 {
        let levels = self.levels.iter().enumerate();
        levels.fold(0, |node, (depth, level)| self.child(depth, node, state_of(level.cell))) as u8
    }
}

struct Draft<S> {
    level: Level,
    by_summary: FxHashMap<S, u32>,
    by_branches: FxHashMap<Vec<u32>, u32>,
}

fn node<D: Decision>(
    drafts: &mut [Draft<D::Summary>],
    depth: usize,
    decision: &mut D,
    summary: D::Summary,
) -> Result<u32, D::Error> {
    let Some((draft, deeper)) = drafts.split_first_mut() else {
        return Ok(decision.outcome(&summary).into());
    };
    if let Some(&known) = draft.by_summary.get(&summary) {
        return Ok(known);
    }
    let children = decision.branch(&summary, depth)?.into_iter();
    let branches = children.map(|child| node(deeper, depth + 1, decision, child));
    let unused = draft.by_branches.len() as u32;
    let entry = draft.by_branches.entry(branches.collect::<Result<_, _>>()?);
    let number = *entry.or_insert_with_key(|branches| {
        draft.level.branches.extend(branches);
        unused
    });
    draft.by_summary.insert(summary, number);
    Ok(number)
}

struct Fold<'a, S> {
    states: u16,
    see: &'a dyn Fn(&S, usize, u8) -> S,
    outcome: &'a dyn Fn(&S) -> u8,
}

impl<S: Hash + Eq> Decision for Fold<'_, S> {
    type Summary = S;
    type Error = std::convert::Infallible;

    fn branch(&mut self, summary: &S, depth: usize) -> Result<Vec<S>, Self::Error> {
        Ok((0..self.states).map(|state| (self.see)(summary, depth, state as u8)).collect())
    }

    fn outcome(&self, summary: &S) -> u8 {
        (self.outcome)(summary)
    }
}
