//! Random cells of any size, density and symmetry.

use automata_core::{Bounds, Error, Pattern, RuleSpec, Symmetry};

/// The most cells a side of a soup or a random fill, which cannot be cancelled once begun.
pub(crate) const MAX_SOUP_SIDE: usize = 8192;

#[derive(Clone, Copy)]
pub(crate) struct Soup {
    pub(crate) size: (usize, usize),
    pub(crate) density: f64,
    pub(crate) symmetry: Symmetry,
}

/// The same for every terminal, so that a seed says which soup it is.
impl Default for Soup {
    fn default() -> Self {
        Self { size: (256, 256), density: 0.5, symmetry: Symmetry::C1 }
    }
}

impl Soup {
    /// Around the origin, and cut down to a smaller grid.
    pub(super) fn sow(self, seed: u64, rule: RuleSpec) -> Result<Pattern, Error> {
        let grid = rule.topology();
        let within = |side: usize, room: Option<usize>| side.min(room.unwrap_or(side));
        let (width, height) =
            (within(self.size.0, grid.width()), within(self.size.1, grid.height()));
        let (width, height) = self.symmetry.fit(width, height);
        let cells =
            Pattern::random_with_symmetry(width, height, self.density, seed, self.symmetry)?;
        cells.translated(-(width as i64 / 2), -(height as i64 / 2))?.with_rule(rule)
    }
}

/// Random cells all over a rectangle.
pub(super) fn random_fill(area: Bounds, density: f64, seed: u64) -> Result<Pattern, Error> {
    if area.width().max(area.height()) > MAX_SOUP_SIDE as u64 {
        return Err(Error::TooLarge(
            automata_core::Limit::Cells,
            format!("a random fill may have {MAX_SOUP_SIDE} cells a side"),
        ));
    }
    let cells = Pattern::random(area.width() as usize, area.height() as usize, density, seed)?;
    cells.translated(area.left(), area.top())
}
