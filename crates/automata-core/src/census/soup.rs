//! The soups of apgsearch: 16x16 cells from the SHA-256 of an id, with their mirror images.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::pattern::Pattern;
use crate::pattern::apgcode::Cell;

/// The symmetry of a soup, under Catagolue's names, such as `C1` or `D4_+2`.
///
/// `C` is for turns and `D` for mirrors, which are upright (`+`) or diagonal (`x`). The last digit
/// says how many cells meet at the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// `C1`: none.
    #[default]
    C1,
    /// `C2_1`: a half turn about a cell.
    C2_1,
    /// `C2_2`: a half turn about the middle of an edge.
    C2_2,
    /// `C2_4`: a half turn about a corner.
    C2_4,
    /// `C4_1`: quarter turns about a cell.
    C4_1,
    /// `C4_4`: quarter turns about a corner.
    C4_4,
    /// `D2_+1`: a mirror along a row.
    D2Plus1,
    /// `D2_+2`: a mirror between two rows.
    D2Plus2,
    /// `D2_x`: a diagonal mirror.
    D2X,
    /// `D4_+1`: mirrors along a row and a column.
    D4Plus1,
    /// `D4_+2`: mirrors along a row, and between two columns.
    D4Plus2,
    /// `D4_+4`: mirrors between rows and between columns.
    D4Plus4,
    /// `D4_x1`: two diagonal mirrors that cross in a cell.
    D4X1,
    /// `D4_x4`: two diagonal mirrors that cross at a corner.
    D4X4,
    /// `D8_1`: all four mirrors, about a cell.
    D8_1,
    /// `D8_4`: all four mirrors, about a corner.
    D8_4,
}

impl Symmetry {
    /// Every symmetry.
    #[rustfmt::skip]
    pub const ALL: &'static [Self] = &[
        Self::C1, Self::C2_1, Self::C2_2, Self::C2_4, Self::C4_1, Self::C4_4,
        Self::D2Plus1, Self::D2Plus2, Self::D2X, Self::D4Plus1, Self::D4Plus2, Self::D4Plus4,
        Self::D4X1, Self::D4X4, Self::D8_1, Self::D8_4,
    ];

    /// The name that `Display` writes and `FromStr` reads.
    pub const fn name(self) -> &'static str {
        [
            "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1",
            "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4",
        ][self as usize]
    }

    /// Replaces `cells` with those of a soup. A cell on a mirror may come twice.
    pub(super) fn soup(self, id: &str, cells: &mut Vec<Cell>) {
        cells.clear();
        // Row y is bytes 2y and 2y + 1, with the most significant bit on the left.
        let digest = Sha256::digest(id);
        // A quarter at a time, as painting is quickest while it stays in one tile.
        for (left, top) in [(0, 0), (8, 0), (0, 8), (8, 8)] {
            let row = |y: usize| digest[2 * (top + y) + left / 8];
            let mut bits = u64::from_be_bytes(std::array::from_fn(row));
            cells.extend((0..bits.count_ones()).map(|_| {
                let at = 63 - bits.trailing_zeros() as usize;
                bits &= bits - 1;
                ((left + at % 8) as i32, (top + at / 8) as i32)
            }));
        }
        if self == Self::C1 {
            return;
        }
        // A mirror sends t to -t through a cell, and to -1 - t between two.
        let across = if self.name().ends_with('1') { 0 } else { -1 };
        let down = if matches!(self, Self::C2_2 | Self::D4Plus2) { 0 } else { across };
        let half_turn = |(x, y): Cell| (across - x, down - y);
        let upright = |(x, y): Cell| [(x, y), (across - x, y), (x, down - y), half_turn((x, y))];
        for (x, y) in std::mem::take(cells) {
            let pair = [(x, y), (y, x)];
            match self {
                // apgsearch transposes this one, but for ids of its older form.
                Self::C2_2 if !id.starts_with("l_") => cells.extend([(y, x), half_turn((y, x))]),
                Self::C2_1 | Self::C2_2 | Self::C2_4 => cells.extend([(x, y), half_turn((x, y))]),
                Self::C4_1 | Self::C4_4 => {
                    cells.extend([(x, y), (across - y, x), half_turn((x, y)), (y, down - x)]);
                }
                Self::D2Plus1 | Self::D2Plus2 => cells.extend([(x, y), (x, down - y)]),
                Self::D4Plus1 | Self::D4Plus2 | Self::D4Plus4 => cells.extend(upright((x, y))),
                Self::D2X if x >= y => cells.extend(pair),
                Self::D8_1 | Self::D8_4 if x >= y => {
                    cells.extend(pair.into_iter().flat_map(upright))
                }
                // One triangle of the square fills two opposite quarters, and the other the rest.
                Self::D4X1 | Self::D4X4 => {
                    for [same, beside, below, opposite] in pair.map(upright) {
                        cells.extend([same, opposite].into_iter().filter(|_| x >= y));
                        cells.extend([beside, below].into_iter().filter(|_| x <= y));
                    }
                }
                Self::C1 | Self::D2X | Self::D8_1 | Self::D8_4 => {}
            }
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Letter case does not matter.
impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let choices = Self::ALL.iter().map(|&symmetry| (symmetry.name(), symmetry));
        crate::names::look_up("symmetry", name, choices)
    }
}

impl Pattern {
    /// The soup that apgsearch and Catagolue know by this id, under Conway's rule.
    ///
    /// A [`Census`](crate::Census) names its soups by its root and a number: `gridlab-a0`.
    pub fn soup(id: &str, symmetry: Symmetry) -> Self {
        let mut cells = Vec::new();
        symmetry.soup(id, &mut cells);
        let cells = cells.into_iter().map(|(x, y)| (x.into(), y.into()));
        Self::from_cells(cells).expect("a soup is small, and near the origin")
    }
}
