//! Finding every copy of a small pattern in a tree.
//!
//! Whether a copy starts within a square depends on that square and the three to its east and south,
//! as long as the square is no smaller than the pattern. Each distinct four are handled once.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Layout, Store, Tree};
use crate::error::{NoRoom, Result};
use crate::kernel::block::{self, SIDE};
use crate::pattern::Bounds;
use crate::pattern::patch::NO_PLANES;

/// A cell that a copy must have: where it is, and a bit for its value in each plane.
type Demand = ((usize, usize), u32);

struct Finder<'a> {
    from: &'a Store,
    /// The live cells first, as they rule out the most.
    demands: Vec<Demand>,
    /// The least level whose squares can hold the demands.
    base_level: u32,
    found: Store,
    known: FxHashMap<[Id; 4], Id>,
}

impl Finder<'_> {
    fn find(&mut self, quad: [Id; 4], level: u32) -> Result<Id, NoRoom> {
        if quad == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        if let Some(&id) = self.known.get(&quad) {
            return Ok(id);
        }
        let id = if level == self.base_level {
            self.find_within(quad, (0, 0), level)?
        } else {
            let parts = quad.map(|id| self.from.children(id));
            let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let mut children = [EMPTY; 4];
            for (child, (x, y)) in children.iter_mut().zip([(0, 0), (1, 0), (0, 1), (1, 1)]) {
                let quad = [part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)];
                *child = self.find(quad, level - 1)?;
            }
            self.found.join(children)?
        };
        self.known.try_reserve(1)?;
        self.known.insert(quad, id);
        Ok(id)
    }

    /// The starts of copies in the square of `level` at `(x, y)`, within a quad of the base level.
    fn find_within(
        &mut self,
        quad: [Id; 4],
        (x, y): (usize, usize),
        level: u32,
    ) -> Result<Id, NoRoom> {
        if level > LEAF_LEVEL {
            let half = 1 << (level - 1);
            let mut children = [EMPTY; 4];
            for (at, child) in children.iter_mut().enumerate() {
                *child =
                    self.find_within(quad, (x + at % 2 * half, y + at / 2 * half), level - 1)?;
            }
            return self.found.join(children);
        }
        let mut starts = [!0; block::WORDS];
        for &((dx, dy), bits) in &self.demands {
            let (x, y) = (x + dx, y + dy);
            let leaves = [(0, 0), (SIDE, 0), (0, SIDE), (SIDE, SIDE)].map(|(east, south)| {
                self.from.leaf_planes(self.leaf_at(quad, x + east, y + south))
            });
            for (plane, _) in leaves[0].iter().enumerate() {
                let row = |y: usize, side: usize| {
                    u64::from(block::row(&leaves[y / SIDE * 2 + side][plane], y % SIDE))
                };
                let pair = |y: usize| row(y, 0) | row(y, 1) << SIDE;
                let cells = block::from_rows(|row| (pair(row + y % SIDE) >> (x % SIDE)) as u32);
                let unwanted = if bits >> plane & 1 == 1 { 0 } else { !0 };
                starts = block::zip(&starts, &cells, |starts, cells| starts & (cells ^ unwanted));
            }
            if block::is_empty(&starts) {
                break;
            }
        }
        self.found.leaf(&starts)
    }

    fn leaf_at(&self, quad: [Id; 4], x: usize, y: usize) -> Id {
        let quarter = |level: u32| (y >> level & 1) * 2 + (x >> level & 1);
        let levels = (LEAF_LEVEL..self.base_level).rev();
        levels.fold(quad[quarter(self.base_level)], |id, level| {
            self.from.children(id)[quarter(level)]
        })
    }
}

impl Tree {
    /// A tree of one plane, with a cell at the top left of each copy of `part` that no other cell
    /// touches. `part` has as many planes as this, and is small, with these bounds.
    pub(crate) fn copies_of(&self, part: &Self, bounds: Bounds) -> Result<Self> {
        let demands = part.demands(bounds);
        let side = bounds.width().max(bounds.height()) + 2;
        let base_level = side.next_power_of_two().ilog2().max(LEAF_LEVEL);

        // A copy may start outside the root, so that gets a margin.
        let level = self.level.max(base_level + 1) + 1;
        let mut from = Store::new(self.store.layout(), usize::MAX);
        let root = self.copy_into(&mut from)?;
        let root = from.pad(root, self.level, level)?;
        let found = Store::new(Layout::Planes(1), Self::growth_limit(self.store.bytes()));
        let mut finder =
            Finder { from: &from, demands, base_level, found, known: FxHashMap::default() };
        let root = finder.find([root, EMPTY, EMPTY, EMPTY], level)?;
        Self::in_transit(finder.found, root, level)?.translated(1, 1)
    }

    /// Its cells and the dead ones that touch them, from one cell before the top left.
    fn demands(&self, bounds: Bounds) -> Vec<Demand> {
        let mut demands = BTreeMap::new();
        let mut room = NO_PLANES;
        for leaf in self.squares(LEAF_LEVEL, bounds) {
            let planes = self.patch(&leaf, &mut room).planes;
            for y in 0..SIDE {
                for x in block::ones(block::row(&planes[0], y)) {
                    let bits = planes
                        .iter()
                        .rfold(0, |bits, plane| bits << 1 | block::row(plane, y) >> x & 1);
                    let left = (leaf.left + x as i64 - bounds.left) as usize;
                    let top = (leaf.top + y as i64 - bounds.top) as usize;
                    (0..9).for_each(|at| {
                        _ = demands.entry((left + at % 3, top + at / 3)).or_insert(0)
                    });
                    demands.insert((left + 1, top + 1), bits);
                }
            }
        }
        let mut demands: Vec<Demand> = demands.into_iter().collect();
        demands.sort_by_key(|&(_, bits)| bits == 0);
        demands
    }
}
