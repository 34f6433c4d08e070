//! Masks as text.

use std::fmt::{self, Write};
use std::io::Read;
use std::str::FromStr;

use gridlab_support::Fault;
use gridlab_support::rows::{BLANK, Page, Table};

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
pub(super) fn read(page: &Page, walls: &str) -> Result<Mask, ReadError> {
    let table = Table::of(page)?;
    let mut solid = vec![false; table.ids()];
    for symbol in &table.symbols {
        let own = symbol.as_char().filter(|&own| is_usual(own));
        solid[usize::from(symbol.id)] = match (walls, own) {
            ("", Some(own)) => is_solid(own),
            ("", None) => {
                return Err(table
                    .unexpected(symbol, "a solid cell (# or X) or an open one (. or a space)")
                    .into());
            }
            _ => table.is_named(symbol, walls),
        };
    }
    let (width, height) = (table.columns.len(), table.height);
    require_room(&page.first, width, height)?;
    if !page.numbers.is_empty() && page.numbers_besides(width, height).is_none() {
        return Err(page.unexplained_numbers(width, height).into());
    }
    // Between the others, a row of spaces is a row of open cells.
    let has_blank_cells = table.symbols.iter().all(|symbol| solid[usize::from(symbol.id)]);
    let is_row = |number: usize, row: &[u16]| {
        row.iter().any(|&id| id != BLANK)
            || has_blank_cells
                && row.len() >= table.columns.end
                && (page.first.number..page.last.number).contains(&number)
    };
    let mut height = 0;
    table.scan::<Fault>(&mut |line, row| {
        height += usize::from(is_row(line.number, row));
        Ok(())
    })?;
    let (mut mask, mut y) = (Mask::new(width, height)?, 0);
    table.scan::<Fault>(&mut |line, row| {
        let cells = row.iter().skip(table.columns.start).enumerate();
        cells
            .filter(|&(_, &id)| solid[usize::from(id)])
            .for_each(|(x, _)| mask.set_open((x, y), false));
        y += usize::from(is_row(line.number, row));
        Ok(())
    })?;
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
