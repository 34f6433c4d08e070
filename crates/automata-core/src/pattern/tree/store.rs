//! Squares of cells, each kept once however often it occurs.

use super::Layout;
use crate::error::{NoRoom, try_vec};
use crate::kernel::{self, Words};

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

#[derive(Clone)]
pub(crate) struct Store<Note = ()> {
    nodes: Vec<Node<Note>>,
    leaves: Words,
    layout: Layout,
    /// Open addressing. A slot has a square's hash in its high half and its id in its low one, so
    /// a probe reads no square but the right one, and growing reads none. 0 is vacant.
    slots: Vec<u64>,
    /// How many more squares fit without allocating.
    room: usize,
    /// The most bytes to use.
    limit: usize,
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
        let nodes = vec![Node { children: [EMPTY; 4], note: Note::default() }];
        let leaves = Words::from(&vec![0; layout.leaf_words()][..]);
        Self { nodes, leaves, layout, slots: vec![0; 16], room: 0, limit }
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
        debug_assert_eq!(N, self.layout.leaf_words());
        &self.leaves.as_chunks().0[(id & !LEAF) as usize]
    }

    /// The node with these children.
    #[inline]
    pub(crate) fn join(&mut self, children: [Id; 4]) -> Result<Id, NoRoom> {
        self.join_hashed(children, hash_node(children))
    }

    /// [`join`](Self::join) for several nodes, whose cache misses then overlap.
    #[inline(always)]
    pub(crate) fn join_all<const N: usize>(
        &mut self,
        nodes: [[Id; 4]; N],
    ) -> Result<[Id; N], NoRoom> {
        let mut ids = [EMPTY; N];
        let mut hashes = [0; N];
        for at in 0..N {
            hashes[at] = hash_node(nodes[at]);
            kernel::prefetch(&self.slots[self.home(hashes[at])]);
        }
        for at in 0..N {
            ids[at] = self.join_hashed(nodes[at], hashes[at])?;
        }
        Ok(ids)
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
            store.nodes.push(Node { children, note: Note::default() });
            Ok((store.nodes.len() - 1) as Id)
        })
    }

    /// The leaf with these words. It is inlined for callers whose length is a constant.
    #[inline(always)]
    pub(crate) fn leaf(&mut self, words: &[u64]) -> Result<Id, NoRoom> {
        let length = words.len();
        debug_assert_eq!(length, self.layout.leaf_words());
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return Ok(EMPTY);
        }
        let is_it = |store: &Self, id: Id| {
            let known = || &store.leaves[(id & !LEAF) as usize * length..][..length];
            id & LEAF != 0 && known().iter().zip(words).fold(0, |any, (a, b)| any | a ^ b) == 0
        };
        self.intern(hash_leaf(words), is_it, |store| {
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
        let mut at = self.home(hash);
        loop {
            match self.slots[at] {
                0 => break,
                slot if (slot >> 32) as u32 == hash && is_it(self, slot as Id) => {
                    return Ok(slot as Id);
                }
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
        let id = add(self)?;
        self.slots[at] = u64::from(hash) << 32 | u64::from(id);
        self.room -= 1;
        Ok(id)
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
        if self.bytes().saturating_add(new_slots * size_of::<u64>()) > self.limit
            || self.len() >= LEAF as usize / 2
        {
            return Err(NoRoom);
        }
        if is_crowded {
            let old = std::mem::replace(&mut self.slots, kernel::zeroed_in_huge_pages(new_slots)?);
            old.into_iter().filter(|&slot| slot != 0).for_each(|slot| self.occupy(slot));
        }
        let room = (self.slots.len() / 2 - self.len()).min(BATCH);
        if self.nodes.capacity() - self.nodes.len() < room {
            self.nodes.try_reserve(room)?;
            kernel::prefer_huge_pages(&self.nodes);
        }
        self.room = room;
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
            self.occupy(u64::from(hash_node(children)) << 32 | u64::from(id));
        }
        let length = self.layout.leaf_words();
        for (old, &id) in moves.leaves.iter().enumerate().filter(|&(_, &id)| id != EMPTY) {
            let to = (id & !LEAF) as usize * length;
            self.leaves.copy_within(old * length..(old + 1) * length, to);
            self.occupy(u64::from(hash_leaf(self.words(id))) << 32 | u64::from(id));
        }
        self.nodes.truncate(node_count);
        self.nodes.shrink_to_fit();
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
