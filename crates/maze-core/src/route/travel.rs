//! The moves that a search can make, with their costs and an estimate of what is left to pay.

use super::best_first::Moves;
use super::floor::{HEADINGS, STRAIGHT, SquareFloor};
use super::ground::{Floor, Ground};
use crate::bits::set_bits;
use crate::{GraphMaze, Position};

/// √2 to 40 binary places. Sums of it are exact, so routes of one length tie whatever their order.
pub(super) const DIAGONAL: f64 = (std::f64::consts::SQRT_2 * SCALE + 0.5) as u64 as f64 / SCALE;
const SCALE: f64 = (1_u64 << 40) as f64;

impl Ground {
    /// The moves of a search that heads for `goals`. With none it has no estimate.
    pub(super) fn towards(&self, goals: &[usize]) -> Travel<'_> {
        let mut places = goals.iter().map(|&goal| match &self.floor {
            Floor::Square(floor) => floor.layout.position(goal),
            Floor::Graph(maze) => maze.tiling().position(goal),
        });
        let (first, mut target) = (places.next(), Target::ANYWHERE);
        if let Some(first) = first {
            target = places.fold(Target::at(first), Target::including);
        }
        Travel { ground: self, target, is_backwards: false }
    }

    /// The moves of a search that begins where the routes end.
    pub(super) fn backwards(&self) -> Travel<'_> {
        Travel { is_backwards: true, ..self.towards(&[]) }
    }
}

/// The smallest rectangle around some goals.
#[derive(Clone, Copy)]
pub(super) struct Target {
    low: Position,
    high: Position,
}

impl Target {
    const ANYWHERE: Self =
        Self { low: Position::new(0, 0), high: Position::new(usize::MAX, usize::MAX) };

    pub(super) fn at(goal: Position) -> Self {
        Self { low: goal, high: goal }
    }

    fn including(self, Position { x, y }: Position) -> Self {
        let Self { low, high } = self;
        Self {
            low: Position::new(low.x.min(x), low.y.min(y)),
            high: Position::new(high.x.max(x), high.y.max(y)),
        }
    }

    /// The columns and the rows from a position.
    #[inline(always)]
    fn apart(&self, Position { x, y }: Position) -> (u32, u32) {
        let Self { low, high } = *self;
        (x.abs_diff(x.max(low.x).min(high.x)) as u32, y.abs_diff(y.max(low.y).min(high.y)) as u32)
    }

    /// The length of a route with nothing in its way, where a step both ways is `corner` long.
    #[inline(always)]
    pub(super) fn length(&self, from: Position, corner: f64) -> f64 {
        let (across, down) = self.apart(from);
        f64::from(across.abs_diff(down)) + corner * f64::from(across.min(down))
    }
}

pub(super) struct Travel<'a> {
    ground: &'a Ground,
    target: Target,
    is_backwards: bool,
}

impl Travel<'_> {
    /// A move pays for the cell that the traveller enters.
    #[inline(always)]
    fn terrain(&self, cell: usize, next: usize) -> f64 {
        self.ground.terrain_at(if self.is_backwards { cell } else { next })
    }

    #[inline(always)]
    fn expand_square(
        &self,
        floor: &SquareFloor,
        state: usize,
        parent: usize,
        mut each: impl FnMut(usize, f64, f64),
    ) {
        let (ground, bits) = (self.ground, self.ground.heading_bits());
        let (cell, width) = (state >> bits, floor.layout.width as u32);
        let (x, y) = ((cell as u32 % width) as usize, (cell as u32 / width) as usize);
        let (mut allowed, corner) =
            if ground.has_diagonals { (!0, DIAGONAL) } else { (STRAIGHT, 2.0) };
        if ground.even_floor().is_some() {
            allowed = floor.onward(
                cell,
                floor
                    .strides
                    .iter()
                    .position(|&stride| parent.wrapping_add_signed(stride) == cell)
                    .filter(|_| width > 2),
            );
        }
        for heading in set_bits((floor.exits[cell] & allowed).into()).map(|heading| heading % 8) {
            let (mut next, (dx, dy)) =
                (cell.wrapping_add_signed(floor.strides[heading]), HEADINGS[heading]);
            let mut cost = [1.0, DIAGONAL][heading % 2] * self.terrain(cell, next);
            if bits > 0 {
                let eighths = (state % 8).abs_diff(heading);
                cost += eighths.min(8 - eighths) as f64 * ground.turn / 2.0;
                next = next << bits | heading;
            }
            let there = Position::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            each(next, cost, ground.cheapest() * self.target.length(there, corner));
        }
    }

    fn expand_graph(&self, maze: &GraphMaze, cell: usize, mut each: impl FnMut(usize, f64, f64)) {
        let tiling = maze.tiling();
        for next in maze.exits(cell).filter(|&next| self.ground.is_passable(next)) {
            // A move goes at most one column and one row, or one ring. A tunnel goes two.
            let (across, down) = self.target.apart(tiling.position(next));
            let moves = match tiling.size() {
                Some(_) => f64::from(across.max(down)) / if tiling.is_weave() { 2.0 } else { 1.0 },
                None => down.into(),
            };
            each(next, self.terrain(cell, next), self.ground.cheapest() * moves);
        }
    }
}

impl Moves for Travel<'_> {
    #[inline(always)]
    fn expand(&self, state: usize, parent: usize, each: impl FnMut(usize, f64, f64)) {
        match &self.ground.floor {
            Floor::Square(floor) => self.expand_square(floor, state, parent, each),
            Floor::Graph(maze) => self.expand_graph(maze, state, each),
        }
    }
}
