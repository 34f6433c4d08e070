//! A store as HashLife works in it: many squares at a time, on one thread or on several.
//!
//! Nothing grows or moves while workshops are open. Each takes places on the shelves a batch at a
//! time, writes a new square into one, and only then offers it to the others in the index. If another
//! thread has been at that bucket meanwhile, it looks again. When places run out the work is
//! [`Paused`], and the store grows before it goes on.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::index::Buckets;
use super::store::{
    BATCH, LEAF, has_cells, hash_leaf, hash_node, index_of, packed, unpacked, word_of,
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
    buckets: Buckets<'a>,
    stock: &'a Mutex<Stock>,
    /// The places for nodes, and for leaves, that this workshop has yet to fill.
    places: [Range<usize>; 2],
    /// Of four shared leaves.
    copies: Vec<u64>,
    hashes: Vec<u64>,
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
            squares: self.index.capacity().saturating_sub(self.nodes.count + self.leaves.count),
            bytes: self.limit.saturating_sub(self.bytes()).saturating_add(1),
            has_run_out: false,
        });
        let outcome = job(Workshop {
            nodes: kernel::atomics(&mut self.nodes.words).as_chunks().0,
            leaves: match is_shared {
                true => Leaves::Shared(kernel::atomics(&mut self.leaves.words)),
                false => Leaves::Own(&mut self.leaves.words),
            },
            buckets: self.index.open(is_shared),
            stock: &stock,
            places: Default::default(),
            copies: Vec::new(),
            hashes: Vec::new(),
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
    /// Unused places go back if they were the last to be taken. Others stay as gaps, which are left
    /// without cells, until the next collection. So do all once the stock has run out, or the store
    /// would see no need to grow.
    fn drop(&mut self) {
        let Ok(mut stock) = self.stock.lock() else { return };
        for (shelf, own) in self.places.clone().into_iter().enumerate() {
            let length = stock.bytes_each[shelf] / size_of::<u64>();
            let words = own.start * length..own.end * length;
            let clear = |words: &[AtomicU64]| words.iter().for_each(|it| it.store(0, Relaxed));
            match &mut self.leaves {
                _ if own.end == stock.places[shelf].start && !stock.has_run_out => {
                    stock.places[shelf].start = own.start;
                }
                _ if shelf == 0 => clear(&self.nodes.as_flattened()[words]),
                Leaves::Shared(shared) => clear(&shared[words]),
                Leaves::Own(own) => own[words].fill(0),
            }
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
        Some(Self { leaves, places, copies: Vec::new(), hashes: Vec::new(), ..*self })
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

    /// Fills `ids` with the nodes that have these children.
    ///
    /// Finding a node takes two cache misses, for its id and then for itself. Each pass starts
    /// one of them for all the nodes, with no branch to mispredict, so that they overlap.
    pub(crate) fn join(&mut self, nodes: &[[Id; 4]], ids: &mut [Id]) -> Result<(), Paused> {
        let (nodes, shelf, buckets) = (&nodes[..ids.len()], self.nodes, self.buckets);
        nodes.iter().for_each(|&children| buckets.prefetch(hash_node(packed(children))));
        for (id, &children) in ids.iter_mut().zip(nodes) {
            let guess = buckets.guess(hash_node(packed(children)));
            *id =
                select_unpredictable((guess & LEAF == 0) & (children != [EMPTY; 4]), guess, EMPTY);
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
                ids[at] = self.intern(0, hash_node(words), is_it, write)?;
            }
        }
        Ok(())
    }

    /// Shows `visit` the cells of each four leaves, after their place in `squares`. A leaf has
    /// `length` words, and this is inlined for callers to whom that is a constant.
    #[inline(always)]
    pub(crate) fn read_leaves(
        &mut self,
        length: usize,
        squares: &[[Id; 4]],
        mut visit: impl FnMut(usize, [&[u64]; 4]),
    ) {
        for &leaf in squares.as_flattened() {
            self.prefetch_leaf(leaf, length);
        }
        self.copies.resize(4 * length, 0);
        for (at, &square) in squares.iter().enumerate() {
            let (from, places) = match self.leaves {
                Leaves::Own(ref own) => (&**own, square.map(index_of)),
                Leaves::Shared(shared) => {
                    for (copy, id) in self.copies.chunks_exact_mut(length).zip(square) {
                        let leaf = &shared[index_of(id) * length..][..length];
                        copy.iter_mut().zip(leaf).for_each(|(to, from)| *to = from.load(Relaxed));
                    }
                    (&*self.copies, [0, 1, 2, 3])
                }
            };
            let leaf = |at: usize| &from[places[at] * length..][..length];
            visit(at, [leaf(0), leaf(1), leaf(2), leaf(3)]);
        }
    }

    /// Fills `ids` with the leaves that have these cells, `length` words each.
    #[inline(always)]
    pub(crate) fn add_leaves(
        &mut self,
        length: usize,
        cells: &[u64],
        ids: &mut [Id],
    ) -> Result<(), Paused> {
        let (mut hashes, leaves) = (std::mem::take(&mut self.hashes), cells.chunks_exact(length));
        hashes.resize(ids.len(), 0);
        for (hash, words) in hashes.iter_mut().zip(leaves.clone()) {
            *hash = hash_leaf(words);
            self.buckets.prefetch(*hash);
        }
        for &hash in &hashes {
            self.prefetch_leaf(self.buckets.guess(hash), length);
        }
        for ((id, &hash), words) in ids.iter_mut().zip(&hashes).zip(leaves) {
            *id = self.leaf(words, hash)?;
        }
        self.hashes = hashes;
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
    fn leaf(&mut self, words: &[u64], hash: u64) -> Result<Id, Paused> {
        if !has_cells(words) {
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
        hash: u64,
        is_it: impl Fn(&Self, Id) -> bool,
        write: impl Fn(&mut Self, usize),
    ) -> Result<Id, Paused> {
        let shelf = usize::from(kind == LEAF);
        loop {
            let vacancy = match self.buckets.find(hash, |id| is_it(self, id)) {
                Ok(id) => return Ok(id),
                Err(vacancy) => vacancy,
            };
            if self.places[shelf].is_empty() {
                self.take_places(shelf)?;
            }
            let index = self.places[shelf].start;
            write(self, index);
            if self.buckets.fill(vacancy, hash, index as Id | kind) {
                self.places[shelf].start += 1;
                return Ok(index as Id | kind);
            }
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
