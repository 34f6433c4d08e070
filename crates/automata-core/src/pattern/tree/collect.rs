//! Dropping the squares that HashLife no longer needs.

use super::store::{LEAF, index_of, packed};
use super::{EMPTY, Id, Memo, Store};
use crate::error::{NoRoom, try_vec};

/// For each node, and for each leaf, its id afterwards; `EMPTY` if it is dropped.
struct Moves([Vec<Id>; 2]);

impl Moves {
    fn of(&mut self, id: Id) -> &mut Id {
        &mut self.0[usize::from(id & LEAF != 0)][index_of(id)]
    }
}

impl Store {
    /// Drops every square that `root` does not lead to, and returns its new id. Futures count as
    /// leading somewhere if `keep_futures`, and are otherwise forgotten.
    pub(crate) fn collect(&mut self, root: Id, keep_futures: bool) -> Result<Id, NoRoom> {
        let mut moves =
            Moves([try_vec(EMPTY, self.nodes.count)?, try_vec(EMPTY, self.leaves.count)?]);
        self.mark(root, keep_futures, &mut moves);
        let node_count = number_marked(&mut moves.0[0], 0);
        let leaf_count = number_marked(&mut moves.0[1], LEAF);
        for old in 1..self.nodes.count as Id {
            let id = *moves.of(old);
            if id != EMPTY {
                let children = packed(self.children(old).map(|child| *moves.of(child)));
                let memo = self.memo(old, keep_futures);
                let memo = Memo { future: *moves.of(memo.future), ..memo };
                self.nodes.get_mut(id as usize).copy_from_slice(&[
                    children[0],
                    children[1],
                    memo.into(),
                ]);
            }
        }
        let length = self.leaves.words_each;
        for (old, &id) in moves.0[1].iter().enumerate().filter(|&(_, &id)| id != EMPTY) {
            self.leaves.words.copy_within(old * length..(old + 1) * length, index_of(id) * length);
        }
        self.nodes.shrink_to(node_count);
        self.leaves.shrink_to(leaf_count);
        self.room = 0;
        self.reindex(0)?;
        Ok(*moves.of(root))
    }

    fn memo(&self, id: Id, is_kept: bool) -> Memo {
        Memo::from(if is_kept { self.nodes.get(id as usize)[2] } else { 0 })
    }

    fn mark(&self, id: Id, keep_futures: bool, moves: &mut Moves) {
        if std::mem::replace(moves.of(id), id) != id && id & LEAF == 0 {
            for next in self.children(id).into_iter().chain([self.memo(id, keep_futures).future]) {
                self.mark(next, keep_futures, moves);
            }
        }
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
