//! Sight between thin walls.
//!
//! The view is four quarters, between the points of the compass. Light spreads through a quarter one
//! move at a time, and each passage is a window that narrows the range of slopes that goes through
//! it. A cell is seen if its centre is in the range that enters it.

use std::cmp::{max_by, min_by};

use super::Slope;
use crate::memory::{self, Fallible};
use crate::{Direction, Maze, Position};

/// The light that enters a cell, which is so many moves `across` and `down` the quarter. Its slopes
/// run from `first`, the nearest to straight across, to `last`, both included.
#[derive(Clone, Copy)]
struct Light {
    across: i64,
    down: i64,
    first: Slope,
    last: Slope,
}

pub(super) fn visible_from(maze: &Maze, from: Position, radius: i64) -> Fallible<Vec<Position>> {
    use Direction::{East, North, South, West};
    let (mut seen, mut front, mut next) = (vec![from], Vec::new(), Vec::<Light>::new());
    for (sideways, onwards) in [(East, South), (South, West), (West, North), (North, East)] {
        let position = |Light { across, down, .. }: Light| {
            let (side, on, across, down) =
                (sideways.offset(), onwards.offset(), across as isize, down as isize);
            let (dx, dy) = (side.0 * across + on.0 * down, side.1 * across + on.1 * down);
            Position::new(from.x.wrapping_add_signed(dx), from.y.wrapping_add_signed(dy))
        };
        front.push(Light { across: 0, down: 0, first: Slope::new(0, 1), last: Slope::new(1, 0) });
        while !front.is_empty() {
            for light in front.drain(..) {
                let Light { across, down, first, last } = light;
                let (at, centre) = (position(light), Slope::new(down, across));
                // The cells straight down belong to the next quarter.
                if across > 0 && centre.compare(first).is_ge() && centre.compare(last).is_le() {
                    memory::push(&mut seen, at)?;
                }
                // Its far corner parts the light that goes across from the light that goes down.
                let corner = Slope::new(2 * down + 1, 2 * across + 1);
                let order = |a: &Slope, b: &Slope| a.compare(*b);
                let beyond = [
                    (
                        sideways,
                        Light { across: across + 1, last: min_by(last, corner, order), ..light },
                    ),
                    (
                        onwards,
                        Light { down: down + 1, first: max_by(first, corner, order), ..light },
                    ),
                ];
                for (way, light) in beyond {
                    let is_near = light.across.pow(2) + light.down.pow(2) <= radius * radius;
                    if !is_near || light.first.compare(light.last).is_gt() || maze.has_wall(at, way)
                    {
                        continue;
                    }
                    // The front is in the order of its slopes, so light that meets again is adjacent.
                    match next.last_mut() {
                        Some(met)
                            if met.down == light.down && met.last.compare(light.first).is_ge() =>
                        {
                            met.last = max_by(met.last, light.last, order);
                        }
                        _ => memory::push(&mut next, light)?,
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
        }
    }
    Ok(seen)
}

/// Walks along the line from one centre to the other.
pub(super) fn sees(maze: &Maze, from: Position, to: Position) -> bool {
    let sideways = if to.x > from.x { Direction::East } else { Direction::West };
    let onwards = if to.y > from.y { Direction::South } else { Direction::North };
    let apart = |a: Position, b: Position| (a.x.abs_diff(b.x) as i64, a.y.abs_diff(b.y) as i64);
    let pass = |at: Position, way| at.step(way).filter(|_| !maze.has_wall(at, way));
    let (across, down) = apart(from, to);
    let cells = std::iter::successors(Some(from), |&at| {
        let (x, y) = apart(from, at);
        let round = |first, then| pass(pass(at, first)?, then);
        match Slope::new(down, across).compare(Slope::new(2 * y + 1, 2 * x + 1)) {
            _ if at == to => None,
            std::cmp::Ordering::Less => pass(at, sideways),
            std::cmp::Ordering::Greater => pass(at, onwards),
            std::cmp::Ordering::Equal => round(sideways, onwards).or(round(onwards, sideways)),
        }
    });
    cells.last() == Some(to)
}
