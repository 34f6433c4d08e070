//! How [`Engine::Auto`] chooses.
//!
//! The dense engine's cost is known, and the tiled one's follows from how many cells are
//! changing. HashLife's cannot be foreseen: it starts a few times slower than the tiled engine,
//! and may or may not become faster without limit. So it gets a trial, in which it may lose a
//! share of what the tiled engine would cost for the rest of the run.

use super::Engine;
use super::dense::Dense;
use super::hashlife::HashLife;
use super::simulator::{Cost, Laws, SLICE, Simulator, Stride};
use super::tiled::Tiled;
use crate::kernel::{self, Backend};
use crate::pattern::Bounds;
use crate::pattern::tree::Tree;

/// Moving the cells of a leaf from one engine to another.
const COST_PER_LEAF_MOVED: Cost = 400.0;
const COST_PER_NODE_SURVEYED: Cost = 200.0;
const TRIAL_SHARE: f64 = 0.4;
/// After a failed trial, the tiled engine works for this many times the loss before another.
const PATIENCE: f64 = 4.0;

#[derive(Clone, Default)]
pub(super) struct Pilot {
    /// What the tiled engine costs a generation, as last measured or estimated.
    tiled_rate: Cost,
    /// What it would cost to leave HashLife.
    cost_to_leave: Cost,
    /// What the present or last trial has cost beyond what the tiled engine would have.
    loss: Cost,
    /// HashLife's latest stride.
    latest: Stride,
    /// The work to be done before it is worth looking at the cells, or trying HashLife, again.
    wait: Cost,
    /// Set once an engine has run out of memory: the one that took over then stays.
    is_settled: bool,
}

impl Pilot {
    /// The engine to begin with.
    pub(super) fn start(laws: &Laws, cells: &Tree) -> (Self, Engine) {
        let mut pilot = Self::default();
        if HashLife::runs(laws) {
            pilot.survey(laws, cells);
            return (pilot, Engine::HashLife);
        }
        let leaves = cells.leaf_count() as f64;
        let is_dense_better =
            |rate| rate < 4.0 * Tiled::rate(laws, leaves) + 1000.0 || !Tiled::fits(laws, leaves);
        (
            pilot,
            if Dense::rate(laws).is_some_and(is_dense_better) {
                Engine::Dense
            } else {
                Engine::Tiled
            },
        )
    }

    /// Estimates what the tiled engine would make of these cells.
    fn survey(&mut self, laws: &Laws, cells: &Tree) {
        let (backend, programs) =
            (Backend::chosen(), laws.rules.each_ref().map(|rule| rule.program()));
        let mut nodes = 0.0;
        let changing = cells.sum(|quarters| {
            nodes += 1.0;
            kernel::changing_leaves(backend, &programs, quarters)
        });
        let leaves = cells.leaf_count() as f64;
        self.tiled_rate = Tiled::rate(laws, changing as f64);
        self.cost_to_leave =
            if Tiled::fits(laws, leaves) { leaves * COST_PER_LEAF_MOVED } else { Cost::INFINITY };
        self.wait = 8.0 * nodes * COST_PER_NODE_SURVEYED;
    }

    /// Takes note of a stride.
    pub(super) fn record(
        &mut self,
        laws: &Laws,
        engine: Engine,
        cells: &dyn Simulator,
        stride: Stride,
    ) {
        self.wait -= stride.cost;
        let rate_before = self.tiled_rate;
        if let Some(tree) = cells.tree() {
            if self.wait < 0.0 {
                self.survey(laws, tree);
            }
            let tiled_cost = stride.generations as f64 * rate_before.midpoint(self.tiled_rate);
            self.loss = (self.loss + stride.cost - tiled_cost).max(0.0);
            self.latest = stride;
        } else if engine == Engine::Tiled {
            self.tiled_rate = stride.cost / stride.generations.max(1) as f64;
        }
    }

    /// What a trial may lose.
    fn allowance(&self, to_go: u128) -> Cost {
        if self.is_settled {
            Cost::INFINITY
        } else {
            TRIAL_SHARE * self.tiled_rate * to_go as f64 + self.cost_to_leave / 2.0
        }
    }

    /// The cost at which a step of HashLife is given up. It is generous, because all of that
    /// is then lost, and the step is twice as long as the last in a pattern that may have grown.
    pub(super) fn budget(&self, to_go: u128) -> Cost {
        let generations = self.latest.generations.max(16) as f64;
        2.0 * self.allowance(to_go) + 16.0 * self.tiled_rate * generations + SLICE
    }

    /// The engine for the next stride.
    pub(super) fn choose(
        &mut self,
        laws: &Laws,
        engine: Engine,
        cells: &dyn Simulator,
        to_go: u128,
    ) -> Engine {
        match (engine, Dense::rate(laws)) {
            _ if self.is_settled => engine,
            (Engine::HashLife, _) => self.stay_or_leave(to_go),
            _ if self.wait > 0.0 => engine,
            (_, Some(dense_rate)) => self.dense_or_tiled(laws, engine, cells, dense_rate),
            // A change of engine costs about as much as the tiles have bytes.
            _ if HashLife::runs(laws)
                && TRIAL_SHARE * self.tiled_rate * to_go as f64
                    > 8.0 * cells.bytes() as f64 + SLICE / 8.0 =>
            {
                (self.loss, self.latest) = Default::default();
                Engine::HashLife
            }
            _ => engine,
        }
    }

    fn stay_or_leave(&mut self, to_go: u128) -> Engine {
        let generations = self.latest.generations.max(1);
        let next_generations = to_go.min(generations.saturating_mul(2)) as f64;
        let next_loss =
            (self.latest.cost / generations as f64 - self.tiled_rate) * next_generations;
        if next_loss <= 0.0 || self.loss + next_loss <= self.allowance(to_go) {
            return Engine::HashLife;
        }
        self.wait = PATIENCE * (self.loss + self.cost_to_leave);
        Engine::Tiled
    }

    fn dense_or_tiled(
        &mut self,
        laws: &Laws,
        engine: Engine,
        cells: &dyn Simulator,
        dense_rate: Cost,
    ) -> Engine {
        let is_first_look = self.wait == 0.0;
        // Looking at every cell of a dense grid is slow beside stepping it.
        self.wait = cells.bytes() as f64 * if engine == Engine::Dense { 32.0 } else { 4.0 } + SLICE;
        if is_first_look {
            return engine;
        }
        if engine == Engine::Tiled {
            return if self.tiled_rate > 1.5 * dense_rate { Engine::Dense } else { engine };
        }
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
            _ if std::mem::replace(&mut self.is_settled, true) => None,
            Engine::HashLife => Some(Engine::Tiled),
            Engine::Tiled if Dense::rate(laws).is_some() => Some(Engine::Dense),
            Engine::Tiled if HashLife::runs(laws) => Some(Engine::HashLife),
            _ => None,
        }
    }

    /// Notes that the chosen engine could not start.
    pub(super) fn settle(&mut self) {
        self.is_settled = true;
    }
}
