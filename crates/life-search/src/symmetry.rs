//! The symmetries of a box.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A symmetry about the middle of the box, which every generation of a solution has.
///
/// The box's width and height decide whether an axis runs through cells or between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// `none`: any pattern will do.
    #[default]
    None,
    /// `left-right`: the left half mirrors the right.
    LeftRight,
    /// `top-bottom`: the top half mirrors the bottom.
    TopBottom,
    /// `both-mirrors`: left-right and top-bottom.
    BothMirrors,
    /// `diagonal`: a mirror from the top left corner of a square box.
    Diagonal,
    /// `antidiagonal`: a mirror from the top right corner of a square box.
    Antidiagonal,
    /// `both-diagonals`: both of those mirrors.
    BothDiagonals,
    /// `half-turn`: the same when turned upside down.
    HalfTurn,
    /// `quarter-turn`: the same after a quarter turn of a square box.
    QuarterTurn,
    /// `all-mirrors`: every symmetry of a square.
    AllMirrors,
}

impl Symmetry {
    /// Every symmetry.
    #[rustfmt::skip]
    pub const ALL: &'static [Self] = &[
        Self::None, Self::LeftRight, Self::TopBottom, Self::BothMirrors, Self::Diagonal,
        Self::Antidiagonal, Self::BothDiagonals, Self::HalfTurn, Self::QuarterTurn, Self::AllMirrors,
    ];

    /// The name that `Display` writes and `FromStr` reads.
    #[rustfmt::skip]
    pub const fn name(self) -> &'static str {
        [
            "none", "left-right", "top-bottom", "both-mirrors", "diagonal",
            "antidiagonal", "both-diagonals", "half-turn", "quarter-turn", "all-mirrors",
        ][self as usize]
    }

    pub(crate) fn names() -> String {
        Self::ALL.iter().map(|symmetry| symmetry.name()).collect::<Vec<_>>().join(", ")
    }

    /// The turns that leave such a pattern as it is, but for the one that does nothing.
    pub(crate) fn turns(self) -> &'static [Turn] {
        use Turn::*;
        match self {
            Self::None => &[],
            Self::LeftRight => &[LeftRight],
            Self::TopBottom => &[TopBottom],
            Self::BothMirrors => &[LeftRight, TopBottom, Half],
            Self::Diagonal => &[Diagonal],
            Self::Antidiagonal => &[Antidiagonal],
            Self::BothDiagonals => &[Diagonal, Antidiagonal, Half],
            Self::HalfTurn => &[Half],
            Self::QuarterTurn => &[Clockwise, Half, Anticlockwise],
            Self::AllMirrors => {
                &[LeftRight, TopBottom, Diagonal, Antidiagonal, Clockwise, Half, Anticlockwise]
            }
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| Error::UnknownSymmetry(name.to_owned()))
    }
}

/// A rotation or a reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    LeftRight,
    TopBottom,
    Diagonal,
    Antidiagonal,
    Clockwise,
    Half,
    Anticlockwise,
}

impl Turn {
    /// Where a cell goes when a box with its top left cell at (0, 0) is turned.
    pub(crate) fn in_box(self, (x, y): (i32, i32), (width, height): (i32, i32)) -> (i32, i32) {
        let (from_right, from_bottom) = (width - 1 - x, height - 1 - y);
        match self {
            Self::LeftRight => (from_right, y),
            Self::TopBottom => (x, from_bottom),
            Self::Diagonal => (y, x),
            Self::Antidiagonal => (from_bottom, from_right),
            Self::Clockwise => (from_bottom, x),
            Self::Half => (from_right, from_bottom),
            Self::Anticlockwise => (y, from_right),
        }
    }

    pub(crate) fn of_vector(self, vector: (i32, i32)) -> (i32, i32) {
        self.in_box(vector, (1, 1))
    }

    pub(crate) fn needs_square(self) -> bool {
        !matches!(self, Self::LeftRight | Self::TopBottom | Self::Half)
    }
}
