//! The walls of the square grid, where the first round can be done many cells at a time.
//! That makes the whole maze twice as fast.

use super::Weigh;
use super::boruvka::{Border, Merger, pack};
use crate::bits::set_bits;
use crate::generate::carver::{self, Passage};
use crate::lattice::Side;
use crate::maze::Ways;
use crate::memory::{self, Fallible};
use crate::{Dice, Direction, Maze};

/// The weight of a wall that is never removed.
const FIXED: u8 = u8::MAX;

/// The weights of each cell's east wall, and of its south wall.
type Weights = [Vec<u8>; 2];
const SIDES: [Direction; 2] = [Direction::East, Direction::South];

fn weigh(walled: &Maze, dice: &mut Dice) -> Fallible<Weights> {
    let neighbours = carver::neighbours(walled, 0)?;
    let mut weigh_side = |side| -> Fallible<_> {
        let mut weights = memory::filled(0, neighbours.len())?;
        dice.fill(&mut weights);
        for (weight, &ways) in weights.iter_mut().zip(&neighbours) {
            *weight = if Ways(ways).contains(side) { (*weight).min(FIXED - 1) } else { FIXED };
        }
        Ok(weights)
    };
    Ok([weigh_side(SIDES[0])?, weigh_side(SIDES[1])?])
}

impl Weigh for Maze {
    fn weights(&self, mut dice: Dice) -> Fallible<impl Iterator<Item = (u32, u32)>> {
        let [east, south] = weigh(self, &mut dice)?;
        let weights = east.into_iter().zip(south).flat_map(<[u8; 2]>::from).enumerate();
        let removable = weights.filter(|&(_, weight)| weight != FIXED);
        Ok(removable.map(|(wall, weight)| (weight.into(), wall as u32)))
    }

    fn borders(&mut self, mut dice: Dice) -> Fallible<(Vec<Border>, Merger)> {
        let mut weights = weigh(self, &mut dice)?;
        rule_out_heaviest(&mut weights, self.width())?;
        let merger = join_cells(&weights, self)?;
        Ok((borders(&weights, &merger, self.width())?, merger))
    }

    /// Walls are numbered two to a cell.
    #[inline]
    fn passage(wall: u32) -> Passage {
        (wall as usize / 2, SIDES[wall as usize % 2] as Side)
    }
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
    let mut merger = Merger::new(layout.cells())?;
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
                weight: weights[bit].into(),
            }));
        }
    }
    Ok(borders)
}
