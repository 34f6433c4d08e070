//! The shape of a maze.

use std::fmt;

use super::Layout;
use crate::bits::Bits;
use crate::lattice::{Pieces, flood};
use crate::memory::{self, Fallible};
use crate::{Error, Position};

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

    /// A mask from rows in which `true` is open. Short rows are padded with solid cells.
    ///
    /// # Errors
    ///
    /// As for [`Mask::new`].
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<[bool]>>) -> Result<Self, Error> {
        let rows = memory::collect(rows)?;
        let width = rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0);
        Self::from_fn(width, rows.len(), |x, y| rows[y].as_ref().get(x) == Some(&true))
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

    /// The mask without its margins: the rows and columns at its edges that are all solid.
    ///
    /// # Errors
    ///
    /// If every cell is solid, or memory runs out.
    pub fn trimmed(&self) -> Result<Self, Error> {
        let (first, last) = self.first_and_last().ok_or(Error::Empty)?;
        let columns = self.open.indices().map(|cell| self.layout.position(cell).x);
        let (left, right) =
            columns.fold((first.x, first.x), |(left, right), x| (left.min(x), right.max(x)));
        Self::from_fn(right + 1 - left, last.y + 1 - first.y, |x, y| {
            self.is_open((left + x, first.y + y))
        })
    }

    /// The mask with every piece but its largest made solid. Cells join side to side only.
    ///
    /// # Errors
    ///
    /// If every cell is solid, or memory runs out.
    pub fn largest_piece(&self) -> Result<Self, Error> {
        let pieces = self.pieces()?;
        if pieces.count == 0 {
            return Err(Error::Empty);
        }
        let mut open = Bits::zeros(self.layout.cells())?;
        flood(pieces.largest, &mut open, |cell| self.neighbours(cell), |_| ())?;
        Ok(Self { layout: self.layout, open })
    }

    /// Checks that one maze can fill the mask, as a [`Generator`](crate::Generator) should.
    ///
    /// # Errors
    ///
    /// If no cell is open, or nothing joins some two open cells, which the error names.
    pub fn require_one_piece(&self) -> Result<(), Error> {
        let Pieces { count, firsts, .. } = self.pieces()?;
        let [first, second] = firsts.map(|cell| self.layout.position(cell));
        match count {
            0 => Err(Error::Empty),
            1 => Ok(()),
            pieces => Err(Error::MaskInPieces { pieces, first, second }),
        }
    }

    fn pieces(&self) -> Fallible<Pieces> {
        Pieces::find(self.open.indices(), self.layout.cells(), |cell| self.neighbours(cell))
    }

    /// The open cells beside a cell, clockwise from north.
    #[inline]
    pub(crate) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.layout.around(cell).filter(|&next| self.open.get(next))
    }

    #[inline]
    pub(crate) fn is_open_cell(&self, cell: usize) -> bool {
        self.open.get(cell)
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// A bit for each cell that is open.
    pub(crate) fn bits(&self) -> &Bits {
        &self.open
    }

    /// Most masks have a solid cell early on, where this stops.
    pub(super) fn is_all_open(&self) -> bool {
        let (whole, cells) = (self.layout.cells() / 64, self.layout.cells());
        self.open.words()[..whole].iter().all(|&word| word == !0)
            && (64 * whole..cells).all(|cell| self.open.get(cell))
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
        let mut both = self.open.try_clone()?;
        for (slot, index) in both.words_mut().iter_mut().zip((stride..).step_by(64)) {
            *slot &= self.open.word_from(index);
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
        self.open.invert(self.layout.cells());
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
