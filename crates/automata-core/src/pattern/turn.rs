//! Rotations and reflections of cells, and whether a rule can tell them apart.

use super::apgcode::{Cell, around};
use crate::kernel::Table;

/// The cells of a 3x3 square that a hexagonal rule reads, as bits of a table index.
const HEXAGON: usize = 0b110_111_011;

/// A rotation or a reflection about the origin, as a matrix by rows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Turn([i32; 4]);

impl Turn {
    const NONE: Self = Self([1, 0, 0, 1]);
    pub(crate) const HALF: Self = Self([-1, 0, 0, -1]);
    pub(crate) const CLOCKWISE: Self = Self([0, -1, 1, 0]);
    pub(crate) const ANTICLOCKWISE: Self = Self([0, 1, -1, 0]);
    pub(crate) const LEFT_RIGHT: Self = Self([-1, 0, 0, 1]);
    pub(crate) const TOP_BOTTOM: Self = Self([1, 0, 0, -1]);
    /// Mirrors in the diagonal from the top left, and in the one from the top right.
    pub(crate) const DIAGONAL: Self = Self([0, 1, 1, 0]);
    pub(crate) const ANTIDIAGONAL: Self = Self([0, -1, -1, 0]);

    #[rustfmt::skip]
    pub(crate) const OF_SQUARE: [Self; 8] = [
        Self::NONE, Self::HALF, Self::CLOCKWISE, Self::ANTICLOCKWISE,
        Self::LEFT_RIGHT, Self::TOP_BOTTOM, Self::DIAGONAL, Self::ANTIDIAGONAL,
    ];

    #[rustfmt::skip]
    const OF_HEXAGON: [Self; 12] = [
        Self::NONE, Self([1, -1, 1, 0]), Self([0, -1, 1, -1]),
        Self::HALF, Self([-1, 1, -1, 0]), Self([0, 1, -1, 1]),
        Self::DIAGONAL, Self([-1, 1, 0, 1]), Self([-1, 0, -1, 1]),
        Self::ANTIDIAGONAL, Self([1, -1, 0, -1]), Self([1, 0, 1, -1]),
    ];

    pub(crate) fn of(self, (x, y): Cell) -> Cell {
        let [a, b, c, d] = self.0;
        (a * x + b * y, c * x + d * y)
    }

    /// Those after which a pattern evolves as it did before, under this rule.
    pub(crate) fn all_keeping(table: &Table) -> Vec<Self> {
        let read = touching(table);
        let turns: &[Self] = if read == HEXAGON { &Self::OF_HEXAGON } else { &Self::OF_SQUARE };
        turns.iter().copied().filter(|turn| turn.keeps_within(table, read)).collect()
    }

    /// Whether the rule cannot tell this turn of the square from none.
    pub(crate) fn keeps(self, table: &Table) -> bool {
        self.keeps_within(table, 511)
    }

    fn keeps_within(self, table: &Table, read: usize) -> bool {
        (0..512).all(|cells| table.get(cells) == table.get(self.of_square(cells & read)))
    }

    /// Turns the cells of a table index. They must stay within the 3x3 square.
    pub(crate) fn of_square(self, cells: usize) -> usize {
        let live = around().filter(|(_, bit)| cells & bit != 0);
        live.map(|(cell, _)| self.of(cell)).map(|(x, y)| 256 >> (3 * y + x + 4)).sum()
    }
}

/// The cells of a 3x3 square that touch the centre under this rule, as bits of a table index.
pub(crate) fn touching(table: &Table) -> usize {
    let is_square = Turn::CLOCKWISE.keeps(table) && Turn::LEFT_RIGHT.keeps(table);
    let is_hexagonal = || (0..512).all(|cells| table.get(cells) == table.get(cells & HEXAGON));
    if !is_square && is_hexagonal() { HEXAGON } else { 511 }
}
