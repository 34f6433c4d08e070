//! Kruskal's maze without Kruskal's order.
//!
//! The maze is the minimum spanning tree of the weights, however that is found. Taking the walls
//! from the lightest jumps all over memory. Borůvka's method sweeps through it instead: every tree
//! takes its own lightest wall out, and the trees that this joins are the next round's.

use std::hint::select_unpredictable;

use super::Weigh;
use crate::Dice;
use crate::bits::set_bits;
use crate::memory::{self, Fallible};

/// A wall between two trees.
#[derive(Clone, Copy)]
pub(in crate::generate) struct Border {
    pub(super) trees: [u32; 2],
    pub(super) wall: u32,
    pub(super) weight: u32,
}

pub(super) fn carve(maze: &mut impl Weigh, dice: Dice) -> Fallible<()> {
    let (mut borders, mut merger) = maze.borders(dice)?;
    let mut lightest = memory::with_capacity(merger.merged as usize)?;
    while !borders.is_empty() {
        join_trees(&borders, &mut lightest, &mut merger, maze);
        renumber(&mut borders, &merger);
    }
    Ok(())
}

/// Gives the borders their new trees, and drops those that now lie inside one.
fn renumber(borders: &mut Vec<Border>, merger: &Merger) {
    let mut kept = 0;
    for first in (0..borders.len()).step_by(64) {
        let parting = pack(borders[first..].iter_mut().take(64).map(|border| {
            border.trees = border.trees.map(|tree| merger.new_number(tree as usize));
            border.trees[0] != border.trees[1]
        }));
        for bit in set_bits(parting) {
            borders[kept] = borders[first + bit];
            kept += 1;
        }
    }
    borders.truncate(kept);
}

/// Up to 64 answers as a word, so that acting on them takes no unpredictable branch.
#[inline(always)]
pub(super) fn pack(answers: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; 64];
    bytes.iter_mut().zip(answers).for_each(|(byte, answer)| *byte = answer.into());
    // The product gathers the low bit of each byte in its top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gather(eight))
}

/// A round. `lightest` is working space.
fn join_trees<L: Weigh>(
    borders: &[Border],
    lightest: &mut Vec<Exit>,
    merger: &mut Merger,
    maze: &mut L,
) {
    lightest.clear();
    lightest.resize(merger.merged as usize, Exit::NONE);
    for border in borders {
        for tree in border.trees {
            let least = &mut lightest[tree as usize].0;
            *least = Exit::through(border).0.min(*least);
        }
    }
    merger.merge(lightest.len(), |tree| {
        let other = (lightest[tree] != Exit::NONE).then(|| lightest[tree].beyond(tree))?;
        Some((other, lightest[other] == lightest[tree]))
    });
    for exit in lightest.iter().filter(|&&exit| exit != Exit::NONE) {
        let (cell, side) = L::passage(exit.wall());
        maze.set_side(cell, side, true);
    }
}

/// A [`Border`] as one number that orders by weight and then by wall, so that `min` needs no branch.
#[derive(Clone, Copy, PartialEq)]
struct Exit(u128);

impl Exit {
    const NONE: Self = Self(u128::MAX);

    fn through(&Border { trees: [a, b], wall, weight }: &Border) -> Self {
        Self(u128::from(weight) << 64 | u128::from(wall) << 32 | u128::from(a ^ b))
    }

    fn wall(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The tree on the other side from `tree`.
    fn beyond(self, tree: usize) -> usize {
        self.0 as u32 as usize ^ tree
    }
}

/// Which new tree each tree of the last round became part of.
pub(in crate::generate) struct Merger {
    /// Another old tree to ask, or [`Self::NUMBERED`] and the answer.
    pub(super) links: Vec<u32>,
    merged: u32,
}

impl Merger {
    pub(super) const NUMBERED: u32 = 1 << 31;

    /// Before the first round, when each cell is a tree.
    pub(super) fn new(cells: usize) -> Fallible<Self> {
        Ok(Self { links: memory::with_capacity(cells)?, merged: cells as u32 })
    }

    /// `choose` gives the tree that a tree joins, and whether that one chose it in return. Each
    /// new tree has exactly one such pair.
    #[inline]
    pub(super) fn merge(
        &mut self,
        trees: usize,
        mut choose: impl FnMut(usize) -> Option<(usize, bool)>,
    ) {
        let mut merged = 0;
        self.links.clear();
        self.links.extend((0..trees).map(|tree| {
            // A tree with no borders is never asked about.
            let Some((other, is_mutual)) = choose(tree) else { return Self::NUMBERED };
            let is_root = is_mutual & (tree < other);
            let link = select_unpredictable(is_root, Self::NUMBERED | merged, other as u32);
            merged += u32::from(is_root);
            link
        }));
        self.merged = merged;

        let links = &mut self.links[..];
        for tree in 0..trees {
            // Nearly every chain is short, and a fixed number of hops needs no branch.
            let hop = |at: usize| {
                select_unpredictable(links[at] >= Self::NUMBERED, at, links[at] as usize)
            };
            let mut link = links[hop(hop(hop(tree)))];
            while link < Self::NUMBERED {
                link = links[link as usize];
            }
            links[tree] = link;
        }
    }

    #[inline]
    fn new_number(&self, tree: usize) -> u32 {
        self.links[tree] & !Self::NUMBERED
    }
}
