//! From the bytes that people save to text.

use std::collections::TryReserveError;
use std::io::{self, Read};

const PIECE_BYTES: u64 = 1 << 16;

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

/// Text that is read a piece at a time. It is UTF-8 unless a byte order mark says UTF-16, and a
/// byte that fits neither becomes U+FFFD.
pub struct TextStream<R> {
    source: R,
    decoder: encoding_rs::Decoder,
    piece: Vec<u8>,
}

impl<R: Read> TextStream<R> {
    /// Reads nothing yet.
    pub fn new(source: R) -> Self {
        Self { source, decoder: encoding_rs::UTF_8.new_decoder(), piece: Vec::new() }
    }

    /// Adds the next piece to `text`, and says whether to call again.
    ///
    /// # Errors
    ///
    /// If reading fails, or `text` passes `max_bytes`, or there is no memory for it.
    pub fn add_to(&mut self, text: &mut String, max_bytes: usize) -> Result<bool, TextError> {
        self.piece.clear();
        let mut piece = self.source.by_ref().take(PIECE_BYTES);
        let count = piece.read_to_end(&mut self.piece).map_err(TextError::Io)?;
        let is_last = (count as u64) < PIECE_BYTES;
        let room = self.decoder.max_utf8_buffer_length(count).unwrap_or(usize::MAX);
        // The decoder touches all the room that it is given, so it gets a string of its own.
        let mut decoded = String::with_capacity(room);
        _ = self.decoder.decode_to_string(&self.piece, &mut decoded, is_last);
        let spare = max_bytes.checked_sub(text.len()).filter(|&spare| spare >= decoded.len());
        let spare = spare.ok_or(TextError::TooLong)?;
        if text.capacity() - text.len() < decoded.len() {
            // Grown by hand, so that the last doubling does not ask for twice the limit.
            text.try_reserve_exact(text.len().clamp(decoded.len(), spare))?;
        }
        text.push_str(&decoded);
        Ok(!is_last)
    }
}

impl<R> std::fmt::Debug for TextStream<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TextStream").finish_non_exhaustive()
    }
}

/// Reads all of `source`, as a [`TextStream`] does.
///
/// # Errors
///
/// As [`TextStream::add_to`].
pub fn read_text(mut source: impl Read, max_bytes: usize) -> Result<String, TextError> {
    let (mut stream, mut text) = (TextStream::new(&mut source as &mut dyn Read), String::new());
    while stream.add_to(&mut text, max_bytes)? {}
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_gives_the_same_text_across_pieces() {
        let clean = "┌─┐ é\n".repeat(20_000);
        let marked = format!("\u{feff}{clean}");
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        let files: [Vec<u8>; 4] = [
            clean.clone().into(),
            marked.clone().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in files {
            assert!(read_text(&bytes[..], 1 << 20).unwrap() == clean);
        }
    }

    #[test]
    fn a_stray_byte_takes_no_other_with_it() {
        assert_eq!(read_text(&b"Ren\xe9\no!"[..], 100).unwrap(), "Ren\u{fffd}\no!");
    }

    #[test]
    fn the_limit_is_exact() {
        assert!(read_text(io::repeat(b'o').take(500_000), 500_000).is_ok());
        assert!(matches!(read_text(io::repeat(b'o'), 500_000), Err(TextError::TooLong)));
    }
}
