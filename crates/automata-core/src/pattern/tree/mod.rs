//! Cells as a quadtree whose equal squares are shared, so 10^12 cells can take a few kilobytes.

mod builder;
mod query;
mod reshape;
mod store;

use std::sync::Arc;

pub(crate) use builder::Builder;
pub(crate) use query::Square;
pub(crate) use reshape::Symmetry;
pub(crate) use store::{EMPTY, Id, Store};

use super::Bounds;
use crate::error::{Error, NoRoom, Result};
use crate::kernel::MAX_PLANES;

/// A square of level `n` is `2^n` cells a side.
pub(crate) const LEAF_LEVEL: u32 = 5;
/// The level that covers every `i64`.
const MAX_LEVEL: u32 = 64;

/// The same square in each plane of a [`Patch`](super::Patch); planes not in use are empty.
pub(crate) type Stack = [Id; MAX_PLANES];

/// A tree for each bit plane, centred on the origin, so every square is aligned to its size.
#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) store: Arc<Store>,
    pub(crate) roots: Stack,
    pub(crate) planes: usize,
    /// More than [`LEAF_LEVEL`].
    pub(crate) level: u32,
}

impl Tree {
    pub(crate) fn empty() -> Self {
        Self {
            store: Arc::new(Store::new(usize::MAX)),
            roots: [EMPTY; MAX_PLANES],
            planes: 1,
            level: LEAF_LEVEL + 1,
        }
    }

    /// A tree without a needless margin, or an error if its cells are not all within the plane.
    pub(crate) fn new(store: Store, roots: Stack, planes: usize, level: u32) -> Result<Self> {
        Self::in_transit(store, roots, planes, level)?.checked()
    }

    /// As [`new`](Self::new), but its cells may be just off the plane, on their way back to it.
    pub(crate) fn in_transit(
        mut store: Store,
        mut roots: Stack,
        planes: usize,
        level: u32,
    ) -> Result<Self> {
        match store.trim(&mut roots[..planes], level)? {
            level @ ..=MAX_LEVEL => Ok(Self { store: Arc::new(store), roots, planes, level }),
            _ => Err(Error::Overflow),
        }
    }

    fn checked(self) -> Result<Self> {
        self.store.check_range(self.roots[0], self.level).map(|()| self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.roots[0] == EMPTY
    }

    /// The four quarters of a stack of nodes.
    pub(crate) fn quarters(&self, stack: &Stack) -> [Stack; 4] {
        let mut quarters = [[EMPTY; MAX_PLANES]; 4];
        for plane in 0..self.planes {
            for (quarter, child) in quarters.iter_mut().zip(self.store.children(stack[plane])) {
                quarter[plane] = child;
            }
        }
        quarters
    }
}

impl Store {
    /// The node of twice the size that has this one in its centre.
    pub(crate) fn pad(&mut self, id: Id) -> Result<Id, NoRoom> {
        let [nw, ne, sw, se] = self.children(id);
        let corners = [
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ];
        let children = self.join_all(corners)?;
        self.join(children)
    }

    /// Undoes [`pad`](Self::pad) on all the roots for as long as it loses no cell of the first,
    /// and returns their level.
    pub(crate) fn trim(&mut self, roots: &mut [Id], mut level: u32) -> Result<u32, NoRoom> {
        let only_inner = |(at, quarter): (usize, [Id; 4])| {
            (0..4).all(|part| part == 3 - at || quarter[part] == EMPTY)
        };
        while level > LEAF_LEVEL + 1
            && self.grandchildren(roots[0]).into_iter().enumerate().all(only_inner)
        {
            for root in &mut *roots {
                let [nw, ne, sw, se] = self.grandchildren(*root);
                *root = self.join([nw[3], ne[2], sw[1], se[0]])?;
            }
            level -= 1;
        }
        Ok(level)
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
