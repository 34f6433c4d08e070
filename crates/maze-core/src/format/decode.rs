//! From bytes to text, with this crate's limit and errors.

use std::io::Read;

use gridlab_support::TextError;

use super::ReadError;
use crate::Maze;
use crate::memory::OutOfMemory;

pub(super) fn read_text(source: impl Read) -> Result<String, ReadError> {
    gridlab_support::read_text(source, Maze::MAX_FILE_BYTES).map_err(|error| match error {
        TextError::Io(cause) => cause.into(),
        TextError::TooLong => ReadError::TooLong,
        TextError::OutOfMemory => OutOfMemory.into(),
    })
}
