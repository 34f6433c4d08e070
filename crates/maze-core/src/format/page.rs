//! Finding a drawing among the titles, fences, blank lines and indentation around it.

use std::fmt::Display;

use gridlab_support::{is_bare, is_fence, is_underline, kind_of_text, may_hold_a_row, size_lines};

use super::ReadError;
use super::ink::Ink;
use super::legend::{ADVICE, Legend};
use crate::Maze;

const MAX_LINES: usize = 1 << 24;

/// A line without its trailing spaces, and where it was in the file.
#[derive(Clone, Copy, Default)]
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

    /// As [`unexpected`](Self::unexpected), for a symbol that the caller could have named.
    pub(super) fn unknown(&self, index: usize, symbol: char, expected: &str) -> ReadError {
        match symbol {
            '\t' => self.unexpected(index, symbol, expected),
            _ => self.error(index, format_args!("expected {expected}, found {symbol:?}; {ADVICE}")),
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
}

/// The lines that are not blank, whatever ends them. Nothing is stored for each.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    all: gridlab_support::Lines<'a>,
    /// Whether the caller has said where the rows begin, so that none of them is a size.
    skips_exactly: bool,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        self.all.find_map(|(number, text)| {
            // U+001A ends a DOS file, and an editor may have put a line end after it.
            let text = text.trim_end_matches('\u{1a}').trim_end();
            (!is_bare(text)).then_some(Line { number, indent: 0, text })
        })
    }
}

pub(super) fn lines(text: &str, skipped: Option<usize>) -> Result<Lines<'_>, ReadError> {
    if text.len() > Maze::MAX_FILE_BYTES {
        return Err(ReadError::TooLong);
    }
    let mut all = gridlab_support::Lines::new(text);
    all.by_ref().take(skipped.unwrap_or(0)).for_each(drop);
    Ok(Lines { all, skips_exactly: skipped.is_some() })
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
        legend: &Legend,
        is_usual: fn(char) -> bool,
    ) -> Result<Self, ReadError> {
        let ink = Ink::of(lines.clone(), legend, is_usual);
        let is_row = |line: &Line| !is_fence(line.text) && !ink.is_prose(line);
        let (opening, mut title) = (lines.clone().next(), None);
        while let Some(line) = lines.clone().next() {
            let is_unlike_next =
                || lines.clone().nth(1).is_some_and(|next| next.len() != line.len());
            let is_ruled = title.is_some()
                && line.text.trim_start().starts_with('-')
                && is_underline(line.text);
            // `A` is a mark, but not with a blank line between it and the maze.
            let is_label = || {
                let below: Vec<_> = lines.clone().skip(1).take(2).map(|it| it.number).collect();
                line.text.trim().chars().all(|symbol| "AF B".contains(symbol))
                    && matches!(below[..], [next, after] if next > line.number + 1 && after == next + 1)
            };
            if is_row(&line) && !(is_ruled && is_unlike_next()) && !is_label() {
                break;
            }
            title = lines.next();
        }
        if !lines.skips_exactly {
            let sizes = size_lines(lines.clone().take_while(is_row).map(|line| line.text));
            lines.by_ref().take(sizes).for_each(|_| title = None);
        }
        let from_first = lines.clone();
        let first = lines.next().ok_or_else(|| nothing_found(opening, what))?;
        let doubtful = |line: Line| {
            let cause = format_args!(
                "this may be a row ({ADVICE}), or no part of the {what} (remove it, or give --skip-lines)"
            );
            Err(line.error(0, cause))
        };
        if let Some(line) = title.filter(|line| line.number + 1 == first.number)
            && (ink.may_be_row(&line, &first) || may_hold_a_row(line.text, first.text))
        {
            return doubtful(line);
        }

        let (mut indent, mut width, mut height, mut last) = (first.margin(), first.len(), 1, first);
        while let Some(line) = lines.next() {
            if !is_row(&line) {
                if let Some(more) = lines.find(is_row) {
                    let advice = if ink.may_be_row(&line, &last) {
                        ADVICE
                    } else {
                        &format!("a file holds one {what}")
                    };
                    let cause = format_args!(
                        "this breaks the {what} in two, as line {} draws more; {advice}",
                        more.number
                    );
                    let stray = line.symbols().position(|symbol| !ink.draws(symbol));
                    let stray =
                        stray.filter(|_| !line.text.trim_start().starts_with(char::is_alphabetic));
                    return Err(line.error(stray.unwrap_or(0), cause));
                } else if line.number == last.number + 1 && ink.may_be_row(&line, &last) {
                    return doubtful(line);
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
            let known = match what {
                "mask" => "rows of # and ., and pictures",
                _ => {
                    "posts and walls, underscores and bars, tiles, matrices of 0 and 1, MovingAI maps, micromouse .maz and .num, JSON, and pictures"
                }
            };
            let kind = kind_of_text(line.text);
            line.error(
                0,
                format_args!(
                    "this is not a {what}: it looks like {kind}. Those that are read are {known}"
                ),
            )
        }
        None => Line { number: 1, indent: 0, text: "" }
            .error(0, format_args!("there is no {what}: the text is empty")),
    }
}
