//! Copying a tree while moving, turning or cutting it. Each distinct square is handled once.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::builder::assemble;
use super::{EMPTY, Id, LEAF_LEVEL, Layout, Store, Tree};
use crate::error::{NoRoom, Result};
use crate::kernel::{Block, Rect, block};
use crate::pattern::Bounds;
use crate::pattern::patch::{self, NO_PLANES};

/// Moving a tree off its grid can multiply its distinct squares. Real patterns stay well within
/// this many bytes, plus this many times their own.
const GROWTH_LIMIT: (usize, usize) = (1 << 28, 4);

/// A swap of the axes, then a reflection of each, about the corner where cell (0, 0) begins.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Symmetry {
    pub(crate) transpose: bool,
    pub(crate) mirror_x: bool,
    pub(crate) mirror_y: bool,
}

impl Symmetry {
    /// Where `(x, y)` goes in a square whose last row and column are `last`.
    fn apply(self, (x, y): (usize, usize), last: usize) -> (usize, usize) {
        let (x, y) = if self.transpose { (y, x) } else { (x, y) };
        (if self.mirror_x { last - x } else { x }, if self.mirror_y { last - y } else { y })
    }

    fn apply_to_block(self, cells: &Block) -> Block {
        let mut image = block::EMPTY;
        for (x, y) in
            (0..block::SIDE).flat_map(|y| block::ones(block::row(cells, y)).map(move |x| (x, y)))
        {
            let (x, y) = self.apply((x, y), block::SIDE - 1);
            block::or_row(&mut image, y, 1 << x);
        }
        image
    }
}

/// A copy in progress, which remembers what it has made of each `Key`.
struct Copier<'a, Key> {
    from: &'a Store,
    known: FxHashMap<Key, Id>,
}

impl<'a, Key: Hash + Eq> Copier<'a, Key> {
    fn new(from: &'a Store) -> Self {
        Self { from, known: FxHashMap::default() }
    }

    fn once(
        &mut self,
        key: Key,
        make: impl FnOnce(&mut Self) -> Result<Id, NoRoom>,
    ) -> Result<Id, NoRoom> {
        if let Some(&id) = self.known.get(&key) {
            return Ok(id);
        }
        let id = make(self)?;
        self.known.try_reserve(1)?;
        self.known.insert(key, id);
        Ok(id)
    }
}

fn four(mut child: impl FnMut(usize, usize) -> Result<Id, NoRoom>) -> Result<[Id; 4], NoRoom> {
    Ok([child(0, 0)?, child(1, 0)?, child(0, 1)?, child(1, 1)?])
}

impl Copier<'_, Id> {
    /// Copies a square with its quarters arranged by `symmetry`, and `leaf` to make each leaf.
    fn map(
        &mut self,
        to: &mut Store,
        (id, level): (Id, u32),
        symmetry: Symmetry,
        leaf: &impl Fn(&mut Store, &[Block]) -> Result<Id, NoRoom>,
    ) -> Result<Id, NoRoom> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        self.once(id, |this| {
            if level == LEAF_LEVEL {
                return leaf(to, this.from.cells(id, &mut { NO_PLANES }));
            }
            let mut children = [EMPTY; 4];
            for (at, child) in this.from.children(id).into_iter().enumerate() {
                let (x, y) = symmetry.apply((at % 2, at / 2), 1);
                children[2 * y + x] = this.map(to, (child, level - 1), symmetry, leaf)?;
            }
            to.join(children)
        })
    }
}

impl Copier<'_, [Id; 4]> {
    /// The square of `level` that starts `offset`, modulo its side, into four of that level.
    fn shift(
        &mut self,
        to: &mut Store,
        mut quad: [Id; 4],
        level: u32,
        offset: (u64, u64),
    ) -> Result<Id, NoRoom> {
        let (dx, dy) = (offset.0 & !(!0 << level), offset.1 & !(!0 << level));
        // What is out of reach must not make equal squares look different.
        for (at, id) in quad.iter_mut().enumerate() {
            if (at % 2 == 1 && dx == 0) || (at / 2 == 1 && dy == 0) {
                *id = EMPTY;
            }
        }
        if quad == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        self.once(quad, |this| {
            if level == LEAF_LEVEL {
                let leaves = quad.map(|id| this.from.leaf_planes(id));
                return to.add_planes(|plane| {
                    let row = |y: usize, side: usize| {
                        u64::from(block::row(&leaves[y / 32 * 2 + side][plane], y % 32))
                    };
                    let pair = |y: usize| row(y, 0) | row(y, 1) << 32;
                    block::from_rows(|y| (pair(y + dy as usize) >> dx) as u32)
                });
            }
            let parts = quad.map(|id| this.from.children(id));
            let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let children = four(|x, y| {
                let (x, y) = (x + (dx >> (level - 1)) as usize, y + (dy >> (level - 1)) as usize);
                this.shift(
                    to,
                    [part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)],
                    level - 1,
                    offset,
                )
            })?;
            to.join(children)
        })
    }
}

impl Copier<'_, (Id, Rect)> {
    /// Keeps what is within a rectangle, measured from the square's corner.
    fn cut(&mut self, to: &mut Store, id: Id, level: u32, keep: Rect) -> Result<Id, NoRoom> {
        let square = Rect::sized(1 << level, 1 << level);
        let Some(keep) = keep.intersection(square).filter(|_| id != EMPTY) else {
            return Ok(EMPTY);
        };
        self.once((id, keep), |this| {
            if level == LEAF_LEVEL {
                let (planes, mask) = (this.from.leaf_planes(id), block::mask(keep));
                return to.add_planes(|plane| block::zip(&planes[plane], &mask, |a, b| a & b));
            }
            let children = four(|x, y| {
                let keep = keep.moved(-(x as i128) << (level - 1), -(y as i128) << (level - 1));
                this.cut(to, this.from.children(id)[2 * y + x], level - 1, keep)
            })?;
            to.join(children)
        })
    }
}

impl Tree {
    /// Copies the root into another store, which has as many planes.
    pub(crate) fn copy_into(&self, store: &mut Store) -> Result<Id, NoRoom> {
        let root = (self.root, self.level);
        Copier::new(&self.store).map(store, root, Symmetry::default(), &Store::add_cells)
    }

    /// A copy as patterns are kept, in a store that holds nothing else.
    pub(crate) fn detached(&self) -> Result<Tree> {
        self.copied(self.planes(), |store| self.copy_into(store))
    }

    fn copied(
        &self,
        planes: usize,
        copy: impl FnOnce(&mut Store) -> Result<Id, NoRoom>,
    ) -> Result<Tree> {
        let mut store = Store::new(Layout::Planes(planes), usize::MAX);
        let root = copy(&mut store)?;
        Tree::in_transit(store, root, self.level)
    }
}

impl Tree {
    /// The most bytes for what is made of trees of these many.
    pub(super) fn growth_limit(bytes: usize) -> usize {
        bytes.saturating_mul(GROWTH_LIMIT.1).saturating_add(GROWTH_LIMIT.0)
    }

    /// The top left of its bounds stays.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Result<Self> {
        let leaf = |store: &mut Store, planes: &[Block]| {
            store.add_planes(|plane| symmetry.apply_to_block(&planes[plane]))
        };
        let turned = self.copied(self.planes(), |store| {
            Copier::new(&self.store).map(store, (self.root, self.level), symmetry, &leaf)
        })?;
        if self.is_empty() {
            return Ok(turned);
        }
        let [before, after] = [self, &turned].map(|tree| tree.store.extent(tree.root, tree.level));
        turned.translated(before.left - after.left, before.top - after.top)
    }

    /// A copy in more planes.
    pub(crate) fn widened(&self, planes: usize) -> Result<Self> {
        self.with_leaves(planes, |old, new| new[..old.len()].copy_from_slice(old))
    }

    /// A copy in this many planes, in which `change` gives each state anew. It keeps 0 as it is.
    pub(crate) fn with_states(&self, planes: usize, change: impl Fn(u8) -> u8) -> Result<Self> {
        self.with_leaves(planes, |old, new| {
            for (x, y) in (0..block::SIDE).flat_map(|y| [0, 8, 16, 24].map(|x| (x, y))) {
                let states = patch::eight(old, x, y).to_le_bytes().map(&change);
                patch::add_eight(new, x, y, u64::from_le_bytes(states));
            }
        })
    }

    fn with_leaves(&self, planes: usize, fill: impl Fn(&[Block], &mut [Block])) -> Result<Self> {
        let leaf = |store: &mut Store, old: &[Block]| {
            let new = &mut { NO_PLANES }[..planes];
            fill(old, new);
            store.add_cells(new)
        };
        let root = (self.root, self.level);
        self.copied(planes, |store| {
            Copier::new(&self.store).map(store, root, Symmetry::default(), &leaf)
        })
    }

    pub(crate) fn cropped(&self, area: Bounds) -> Result<Self> {
        let corner = -1 << (self.level - 1);
        let keep = area.seen_from(corner, corner);
        self.copied(self.planes(), |store| {
            Copier::new(&self.store).cut(store, self.root, self.level, keep)
        })
    }

    pub(crate) fn translated(&self, dx: i128, dy: i128) -> Result<Self> {
        self.shifted(dx, dy)?.checked()
    }

    /// As [`translated`](Self::translated). A move by a few whole large squares, such as half of a
    /// grid whose side is a power of two, keeps the store and copies no cell.
    pub(crate) fn into_translated(self, dx: i128, dy: i128) -> Result<Self> {
        /// At most 4,096 squares are then joined anew.
        const MAX_LEVELS_REJOINED: u32 = 6;

        let level = (dx | dy).trailing_zeros().min(self.level - 1);
        let is_few = level >= LEAF_LEVEL && self.level - level <= MAX_LEVELS_REJOINED;
        let is_near = self.level < i64::BITS - 2 && dx.abs().max(dy.abs()) <= 1 << self.level;
        if (dx, dy) == (0, 0) || !(is_few && is_near) {
            return self.translated(dx, dy);
        }
        let (positions, ids): (Vec<_>, Vec<_>) = self
            .squares(level, Bounds::EVERYWHERE)
            .map(|square| {
                (((square.left + dx as i64) >> level, (square.top + dy as i64) >> level), square.id)
            })
            .unzip();
        let mut store = Arc::unwrap_or_clone(self.store);
        let (root, level) = assemble(&mut store, level, &positions, |_, at| Ok(ids[at]))?;
        Self::new(store, root, level)
    }

    /// As [`translated`](Self::translated), but the result is [in transit](Self::in_transit).
    pub(crate) fn shifted(&self, dx: i128, dy: i128) -> Result<Self> {
        if (dx, dy) == (0, 0) {
            return Ok(self.clone());
        }
        // The root's quarters land on at most 3x3 squares of their size.
        let level = self.level - 1;
        let (first_x, first_y) = (((dx - 1) >> level) as i64 - 1, ((dy - 1) >> level) as i64 - 1);
        let places: Vec<_> = (0..9).map(|at| (first_x + at % 3, first_y + at / 3)).collect();
        let offset = (dx.wrapping_neg() as u64, dy.wrapping_neg() as u64);
        let mut copier = Copier::new(&self.store);
        let mut store = Store::new(self.store.layout(), Self::growth_limit(self.store.bytes()));
        let quarters = self.store.children(self.root);
        let quarter = |x: usize, y: usize| match (x, y) {
            (1..=2, 1..=2) => quarters[2 * (y - 1) + x - 1],
            _ => EMPTY,
        };
        let (root, level) = assemble(&mut store, level, &places, |store, at| {
            let quad = four(|x, y| Ok(quarter(at % 3 + x, at / 3 + y)))?;
            copier.shift(store, quad, level, offset)
        })?;
        Self::in_transit(store, root, level)
    }

    /// Whether the cells are the same, in stores of as many planes.
    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        fn same(
            stores: [&Store; 2],
            ids: [Id; 2],
            level: u32,
            known: &mut FxHashMap<Id, Id>,
        ) -> bool {
            if ids.contains(&EMPTY) || known.get(&ids[0]) == Some(&ids[1]) {
                return (ids[0] == EMPTY) == (ids[1] == EMPTY);
            }
            if level == LEAF_LEVEL {
                return stores[0].words(ids[0]) == stores[1].words(ids[1]);
            }
            known.insert(ids[0], ids[1]);
            let pairs = stores[0].children(ids[0]).into_iter().zip(stores[1].children(ids[1]));
            pairs.into_iter().all(|pair| same(stores, pair.into(), level - 1, known))
        }
        let (stores, mut known) = ([&*self.store, &*other.store], FxHashMap::default());
        self.level == other.level && same(stores, [self.root, other.root], self.level, &mut known)
    }
}
