//! What lies beyond a grid.

/// What lies beyond the edges of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Edges {
    /// Nothing: a cell on the edge has fewer neighbours.
    #[default]
    Dead,
    /// The opposite edge.
    Torus,
    /// The grid's mirror image, about the outermost cell: `c b | a b c`.
    Reflect,
    /// The outermost cell, over and over: `a a | a b c`. Nothing diffuses through such an edge.
    Clamp,
}

impl Edges {
    /// The coordinate `by` cells on from `at`, along an axis of `length` cells.
    #[inline]
    pub(crate) fn moved(self, at: usize, by: isize, length: usize) -> Option<usize> {
        match at.checked_add_signed(by) {
            Some(to) if to < length => Some(to),
            _ if self == Self::Dead => None,
            _ => Some(self.brought_back(at as i128 + by as i128, length as i128) as usize),
        }
    }

    fn brought_back(self, to: i128, length: i128) -> i128 {
        // Division is slow, and few rules see further than once round the grid.
        let wrapped = |period: i128| match if to < 0 { to + period } else { to - period } {
            near if (0..period).contains(&near) => near,
            _ => to.rem_euclid(period),
        };
        match self {
            Self::Torus => wrapped(length),
            Self::Reflect if length > 1 => {
                length - 1 - (wrapped(2 * length - 2) - (length - 1)).abs()
            }
            _ => to.clamp(0, length - 1),
        }
    }

    /// Whether the cells beyond an edge are those just inside it.
    pub(crate) fn folds_back(self) -> bool {
        matches!(self, Self::Reflect | Self::Clamp)
    }

    /// Fills the ends of `line` with what lies beyond its `width` cells, which start at `left`.
    #[inline]
    pub(super) fn pad<N: Copy>(self, line: &mut [N], left: usize, width: usize, dead: N) {
        for at in (0..left).chain(left + width..line.len()) {
            let inside = self.moved(0, at as isize - left as isize, width);
            line[at] = inside.map_or(dead, |x| line[left + x]);
        }
    }
}
