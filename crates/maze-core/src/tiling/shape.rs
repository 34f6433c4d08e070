//! What a tiling knows of its cells before masks and levels.

use std::sync::Arc;

use super::circle::Circle;
use super::custom::Custom;
use super::hex::Hex;
use super::square::Square;
use super::triangle::Triangle;
use super::weave::Weave;
use crate::Position;
use crate::maze::Layout;

/// A place in a picture: x to the right and y down. Neighbours are about 1 apart.
pub type Point = (f64, f64);

/// What lies beyond a side on the border.
pub(super) const OUTSIDE: u32 = u32::MAX;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Shape {
    Square(Square),
    Hex(Hex),
    Triangle(Triangle),
    Circle(Circle),
    Weave(Weave),
    Custom(Arc<Custom>),
}

impl Shape {
    pub(super) fn geometry(&self) -> &dyn Geometry {
        match self {
            Self::Square(shape) => shape,
            Self::Hex(shape) => shape,
            Self::Triangle(shape) => shape,
            Self::Circle(shape) => shape,
            Self::Weave(shape) => shape,
            Self::Custom(shape) => &**shape,
        }
    }
}

/// How one side of a place is to be drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    Open,
    Wall,
    /// A wall that the place beyond it draws, if the two share a line.
    SharedWall,
}

/// The places of one level, numbered row by row. A place is a cell unless a mask drops it.
pub(super) trait Geometry {
    /// The columns and rows, if every row is as long as the others.
    fn grid(&self) -> Option<&Layout>;

    fn places(&self) -> usize {
        self.grid().map_or(0, Layout::cells)
    }

    fn position(&self, place: usize) -> Position {
        self.grid().map_or(Position::new(place, 0), |grid| grid.position(place))
    }

    fn place(&self, at: Position) -> Option<usize> {
        match self.grid() {
            Some(grid) => grid.cell(at),
            None => (at.y == 0 && at.x < self.places()).then_some(at.x),
        }
    }

    /// Appends the place beyond each side, clockwise, or [`OUTSIDE`].
    fn around(&self, place: usize, beyond: &mut Vec<u32>);

    /// The size of the picture.
    fn extent(&self) -> Point;

    fn centre(&self, place: usize) -> Point;

    /// The line along a side, clockwise.
    fn side(&self, place: usize, side: usize) -> Vec<Point>;

    fn outline(&self, place: usize, edges: &[Edge]) -> Vec<Point> {
        let without_end = |side| self.side(place, side).into_iter().rev().skip(1).rev();
        (0..edges.len()).flat_map(without_end).collect()
    }

    fn walls(&self, place: usize, edges: &[Edge]) -> Vec<Vec<Point>> {
        let sides = (0..edges.len()).filter(|&side| edges[side] == Edge::Wall);
        sides.map(|side| self.side(place, side)).collect()
    }

    /// The lines that show a move between neighbours.
    fn path(&self, from: usize, to: usize) -> Vec<Vec<Point>> {
        vec![vec![self.centre(from), self.centre(to)]]
    }
}

/// The place so many columns and rows on, or [`OUTSIDE`].
#[inline(always)]
pub(super) fn shifted(grid: &Layout, at: Position, (dx, dy): (isize, isize)) -> u32 {
    let there = Position::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy));
    grid.cell(there).map_or(OUTSIDE, |place| place as u32)
}

/// One side of a polygon whose corners are given from `origin`.
pub(super) fn polygon_side(origin: Point, corners: &[Point], side: usize) -> Vec<Point> {
    let ends = [corners[side], corners[(side + 1) % corners.len()]];
    ends.map(|(x, y)| (origin.0 + x, origin.1 + y)).to_vec()
}
