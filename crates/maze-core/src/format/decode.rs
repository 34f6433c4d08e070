//! From a source to text or other bytes, with this crate's limit and errors.

use std::io::Read;

use gridlab_support::{TextError, kind_of_binary};

use super::{ReadError, cell_lists};
use crate::Maze;
use crate::memory::OutOfMemory;

pub(super) enum Content {
    Text(String),
    /// A byte for each cell of a micromouse maze.
    Maz(Vec<u8>),
    #[cfg(feature = "image")]
    Picture(Vec<u8>, image::ImageFormat),
}

/// `what` the file should be is for messages.
pub(super) fn read(source: &mut dyn Read, what: &str) -> Result<Content, ReadError> {
    let mut start = Vec::new();
    source.take(cell_lists::MAX_MAZ_BYTES as u64 + 1).read_to_end(&mut start)?;
    if cell_lists::is_maz(&start) {
        return Ok(Content::Maz(start));
    }
    let whole = start.as_slice().chain(source);
    let Some(kind) = kind_of_binary(&start) else {
        let text = gridlab_support::read_text(whole, Maze::MAX_FILE_BYTES).map_err(text_error)?;
        return Ok(Content::Text(text));
    };
    #[cfg(feature = "image")]
    if let Some(format) = super::picture::format_of(&start) {
        let mut bytes = Vec::new();
        if whole.take(Maze::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?
            > Maze::MAX_FILE_BYTES
        {
            return Err(ReadError::TooLong);
        }
        return Ok(Content::Picture(bytes, format));
    }
    let pictures = if cfg!(feature = "image") { "" } else { " with the feature `image`" };
    Err(ReadError::Binary(format!(
        "this is {kind}, and a {what} is read from text, or{pictures} from a PNG, BMP, GIF or JPEG"
    )))
}

fn text_error(error: TextError) -> ReadError {
    match error {
        TextError::Io(cause) => cause.into(),
        TextError::TooLong => ReadError::TooLong,
        TextError::OutOfMemory => OutOfMemory.into(),
    }
}
