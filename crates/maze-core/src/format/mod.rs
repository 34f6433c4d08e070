//! Reading and writing: a file for each format.

mod decode;
mod ends;
mod glyphs;
#[cfg(feature = "json")]
mod json;
mod mask;
mod moving_ai;
mod page;
mod posts;
mod text;
mod tiles;

use std::io::{self, Read};
use std::str::FromStr;

pub use text::TextFormat;

use self::page::Page;
use crate::memory::OutOfMemory;
use crate::{Error, GraphMaze, Maze};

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
    /// The text is sound, but the maze cannot be made.
    #[error(transparent)]
    Maze(#[from] Error),
    /// The file is sound JSON, but its maze is not one level of squares. Here it is.
    #[error("the maze is not one level of squares: its tiling is {}", .0.tiling().name())]
    OnTiling(Box<GraphMaze>),
}

impl From<OutOfMemory> for ReadError {
    fn from(failure: OutOfMemory) -> Self {
        Self::Maze(failure.into())
    }
}

impl Maze {
    /// The longest file that is read: 256 MiB. It may not describe more cells than that either.
    pub const MAX_FILE_BYTES: usize = 1 << 28;

    /// Reads a maze in any of the text formats. The content decides which:
    ///
    /// - posts and walls (`+--+`, `o---o` or box-drawing characters), read cell by cell;
    /// - tiles (`#` for walls) and MovingAI maps, read as a [tile map](Maze::is_tile_map);
    /// - with the feature `json`, what `write_json` writes.
    ///
    /// `S` marks the start, and `G` or `E` a goal. Without marks, two gaps in the border are the
    /// ends; otherwise the first and the last open cell are. The encoding, the line ends,
    /// indentation, and a title or a code fence around the maze make no difference.
    ///
    /// ```
    /// use maze_core::{Maze, Position};
    ///
    /// let maze = Maze::read("o---o---o\n| G   S |\no---o---o".as_bytes())?;
    /// assert_eq!(maze.start(), Position::new(1, 0));
    ///
    /// let error = "#####\n#S.S#\n#####".parse::<Maze>().unwrap_err();
    /// assert!(error.to_string().starts_with("line 2, column 4: a second start"));
    /// # Ok::<(), maze_core::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the source fails, is too long, or does not hold exactly one whole maze.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        decode::read_text(source)?.parse()
    }
}

/// See [`Maze::read`].
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        #[cfg(feature = "json")]
        if let Some(json) = json::find(text) {
            return json::read(text, json);
        }
        let lines = page::lines(text)?;
        if moving_ai::is_map(lines.clone()) {
            return moving_ai::read(lines);
        }
        let page = Page::find(lines, "maze", |symbol| {
            tiles::is_tile(symbol) || glyphs::is_line_art(symbol)
        })?;
        if posts::is_drawn_on(&page) { posts::read(&page) } else { tiles::read(&page) }
    }
}
