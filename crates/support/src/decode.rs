//! From the bytes that people save to text.

use std::collections::TryReserveError;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Why there is no text. Each reader says it in its own error type.
#[derive(Debug)]
pub enum TextError {
    /// The source failed.
    Io(io::Error),
    /// The bytes, or the text that they stand for, pass the limit.
    TooLong,
    /// The system has no room for the text.
    OutOfMemory,
}

impl From<TryReserveError> for TextError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Reads all of `source` as UTF-8 or UTF-16. Bytes that are not valid UTF-8 count as Latin-1.
///
/// # Errors
///
/// If reading fails, or there are more than `max_bytes`, or no memory for them.
pub fn read_text(source: impl Read, max_bytes: usize) -> Result<String, TextError> {
    let bytes = read_capped(source, max_bytes)?;
    let encoding = Encoding::for_bom(&bytes).map(|(marked, _)| marked);
    let text = match encoding.or_else(|| unmarked_utf16(&bytes)).filter(|&found| found != UTF_8) {
        Some(utf16) => decode(utf16, &bytes)?,
        None => String::from_utf8(bytes).or_else(|mixed| with_latin1(mixed.as_bytes()))?,
    };
    if text.len() > max_bytes { Err(TextError::TooLong) } else { Ok(text) }
}

/// Reads all of `source`.
///
/// # Errors
///
/// As [`read_text`].
pub fn read_capped(mut source: impl Read, max_bytes: usize) -> Result<Vec<u8>, TextError> {
    let mut bytes = Vec::new();
    // Grown by hand, so that the last doubling does not ask for twice the limit.
    while bytes.len() <= max_bytes {
        let more = bytes.len().max(1 << 12).min(max_bytes + 1 - bytes.len());
        bytes.try_reserve_exact(more)?;
        if source.by_ref().take(more as u64).read_to_end(&mut bytes).map_err(TextError::Io)? < more
        {
            return Ok(bytes);
        }
    }
    Err(TextError::TooLong)
}

fn decode(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, TryReserveError> {
    let mut decoder = encoding.new_decoder();
    let mut text = String::new();
    text.try_reserve_exact(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX))?;
    _ = decoder.decode_to_string(bytes, &mut text, true);
    Ok(text)
}

// The manual promises the two readings below, and `encoding_rs` has neither.

/// UTF-16 without a byte order mark shows in the zero half of its first letter, space or line end.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    // Zeros that pad the end of a file are not halves of anything.
    let end = bytes.iter().rposition(|&byte| byte != 0)?;
    bytes[..end].as_chunks().0.iter().take(4096).enumerate().find_map(|pair| match pair {
        (0, [1..0x80, 0]) | (_, [b' ' | b'\n' | b'\r', 0]) => Some(UTF_16LE),
        (0, [0, 1..0x80]) | (_, [0, b' ' | b'\n' | b'\r']) => Some(UTF_16BE),
        _ => None,
    })
}

/// UTF-8 with Latin-1 in it, as when an old title stands above a drawing in box characters.
fn with_latin1(bytes: &[u8]) -> Result<String, TryReserveError> {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.try_reserve(chunk.valid().len() + 2 * chunk.invalid().len())?;
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_gives_the_same_text() {
        let clean = "┌─┐ é\n";
        let mut files = vec![clean.into(), ["┌─┐ ".as_bytes(), b"\xe9\n"].concat()];
        for text in [clean, &format!("\u{feff}{clean}")] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in files {
            assert_eq!(read_text(&bytes[..], 100).unwrap(), clean, "{bytes:?}");
        }
    }

    #[test]
    fn padding_is_not_taken_for_utf16() {
        assert_eq!(read_text(&b"o!\r\n\n\0\0\0"[..], 100).unwrap(), "o!\r\n\n\0\0\0");
    }

    #[test]
    fn the_limit_is_exact() {
        assert!(read_text(io::repeat(b'o').take(5000), 5000).is_ok());
        assert!(matches!(read_text(io::repeat(b'o'), 5000), Err(TextError::TooLong)));
    }
}
