//! A step of some tiles, with the bookkeeping that decides which run next.
//!
//! A soup has only about eight tiles awake, so what is done once a step counts as much as the
//! stepping itself. It is all in one pass, in which next to no branch depends on the cells.

use super::batch::{Batch, MAX_TILES};
use super::{Directions, Links};
use crate::kernel::decay::decay;
use crate::kernel::logic::{Logic, RuleJob};
use crate::kernel::{Backend, Block, MAX_PLANES, Program, Vector};

/// What a tile's new cells are compared with.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Past {
    /// Those in `from`.
    OneStepAgo,
    /// Those in `to`, which they replace.
    TwoStepsAgo,
}

/// A tile is `planes` blocks in a row, as `decay` describes them.
pub(crate) struct TileStep<'a> {
    pub(crate) from: &'a [Block],
    /// The tiles from `first` on, which include all that are awake.
    pub(crate) to: &'a mut [Block],
    pub(crate) first: usize,
    pub(crate) links: &'a [Links],
    /// For each tile, the directions in which a change needs more than waking a tile.
    pub(crate) unready: &'a [Directions],
    pub(crate) awake: &'a [u32],
    pub(crate) changes: &'a mut Changes,
    pub(crate) past: Past,
    /// At most [`MARGIN`](super::MARGIN).
    pub(crate) generations: usize,
    pub(crate) planes: usize,
    pub(crate) states: u16,
}

/// What a step has found.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    /// It only grows, and its first `count` items are in use.
    watchers: Vec<u32>,
    count: usize,
    /// The step adds each tile that changed in an unready direction, with those directions.
    pub(crate) frontier: Vec<(u32, Directions)>,
}

impl Changes {
    /// The tiles that can see a change, with repeats.
    #[inline]
    pub(crate) fn watchers(&mut self) -> &mut [u32] {
        &mut self.watchers[..self.count]
    }
}

impl TileStep<'_> {
    #[inline]
    pub(crate) fn apply(self, backend: Backend, program: &Program) {
        // `Vector::keep` writes sixteen items, of which nine may count.
        let room = 9 * self.awake.len() + 16;
        if self.changes.watchers.len() < room {
            self.changes.watchers.resize(room, 0);
        }
        match self.planes {
            1 => program.run(backend, Stepping::<false>(self)),
            _ => program.run(backend, Stepping::<true>(self)),
        }
    }
}

struct Stepping<'a, const DECAYS: bool>(TileStep<'a>);

impl<const DECAYS: bool> RuleJob for Stepping<'_, DECAYS> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: impl Logic) {
        let TileStep {
            from,
            to,
            first,
            links,
            unready,
            awake,
            changes,
            past,
            generations,
            planes,
            states,
        } = self.0;
        let planes = if DECAYS { planes } else { 1 };
        let (watchers, mut count) = (&mut changes.watchers[..], 0);
        let mut ages = [[V::zero(); MAX_PLANES - 1]; 8];
        let ages = &mut ages[..if DECAYS { Batch::<V>::VECTORS } else { 0 }];
        for tiles in awake.chunks(Batch::<V>::TILES) {
            // A short batch is filled up with tile 0, whose result is dropped.
            let mut around = [&links[0]; MAX_TILES];
            for at in 0..Batch::<V>::TILES {
                around[at] = &links[*tiles.get(at).unwrap_or(&0) as usize];
            }
            let mut batch = Batch::<V>::gather(&around, |tile| &from[tile as usize * planes]);
            for plane in 1..planes {
                let age = Batch::<V>::gather(&around, |tile| &from[tile as usize * planes + plane]);
                for (at, ages) in ages.iter_mut().enumerate() {
                    ages[plane - 1] = age.0[at];
                }
            }

            for _ in 0..generations {
                let mut live = batch;
                batch = live.next(logic);
                for (at, ages) in ages.iter_mut().enumerate() {
                    decay(&mut live.0[at], &mut ages[..planes - 1], batch.0[at], states);
                    batch.0[at] = live.0[at];
                }
            }

            let mut seen = [0; MAX_TILES];
            for plane in 0..planes {
                for (at, ages) in ages.iter().enumerate().filter(|_| plane > 0) {
                    batch.0[at] = ages[plane - 1];
                }
                let rows = batch.rows();
                for (at, seen) in seen[..Batch::<V>::TILES].iter_mut().enumerate() {
                    let Some(&tile) = tiles.get(at) else { break };
                    let block = tile as usize * planes + plane;
                    let past = (past == Past::OneStepAgo).then(|| &from[block]);
                    *seen |= Batch::store(&rows, at, &mut to[block - first * planes], past);
                }
            }

            for at in 0..Batch::<V>::TILES {
                let Some(&tile) = tiles.get(at) else { break };
                let room =
                    watchers[count..].first_chunk_mut().expect("there is room for all links");
                count += V::keep(around[at], seen[at], room);
                if seen[at] & unready[tile as usize] != 0 {
                    changes.frontier.push((tile, seen[at] & unready[tile as usize]));
                }
            }
        }
        changes.count = count;
    }
}
