//! The tiles that the next step takes, shared out among threads.
//!
//! Each thread has a range of indices. It writes only those tiles, and lists for itself those of
//! them that must run again. Tiles that are near in the plane mostly have near indices, so few are
//! left over to be listed for another thread.

use std::mem;

use crate::kernel::tile::{Changes, Directions, Links, Past, TileStep};
use crate::kernel::{Backend, Block, Program};
use crate::threads;
use crate::universe::tiles::{NO_TILE, Tiles};

/// A thread with fewer tiles is done before the others have heard of the step.
const MIN_TILES_PER_THREAD: usize = 512;
/// Sharing out takes about a tenth as long as a step, on one thread, so it is not done for each.
const STEPS_PER_SHARING: u32 = 64;

#[derive(Clone)]
pub(super) struct Agenda {
    /// At least one, in order.
    shares: Vec<Share>,
    steps_to_sharing: u32,
}

/// On cache lines of its own, as its thread keeps writing to it.
#[derive(Clone, Default)]
#[repr(align(128))]
struct Share {
    /// Its range runs from this tile to the next share's.
    first: usize,
    awake: Vec<u32>,
    changes: Changes,
    /// Tiles of other shares that must run again.
    strays: Vec<u32>,
}

/// What all threads read in a step.
#[derive(Clone, Copy)]
struct Step<'a> {
    from: &'a [Block],
    links: &'a [Links],
    missing: &'a [Directions],
    program: &'a Program,
    generations: usize,
    planes: usize,
    states: u16,
}

impl Agenda {
    pub(super) fn new() -> Self {
        Self { shares: vec![Share::default()], steps_to_sharing: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.shares.iter().map(|share| share.awake.len()).sum()
    }

    pub(super) fn is_shared(&self) -> bool {
        self.shares.len() > 1
    }

    pub(super) fn clear(&mut self, tiles: &mut Tiles) {
        tiles.is_awake[1..].fill(false);
        self.shares.truncate(1);
        self.shares[0].awake.clear();
        self.shares[0].changes.frontier.clear();
        self.steps_to_sharing = 0;
    }

    #[inline]
    pub(super) fn add(&mut self, tiles: &mut Tiles, tile: u32) {
        if !mem::replace(&mut tiles.is_awake[tile as usize], true) {
            let later = self.shares.partition_point(|share| share.first <= tile as usize);
            self.shares[later - 1].awake.push(tile);
        }
    }

    /// A tile whose change in the last step reached tiles that do not exist, and their directions.
    pub(super) fn pop_frontier(&mut self) -> Option<(u32, Directions)> {
        self.shares.iter_mut().find_map(|share| share.changes.frontier.pop())
    }

    /// Gives each thread that is worth waking as many of the tiles that are awake.
    pub(super) fn share_out_if_due(&mut self) {
        if self.steps_to_sharing > 0 {
            return;
        }
        self.steps_to_sharing = STEPS_PER_SHARING;
        let count = match self.len() / MIN_TILES_PER_THREAD {
            // Asking for the number of threads would start them.
            0 | 1 => 1,
            most => most.min(threads::count()),
        };
        let mut all = mem::take(&mut self.shares[0].awake);
        self.shares.iter_mut().for_each(|share| all.append(&mut share.awake));
        self.shares.resize_with(count, Share::default);
        for (before, share) in self.shares.iter_mut().enumerate().skip(1).rev() {
            let kept = all.len() * before / (before + 1);
            share.first = *all.select_nth_unstable(kept).1 as usize;
            share.awake.extend(all.drain(kept..));
        }
        self.shares[0].awake = all;
    }

    /// Steps the tiles, and replaces them with those that exist and can see a change.
    pub(super) fn step(
        &mut self,
        tiles: &mut Tiles,
        program: &Program,
        generations: usize,
        states: u16,
    ) {
        self.steps_to_sharing = self.steps_to_sharing.saturating_sub(1);
        mem::swap(&mut tiles.present, &mut tiles.previous);
        let step = Step {
            from: tiles.previous.as_chunks().0,
            links: &tiles.links,
            missing: &tiles.missing,
            program,
            generations,
            planes: tiles.planes,
            states,
        };
        step.split(&mut self.shares, tiles.present.as_chunks_mut().0, &mut tiles.is_awake);
        for share in 0..self.shares.len() {
            while let Some(tile) = self.shares[share].strays.pop() {
                self.add(tiles, tile);
            }
        }
    }
}

impl Step<'_> {
    /// `to` and `is_awake` are those of the shares' tiles.
    fn split(self, shares: &mut [Share], to: &mut [Block], is_awake: &mut [bool]) {
        if let [share] = shares {
            return self.take(share, to, is_awake);
        }
        let (lower, upper) = shares.split_at_mut(shares.len() / 2);
        let cut = upper[0].first - lower[0].first;
        let (to, is_awake) = (to.split_at_mut(cut * self.planes), is_awake.split_at_mut(cut));
        threads::join(
            || self.split(lower, to.0, is_awake.0),
            || self.split(upper, to.1, is_awake.1),
        );
    }

    fn take(self, share: &mut Share, to: &mut [Block], is_awake: &mut [bool]) {
        let Self { from, links, missing, program, generations, planes, states } = self;
        let Share { first, ref mut awake, ref mut changes, ref mut strays } = *share;
        let past = Past::TwoStepsAgo;
        TileStep {
            from,
            to,
            first,
            links,
            unready: missing,
            awake,
            changes,
            past,
            generations,
            planes,
            states,
        }
        .apply(Backend::chosen(), program);
        for tile in awake.drain(..) {
            is_awake[tile as usize - first] = false;
        }
        // Repeats are dropped without a branch, because none could be predicted.
        let (watchers, mut woken) = (changes.watchers(), 0);
        for at in 0..watchers.len() {
            let tile = watchers[at];
            watchers[woken] = tile;
            match is_awake.get_mut((tile as usize).wrapping_sub(first)) {
                Some(is_awake) => woken += usize::from(!mem::replace(is_awake, true)),
                None if tile != NO_TILE => strays.push(tile),
                None => {}
            }
        }
        awake.extend_from_slice(&watchers[..woken]);
    }
}
