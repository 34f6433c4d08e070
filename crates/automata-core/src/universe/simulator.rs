//! What a universe needs from an engine.

use crate::error::Result;
use crate::grid::Grid;
use crate::life::{LifeRule, RuleSpec, Topology, plane_count};
use crate::pattern::tree::{Builder, Tree};
use crate::pattern::{Bounds, Patch, Viewport};

/// Work is counted, not timed, so that a run makes the same choices on every machine. The unit
/// is about a nanosecond on the machine where it was measured.
pub(super) type Cost = f64;

/// The most that an engine does before it returns or asks whether to go on.
pub(super) const SLICE: Cost = 2e6;

/// A rule as the engines run it, and the memory that they may use.
#[derive(Clone)]
pub(super) struct Laws {
    /// For even and odd generations. They differ if the background flashes.
    pub(super) rules: [LifeRule; 2],
    pub(super) states: u16,
    pub(super) topology: Topology,
    pub(super) memory_limit: usize,
}

impl Laws {
    pub(super) fn new(spec: &RuleSpec, memory_limit: usize) -> Self {
        Self {
            rules: spec.life_rule().against_background(),
            states: spec.states(),
            topology: spec.topology(),
            memory_limit,
        }
    }

    pub(super) fn flashes(&self) -> bool {
        self.rules[0] != self.rules[1]
    }

    pub(super) fn planes(&self) -> usize {
        plane_count(self.states)
    }

    /// Roughly how many times as long as Conway's a generation takes.
    pub(super) fn cost(&self) -> Cost {
        self.rules[0].program().cost() + (self.planes() - 1) as Cost
    }
}

/// A request for some generations.
pub(super) struct Task<'a> {
    /// Whether the present generation is odd.
    pub(super) is_odd: bool,
    /// At least 1.
    pub(super) generations: u128,
    /// Called with the cost so far, about every [`SLICE`], by an engine that cannot return that
    /// often. If it says no, the engine returns with the cells as they were.
    pub(super) may_go_on: &'a mut dyn FnMut(Cost) -> bool,
}

/// What an engine did about a [`Task`].
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    pub(super) generations: u128,
    pub(super) cost: Cost,
}

pub(super) trait Simulator: Send + Sync {
    /// Gives cells the states that they have in `cells`, or kills them, where those are not dead.
    /// All are within the topology's bounds. After an error, nothing has changed.
    fn paint(&mut self, cells: &Tree, kill: bool) -> Result<()>;

    /// Does some of a task. After an error, nothing has changed.
    fn advance(&mut self, task: Task<'_>) -> Result<Stride>;

    /// Shows `visit` patches that have cells, and cover all those in `area` once.
    fn patches(&self, area: Bounds, visit: &mut dyn FnMut(Patch<'_>));

    fn population(&self) -> u128;

    fn bytes(&self) -> usize;

    fn boxed_clone(&self) -> Box<dyn Simulator>;

    /// The cells, from an engine that keeps them as a tree.
    fn tree(&self) -> Option<&Tree> {
        None
    }
}

impl dyn Simulator {
    pub(super) fn bounds(&self) -> Option<Bounds> {
        if let Some(tree) = self.tree() {
            return tree.bounds();
        }
        let mut all: Option<Bounds> = None;
        self.patches(Bounds::EVERYWHERE, &mut |patch| {
            let is_within = |all: &Bounds| {
                all.contains(patch.left, patch.top) && all.contains(patch.left + 31, patch.top + 31)
            };
            if !all.as_ref().is_some_and(is_within) {
                all = Some(all.map_or(patch.bounds(), |all| all.union(patch.bounds())));
            }
        });
        all
    }

    pub(super) fn sample(&self, viewport: Viewport) -> Grid<u8> {
        if let Some(tree) = self.tree() {
            return tree.sample(viewport);
        }
        let mut dots = viewport.blank();
        if let Some(area) = viewport.area() {
            self.patches(area, &mut |patch| viewport.draw(&mut dots, patch));
        }
        dots
    }

    /// A copy of the cells that holds on to nothing else.
    pub(super) fn snapshot(&self, planes: usize) -> Result<Tree> {
        if let Some(tree) = self.tree() {
            return tree.turned(Default::default());
        }
        let mut builder = Builder::new(planes);
        let mut result = Ok(());
        self.patches(Bounds::EVERYWHERE, &mut |patch| {
            if result.is_ok() {
                result = builder.add(patch);
            }
        });
        result.and_then(|()| builder.finish())
    }
}
