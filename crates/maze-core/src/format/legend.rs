//! The symbols that the caller has named.

use super::{ends, glyphs};

/// Any of the lists may be empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    pub(super) walls: String,
    pub(super) floor: String,
    pub(super) start: String,
    pub(super) goals: String,
}

impl Legend {
    fn symbols(&self) -> impl Iterator<Item = char> {
        [&self.walls, &self.floor, &self.start, &self.goals]
            .into_iter()
            .flat_map(|list| list.chars())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.symbols().next().is_none()
    }

    /// Whether `-` or `|` is floor, so that they draw no walls.
    pub(super) fn names_line_art(&self) -> bool {
        self.floor.contains(['-', '|'])
    }

    #[inline]
    pub(super) fn is_floor(&self, symbol: char) -> bool {
        if self.symbols().any(|named| named == symbol) {
            self.floor.contains(symbol)
        } else {
            glyphs::is_floor(symbol)
        }
    }

    /// The capital letter that a mark stands for.
    pub(super) fn mark(&self, symbol: char) -> Option<char> {
        match symbol {
            _ if self.start.contains(symbol) => Some(ends::FIRST),
            _ if self.goals.contains(symbol) => Some(ends::GOAL),
            _ if self.symbols().any(|named| named == symbol) => None,
            _ => self.usual_mark(symbol),
        }
    }

    /// The same, for one of the usual letters that the caller has not replaced.
    pub(super) fn usual_mark(&self, symbol: char) -> Option<char> {
        let letter = symbol.to_ascii_uppercase();
        let own = if ends::is_start(letter) { &self.start } else { &self.goals };
        (ends::is_mark(letter) && own.is_empty()).then_some(letter)
    }
}
