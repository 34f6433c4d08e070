//! Numbered lines of text, and errors that point into them.

pub(in crate::pattern) use gridlab_support::is_blank;
use gridlab_support::is_fence;

use crate::error::Error;

/// A line without the white space around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    /// With the white space before it.
    indented: &'a str,
    pub(super) number: usize,
}

impl<'a> Line<'a> {
    /// The characters of white space before the text.
    pub(super) fn margin(&self) -> usize {
        self.indented[..self.indented.len() - self.text.len()].chars().count()
    }

    /// The line without so many characters of its margin.
    pub(super) fn past(&self, margin: usize) -> &'a str {
        self.indented.char_indices().nth(margin).map_or("", |(at, _)| &self.indented[at..])
    }

    /// The line with only this much of its text, which is the end of it.
    pub(super) fn ending_in(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// An error at this byte of the text.
    pub(super) fn error(&self, at: usize, cause: impl Into<String>) -> Error {
        let before = self.text.char_indices().take_while(|&(start, _)| start < at).count();
        self.error_in_column(self.margin() + before, cause)
    }

    /// An error at this character of the whole line, from 0.
    pub(super) fn error_in_column(&self, column: usize, cause: impl Into<String>) -> Error {
        Error::Syntax { line: self.number.max(1), column: column + 1, cause: cause.into() }
    }

    /// An error at `part`, which is a slice of the text.
    pub(super) fn error_at(&self, part: &str, cause: impl Into<String>) -> Error {
        self.error(part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()), cause)
    }

    /// An error about the character at this byte.
    pub(super) fn unexpected(&self, at: usize, expected: &str) -> Error {
        let found = self
            .text
            .get(at..)
            .and_then(|rest| rest.chars().next())
            .unwrap_or(char::REPLACEMENT_CHARACTER);
        self.error(at, format!("expected {expected}, found {found:?}"))
    }

    pub(super) fn is_comment(&self) -> bool {
        self.text.is_empty() || self.text.starts_with(['#', '!'])
    }

    /// A row that begins with a spreadsheet's error value must not pass for a comment.
    pub(super) fn refuse_error_value(&self) -> Result<(), Error> {
        let values = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"];
        match self.text.split_once([',', ';', '\t']) {
            Some((value, _)) if values.contains(&value) => {
                Err(self.error(0, format!("expected a number, found a spreadsheet's {value}")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_fence(&self) -> bool {
        is_fence(self.text)
    }
}

/// Lines with any line ends.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    lines: gridlab_support::Lines<'a>,
    /// The line on which the pattern starts, if that is known.
    pattern_start: Option<usize>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { lines: gridlab_support::Lines::new(text), pattern_start: None }
    }

    /// Leaves out all but the comments before this line, and all from a code fence after it.
    pub(super) fn with_title_before(self, line: Line<'_>) -> Self {
        Self { pattern_start: Some(line.number), ..self }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let start = self.pattern_start;
        let mut lines = self.lines.by_ref().map(|(number, whole)| {
            let unindented = whole.trim_start_matches(is_blank);
            let text = unindented.trim_end_matches(is_blank);
            Line { text, indented: &whole[..whole.len() - unindented.len() + text.len()], number }
        });
        let line = lines
            .find(|line| start.is_none_or(|start| line.number >= start) || line.is_comment())?;
        if start.is_some() && line.is_fence() {
            self.lines = gridlab_support::Lines::default();
            return None;
        }
        Some(line)
    }
}

/// What follows `prefix`, in any letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
