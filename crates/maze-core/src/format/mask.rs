//! Masks as text.

use std::fmt::{self, Write};
use std::io::Read;
use std::str::FromStr;

use super::page::{self, Page};
use super::{ReadError, decode, glyphs};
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
    /// # Errors
    ///
    /// If the source fails, is too long, or does not hold exactly one mask.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        decode::read_text(source)?.parse()
    }
}

/// See [`Mask::read`].
impl FromStr for Mask {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let page =
            Page::find(page::lines(text)?, "mask", |symbol| is_solid(symbol) || is_open(symbol))?;
        let mut mask = Self::new(page.width, page.height)?;
        for (y, line) in page.rows().enumerate() {
            for (x, symbol) in line.symbols().enumerate().filter(|&(_, symbol)| !is_open(symbol)) {
                if !is_solid(symbol) {
                    return Err(line.unexpected(
                        x,
                        symbol,
                        "a solid cell (# or X) or an open one (. or a space)",
                    ));
                }
                mask.set_open((x, y), false);
            }
        }
        Ok(mask)
    }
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
