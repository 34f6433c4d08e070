//! Kruskal's maze without Kruskal's order.
//!
//! The maze is the minimum spanning tree of the weights, however that is found. Taking the walls
//! from the lightest jumps all over memory. Borůvka's method sweeps through it instead: every tree
//! takes its own lightest wall out, and the trees that this joins are the next round's.

use std::hint::select_unpredictable;

use super::{FIXED, Weights, passage};
use crate::bits::set_bits;
use crate::memory::{self, Fallible};
use crate::{Direction, Maze};

/// A wall between two trees.
#[derive(Clone, Copy)]
struct Border {
    trees: [u32; 2],
    wall: u32,
    weight: u8,
}

pub(super) fn carve(mut weights: Weights, maze: &mut Maze) -> Fallible<()> {
    rule_out_heaviest(&mut weights, maze.width())?;
    let mut merger = join_cells(&weights, maze)?;
    let mut borders = borders(&weights, &merger, maze.width())?;
    drop(weights);
    let mut lightest = memory::with_capacity(merger.merged as usize)?;
    while !borders.is_empty() {
        join_trees(&borders, &mut lightest, &mut merger, maze);
        renumber(&mut borders, &merger);
    }
    Ok(())
}

/// Of the four walls around a post, the one that is heaviest would close a loop. Dropping
/// these here, many at a time, halves the work of the later rounds.
fn rule_out_heaviest([east, south]: &mut Weights, width: usize) -> Fallible<()> {
    let posts = east.len() - width;
    let mut heaviest = memory::filled(0_u8, posts)?;
    let around = east.iter().zip(&*south).zip(&south[1..]).zip(&east[width..]);
    for (which, (((&above, &left), &right), &below)) in heaviest.iter_mut().zip(around) {
        let most = above.max(left).max(right).max(below);
        *which = u8::from(left == most)
            .max(2 * u8::from(right == most))
            .max(3 * u8::from(below == most));
    }
    let fix = |weights: &mut [u8], side: u8| {
        for (weight, &which) in weights.iter_mut().zip(&heaviest) {
            *weight = if which == side { FIXED } else { *weight };
        }
    };
    fix(east, 0);
    fix(south, 1);
    fix(&mut south[1..], 2);
    fix(&mut east[width..], 3);
    Ok(())
}

/// The first round, in which every tree is a cell and needs no list of its borders.
fn join_cells([east, south]: &Weights, maze: &mut Maze) -> Fallible<Merger> {
    const SOLID: u8 = 4;
    let layout = *maze.layout();
    let mut choices = memory::filled(SOLID, layout.cells())?;
    let mut least = memory::filled(FIXED, layout.cells())?;
    // In the order of the walls' numbers, so that the first of a tie stays.
    for (way, weights, first) in [
        (Direction::North, south, layout.width),
        (Direction::West, east, 1),
        (Direction::East, east, 0),
        (Direction::South, south, 0),
    ] {
        for ((choice, least), &weight) in
            choices[first..].iter_mut().zip(&mut least[first..]).zip(weights)
        {
            *choice = if weight < *least { way as u8 } else { *choice };
            *least = weight.min(*least);
        }
    }
    drop(least);

    for (way, words) in [Direction::South, Direction::East].into_iter().zip(maze.passage_words()) {
        let beyond = &choices[layout.beside(0, way)..];
        for ((word, near), far) in words.iter_mut().zip(choices.chunks(64)).zip(beyond.chunks(64)) {
            *word = pack(
                near.iter()
                    .zip(far)
                    .map(|(&near, &far)| (near == way as u8) | (far == way.opposite() as u8)),
            );
        }
    }
    let mut merger = Merger { links: memory::with_capacity(layout.cells())?, merged: 0 };
    merger.merge(layout.cells(), |cell| {
        let way = (choices[cell] != SOLID).then(|| Direction::from_turns(choices[cell].into()))?;
        let other = layout.beside(cell, way);
        Some((other, choices[other] == way.opposite() as u8))
    });
    Ok(merger)
}

/// The walls between the trees of the first round.
fn borders(weights: &Weights, merger: &Merger, width: usize) -> Fallible<Vec<Border>> {
    let mut borders = Vec::new();
    for first in (0..weights[0].len()).step_by(64) {
        memory::make_room(&mut borders, 128)?;
        for (side, stride) in [1, width].into_iter().enumerate() {
            let (weights, near) = (&weights[side][first..], &merger.links[first..]);
            let far = near.get(stride..).unwrap_or_default();
            let walls = weights.iter().zip(near.iter().zip(far)).take(64);
            let kept = pack(walls.map(|(&weight, (near, far))| (weight != FIXED) & (near != far)));
            borders.extend(set_bits(kept).map(|bit| Border {
                trees: [near[bit], far[bit]].map(|link| link & !Merger::NUMBERED),
                wall: (2 * (first + bit) + side) as u32,
                weight: weights[bit],
            }));
        }
    }
    Ok(borders)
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
fn pack(answers: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; 64];
    bytes.iter_mut().zip(answers).for_each(|(byte, answer)| *byte = answer.into());
    // The product gathers the low bit of each byte in its top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gather(eight))
}

/// A later round. `lightest` is working space.
fn join_trees(borders: &[Border], lightest: &mut Vec<Exit>, merger: &mut Merger, maze: &mut Maze) {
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
        let (cell, way) = passage(exit.wall());
        maze.set_passage(cell, way, true);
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
struct Merger {
    /// Another old tree to ask, or [`Self::NUMBERED`] and the answer.
    links: Vec<u32>,
    merged: u32,
}

impl Merger {
    const NUMBERED: u32 = 1 << 31;

    /// `choose` gives the tree that a tree joins, and whether that one chose it in return. Each
    /// new tree has exactly one such pair.
    #[inline]
    fn merge(&mut self, trees: usize, mut choose: impl FnMut(usize) -> Option<(usize, bool)>) {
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
