//! Random cells of any size, density and symmetry.

use automata_core::{BitGrid, Bounds, Error, Pattern, RuleSpec, Symmetry};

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
        let (width, height) = size_with(self.symmetry, width, height);
        let cells = match self.symmetry {
            Symmetry::C1 => Pattern::random(width, height, self.density, seed)?,
            symmetry => symmetric(BitGrid::random(width, height, self.density, seed), symmetry),
        };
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

/// A turn or a mirror image of a rectangle onto itself.
#[derive(Clone, Copy)]
struct Image {
    transposes: bool,
    mirrors_x: bool,
    mirrors_y: bool,
}

/// All but the one that changes nothing.
fn images(symmetry: Symmetry) -> &'static [Image] {
    const fn image(transposes: bool, mirrors_x: bool, mirrors_y: bool) -> Image {
        Image { transposes, mirrors_x, mirrors_y }
    }
    const HALF_TURN: Image = image(false, true, true);
    const LEFT_TURN: Image = image(true, false, true);
    const RIGHT_TURN: Image = image(true, true, false);
    const ACROSS: Image = image(false, true, false);
    const DOWN: Image = image(false, false, true);
    const DIAGONAL: Image = image(true, false, false);
    const ANTIDIAGONAL: Image = image(true, true, true);
    match symmetry.name().trim_end_matches(['1', '2', '4']) {
        "C2_" => &[HALF_TURN],
        "C4_" => &[HALF_TURN, LEFT_TURN, RIGHT_TURN],
        "D2_+" => &[DOWN],
        "D2_x" => &[DIAGONAL],
        "D4_+" => &[HALF_TURN, ACROSS, DOWN],
        "D4_x" => &[HALF_TURN, DIAGONAL, ANTIDIAGONAL],
        "D8_" => &[HALF_TURN, LEFT_TURN, RIGHT_TURN, ACROSS, DOWN, DIAGONAL, ANTIDIAGONAL],
        _ => &[],
    }
}

/// The nearest size that can have a symmetry, whose last digit counts the cells at its centre.
fn size_with(symmetry: Symmetry, width: usize, height: usize) -> (usize, usize) {
    let is_square = images(symmetry).iter().any(|image| image.transposes);
    let (width, height) =
        if is_square { (width.min(height), width.min(height)) } else { (width, height) };
    let (odd, even) = (|side: usize| (side - 1) | 1, |side: usize| (side & !1).max(2));
    match symmetry {
        Symmetry::C1 | Symmetry::D2X => (width, height),
        Symmetry::D2Plus1 => (width, odd(height)),
        Symmetry::D2Plus2 => (width, even(height)),
        Symmetry::C2_2 | Symmetry::D4Plus2 => (even(width), odd(height)),
        _ if symmetry.name().ends_with('1') => (odd(width), odd(height)),
        _ => (even(width), even(height)),
    }
}

/// Gives each cell the state of the first of its images.
fn symmetric(mut grid: BitGrid, symmetry: Symmetry) -> Pattern {
    let (width, height, images) = (grid.width(), grid.height(), images(symmetry));
    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        let image_of = |image: &Image| {
            let (x, y) = if image.transposes { (y, x) } else { (x, y) };
            let mirrored = |does, at: usize, side: usize| if does { side - 1 - at } else { at };
            (mirrored(image.mirrors_y, y, height), mirrored(image.mirrors_x, x, width))
        };
        let (first_y, first_x) = images.iter().map(image_of).fold((y, x), Ord::min);
        grid.set(x, y, grid.get(first_x, first_y) == Some(true));
    }
    Pattern::from(&grid)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which turns and mirrors leave it as it is, and whether its sides are odd.
    fn traits(soup: &Pattern) -> ([bool; 5], [u64; 2]) {
        let (turned, bounds) = (soup.rotated_clockwise().unwrap(), soup.bounds().unwrap());
        let images = [
            turned.rotated_clockwise(),
            turned.flipped_left_right(),
            soup.flipped_left_right(),
            soup.flipped_top_bottom(),
            Ok(turned),
        ];
        (images.map(|image| image.unwrap() == *soup), [bounds.width() % 2, bounds.height() % 2])
    }

    #[test]
    fn each_symmetry_is_that_of_the_census() {
        for &symmetry in Symmetry::ALL {
            let soup = Soup { size: (40, 30), density: 0.5, symmetry };
            let ours = soup.sow(7, RuleSpec::default()).unwrap();
            assert_eq!(traits(&ours), traits(&Pattern::soup("l_7", symmetry)), "{symmetry}");
        }
    }
}
