//! Reading and writing: a file for each format.

mod alphabet;
mod art;
mod cell_lists;
mod contest;
#[cfg(feature = "image")]
pub(crate) mod embedded;
mod ends;
mod glyphs;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "json")]
mod json_writer;
mod mask;
mod moving_ai;
mod numbers;
mod outline;
#[cfg(feature = "image")]
mod picture;
mod reader;
mod sketch;
mod table;
mod text;
mod tiles;
mod walls;

use std::io;

use gridlab_support::{Fault, Line, TextError};
pub use reader::{Choice, MazeReader};
pub use table::{Loss, MazeFormat};
pub use text::TextFormat;

use crate::memory::OutOfMemory;
use crate::{Error, Maze};

/// Why a maze or a mask could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The source is longer than [`Maze::MAX_FILE_BYTES`].
    #[error("the file is too large: the limit is 256 MiB, or 4 GiB for gridlab's own JSON")]
    TooLong,
    /// The text is ambiguous, cut short, or no maze at all.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// The line, from 1.
        line: usize,
        /// The character in the line, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
        /// What the reader could be told, if that may get the file read.
        choices: &'static [Choice],
    },
    /// The picture is sound, but no maze explains it.
    #[error("{cause}")]
    #[non_exhaustive]
    Picture {
        /// What is wrong with it.
        cause: String,
        /// What the reader could be told, if that may get the file read.
        choices: &'static [Choice],
    },
    /// The file is no text, and this is what is wrong with it.
    #[error("{0}")]
    Binary(String),
    /// The text is sound, but the maze cannot be made.
    #[error(transparent)]
    Maze(#[from] Error),
}

impl ReadError {
    /// What a [`MazeReader`] could be told, if that may get the file read.
    pub fn choices(&self) -> &'static [Choice] {
        match self {
            Self::Syntax { choices, .. } | Self::Picture { choices, .. } => choices,
            _ => &[],
        }
    }
}

#[doc(hidden)]
impl From<Fault> for ReadError {
    #[cold]
    fn from(fault: Fault) -> Self {
        let choices = fault.among(&[Choice::Symbols, Choice::SkippedLines]);
        Self::Syntax { line: fault.line, column: fault.column, cause: fault.cause, choices }
    }
}

#[doc(hidden)]
impl From<TextError> for ReadError {
    fn from(error: TextError) -> Self {
        match error {
            TextError::Io(cause) => cause.into(),
            TextError::TooLong => Self::TooLong,
            TextError::OutOfMemory => OutOfMemory.into(),
        }
    }
}

impl From<OutOfMemory> for ReadError {
    fn from(failure: OutOfMemory) -> Self {
        Self::Maze(failure.into())
    }
}

/// Short rows are padded, so a small file could otherwise claim a huge maze.
fn require_room(line: &Line, width: usize, height: usize) -> Result<(), Fault> {
    const MAX_LINES: usize = 1 << 24;
    let limit = Maze::MAX_FILE_BYTES;
    line.require(height <= MAX_LINES, 0, format_args!("too many lines: the limit is {MAX_LINES}"))?;
    let cause = format_args!("{width}x{height} characters is too large: the limit is {limit}");
    line.require(width.saturating_mul(height) <= limit, 0, cause)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
