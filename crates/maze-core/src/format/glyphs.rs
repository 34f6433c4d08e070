//! The characters that mazes are drawn with.

use crate::Direction;
use crate::maze::Ways;

/// Box-drawing characters by their arms: north is 1, east 2, south 4 and west 8.
const LIGHT: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const HEAVY: [char; 16] =
    [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const DOUBLE: [char; 16] =
    [' ', ' ', ' ', '╚', ' ', '║', '╔', '╠', ' ', '╝', '═', '╩', '╗', '╣', '╦', '╬'];
const ROUNDED: [char; 16] =
    [' ', ' ', ' ', '╰', ' ', ' ', '╭', ' ', ' ', '╯', ' ', ' ', '╮', ' ', ' ', ' '];

pub(super) fn with_arms(arms: Ways) -> char {
    LIGHT[usize::from(arms.0)]
}

/// The arms of a box-drawing character.
pub(super) fn arms(symbol: char) -> Option<Ways> {
    if !('─'..='╿').contains(&symbol) {
        return None;
    }
    let index = [LIGHT, HEAVY, DOUBLE, ROUNDED]
        .iter()
        .find_map(|set| set.iter().position(|&glyph| glyph == symbol));
    index.map(|index| Ways(index as u8))
}

pub(super) fn has_arm(symbol: char, direction: Direction) -> bool {
    arms(symbol).is_some_and(|arms| arms.contains(direction))
}

pub(super) fn is_post(symbol: char) -> bool {
    matches!(symbol, '+' | 'o' | 'O')
}

/// Fills a solid cell, or is a wall tile.
pub(super) fn is_solid(symbol: char) -> bool {
    matches!(symbol, '#' | '█' | '░')
}

/// Bare floor, or floor with a route drawn on it.
pub(super) fn is_floor(symbol: char) -> bool {
    matches!(symbol, ' ' | '.' | '*' | '·' | '•')
}

pub(super) fn is_line_art(symbol: char) -> bool {
    is_post(symbol) || matches!(symbol, '-' | '|' | '─'..='╿')
}
