//! Reading and writing: a file for each format.

mod alphabet;
mod contest;
mod decode;
mod ends;
mod glyphs;
mod ink;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "json")]
mod json_writer;
mod legend;
mod mask;
mod micromouse;
mod moving_ai;
mod page;
#[cfg(feature = "image")]
mod picture;
mod posts;
mod reader;
mod sketch;
mod table;
mod text;
mod tiles;
mod underscores;
mod walls;

use std::io;

pub use reader::{Doubt, MazeReader};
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
    #[error("the file is too large: the limit is {} MiB", Maze::MAX_FILE_BYTES >> 20)]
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
    },
    /// The file is no text, and this is what is wrong with it.
    #[error("{0}")]
    Binary(String),
    /// The text is sound, but the maze cannot be made.
    #[error(transparent)]
    Maze(#[from] Error),
}

impl From<OutOfMemory> for ReadError {
    fn from(failure: OutOfMemory) -> Self {
        Self::Maze(failure.into())
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
