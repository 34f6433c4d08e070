//! The shape of a maze.

use std::fmt;

use super::Layout;
use crate::bits::Bits;
use crate::memory::{self, Fallible};
use crate::{Direction, Error, Position};

/// The shape of a maze: which cells are open, and which are solid.
///
/// As text, `#` or `X` is solid and `.` or a space is open.
///
/// ```
/// use maze_core::{Backtracker, Generator, Mask};
///
/// let disc = Mask::from_fn(21, 21, |x, y| x.abs_diff(10).pow(2) + y.abs_diff(10).pow(2) < 110)?;
/// let maze = Backtracker::new().generate_masked(&disc, 7)?;
/// assert!(maze.is_open((10, 10)) && !maze.is_open((0, 0)));
///
/// let ell: Mask = ".#\n..".parse()?;
/// assert_eq!(ell.open_count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Mask {
    layout: Layout,
    open: Bits,
}

/// A set of open cells that touch side to side.
struct Piece {
    first: usize,
    cells: usize,
}

impl Mask {
    /// A mask whose cells are all open.
    ///
    /// # Errors
    ///
    /// If a side is 0, or the size is beyond [`Maze::MAX_CELLS`](crate::Maze::MAX_CELLS) or the
    /// memory.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let layout = Layout::new(width, height)?;
        Ok(Self { layout, open: Bits::ones(layout.cells())? })
    }

    /// A mask that asks `is_open(x, y)` about each cell, in reading order.
    ///
    /// # Errors
    ///
    /// As for [`Mask::new`].
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_open: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let mut mask = Self::new(width, height)?;
        let positions = mask.layout.positions().enumerate();
        positions.for_each(|(cell, at)| mask.open.set(cell, is_open(at.x, at.y)));
        Ok(mask)
    }

    /// Cells across.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// Cells down.
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// How many cells are open.
    pub fn open_count(&self) -> usize {
        self.open.count()
    }

    /// Whether a position is inside the mask and not solid.
    pub fn is_open(&self, at: impl Into<Position>) -> bool {
        self.layout.cell(at.into()).is_some_and(|cell| self.open.get(cell))
    }

    /// Makes a cell open or solid.
    ///
    /// # Panics
    ///
    /// If the position is outside the mask.
    pub fn set_open(&mut self, at: impl Into<Position>, open: bool) {
        let at = at.into();
        let cell = self.layout.cell(at).unwrap_or_else(|| panic!("{at} is outside the mask"));
        self.open.set(cell, open);
    }

    /// The same shape at another size. Each new cell copies the old one under its centre.
    ///
    /// # Errors
    ///
    /// As for [`Mask::new`].
    pub fn resized(&self, width: usize, height: usize) -> Result<Self, Error> {
        let scale = |place: usize, new: usize, old: usize| {
            ((2 * place as u64 + 1) * old as u64 / (2 * new as u64)) as usize
        };
        Self::from_fn(width, height, |x, y| {
            self.is_open((scale(x, width, self.width()), scale(y, height, self.height())))
        })
    }

    /// The mask with every piece but its largest made solid. Cells join side to side only.
    ///
    /// # Errors
    ///
    /// If every cell is solid, or memory runs out.
    pub fn largest_piece(&self) -> Result<Self, Error> {
        let mut largest = Piece { first: 0, cells: 0 };
        self.for_each_piece(|piece| {
            if piece.cells > largest.cells {
                largest = piece;
            }
        })?;
        if largest.cells == 0 {
            return Err(Error::Empty);
        }
        let mut open = Bits::zeros(self.layout.cells())?;
        self.flood(largest.first, &mut open, |_| ())?;
        Ok(Self { layout: self.layout, open })
    }

    /// Checks that one maze can fill the mask, as a [`Generator`](crate::Generator) should.
    ///
    /// # Errors
    ///
    /// If no cell is open, or nothing joins some two open cells, which the error names.
    pub fn require_one_piece(&self) -> Result<(), Error> {
        let (mut pieces, mut firsts) = (0, [Position::default(); 2]);
        self.for_each_piece(|piece| {
            if let Some(first) = firsts.get_mut(pieces) {
                *first = self.layout.position(piece.first);
            }
            pieces += 1;
        })?;
        match pieces {
            0 => Err(Error::Empty),
            1 => Ok(()),
            _ => Err(Error::MaskInPieces { pieces, first: firsts[0], second: firsts[1] }),
        }
    }

    fn for_each_piece(&self, mut each: impl FnMut(Piece)) -> Fallible<()> {
        let mut seen = Bits::zeros(self.layout.cells())?;
        for first in self.open.indices() {
            if !seen.get(first) {
                let mut cells = 0;
                self.flood(first, &mut seen, |_| cells += 1)?;
                each(Piece { first, cells });
            }
        }
        Ok(())
    }

    /// Visits the piece around `first`. Every later cell adjoins one that came before it.
    pub(crate) fn flood(
        &self,
        first: usize,
        seen: &mut Bits,
        mut visit: impl FnMut(usize),
    ) -> Fallible<()> {
        let mut pending = vec![first as u32];
        seen.set(first, true);
        while let Some(cell) = pending.pop() {
            visit(cell as usize);
            let at = self.layout.position(cell as usize);
            for next in Direction::ALL.iter().filter_map(|&way| self.layout.cell(at.step(way)?)) {
                if self.open.get(next) && !seen.get(next) {
                    seen.set(next, true);
                    memory::push(&mut pending, next as u32)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn is_open_cell(&self, cell: usize) -> bool {
        self.open.get(cell)
    }

    pub(super) fn first_and_last(&self) -> Option<(Position, Position)> {
        let first = self.open.indices().next()?;
        let last = (0..self.layout.cells()).rfind(|&cell| self.open.get(cell))?;
        Some((self.layout.position(first), self.layout.position(last)))
    }

    /// The open cells with an open cell to their south, and those with one to their east.
    pub(super) fn adjoining(&self) -> Fallible<[Bits; 2]> {
        let Layout { width, .. } = self.layout;
        let [south, mut east] = [self.open_with(width)?, self.open_with(1)?];
        (width - 1..self.layout.cells()).step_by(width).for_each(|last| east.set(last, false));
        Ok([south, east])
    }

    /// The open cells for which the cell `stride` further on is open too.
    fn open_with(&self, stride: usize) -> Fallible<Bits> {
        let word = |index: usize| u128::from(self.open.words().get(index).copied().unwrap_or(0));
        let mut both = self.open.try_clone()?;
        for (slot, index) in both.words_mut().iter_mut().zip(stride / 64..) {
            *slot &= ((word(index + 1) << 64 | word(index)) >> (stride % 64)) as u64;
        }
        Ok(both)
    }

    pub(super) fn try_clone(&self) -> Fallible<Self> {
        Ok(Self { layout: self.layout, open: self.open.try_clone()? })
    }
}

/// Swaps open and solid.
impl std::ops::Not for Mask {
    type Output = Self;

    fn not(mut self) -> Self {
        self.open.words_mut().iter_mut().for_each(|word| *word = !*word);
        crate::bits::keep_first(self.open.words_mut(), self.layout.cells());
        self
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mask")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("open_count", &self.open_count())
            .finish_non_exhaustive()
    }
}
