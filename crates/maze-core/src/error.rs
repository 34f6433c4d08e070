use std::ops::Deref;
use std::sync::Arc;
use std::{fmt, io};

use crate::memory::OutOfMemory;
use crate::{Algorithm, Maze, MazeFormat, Position, ReadError, Tiling, names};

/// Why a maze could not be made, read, changed, solved or written. It converts from [`ReadError`]
/// and [`io::Error`], so one `?` does for them all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is 0, or every cell is solid.
    #[error("a maze needs at least one open cell")]
    Empty,
    /// There would be more than [`Maze::MAX_CELLS`] cells.
    #[error("{width}x{height} is too large: the limit is {} cells", Maze::MAX_CELLS)]
    #[non_exhaustive]
    TooLarge {
        /// Cells across.
        width: usize,
        /// Cells down.
        height: usize,
    },
    /// A side is longer than this kind of work allows.
    #[error("a side of {side} cells is too long for {work}: the limit is {limit}")]
    #[non_exhaustive]
    SideTooLong {
        /// The length in cells.
        side: usize,
        /// The most that is allowed.
        limit: usize,
        /// What was asked for.
        work: &'static str,
    },
    /// The system refused the memory.
    #[error("there is not enough memory for a maze of this size")]
    OutOfMemory,
    /// The generator only makes rectangles.
    #[error("this generator cannot honour a mask; those that can are {}", mask_algorithms())]
    MaskUnsupported,
    /// No maze could join all the mask's open cells. [`Mask::joined`](crate::Mask::joined) mends that.
    #[error("the mask is in {pieces} separate pieces: nothing joins {first} to {second}")]
    #[non_exhaustive]
    MaskInPieces {
        /// How many pieces there are.
        pieces: usize,
        /// A cell of the first piece.
        first: Position,
        /// A cell of the second.
        second: Position,
    },
    /// A position is beyond the maze's border.
    #[error("{position} is outside the maze, which is {width}x{height} and starts at (0, 0)")]
    #[non_exhaustive]
    Outside {
        /// The position.
        position: Position,
        /// Cells across.
        width: usize,
        /// Cells down.
        height: usize,
    },
    /// A position is in a solid cell.
    #[error("{0} is solid, not an open cell")]
    Solid(Position),
    /// The set of goals is empty.
    #[error("a maze needs at least one goal")]
    NoGoal,
    /// A tiling would have more than [`Tiling::MAX_CELLS`] cells.
    #[error("the maze is too large for a tiling: the limit is {} cells", Tiling::MAX_CELLS)]
    TooManyCells,
    /// The generator does not work on the tiling.
    #[error(
        "this generator cannot make a maze on this tiling; those that can are {}",
        names::list(able.iter().map(|algorithm| algorithm.name()))
    )]
    #[non_exhaustive]
    TilingUnsupported {
        /// The built-in generators that do.
        able: Vec<Algorithm>,
    },
    /// No maze could join all the tiling's cells. [`Tiling::largest_piece`] mends that.
    #[error(
        "the tiling is in {pieces} separate pieces: nothing joins cell {first} to cell {second}"
    )]
    #[non_exhaustive]
    TilingInPieces {
        /// How many pieces there are.
        pieces: usize,
        /// A cell of the first piece.
        first: usize,
        /// A cell of the second.
        second: usize,
    },
    /// A graph contradicts itself.
    #[error("cell {cell} {fault}")]
    #[non_exhaustive]
    BadGraph {
        /// The cell at fault.
        cell: usize,
        /// What is wrong with it.
        fault: String,
    },
    /// A number is not that of a cell.
    #[error("there is no cell {cell}: the maze has {cells}, numbered from 0")]
    #[non_exhaustive]
    NoSuchCell {
        /// The number.
        cell: usize,
        /// How many cells there are.
        cells: usize,
    },
    /// The maze is on another tiling, or has levels.
    #[error("the maze is not one level of squares")]
    NotSquare,
    /// A cost is out of range, as this says.
    #[error("{0}")]
    BadCost(String),
    /// A saved value contradicts itself, for this reason.
    #[error("the saved maze is damaged: {0}")]
    Damaged(String),
    /// A value was saved in a form that this release does not know.
    #[error("this was saved as version {version}, and this release reads only version {known}")]
    #[non_exhaustive]
    UnknownVersion {
        /// The version that it has.
        version: u32,
        /// The version that is read.
        known: u32,
    },
    /// A picture would have too many pixels.
    #[error(
        "a picture of {width}x{height} is too large: the limit is {limit} pixels; try smaller cells"
    )]
    #[non_exhaustive]
    PictureTooLarge {
        /// Pixels across.
        width: u64,
        /// Pixels down.
        height: u64,
        /// The most that is allowed.
        limit: u64,
    },
    /// A maze has too many cells for an animation.
    #[error("the maze is too large to animate: the limit is {limit} cells")]
    #[non_exhaustive]
    TooLargeToAnimate {
        /// The most that is allowed.
        limit: usize,
    },
    /// An animation, a router or fog was given a maze other than the one that it is for.
    #[error("this maze has another size or tiling than the first")]
    OtherTiling,
    /// A booklet would have too many mazes or cells.
    #[error("the booklet is too large: the limit is {mazes} mazes, with {cells} cells in all")]
    #[non_exhaustive]
    BookletTooLarge {
        /// The most mazes.
        mazes: usize,
        /// The most cells.
        cells: usize,
    },
    /// A title or a word has this character, which its font lacks.
    #[error("cannot print {0:?}: the font does not have it")]
    Unprintable(char),
    /// A title or a word has this character, whose script cannot be set a letter at a time.
    #[error(
        "cannot print {0:?}: scripts that join their letters or run from right to left are not supported"
    )]
    UnsupportedScript(char),
    /// A font cannot be used, for this reason.
    #[error("this is not a TrueType or OpenType font that can be used: {0}")]
    BadFont(String),
    /// A [series](crate::Recipe::series) has more mazes than its size has difficulties.
    #[error(
        "mazes of this size do not have {count} different difficulties; make them larger or fewer"
    )]
    #[non_exhaustive]
    TooFewDifficulties {
        /// How many were asked for.
        count: usize,
    },
    /// The generator cannot give its maze a row at a time.
    #[error("only sidewinder, binary-tree and eller stream rows, and only of plain squares")]
    CannotStream,
    /// A file's name ends in this, which promises a format that no maze is written in.
    #[error("cannot write a maze as .{0}; use .txt, .svg, .png, .gif or .json")]
    ForeignExtension(String),
    /// The maze cannot be written in a format at all.
    #[error("the format {format} {limit}; {instead} would do")]
    #[non_exhaustive]
    Unwritable {
        /// The format.
        format: MazeFormat,
        /// What it is limited to.
        limit: String,
        /// A format that has no such limit.
        instead: MazeFormat,
    },
    /// A file does not hold a maze.
    #[error(transparent)]
    Read(SharedError<ReadError>),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(SharedError<io::Error>),
}

/// An error inside an [`Error`], which dereferences to it. It is shared so that it can be cloned,
/// and equals another that has the same message.
#[derive(Debug)]
pub struct SharedError<E>(Arc<E>);

impl<E> Deref for SharedError<E> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.0
    }
}

impl<E: fmt::Display> fmt::Display for SharedError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<E> Clone for SharedError<E> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<E: fmt::Display> PartialEq for SharedError<E> {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_string() == other.0.to_string()
    }
}

impl<E: fmt::Display> Eq for SharedError<E> {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // Writers have to wrap our own errors, such as that a picture is too large.
        error.downcast().unwrap_or_else(|error| Self::Io(SharedError(Arc::new(error))))
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io(error) => error.into(),
            ReadError::Maze(error) => error,
            error => Self::Read(SharedError(Arc::new(error))),
        }
    }
}

impl From<OutOfMemory> for Error {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

fn mask_algorithms() -> String {
    let able = Algorithm::ALL.iter().filter(|algorithm| algorithm.honours_masks());
    names::list(able.map(|algorithm| algorithm.name()))
}
