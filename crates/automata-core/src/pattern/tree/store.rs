//! Squares of cells, each kept once however often it occurs.

use crate::error::{NoRoom, try_vec};
use crate::kernel::{self, Block, Words, block};

/// A square in a store: a leaf of 32x32 cells, or a node of four smaller squares.
pub(crate) type Id = u32;

/// The square without cells, of whatever size.
pub(crate) const EMPTY: Id = 0;
const LEAF: Id = 1 << 31;
/// How many squares are added between two looks at the memory limit.
const BATCH: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// North-west, north-east, south-west, south-east.
    pub(crate) children: [Id; 4],
    /// What HashLife has found that the node's centre becomes, and under which tag. Tag 0 is none.
    pub(crate) future: Id,
    pub(crate) future_tag: u32,
}

#[derive(Clone)]
pub(crate) struct Store {
    nodes: Vec<Node>,
    leaves: Words,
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

#[inline]
fn hash_leaf(cells: &Block) -> u32 {
    let pairs = cells.as_chunks::<2>().0.iter().zip(0_u32..);
    let mixed =
        pairs.fold(0_u64, |sum, (&[a, b], at)| sum.wrapping_add(mix(a, b).rotate_left(7 * at)));
    (mix(mixed, 0) >> 32) as u32
}

impl Store {
    pub(crate) fn new(limit: usize) -> Self {
        let nodes = vec![Node { children: [EMPTY; 4], future: EMPTY, future_tag: 0 }];
        Self { nodes, leaves: Words::from(&block::EMPTY[..]), slots: vec![0; 16], room: 0, limit }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.square_bytes() + size_of_val(&*self.slots)
    }

    /// The part of [`bytes`](Self::bytes) that a collection can free.
    pub(crate) fn square_bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.leaves)
    }

    /// The number of distinct squares.
    pub(crate) fn len(&self) -> usize {
        self.nodes.len() + self.leaves.len() / block::WORDS
    }

    #[inline]
    pub(crate) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline]
    pub(crate) fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    #[inline]
    pub(crate) fn children(&self, id: Id) -> [Id; 4] {
        self.node(id).children
    }

    #[inline]
    pub(crate) fn cells(&self, id: Id) -> &Block {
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
            store.nodes.push(Node { children, future: EMPTY, future_tag: 0 });
            Ok((store.nodes.len() - 1) as Id)
        })
    }

    /// The leaf with these cells.
    #[inline]
    pub(crate) fn leaf(&mut self, cells: &Block) -> Result<Id, NoRoom> {
        if block::is_empty(cells) {
            return Ok(EMPTY);
        }
        let is_it = |store: &Self, id: Id| {
            id & LEAF != 0 && block::is_empty(&block::zip(store.cells(id), cells, |a, b| a ^ b))
        };
        self.intern(hash_leaf(cells), is_it, |store| {
            let index = store.leaves.len() / block::WORDS;
            store.leaves.extend(cells)?;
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

    /// Drops every square that `root` does not lead to, and returns its new id. Futures count as
    /// leading somewhere if `keep_futures`, and are otherwise forgotten.
    pub(crate) fn collect(&mut self, root: Id, keep_futures: bool) -> Result<Id, NoRoom> {
        let mut moves = Moves {
            nodes: try_vec(EMPTY, self.nodes.len())?,
            leaves: try_vec(EMPTY, self.leaves.len() / block::WORDS)?,
        };
        self.mark(root, keep_futures, &mut moves);
        let node_count = number_marked(&mut moves.nodes, 0);
        let leaf_count = number_marked(&mut moves.leaves, LEAF);
        self.slots.fill(0);
        for (old, &id) in moves.nodes.iter().enumerate().filter(|&(_, &id)| id != EMPTY) {
            let Node { children, future, future_tag } = self.nodes[old];
            let children = children.map(|child| moves.of(child));
            let (future, future_tag) =
                if keep_futures { (moves.of(future), future_tag) } else { (EMPTY, 0) };
            *self.node_mut(id) = Node { children, future, future_tag };
            self.occupy(u64::from(hash_node(children)) << 32 | u64::from(id));
        }
        for (old, &id) in moves.leaves.iter().enumerate().filter(|&(_, &id)| id != EMPTY) {
            let cells = *self.cells(old as Id);
            self.leaves.as_chunks_mut().0[(id & !LEAF) as usize] = cells;
            self.occupy(u64::from(hash_leaf(&cells)) << 32 | u64::from(id));
        }
        self.nodes.truncate(node_count);
        self.nodes.shrink_to_fit();
        self.leaves.shrink_to(leaf_count * block::WORDS);
        self.room = 0;
        Ok(moves.of(root))
    }

    fn mark(&self, id: Id, keep_futures: bool, moves: &mut Moves) {
        if id == EMPTY || moves.of(id) != EMPTY {
            return;
        }
        if id & LEAF != 0 {
            moves.leaves[(id & !LEAF) as usize] = id;
            return;
        }
        moves.nodes[id as usize] = id;
        let node = self.node(id);
        for next in node.children.into_iter().chain(keep_futures.then_some(node.future)) {
            self.mark(next, keep_futures, moves);
        }
    }
}

/// For each square, its id after a collection; `EMPTY` if it is dropped.
struct Moves {
    nodes: Vec<Id>,
    leaves: Vec<Id>,
}

impl Moves {
    fn of(&self, id: Id) -> Id {
        if id & LEAF == 0 { self.nodes[id as usize] } else { self.leaves[(id & !LEAF) as usize] }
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
