//! From the bytes that people save to numbered lines of text.

use std::io::{self, Read};

use super::MAX_FILE_BYTES;
use crate::error::{Error, NoRoom, Result};

const GZIP_MAGIC: [u8; 2] = [0x1F, 0x8B];

/// Reads everything, unpacks any gzip, and decodes it.
pub(super) fn decode(mut reader: impl Read) -> Result<String> {
    let mut magic = Vec::new();
    reader.by_ref().take(2).read_to_end(&mut magic)?;
    let whole = magic.as_slice().chain(reader);
    let bytes = if magic == GZIP_MAGIC { gunzip(whole)? } else { read_capped(whole)? };
    match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).or_else(|mixed| from_latin1(mixed.as_bytes())),
    }
}

fn read_capped(mut reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Grown by hand, so that the last doubling does not ask for twice the limit.
    while bytes.len() <= MAX_FILE_BYTES {
        let more = bytes.len().max(1 << 12).min(MAX_FILE_BYTES + 1 - bytes.len());
        bytes.try_reserve_exact(more).map_err(NoRoom::from)?;
        if reader.by_ref().take(more as u64).read_to_end(&mut bytes)? < more {
            return Ok(bytes);
        }
    }
    Err(Error::TooLarge("the file holds more than 1 GiB of text".to_owned()))
}

#[cfg(feature = "gzip")]
fn gunzip(reader: impl Read) -> Result<Vec<u8>> {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    read_capped(flate2::read::MultiGzDecoder::new(reader)).map_err(|error| match error {
        Error::Io(cause) if matches!(cause.kind(), InvalidData | InvalidInput | UnexpectedEof) => {
            io::Error::new(cause.kind(), format!("the gzip data is cut short or damaged ({cause})"))
                .into()
        }
        other => other,
    })
}

#[cfg(not(feature = "gzip"))]
fn gunzip(_: impl Read) -> Result<Vec<u8>> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "gzipped files need the `gzip` feature").into())
}

fn collect(symbols: impl Iterator<Item = char>) -> Result<String> {
    let mut text = String::new();
    for symbol in symbols {
        if text.len() > MAX_FILE_BYTES / 4 {
            return Err(Error::TooLarge(
                "a file that is not UTF-8 may hold 256 MiB of text".to_owned(),
            ));
        }
        text.try_reserve(4).map_err(NoRoom::from)?;
        text.push(symbol);
    }
    Ok(text)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let symbols = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit));
    collect(symbols.map(|symbol| symbol.unwrap_or(char::REPLACEMENT_CHARACTER)))
}

/// Takes what is not UTF-8 as Latin-1.
fn from_latin1(bytes: &[u8]) -> Result<String> {
    collect(bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| char::from(byte)))
    }))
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
        self.text.starts_with("```")
            || self.text.starts_with("~~~")
            || self.text.eq_ignore_ascii_case("[/code]")
    }
}

/// Lines with any line ends.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    number: usize,
    /// The line on which the pattern starts, if that is known.
    pattern_start: Option<usize>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // Some editors end a file with Ctrl-Z, and some transfers pad it with zeros.
        Self { rest: text.trim_end_matches(['\0', '\x1A']), number: 0, pattern_start: None }
    }

    /// Leaves out all but the comments before this line, and all from a code fence after it.
    pub(super) fn with_title_before(self, line: Line<'_>) -> Self {
        Self { pattern_start: Some(line.number), ..self }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (whole, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = ["\n", "\r\n", "\r\r\n", "\r"]
            .into_iter()
            .find_map(|end| rest.strip_prefix(end))
            .unwrap_or(rest);
        self.number += 1;
        let whole = whole.trim_start_matches('\u{FEFF}');
        let unindented = whole.trim_start_matches(is_blank);
        let text = unindented.trim_end_matches(is_blank);
        let line =
            Line { text, indent: &whole[..whole.len() - unindented.len()], number: self.number };
        match self.pattern_start {
            Some(start) if line.number < start && !line.is_comment() => self.next(),
            Some(_) if line.is_fence() => {
                self.rest = "";
                None
            }
            _ => Some(line),
        }
    }
}

/// White space, with the invisible kinds that web pages leave in pasted text.
pub(in crate::pattern) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{200B}' | '\u{FEFF}')
}

/// What follows `prefix`, in any letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
