//! The recursion at the heart of HashLife.
//!
//! Nearly all that it reads is far apart in a table larger than the cache. So it recurses on a
//! list of nodes where the textbook takes one, and each line of the textbook becomes a short loop
//! whose cache misses overlap.

use super::base_case::BaseCase;
use super::memo::{Memo, UNKNOWN};
use crate::error::NoRoom;
use crate::pattern::tree::{EMPTY, Id, Store};
use crate::universe::simulator::{Cost, SLICE};

const COST_PER_NODE: Cost = 130.0;
/// The most nodes that are worked out together. All that they touch then fits the cache.
const BATCH: usize = 32;
/// The tag of a single generation from an odd one, when the background flashes.
const ODD_TAG: u32 = u32::MAX;

/// Why a step ended early.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    NoRoom(NoRoom),
    Stopped,
}

impl From<NoRoom> for Halt {
    fn from(cause: NoRoom) -> Self {
        Self::NoRoom(cause)
    }
}

/// A request for the future of a root.
pub(super) struct Step<'a> {
    pub(super) store: &'a mut Store<Memo>,
    pub(super) root: Id,
    pub(super) level: u32,
    /// The base-2 logarithm of the generations.
    pub(super) step: u32,
    /// Whether it is the one generation after an odd one, under a rule that flashes.
    pub(super) is_odd: bool,
    pub(super) may_go_on: &'a mut dyn FnMut(Cost) -> bool,
    /// Grows by the work that is done.
    pub(super) cost: &'a mut Cost,
}

impl Step<'_> {
    pub(super) fn take<B: BaseCase>(self, base_case: B) -> Result<Id, Halt> {
        let leaf_generations = 1 << self.step.min(B::LEAF_LEVEL - 1);
        let mut futures = Futures {
            store: self.store,
            step: self.step,
            tag: if self.is_odd { ODD_TAG } else { self.step + 1 },
            may_go_on: self.may_go_on,
            cost: *self.cost,
            next_poll: *self.cost + SLICE,
            leaf_generations,
            base_case,
            words: Vec::new(),
        };
        let (mut root, mut lists) = ([self.root], vec![Lists::default(); self.level as usize]);
        let result = futures.advance(&mut root, self.level, &mut lists);
        *self.cost = futures.cost;
        result.map(|()| root[0])
    }
}

/// One step in progress.
struct Futures<'a, B> {
    store: &'a mut Store<Memo>,
    base_case: B,
    step: u32,
    /// What marks a future of the whole step. Shorter ones have their own logarithm plus one.
    tag: u32,
    may_go_on: &'a mut dyn FnMut(Cost) -> bool,
    cost: Cost,
    next_poll: Cost,
    leaf_generations: u32,
    /// The cells of new leaves.
    words: Vec<u64>,
}

/// Room for the work at one level.
#[derive(Clone, Default)]
struct Lists {
    unknown: Vec<Id>,
    batch: Batch,
}

#[derive(Clone)]
struct Batch {
    /// The children of nodes that are to be made.
    squares: [[Id; 4]; 5 * BATCH],
    nines: [[Id; 9]; BATCH],
    made: [Id; 5 * BATCH],
    hashes: [u32; 5 * BATCH],
}

impl Default for Batch {
    fn default() -> Self {
        Self { squares: [[EMPTY; 4]; _], nines: [[EMPTY; 9]; _], made: [EMPTY; _], hashes: [0; _] }
    }
}

impl<B: BaseCase> Futures<'_, B> {
    /// Replaces each node with its centre a step later, or as much of a step as its size can see.
    fn advance(&mut self, nodes: &mut [Id], level: u32, lists: &mut [Lists]) -> Result<(), Halt> {
        let tag = if level - 2 < self.step { level - 1 } else { self.tag };
        let (Lists { unknown, batch }, deeper) =
            lists.split_first_mut().expect("one for each level");
        for ids in self.list_unknown(nodes, tag, unknown).chunks(BATCH) {
            let futures = &mut [EMPTY; BATCH][..ids.len()];
            if level == B::LEAF_LEVEL + 1 {
                for (square, &id) in batch.squares.iter_mut().zip(ids) {
                    *square = self.store.children(id);
                }
                self.of_leaves(&batch.squares[..ids.len()], self.leaf_generations, futures)?;
            } else {
                self.of_nodes(ids, level, batch, deeper, futures)?;
            }
            for (&id, &future) in ids.iter().zip(&*futures) {
                self.store.set_note(id, Memo { future, tag });
            }
        }
        nodes.iter_mut().for_each(|id| *id = self.store.note(*id).future);
        Ok(())
    }

    /// The nodes that have no future with this tag, once each.
    #[inline(always)]
    fn list_unknown<'a>(&mut self, nodes: &[Id], tag: u32, list: &'a mut Vec<Id>) -> &'a [Id] {
        if list.len() < nodes.len() {
            list.resize(nodes.len(), EMPTY);
        }
        let mut count = 0;
        for &id in nodes {
            list[count] = id;
            count += usize::from((self.store.note(id).tag != tag) & (id != EMPTY));
        }
        // Each notes its place in the list, and only the last of its places keeps it.
        for (&id, place) in list[..count].iter().zip(0..) {
            self.store.set_note(id, Memo { future: place, tag: UNKNOWN });
        }
        let mut kept = 0;
        for place in 0..count {
            list[kept] = list[place];
            kept += usize::from(self.store.note(list[place]).future as usize == place);
        }
        &list[..kept]
    }

    /// The centre of each four leaves, some generations on.
    fn of_leaves(
        &mut self,
        squares: &[[Id; 4]],
        generations: u32,
        centres: &mut [Id],
    ) -> Result<(), NoRoom> {
        self.cost += squares.len() as Cost * self.base_case.cost(generations);
        let length = self.base_case.leaf_words();
        for &leaf in squares.as_flattened() {
            self.store.prefetch_leaf(leaf, length);
        }
        if self.words.len() < squares.len() * length {
            self.words.resize(squares.len() * length, 0);
        }
        for (&leaves, centre) in squares.iter().zip(self.words.chunks_exact_mut(length)) {
            match leaves {
                [EMPTY, EMPTY, EMPTY, EMPTY] => centre.fill(0),
                _ => self.base_case.centre(self.store, leaves, generations, centre),
            }
        }
        self.store.add_leaves(&self.words, length, centres)
    }

    fn of_nodes(
        &mut self,
        ids: &[Id],
        level: u32,
        Batch { squares, nines, made, hashes }: &mut Batch,
        deeper: &mut [Lists],
        futures: &mut [Id],
    ) -> Result<(), Halt> {
        self.pay(ids.len() as Cost * COST_PER_NODE)?;
        let nines = &mut nines[..ids.len()];

        // Nine overlapping nodes of half the size: the four children, and five between them.
        for (five, &id) in squares.as_chunks_mut().0.iter_mut().zip(ids) {
            let [a, b, c, d] = self.store.grandchildren(id);
            *five = [
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ];
        }
        self.store.join_many(squares, &mut made[..5 * ids.len()], hashes)?;
        for ((nine, &id), &[north, west, middle, east, south]) in
            nines.iter_mut().zip(ids).zip(made.as_chunks().0)
        {
            let [nw, ne, sw, se] = self.store.children(id);
            *nine = [nw, north, ne, west, middle, east, sw, south, se];
        }
        self.advance(nines.as_flattened_mut(), level - 1, deeper)?;

        // Their futures make four overlapping nodes, whose centres tile this node's centre.
        let (squares, quarters) = (&mut squares[..4 * ids.len()], &mut made[..4 * ids.len()]);
        for (four, nine) in squares.as_chunks_mut().0.iter_mut().zip(&*nines) {
            let square = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
            *four = [square(0), square(1), square(3), square(4)];
        }
        if level - 2 <= self.step {
            self.store.join_many(squares, quarters, hashes)?;
            self.advance(quarters, level - 1, deeper)?;
        } else if level - 2 == B::LEAF_LEVEL {
            self.of_leaves(squares, 0, quarters)?;
        } else {
            // The step is over, and no time passes on the way to their centres.
            for square in &mut *squares {
                for (at, part) in square.iter_mut().enumerate() {
                    *part = self.store.children(*part)[3 - at];
                }
            }
            self.store.join_many(squares, quarters, hashes)?;
        }
        Ok(self.store.join_many(quarters.as_chunks().0, futures, hashes)?)
    }

    /// Counts some work, and asks now and then whether to go on.
    fn pay(&mut self, cost: Cost) -> Result<(), Halt> {
        self.cost += cost;
        if self.cost > self.next_poll {
            self.next_poll = self.cost + SLICE;
            if !(self.may_go_on)(self.cost) {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }
}
