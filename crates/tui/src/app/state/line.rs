//! A line of text that is being typed.

use maze_core::Direction::{East, West};
use unicode_segmentation::UnicodeSegmentation;

use crate::app::input::Key;

/// Longer than any path or rule.
pub(crate) const MAX_TYPED: usize = 4096;

/// The caret moves by graphemes, so a letter keeps its accents.
#[derive(Default)]
pub(crate) struct TypedLine {
    text: String,
    /// How many bytes come before it.
    caret: usize,
}

impl TypedLine {
    pub(crate) fn new(text: &str) -> Self {
        Self { text: text.to_owned(), caret: text.len() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// What is before the caret, and the rest.
    pub(crate) fn parts(&self) -> (&str, &str) {
        self.text.split_at(self.caret)
    }

    pub(crate) fn insert(&mut self, text: &str) {
        if self.text.len() + text.len() <= MAX_TYPED {
            self.text.insert_str(self.caret, text);
            self.caret += text.len();
        }
    }

    /// Says whether the text has changed.
    pub(crate) fn on_key(&mut self, key: Key) -> bool {
        let ((before, after), length) = (self.parts(), self.text.len());
        let previous = self.caret - before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.caret + after.graphemes(true).next().map_or(0, str::len);
        match key {
            Key::Char(letter) => self.insert(letter.encode_utf8(&mut [0; 4])),
            Key::Backspace | Key::Ctrl('h') => {
                self.text.drain(previous..self.caret);
                self.caret = previous;
            }
            Key::Delete => _ = self.text.drain(self.caret..next),
            Key::Ctrl('u') => *self = Self::default(),
            Key::Arrow(West) => self.caret = previous,
            Key::Arrow(East) => self.caret = next,
            Key::Home => self.caret = 0,
            Key::End => self.caret = length,
            _ => {}
        }
        self.text.len() != length
    }
}

/// The places of the names that have `typed` in them: the same name, those that begin with it, and
/// then the rest. Letter case does not matter, but to tell which is the same.
pub(super) fn narrowed(names: impl Iterator<Item = impl AsRef<str>>, typed: &str) -> Vec<usize> {
    let wanted = typed.to_lowercase();
    let ranked = names.enumerate().filter_map(|(place, name)| {
        let (name, lower) = (name.as_ref(), name.as_ref().to_lowercase());
        Some(((name != typed, lower != wanted, lower.find(&wanted)? > 0), place))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, place)| place).collect()
}
