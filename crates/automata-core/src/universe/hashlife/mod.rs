//! Gosper's HashLife: the future of each distinct square is worked out once.
//!
//! A step is a power of two generations, and each is twice as long as the one before, so any
//! number is reached in a few. When memory runs out, the step is given up, the store is cleared
//! of what the present generation does not need, and a shorter step is tried.

mod future;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::simulator::{Laws, Simulator, Stride, Task};
use crate::error::{Error, NoRoom, Result};
use crate::kernel::{LEAF_GENERATIONS, block};
use crate::life::Topology;
use crate::pattern::tree::{EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::pattern::{Bounds, Patch};
use future::{Futures, Halt};

/// The first step is as long as the kernel's, since a shorter one is hardly cheaper.
const FIRST_STEP: u32 = LEAF_GENERATIONS.ilog2();

#[derive(Clone)]
pub(super) struct HashLife {
    laws: Laws,
    tree: Tree,
    /// The base-2 logarithm of the longest step to try next.
    reach: u32,
}

impl HashLife {
    pub(super) fn runs(laws: &Laws) -> bool {
        laws.states == 2 && laws.topology == Topology::UNBOUNDED
    }

    pub(super) fn new(laws: &Laws) -> Result<Self> {
        if !Self::runs(laws) {
            return Err(Error::Unsupported("the hashlife engine runs two-state rules on the unbounded plane; use auto, tiled or dense".to_owned()));
        }
        let tree = Tree { store: Arc::new(Store::new(laws.memory_limit)), ..Tree::empty() };
        Ok(Self { laws: laws.clone(), tree, reach: FIRST_STEP })
    }

    fn collect(&mut self, keep_futures: bool) -> Result<(), NoRoom> {
        self.tree.roots[0] =
            Arc::make_mut(&mut self.tree.store).collect(self.tree.roots[0], keep_futures)?;
        Ok(())
    }

    /// Leaves at least half of the memory free, if the present generation allows.
    fn make_room(&mut self) -> Result<(), NoRoom> {
        self.collect(true)?;
        if self.tree.store.square_bytes() > self.laws.memory_limit / 4 {
            self.collect(false)
        } else {
            Ok(())
        }
    }

    /// Makes `root` the present generation, if it is within the plane.
    fn adopt(&mut self, root: Id, level: u32) -> Result<()> {
        let store = Arc::make_mut(&mut self.tree.store);
        let mut roots = [root];
        let level = store.trim(&mut roots, level)?;
        store.check_range(roots[0], level)?;
        (self.tree.roots[0], self.tree.level) = (roots[0], level);
        Ok(())
    }

    /// Tries for `2^step` generations, and says whether it was let finish.
    fn try_step(&mut self, step: u32, task: &mut Task<'_>, stride: &mut Stride) -> Result<bool> {
        let store = Arc::make_mut(&mut self.tree.store);
        // The future is the root's centre, and must hold all that the cells can reach.
        let level = (self.tree.level + 2).max(step + 3);
        let root =
            (self.tree.level..level).try_fold(self.tree.roots[0], |root, _| store.pad(root))?;
        let mut futures = Futures::new(store, &self.laws, step, task, stride.cost);
        let future = futures.of(root, level);
        stride.cost = futures.cost;
        match future {
            Ok(future) => self.adopt(future, level - 1).map(|()| true),
            Err(Halt::Stopped) => Ok(false),
            Err(Halt::NoRoom) => Err(Error::OutOfMemory),
        }
    }

    fn try_paint(&mut self, cells: &Tree, kill: bool) -> Result<()> {
        let store = Arc::make_mut(&mut self.tree.store);
        let level = self.tree.level.max(cells.level);
        let new = cells.copy_into(store)?;
        let new = (cells.level..level).try_fold(new, |root, _| store.pad(root))?;
        let old =
            (self.tree.level..level).try_fold(self.tree.roots[0], |root, _| store.pad(root))?;
        let root = merge(store, [old, new], level, kill, &mut FxHashMap::default())?;
        self.adopt(root, level)
    }
}

/// The old cells with the new ones added, or killed.
fn merge(
    store: &mut Store,
    pair: [Id; 2],
    level: u32,
    kill: bool,
    known: &mut FxHashMap<[Id; 2], Id>,
) -> Result<Id, NoRoom> {
    let [old, new] = pair;
    if old == EMPTY || new == EMPTY {
        return Ok(if kill { old } else { old | new });
    }
    if level == LEAF_LEVEL {
        return store.leaf(&block::zip(store.cells(old), store.cells(new), |old, new| {
            if kill { old & !new } else { old | new }
        }));
    }
    if let Some(&id) = known.get(&pair) {
        return Ok(id);
    }
    let mut children = store.children(old);
    for (child, new) in children.iter_mut().zip(store.children(new)) {
        *child = merge(store, [*child, new], level - 1, kill, known)?;
    }
    let id = store.join(children)?;
    known.try_reserve(1)?;
    known.insert(pair, id);
    Ok(id)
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
        loop {
            // Futures of more than a generation assume that they start on an even one.
            let step = if task.is_odd && self.laws.flashes() {
                0
            } else {
                self.reach.min(task.generations.ilog2())
            };
            let bytes_before = self.tree.store.square_bytes();
            match self.try_step(step, &mut task, &mut stride) {
                Ok(false) => return Ok(stride),
                Ok(true) => {
                    let has_room_for_double =
                        self.tree.store.square_bytes() - bytes_before < self.laws.memory_limit / 8;
                    self.reach +=
                        u32::from(step == self.reach && has_room_for_double && step < 120);
                    return Ok(Stride { generations: 1 << step, ..stride });
                }
                // A step that had only what others left over may well fit on its own.
                Err(Error::OutOfMemory) if failures == 0 => self.make_room()?,
                Err(Error::OutOfMemory) if failures == 1 || step > 0 => {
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

    fn tree(&self) -> Option<&Tree> {
        Some(&self.tree)
    }
}
