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
    ///
    /// It calls nothing, or a rule that reads cells in a loop could keep no sum in a register.
    #[inline(always)]
    pub(crate) fn moved(self, at: usize, by: isize, length: usize) -> Option<usize> {
        let wrapped = |period: usize| {
            let step = by.unsigned_abs() % period;
            let forwards = if by < 0 { period - step } else { step };
            at.checked_sub(period - forwards).unwrap_or(at.wrapping_add(forwards))
        };
        match (at.checked_add_signed(by), self) {
            (Some(to), _) if to < length => Some(to),
            (_, Self::Dead) => None,
            (_, Self::Torus) => Some(wrapped(length)),
            (_, Self::Reflect) if length > 1 => {
                Some(length - 1 - wrapped((length - 1).saturating_mul(2)).abs_diff(length - 1))
            }
            _ => Some(if by < 0 { 0 } else { length - 1 }),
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
