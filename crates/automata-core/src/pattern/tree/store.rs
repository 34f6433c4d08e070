//! Squares of cells, each kept once however often it occurs.

use std::ops::Range;

use super::Layout;
use super::index::{Buckets, Index};
use super::shelf::Shelf;
use crate::error::{NoRoom, try_vec};
use crate::kernel::Words;
use crate::threads;

/// A square in a store: a leaf of cells, or a node of four smaller squares.
pub(crate) type Id = u32;

/// The square without cells, of whatever size.
pub(crate) const EMPTY: Id = 0;
/// The bit that tells a leaf's id from a node's.
pub(super) const LEAF: Id = 1 << 31;
/// How many squares are added between two looks at the memory limit.
pub(super) const BATCH: usize = 128;
/// Fewer are listed before another thread has woken.
const SQUARES_PER_THREAD: usize = 1 << 15;

#[derive(Clone)]
pub(crate) struct Store {
    /// Two words of children: north-west, north-east, south-west and south-east. For HashLife a
    /// third has the node's [`Memo`](super::Memo), which finding the node brings into the cache.
    pub(super) nodes: Shelf,
    pub(super) leaves: Shelf,
    layout: Layout,
    pub(super) index: Index,
    /// How many more squares may be added before the next look at the limit.
    pub(super) room: usize,
    /// The most bytes to use.
    pub(super) limit: usize,
    /// The error at that limit.
    when_full: NoRoom,
}

#[inline]
pub(super) fn word_of(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline]
pub(super) fn packed([a, b, c, d]: [Id; 4]) -> [u64; 2] {
    [word_of(a, b), word_of(c, d)]
}

#[inline]
pub(super) fn unpacked([north, south]: [u64; 2]) -> [Id; 4] {
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

/// A square's place on its shelf.
#[inline]
pub(super) fn index_of(id: Id) -> usize {
    (id & !LEAF) as usize
}

#[inline]
fn mix(first: u64, second: u64) -> u64 {
    let product =
        u128::from(first ^ 0x9E37_79B9_7F4A_7C15) * u128::from(second ^ 0xD1B5_4A32_D192_ED03);
    product as u64 ^ (product >> 64) as u64
}

#[inline]
pub(super) fn hash_node([north, south]: [u64; 2]) -> u64 {
    mix(north, south)
}

#[inline(always)]
pub(super) fn hash_leaf(cells: &[u64]) -> u64 {
    let pairs = cells.as_chunks::<2>().0.iter().zip(0_u32..);
    let mixed =
        pairs.fold(0_u64, |sum, (&[a, b], at)| sum.wrapping_add(mix(a, b).rotate_left(7 * at)));
    mix(mixed, 0)
}

/// Adds some squares of a shelf to an index that has none of them. Those without cells are gaps.
fn list(buckets: Buckets<'_>, shelf: &Shelf, kind: Id, places: Range<usize>) {
    const AT_ONCE: usize = 64;
    if places.len() > SQUARES_PER_THREAD {
        let middle = places.start.midpoint(places.end);
        return threads::join(
            || list(buckets, shelf, kind, places.start..middle),
            || list(buckets, shelf, kind, middle..places.end),
        );
    }
    for first in places.clone().step_by(AT_ONCE) {
        let (some, mut hashes) = (first..places.end.min(first + AT_ONCE), [None; AT_ONCE]);
        for (place, hash) in some.clone().zip(&mut hashes) {
            *hash = match shelf.get(place) {
                cells if kind == LEAF => has_cells(cells).then(|| hash_leaf(cells)),
                node => has_cells(&node[..2]).then(|| hash_node([node[0], node[1]])),
            };
            buckets.prefetch(hash.unwrap_or(0));
        }
        for (place, hash) in some.zip(hashes) {
            hash.inspect(|&hash| buckets.add(hash, place as Id | kind));
        }
    }
}

#[inline(always)]
pub(super) fn has_cells(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) != 0
}

impl Store {
    pub(crate) fn new(layout: Layout, limit: usize) -> Self {
        Self {
            nodes: Shelf::new(2),
            leaves: Shelf::new(layout.leaf_words()),
            layout,
            index: Index::new(8),
            room: 0,
            limit,
            when_full: NoRoom::Squares,
        }
    }

    /// A store for HashLife, whose limit is a cap that its user can raise.
    pub(crate) fn with_memos(layout: Layout, cap: usize) -> Self {
        // A workshop may take a batch more than the index is meant for.
        let index = Index::new(4 * BATCH);
        Self { nodes: Shelf::new(3), index, when_full: NoRoom::Cap, ..Self::new(layout, cap) }
    }

    /// A store that takes over the memory of some leaves, after a first that is empty; and their ids.
    pub(super) fn of_leaves(planes: usize, words: Words) -> Result<(Self, Vec<Id>), NoRoom> {
        let mut store = Self::new(Layout::Planes(planes), usize::MAX);
        let length = store.leaves.words_each;
        let mut ids = try_vec(EMPTY, words.len() / length - 1)?;
        store.index.reset(3 * ids.len() / 2)?;
        let (buckets, leaves, mut kept) = (store.index.open(false), &mut store.leaves, 1);
        leaves.words = words;
        for (index, id) in (1..).zip(&mut ids) {
            let cells = leaves.get(index);
            if !has_cells(cells) {
                continue;
            }
            let (hash, is_it) = (hash_leaf(cells), |id| leaves.get(index_of(id)) == cells);
            *id = buckets.find(hash, is_it).unwrap_or_else(|vacancy| {
                buckets.fill(vacancy, hash, kept as Id | LEAF);
                leaves.words.copy_within(index * length..(index + 1) * length, kept * length);
                kept += 1;
                (kept - 1) as Id | LEAF
            });
        }
        leaves.shrink_to(kept);
        Ok((store, ids))
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    pub(crate) fn bytes(&self) -> usize {
        self.square_bytes() + self.index.bytes()
    }

    /// The part of [`bytes`](Self::bytes) that a collection can free.
    pub(crate) fn square_bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }

    #[inline]
    pub(crate) fn children(&self, id: Id) -> [Id; 4] {
        let words = &self.nodes.words[id as usize * self.nodes.words_each..][..2];
        unpacked([words[0], words[1]])
    }

    /// The words of a leaf.
    #[inline]
    pub(crate) fn words(&self, id: Id) -> &[u64] {
        self.leaves.get(index_of(id))
    }

    /// The node with these children.
    pub(crate) fn join(&mut self, children: [Id; 4]) -> Result<Id, NoRoom> {
        if children == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        let [north, south] = packed(children);
        let is_it = |shelf: &Shelf, place| shelf.get(place)[..2] == [north, south];
        self.intern(0, hash_node([north, south]), &[north, south, 0], is_it)
    }

    /// The node with these grandchildren.
    pub(crate) fn join_sixteen(&mut self, [a, b, c, d]: [[Id; 4]; 4]) -> Result<Id, NoRoom> {
        let children = [self.join(a)?, self.join(b)?, self.join(c)?, self.join(d)?];
        self.join(children)
    }

    /// The leaf with these words.
    pub(crate) fn leaf(&mut self, words: &[u64]) -> Result<Id, NoRoom> {
        assert_eq!(words.len(), self.leaves.words_each);
        if !has_cells(words) {
            return Ok(EMPTY);
        }
        self.intern(LEAF, hash_leaf(words), words, |shelf, place| shelf.get(place) == words)
    }

    /// The square of this kind that `is_it`, or else a new one with these words.
    #[inline(always)]
    fn intern(
        &mut self,
        kind: Id,
        hash: u64,
        words: &[u64],
        is_it: impl Fn(&Shelf, usize) -> bool,
    ) -> Result<Id, NoRoom> {
        if self.room == 0 {
            self.make_room()?;
        }
        let buckets = self.index.open(false);
        let shelf = if kind == LEAF { &mut self.leaves } else { &mut self.nodes };
        buckets.find(hash, |id| id & LEAF == kind && is_it(shelf, index_of(id))).or_else(
            |vacancy| {
                let id = shelf.push(words)? as Id | kind;
                buckets.fill(vacancy, hash, id);
                self.room -= 1;
                Ok(id)
            },
        )
    }

    /// Lists every square afresh, in an index with room for at least so many.
    pub(super) fn reindex(&mut self, squares: usize) -> Result<(), NoRoom> {
        self.index.reset(squares)?;
        for (shelf, kind) in [(&self.nodes, 0), (&self.leaves, LEAF)] {
            // Asking for the number of threads would start them.
            let is_shared = shelf.count > SQUARES_PER_THREAD && threads::count() > 1;
            list(self.index.open(is_shared), shelf, kind, 1..shelf.count);
        }
        Ok(())
    }

    #[cold]
    pub(super) fn make_room(&mut self) -> Result<(), NoRoom> {
        let squares = self.nodes.count + self.leaves.count;
        let is_crowded = squares >= self.index.capacity();
        if self.bytes().saturating_add(usize::from(is_crowded) * self.index.bytes()) > self.limit {
            return Err(self.when_full);
        }
        if squares >= LEAF as usize / 2 {
            return Err(NoRoom::Squares);
        }
        if is_crowded {
            self.reindex(squares + 1)?;
        }
        self.room = (self.index.capacity() - squares).min(BATCH);
        Ok(())
    }
}
