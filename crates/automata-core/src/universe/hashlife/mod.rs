//! Gosper's HashLife: the future of each distinct square is worked out once.
//!
//! A step is a power of two generations, and each is twice as long as the one before, so any
//! number is reached in a few. When memory runs out, the step is given up, the store is cleared
//! of what the present generation does not need, and a shorter step is tried.

mod base_case;
mod future;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::estimate::Survey;
use super::setup::Setup;
use super::simulator::{Cost, SLICE, Simulator, Stride, Task};
use crate::error::{Error, NoRoom, Result};
use crate::grid::Grid;
use crate::kernel::LEAF_GENERATIONS;
use crate::life::{Stepper, Topology};
use crate::pattern::tree::{Id, Layout, Store, Tree};
use crate::pattern::viewport::Shading;
use crate::pattern::{Bounds, Patch, Viewport};
use crate::threads;
use future::Step;

/// The first step is as long as the kernel's, since a shorter one is hardly cheaper.
const FIRST_STEP: u32 = LEAF_GENERATIONS.ilog2();
/// A thread's work between two pauses. Getting back to where it was takes a small part of that.
const SHIFT: Cost = 5.0 * SLICE;

#[derive(Clone)]
pub(super) struct HashLife {
    setup: Setup,
    tree: Tree,
    /// The base-2 logarithm of the longest step to try next.
    reach: u32,
}

impl HashLife {
    pub(super) fn refusal(setup: &Setup) -> Option<&'static str> {
        match &setup.stepper {
            _ if setup.topology != Topology::UNBOUNDED => Some("the unbounded plane"),
            Stepper::Bytes(rule) if rule.range() > 1 => Some("a rule of range 1"),
            _ => None,
        }
    }

    pub(super) fn new(setup: &Setup) -> Self {
        let layout = match setup.stepper {
            Stepper::Bits(_) => Layout::Planes(setup.planes()),
            Stepper::Bytes(_) => Layout::Small(setup.planes()),
        };
        let tree = Tree::empty(Store::with_memos(layout, setup.memory_limit));
        Self { setup: setup.clone(), tree, reach: FIRST_STEP }
    }

    fn collect(&mut self, keep_futures: bool) -> Result<(), NoRoom> {
        let store = Arc::make_mut(&mut self.tree.store);
        self.tree.root = store.collect(self.tree.root, keep_futures)?;
        Ok(())
    }

    /// Leaves at least half of the memory free, if the present generation allows.
    fn make_room(&mut self) -> Result<(), NoRoom> {
        self.collect(true)?;
        if self.tree.store.square_bytes() > self.setup.memory_limit / 4 {
            self.collect(false)
        } else {
            Ok(())
        }
    }

    /// Makes `root` the present generation, if it is within the plane.
    fn adopt(&mut self, root: Id, level: u32) -> Result<()> {
        let store = Arc::make_mut(&mut self.tree.store);
        let (root, level) = store.trim(root, level)?;
        store.check_range(root, level)?;
        (self.tree.root, self.tree.level) = (root, level);
        Ok(())
    }

    /// Tries for `2^step` generations, and says whether it was let finish.
    fn try_step(&mut self, step: u32, task: &mut Task<'_>, stride: &mut Stride) -> Result<bool> {
        let store = Arc::make_mut(&mut self.tree.store);
        // The future is the root's centre, and must hold all that the cells can reach.
        let level = (self.tree.level + 2).max(step + 3);
        let root = store.pad(self.tree.root, self.tree.level, level)?;
        let is_odd = task.is_odd && self.setup.flashes();
        let step = Step { stepper: &self.setup.stepper, root, level, power: step, is_odd };
        loop {
            // A step that is soon over is not worth waking threads for.
            let threads = if stride.cost < SLICE { 1 } else { threads::count() };
            let budget = if stride.cost < SLICE { SLICE } else { SHIFT * threads as Cost };
            let (future, cost) = store.work(threads > 1, |workshop| match threads {
                1 => step.take(workshop, budget),
                _ => threads::in_pool(|| step.take(workshop, budget)),
            })?;
            stride.cost += cost;
            if let Some(future) = future {
                return self.adopt(future, level - 1).map(|()| true);
            }
            if !(task.may_go_on)(stride.cost) {
                return Ok(false);
            }
        }
    }

    fn try_paint(&mut self, cells: &Tree, kill: bool) -> Result<()> {
        let store = Arc::make_mut(&mut self.tree.store);
        let level = self.tree.level.max(cells.level);
        let new = cells.copy_into(store)?;
        let new = store.pad(new, cells.level, level)?;
        let old = store.pad(self.tree.root, self.tree.level, level)?;
        let root = store.overlay([old, new], level, kill, &mut FxHashMap::default())?;
        self.adopt(root, level)
    }
}

impl Simulator for HashLife {
    fn paint(&mut self, cells: &Tree, kill: bool) -> Result<()> {
        self.try_paint(cells, kill).or_else(|_| {
            self.collect(false)?;
            self.try_paint(cells, kill)
        })
    }

    fn advance(&mut self, mut task: Task<'_>) -> Result<Stride> {
        let mut stride = Stride::default();
        let mut failures = 0;
        let is_full =
            |error: &Error| error.is_lack_of_memory() || matches!(error, Error::TooLarge(..));
        loop {
            // Futures of more than a generation assume that they start on an even one.
            let step = if task.is_odd && self.setup.flashes() {
                0
            } else {
                self.reach.min(task.generations.ilog2())
            };
            let bytes_before = self.tree.store.square_bytes();
            match self.try_step(step, &mut task, &mut stride) {
                Ok(false) => return Ok(stride),
                Ok(true) => {
                    let has_room_for_double =
                        self.tree.store.square_bytes() - bytes_before < self.setup.memory_limit / 8;
                    self.reach +=
                        u32::from(step == self.reach && has_room_for_double && step < 120);
                    return Ok(Stride { generations: 1 << step, ..stride });
                }
                // A step that had only what others left over may well fit on its own.
                Err(error) if is_full(&error) && failures == 0 => self.make_room()?,
                Err(error) if is_full(&error) && (failures == 1 || step > 0) => {
                    self.reach = step.saturating_sub(1);
                    self.collect(false)?;
                }
                Err(error) => return Err(error),
            }
            failures += 1;
        }
    }

    fn patches(&self, area: Bounds, visit: &mut dyn FnMut(Patch<'_>)) {
        let Ok(()) = self.tree.try_patches::<std::convert::Infallible>(area, |patch| {
            visit(patch);
            Ok(())
        });
    }

    fn population(&self) -> u128 {
        self.tree.population()
    }

    fn bytes(&self) -> usize {
        self.tree.store.bytes()
    }

    fn boxed_clone(&self) -> Box<dyn Simulator> {
        Box::new(self.clone())
    }

    fn planes(&self) -> usize {
        self.tree.planes()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.tree.bounds()
    }

    fn sample(&self, viewport: Viewport, shading: Shading) -> Option<Grid<u8>> {
        Some(self.tree.sample(viewport, shading))
    }

    fn snapshot(&self) -> Result<Tree> {
        self.tree.detached()
    }

    fn survey(&self) -> Option<Survey> {
        Some(Survey::of(&self.setup, &self.tree))
    }
}
