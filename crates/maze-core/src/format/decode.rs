//! From bytes to text, however it was saved.

use std::io::Read;

use super::ReadError;
use crate::Maze;
use crate::memory::Fallible;

pub(super) fn read_text(source: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    source.take(Maze::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > Maze::MAX_FILE_BYTES {
        return Err(ReadError::TooLong);
    }
    if let Some(unit) = utf16_byte_order(&bytes) {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        let symbols = char::decode_utf16(units);
        return Ok(collect(symbols.map(|symbol| symbol.unwrap_or(char::REPLACEMENT_CHARACTER)))?);
    }
    String::from_utf8(bytes).or_else(|invalid| {
        // What is not UTF-8 is taken as Latin-1, as in the title of an older file.
        let symbols = invalid.as_bytes().utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| char::from(byte)))
        });
        Ok(collect(symbols)?)
    })
}

/// By the byte order mark, or else by the zero half of the first space or line end.
fn utf16_byte_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    bytes.as_chunks().0.iter().take(4096).enumerate().find_map(|pair| match pair {
        (0, [0xff, 0xfe] | [1..0x80, 0]) | (_, [b' ' | b'\n' | b'\r', 0]) => {
            Some(u16::from_le_bytes as _)
        }
        (0, [0xfe, 0xff] | [0, 1..0x80]) | (_, [0, b' ' | b'\n' | b'\r']) => {
            Some(u16::from_be_bytes as _)
        }
        _ => None,
    })
}

fn collect(symbols: impl Iterator<Item = char>) -> Fallible<String> {
    let mut text = String::new();
    for symbol in symbols {
        text.try_reserve(symbol.len_utf8())?;
        text.push(symbol);
    }
    Ok(text)
}
