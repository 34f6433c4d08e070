//! Tiles of the unbounded plane, several generations at a time.
//!
//! A tile is a block whose middle 24x24 cells are its own, and whose margin is kept empty. To
//! step it, the margin is filled from its eight neighbours; that is enough for four generations.

mod batch;
mod step;

pub(crate) use step::{Changes, Past, TileStep};

use super::{Block, block};

pub(crate) const MARGIN: usize = 4;
pub(crate) const SIDE: usize = block::SIDE - 2 * MARGIN;
/// The bits of a row that are the tile's own.
pub(super) const OWN_COLUMNS: u32 = ((1 << SIDE) - 1) << MARGIN;
pub(crate) const OWN_CELLS: Block = {
    let mut own = block::EMPTY;
    let mut word = MARGIN / 2;
    while word < (MARGIN + SIDE) / 2 {
        own[word] = (OWN_COLUMNS as u64) << 32 | OWN_COLUMNS as u64;
        word += 1;
    }
    own
};

/// The indices of a tile and of its neighbours, as a 3x3 square in reading order.
pub(crate) type Links = [u32; 9];
/// A bit for each of the [`Links`].
pub(crate) type Directions = u16;
pub(crate) const ITSELF: Directions = 1 << 4;

/// The own columns, or rows, that lie in the margin of the neighbour before, in the tile itself,
/// and in the margin of the neighbour after.
const REACH: [u32; 3] = {
    let first = ((1 << MARGIN) - 1) << MARGIN;
    [first, OWN_COLUMNS, first << (SIDE - MARGIN)]
};

/// The tiles that can see any of these cells of a tile.
pub(crate) fn seen_from(cells: &Block) -> Directions {
    let columns_in = |rows: u32| block::ones(rows).fold(0, |all, y| all | block::row(cells, y));
    directions(REACH.map(columns_in))
}

/// The tiles that can see the cell at `(x, y)` of a tile's block.
pub(crate) fn cell_seen_from(x: usize, y: usize) -> Directions {
    directions(REACH.map(|rows| (rows >> y & 1) << x))
}

/// From the columns that have cells within each [`REACH`] of rows.
fn directions(columns: [u32; 3]) -> Directions {
    (0..9).map(|at| Directions::from(columns[at / 3] & REACH[at % 3] != 0) << at).sum()
}
