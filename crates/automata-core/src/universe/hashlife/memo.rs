//! What HashLife remembers about a node, and how it forgets.

use crate::error::NoRoom;
use crate::pattern::tree::{Id, Moves, Store};

/// What a node's centre becomes. The tag says after how long; 0 is for a future not yet known.
#[derive(Clone, Copy, Default)]
pub(super) struct Memo {
    pub(super) future: Id,
    pub(super) tag: u32,
}

/// Drops every square that `root` does not lead to, and returns its new id. Futures count as
/// leading somewhere if `keep_futures`, and are otherwise forgotten.
pub(super) fn collect(store: &mut Store<Memo>, root: Id, keep_futures: bool) -> Result<Id, NoRoom> {
    let mut moves = store.moves()?;
    keep(store, root, keep_futures, &mut moves);
    store.compact(&mut moves, |memo, moves| {
        if keep_futures { Memo { future: moves.of(memo.future), ..memo } } else { Memo::default() }
    });
    Ok(moves.of(root))
}

fn keep(store: &Store<Memo>, id: Id, keep_futures: bool, moves: &mut Moves) {
    if moves.keep(id) {
        let future = keep_futures.then_some(store.note(id).future);
        for next in store.children(id).into_iter().chain(future) {
            keep(store, next, keep_futures, moves);
        }
    }
}
