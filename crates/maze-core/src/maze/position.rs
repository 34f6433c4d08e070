//! Places and directions.

use std::cmp::Ordering;
use std::fmt;
use std::iter::FusedIterator;

use crate::lattice::Side;
use crate::names::named;

/// A cell or a tile, counted from the top left. Methods that take one also take an `(x, y)` pair.
/// Positions sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    /// The column, from the left.
    pub x: usize,
    /// The row, from the top.
    pub y: usize,
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Position {
    /// The position in column `x` and row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The next position in a direction, unless that is off the top or the left.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (dx, dy) = direction.offset();
        Some(Self::new(self.x.checked_add_signed(dx)?, self.y.checked_add_signed(dy)?))
    }
}

impl From<(usize, usize)> for Position {
    fn from((x, y): (usize, usize)) -> Self {
        Self { x, y }
    }
}

impl From<Position> for (usize, usize) {
    fn from(position: Position) -> Self {
        (position.x, position.y)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// One of the four ways out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Direction {
    /// Up: towards row 0.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left: towards column 0.
    West,
}

named!(@names Direction, "direction", { North => "north", East => "east", South => "south", West => "west" });

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// A quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn right(self) -> Self {
        Self::from_turns(self as usize + 1)
    }

    /// A half turn.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_turns(self as usize + 2)
    }

    /// A quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn left(self) -> Self {
        Self::from_turns(self as usize + 3)
    }

    /// What a move this way adds to `(x, y)`.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The way from a position to another, if that is next to it.
    pub fn between(from: impl Into<Position>, to: impl Into<Position>) -> Option<Self> {
        let (from, to) = (from.into(), to.into());
        Self::ALL.into_iter().find(|&way| from.step(way) == Some(to))
    }

    /// The direction of a square's side.
    #[inline]
    pub(crate) const fn of(side: Side) -> Self {
        Self::from_turns(side as usize)
    }

    /// North, turned clockwise by so many quarters.
    #[inline]
    pub(crate) const fn from_turns(turns: usize) -> Self {
        match turns % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }
}

/// A set of directions, one bit each. Iterating goes clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ways(pub(crate) u8);

impl Ways {
    pub(crate) const ALL: Self = Self(0b1111);

    #[inline]
    pub(crate) fn from_fn(mut includes: impl FnMut(Direction) -> bool) -> Self {
        let mut bit = |direction| u8::from(includes(direction)) << direction as u8;
        Self(
            bit(Direction::North)
                | bit(Direction::East)
                | bit(Direction::South)
                | bit(Direction::West),
        )
    }

    #[inline]
    pub(crate) fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    #[inline]
    pub(crate) fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Ways {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first =
            (self.0 != 0).then(|| Direction::from_turns(self.0.trailing_zeros() as usize))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// The ways out of a cell, clockwise from north, from [`Maze::exits`](crate::Maze::exits).
#[derive(Clone, Debug)]
#[must_use]
pub struct Exits(pub(super) Ways);

impl Iterator for Exits {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        self.0.next()
    }
}

impl FusedIterator for Exits {}
