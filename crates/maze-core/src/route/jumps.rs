//! Jump point search (Harabor and Grastien), for an even tile map with diagonal moves.
//!
//! Of the many shortest routes across open ground it follows only the one that moves diagonally
//! first. Such a route turns aside only just past the corner of an obstacle, so a search can leap
//! from one corner to the next.

use super::best_first::{BestFirst, Moves};
use super::ground::{DIAGONAL, HEADINGS, SquareFloor, Target};
use crate::Position;
use crate::bits::set_bits;
use crate::memory::{self, Fallible};

impl SquareFloor {
    /// The headings to either side that open up on a straight move into a cell.
    #[inline(always)]
    fn openings(&self, cell: usize, heading: usize) -> u8 {
        let behind = cell.wrapping_add_signed(-self.strides[heading]);
        self.exits[cell] & !self.exits[behind] & 0b0100_0100_u8.rotate_left(heading as u32)
    }

    /// The headings in which such a route may leave a cell that it entered by this one.
    #[inline(always)]
    pub(super) fn onward(&self, cell: usize, entered: Option<usize>) -> u8 {
        let Some(heading) = entered else { return !0 };
        let (ahead, around) = (1 << heading, |set: u8| set.rotate_left(1) | set.rotate_right(1));
        if heading % 2 == 1 {
            return ahead | around(ahead);
        }
        let sides = self.openings(cell, heading);
        ahead | sides | around(sides) & around(ahead)
    }
}

/// For each cell and straight heading: the moves to the next corner or, negated, to the wall.
#[derive(Clone)]
pub(super) struct Jumps(Vec<[i16; 4]>);

impl Jumps {
    pub(super) fn new(floor: &SquareFloor) -> Fallible<Self> {
        let cells = floor.exits.len();
        let mut jumps = memory::filled([0_i16; 4], cells)?;
        for heading in (0..8).step_by(2) {
            // The cell ahead must be done first.
            let stride = floor.strides[heading];
            for cell in (0..cells).map(|rank| if stride < 0 { rank } else { cells - 1 - rank }) {
                if floor.exits[cell] >> heading & 1 == 0 {
                    continue;
                }
                let next = cell.wrapping_add_signed(stride);
                let beyond = jumps[next][heading / 2];
                jumps[cell][heading / 2] = match beyond {
                    // Stopping where there is no corner does no harm.
                    i16::MAX | i16::MIN => 1,
                    _ if floor.openings(next, heading) != 0 => 1,
                    1.. => beyond + 1,
                    _ => beyond - 1,
                };
            }
        }
        Ok(Self(jumps))
    }

    /// The cells of a shortest route, and its length.
    pub(super) fn route(
        &self,
        floor: &SquareFloor,
        search: &mut BestFirst,
        from: usize,
        to: usize,
    ) -> Fallible<Option<(Vec<usize>, f64)>> {
        let layout = floor.layout();
        let leaps = Leaps { floor, jumps: self, goal: layout.position(to) };
        search.restart(floor.exits.len(), [from].into_iter())?;
        while search.next(&leaps)?.is_some_and(|cell| cell != to) {}
        let Some(length) = search.cost(to) else { return Ok(None) };

        let mut cells = memory::with_capacity(length as usize + 1)?;
        cells.push(to);
        for (end, corner) in search.back(to).zip(search.back(to).skip(1)) {
            let (mut at, corner) = (layout.position(end), layout.position(corner));
            while let Some(heading) = last_heading(corner, at) {
                at = moved(at, (heading + 4) % 8, 1);
                cells.push(at.y * layout.width + at.x);
            }
        }
        cells.reverse();
        Ok(Some((cells, length)))
    }
}

/// The heading on arrival of a route that moves diagonally first, if it moves at all.
#[inline]
fn last_heading(from: Position, to: Position) -> Option<usize> {
    let (dx, dy) = (to.x as isize - from.x as isize, to.y as isize - from.y as isize);
    let part = |this: isize, other: isize| if this.abs() < other.abs() { 0 } else { this.signum() };
    const BY_OFFSET: [usize; 9] = [7, 0, 1, 6, 8, 2, 5, 4, 3];
    Some(BY_OFFSET[(3 * part(dy, dx) + part(dx, dy) + 4) as usize]).filter(|&heading| heading < 8)
}

#[inline(always)]
fn moved(at: Position, heading: usize, moves: isize) -> Position {
    let (dx, dy) = HEADINGS[heading];
    Position::new(at.x.wrapping_add_signed(dx * moves), at.y.wrapping_add_signed(dy * moves))
}

struct Leaps<'a> {
    floor: &'a SquareFloor,
    jumps: &'a Jumps,
    goal: Position,
}

impl Leaps<'_> {
    /// The moves along a straight heading to the goal or to the next corner, if either comes.
    #[inline(always)]
    fn look(&self, cell: usize, at: Position, heading: usize) -> Option<isize> {
        let (jump, (dx, dy)) = (isize::from(self.jumps.0[cell][heading / 2]), HEADINGS[heading]);
        let (across, down) =
            (self.goal.x as isize - at.x as isize, self.goal.y as isize - at.y as isize);
        let (ahead, aside) = (across * dx + down * dy, across * dy + down * dx);
        if aside == 0 && (1..=jump.abs()).contains(&ahead) {
            Some(ahead)
        } else {
            (jump > 0).then_some(jump)
        }
    }
}

impl Moves for Leaps<'_> {
    #[inline(always)]
    fn expand(&self, cell: usize, parent: usize, mut each: impl FnMut(usize, f64, f64)) {
        let (floor, target) = (self.floor, Target::at(self.goal));
        let at = floor.layout().position(cell);
        let mut arrive = |at: Position, length: f64| {
            each(at.y * floor.layout().width + at.x, length, target.length(at, DIAGONAL));
        };
        let onward = floor.onward(cell, last_heading(floor.layout().position(parent), at));
        for heading in set_bits((floor.exits[cell] & onward).into()).map(|heading| heading % 8) {
            if heading % 2 == 0 {
                if let Some(moves) = self.look(cell, at, heading) {
                    arrive(moved(at, heading, moves), moves as f64);
                }
                continue;
            }
            let (mut cell, mut at, mut length) = (cell, at, 0.0);
            while floor.exits[cell] >> heading & 1 == 1 {
                cell = cell.wrapping_add_signed(floor.strides[heading]);
                (at, length) = (moved(at, heading, 1), length + DIAGONAL);
                if at == self.goal {
                    arrive(at, length);
                }
                for side in [heading - 1, (heading + 1) % 8] {
                    if let Some(moves) = self.look(cell, at, side) {
                        arrive(moved(at, side, moves), length + moves as f64);
                    }
                }
            }
        }
    }
}
