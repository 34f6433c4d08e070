//! From the bytes that people save to text.

use std::io::{self, Read};

const PIECE_BYTES: usize = 1 << 15;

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

/// Makes text of a source's bytes, a piece at a time. They are UTF-8 unless a byte order mark says
/// UTF-16, and a byte that fits neither becomes U+FFFD.
#[expect(missing_debug_implementations, reason = "the decoder inside has none")]
pub struct TextDecoder(encoding_rs::Decoder);

impl Default for TextDecoder {
    fn default() -> Self {
        Self(encoding_rs::UTF_8.new_decoder())
    }
}

impl TextDecoder {
    /// Adds what `source` has ready to `text`, and says whether to call again.
    ///
    /// # Errors
    ///
    /// If reading fails, or `text` passes `max_bytes`, or there is no memory for it.
    pub fn add(
        &mut self,
        source: &mut dyn Read,
        text: &mut String,
        max_bytes: usize,
    ) -> Result<bool, TextError> {
        let mut piece = [0; PIECE_BYTES];
        let count = match source.read(&mut piece) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            other => other.map_err(TextError::Io)?,
        };
        // The decoder touches all the room that it is given, so it gets a string of its own.
        let mut decoded = String::with_capacity(self.0.max_utf8_buffer_length(count).unwrap_or(0));
        _ = self.0.decode_to_string(&piece[..count], &mut decoded, count == 0);
        let spare = max_bytes.checked_sub(text.len()).filter(|&spare| spare >= decoded.len());
        let spare = spare.ok_or(TextError::TooLong)?;
        if text.capacity() - text.len() < decoded.len() {
            // Grown by hand, so that the last doubling does not ask for twice the limit.
            let more = text.len().clamp(decoded.len(), spare);
            text.try_reserve_exact(more).map_err(|_| TextError::OutOfMemory)?;
        }
        text.push_str(&decoded);
        Ok(count > 0)
    }
}

/// Reads all of `source`, as a [`TextDecoder`] does.
///
/// # Errors
///
/// As [`TextDecoder::add`].
pub fn read_text(mut source: impl Read, max_bytes: usize) -> Result<String, TextError> {
    let (mut decoder, mut text) = (TextDecoder::default(), String::new());
    while decoder.add(&mut source, &mut text, max_bytes)? {}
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
