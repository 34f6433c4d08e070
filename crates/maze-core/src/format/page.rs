//! Finding a drawing among the titles, fences, blank lines and indentation around it.

use std::fmt::Display;

use gridlab_support::is_fence;

use super::ReadError;
use crate::Maze;

const MAX_LINES: usize = 1 << 24;

/// A line without its trailing spaces, and where it was in the file.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// How many characters have been cut from its front.
    indent: usize,
    pub(super) text: &'a str,
}

impl<'a> Line<'a> {
    /// An error at a character of `text`, counted from 0.
    pub(super) fn error(&self, index: usize, cause: impl Display) -> ReadError {
        ReadError::Syntax {
            line: self.number,
            column: self.column(index),
            cause: cause.to_string(),
        }
    }

    pub(super) fn column(&self, index: usize) -> usize {
        self.indent + index + 1
    }

    pub(super) fn unexpected(&self, index: usize, symbol: char, expected: &str) -> ReadError {
        match symbol {
            '\t' => self.error(index, "a tab has no fixed width; use spaces"),
            _ => self.error(index, format_args!("expected {expected}, found {symbol:?}")),
        }
    }

    pub(super) fn second_maze(&self) -> ReadError {
        self.error(0, "a second maze seems to begin here, after a blank line; a file holds one")
    }

    /// The characters, with the no-break spaces of web pages as plain ones.
    pub(super) fn symbols(&self) -> impl Iterator<Item = char> + use<'a> {
        self.text.chars().map(|symbol| if symbol == '\u{a0}' { ' ' } else { symbol })
    }

    pub(super) fn len(&self) -> usize {
        self.text.chars().count()
    }

    pub(super) fn margin(&self) -> usize {
        self.text.chars().take_while(|symbol| symbol.is_whitespace()).count()
    }

    pub(super) fn unindented(self, indent: usize) -> Self {
        let cut = self.text.char_indices().nth(indent).map_or(self.text.len(), |(byte, _)| byte);
        Self { indent: self.indent + indent, text: &self.text[cut..], ..self }
    }

    /// Whether this is words or a rule under them, rather than a row with a slip in it.
    fn is_prose(&self, is_drawing: impl Fn(char) -> bool) -> bool {
        let text = self.text.trim_start();
        let (mut visible, mut foreign) = (0_usize, 0_usize);
        let mut recent = [' '; 3];
        for symbol in text.chars() {
            let is_foreign = !symbol.is_whitespace() && !is_drawing(symbol);
            visible += usize::from(!symbol.is_whitespace());
            foreign += usize::from(is_foreign);
            recent = [recent[1], recent[2], symbol.to_ascii_lowercase()];
            let [a, b, c] = recent;
            // Marks are letters too, but no maze has three different ones in a row.
            if recent.iter().all(|letter| letter.is_alphabetic())
                && (is_foreign || a != b && b != c && a != c)
            {
                return true;
            }
        }
        3 * foreign > visible || text.chars().all(|symbol| symbol == '-')
    }
}

/// The lines that are not blank, whatever ends them. Nothing is stored for each.
#[derive(Clone)]
pub(super) struct Lines<'a>(gridlab_support::Lines<'a>);

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        self.0.find_map(|(number, text)| {
            // U+001A ends a DOS file, and an editor may have put a line end after it.
            let text = text.trim_end_matches('\u{1a}').trim_end();
            (!text.is_empty()).then_some(Line { number, indent: 0, text })
        })
    }
}

pub(super) fn lines(text: &str) -> Result<Lines<'_>, ReadError> {
    if text.len() > Maze::MAX_FILE_BYTES {
        return Err(ReadError::TooLong);
    }
    Ok(Lines(gridlab_support::Lines::new(text)))
}

/// The lines of one drawing, without their common indentation. There is at least one.
pub(super) struct Page<'a> {
    lines: Lines<'a>,
    indent: usize,
    pub(super) first: Line<'a>,
    pub(super) last: Line<'a>,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl<'a> Page<'a> {
    pub(super) fn find(
        mut lines: Lines<'a>,
        what: &str,
        is_drawing: impl Fn(char) -> bool,
    ) -> Result<Self, ReadError> {
        let is_row = |line: &Line| !is_fence(line.text) && !line.is_prose(&is_drawing);
        let opening = lines.clone().next();
        let (from_first, first) = loop {
            match (lines.clone(), lines.next()) {
                (from_here, Some(line)) if is_row(&line) => break (from_here, line),
                (_, Some(_)) => {}
                (_, None) => return Err(nothing_found(opening, what)),
            }
        };

        let (mut indent, mut width, mut height, mut last) = (first.margin(), first.len(), 1, first);
        while let Some(line) = lines.next() {
            if !is_row(&line) {
                if let Some(more) = lines.find(is_row) {
                    let cause = format_args!(
                        "this breaks the {what} in two, as line {} draws more; a file holds one {what}",
                        more.number
                    );
                    let stray =
                        line.symbols().position(|symbol| symbol != ' ' && !is_drawing(symbol));
                    return Err(line.error(stray.unwrap_or(0), cause));
                }
                break;
            }
            if height == MAX_LINES {
                return Err(line.error(0, format_args!("too many lines: the limit is {MAX_LINES}")));
            }
            (indent, width) = (indent.min(line.margin()), width.max(line.len()));
            (height, last) = (height + 1, line);
        }
        let (first, last) = (first.unindented(indent), last.unindented(indent));
        let width = width - indent;
        if width.saturating_mul(height) > Maze::MAX_FILE_BYTES {
            let limit = Maze::MAX_FILE_BYTES;
            return Err(first.error(
                0,
                format_args!("{width}x{height} characters is too large: the limit is {limit}"),
            ));
        }
        Ok(Self { lines: from_first, indent, first, last, width, height })
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let indent = self.indent;
        self.lines.clone().take(self.height).map(move |line| line.unindented(indent))
    }
}

fn nothing_found(opening: Option<Line>, what: &str) -> ReadError {
    match opening {
        Some(line) => {
            line.error(0, format_args!("this is not a {what}: no line of it is a row of one"))
        }
        None => Line { number: 1, indent: 0, text: "" }
            .error(0, format_args!("there is no {what}: the text is empty")),
    }
}
