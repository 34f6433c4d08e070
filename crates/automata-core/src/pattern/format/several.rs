//! Cutting a stream into the texts of its patterns, and holding only one at a time.

use std::io::Read;

use gridlab_support::{Lines, TextDecoder, count_of};

use super::decode::text_error;
use super::detect::{Syntax, announced_by, is_like_header, is_runs};
use super::{MAX_FILE_BYTES, MAX_LINES, after};
use crate::error::{Error, Result};

/// A line's place in the text that is held, and how many lines of the file come before it.
#[derive(Clone, Copy, Default)]
struct Place {
    byte: usize,
    lines: usize,
}

#[derive(Default)]
pub(super) struct Texts {
    decoder: TextDecoder,
    text: String,
    /// Where the pattern that is being gathered begins.
    start: Place,
    /// The first line that has not been looked at.
    next: Place,
    /// How much of the text is whole lines.
    whole: usize,
    /// Where the `#` lines and any garbled header before `next` begin. They belong to the next
    /// pattern, if one follows.
    comments: Option<Place>,
    progress: Progress,
    has_source_ended: bool,
    is_finished: bool,
    skipped_lines: usize,
}

impl Texts {
    pub(super) fn skipping(skipped_lines: usize) -> Self {
        Self { skipped_lines, ..Self::default() }
    }

    /// The number of the line on which a further pattern begins.
    pub(super) fn further_line(&self) -> Option<usize> {
        (!self.is_finished).then_some(self.start.lines + 1)
    }

    /// The next pattern's text, and how many lines come before it. Nothing follows an error.
    pub(super) fn next(&mut self, source: &mut dyn Read) -> Result<(&str, usize)> {
        self.is_finished = true;
        let end = loop {
            let end = self.find_end();
            if self.next.lines - self.start.lines > MAX_LINES {
                let limit = format!("the file has more than {MAX_LINES} lines");
                return Err(Error::TooLarge(crate::Limit::File, limit));
            } else if end.is_some() || self.has_source_ended {
                self.is_finished = end.is_none();
                break end.unwrap_or(Place { byte: self.text.len(), ..self.next });
            }
            self.read_more(source)?;
        };
        let start = std::mem::replace(&mut self.start, end);
        Ok((&self.text[start.byte..end.byte], start.lines))
    }

    fn read_more(&mut self, source: &mut dyn Read) -> Result<()> {
        let done = self.start.byte;
        self.text.drain(..done);
        let places = [&mut self.start, &mut self.next].into_iter().chain(&mut self.comments);
        places.for_each(|place| place.byte -= done);
        let old = self.text.len();
        self.has_source_ended =
            !self.decoder.add(source, &mut self.text, MAX_FILE_BYTES).map_err(text_error)?;
        // A CR at the very end may be half of a line end.
        let last_end = self.text[old..].trim_end_matches('\r').rfind(['\n', '\r']);
        self.whole = match last_end {
            _ if self.has_source_ended => self.text.len(),
            Some(at) => old + at + 1,
            None => self.whole - done,
        };
        Ok(())
    }

    /// Goes through the whole lines that are held, until one begins another pattern.
    fn find_end(&mut self) -> Option<Place> {
        let unseen = &self.text[self.next.byte..self.whole];
        if self.next.lines >= self.skipped_lines
            && let Some(count) = self.progress.dull_lines(unseen)
        {
            self.next = Place { byte: self.whole, lines: self.next.lines + count };
            return None;
        }
        let mut lines = Lines::new(unseen).after(self.next.lines);
        let end = self.next.byte + lines.rest().len();
        while let Some(line) = lines.next() {
            let after = Place { byte: end - lines.rest().len(), lines: line.number };
            let here = std::mem::replace(&mut self.next, after);
            if line.number <= self.skipped_lines {
                self.start = after;
            } else if self.progress.begins_another(line.text) {
                return self.comments.take().or(Some(here));
            } else if self.progress.has_ended
                && (line.text.starts_with('#') || is_like_header(line.text))
            {
                self.comments.get_or_insert(here);
            } else if !line.text.is_empty() {
                self.comments = None;
            }
        }
        None
    }
}

/// How far the lines so far have come through a pattern.
#[derive(Default)]
struct Progress {
    has_begun: bool,
    is_rle: bool,
    /// Whether the `!` of an RLE has passed, or an apgcode.
    has_ended: bool,
    /// The free text of a carried rule may quote a pattern.
    is_in_rule_text: bool,
    /// Whether the last line was a comment that ends in a colon.
    follows_colon: bool,
    /// Whether the pattern began after such a comment, so that they are labels in this file, or a
    /// tag has shown that the next has begun.
    has_label: bool,
}

impl Progress {
    /// The number of lines in a text that cannot begin or end a pattern, such as the middle of a
    /// long list. Counting them is much quicker than looking at each.
    fn dull_lines(&mut self, text: &str) -> Option<usize> {
        let has = |symbols: &str| symbols.bytes().any(|symbol| count_of(symbol, text) > 0);
        if self.has_ended || text.is_empty() || has("#[xX!") || !self.has_begun && has("$O*_") {
            return None;
        }
        let [feeds, returns] = [b'\n', b'\r'].map(|end| count_of(end, text));
        self.follows_colon = false;
        (returns == 0 || returns == feeds).then_some(feeds)
    }

    fn begins_another(&mut self, line: &str) -> bool {
        let Some(&first) = line.as_bytes().first() else { return false };
        if self.has_ended && first == b'@' {
            let sections = ["@TABLE", "@TREE", "@COLORS", "@NAMES", "@ICONS"];
            self.is_in_rule_text = !sections.iter().any(|title| after(line, title).is_some());
        }
        let is_open = !self.has_begun || self.has_ended;
        let syntax =
            announced_by(line).or_else(|| (is_open && is_runs(line)).then_some(Syntax::Rle));
        let is_named = first == b'!' && !self.is_rle && after(line, "!Name:").is_some();
        let follows_colon =
            std::mem::replace(&mut self.follows_colon, first == b'#' && line.ends_with(':'));
        self.has_label |=
            self.has_ended && ["#N ", "#O ", "#CXRLE"].iter().any(|tag| line.starts_with(tag));
        // A closing remark may go on with "as in this snapshot:", and Golly ships a file that does.
        if self.has_ended && follows_colon && !self.has_label && syntax == Some(Syntax::Rle) {
            self.has_ended = line.contains('!');
            return false;
        }
        let is_another = self.has_begun && !self.is_in_rule_text && (syntax.is_some() || is_named);
        if is_another || !self.has_begun {
            let is_row = line.bytes().all(|it| b".O*".contains(&it))
                && (line.contains('O') || line.contains('*') && line.contains('.'));
            let (has_begun, is_rle) = (syntax.is_some() || is_row, syntax == Some(Syntax::Rle));
            let (has_label, follows_colon) = (follows_colon, self.follows_colon);
            *self = Self { has_begun, is_rle, has_label, follows_colon, ..Self::default() };
        }
        self.has_ended |=
            self.is_rle && first != b'#' && line.contains('!') || syntax == Some(Syntax::Apgcode);
        is_another
    }
}
