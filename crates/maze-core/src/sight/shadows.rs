//! Symmetric shadowcasting, after Albert Ford, for tile maps.
//!
//! The view is four quarters, to the north, east, south and west. A quarter is scanned in rows that
//! lie ever farther ahead. A *beam* is the range of slopes that is still lit, and rock in a row cuts
//! it into narrower ones for the next. Floor is seen if its centre is in a beam, which is what makes
//! sight symmetric. Rock is seen if a beam touches it at all.

use std::ops::Range;

use super::Slope;
use crate::bits::{Bits, set_bits};
use crate::memory::{self, Fallible};
use crate::{Direction, Mask, Maze, Position};

/// One side of a beam, and the column in which it crosses the beam's row.
#[derive(Clone, Copy)]
struct Edge {
    slope: Slope,
    column: i64,
}

impl Edge {
    /// The same edge in the next row, at `depth`, which is at most one column to either side. If it
    /// passes exactly between two columns, it is in the higher one, unless `is_last`.
    #[inline(always)]
    fn advanced(self, depth: i64, is_last: bool) -> Self {
        let Slope { aside, ahead } = self.slope;
        let off_centre = 2 * (depth * aside - self.column * ahead) - i64::from(is_last);
        let column = self.column + i64::from(off_centre >= ahead) - i64::from(off_centre < -ahead);
        Self { column, ..self }
    }
}

#[derive(Clone, Copy)]
struct Beam {
    /// How far ahead the last row that it has passed is.
    depth: i64,
    first: Edge,
    last: Edge,
    /// The greatest column of that row that is within the radius.
    reach: i64,
}

impl Beam {
    fn new(first: Slope, last: Slope, radius: i64) -> Self {
        let [first, last] = [first, last].map(|slope| Edge { slope, column: 0 });
        Self { depth: 0, first, last, reach: radius }
    }
}

struct Quarter<'a> {
    /// None if no cell is rock.
    floor: Option<&'a Bits>,
    width: usize,
    from: Position,
    /// What a step ahead, and one to the side, add to x and y.
    ahead: (i64, i64),
    aside: (i64, i64),
    /// The last row, and the columns, that are inside the maze.
    last_row: i64,
    columns: Range<i64>,
}

impl<'a> Quarter<'a> {
    #[inline(always)]
    fn new(maze: &'a Maze, from: Position, way: Direction) -> Self {
        let [x, y, width, height] =
            [from.x, from.y, maze.width(), maze.height()].map(|it| it as i64);
        let (ahead, aside, last_row, columns) = match way {
            Direction::North => ((0, -1), (1, 0), y, -x..width - x),
            Direction::South => ((0, 1), (1, 0), height - 1 - y, -x..width - x),
            Direction::West => ((-1, 0), (0, 1), x, -y..height - y),
            Direction::East => ((1, 0), (0, 1), width - 1 - x, -y..height - y),
        };
        let floor = maze.mask().map(Mask::bits);
        Self { floor, width: maze.width(), from, ahead, aside, last_row, columns }
    }

    #[inline(always)]
    fn position(&self, depth: i64, column: i64) -> Position {
        let x = self.from.x as i64 + depth * self.ahead.0 + column * self.aside.0;
        let y = self.from.y as i64 + depth * self.ahead.1 + column * self.aside.1;
        Position::new(x as usize, y as usize)
    }

    /// A bit for each of up to 63 cells of a row that is floor, beginning at `column`.
    #[inline(always)]
    fn floor_bits(&self, depth: i64, column: i64, count: i64) -> u64 {
        let (at, all) = (self.position(depth, column), (1 << count) - 1);
        let (cell, Some(floor)) = (at.y * self.width + at.x, self.floor) else { return all };
        if self.aside.0 == 1 {
            return floor.word_from(cell) & all;
        }
        let cells = (0..count as usize).rev().map(|row| cell + row * self.width);
        cells.fold(0, |bits, cell| 2 * bits + u64::from(floor.get(cell)))
    }

    /// Follows a beam and all that it is cut into, and tells `see` of the columns that are seen at
    /// each depth. `waiting` is empty before and after.
    #[inline(always)]
    fn scan(
        &self,
        mut beam: Beam,
        waiting: &mut Vec<Beam>,
        mut see: impl FnMut(i64, Range<i64>) -> Fallible<()>,
    ) -> Fallible<()> {
        let radius = beam.reach;
        loop {
            let depth = beam.depth + 1;
            let (mut first, last) =
                (beam.first.advanced(depth, false), beam.last.advanced(depth, true));
            let mut reach = if depth > self.last_row.min(radius) { -1 } else { beam.reach };
            while reach > 0 && reach * reach + depth * depth > radius * radius {
                reach -= 1;
            }
            let low = first.column.max(-reach).max(self.columns.start);
            let end = (last.column.min(reach) + 1).min(self.columns.end);

            // Only at the two ends can a centre lie outside the beam.
            let mut misses_low = Slope::new(low, depth).compare(first.slope).is_lt();
            let misses_high = Slope::new(end - 1, depth).compare(last.slope).is_gt();
            let (mut column, mut is_floor) = (low, false);
            while column < end {
                let count = (end - column).min(63);
                let bits = self.floor_bits(depth, column, count);
                if column == low {
                    is_floor = bits & 1 == 1;
                    misses_low &= is_floor;
                }
                let changes = (bits ^ (bits << 1 | u64::from(is_floor))) & ((1 << count) - 1);
                for column in set_bits(changes).map(|bit| column + bit as i64) {
                    let slope = Slope::new(2 * column - 1, 2 * depth);
                    if is_floor {
                        let last = Edge { slope, column: column - 1 };
                        memory::push(waiting, Beam { depth, first, last, reach })?;
                    }
                    (first, is_floor) = (Edge { slope, column }, !is_floor);
                }
                column += count;
            }
            see(depth, low + i64::from(misses_low)..end - i64::from(misses_high & is_floor))?;

            let onward = is_floor.then_some(Beam { depth, first, last, reach });
            let Some(next) = onward.or_else(|| waiting.pop()) else { return Ok(()) };
            beam = next;
        }
    }
}

pub(super) fn visible_from(maze: &Maze, from: Position, radius: i64) -> Fallible<Vec<Position>> {
    let side = (2 * radius as usize + 1).min(64);
    let (mut seen, mut waiting) = (memory::with_capacity(side * side)?, Vec::with_capacity(16));
    seen.push(from);
    let whole = Beam::new(Slope::new(-1, 1), Slope::new(1, 1), radius);
    // Called four times, so that each is compiled for its own direction.
    look(Quarter::new(maze, from, Direction::North), whole, &mut waiting, &mut seen)?;
    look(Quarter::new(maze, from, Direction::East), whole, &mut waiting, &mut seen)?;
    look(Quarter::new(maze, from, Direction::South), whole, &mut waiting, &mut seen)?;
    look(Quarter::new(maze, from, Direction::West), whole, &mut waiting, &mut seen)?;
    Ok(seen)
}

#[inline(always)]
fn look(
    quarter: Quarter,
    beam: Beam,
    waiting: &mut Vec<Beam>,
    seen: &mut Vec<Position>,
) -> Fallible<()> {
    quarter.scan(beam, waiting, |depth, columns| {
        // Two quarters see the same cells of the diagonal between them, so only north and south
        // list those.
        let widest = depth - quarter.aside.1;
        let columns = columns.start.max(-widest)..columns.end.min(widest + 1);
        memory::make_room(seen, (columns.end - columns.start).max(0) as usize)?;
        seen.extend(columns.map(|column| quarter.position(depth, column)));
        Ok(())
    })
}

/// The same scan, with a beam that is only as wide as the cell to be seen.
pub(super) fn sees(maze: &Maze, from: Position, to: Position) -> bool {
    let (dx, dy) = (to.x as i64 - from.x as i64, to.y as i64 - from.y as i64);
    let way = match dx.abs() > dy.abs() {
        true => [Direction::West, Direction::East][usize::from(dx > 0)],
        false => [Direction::North, Direction::South][usize::from(dy > 0)],
    };
    let mut quarter = Quarter::new(maze, from, way);
    let along = |step: (i64, i64)| dx * step.0 + dy * step.1;
    let (depth, column) = (along(quarter.ahead), along(quarter.aside));
    quarter.last_row = depth;
    let edge = |side: i64| Slope::new((2 * column + side).clamp(-2 * depth, 2 * depth), 2 * depth);
    let (beam, mut is_seen) = (Beam::new(edge(-1), edge(1), depth + column.abs()), false);
    let scanned = quarter.scan(beam, &mut Vec::new(), |row, columns| {
        is_seen |= row == depth && columns.contains(&column);
        Ok(())
    });
    scanned.is_ok() && is_seen
}
