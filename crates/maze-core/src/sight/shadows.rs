//! Symmetric shadowcasting, after Albert Ford, for tile maps.
//!
//! The view is four quarters, to the north, east, south and west. A quarter is scanned in rows that
//! lie ever farther ahead. A *beam* is the range of slopes that is still lit, and rock in a row cuts
//! it into narrower ones for the next. Floor is seen if its centre is in a beam, which is what makes
//! sight symmetric. Rock is seen if a beam touches it at all.

use std::ops::Range;

use super::Slope;
use crate::lattice::Lattice;
use crate::memory::{self, Fallible};
use crate::{Direction, Maze, Position};

#[derive(Clone, Copy)]
struct Beam {
    /// How far ahead the row is that it falls on next.
    depth: i64,
    first: Slope,
    last: Slope,
}

struct Quarter<'a> {
    maze: &'a Maze,
    from: Position,
    /// What a step ahead, and one to the side, add to x and y.
    ahead: (i64, i64),
    aside: (i64, i64),
    /// The rows and the columns that are inside the maze.
    depths: Range<i64>,
    columns: Range<i64>,
}

impl<'a> Quarter<'a> {
    fn new(maze: &'a Maze, from: Position, way: Direction) -> Self {
        let [x, y, width, height] =
            [from.x, from.y, maze.width(), maze.height()].map(|it| it as i64);
        let (ahead, aside, rows, columns) = match way {
            Direction::North => ((0, -1), (1, 0), y + 1, -x..width - x),
            Direction::South => ((0, 1), (1, 0), height - y, -x..width - x),
            Direction::West => ((-1, 0), (0, 1), x + 1, -y..height - y),
            Direction::East => ((1, 0), (0, 1), width - x, -y..height - y),
        };
        Self { maze, from, ahead, aside, depths: 1..rows, columns }
    }

    #[inline(always)]
    fn position(&self, depth: i64, column: i64) -> Position {
        let x = self.from.x as i64 + depth * self.ahead.0 + column * self.aside.0;
        let y = self.from.y as i64 + depth * self.ahead.1 + column * self.aside.1;
        Position::new(x as usize, y as usize)
    }

    /// Follows the beams to their ends, and tells `see` of each row's depth and seen columns.
    /// `reach` gives the greatest column that counts at a depth, or -1 beyond the last row.
    #[inline(always)]
    fn scan(
        &self,
        beams: &mut Vec<Beam>,
        reach: impl Fn(i64) -> i64,
        mut see: impl FnMut(i64, Range<i64>) -> Fallible<()>,
    ) -> Fallible<()> {
        let width = self.maze.width();
        let stride = (self.aside.0 + self.aside.1 * width as i64) as isize;
        while let Some(Beam { depth, mut first, last }) = beams.pop() {
            // The columns that the beam touches. One that it only grazes does not count.
            let low = (2 * depth * first.aside + first.ahead).div_euclid(2 * first.ahead);
            let high = -(last.ahead - 2 * depth * last.aside).div_euclid(2 * last.ahead);
            let low = low.max(-reach(depth)).max(self.columns.start);
            let high = high.min(reach(depth)).min(self.columns.end - 1);
            if low > high || !self.depths.contains(&depth) {
                continue;
            }
            let at = self.position(depth, low);
            let is_floor = |column: i64| {
                let cell =
                    (at.y * width + at.x).wrapping_add_signed((column - low) as isize * stride);
                self.maze.is_open_cell(cell)
            };
            // Only at the two ends can a centre lie outside the beam.
            let misses_low = is_floor(low) && Slope::new(low, depth).compare(first).is_lt();
            let misses_high = is_floor(high) && Slope::new(high, depth).compare(last).is_gt();
            see(depth, low + i64::from(misses_low)..high + 1 - i64::from(misses_high))?;

            let mut was_floor = is_floor(low);
            for column in low + 1..high + 1 {
                if is_floor(column) != was_floor {
                    let edge = Slope::new(2 * column - 1, 2 * depth);
                    match was_floor {
                        true => memory::push(beams, Beam { depth: depth + 1, first, last: edge })?,
                        false => first = edge,
                    }
                    was_floor = !was_floor;
                }
            }
            if was_floor {
                memory::push(beams, Beam { depth: depth + 1, first, last })?;
            }
        }
        Ok(())
    }
}

pub(super) fn visible_from(maze: &Maze, from: Position, radius: i64) -> Fallible<Vec<Position>> {
    let side = (2 * radius as usize + 1).min(32);
    let (mut seen, mut beams) = (memory::with_capacity(side * side)?, Vec::with_capacity(side));
    seen.push(from);
    // For each depth that has been reached: the greatest column within the radius, and a bit for
    // each of the four diagonal cells that is listed already, as two quarters share each.
    let depths = radius.min(maze.width().max(maze.height()) as i64);
    let mut edge = radius;
    let reaches = memory::collect((0..=depths).map(|depth| {
        while edge * edge + depth * depth > radius * radius {
            edge -= 1;
        }
        edge
    }))?;
    let mut diagonals = memory::filled(0_u8, reaches.len())?;
    for way in Direction::ALL {
        let quarter = Quarter::new(maze, from, way);
        beams.push(Beam { depth: 1, first: Slope::new(-1, 1), last: Slope::new(1, 1) });
        let reach = |depth: i64| reaches.get(depth as usize).copied().unwrap_or(-1);
        quarter.scan(&mut beams, reach, |depth, mut columns| {
            let mut is_listed = |column| {
                let at = quarter.position(depth, column);
                let bit = 1 << (u8::from(at.x > from.x) + 2 * u8::from(at.y > from.y));
                let listed = diagonals[depth as usize];
                diagonals[depth as usize] |= bit;
                listed & bit != 0
            };
            columns.start += i64::from(columns.contains(&-depth) && is_listed(-depth));
            columns.end -= i64::from(columns.contains(&depth) && is_listed(depth));
            memory::make_room(&mut seen, (columns.end - columns.start).max(0) as usize)?;
            seen.extend(columns.map(|column| quarter.position(depth, column)));
            Ok(())
        })?;
    }
    Ok(seen)
}

/// The same scan, with a beam that is only as wide as the cell to be seen.
pub(super) fn sees(maze: &Maze, from: Position, to: Position) -> bool {
    let (dx, dy) = (to.x as i64 - from.x as i64, to.y as i64 - from.y as i64);
    Direction::ALL.into_iter().any(|way| {
        let quarter = Quarter::new(maze, from, way);
        let along = |step: (i64, i64)| dx * step.0 + dy * step.1;
        let (depth, column) = (along(quarter.ahead), along(quarter.aside));
        if column.abs() > depth {
            return false;
        }
        let edge =
            |side: i64| Slope::new((2 * column + side).clamp(-2 * depth, 2 * depth), 2 * depth);
        let (mut beams, mut is_seen) =
            (vec![Beam { depth: 1, first: edge(-1), last: edge(1) }], false);
        let reach = |row| if row <= depth { row } else { -1 };
        let scanned = quarter.scan(&mut beams, reach, |row, columns| {
            is_seen |= row == depth && columns.contains(&column);
            Ok(())
        });
        scanned.is_ok() && is_seen
    })
}
