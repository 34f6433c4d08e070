//! Reading tile files, in which each character is a cell.
//!
//! ```text
//! #######
//! #S..#G#
//! ###.#.#
//! #.....#
//! #######
//! ```

use super::ReadError;
use super::ends::{self, Ends, is_mark};
use super::glyphs::{is_floor, is_solid};
use super::page::{Line, Page};
use crate::{Mask, Maze, Position};

pub(super) fn is_tile(symbol: char) -> bool {
    is_solid(symbol) || is_floor(symbol) || is_mark(symbol)
}

pub(super) fn read(page: &Page) -> Result<Maze, ReadError> {
    // All open to begin with, which pads short rows with floor.
    let mut mask = Mask::new(page.width, page.height)?;
    let mut ends = Ends::default();
    for (y, line) in page.rows().enumerate() {
        for (x, symbol) in line.symbols().enumerate() {
            if is_solid(symbol) {
                mask.set_open((x, y), false);
            } else if is_mark(symbol) {
                ends.mark(symbol, Position::new(x, y), &line, x)?;
            } else if !is_floor(symbol) {
                return Err(line.unexpected(
                    x,
                    symbol,
                    "a wall (#), floor (. or a space), S, G or E",
                ));
            }
        }
    }
    if let Some(line) = second_maze(page) {
        return Err(line.second_maze());
    }
    if mask.open_count() == 0 {
        return Err(page.first.error(0, "every tile is a wall"));
    }
    ends::tile_map(&mask, ends)
}

/// A top wall that a blank line parts from a bottom wall, unless all the lines are spaced so.
fn second_maze<'a>(page: &Page<'a>) -> Option<Line<'a>> {
    let follows = |(above, line): &(Line, Line)| above.number + 1 == line.number;
    let is_wall = |line: &Line| line.symbols().all(is_solid);
    let mut pairs = page.rows().zip(page.rows().skip(1)).take(page.height.saturating_sub(2));
    pairs.next().filter(follows)?;
    pairs.find(|pair| !follows(pair) && is_wall(&pair.0) && is_wall(&pair.1)).map(|pair| pair.1)
}
