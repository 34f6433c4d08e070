//! Squares of cells, each kept once however often it occurs.

use std::hint::select_unpredictable;

use super::Layout;
use crate::error::{NoRoom, try_vec};
use crate::kernel::{self, Buffer, Words, block};

/// A square in a store: a leaf of cells, or a node of four smaller squares.
pub(crate) type Id = u32;

/// The square without cells, of whatever size.
pub(crate) const EMPTY: Id = 0;
const LEAF: Id = 1 << 31;
/// How many squares are added between two looks at the memory limit.
const BATCH: usize = 1024;

#[derive(Clone, Copy)]
struct Node<Note> {
    /// North-west, north-east, south-west, south-east.
    children: [Id; 4],
    /// Beside the children, so that finding a node brings its note into the cache.
    note: Note,
}

pub(crate) struct Store<Note = ()> {
    nodes: Buffer<Node<Note>>,
    leaves: Words,
    layout: Layout,
    /// Open addressing. A slot has a square's hash in its high half and its id in its low one, so
    /// a probe reads no square but the right one, and growing reads none. 0 is vacant.
    slots: Words,
    /// How many more squares fit without allocating.
    room: usize,
    /// The most bytes to use.
    limit: usize,
    /// The error at that limit.
    when_full: NoRoom,
}

impl<Note: Copy> Clone for Store<Note> {
    fn clone(&self) -> Self {
        Self {
            nodes: self.nodes.clone(),
            leaves: self.leaves.clone(),
            slots: self.slots.clone(),
            ..*self
        }
    }
}

#[inline]
fn slot(hash: u32, id: Id) -> u64 {
    u64::from(hash) << 32 | u64::from(id)
}

#[inline]
fn mix(first: u64, second: u64) -> u64 {
    let product =
        u128::from(first ^ 0x9E37_79B9_7F4A_7C15) * u128::from(second ^ 0xD1B5_4A32_D192_ED03);
    product as u64 ^ (product >> 64) as u64
}

#[inline]
fn hash_node([a, b, c, d]: [Id; 4]) -> u32 {
    let mixed = mix(u64::from(a) | u64::from(b) << 32, u64::from(c) | u64::from(d) << 32);
    (mixed.wrapping_mul(0xA24B_AED4_963E_E407) >> 32) as u32
}

#[inline(always)]
fn hash_leaf(cells: &[u64]) -> u32 {
    let pairs = cells.as_chunks::<2>().0.iter().zip(0_u32..);
    let mixed =
        pairs.fold(0_u64, |sum, (&[a, b], at)| sum.wrapping_add(mix(a, b).rotate_left(7 * at)));
    (mix(mixed, 0) >> 32) as u32
}

impl<Note: Copy + Default> Store<Note> {
    pub(crate) fn new(layout: Layout, limit: usize) -> Self {
        let nodes = Buffer::from(&[Node { children: [EMPTY; 4], note: Note::default() }][..]);
        let leaves = Words::from(&vec![0; layout.leaf_words()][..]);
        Self {
            nodes,
            leaves,
            layout,
            slots: Words::from(&[0; 16][..]),
            room: 0,
            limit,
            when_full: NoRoom::Squares,
        }
    }

    /// A store whose limit is an engine's cap, which its user can raise.
    pub(crate) fn capped(layout: Layout, cap: usize) -> Self {
        Self { when_full: NoRoom::Cap, ..Self::new(layout, cap) }
    }

    /// A store that takes over the memory of some leaves, after a first that is empty; and their ids.
    pub(super) fn of_leaves(planes: usize, mut words: Words) -> Result<(Self, Vec<Id>), NoRoom> {
        let mut store = Self::new(Layout::Planes(planes), usize::MAX);
        let length = store.layout.leaf_words();
        let mut ids = try_vec(EMPTY, words.len() / length - 1)?;
        store.slots = Words::zeroed((3 * ids.len()).next_power_of_two().max(store.slots.len()))?;
        let (mut kept, leaf) = (1, |index: usize| index * length..(index + 1) * length);
        for (index, id) in (1..).zip(&mut ids) {
            let cells = &words[leaf(index)];
            if cells.iter().all(|&word| word == 0) {
                continue;
            }
            let hash = hash_leaf(cells);
            *id = store
                .find(hash, |id| words[leaf((id & !LEAF) as usize)] == *cells)
                .unwrap_or_else(|vacant| {
                    store.slots[vacant] = slot(hash, kept as Id | LEAF);
                    words.copy_within(leaf(index), kept * length);
                    kept += 1;
                    (kept - 1) as Id | LEAF
                });
        }
        words.shrink_to(kept * length);
        store.leaves = words;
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
        size_of_val(&*self.nodes) + size_of_val(&*self.leaves)
    }

    /// The number of distinct squares.
    fn len(&self) -> usize {
        self.nodes.len() + self.leaf_count()
    }

    fn leaf_count(&self) -> usize {
        self.leaves.len() / self.layout.leaf_words()
    }

    #[inline]
    pub(crate) fn note(&self, id: Id) -> Note {
        self.nodes[id as usize].note
    }

    #[inline]
    pub(crate) fn set_note(&mut self, id: Id, note: Note) {
        self.nodes[id as usize].note = note;
    }

    #[inline]
    pub(crate) fn children(&self, id: Id) -> [Id; 4] {
        self.nodes[id as usize].children
    }

    /// The words of a leaf.
    #[inline]
    pub(crate) fn words(&self, id: Id) -> &[u64] {
        let length = self.layout.leaf_words();
        &self.leaves[(id & !LEAF) as usize * length..][..length]
    }

    /// [`words`](Self::words), for a caller that knows how many a leaf has.
    #[inline]
    pub(crate) fn words_of<const N: usize>(&self, id: Id) -> &[u64; N] {
        assert_eq!(N, self.layout.leaf_words());
        &self.leaves.as_chunks().0[(id & !LEAF) as usize]
    }

    /// The node with these children.
    #[inline]
    pub(crate) fn join(&mut self, children: [Id; 4]) -> Result<Id, NoRoom> {
        self.join_hashed(children, hash_node(children))
    }

    /// [`join`](Self::join) for several nodes.
    #[inline]
    pub(crate) fn join_all<const N: usize>(
        &mut self,
        nodes: [[Id; 4]; N],
    ) -> Result<[Id; N], NoRoom> {
        let mut ids = [EMPTY; N];
        self.join_many(&nodes, &mut ids, &mut [0; N]).map(|()| ids)
    }

    /// Fills `ids` with the nodes that have these children. `hashes` is working space.
    ///
    /// Finding a node takes two cache misses, for its slot and then for itself. Each pass starts
    /// one of them for all the nodes, with no branch to mispredict, so that they overlap.
    #[inline(always)]
    pub(crate) fn join_many(
        &mut self,
        nodes: &[[Id; 4]],
        ids: &mut [Id],
        hashes: &mut [u32],
    ) -> Result<(), NoRoom> {
        let (nodes, hashes) = (&nodes[..ids.len()], &mut hashes[..ids.len()]);
        for (hash, &children) in hashes.iter_mut().zip(nodes) {
            *hash = hash_node(children);
            kernel::prefetch(&self.slots, self.home(*hash));
        }
        for (id, &hash) in ids.iter_mut().zip(&*hashes) {
            let likely = self.likely(hash);
            *id = select_unpredictable((likely as usize) < self.nodes.len(), likely, EMPTY);
            kernel::prefetch(&self.nodes, *id as usize);
        }
        for first in (0..ids.len()).step_by(32) {
            let mut wrong = 0;
            for at in first..ids.len().min(first + 32) {
                wrong |= u32::from(self.children(ids[at]) != nodes[at]) << (at - first);
            }
            for at in block::ones(wrong).map(|bit| first + bit) {
                ids[at] = self.join_hashed(nodes[at], hashes[at])?;
            }
        }
        Ok(())
    }

    /// As [`join_many`](Self::join_many), for leaves of `length` words each.
    #[inline(always)]
    pub(crate) fn add_leaves(
        &mut self,
        words: &[u64],
        length: usize,
        ids: &mut [Id],
    ) -> Result<(), NoRoom> {
        let hashes = ids;
        for (hash, words) in hashes.iter_mut().zip(words.chunks_exact(length)) {
            *hash = hash_leaf(words);
            kernel::prefetch(&self.slots, self.home(*hash));
        }
        for &hash in &*hashes {
            self.prefetch_leaf(self.likely(hash), length);
        }
        for (hash_then_id, words) in hashes.iter_mut().zip(words.chunks_exact(length)) {
            *hash_then_id = self.leaf_hashed(words, *hash_then_id)?;
        }
        Ok(())
    }

    /// Starts to load a leaf of `length` words into the cache.
    #[inline(always)]
    pub(crate) fn prefetch_leaf(&self, id: Id, length: usize) {
        for line in 0..length / 8 {
            kernel::prefetch(&self.leaves, (id & !LEAF) as usize * length + 8 * line);
        }
    }

    /// The square with this hash, if it is in its home slot or the next, as most are.
    #[inline(always)]
    fn likely(&self, hash: u32) -> Id {
        let home = self.home(hash);
        let id_at = |at: usize| {
            let slot = self.slots[at & (self.slots.len() - 1)];
            select_unpredictable((slot >> 32) as u32 == hash, slot as Id, EMPTY)
        };
        id_at(home) | id_at(home + 1)
    }

    #[inline(always)]
    fn join_hashed(&mut self, children: [Id; 4], hash: u32) -> Result<Id, NoRoom> {
        if children == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        let is_it = |store: &Self, id: Id| {
            store.nodes.get(id as usize).is_some_and(|node| node.children == children)
        };
        self.intern(hash, is_it, |store| {
            store.nodes.extend(&[Node { children, note: Note::default() }])?;
            Ok((store.nodes.len() - 1) as Id)
        })
    }

    /// The leaf with these words.
    pub(crate) fn leaf(&mut self, words: &[u64]) -> Result<Id, NoRoom> {
        self.leaf_hashed(words, hash_leaf(words))
    }

    /// It is inlined for callers whose length is a constant.
    #[inline(always)]
    fn leaf_hashed(&mut self, words: &[u64], hash: u32) -> Result<Id, NoRoom> {
        let length = words.len();
        assert_eq!(length, self.layout.leaf_words());
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return Ok(EMPTY);
        }
        let is_it = |store: &Self, id: Id| {
            let known = || &store.leaves[(id & !LEAF) as usize * length..][..length];
            id & LEAF != 0 && known().iter().zip(words).fold(0, |any, (a, b)| any | a ^ b) == 0
        };
        self.intern(hash, is_it, |store| {
            let index = store.leaves.len() / length;
            store.leaves.extend(words)?;
            Ok(index as Id | LEAF)
        })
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
        self.find(hash, |id| is_it(self, id)).or_else(|vacant| {
            let id = add(self)?;
            self.slots[vacant] = slot(hash, id);
            self.room -= 1;
            Ok(id)
        })
    }

    /// The square with this hash that `is_it`, or else the slot for it.
    #[inline(always)]
    fn find(&self, hash: u32, is_it: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mut at = self.home(hash);
        loop {
            match self.slots[at] {
                0 => return Err(at),
                slot if (slot >> 32) as u32 == hash && is_it(slot as Id) => return Ok(slot as Id),
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    fn occupy(&mut self, slot: u64) {
        let mut at = self.home((slot >> 32) as u32);
        while self.slots[at] != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = slot;
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), NoRoom> {
        let is_crowded = self.len() >= self.slots.len() / 2;
        let new_slots = if is_crowded { 2 * self.slots.len() } else { 0 };
        if self.bytes().saturating_add(new_slots * size_of::<u64>()) > self.limit {
            return Err(self.when_full);
        }
        if self.len() >= LEAF as usize / 2 {
            return Err(NoRoom::Squares);
        }
        if is_crowded {
            let old = std::mem::replace(&mut self.slots, Words::zeroed(new_slots)?);
            old.iter().filter(|&&slot| slot != 0).for_each(|&slot| self.occupy(slot));
        }
        self.room = (self.slots.len() / 2 - self.len()).min(BATCH);
        Ok(())
    }

    /// A list of the squares to keep, with none on it yet.
    pub(crate) fn moves(&self) -> Result<Moves, NoRoom> {
        let (nodes, leaves) = (self.nodes.len(), self.leaf_count());
        Ok(Moves { nodes: try_vec(EMPTY, nodes)?, leaves: try_vec(EMPTY, leaves)? })
    }

    /// Drops the squares that `moves` does not keep, and tells it the new ids of the others.
    pub(crate) fn compact(&mut self, moves: &mut Moves, update: impl Fn(Note, &Moves) -> Note) {
        let node_count = number_marked(&mut moves.nodes, 0);
        let leaf_count = number_marked(&mut moves.leaves, LEAF);
        self.slots.fill(0);
        for (old, &id) in moves.nodes.iter().enumerate().filter(|&(_, &id)| id != EMPTY) {
            let Node { children, note } = self.nodes[old];
            let children = children.map(|child| moves.of(child));
            self.nodes[id as usize] = Node { children, note: update(note, moves) };
            self.occupy(slot(hash_node(children), id));
        }
        let length = self.layout.leaf_words();
        for (old, &id) in moves.leaves.iter().enumerate().filter(|&(_, &id)| id != EMPTY) {
            let to = (id & !LEAF) as usize * length;
            self.leaves.copy_within(old * length..(old + 1) * length, to);
            self.occupy(slot(hash_leaf(self.words(id)), id));
        }
        self.nodes.shrink_to(node_count);
        self.leaves.shrink_to(leaf_count * length);
        self.room = 0;
    }
}

/// For each square, its id after [`Store::compact`]; `EMPTY` if it is dropped.
pub(crate) struct Moves {
    nodes: Vec<Id>,
    leaves: Vec<Id>,
}

impl Moves {
    pub(crate) fn of(&self, id: Id) -> Id {
        if id & LEAF == 0 { self.nodes[id as usize] } else { self.leaves[(id & !LEAF) as usize] }
    }

    /// Keeps a square, and says whether it is a node whose children have yet to be kept.
    pub(crate) fn keep(&mut self, id: Id) -> bool {
        if id & LEAF != 0 {
            self.leaves[(id & !LEAF) as usize] = id;
            return false;
        }
        std::mem::replace(&mut self.nodes[id as usize], id) != id
    }
}

/// Numbers the marked squares from 1, and returns how many there are with the empty one.
fn number_marked(marks: &mut [Id], kind: Id) -> usize {
    let mut next = 1;
    for mark in marks.iter_mut().filter(|mark| **mark != EMPTY) {
        *mark = next | kind;
        next += 1;
    }
    next as usize
}
