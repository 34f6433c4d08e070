//! Masks as text.

use std::fmt::{self, Write};
use std::io::Read;
use std::str::FromStr;

use super::legend::Legend;
use super::page::{Lines, Page};
use super::tiles::Table;
use super::{MazeReader, ReadError, glyphs};
use crate::Mask;

fn is_solid(symbol: char) -> bool {
    glyphs::is_solid(symbol) || matches!(symbol, 'X' | 'x')
}

fn is_open(symbol: char) -> bool {
    matches!(symbol, '.' | ' ')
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

pub(super) fn read(lines: Lines, legend: &Legend) -> Result<Mask, ReadError> {
    let page = Page::find(lines, "mask", legend, |symbol| is_solid(symbol) || is_open(symbol))?;
    let table = Table::new(&page, !page.rows().any(|line| line.text.contains('.')));
    let mut mask = Mask::new(table.width, page.height)?;
    for (y, line) in page.rows().enumerate() {
        for (x, (index, symbol)) in table.cells(&line).enumerate() {
            if legend.walls.is_empty() && !is_solid(symbol) && !is_open(symbol) {
                let expected =
                    "a solid cell (# or X, or as --walls says) or an open one (. or a space)";
                return Err(line.unexpected(index, symbol, expected));
            }
            let is_solid = if legend.walls.is_empty() {
                is_solid(symbol)
            } else {
                legend.walls.contains(symbol)
            };
            mask.set_open((x, y), !is_solid);
        }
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
