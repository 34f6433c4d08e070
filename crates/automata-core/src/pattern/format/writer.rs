//! From a pattern to the writer of a format.

use std::fmt;
use std::io::{self, BufWriter, Write};

use super::{Format, MAX_FILE_BYTES, life_1, macrocell, plaintext, rle};
use crate::error::{Error, Result};
use crate::pattern::Pattern;

impl Pattern {
    /// Writes the pattern, through a buffer of its own.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if the format has too few states; [`Error::TooLarge`] if the file
    /// would be too large to read back; [`Error::Io`].
    pub fn write(&self, format: Format, writer: impl Write) -> Result<()> {
        format.check_rule(&self.rule)?;
        let mut sink = Capped { writer, room: MAX_FILE_BYTES };
        let mut out = BufWriter::new(&mut sink as &mut dyn Write);
        match format {
            Format::Rle => rle::write(self, &mut out),
            Format::Plaintext => plaintext::write(self, &mut out),
            Format::Life105 => life_1::write_blocks(self, &mut out),
            Format::Life106 => life_1::write_coordinates(self, &mut out),
            Format::Macrocell => macrocell::write(self, &mut out),
        }
        .and_then(|()| Ok(out.flush()?))
        .map_err(|error| match error {
            Error::Io(cause) if cause.get_ref().is_some_and(|inner| inner.is::<Error>()) => {
                too_large(format)
            }
            other => other,
        })
    }

    /// Writes the pattern and gzips it.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write).
    #[cfg(feature = "gzip")]
    pub fn write_gzipped(&self, format: Format, writer: impl Write) -> Result<()> {
        let mut encoder = flate2::write::GzEncoder::new(writer, flate2::Compression::default());
        self.write(format, &mut encoder)?;
        Ok(encoder.finish()?.flush()?)
    }
}

pub(super) fn too_large(format: Format) -> Error {
    let advice = if format == Format::Macrocell { "" } else { "; try macrocell (.mc)" };
    Error::TooLarge(format!("the pattern is too large for the {format} format{advice}"))
}

/// The buffered writer that the formats write to.
pub(super) type Out<'a> = BufWriter<&'a mut dyn Write>;

/// Fails before a file grows past what can be read back.
struct Capped<W> {
    writer: W,
    room: usize,
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.room {
            return Err(io::Error::other(Error::TooLarge(String::new())));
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
