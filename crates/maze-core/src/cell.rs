//! The two ways to name a cell: by its position, or by its number.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::Position;

/// What the cells of a maze are known by: a [`Position`] in a [`Maze`](crate::Maze), and a number in
/// the others. The cells of a square maze that is `width` across are numbered row by row.
pub trait MazeCell:
    Copy + Default + Ord + Hash + Debug + Display + Send + Sync + IntoCell<Self> + Sealed + 'static
{
    /// The cell with a number.
    fn from_number(number: usize, width: usize) -> Self;

    /// The cell at a position.
    fn from_position(at: Position, width: usize) -> Self;

    /// Its number. A position beyond the width has one that no cell has.
    fn number(self, width: usize) -> usize;

    /// Its position.
    fn position(self, width: usize) -> Position;
}

/// A way to pass a cell: anything that converts into a [`Position`], or a number.
///
/// It stands in for `Into`, with which a bare `0` would be taken for an `i32`.
pub trait IntoCell<C> {
    /// The cell.
    fn into_cell(self) -> C;
}

impl<P: Into<Position>> IntoCell<Position> for P {
    fn into_cell(self) -> Position {
        self.into()
    }
}

impl IntoCell<usize> for usize {
    fn into_cell(self) -> usize {
        self
    }
}

impl MazeCell for Position {
    #[inline]
    fn from_number(number: usize, width: usize) -> Self {
        number.position(width)
    }

    #[inline]
    fn from_position(at: Position, _: usize) -> Self {
        at
    }

    #[inline]
    fn number(self, width: usize) -> usize {
        if self.x < width {
            self.y.saturating_mul(width).saturating_add(self.x)
        } else {
            usize::MAX
        }
    }

    #[inline]
    fn position(self, _: usize) -> Position {
        self
    }
}

impl MazeCell for usize {
    #[inline]
    fn from_number(number: usize, _: usize) -> Self {
        number
    }

    #[inline]
    fn from_position(at: Position, width: usize) -> Self {
        at.number(width)
    }

    #[inline]
    fn number(self, _: usize) -> usize {
        self
    }

    #[inline]
    fn position(self, width: usize) -> Position {
        Position::new(self % width, self / width)
    }
}

/// A list of either kind of cell, so that the code that takes it is compiled only once.
#[derive(Clone, Copy, Debug)]
pub enum Cells<'a> {
    Positions(&'a [Position]),
    Numbers(&'a [usize]),
}

pub trait Sealed: Sized {
    fn list(cells: &[Self]) -> Cells<'_>;
}

impl Sealed for Position {
    fn list(cells: &[Self]) -> Cells<'_> {
        Cells::Positions(cells)
    }
}

impl Sealed for usize {
    fn list(cells: &[Self]) -> Cells<'_> {
        Cells::Numbers(cells)
    }
}
