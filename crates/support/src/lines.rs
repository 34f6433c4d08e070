//! The lines of a saved or pasted file, and faults that point into them.

use std::fmt::Display;

/// The lines of a text, whatever ends them.
#[derive(Clone, Debug, Default)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    /// Starts at the first line of `text`.
    pub fn new(text: &'a str) -> Self {
        // Some editors end a file with Ctrl-Z, and some transfers pad it with zeros.
        Self { rest: text.trim_end_matches(['\0', '\x1A']), number: 0 }
    }

    /// The same lines, as part of a file that has so many before them.
    #[must_use]
    pub fn after(self, earlier: usize) -> Self {
        Self { number: earlier, ..self }
    }

    /// The text that has not been read yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// How many lines of the file come before the [`rest`](Self::rest).
    pub fn read_so_far(&self) -> usize {
        self.number
    }

    /// Each line as it is in the file, after its number.
    pub fn numbered(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.map(|line| (line.number, line.whole))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let end = match self.rest.as_bytes() {
            [b'\n', ..] => Some(0),
            bytes => memchr::memchr2(b'\n', b'\r', bytes),
        };
        let (whole, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = match rest.as_bytes() {
            [] if whole.is_empty() => return None,
            [b'\r', b'\n', ..] => &rest[2..],
            [b'\r', b'\r', b'\n', ..] => &rest[3..],
            _ => rest.get(1..).unwrap_or(rest),
        };
        self.number += 1;
        if let [] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] = whole.as_bytes() {
            return Some(Line { text: whole, whole, number: self.number });
        }
        // Files that were joined have a byte order mark each, and may each end in a Ctrl-Z.
        let whole = whole.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A');
        Some(Line { text: whole.trim_matches(is_blank), whole, number: self.number })
    }
}

/// A line, and where it is in its file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'a> {
    /// The line without the white space around it.
    pub text: &'a str,
    /// The line as it is in the file.
    pub whole: &'a str,
    /// From 1.
    pub number: usize,
}

impl Line<'_> {
    /// A fault at this byte of the text.
    pub fn fault(&self, at: usize, cause: impl Display) -> Fault {
        self.fault_at(self.text.get(at..).unwrap_or(self.text), cause)
    }

    /// A fault at `part`, which is a slice of the line.
    pub fn fault_at(&self, part: &str, cause: impl Display) -> Fault {
        let at = part.as_ptr().addr().saturating_sub(self.whole.as_ptr().addr());
        let column = self.whole.char_indices().take_while(|&(start, _)| start < at).count() + 1;
        Fault { line: self.number.max(1), column, cause: cause.to_string(), remedy: None }
    }

    /// Checks something about this byte of the text.
    ///
    /// # Errors
    ///
    /// With this cause, unless it `holds`.
    #[inline]
    pub fn require(&self, holds: bool, at: usize, cause: impl Display) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err(self.fault(at, cause)) }
    }

    /// Checks a title, which might otherwise be a row with a terminal's colour codes in it.
    ///
    /// # Errors
    ///
    /// If it has a control character other than a tab.
    pub fn require_plain(&self) -> Result<(), Fault> {
        let control = self.text.matches(|it: char| it.is_control() && it != '\t').next();
        control.map_or(Ok(()), |it| Err(self.unexpected(it, "text without control characters")))
    }

    /// A fault about the line as a whole, which this remedy may settle.
    pub fn doubt(&self, remedy: Remedy, cause: impl Display) -> Fault {
        self.fault(0, cause).or_say(remedy)
    }

    /// A fault about the first character of `part`, which is a slice of the line.
    pub fn unexpected(&self, part: &str, expected: &str) -> Fault {
        match part.chars().next().unwrap_or(char::REPLACEMENT_CHARACTER) {
            char::REPLACEMENT_CHARACTER => self.fault_at(part, NOT_UTF_8),
            found => self.fault_at(part, format_args!("expected {expected}, found {found:?}")),
        }
    }
}

pub(crate) const NOT_UTF_8: &str = "this is not UTF-8; save the file in that encoding";

/// What is wrong at a place in a text. Each core turns it into its own error.
#[derive(Clone, Debug)]
pub struct Fault {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
    /// What the caller could say about the file, if that may get it read.
    pub remedy: Option<Remedy>,
}

impl Fault {
    /// The same fault, with this remedy.
    #[must_use]
    pub fn or_say(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Those of a core's two choices, of symbols and of skipped lines, that the remedy has.
    pub fn among<C>(&self, both: &'static [C; 2]) -> &'static [C] {
        match self.remedy {
            None => &[],
            Some(Remedy::Symbols) => &both[..1],
            Some(Remedy::SkippedLines) => &both[1..],
            Some(Remedy::Either) => both,
        }
    }
}

/// What a caller can say about a text that does not explain itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// What its symbols mean.
    Symbols,
    /// How many lines come before its rows.
    SkippedLines,
    /// One or the other.
    Either,
}

/// White space, with the invisible kinds that web pages leave in pasted text.
#[inline]
pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{200B}' | '\u{FEFF}')
}

/// How often an ASCII character is in a text.
pub fn count_of(ascii: u8, text: &str) -> usize {
    memchr::memchr_iter(ascii, text.as_bytes()).count()
}

/// Whether this line opens or closes a block of code, in Markdown or on a forum.
#[inline]
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_matches(is_blank);
    ["```", "~~~"].iter().any(|fence| line.starts_with(fence))
        || ["[code]", "[/code]"].iter().any(|tag| line.eq_ignore_ascii_case(tag))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_ends_one_line() {
        let lines: Vec<_> = Lines::new("\u{feff}a\r\nb\r\r\n\nc\rd\n\x1a\0").numbered().collect();
        assert_eq!(lines, [(1, "a"), (2, "b"), (3, ""), (4, "c"), (5, "d")]);
    }

    #[test]
    fn fences_are_told_from_rows() {
        assert!(["```text", "  ~~~", "[CODE]", "[/code] "].into_iter().all(is_fence));
        assert!(!["``", "[M2]", "+--+"].into_iter().any(is_fence));
    }
}
