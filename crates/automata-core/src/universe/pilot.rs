//! How [`Engine::Auto`] chooses.
//!
//! On a bounded grid, the dense engine's cost is known, and the tiled one's can be estimated from
//! the cells. HashLife's cannot: it starts slowly, and may or may not become faster without
//! limit. So it gets trials. A trial has credit, a share of what the tiled engine has cost or is
//! likely to; it pays for its work from that, and earns what the tiled engine would have charged
//! for the generations that it delivers. It lasts until the credit is gone.

use super::Engine;
use super::dense::Dense;
use super::hashlife::HashLife;
use super::simulator::{Cost, Laws, Simulator, Stride};
use super::tiled::Tiled;
use crate::pattern::Bounds;
use crate::pattern::tree::Tree;

/// Moving the cells of a leaf from one engine to another.
const COST_PER_LEAF_MOVED: Cost = 400.0;
/// A trial's credit, as a share of the tiled engine's cost so far, or of that still to come.
const SHARE_OF_PAST: f64 = 1.0 / 6.0;
const SHARE_OF_FUTURE: f64 = 1.0 / 48.0;
/// Each trial has this many times the credit of the last, so all cost little more than one.
const CREDIT_GROWTH: f64 = 3.0;
const MIN_CREDIT: Cost = 2e5;

#[derive(Clone, Default)]
pub(super) struct Pilot {
    /// What the tiled engine costs a generation, as last measured or estimated.
    tiled_rate: Cost,
    /// What engines other than HashLife have cost so far.
    spent: Cost,
    /// What `spent` was when the choice of engine was last reviewed.
    spent_at_review: Cost,
    /// What the present trial has left, and what the last one began with.
    credit: Cost,
    last_grant: Cost,
}

impl Pilot {
    /// The engine to begin with.
    pub(super) fn start(laws: &Laws, cells: &Tree) -> (Self, Engine) {
        let leaves = cells.leaf_count() as f64;
        let mut pilot = Self { tiled_rate: Tiled::rate(laws, leaves), ..Self::default() };
        let is_repetitive = leaves > 10_000.0 && leaves > 4.0 * cells.store.len() as f64;
        let engine = match Dense::rate(laws) {
            Some(rate) if rate < 4.0 * pilot.tiled_rate + 1000.0 || !Tiled::fits(laws, leaves) => {
                Engine::Dense
            }
            _ if HashLife::runs(laws) && (is_repetitive || !Tiled::fits(laws, leaves)) => {
                Engine::HashLife
            }
            _ => Engine::Tiled,
        };
        // In a large pattern most tiles sleep.
        pilot.tiled_rate /= 8.0;
        pilot.credit = leaves * COST_PER_LEAF_MOVED;
        (pilot, engine)
    }

    /// The cost at which a step of HashLife is to be given up.
    pub(super) fn budget(&self) -> Cost {
        self.credit.max(MIN_CREDIT)
    }

    /// The engine to go on with, after `engine` has made a stride.
    pub(super) fn review(
        &mut self,
        laws: &Laws,
        engine: Engine,
        cells: &dyn Simulator,
        stride: Stride,
        to_go: u128,
    ) -> Engine {
        if engine == Engine::HashLife {
            self.credit += stride.generations as f64 * self.tiled_rate - stride.cost;
            return if self.credit > 0.0 || to_go == 0 {
                engine
            } else {
                self.end_trial(laws, cells)
            };
        }
        self.spent += stride.cost;
        if engine == Engine::Tiled {
            self.tiled_rate = stride.cost / stride.generations.max(1) as f64;
        }
        let cost_to_move = cells.bytes() as f64;
        match Dense::rate(laws) {
            Some(_) if self.spent - self.spent_at_review < 8.0 * cost_to_move => engine,
            Some(dense_rate) => self.dense_or_tiled(laws, engine, cells, dense_rate),
            None if HashLife::runs(laws) => self.begin_trial_if_due(cost_to_move, to_go),
            None => engine,
        }
    }

    fn begin_trial_if_due(&mut self, cost_to_move: Cost, to_go: u128) -> Engine {
        let future = self.tiled_rate * to_go as f64;
        let credit = (self.spent * SHARE_OF_PAST).max(future * SHARE_OF_FUTURE).min(future / 4.0);
        if credit < (self.last_grant * CREDIT_GROWTH).max(4.0 * cost_to_move).max(MIN_CREDIT) {
            return Engine::Tiled;
        }
        (self.credit, self.last_grant) = (credit, credit);
        Engine::HashLife
    }

    fn end_trial(&mut self, laws: &Laws, cells: &dyn Simulator) -> Engine {
        let leaves = cells.tree().map_or(0.0, |tree| tree.leaf_count() as f64);
        let cost_to_move = leaves * COST_PER_LEAF_MOVED;
        if !Tiled::fits(laws, leaves) {
            self.credit = Cost::INFINITY;
        } else if cost_to_move > 2.0 * self.last_grant {
            // The pattern has outgrown the estimates, and leaving would cost more than going on.
            (self.credit, self.last_grant) = (cost_to_move, cost_to_move);
        } else {
            return Engine::Tiled;
        }
        Engine::HashLife
    }

    fn dense_or_tiled(
        &mut self,
        laws: &Laws,
        engine: Engine,
        cells: &dyn Simulator,
        dense_rate: Cost,
    ) -> Engine {
        self.spent_at_review = self.spent;
        if engine == Engine::Tiled {
            return if self.tiled_rate > 1.5 * dense_rate { Engine::Dense } else { engine };
        }
        // Looking at every cell is slow beside stepping it, so the next look is well ahead.
        self.spent_at_review += self.spent.max(32.0 * cells.bytes() as f64);
        let mut leaves = 0.0;
        cells.patches(Bounds::EVERYWHERE, &mut |_| leaves += 1.0);
        if 2.0 * Tiled::rate(laws, leaves) < dense_rate && Tiled::fits(laws, leaves) {
            Engine::Tiled
        } else {
            engine
        }
    }

    /// Another engine to try when this one has run out of memory.
    pub(super) fn rescue(&mut self, laws: &Laws, engine: Engine) -> Option<Engine> {
        match engine {
            Engine::HashLife => {
                self.last_grant = Cost::INFINITY;
                Some(Engine::Tiled)
            }
            Engine::Tiled if Dense::rate(laws).is_some() => Some(Engine::Dense),
            Engine::Tiled if HashLife::runs(laws) && self.last_grant.is_finite() => {
                self.credit = Cost::INFINITY;
                Some(Engine::HashLife)
            }
            _ => None,
        }
    }

    /// Notes that the engine which `review` chose could not start.
    pub(super) fn stay(&mut self) {
        (self.credit, self.last_grant, self.spent_at_review) =
            (Cost::INFINITY, Cost::INFINITY, Cost::INFINITY);
    }
}
