//! How a store keeps the cells of a 32x32 square. Everything above that level is blind to it.

use super::{EMPTY, Id, Store};
use crate::error::NoRoom;
use crate::kernel::{Block, block};
use crate::pattern::patch::{self, NO_PLANES, Planes};

pub(crate) const SMALL_LEVEL: u32 = 3;
/// The states of 8x8 cells: a row a word, and a byte a cell, the westmost lowest.
pub(crate) type SmallLeaf = [u64; 8];

/// Each variant has the number of planes in a [`Patch`](crate::pattern::Patch).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The square is a leaf that holds all its planes. Every pattern is kept so.
    Planes(usize),
    /// The square is a tree of sixteen [`SmallLeaf`]s. HashLife keeps a rule table's cells so:
    /// their future takes a look-up a cell, and is worth remembering for a much smaller square.
    Small(usize),
}

impl Layout {
    pub(crate) fn planes(self) -> usize {
        let (Self::Planes(planes) | Self::Small(planes)) = self;
        planes
    }

    pub(super) fn leaf_words(self) -> usize {
        match self {
            Self::Planes(planes) => planes * block::WORDS,
            Self::Small(_) => size_of::<SmallLeaf>() / 8,
        }
    }
}

/// The top left cell of a small leaf, from its place among the grandchildren of a square.
fn small_corner(quarter: usize, part: usize) -> (usize, usize) {
    (quarter % 2 * 16 + part % 2 * 8, quarter / 2 * 16 + part / 2 * 8)
}

impl Store {
    /// The planes of a square of 32x32 cells, put together in `room` if they have to be.
    #[inline]
    pub(crate) fn cells<'a>(&'a self, id: Id, room: &'a mut Planes) -> &'a [Block] {
        match self.layout() {
            Layout::Planes(_) => self.leaf_planes(id),
            Layout::Small(planes) => {
                self.gather_small(id, &mut room[..planes]);
                &room[..planes]
            }
        }
    }

    /// The planes of a leaf in [`Layout::Planes`].
    #[inline]
    pub(crate) fn leaf_planes(&self, id: Id) -> &[Block] {
        self.words(id).as_chunks().0
    }

    /// The cells that are not dead in a square of 32x32 cells.
    #[inline]
    pub(crate) fn occupied(&self, id: Id) -> Block {
        match self.layout() {
            Layout::Planes(_) => self.leaf_planes(id)[0],
            Layout::Small(_) => {
                let mut first = [block::EMPTY];
                self.gather_small(id, &mut first);
                first[0]
            }
        }
    }

    fn gather_small(&self, id: Id, planes: &mut [Block]) {
        planes.fill(block::EMPTY);
        for (quarter, parts) in self.grandchildren(id).into_iter().enumerate() {
            for (part, leaf) in parts.into_iter().enumerate().filter(|&(_, leaf)| leaf != EMPTY) {
                let (x, top) = small_corner(quarter, part);
                for (y, &states) in (top..).zip(self.words(leaf)) {
                    patch::add_eight(planes, x, y, states);
                }
            }
        }
    }

    /// The square of 32x32 cells with these cells, in as many planes as the store has.
    pub(crate) fn add_cells(&mut self, planes: &[Block]) -> Result<Id, NoRoom> {
        assert_eq!(planes.len(), self.layout().planes());
        if let Layout::Planes(_) = self.layout() {
            return self.leaf(planes.as_flattened());
        }
        let mut quarters = [[EMPTY; 4]; 4];
        for (quarter, parts) in quarters.iter_mut().enumerate() {
            for (part, id) in parts.iter_mut().enumerate() {
                let (x, top) = small_corner(quarter, part);
                let leaf: SmallLeaf = std::array::from_fn(|y| patch::eight(planes, x, top + y));
                *id = self.leaf(&leaf)?;
            }
        }
        self.join_sixteen(quarters)
    }

    /// The square of 32x32 cells whose planes `plane` gives, by their number.
    pub(crate) fn add_planes(
        &mut self,
        mut plane: impl FnMut(usize) -> Block,
    ) -> Result<Id, NoRoom> {
        let count = self.layout().planes();
        if count == 1 {
            return self.add_cells(&[plane(0)]);
        }
        let mut planes = NO_PLANES;
        planes[..count].iter_mut().enumerate().for_each(|(at, cells)| *cells = plane(at));
        self.add_cells(&planes[..count])
    }
}
