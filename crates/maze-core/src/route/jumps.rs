//! Jump point search (Harabor and Grastien), for an even tile map with diagonal moves.
//!
//! Of the many shortest routes across open ground it follows only the one that moves diagonally
//! first. Such a route turns aside only just past the corner of an obstacle, so a search can leap
//! from one corner to the next.

use super::best_first::{BestFirst, Moves};
use super::floor::{HEADINGS, SquareFloor, moved};
use super::travel::{DIAGONAL, Target};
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

/// The longest jump that is stored. That bounds how far a change to one cell spreads in the table.
const LONGEST: i8 = i8::MAX;
/// Stands for a longer one: go [`LONGEST`] moves, and look again.
const FURTHER: i8 = i8::MIN;

/// For each cell and straight heading: the moves to the next corner or, negated, to the wall.
#[derive(Clone)]
pub(super) struct Jumps(Vec<[i8; 4]>);

impl Jumps {
    pub(super) fn new(floor: &SquareFloor) -> Fallible<Self> {
        let cells = floor.exits.len();
        let mut jumps = Self(memory::filled([0; 4], cells)?);
        for heading in (0..8).step_by(2) {
            let is_backwards = floor.strides[heading] > 0;
            for rank in 0..cells {
                jumps.measure(floor, if is_backwards { cells - 1 - rank } else { rank }, heading);
            }
        }
        Ok(jumps)
    }

    /// Works out a jump from that of the cell ahead, and says whether it changed.
    #[inline(always)]
    fn measure(&mut self, floor: &SquareFloor, cell: usize, heading: usize) -> bool {
        let next = cell.wrapping_add_signed(floor.strides[heading]);
        let jump = if floor.exits[cell] >> heading & 1 == 0 {
            0
        } else if floor.openings(next, heading) != 0 {
            1
        } else {
            match self.0[next][heading / 2] {
                FURTHER | LONGEST => FURTHER,
                beyond @ 1.. => beyond + 1,
                // One less than `-LONGEST` is `FURTHER`.
                beyond => beyond - 1,
            }
        };
        std::mem::replace(&mut self.0[cell][heading / 2], jump) != jump
    }

    /// Mends the table after a change to one cell, which alters the straight exits of that cell and
    /// of the four beside it. In each heading, they lie in three lines. Each line is measured
    /// backwards from its foremost such cell, to the cell behind its hindmost and then for as long
    /// as that changes anything.
    pub(super) fn repair(&mut self, floor: &SquareFloor, cell: usize) {
        let at = floor.layout.position(cell);
        for heading in (0..8).step_by(2) {
            for (turn, surely) in [(0, 4), (2, 2), (6, 2)] {
                let foremost = moved(at, (heading + turn) % 8, 1);
                for behind in 0.. {
                    let cell = floor.layout.cell(moved(foremost, heading, -behind));
                    let has_changed = cell.is_some_and(|cell| self.measure(floor, cell, heading));
                    if !has_changed && behind + 1 >= surely {
                        break;
                    }
                }
            }
        }
    }

    /// The cells of a shortest route, and its length.
    pub(super) fn route(
        &self,
        floor: &SquareFloor,
        search: &mut BestFirst,
        from: usize,
        to: usize,
    ) -> Fallible<Option<(Vec<usize>, f64)>> {
        let layout = &floor.layout;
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

const MOVES_BETWEEN_CHECKS: usize = 16;

struct Leaps<'a> {
    floor: &'a SquareFloor,
    jumps: &'a Jumps,
    goal: Position,
}

impl Leaps<'_> {
    /// The moves along a straight heading to the goal or to the next corner, if either comes.
    #[inline(always)]
    fn look(&self, mut cell: usize, at: Position, heading: usize) -> Option<isize> {
        let mut passed = 0;
        while self.jumps.0[cell][heading / 2] == FURTHER {
            cell = cell.wrapping_add_signed(self.floor.strides[heading] * isize::from(LONGEST));
            passed += isize::from(LONGEST);
        }
        let (rest, (dx, dy)) = (isize::from(self.jumps.0[cell][heading / 2]), HEADINGS[heading]);
        let jump = if rest > 0 { rest + passed } else { rest - passed };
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
        let at = floor.layout.position(cell);
        let mut arrive = |at: Position, length: f64| {
            each(at.y * floor.layout.width + at.x, length, target.length(at, DIAGONAL));
        };
        let onward = floor.onward(cell, last_heading(floor.layout.position(parent), at));
        for heading in set_bits((floor.exits[cell] & onward).into()).map(|heading| heading % 8) {
            if heading % 2 == 0 {
                if let Some(moves) = self.look(cell, at, heading) {
                    arrive(moved(at, heading, moves), moves as f64);
                }
                continue;
            }
            let (mut cell, mut at, mut length) = (cell, at, 0.0);
            let (estimate, mut moves) = (target.length(at, DIAGONAL), 0);
            while floor.exits[cell] >> heading & 1 == 1 {
                cell = cell.wrapping_add_signed(floor.strides[heading]);
                (at, length) = (moved(at, heading, 1), length + DIAGONAL);
                moves += 1;
                // A long diagonal that leads astray waits in the queue, and may never be needed.
                let strays = || length + target.length(at, DIAGONAL) > estimate + DIAGONAL;
                if at == self.goal || moves % MOVES_BETWEEN_CHECKS == 0 && strays() {
                    arrive(at, length);
                    break;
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
