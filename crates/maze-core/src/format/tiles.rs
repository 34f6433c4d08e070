//! Reading tile files and matrices, in which each symbol is a cell.
//!
//! ```text
//! #######    # # # # #    1,0,1,1,1
//! #S..#G#    # S . . #    1,0,0,0,1
//! #.....#    # # # G #    1,1,1,0,1
//! #######
//! ```

use gridlab_support::Spacing;

use super::ReadError;
use super::alphabet::{Alphabet, Role};
use super::ends::{self, Ends, is_mark};
use super::glyphs::{is_floor, is_solid};
use super::legend::Legend;
use super::page::{Line, Page};
use crate::{Mask, Maze, Position};

pub(super) fn is_tile(symbol: char) -> bool {
    is_solid(symbol) || is_floor(symbol) || is_mark(symbol.to_ascii_uppercase())
}

/// A page as rows of cells.
pub(super) struct Table<'a> {
    pub(super) page: &'a Page<'a>,
    spacing: Spacing,
    pub(super) width: usize,
}

impl<'a> Table<'a> {
    /// If blanks `are_cells` for certain, no column of them is left out.
    pub(super) fn new(page: &'a Page<'a>, blanks_are_cells: bool) -> Self {
        let spacing = match Spacing::of(page.rows().map(|line| line.text)) {
            Spacing::Spaced if blanks_are_cells => Spacing::Packed,
            found => found,
        };
        let widths = page.rows().map(|line| spacing.cells(line.text).count());
        Self { page, spacing, width: widths.max().unwrap_or(0) }
    }

    /// Each symbol with its index in the line.
    pub(super) fn cells(&self, line: &Line<'a>) -> impl Iterator<Item = (usize, char)> + use<'a> {
        self.spacing.cells(line.text)
    }

    /// Each symbol with its place.
    pub(super) fn symbols(&self) -> impl Iterator<Item = (Position, char)> {
        self.page.rows().enumerate().flat_map(|(y, line)| {
            self.cells(&line).enumerate().map(move |(x, (_, symbol))| (Position::new(x, y), symbol))
        })
    }
}

pub(super) fn read(page: &Page, legend: &Legend) -> Result<Maze, ReadError> {
    let table = Table::new(page, legend.floor.contains(' '));
    let alphabet = Alphabet::of(&table, legend)?;
    // All open to begin with, which pads short rows with floor.
    let mut mask = Mask::new(table.width, page.height)?;
    let mut ends = Ends::default();
    for (y, line) in page.rows().enumerate() {
        let mut width = 0;
        for (x, (index, symbol)) in table.cells(&line).enumerate() {
            match alphabet.role(symbol) {
                Some(Role::Wall) => mask.set_open((x, y), false),
                Some(Role::Floor) => {}
                Some(Role::Mark(mark)) => ends.mark(mark, Position::new(x, y), &line, index)?,
                None => return Err(line.unknown(index, symbol, &alphabet.describe())),
            }
            width += 1;
        }
        if alphabet.is_matrix() && width < table.width {
            let cause = format_args!(
                "this row of the matrix has {width} cells, and another has {}; --skip-lines passes \
                 over a heading",
                table.width
            );
            return Err(line.error(0, cause));
        }
    }
    if let Some(line) = second_maze(&table, &alphabet) {
        return Err(line.second_maze());
    }
    if mask.open_count() == 0 {
        return Err(page.first.error(0, "every tile is a wall"));
    }
    ends.require_named(legend, &page.first)?;
    ends::tile_map(&mask, ends)
}

/// A top wall that a blank line parts from a bottom wall, unless all the lines are spaced so.
fn second_maze<'a>(table: &Table<'a>, alphabet: &Alphabet) -> Option<Line<'a>> {
    let page = table.page;
    let follows = |(above, line): &(Line, Line)| above.number + 1 == line.number;
    let is_wall = |line: &Line<'a>| {
        table.cells(line).all(|(_, symbol)| alphabet.role(symbol) == Some(Role::Wall))
    };
    let mut pairs = page.rows().zip(page.rows().skip(1)).take(page.height.saturating_sub(2));
    pairs.next().filter(follows)?;
    pairs.find(|pair| !follows(pair) && is_wall(&pair.0) && is_wall(&pair.1)).map(|pair| pair.1)
}
