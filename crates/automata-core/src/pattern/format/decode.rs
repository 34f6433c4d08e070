//! From the bytes that people save to text.

use std::io::{self, BufReader, Read};

#[cfg(feature = "gzip")]
use flate2::bufread::GzDecoder;
use gridlab_support::{TextError, kind_of_binary};

use crate::error::{Error, Limit, Result};

const GZIP_MAGIC: &[u8] = &[0x1F, 0x8B];

/// The bytes of a file's text, with any gzip unpacked.
pub(super) fn open<R: Read>(mut reader: R) -> Result<impl Read + use<R>> {
    let mut magic = Vec::new();
    reader.by_ref().take(16).read_to_end(&mut magic)?;
    let (kind, is_gzip) = (kind_of_binary(&magic), magic.starts_with(GZIP_MAGIC));
    let whole = BufReader::new(io::Cursor::new(magic).chain(reader));
    let cause = match kind {
        None => return Ok(Unpacked::Plain(whole)),
        #[cfg(feature = "gzip")]
        _ if is_gzip => return Ok(Unpacked::Gzip(Some(Box::new(GzDecoder::new(whole))))),
        _ if is_gzip && cfg!(not(feature = "gzip")) => {
            "gzipped files need the `gzip` feature".to_owned()
        }
        Some(kind) => {
            format!("this is {kind}, and a pattern is text, such as RLE, which may be gzipped")
        }
    };
    Err(Error::Unsupported(cause))
}

pub(super) fn text_error(error: TextError) -> Error {
    match error {
        TextError::Io(cause) => Error::Io(cause),
        TextError::TooLong => {
            Error::TooLarge(Limit::File, "the file holds more than 1 GiB of text".to_owned())
        }
        TextError::OutOfMemory => Error::OutOfMemory,
    }
}

enum Unpacked<R> {
    Plain(R),
    /// Each member in turn. As `gunzip` does, and `MultiGzDecoder` does not, it stops at padding.
    #[cfg(feature = "gzip")]
    Gzip(Option<Box<GzDecoder<R>>>),
}

impl<R: io::BufRead> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(reader) => reader.read(buffer),
            #[cfg(feature = "gzip")]
            Self::Gzip(current) => loop {
                use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
                let Some(member) = current else { return Ok(0) };
                match member.read(buffer) {
                    Ok(0) if !buffer.is_empty() => {}
                    Err(cause)
                        if matches!(cause.kind(), InvalidData | InvalidInput | UnexpectedEof) =>
                    {
                        let message = format!("the gzip data is cut short or damaged ({cause})");
                        return Err(io::Error::new(cause.kind(), message));
                    }
                    other => return other,
                }
                let has_more = member.get_mut().fill_buf()?.first() == GZIP_MAGIC.first();
                let rest = current.take().filter(|_| has_more).map(|member| member.into_inner());
                *current = rest.map(|rest| Box::new(GzDecoder::new(rest)));
            },
        }
    }
}
