//! What the generators that work a row at a time have in common.

use std::iter::FusedIterator;
use std::{fmt, iter};

use crate::bits::{self, Bits};
use crate::memory::Fallible;
use crate::{Direction, Edit, Error, Maze, Steps};

/// One row of a maze: the walls to the east and to the south of its cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Row {
    y: usize,
    width: usize,
    height: usize,
    east: Bits,
    south: Bits,
}

impl Row {
    fn new(width: usize, height: usize) -> Fallible<Self> {
        Ok(Self { y: 0, width, height, east: Bits::zeros(width)?, south: Bits::zeros(width)? })
    }

    /// Which row this is, from the top.
    pub fn y(&self) -> usize {
        self.y
    }

    /// Cells across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether this is the bottom row.
    pub fn is_last(&self) -> bool {
        self.y + 1 == self.height
    }

    /// Whether there is a wall to the east of the cell in column `x`.
    pub fn has_east_wall(&self, x: usize) -> bool {
        !self.east.get(x)
    }

    /// Whether there is a wall to the south of the cell in column `x`.
    pub fn has_south_wall(&self, x: usize) -> bool {
        !self.south.get(x)
    }

    /// The passages to the east and to the south, a bit a cell.
    pub(super) fn words(&mut self) -> (&mut [u64], &mut [u64]) {
        (self.east.words_mut(), self.south.words_mut())
    }

    /// Sets the passages to the east, 64 at a time, but for the last cell's.
    #[inline]
    pub(super) fn fill_east(&mut self, word: impl FnMut() -> u64) {
        self.east.words_mut().fill_with(word);
        bits::keep_first(self.east.words_mut(), self.width - 1);
    }

    /// Becomes row `y`.
    fn carve(&mut self, y: usize, carver: &mut (impl RowCarver + ?Sized)) {
        self.y = y;
        self.south.words_mut().fill(0);
        carver.carve(self);
        let ways_south = if self.is_last() { 0 } else { self.width };
        bits::keep_first(self.south.words_mut(), ways_south);
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Row")
            .field("y", &self.y)
            .field("width", &self.width)
            .finish_non_exhaustive()
    }
}

pub(super) trait RowCarver: Send + Sync + 'static {
    /// Sets every passage to the east, and adds those to the south. Any that would cross the
    /// bottom border are dropped afterwards.
    fn carve(&mut self, row: &mut Row);
}

/// A maze as a stream of rows, from [`SideWinder`], [`BinaryTree`] or [`Eller`]. Its height has no
/// limit, and makes no difference to the memory.
///
/// ```
/// use maze_core::Eller;
///
/// for row in Eller::new().rows(40, usize::MAX, 7)?.take(3) {
///     assert!((0..row.width()).any(|x| !row.has_south_wall(x)));
/// }
/// # Ok::<(), maze_core::Error>(())
/// ```
///
/// [`SideWinder`]: crate::SideWinder::rows
/// [`BinaryTree`]: crate::BinaryTree::rows
/// [`Eller`]: crate::Eller::rows
#[must_use = "rows are lazy"]
pub struct Rows {
    carver: Box<dyn RowCarver>,
    row: Row,
    next_y: usize,
}

impl Rows {
    /// The most cells across that can be streamed: 2²⁴.
    pub const MAX_WIDTH: usize = 1 << 24;

    pub(super) fn new<C: RowCarver>(
        width: usize,
        height: usize,
        carver: impl FnOnce() -> Fallible<C>,
    ) -> Result<Self, Error> {
        if width == 0 || height == 0 {
            return Err(Error::Empty);
        }
        if width > Self::MAX_WIDTH {
            return Err(Error::SideTooLong {
                side: width,
                limit: Self::MAX_WIDTH,
                work: "a stream of rows",
            });
        }
        Ok(Self { carver: Box::new(carver()?), row: Row::new(width, height)?, next_y: 0 })
    }
}

impl Iterator for Rows {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        (self.next_y < self.row.height).then(|| {
            self.row.carve(self.next_y, &mut *self.carver);
            self.next_y += 1;
            self.row.clone()
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.row.height - self.next_y;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Rows {}

impl FusedIterator for Rows {}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows")
            .field("width", &self.row.width)
            .field("left", &self.len())
            .finish_non_exhaustive()
    }
}

/// Edits in the order in which a pen would make them: along a run, then its ways south.
pub(super) fn steps(maze: Maze, mut carver: impl RowCarver) -> Result<Steps, Error> {
    let mut row = Row::new(maze.width(), maze.height())?;
    row.carve(0, &mut carver);
    let (mut along, mut down) = (0, 0);
    let edits = iter::from_fn(move || {
        loop {
            if down < along && row.has_east_wall(along - 1) {
                down += 1;
                if !row.has_south_wall(down - 1) {
                    return Some(Edit::carve((down - 1, row.y), Direction::South));
                }
            } else if along < row.width {
                along += 1;
                if !row.has_east_wall(along - 1) {
                    return Some(Edit::carve((along - 1, row.y), Direction::East));
                }
            } else if row.is_last() {
                return None;
            } else {
                row.carve(row.y + 1, &mut carver);
                (along, down) = (0, 0);
            }
        }
    });
    Ok(Steps::new(maze, edits))
}

pub(super) fn carve_in_order(mut maze: Maze, carver: impl RowCarver) -> Result<Maze, Error> {
    let row = Row::new(maze.width(), maze.height())?;
    carve_band(row, 0..maze.height(), carver, maze.passage_words());
    Ok(maze)
}

/// For a carver whose rows do not depend on one another.
pub(super) fn carve_in_any_order(maze: Maze, carver: impl RowCarver + Copy) -> Result<Maze, Error> {
    #[cfg(feature = "threads")]
    if maze.layout().cells() >= 1 << 19 && gridlab_support::thread_count() > 1 {
        return carve_on_threads(maze, carver);
    }
    carve_in_order(maze, carver)
}

#[cfg(feature = "threads")]
fn carve_on_threads(mut maze: Maze, carver: impl RowCarver + Copy) -> Result<Maze, Error> {
    let (width, height) = (maze.width(), maze.height());
    // Any 64 rows fill whole words, so bands share none.
    let blocks = 1024_usize.div_ceil(width);
    let (band_rows, band_words) = (64 * blocks, width * blocks);
    let [south, east] = maze.passage_words();
    let bands = south.chunks_mut(band_words).zip(east.chunks_mut(band_words));
    let bands = std::sync::Mutex::new(bands.zip((0..).step_by(band_rows)));
    let take_bands = || {
        while let Some(((south, east), top)) = bands.lock().ok().and_then(|mut bands| bands.next())
        {
            let rows = top..height.min(top + band_rows);
            carve_band(Row::new(width, height)?, rows, carver, [south, east]);
        }
        Ok(())
    };
    let mut results: Vec<Result<(), Error>> =
        (0..gridlab_support::thread_count()).map(|_| Ok(())).collect();
    rayon_core::in_place_scope(|scope| {
        for result in &mut results {
            scope.spawn(|_| *result = take_bands());
        }
    });
    results.into_iter().collect::<Result<(), _>>().map(|()| maze)
}

fn carve_band(
    mut row: Row,
    rows: std::ops::Range<usize>,
    mut carver: impl RowCarver,
    [south, east]: [&mut [u64]; 2],
) {
    for (index, y) in rows.enumerate() {
        row.carve(y, &mut carver);
        bits::paste(south, index * row.width, row.south.words());
        bits::paste(east, index * row.width, row.east.words());
    }
}
