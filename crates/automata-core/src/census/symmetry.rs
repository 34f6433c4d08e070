//! The symmetries of soups, and random cells that have one.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::life::BitGrid;
use crate::pattern::Pattern;
use crate::pattern::turn::Turn;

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

    /// The turns that leave such a soup as it is, but for the one that does nothing.
    pub(super) fn turns(self) -> &'static [Turn] {
        match self {
            Self::C1 => &[],
            Self::C2_1 | Self::C2_2 | Self::C2_4 => &[Turn::HALF],
            Self::C4_1 | Self::C4_4 => &[Turn::HALF, Turn::CLOCKWISE, Turn::ANTICLOCKWISE],
            Self::D2Plus1 | Self::D2Plus2 => &[Turn::TOP_BOTTOM],
            Self::D2X => &[Turn::DIAGONAL],
            Self::D4Plus1 | Self::D4Plus2 | Self::D4Plus4 => {
                &[Turn::HALF, Turn::LEFT_RIGHT, Turn::TOP_BOTTOM]
            }
            Self::D4X1 | Self::D4X4 => &[Turn::HALF, Turn::DIAGONAL, Turn::ANTIDIAGONAL],
            Self::D8_1 | Self::D8_4 => &Turn::OF_SQUARE[1..],
        }
    }

    /// Whether such a soup's width and its height are odd, where that is fixed.
    pub(super) fn odd_sides(self) -> [Option<bool>; 2] {
        match self {
            Self::C1 | Self::D2X => [None, None],
            Self::D2Plus1 => [None, Some(true)],
            Self::D2Plus2 => [None, Some(false)],
            Self::C2_2 | Self::D4Plus2 => [Some(false), Some(true)],
            Self::C2_1 | Self::C4_1 | Self::D4Plus1 | Self::D4X1 | Self::D8_1 => [Some(true); 2],
            Self::C2_4 | Self::C4_4 | Self::D4Plus4 | Self::D4X4 | Self::D8_4 => [Some(false); 2],
        }
    }

    /// The largest width and height, up to these, that cells with this symmetry can have. A side
    /// that must be even is at least 2.
    pub fn fit(self, width: usize, height: usize) -> (usize, usize) {
        let is_square = self.turns().iter().any(|turn| turn.of((1, 0)).0 == 0);
        let sides = if is_square { [width.min(height); 2] } else { [width, height] };
        let [width, height] = [0, 1].map(|axis| match (sides[axis], self.odd_sides()[axis]) {
            (side @ 0, _) | (side, None) => side,
            (side, Some(true)) => (side - 1) | 1,
            (side, Some(false)) => (side & !1).max(2),
        });
        (width, height)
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
    /// As [`random`](Self::random), with this symmetry, in the size that [fits](Symmetry::fit) it.
    ///
    /// ```
    /// use automata_core::{Pattern, Symmetry};
    ///
    /// let soup = Pattern::random_with_symmetry(40, 30, 0.5, 7, Symmetry::D4Plus4)?;
    /// assert_eq!(soup.flipped_left_right()?, soup);
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`random`](Self::random).
    pub fn random_with_symmetry(
        width: usize,
        height: usize,
        density: f64,
        seed: u64,
        symmetry: Symmetry,
    ) -> Result<Self> {
        let (width, height) = symmetry.fit(width, height);
        // This also refuses a size that is too large.
        let plain = Self::random(width, height, density, seed)?;
        if symmetry == Symmetry::C1 {
            return Ok(plain);
        }
        let mut grid = BitGrid::random(width, height, density, seed);
        // Where a turn puts a coordinate: as it is, or counted from the far side.
        let place = |[from_x, from_y]: [i32; 2], (x, y): (usize, usize), side: usize| {
            let at = if from_x == 0 { y } else { x };
            if from_x + from_y < 0 { side - 1 - at } else { at }
        };
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let image = |turn: &Turn| {
                let (across, down) = (turn.of((1, 0)), turn.of((0, 1)));
                (
                    place([across.1, down.1], (x, y), height),
                    place([across.0, down.0], (x, y), width),
                )
            };
            // Each cell takes the state of the first of its images.
            let (first_y, first_x) = symmetry.turns().iter().map(image).fold((y, x), Ord::min);
            grid.set(x, y, grid.get(first_x, first_y) == Some(true));
        }
        Ok(Self::from(&grid))
    }
}
