//! Cells as a quadtree whose equal squares are shared, so 10^12 cells can take a few kilobytes.

mod builder;
mod collect;
mod combine;
mod find;
mod fingerprint;
mod index;
mod leaves;
mod overlay;
mod query;
mod reshape;
mod sample;
mod shelf;
mod store;
mod workshop;

use std::sync::Arc;

pub(crate) use builder::Builder;
pub(crate) use combine::Operation;
pub(crate) use leaves::{Layout, SMALL_LEVEL, SmallLeaf};
pub(crate) use reshape::Symmetry;
pub(crate) use store::{EMPTY, Id, Store};
pub(crate) use workshop::{Memo, Paused, Workshop};

use super::Bounds;
use crate::error::{Error, NoRoom, Result};

/// A square of level `n` is `2^n` cells a side. This is the level of a [`Patch`](super::Patch).
pub(crate) const LEAF_LEVEL: u32 = 5;
/// The level that covers every `i64`.
const MAX_LEVEL: u32 = 64;

/// A tree that is centred on the origin, so every square is aligned to its size.
#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) store: Arc<Store>,
    pub(crate) root: Id,
    /// More than [`LEAF_LEVEL`].
    pub(crate) level: u32,
}

impl Tree {
    pub(crate) fn empty(store: Store) -> Self {
        Self { store: Arc::new(store), root: EMPTY, level: LEAF_LEVEL + 1 }
    }

    /// A tree without a needless margin, or an error if its cells are not all within the plane.
    pub(crate) fn new(store: Store, root: Id, level: u32) -> Result<Self> {
        Self::in_transit(store, root, level)?.checked()
    }

    /// As [`new`](Self::new), but its cells may be just off the plane, on their way back to it.
    pub(crate) fn in_transit(mut store: Store, root: Id, level: u32) -> Result<Self> {
        match store.trim(root, level)? {
            (root, level @ ..=MAX_LEVEL) => Ok(Self { store: Arc::new(store), root, level }),
            _ => Err(Error::Overflow),
        }
    }

    fn checked(self) -> Result<Self> {
        self.store.check_range(self.root, self.level).map(|()| self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.root == EMPTY
    }

    /// The number of planes in each of its patches.
    pub(crate) fn planes(&self) -> usize {
        self.store.layout().planes()
    }
}

impl Store {
    /// The node of level `to` that has this one, of level `from`, in its centre.
    pub(crate) fn pad(&mut self, id: Id, from: u32, to: u32) -> Result<Id, NoRoom> {
        (from..to).try_fold(id, |id, _| {
            let [nw, ne, sw, se] = self.children(id);
            self.join_sixteen([
                [EMPTY, EMPTY, EMPTY, nw],
                [EMPTY, EMPTY, ne, EMPTY],
                [EMPTY, sw, EMPTY, EMPTY],
                [se, EMPTY, EMPTY, EMPTY],
            ])
        })
    }

    /// Undoes [`pad`](Self::pad) for as long as it loses no cell; returns the root and its level.
    pub(crate) fn trim(&mut self, mut root: Id, mut level: u32) -> Result<(Id, u32), NoRoom> {
        let only_inner = |(at, quarter): (usize, [Id; 4])| {
            (0..4).all(|part| part == 3 - at || quarter[part] == EMPTY)
        };
        while level > LEAF_LEVEL + 1
            && self.grandchildren(root).into_iter().enumerate().all(only_inner)
        {
            let [nw, ne, sw, se] = self.grandchildren(root);
            root = self.join([nw[3], ne[2], sw[1], se[0]])?;
            level -= 1;
        }
        Ok((root, level))
    }

    #[inline]
    pub(crate) fn grandchildren(&self, id: Id) -> [[Id; 4]; 4] {
        let [nw, ne, sw, se] = self.children(id);
        [self.children(nw), self.children(ne), self.children(sw), self.children(se)]
    }

    /// Fails if a trimmed root has cells outside the plane.
    pub(crate) fn check_range(&self, root: Id, level: u32) -> Result<()> {
        match level {
            ..MAX_LEVEL => Ok(()),
            MAX_LEVEL => Bounds::checked(self.extent(root, level)).map(drop),
            _ => Err(Error::Overflow),
        }
    }
}
