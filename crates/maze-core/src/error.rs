use crate::memory::OutOfMemory;
use crate::{Algorithm, Maze, Position, names};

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
