//! From a pattern to the writer of a format.

use std::fmt;
use std::io::{self, BufWriter, Write};

use super::{Format, MAX_FILE_BYTES, life_1, macrocell, plaintext, rle};
use crate::error::{Error, Limit, Result};
use crate::pattern::Pattern;

impl Pattern {
    /// Writes the pattern, through a buffer of its own.
    ///
    /// # Errors
    ///
    /// [`Error::WouldLose`] if the file would not open as this pattern; [`Error::TooLarge`] if it
    /// would be too large to read back; [`Error::Io`].
    pub fn write(&self, format: Format, writer: impl Write) -> Result<()> {
        format.check(&self.rule, self.generation)?;
        let mut sink = Capped { writer, room: MAX_FILE_BYTES, is_full: false };
        let mut out = BufWriter::new(&mut sink as &mut dyn Write);
        let written = match format {
            Format::Rle => rle::write(self, &mut out),
            Format::Plaintext => plaintext::write(self, &mut out),
            Format::Life105 => life_1::write_blocks(self, &mut out),
            Format::Life106 => life_1::write_coordinates(self, &mut out),
            Format::Macrocell => macrocell::write(self, &mut out),
        }
        .and_then(|()| Ok(out.flush()?));
        drop(out);
        if sink.is_full { Err(too_large(format)) } else { written }
    }

    /// Writes the pattern and gzips it.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write).
    #[cfg(feature = "gzip")]
    pub fn write_gzipped(&self, format: Format, writer: impl Write) -> Result<()> {
        /// Readers built on flate2, as ours is, refuse a longer comment.
        const MAX_COMMENT_BYTES: usize = 65_535;

        // Golly looks for the rule of an RLE file among its raw bytes, without unpacking them. So
        // the comment in gzip's header gets a copy, with a last section for the bytes that follow.
        let rule_file = self.rule.rule_file().filter(|_| format == Format::Rle);
        let comment = rule_file.map(|text| format!("\n{}\n@END\n", text.replace('\0', " ")));
        let comment = comment.filter(|comment| comment.len() < MAX_COMMENT_BYTES);
        let header = comment.into_iter().fold(flate2::GzBuilder::new(), flate2::GzBuilder::comment);
        let mut encoder = header.write(writer, flate2::Compression::default());
        self.write(format, &mut encoder)?;
        Ok(encoder.finish()?.flush()?)
    }
}

pub(super) fn too_large(format: Format) -> Error {
    let advice = if format == Format::Macrocell { "" } else { "; try macrocell (.mc)" };
    Error::TooLarge(
        Limit::Format(format),
        format!("the pattern is too large for the {format} format{advice}"),
    )
}

/// The buffered writer that the formats write to.
pub(super) type Out<'a> = BufWriter<&'a mut dyn Write>;

/// Fails before a file grows past what can be read back.
struct Capped<W> {
    writer: W,
    room: usize,
    is_full: bool,
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.room {
            self.is_full = true;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.writer.write(bytes).inspect(|written| self.room -= written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// RLE, or macrocell if the pattern is too large for that.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |format| {
            let mut bytes = Vec::new();
            self.write(format, &mut bytes).map(|()| bytes)
        };
        match text(Format::Rle).or_else(|_| text(Format::Macrocell)) {
            Ok(bytes) => f.write_str(&String::from_utf8_lossy(&bytes)),
            Err(error) => writeln!(f, "#C {error}"),
        }
    }
}
