//! The lines of a maze that is drawn in lines of characters, where each column counts.

use std::fmt::Display;

use gridlab_support::rows::{Page, is_bare};
use gridlab_support::{Fault, Line, Lines, Remedy, is_blank};

use super::{ReadError, require_room};

/// A line without the indentation of its drawing. Places in it are counted in characters from 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Row<'a>(pub(super) Line<'a>);

impl<'a> Row<'a> {
    pub(super) fn fault(&self, index: usize, cause: impl Display) -> Fault {
        self.0.fault(self.byte(index), cause)
    }

    pub(super) fn error(&self, index: usize, cause: impl Display) -> ReadError {
        self.fault(index, cause).into()
    }

    /// An error about a symbol that the caller could have named.
    pub(super) fn unknown(&self, index: usize, expected: &str) -> ReadError {
        match self.symbols().nth(index) {
            Some('\t') => self.error(index, "a tab has no fixed width; use spaces"),
            _ => self.0.unexpected(self.byte(index), expected).or_say(Remedy::Symbols).into(),
        }
    }

    /// The characters, with the no-break spaces of web pages as plain ones.
    pub(super) fn symbols(&self) -> impl Iterator<Item = char> + use<'a> {
        self.0.text.chars().map(|symbol| if symbol == '\u{a0}' { ' ' } else { symbol })
    }

    pub(super) fn len(&self) -> usize {
        self.0.text.chars().count()
    }

    fn byte(&self, index: usize) -> usize {
        self.0.text.char_indices().nth(index).map_or(self.0.text.len(), |(byte, _)| byte)
    }
}

/// The lines that are not blank, each without its own indentation.
pub(super) fn rows_of(lines: Lines<'_>) -> impl Iterator<Item = Row<'_>> + Clone {
    lines.trimmed().filter(|line| !is_bare(line.text)).map(Row)
}

/// The rows of a page that are not blank.
pub(super) struct Art<'a> {
    page: &'a Page<'a>,
    indent: usize,
    pub(super) first: Row<'a>,
    pub(super) last: Row<'a>,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl<'a> Art<'a> {
    pub(super) fn of(page: &'a Page<'a>) -> Result<Self, ReadError> {
        let (mut indent, mut right, mut height) = (usize::MAX, 0, 0);
        for line in page.rows().filter(|line| !is_bare(line.text)) {
            let margin = line.whole.chars().take_while(|&symbol| is_blank(symbol)).count();
            (indent, right) = (indent.min(margin), right.max(margin + Row(line).len()));
            height += 1;
        }
        let (first, last) = (unindented(page.first, indent), unindented(page.last, indent));
        let width = right.saturating_sub(indent);
        require_room(&page.first, width, height)?;
        Ok(Self { page, indent, first, last, width, height })
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        let indent = self.indent;
        self.page
            .rows()
            .filter(|line| !is_bare(line.text))
            .map(move |line| unindented(line, indent))
    }
}

fn unindented(line: Line<'_>, indent: usize) -> Row<'_> {
    let end = line.whole.len() - line.whole.trim_start_matches(is_blank).len() + line.text.len();
    let start = line.whole.char_indices().nth(indent).map_or(end, |(byte, _)| byte);
    Row(Line { text: line.whole.get(start..end).unwrap_or_default(), ..line })
}
