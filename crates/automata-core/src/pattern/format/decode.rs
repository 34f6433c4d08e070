//! From the bytes that people save to text.

use std::io::{self, Read};

use gridlab_support::{TextError, kind_of_binary};

use super::MAX_FILE_BYTES;
use crate::error::{Error, Result};

const GZIP_MAGIC: &[u8] = &[0x1F, 0x8B];

/// Reads everything, unpacks any gzip, and decodes it.
pub(super) fn decode(mut reader: impl Read) -> Result<String> {
    let mut magic = Vec::new();
    reader.by_ref().take(16).read_to_end(&mut magic)?;
    let whole = magic.as_slice().chain(reader);
    if magic.starts_with(GZIP_MAGIC) {
        return gunzip(whole);
    }
    match kind_of_binary(&magic) {
        Some(kind) => Err(Error::Unsupported(format!(
            "this is {kind}, and a pattern is text, such as RLE, which may be gzipped"
        ))),
        None => read_text(whole),
    }
}

fn read_text(reader: impl Read) -> Result<String> {
    gridlab_support::read_text(reader, MAX_FILE_BYTES).map_err(|error| match error {
        TextError::Io(cause) => Error::Io(cause),
        TextError::TooLong => Error::TooLarge("the file holds more than 1 GiB of text".to_owned()),
        TextError::OutOfMemory => Error::OutOfMemory,
    })
}

#[cfg(feature = "gzip")]
fn gunzip(reader: impl Read) -> Result<String> {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    let members = Members(Some(flate2::bufread::GzDecoder::new(io::BufReader::new(reader))));
    read_text(members).map_err(|error| match error {
        Error::Io(cause) if matches!(cause.kind(), InvalidData | InvalidInput | UnexpectedEof) => {
            io::Error::new(cause.kind(), format!("the gzip data is cut short or damaged ({cause})"))
                .into()
        }
        other => other,
    })
}

#[cfg(not(feature = "gzip"))]
fn gunzip(_: impl Read) -> Result<String> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "gzipped files need the `gzip` feature").into())
}

/// Each member of a gzip file in turn. As `gunzip` does, and `MultiGzDecoder` does not, it stops at
/// padding.
#[cfg(feature = "gzip")]
struct Members<R>(Option<flate2::bufread::GzDecoder<R>>);

#[cfg(feature = "gzip")]
impl<R: io::BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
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
