use crate::memory::OutOfMemory;
use crate::{Algorithm, Maze, Position, Tiling, names};

/// Why a maze could not be made, changed, solved or drawn.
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
    /// No maze could join all the mask's open cells. [`Mask::largest_piece`] mends that.
    ///
    /// [`Mask::largest_piece`]: crate::Mask::largest_piece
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
    /// Two animations are of mazes on different tilings.
    #[error("one animation cannot show mazes on two tilings")]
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
    /// A booklet's title has this character, which its fonts lack.
    #[error("a booklet cannot print {0:?}: its fonts have only the letters of Western Europe")]
    Unprintable(char),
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
