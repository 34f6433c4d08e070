//! The symbols that the caller has named.

use super::{ends, glyphs};

/// What an error about a symbol ends in.
pub(super) const ADVICE: &str = "--walls, --floor, --start-mark and --goal-mark name other symbols";

/// Any of the lists may be empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    pub(super) walls: String,
    pub(super) floor: String,
    pub(super) start: String,
    pub(super) goals: String,
}

impl Legend {
    pub(super) fn symbols(&self) -> impl Iterator<Item = char> {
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
        let letter = symbol.to_ascii_uppercase();
        let own =
            if matches!(letter, ends::START | ends::FIRST) { &self.start } else { &self.goals };
        if self.start.contains(symbol) {
            Some(ends::FIRST)
        } else if self.goals.contains(symbol) {
            Some(ends::GOAL)
        } else {
            let is_free = own.is_empty() && self.symbols().all(|named| named != symbol);
            (ends::is_mark(letter) && is_free).then_some(letter)
        }
    }
}
