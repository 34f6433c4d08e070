//! What HashLife remembers about a node, and how it forgets.

use crate::error::NoRoom;
use crate::pattern::tree::{Id, Moves, Store};

/// What a node's centre becomes. The tag says after how long; [`UNKNOWN`] is for a future not yet
/// known, whose field is then free for other use.
#[derive(Clone, Copy, Default)]
pub(super) struct Memo {
    pub(super) future: Id,
    pub(super) tag: u32,
}

pub(super) const UNKNOWN: u32 = 0;

impl Memo {
    fn known(self) -> Option<Id> {
        (self.tag != UNKNOWN).then_some(self.future)
    }
}

/// Drops every square that `root` does not lead to, and returns its new id. Futures count as
/// leading somewhere if `keep_futures`, and are otherwise forgotten.
pub(super) fn collect(store: &mut Store<Memo>, root: Id, keep_futures: bool) -> Result<Id, NoRoom> {
    let mut moves = store.moves()?;
    keep(store, root, keep_futures, &mut moves);
    store.compact(&mut moves, |memo, moves| {
        let future = memo.known().filter(|_| keep_futures);
        future.map_or_else(Memo::default, |future| Memo { future: moves.of(future), ..memo })
    });
    Ok(moves.of(root))
}

fn keep(store: &Store<Memo>, id: Id, keep_futures: bool, moves: &mut Moves) {
    if moves.keep(id) {
        let future = store.note(id).known().filter(|_| keep_futures);
        for next in store.children(id).into_iter().chain(future) {
            keep(store, next, keep_futures, moves);
        }
    }
}
