//! The soups of apgsearch: 16x16 cells from the SHA-256 of an id, with their mirror images.

use sha2::{Digest, Sha256};

use super::Symmetry;
use crate::error::{Error, Result};
use crate::kernel::Table;
use crate::life::RuleSpec;
use crate::pattern::Pattern;
use crate::pattern::apgcode::Cell;
use crate::pattern::turn::Turn;

/// Whether the soups of this rule are mirrored left to right.
///
/// apgsearch runs the mirror image of the soup that Catagolue shows. Where the rule cannot tell the
/// two apart we keep Catagolue's, and elsewhere we need the one that is run.
pub(super) fn are_mirrored(table: &Table) -> bool {
    !Turn::LEFT_RIGHT.keeps(table)
}

impl Symmetry {
    /// Refuses a symmetry that soups would lose under this rule.
    pub(super) fn check(self, table: &Table, rule: &dyn std::fmt::Display) -> Result<()> {
        let is_kept = |symmetry: &Self| match symmetry {
            // The mirror image of such a soup has the other diagonal.
            Self::D2X => Turn::ANTIDIAGONAL.keeps(table),
            _ => symmetry.turns().iter().all(|turn| turn.keeps(table)),
        };
        if is_kept(&self) {
            return Ok(());
        }
        let kept: Vec<_> = Self::ALL.iter().filter(|it| is_kept(it)).map(|it| it.name()).collect();
        let kept = kept.join(", ");
        Err(Error::Unsupported(format!("the rule {rule} lacks the symmetry {self}; it has {kept}")))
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
        let [across, down] =
            self.odd_sides().map(|is_odd| if is_odd == Some(true) { 0 } else { -1 });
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

    /// The soup with this id in a search of another rule. Under a rule that tells left from right,
    /// such as a hexagonal one, it is the mirror image of Life's, as in apgsearch.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if the rule lacks the symmetry.
    pub fn soup_under(id: &str, symmetry: Symmetry, rule: impl Into<RuleSpec>) -> Result<Self> {
        let (rule, mut soup) = (rule.into(), Self::soup(id, symmetry));
        if let Some(table) = rule.live_table() {
            symmetry.check(table, &rule)?;
            if are_mirrored(table) {
                soup = soup.flipped_left_right()?;
            }
        }
        soup.with_rule(rule)
    }
}
