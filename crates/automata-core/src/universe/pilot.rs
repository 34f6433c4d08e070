//! How [`Engine::Auto`] chooses.
//!
//! The dense engine's cost is known, and the tiled one's follows from how many cells are
//! changing. HashLife's cannot be foreseen: it starts a few times slower than the tiled engine,
//! and may or may not become faster without limit. So it gets a trial, in which it may lose a
//! share of what the tiled engine would cost for the rest of the run.
//!
//! A large pattern whose population keeps falling, as a soup's does, is burning out. Little in it
//! repeats yet, and tiles get cheaper all the time, so it has no trial until that is over.

use super::Engine;
use super::dense::Dense;
use super::estimate::{Survey, tiled_rate, tiles_fit};
use super::setup::Setup;
use super::simulator::{Cost, SLICE, Simulator, Stride};
use crate::pattern::Bounds;
use crate::pattern::tree::Tree;

/// Moving the cells of a leaf from one engine to another.
const COST_PER_LEAF_MOVED: Cost = 400.0;
/// The share of the rest of a run that a trial of HashLife may waste.
const TRIAL_SHARE: f64 = 0.4;
/// After a failed trial, the tiled engine works for this many times the loss before another.
const PATIENCE: f64 = 4.0;
/// Work done for each unit that goes on surveys or on changes of engine, which keeps those to
/// about a tenth of a run. Either costs about as much as the engine has bytes.
const WORK_PER_OVERHEAD: f64 = 8.0;
/// The dense engine is so quick that counting its leaves is worth doing less often than that.
const DENSE_WORK_PER_LOOK: f64 = 32.0;
/// At the start dense wins unless it is this many times slower, or slower by more than a tiny
/// grid costs, because a pattern on a bounded grid tends to spread.
const DENSE_HEAD_START: (f64, Cost) = (4.0, 1000.0);
/// How much faster the other of dense and tiled must be, so that they do not swap back and forth.
const GAIN_TO_GO_DENSE: f64 = 1.5;
const GAIN_TO_GO_TILED: f64 = 2.0;
/// A step of HashLife is given up when it has cost this many times what tiles would for the last.
const STEP_OVERRUN: f64 = 16.0;
/// While HashLife is this many times faster than tiles were last judged, they are not judged again.
const CLEAR_LEAD: f64 = 8.0;
/// Its first step is this long.
const FIRST_GENERATIONS: u128 = 16;
/// In shorter legs than this, HashLife has no room for long steps. It then seldom wins, so its
/// trials are smaller by this factor.
const SHORT_LEG: (u128, u128) = (64, 8);
/// A pattern is burning out if it keeps less than this share of its cells while its age doubles.
const STEADY_SHARE: f64 = 0.97;
/// A smaller population swings too much to tell.
const MIN_BURNING_POPULATION: f64 = 20_000.0;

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
    /// The generations that have been run, and those that may follow the present leg.
    run: u128,
    expected: u128,
    /// The population when it was last counted, and the generations run by then.
    counted: (f64, u128),
    is_burning_out: bool,
    /// Set once an engine has run out of memory: the one that took over then stays.
    is_settled: bool,
}

impl Pilot {
    /// The engine to begin with.
    pub(super) fn start(setup: &Setup, cells: &Tree) -> (Self, Engine) {
        let mut pilot = Self::default();
        if Engine::HashLife.runs(setup) {
            pilot.take_in(setup, Survey::of(setup, cells));
            pilot.counted = (cells.population() as f64, 0);
            return (pilot, Engine::HashLife);
        }
        let leaves = cells.leaf_count() as f64;
        let to_beat = DENSE_HEAD_START.0 * tiled_rate(setup, leaves) + DENSE_HEAD_START.1;
        match Dense::rate(setup) {
            Some(rate) if rate < to_beat || !tiles_fit(setup, leaves) => (pilot, Engine::Dense),
            _ => (pilot, Engine::Tiled),
        }
    }

    fn take_in(&mut self, setup: &Setup, Survey { leaves, changing, cost }: Survey) {
        self.tiled_rate = tiled_rate(setup, changing);
        self.cost_to_leave =
            if tiles_fit(setup, leaves) { leaves * COST_PER_LEAF_MOVED } else { Cost::INFINITY };
        self.wait = WORK_PER_OVERHEAD * cost;
    }

    /// Takes note that so many generations have been asked for. A run that is made in many legs, as
    /// for a series or an animation, is taken to go on for as long again as it has so far.
    pub(super) fn begin_leg(&mut self, generations: u128) {
        self.expected = self.run / if generations < SHORT_LEG.0 { SHORT_LEG.1 } else { 1 };
    }

    /// What tiles would cost for the rest of the run.
    fn rest_on_tiles(&self, to_go: u128) -> Cost {
        self.tiled_rate * (to_go as f64 + self.expected as f64)
    }

    /// Takes note of a stride.
    pub(super) fn record(
        &mut self,
        setup: &Setup,
        engine: Engine,
        cells: &dyn Simulator,
        stride: Stride,
    ) {
        self.wait -= stride.cost;
        self.run = self.run.saturating_add(stride.generations);
        match engine {
            Engine::HashLife => {
                let rate_before = self.tiled_rate;
                let is_far_ahead =
                    CLEAR_LEAD * stride.cost < stride.generations as f64 * rate_before;
                let is_due = self.wait < 0.0 && !is_far_ahead;
                if let Some(survey) = is_due.then(|| cells.survey()).flatten() {
                    self.take_in(setup, survey);
                    self.count_if_due(cells);
                }
                let tiled_cost = stride.generations as f64 * rate_before.midpoint(self.tiled_rate);
                self.loss = (self.loss + stride.cost - tiled_cost).max(0.0);
                self.latest = stride;
            }
            Engine::Tiled if stride.generations > 0 => {
                self.tiled_rate = stride.cost / stride.generations as f64;
                if self.is_burning_out {
                    self.count_if_due(cells);
                }
            }
            _ => {}
        }
    }

    fn count_if_due(&mut self, cells: &dyn Simulator) {
        let (before, age) = self.counted;
        if before >= MIN_BURNING_POPULATION && self.run / 2 >= age {
            self.counted = (cells.population() as f64, self.run);
            self.is_burning_out =
                (MIN_BURNING_POPULATION..STEADY_SHARE * before).contains(&self.counted.0);
        }
    }

    /// What a trial may lose.
    fn allowance(&self, to_go: u128) -> Cost {
        if self.is_settled {
            Cost::INFINITY
        } else {
            TRIAL_SHARE * self.rest_on_tiles(to_go) + self.cost_to_leave / 2.0
        }
    }

    /// The cost at which a step of HashLife is given up. It is generous, because all of that
    /// is then lost, and the step is twice as long as the last in a pattern that may have grown.
    pub(super) fn budget(&self, to_go: u128) -> Cost {
        let generations = self.latest.generations.max(FIRST_GENERATIONS) as f64;
        2.0 * self.allowance(to_go) + STEP_OVERRUN * self.tiled_rate * generations + SLICE
    }

    /// The engine for the next stride.
    pub(super) fn choose(
        &mut self,
        setup: &Setup,
        engine: Engine,
        cells: &dyn Simulator,
        to_go: u128,
    ) -> Engine {
        let is_worth_a_trial = || {
            let at_stake = TRIAL_SHARE * self.rest_on_tiles(to_go);
            at_stake > WORK_PER_OVERHEAD * cells.bytes() as f64 + SLICE / WORK_PER_OVERHEAD
        };
        match (engine, Dense::rate(setup)) {
            _ if self.is_settled => engine,
            (Engine::HashLife, _) => self.stay_or_leave(to_go),
            _ if self.wait > 0.0 => engine,
            (_, Some(dense_rate)) => self.dense_or_tiled(setup, engine, cells, dense_rate),
            _ if Engine::HashLife.runs(setup) && !self.is_burning_out && is_worth_a_trial() => {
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
        let may_lose = !self.is_burning_out || self.cost_to_leave == Cost::INFINITY;
        if next_loss <= 0.0 || may_lose && self.loss + next_loss <= self.allowance(to_go) {
            return Engine::HashLife;
        }
        self.wait = PATIENCE * (self.loss + self.cost_to_leave);
        Engine::Tiled
    }

    fn dense_or_tiled(
        &mut self,
        setup: &Setup,
        engine: Engine,
        cells: &dyn Simulator,
        dense_rate: Cost,
    ) -> Engine {
        let is_first_look = self.wait == 0.0;
        let work = if engine == Engine::Dense { DENSE_WORK_PER_LOOK } else { WORK_PER_OVERHEAD };
        self.wait = work * cells.bytes() as f64 + SLICE;
        if is_first_look {
            return engine;
        }
        if engine == Engine::Tiled {
            let is_dense_better = self.tiled_rate > GAIN_TO_GO_DENSE * dense_rate;
            return if is_dense_better { Engine::Dense } else { engine };
        }
        let mut leaves = 0.0;
        cells.patches(Bounds::EVERYWHERE, &mut |_| leaves += 1.0);
        if GAIN_TO_GO_TILED * tiled_rate(setup, leaves) < dense_rate && tiles_fit(setup, leaves) {
            Engine::Tiled
        } else {
            engine
        }
    }

    /// Another engine to try when this one has run out of memory.
    pub(super) fn rescue(&mut self, setup: &Setup, engine: Engine) -> Option<Engine> {
        match engine {
            _ if std::mem::replace(&mut self.is_settled, true) => None,
            Engine::HashLife => Some(Engine::Tiled),
            Engine::Tiled => {
                [Engine::Dense, Engine::HashLife].into_iter().find(|other| other.runs(setup))
            }
            _ => None,
        }
    }

    /// Notes that the chosen engine could not start.
    pub(super) fn settle(&mut self) {
        self.is_settled = true;
    }
}
