//! From the bytes that people save to numbered lines of text.

use std::io::{self, Read};

pub(in crate::pattern) use gridlab_support::is_blank;
use gridlab_support::{TextError, is_fence};

use super::MAX_FILE_BYTES;
use crate::error::{Error, Result};

const GZIP_MAGIC: &[u8] = &[0x1F, 0x8B];
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

/// Reads everything, unpacks any gzip, and decodes it.
pub(super) fn decode(mut reader: impl Read) -> Result<String> {
    let mut magic = Vec::new();
    reader.by_ref().take(4).read_to_end(&mut magic)?;
    if magic == ZIP_MAGIC {
        let advice = "this is a zip archive; unpack it, and open the pattern inside";
        return Err(Error::Unsupported(advice.to_owned()));
    }
    let whole = magic.as_slice().chain(reader);
    if magic.starts_with(GZIP_MAGIC) { gunzip(whole) } else { read_text(whole) }
}

fn read_text(reader: impl Read) -> Result<String> {
    gridlab_support::read_text(reader, MAX_FILE_BYTES).map_err(|error| match error {
        TextError::Io(cause) => Error::Io(cause),
        TextError::TooLong => Error::TooLarge("the file holds more than 1 GiB of text".to_owned()),
        TextError::OutOfMemory => Error::OutOfMemory,
    })
}

#[cfg(feature = "gzip")]
fn gunzip(reader: impl Read) -> Result<String> {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    read_text(flate2::read::MultiGzDecoder::new(reader)).map_err(|error| match error {
        Error::Io(cause) if matches!(cause.kind(), InvalidData | InvalidInput | UnexpectedEof) => {
            io::Error::new(cause.kind(), format!("the gzip data is cut short or damaged ({cause})"))
                .into()
        }
        other => other,
    })
}

#[cfg(not(feature = "gzip"))]
fn gunzip(_: impl Read) -> Result<String> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "gzipped files need the `gzip` feature").into())
}

/// A line without the white space around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    indent: &'a str,
    number: usize,
}

impl Line<'_> {
    /// An error at this byte of the text.
    pub(super) fn error(&self, at: usize, cause: impl Into<String>) -> Error {
        let before = self.text.char_indices().take_while(|&(start, _)| start < at).count();
        Error::Syntax {
            line: self.number.max(1),
            column: self.indent.chars().count() + before + 1,
            cause: cause.into(),
        }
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
        let (number, whole) = self.lines.next()?;
        let unindented = whole.trim_start_matches(is_blank);
        let text = unindented.trim_end_matches(is_blank);
        let line = Line { text, indent: &whole[..whole.len() - unindented.len()], number };
        match self.pattern_start {
            Some(start) if line.number < start && !line.is_comment() => self.next(),
            Some(_) if line.is_fence() => {
                self.lines = gridlab_support::Lines::default();
                None
            }
            _ => Some(line),
        }
    }
}

/// What follows `prefix`, in any letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
