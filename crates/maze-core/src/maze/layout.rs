//! How cells are numbered.

use crate::{Direction, Error, Maze, Position};

/// A size that has been checked. Cells are numbered in reading order, and every number fits `u32`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// What a move adds to a cell's number, by direction: a table, as a branch would mispredict.
    strides: [isize; 4],
}

impl Layout {
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, Error> {
        match width.checked_mul(height) {
            Some(0) => Err(Error::Empty),
            Some(..=Maze::MAX_CELLS) => {
                Ok(Self { width, height, strides: [-(width as isize), 1, width as isize, -1] })
            }
            _ => Err(Error::TooLarge { width, height }),
        }
    }

    #[inline]
    pub(crate) fn cells(&self) -> usize {
        self.width * self.height
    }

    #[inline]
    pub(crate) fn cell(&self, at: Position) -> Option<usize> {
        (at.x < self.width && at.y < self.height).then(|| at.y * self.width + at.x)
    }

    pub(crate) fn require_cell(&self, position: Position) -> Result<usize, Error> {
        let Self { width, height, .. } = *self;
        self.cell(position).ok_or(Error::Outside { position, width, height })
    }

    #[inline]
    pub(crate) fn position(&self, cell: usize) -> Position {
        Position::new(cell % self.width, cell / self.width)
    }

    /// The next cell in a direction. It means nothing across the border.
    #[inline]
    pub(crate) fn beside(&self, cell: usize, direction: Direction) -> usize {
        cell.wrapping_add_signed(self.strides[direction as usize])
    }

    /// The cells beside a cell, clockwise from north.
    #[inline]
    pub(crate) fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        let at = self.position(cell);
        Direction::ALL.iter().filter_map(move |&way| self.cell(at.step(way)?))
    }

    /// Every position, in the order of the cells' numbers.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Position::new(x, y)))
    }
}
