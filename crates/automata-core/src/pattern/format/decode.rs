//! From the bytes that people save to text.

use std::io::{self, Read};

use gridlab_support::{TextError, TextStream, kind_of_binary};

use super::MAX_FILE_BYTES;
use crate::error::{Error, Limit, Result};

const GZIP_MAGIC: &[u8] = &[0x1F, 0x8B];

/// The text of a file, with any gzip unpacked.
pub(super) fn open<R: Read>(mut reader: R) -> Result<TextStream<Unpacked<impl Read>>> {
    let mut magic = Vec::new();
    reader.by_ref().take(16).read_to_end(&mut magic)?;
    let (kind, is_gzip) = (kind_of_binary(&magic), magic.starts_with(GZIP_MAGIC));
    let whole = io::Cursor::new(magic).chain(reader);
    Ok(TextStream::new(match kind {
        None => Unpacked::Plain(whole),
        #[cfg(feature = "gzip")]
        _ if is_gzip => Unpacked::Gzip(Box::new(Members::new(whole))),
        _ if is_gzip && cfg!(not(feature = "gzip")) => {
            return Err(Error::Unsupported("gzipped files need the `gzip` feature".to_owned()));
        }
        Some(kind) => {
            return Err(Error::Unsupported(format!(
                "this is {kind}, and a pattern is text, such as RLE, which may be gzipped"
            )));
        }
    }))
}

/// Adds a piece to `text`, and says whether more may follow.
pub(super) fn fill(stream: &mut TextStream<impl Read>, text: &mut String) -> Result<bool> {
    stream.add_to(text, MAX_FILE_BYTES).map_err(|error| match error {
        TextError::Io(cause) => Error::Io(cause),
        TextError::TooLong => {
            Error::TooLarge(Limit::File, "the file holds more than 1 GiB of text".to_owned())
        }
        TextError::OutOfMemory => Error::OutOfMemory,
    })
}

pub(super) enum Unpacked<R> {
    Plain(R),
    #[cfg(feature = "gzip")]
    Gzip(Box<Members<R>>),
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(reader) => reader.read(buffer),
            #[cfg(feature = "gzip")]
            Self::Gzip(members) => members.read(buffer).map_err(|cause| {
                use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
                match cause.kind() {
                    kind @ (InvalidData | InvalidInput | UnexpectedEof) => io::Error::new(
                        kind,
                        format!("the gzip data is cut short or damaged ({cause})"),
                    ),
                    _ => cause,
                }
            }),
        }
    }
}

/// Each member of a gzip file in turn. As `gunzip` does, and `MultiGzDecoder` does not, it stops at
/// padding.
#[cfg(feature = "gzip")]
pub(super) struct Members<R>(Option<flate2::bufread::GzDecoder<io::BufReader<R>>>);

#[cfg(feature = "gzip")]
impl<R: Read> Members<R> {
    fn new(reader: R) -> Self {
        Self(Some(flate2::bufread::GzDecoder::new(io::BufReader::new(reader))))
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::BufRead;
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = member.get_mut().fill_buf()?.first() == GZIP_MAGIC.first();
            let rest = self.0.take().filter(|_| has_more).map(|member| member.into_inner());
            self.0 = rest.map(flate2::bufread::GzDecoder::new);
        }
        Ok(0)
    }
}
