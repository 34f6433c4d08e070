//! What a file that is refused looks like.

/// What a file that starts with these 16 bytes is, if it is of a well-known kind that is no text.
pub fn kind_of_binary(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [0x89, b'P', b'N', b'G', ..] => "a PNG picture",
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "a GIF picture",
        [0xFF, 0xD8, 0xFF, ..] => "a JPEG picture",
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => "a BMP picture",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "a WebP picture",
        [b'P', b'K', 3, 4, ..] => "a zip archive (unpack it) or a spreadsheet (save it as CSV)",
        [0x1F, 0x8B, ..] => "a gzip archive (unpack it)",
        [b'%', b'P', b'D', b'F', b'-', ..] => "a PDF document",
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => {
            "UTF-16 without a byte order mark (save it as UTF-8)"
        }
        _ => return None,
    })
}

/// What a text that starts with this line seems to be.
pub(crate) fn kind_of_text(first_line: &str) -> &'static str {
    let line = first_line.trim_start();
    match line.as_bytes() {
        _ if line.contains(|symbol: char| symbol.is_control() && symbol != '\t') => {
            "binary data, or UTF-16 without a byte order mark (save it as UTF-8)"
        }
        _ if line.starts_with("<svg") => "an SVG drawing, which is never read",
        [b'<', ..] => "a web page, or XML",
        [b'{', b'\\', b'r', b't', b'f', ..] => "rich text",
        [b'{' | b'[', ..] => "JSON",
        _ if line.starts_with("version https://git-lfs") => {
            "a Git LFS pointer, in place of the file"
        }
        _ => "other text",
    }
}
