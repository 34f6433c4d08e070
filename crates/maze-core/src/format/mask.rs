//! Masks as text.

use std::fmt::{self, Write};
use std::io::Read;
use std::str::FromStr;

use gridlab_support::rows::{Row, Table};

use super::{MazeReader, ReadError, glyphs, require_room};
use crate::Mask;

fn is_solid(symbol: char) -> bool {
    glyphs::is_solid(symbol) || matches!(symbol, 'X' | 'x')
}

pub(super) fn is_usual(symbol: char) -> bool {
    is_solid(symbol) || symbol == '.'
}

impl Mask {
    /// Reads a mask from text in which `#` or `X` is solid, and `.` or a space is open. Short rows
    /// are padded with open cells. It is as tolerant as [`Maze::read`](crate::Maze::read).
    ///
    /// With the feature `image`, it also reads a PNG, BMP, GIF or JPEG picture: a cell for each
    /// pixel, solid where it is dark.
    ///
    /// # Errors
    ///
    /// If the source fails, is too long, or does not hold exactly one mask.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        MazeReader::new().read_mask(source)
    }
}

/// See [`Mask::read`].
impl FromStr for Mask {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        MazeReader::new().parse_mask(text)
    }
}

/// If `walls` is not empty, it names the solid symbols, and all others are open.
pub(super) fn read(table: &Table, walls: &str) -> Result<Mask, ReadError> {
    let (page, columns) = (table.page, &table.shape.columns);
    let expected = "a solid cell (# or X) or an open one (. or a space)";
    table.require_known(expected, &|it| is_usual(it.id) || !walls.is_empty())?;
    let solid =
        table.by_id(false, &|it| walls.is_empty() && is_solid(it.id) || table.is_named(it, walls));
    // Where only spaces are open, a row of them between the others is a row of open cells.
    let has_blank_rows = table.symbols.iter().all(|symbol| solid[symbol.id as usize]);
    let is_inside = |row: &Row| (page.first.number..page.last.number).contains(&row.line.number);
    let rows = table.rows().filter(|row| {
        !row.drawn.is_empty() || has_blank_rows && row.cells.len() >= columns.end && is_inside(row)
    });
    let height = rows.clone().count();
    require_room(&page.first, columns.len(), height)?;
    page.require_size(columns.len(), height)?;
    let mut mask = Mask::new(columns.len(), height)?;
    for (y, Row { cells, drawn, .. }) in rows.enumerate() {
        drawn.for_each(|x| mask.set_open((x - columns.start, y), !solid[cells[x] as usize]));
    }
    Ok(mask)
}

/// Writes `#` for solid cells and `.` for open ones.
impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.height() {
            f.write_str(if y == 0 { "" } else { "\n" })?;
            (0..self.width())
                .try_for_each(|x| f.write_char(if self.is_open((x, y)) { '.' } else { '#' }))?;
        }
        Ok(())
    }
}
