//! The tiles that one thread looks after: a range of their indices.

use super::COST_PER_TILE;
use super::news::{Mail, Messenger, News};
use super::tile::Tile;
use crate::kernel::{Backend, SLACK, Scratch};
use crate::life::ByteRule;
use crate::threads;
use crate::universe::simulator::{Cost, SLICE};

/// On cache lines of its own, as its thread keeps writing to it.
#[derive(Clone, Default)]
#[repr(align(128))]
pub(super) struct Share {
    /// Its range runs from this tile to the next share's.
    pub(super) first: usize,
    /// The tiles that have cells due.
    pub(super) awake: Vec<usize>,
    /// The news of the generation that is under way.
    pub(super) mail: Mail,
    /// What it could not post, for lack of a tile.
    pub(super) news: Vec<News>,
    /// What its last turn cost.
    pub(super) cost: Cost,
    next: Vec<u8>,
    scratch: Scratch,
}

impl Share {
    /// Works out the cells that are due. At a wide range that takes seconds, so it may stop between
    /// two tiles. The present cells are then as they were.
    #[inline]
    pub(super) fn step(
        &mut self,
        tiles: &mut [Tile],
        rule: &ByteRule,
        is_odd: bool,
        messenger: &Messenger<'_>,
    ) {
        let (backend, present) = (Backend::chosen(), 1 - messenger.set);
        self.cost = 0.0;
        while self.cost < SLICE
            && let Some(at) = self.awake.pop()
        {
            let tile = &mut tiles[at - self.first];
            let due = tile.due.take().expect("it is awake");
            let window = tile.window(present, due);
            self.cost += COST_PER_TILE + rule.cost(window.width, window.height);
            if self.next.is_empty() {
                self.next = vec![0; window.stride * window.stride + SLACK];
            }
            rule.step(backend, is_odd, window, &mut self.next, &mut self.scratch);
            if let Some(cells) = tile.replace(backend, 1 - present, due, &self.next)
                && messenger.post(tile, (at, cells), &mut self.mail).is_err()
            {
                self.news.push((at, cells));
            }
        }
    }
}

/// Cuts the tiles that are awake into so many shares of about equal cost. There must be no news.
pub(super) fn share_out(shares: &mut Vec<Share>, count: usize, tiles: &[Tile], rule: &ByteRule) {
    let mut all: Vec<usize> = shares.iter_mut().flat_map(|share| share.awake.drain(..)).collect();
    all.sort_unstable();
    let cost_of = |tile: usize| {
        let due = tiles[tile].due.expect("it is awake");
        COST_PER_TILE + rule.cost(due.width() as usize, due.height() as usize)
    };
    let each = all.iter().map(|&tile| cost_of(tile)).sum::<Cost>() / count as Cost;
    shares.resize_with(count, Share::default);
    shares[1..].iter_mut().for_each(|share| share.first = tiles.len());
    let (mut at, mut so_far) = (0, 0.0);
    for tile in all {
        let cost = cost_of(tile);
        if so_far + cost / 2.0 > each * (at + 1) as Cost && at + 1 < count {
            at += 1;
            shares[at].first = tile;
        }
        shares[at].awake.push(tile);
        so_far += cost;
    }
}

/// Has each share do `work` on its own tiles, on a thread of its own.
#[inline(always)]
pub(super) fn for_each(
    shares: &mut [Share],
    tiles: &mut [Tile],
    work: &(impl Fn(&mut Share, &mut [Tile]) + Sync),
) {
    match shares {
        [share] => work(share, tiles),
        _ => split(shares, tiles, work),
    }
}

fn split(
    shares: &mut [Share],
    tiles: &mut [Tile],
    work: &(dyn Fn(&mut Share, &mut [Tile]) + Sync),
) {
    if let [share] = shares {
        return work(share, tiles);
    }
    let (lower, upper) = shares.split_at_mut(shares.len() / 2);
    let tiles = tiles.split_at_mut(upper[0].first - lower[0].first);
    threads::join(|| split(lower, tiles.0, work), || split(upper, tiles.1, work));
}
