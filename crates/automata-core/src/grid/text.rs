//! Grids as text: a line a row, and a character a cell.

use std::fmt::{self, Write};
use std::str::FromStr;

use gridlab_support::{Lines, is_blank};

use super::Grid;
use crate::error::{Error, Result};

impl<T> Grid<T> {
    /// A grid with dead edges, from a line a row. `cell` says what each character stands for.
    ///
    /// Empty lines before and after the rows are skipped. So are blanks around a row, unless a
    /// space stands for a cell.
    ///
    /// ```
    /// use automata_core::Grid;
    ///
    /// let heights = Grid::parse("
    ///     012
    ///     345
    /// ", |digit| digit.to_digit(10))?;
    /// assert_eq!(heights[(2, 1)], 5);
    /// assert_eq!(heights.display(|height| height + 1).to_string(), "123\n456\n");
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Syntax`] for a character that is no cell, or for rows of different lengths.
    pub fn parse(text: &str, mut cell: impl FnMut(char) -> Option<T>) -> Result<Self> {
        let trims = !text.contains(' ') || cell(' ').is_none();
        let is_padding = |symbol: char| trims && is_blank(symbol);
        let (mut cells, mut width, mut height, mut gap) = (Vec::new(), 0, 0, None);
        for (line, text) in Lines::new(text).numbered() {
            let row = text.trim_matches(is_padding);
            if row.is_empty() {
                gap = gap.or((height > 0).then_some(line));
                continue;
            }
            if let Some(line) = gap {
                let cause = "there is an empty line between the rows".to_owned();
                return Err(Error::Syntax { line, column: 1, cause, choices: &[] });
            }
            let first_column = 1 + text.chars().take_while(|&symbol| is_padding(symbol)).count();
            let fault =
                |at, cause| Error::Syntax { line, column: first_column + at, cause, choices: &[] };
            for (at, symbol) in row.chars().enumerate() {
                cells.push(
                    cell(symbol).ok_or_else(|| fault(at, format!("{symbol:?} is not a cell")))?,
                );
            }
            let length = cells.len() - width * height;
            if height > 0 && length != width {
                let cause = format!("this row is {length} long, but the first is {width}");
                return Err(fault(length.min(width), cause));
            }
            (width, height) = (length, height + 1);
        }
        Ok(Self::from_vec(width, height, cells))
    }

    /// Prints a line a row, with each cell as `look` gives it. A width or a precision, as in
    /// `{:5.2}`, applies to each cell.
    pub fn display<'a, D: fmt::Display>(&'a self, look: impl Fn(&'a T) -> D) -> impl fmt::Display {
        Shown { grid: self, look }
    }
}

struct Shown<'a, T, F> {
    grid: &'a Grid<T>,
    look: F,
}

impl<'a, T, D: fmt::Display, F: Fn(&'a T) -> D> fmt::Display for Shown<'a, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.rows().try_for_each(|row| {
            row.iter().try_for_each(|cell| (self.look)(cell).fmt(f))?;
            f.write_char('\n')
        })
    }
}

/// A line a row, with `O` for a live cell and `.` for a dead one.
impl fmt::Display for Grid<bool> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.display(|&live| if live { 'O' } else { '.' }))
    }
}

/// As [`Grid::parse`], with any of `Oo#*Xx1` for a live cell and of `._-0` for a dead one.
impl FromStr for Grid<bool> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, |symbol| match symbol {
            'O' | 'o' | '#' | '*' | 'X' | 'x' | '1' => Some(true),
            '.' | '_' | '-' | '0' => Some(false),
            _ => None,
        })
    }
}
