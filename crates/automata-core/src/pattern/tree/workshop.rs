//! A store as HashLife works in it: many squares at a time, on one thread or on several.
//!
//! Nothing grows or moves while workshops are open. Each takes places on the shelves a batch at a
//! time, writes a new square into one, and only then offers it to the others in a slot. If another
//! thread has taken that slot meanwhile, it looks again. When places run out the work is
//! [`Paused`], and the store grows before it goes on.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::store::{
    BATCH, LEAF, find, hash_leaf, hash_node, home, index_of, packed, unpacked, word_of,
};
use super::{EMPTY, Id, Store};
use crate::error::NoRoom;
use crate::kernel::{self, block};

/// The work has stopped short. All that it has found out is in the store.
pub(crate) struct Paused;

/// What a node's centre becomes. The tag says after how long, and is 0 until that is known.
#[derive(Clone, Copy)]
pub(crate) struct Memo {
    pub(crate) future: Id,
    pub(crate) tag: u32,
}

impl From<u64> for Memo {
    #[inline]
    fn from(word: u64) -> Self {
        Self { future: word as Id, tag: (word >> 32) as u32 }
    }
}

impl From<Memo> for u64 {
    #[inline]
    fn from(memo: Memo) -> Self {
        word_of(memo.future, memo.tag)
    }
}

/// One thread's way into a store that has memos.
pub(crate) struct Workshop<'a> {
    nodes: &'a [[AtomicU64; 3]],
    leaves: Leaves<'a>,
    slots: &'a [AtomicU64],
    stock: &'a Mutex<Stock>,
    /// The places for nodes, and for leaves, that this workshop has yet to fill.
    places: [Range<usize>; 2],
    /// The cells of new leaves, and copies of four shared ones.
    words: Vec<u64>,
}

/// Atomic words cannot be loaded a vector at a time, so one thread does without them.
enum Leaves<'a> {
    Own(&'a mut [u64]),
    Shared(&'a [AtomicU64]),
}

/// What is left to hand out.
struct Stock {
    /// For nodes, and for leaves.
    places: [Range<usize>; 2],
    bytes_each: [usize; 2],
    squares: usize,
    bytes: usize,
    has_run_out: bool,
}

impl Store {
    /// Does `job` in a workshop, and makes more room if that ran out.
    pub(crate) fn work<T>(
        &mut self,
        is_shared: bool,
        job: impl FnOnce(Workshop<'_>) -> T,
    ) -> Result<T, NoRoom> {
        let shelves = [&self.nodes, &self.leaves];
        let stock = Mutex::new(Stock {
            places: shelves.map(|shelf| shelf.count..shelf.words.len() / shelf.words_each),
            bytes_each: shelves.map(|shelf| shelf.words_each * size_of::<u64>()),
            squares: (self.slots.len() / 2).saturating_sub(self.nodes.count + self.leaves.count),
            bytes: self.limit.saturating_sub(self.bytes()).saturating_add(1),
            has_run_out: false,
        });
        let outcome = job(Workshop {
            nodes: kernel::atomics(&mut self.nodes.words).as_chunks().0,
            leaves: match is_shared {
                true => Leaves::Shared(kernel::atomics(&mut self.leaves.words)),
                false => Leaves::Own(&mut self.leaves.words),
            },
            slots: kernel::atomics(&mut self.slots),
            stock: &stock,
            places: Default::default(),
            words: Vec::new(),
        });
        let Stock { places, has_run_out, .. } = stock.into_inner().expect("no job has panicked");
        (self.nodes.count, self.leaves.count, self.room) = (places[0].start, places[1].start, 0);
        if has_run_out {
            self.make_room()?;
            self.nodes.reserve(2 * BATCH)?;
            self.leaves.reserve(BATCH)?;
        }
        Ok(outcome)
    }
}

impl Drop for Workshop<'_> {
    /// Unused places go back if they were the last to be taken. Others stay as gaps, which nothing
    /// leads to, until the next collection. So do all once the stock has run out, or the store
    /// would see no need to grow.
    fn drop(&mut self) {
        let Some(mut stock) = self.stock.lock().ok().filter(|stock| !stock.has_run_out) else {
            return;
        };
        for (left, own) in stock.places.iter_mut().zip(&self.places) {
            left.start -= if own.end == left.start { own.len() } else { 0 };
        }
    }
}

impl Workshop<'_> {
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.leaves, Leaves::Shared(_))
    }

    /// One for another thread, if this is shared.
    pub(crate) fn another(&self) -> Option<Self> {
        let Leaves::Shared(leaves) = self.leaves else { return None };
        let (leaves, places) = (Leaves::Shared(leaves), Default::default());
        Some(Self { leaves, places, words: Vec::new(), ..*self })
    }

    #[inline]
    fn packed_children(&self, id: Id) -> [u64; 2] {
        let [north, south, _] = &self.nodes[id as usize];
        [north.load(Relaxed), south.load(Relaxed)]
    }

    #[inline]
    pub(crate) fn children(&self, id: Id) -> [Id; 4] {
        unpacked(self.packed_children(id))
    }

    #[inline]
    pub(crate) fn memo(&self, id: Id) -> Memo {
        self.nodes[id as usize][2].load(Acquire).into()
    }

    #[inline]
    pub(crate) fn set_memo(&self, id: Id, memo: Memo) {
        self.nodes[id as usize][2].store(memo.into(), Release);
    }

    /// Fills `ids` with the nodes that have these children. `hashes` is working space.
    ///
    /// Finding a node takes two cache misses, for its slot and then for itself. Each pass starts
    /// one of them for all the nodes, with no branch to mispredict, so that they overlap.
    pub(crate) fn join(
        &mut self,
        nodes: &[[Id; 4]],
        ids: &mut [Id],
        hashes: &mut [u32],
    ) -> Result<(), Paused> {
        let (nodes, hashes) = (&nodes[..ids.len()], &mut hashes[..ids.len()]);
        let (shelf, slots) = (self.nodes, self.slots);
        for (hash, &children) in hashes.iter_mut().zip(nodes) {
            *hash = hash_node(packed(children));
            kernel::prefetch(slots, home(*hash, slots.len()));
        }
        for (id, &hash) in ids.iter_mut().zip(&*hashes) {
            let likely = likely(slots, hash);
            *id = select_unpredictable(likely & LEAF == 0, likely, EMPTY);
            kernel::prefetch(shelf, *id as usize);
        }
        let has = |id: Id, [north, south]: [u64; 2]| {
            let [own_north, own_south, _] = &shelf[id as usize];
            (own_north.load(Relaxed) ^ north) | (own_south.load(Relaxed) ^ south) == 0
        };
        for first in (0..ids.len()).step_by(32) {
            let mut wrong = 0;
            for at in first..ids.len().min(first + 32) {
                wrong |= u32::from(!has(ids[at], packed(nodes[at]))) << (at - first);
            }
            for at in block::ones(wrong).map(|bit| first + bit) {
                let words @ [north, south] = packed(nodes[at]);
                let is_it = |_: &Self, id: Id| id & LEAF == 0 && has(id, words);
                let write = |_: &mut Self, index: usize| store(&shelf[index], &[north, south, 0]);
                ids[at] =
                    if words == [0; 2] { EMPTY } else { self.intern(0, hashes[at], is_it, write)? };
            }
        }
        Ok(())
    }

    /// Fills `ids` with the leaves that `make` writes from each four. A leaf has `length` words,
    /// and this is inlined for callers to whom that is a constant.
    #[inline(always)]
    pub(crate) fn make_leaves(
        &mut self,
        length: usize,
        squares: &[[Id; 4]],
        ids: &mut [Id],
        mut make: impl FnMut([&[u64]; 4], &mut [u64]),
    ) -> Result<(), Paused> {
        squares.as_flattened().iter().for_each(|&leaf| self.prefetch_leaf(leaf, length));
        let mut room = std::mem::take(&mut self.words);
        room.resize(room.len().max((4 + squares.len()) * length), 0);
        let (copies, made) = room.split_at_mut(4 * length);
        for (&[a, b, c, d], words) in squares.iter().zip(made.chunks_exact_mut(length)) {
            let (from, places) = match self.leaves {
                _ if a | b | c | d == EMPTY => {
                    words.fill(0);
                    continue;
                }
                Leaves::Own(ref own) => (&**own, [a, b, c, d].map(index_of)),
                Leaves::Shared(shared) => {
                    for (copy, id) in copies.chunks_exact_mut(length).zip([a, b, c, d]) {
                        let leaf = &shared[index_of(id) * length..][..length];
                        copy.iter_mut().zip(leaf).for_each(|(to, from)| *to = from.load(Relaxed));
                    }
                    (&*copies, [0, 1, 2, 3])
                }
            };
            let leaf = |at: usize| &from[places[at] * length..][..length];
            make([leaf(0), leaf(1), leaf(2), leaf(3)], words);
        }

        let hashes = ids;
        for (hash, words) in hashes.iter_mut().zip(made.chunks_exact(length)) {
            *hash = hash_leaf(words);
            kernel::prefetch(self.slots, home(*hash, self.slots.len()));
        }
        hashes.iter().for_each(|&hash| self.prefetch_leaf(likely(self.slots, hash), length));
        for (hash_then_id, words) in hashes.iter_mut().zip(made.chunks_exact(length)) {
            *hash_then_id = self.leaf(words, *hash_then_id)?;
        }
        self.words = room;
        Ok(())
    }

    #[inline(always)]
    fn prefetch_leaf(&self, id: Id, length: usize) {
        for word in (0..length).step_by(8).map(|word| index_of(id) * length + word) {
            match &self.leaves {
                Leaves::Own(own) => kernel::prefetch(own, word),
                Leaves::Shared(shared) => kernel::prefetch(shared, word),
            }
        }
    }

    #[inline(always)]
    fn leaf(&mut self, words: &[u64], hash: u32) -> Result<Id, Paused> {
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return Ok(EMPTY);
        }
        let span = |index: usize| index * words.len()..(index + 1) * words.len();
        let difference = |workshop: &Self, index: usize| match &workshop.leaves {
            Leaves::Own(own) => {
                own[span(index)].iter().zip(words).fold(0, |any, (a, b)| any | a ^ b)
            }
            Leaves::Shared(shared) => shared[span(index)]
                .iter()
                .zip(words)
                .fold(0, |any, (a, b)| any | a.load(Relaxed) ^ b),
        };
        let is_it = |workshop: &Self, id| id & LEAF != 0 && difference(workshop, index_of(id)) == 0;
        self.intern(LEAF, hash, is_it, |workshop, index| match &mut workshop.leaves {
            Leaves::Own(own) => own[span(index)].copy_from_slice(words),
            Leaves::Shared(shared) => store(&shared[span(index)], words),
        })
    }

    /// The square that `is_it`, or else a new one of this kind, which `write` puts on its shelf.
    #[inline(always)]
    fn intern(
        &mut self,
        kind: Id,
        hash: u32,
        is_it: impl Fn(&Self, Id) -> bool,
        write: impl Fn(&mut Self, usize),
    ) -> Result<Id, Paused> {
        let shelf = usize::from(kind == LEAF);
        loop {
            let vacant =
                match find(self.slots, |slot| slot.load(Acquire), hash, |id| is_it(self, id)) {
                    Ok(id) => return Ok(id),
                    Err(at) => &self.slots[at],
                };
            if self.places[shelf].is_empty() {
                self.take_places(shelf)?;
            }
            let index = self.places[shelf].start;
            write(self, index);
            let slot = word_of(index as Id | kind, hash);
            if !self.is_shared() {
                vacant.store(slot, Relaxed);
            } else if vacant.compare_exchange(0, slot, Release, Relaxed).is_err() {
                continue;
            }
            self.places[shelf].start += 1;
            return Ok(slot as Id);
        }
    }

    #[cold]
    fn take_places(&mut self, shelf: usize) -> Result<(), Paused> {
        let stock = &mut *self.stock.lock().map_err(|_| Paused)?;
        let Range { start, end } = stock.places[shelf];
        let count = BATCH.min(end - start);
        if count == 0 || stock.squares == 0 || stock.bytes == 0 {
            stock.has_run_out = true;
            return Err(Paused);
        }
        stock.squares = stock.squares.saturating_sub(count);
        stock.bytes = stock.bytes.saturating_sub(count * stock.bytes_each[shelf]);
        (self.places[shelf], stock.places[shelf]) = (start..start + count, start + count..end);
        Ok(())
    }
}

#[inline(always)]
fn store(to: &[AtomicU64], words: &[u64]) {
    to.iter().zip(words).for_each(|(to, &word)| to.store(word, Relaxed));
}

/// The square with this hash, if it is in its home slot or the next, as most are.
#[inline(always)]
fn likely(slots: &[AtomicU64], hash: u32) -> Id {
    let home = home(hash, slots.len());
    let id_or = |at: usize, other: Id| {
        let slot = slots[at & (slots.len() - 1)].load(Acquire);
        select_unpredictable((slot >> 32) as u32 == hash, slot as Id, other)
    };
    id_or(home, id_or(home + 1, EMPTY))
}
