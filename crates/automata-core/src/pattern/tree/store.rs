//! Squares of cells, each kept once however often it occurs.

use super::Layout;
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
/// Fewer are moved before another thread has woken.
const SLOTS_PER_THREAD: usize = 1 << 17;

#[derive(Clone)]
pub(crate) struct Store {
    /// Two words of children: north-west, north-east, south-west and south-east. For HashLife a
    /// third has the node's [`Memo`](super::Memo), which finding the node brings into the cache.
    pub(super) nodes: Shelf,
    pub(super) leaves: Shelf,
    layout: Layout,
    /// Open addressing. A slot has a square's hash in its high half and its id in its low one, so
    /// a probe reads no square but the right one, and growing reads none. 0 is vacant.
    pub(super) slots: Words,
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
pub(super) fn hash_node([north, south]: [u64; 2]) -> u32 {
    (mix(north, south).wrapping_mul(0xA24B_AED4_963E_E407) >> 32) as u32
}

#[inline(always)]
pub(super) fn hash_leaf(cells: &[u64]) -> u32 {
    let pairs = cells.as_chunks::<2>().0.iter().zip(0_u32..);
    let mixed =
        pairs.fold(0_u64, |sum, (&[a, b], at)| sum.wrapping_add(mix(a, b).rotate_left(7 * at)));
    (mix(mixed, 0) >> 32) as u32
}

/// The first of so many slots in which to look for this hash.
#[inline]
pub(super) fn home(hash: u32, slots: usize) -> usize {
    ((u64::from(hash) * slots as u64) >> 32) as usize
}

/// The square with this hash that `is_it`, or else the vacant slot for it.
#[inline(always)]
pub(super) fn find<S>(
    slots: &[S],
    read: impl Fn(&S) -> u64,
    hash: u32,
    is_it: impl Fn(Id) -> bool,
) -> Result<Id, usize> {
    let mut at = home(hash, slots.len());
    loop {
        match read(&slots[at]) {
            0 => return Err(at),
            slot if (slot >> 32) as u32 == hash && is_it(slot as Id) => return Ok(slot as Id),
            _ => at = (at + 1) & (slots.len() - 1),
        }
    }
}

/// Moves some slots into a part of a table twice as large, which begins at `first` of `all`. Those
/// that do not belong in that part, or would run past its end, are returned.
fn spread(old: &[u64], new: &mut [u64], first: usize, all: usize) -> Vec<u64> {
    let (mut left_over, mut more) = (Vec::new(), Vec::new());
    if old.len() > SLOTS_PER_THREAD {
        let (old, new) = (old.split_at(old.len() / 2), new.split_at_mut(new.len() / 2));
        let middle = first + new.0.len();
        threads::join(
            || left_over = spread(old.0, new.0, first, all),
            || more = spread(old.1, new.1, middle, all),
        );
        return [left_over, more].concat();
    }
    for slots in old.chunks(64) {
        // Which slots are taken cannot be predicted, so they are listed without a branch.
        let (mut taken, mut count) = ([0; 64], 0);
        for &slot in slots {
            taken[count] = slot;
            count += usize::from(slot != 0);
        }
        for &slot in &taken[..count] {
            let from_home = new.get_mut(home((slot >> 32) as u32, all).wrapping_sub(first)..);
            match from_home.unwrap_or_default().iter_mut().find(|slot| **slot == 0) {
                Some(vacant) => *vacant = slot,
                None => left_over.push(slot),
            }
        }
    }
    left_over
}

impl Store {
    pub(crate) fn new(layout: Layout, limit: usize) -> Self {
        Self {
            nodes: Shelf::new(2),
            leaves: Shelf::new(layout.leaf_words()),
            layout,
            slots: Words::from(&[0; 16][..]),
            room: 0,
            limit,
            when_full: NoRoom::Squares,
        }
    }

    /// A store for HashLife, whose limit is a cap that its user can raise.
    pub(crate) fn with_memos(layout: Layout, cap: usize) -> Self {
        // A workshop may fill half of the slots and a batch more.
        let slots = Words::from(&[0; 8 * BATCH][..]);
        Self { nodes: Shelf::new(3), slots, when_full: NoRoom::Cap, ..Self::new(layout, cap) }
    }

    /// A store that takes over the memory of some leaves, after a first that is empty; and their ids.
    pub(super) fn of_leaves(planes: usize, words: Words) -> Result<(Self, Vec<Id>), NoRoom> {
        let mut store = Self::new(Layout::Planes(planes), usize::MAX);
        let length = store.leaves.words_each;
        let mut ids = try_vec(EMPTY, words.len() / length - 1)?;
        store.slots = Words::zeroed((3 * ids.len()).next_power_of_two().max(store.slots.len()))?;
        let (leaves, mut kept) = (&mut store.leaves, 1);
        leaves.words = words;
        for (index, id) in (1..).zip(&mut ids) {
            let cells = leaves.get(index);
            if cells.iter().all(|&word| word == 0) {
                continue;
            }
            let (hash, is_it) = (hash_leaf(cells), |id| leaves.get(index_of(id)) == cells);
            *id = find(&store.slots, u64::clone, hash, is_it).unwrap_or_else(|vacant| {
                store.slots[vacant] = word_of(kept as Id | LEAF, hash);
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
        self.square_bytes() + size_of_val(&*self.slots)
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
        let is_it = |store: &Self, id: Id| id & LEAF == 0 && store.children(id) == children;
        let add = |store: &mut Self| Ok(store.nodes.push(&[north, south, 0])? as Id);
        self.intern(hash_node([north, south]), is_it, add)
    }

    /// The node with these grandchildren.
    pub(crate) fn join_sixteen(&mut self, [a, b, c, d]: [[Id; 4]; 4]) -> Result<Id, NoRoom> {
        let children = [self.join(a)?, self.join(b)?, self.join(c)?, self.join(d)?];
        self.join(children)
    }

    /// The leaf with these words.
    pub(crate) fn leaf(&mut self, words: &[u64]) -> Result<Id, NoRoom> {
        assert_eq!(words.len(), self.leaves.words_each);
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return Ok(EMPTY);
        }
        let is_it = |store: &Self, id: Id| id & LEAF != 0 && store.words(id) == words;
        self.intern(hash_leaf(words), is_it, |store| Ok(store.leaves.push(words)? as Id | LEAF))
    }

    #[inline(always)]
    fn intern(
        &mut self,
        hash: u32,
        is_it: impl Fn(&Self, Id) -> bool,
        add: impl FnOnce(&mut Self) -> Result<Id, NoRoom>,
    ) -> Result<Id, NoRoom> {
        if self.room == 0 {
            self.make_room()?;
        }
        find(&self.slots, u64::clone, hash, |id| is_it(self, id)).or_else(|vacant| {
            let id = add(self)?;
            self.slots[vacant] = word_of(id, hash);
            self.room -= 1;
            Ok(id)
        })
    }

    /// Lists a square that is not in the slots.
    #[inline]
    pub(super) fn occupy(&mut self, id: Id, hash: u32) {
        if let Err(vacant) = find(&self.slots, u64::clone, hash, |_| false) {
            self.slots[vacant] = word_of(id, hash);
        }
    }

    #[cold]
    pub(super) fn make_room(&mut self) -> Result<(), NoRoom> {
        let squares = self.nodes.count + self.leaves.count;
        let is_crowded = squares >= self.slots.len() / 2;
        let new_slots = if is_crowded { 2 * self.slots.len() } else { 0 };
        if self.bytes().saturating_add(new_slots * size_of::<u64>()) > self.limit {
            return Err(self.when_full);
        }
        if squares >= LEAF as usize / 2 {
            return Err(NoRoom::Squares);
        }
        if is_crowded {
            let old = std::mem::replace(&mut self.slots, Words::zeroed(new_slots)?);
            for slot in spread(&old, &mut self.slots, 0, new_slots) {
                self.occupy(slot as Id, (slot >> 32) as u32);
            }
        }
        self.room = (self.slots.len() / 2 - squares).min(BATCH);
        Ok(())
    }
}
