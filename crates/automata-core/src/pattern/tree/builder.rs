//! Making a tree from cells that come in any order.

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::error::{Error, Limit, NoRoom, Result};
use crate::kernel::{Block, Words, block};
use crate::pattern::patch::has_bit;
use crate::pattern::{Bounds, Patch};

/// The position of a square, in squares of its size.
pub(super) type Position = (i64, i64);

pub(crate) struct Builder {
    planes: usize,
    /// For each position, which group of `planes` blocks is its own.
    groups: FxHashMap<Position, u32>,
    /// After an empty group, which becomes the empty leaf.
    blocks: Words,
    positions: Vec<Position>,
    latest: usize,
    max_blocks: usize,
}

impl Builder {
    /// What a file that lists its cells may fill: 512 MiB of 32x32 blocks.
    pub(crate) const MAX_FILE_BLOCKS: usize = 1 << 22;

    pub(crate) fn new(planes: usize) -> Self {
        Self {
            planes,
            groups: FxHashMap::default(),
            blocks: Words::from(&vec![0; planes * block::WORDS][..]),
            positions: Vec::new(),
            latest: 0,
            max_blocks: u32::MAX as usize,
        }
    }

    /// A builder for input whose size is not in proportion to the cells that it describes.
    pub(crate) fn limited(planes: usize) -> Self {
        Self { max_blocks: Self::MAX_FILE_BLOCKS, ..Self::new(planes) }
    }

    #[inline]
    fn group(&mut self, position: Position) -> Result<&mut [Block]> {
        // Cells in reading order stay in a block, or go on to the one that was added after it.
        if self.positions.get(self.latest) != Some(&position) {
            self.latest += 1;
            if self.positions.get(self.latest) != Some(&position) {
                self.latest = self.find_or_add(position)?;
            }
        }
        Ok(&mut self.blocks.as_chunks_mut().0[(self.latest + 1) * self.planes..][..self.planes])
    }

    fn find_or_add(&mut self, position: Position) -> Result<usize> {
        let count = self.positions.len();
        self.groups.try_reserve(1).and(self.positions.try_reserve(1)).map_err(NoRoom::from)?;
        let group = *self.groups.entry(position).or_insert(count as u32) as usize;
        if group == count {
            if (count + 1) * self.planes > self.max_blocks {
                return Err(self.too_large());
            }
            self.blocks.grow_to((count + 2) * self.planes * block::WORDS)?;
            self.positions.push(position);
        }
        Ok(group)
    }

    fn too_large(&self) -> Error {
        Error::TooLarge(
            Limit::Cells,
            format!("the cells fill more than {} squares of 32x32", self.max_blocks / self.planes),
        )
    }

    /// Gives `length` cells, from `(x, y)` eastwards, a state that the planes can hold.
    #[inline]
    pub(crate) fn set_run(&mut self, mut x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        let last = x.saturating_add_unsigned(length - 1);
        if !(Bounds::EVERYWHERE.contains(x, y) && Bounds::EVERYWHERE.contains(last, y)) {
            return Err(Error::Overflow);
        }
        if length / block::SIDE as u64 > self.max_blocks as u64 {
            return Err(self.too_large());
        }
        while x <= last {
            let end = last.min(x | 31);
            let cells = u64::from(u32::MAX >> (31 - (end - x)) << (x & 31)) << ((y & 1) * 32);
            for (plane, block) in self.group((x >> 5, y >> 5))?.iter_mut().enumerate() {
                let word = &mut block[(y & 31) as usize / 2];
                *word = if has_bit(state, plane) { *word | cells } else { *word & !cells };
            }
            x = end + 1;
        }
        Ok(())
    }

    /// Adds cells where there are none yet.
    pub(crate) fn add(&mut self, patch: Patch<'_>) -> Result<()> {
        let (dx, dy) = ((patch.left & 31) as i32, (patch.top & 31) as i32);
        for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            if (east > dx) || (south > dy) {
                continue;
            }
            for (plane, cells) in patch.planes.iter().enumerate() {
                let part = block::moved(cells, dx - 32 * east, dy - 32 * south);
                if !block::is_empty(&part) {
                    let position =
                        ((patch.left >> 5) + i64::from(east), (patch.top >> 5) + i64::from(south));
                    let block = &mut self.group(position)?[plane];
                    *block = block::zip(block, &part, |old, new| old | new);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Tree> {
        drop(self.groups);
        let (mut store, leaves) = Store::of_leaves(self.planes, self.blocks)?;
        let (root, level) =
            assemble(&mut store, LEAF_LEVEL, &self.positions, |_, at| Ok(leaves[at]))?;
        Tree::new(store, root, level)
    }
}

/// Joins squares of one level, which `square` gives for each index into `positions`, into a root;
/// and returns that with its level.
pub(super) fn assemble(
    store: &mut Store,
    level: u32,
    positions: &[Position],
    mut square: impl FnMut(&mut Store, usize) -> Result<Id, NoRoom>,
) -> Result<(Id, u32), NoRoom> {
    // After this many rounds of joining, only the four squares around the origin are left.
    let furthest =
        positions.iter().fold(0, |bits, &(x, y)| bits | (x ^ (x >> 63)) | (y ^ (y >> 63)));
    let rounds = i64::BITS - furthest.leading_zeros();
    let mut squares = Vec::new();
    squares.try_reserve_exact(positions.len())?;
    for (at, &position) in positions.iter().enumerate() {
        squares.push((position, square(store, at)?));
    }
    for _ in 0..rounds {
        let mut parents: FxHashMap<Position, [Id; 4]> = FxHashMap::default();
        for ((x, y), id) in squares.drain(..) {
            parents.try_reserve(1)?;
            parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = id;
        }
        for (position, children) in parents {
            squares.push((position, store.join(children)?));
        }
    }
    let mut quarters = [EMPTY; 4];
    for ((x, y), id) in squares {
        quarters[(2 * (y + 1) + x + 1) as usize] = id;
    }
    Ok((store.join(quarters)?, level + rounds + 1))
}
