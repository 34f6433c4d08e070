//! From a file to the reader of its format.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::decode::{self, Content};
use super::legend::Legend;
use super::page::{self, Lines, Page};
use super::{ReadError, glyphs, mask, micromouse, moving_ai, posts, tiles, underscores};
use crate::{AnyMaze, Mask, Maze};

impl Maze {
    /// The longest file that is read: 256 MiB. It may not describe more cells than that either.
    pub const MAX_FILE_BYTES: usize = 1 << 28;

    /// Reads a maze in any of the formats. The content decides which:
    ///
    /// - posts and walls (`+--+`, `o---o` or box-drawing characters), underscores and bars, and the
    ///   `.maz` and `.num` files of micromouse contests, read cell by cell;
    /// - tiles (`#` for walls), matrices of 0 and 1, and MovingAI maps, read as a
    ///   [tile map](Maze::is_tile_map);
    /// - with the feature `json`, what `write_json` writes;
    /// - with the feature `image`, a PNG, BMP, GIF or JPEG picture.
    ///
    /// `S` or `A` marks the start, and `G`, `E` or `F` a goal. Without marks, two gaps in the border
    /// are the ends; otherwise the first and the last open cell are. The encoding, the line ends,
    /// indentation, and a title or a code fence around the maze make no difference. A
    /// [`MazeReader`] takes other symbols.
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
    /// If the source fails, is too long, or does not hold exactly one whole maze of squares.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Ok(MazeReader::new().read(source)?.0)
    }
}

impl AnyMaze {
    /// Reads a square maze as [`Maze::read`] does, or one on any tiling from JSON.
    ///
    /// # Errors
    ///
    /// If the source fails, is too long, or does not hold exactly one whole maze.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Ok(MazeReader::new().read_any(source)?.0)
    }
}

/// See [`Maze::read`].
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(MazeReader::new().parse(text)?.0.try_into()?)
    }
}

/// Reads mazes and masks as [`Maze::read`] and [`Mask::read`] do, with answers to what a file leaves
/// in doubt.
///
/// An error names the answer that it wants by its flag on the command line: `--walls` for
/// [`with_walls`](Self::with_walls), and so on.
///
/// ```
/// use maze_core::{MazeReader, Position};
///
/// let reader = MazeReader::new().with_walls("%").with_start_mark("P").with_goal_mark(".");
/// let (maze, _doubt) = reader.read("%%%%%\n%P .%\n%%%%%".as_bytes())?;
/// assert_eq!(maze.goals(), [Position::new(3, 1)]);
/// # Ok::<(), maze_core::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MazeReader {
    legend: Legend,
    skipped_lines: Option<usize>,
    #[cfg(feature = "image")]
    has_light_walls: Option<bool>,
}

/// Why a maze that was read may not be quite what its file means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doubt {
    /// It looks like a contest's, but has no marks. See [`Maze::set_contest_ends`].
    UnmarkedContest,
    /// It has no marks, and lines of numbers beside it may give its ends.
    NumbersIgnored,
    /// No regular grid shows in the picture, so each pixel is a tile.
    PixelByPixel,
    /// The picture's outline is not a closed rectangle, so what is around it is floor too.
    OpenOutline,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnmarkedContest => "this looks like a micromouse maze, but it has no marks",
            Self::NumbersIgnored => "the numbers beside the maze may be its ends, and are not read",
            Self::PixelByPixel => "the picture shows no regular grid, so each pixel is a tile",
            Self::OpenOutline => {
                "the maze is not a closed rectangle, so the space around it is read as floor"
            }
        })
    }
}

impl MazeReader {
    /// A reader that goes by the file alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same reader, to which text is tiles, with each of these symbols a wall.
    pub fn with_walls(mut self, symbols: &str) -> Self {
        symbols.clone_into(&mut self.legend.walls);
        self
    }

    /// The same reader, with further symbols for floor. A space makes every blank column floor.
    pub fn with_floor(mut self, symbols: &str) -> Self {
        symbols.clone_into(&mut self.legend.floor);
        self
    }

    /// The same reader, with these symbols for the start in place of the usual ones.
    pub fn with_start_mark(mut self, symbols: &str) -> Self {
        symbols.clone_into(&mut self.legend.start);
        self
    }

    /// The same reader, with these symbols for goals in place of the usual ones.
    pub fn with_goal_mark(mut self, symbols: &str) -> Self {
        symbols.clone_into(&mut self.legend.goals);
        self
    }

    /// The same reader, which passes over so many lines, and takes no later line for a size.
    pub fn with_skipped_lines(self, lines: usize) -> Self {
        Self { skipped_lines: Some(lines), ..self }
    }

    /// The same reader, to which the walls in a picture of a maze are light, or dark.
    #[cfg(feature = "image")]
    pub fn with_light_walls(self, are_light: bool) -> Self {
        Self { has_light_walls: Some(are_light), ..self }
    }

    /// Reads a maze, and says if there is a doubt about it.
    ///
    /// # Errors
    ///
    /// As [`Maze::read`].
    pub fn read(&self, source: impl Read) -> Result<(Maze, Option<Doubt>), ReadError> {
        let (maze, doubt) = self.read_any(source)?;
        Ok((maze.try_into()?, doubt))
    }

    /// Reads a maze that may be on a tiling.
    ///
    /// # Errors
    ///
    /// As [`AnyMaze::read`].
    pub fn read_any(&self, source: impl Read) -> Result<(AnyMaze, Option<Doubt>), ReadError> {
        let (maze, doubt) = match decode::read(source, "maze")? {
            Content::Text(text) => return self.parse(&text),
            Content::Maz(bytes) => (micromouse::read_maz(&bytes)?, None),
            #[cfg(feature = "image")]
            Content::Picture(pixels) => super::picture::read(&pixels, self.has_light_walls)?,
        };
        Ok((maze.into(), doubt))
    }

    /// Reads a mask. If its walls are named, they are solid, and all else is open.
    ///
    /// # Errors
    ///
    /// As [`Mask::read`].
    pub fn read_mask(&self, source: impl Read) -> Result<Mask, ReadError> {
        match decode::read(source, "mask")? {
            Content::Text(text) => self.parse_mask(&text),
            Content::Maz(_) => Err(ReadError::Binary("this is a maze, not a mask".to_owned())),
            #[cfg(feature = "image")]
            Content::Picture(pixels) => Ok(pixels.light()?),
        }
    }

    pub(super) fn parse_mask(&self, text: &str) -> Result<Mask, ReadError> {
        mask::read(page::lines(text, self.skipped_lines)?, &self.legend)
    }

    fn parse(&self, text: &str) -> Result<(AnyMaze, Option<Doubt>), ReadError> {
        #[cfg(feature = "json")]
        if let Some(json) = super::json::find(text) {
            return Ok((super::json::read(text, json)?, None));
        }
        let (lines, legend) = (page::lines(text, self.skipped_lines)?, &self.legend);
        if moving_ai::is_map(lines.clone()) {
            return Ok((moving_ai::read(lines)?.into(), None));
        } else if legend.is_empty() && micromouse::is_num(lines.clone()) {
            return Ok((micromouse::read_num(lines)?.into(), None));
        }
        let page = Page::find(lines.clone(), "maze", legend, |symbol| {
            tiles::is_tile(symbol) || glyphs::is_line_art(symbol)
        })?;
        let maze = if legend.names_line_art() || !legend.walls.is_empty() {
            tiles::read(&page, legend)
        } else if underscores::is_drawn_on(&page) {
            underscores::read(&page, legend)
        } else if posts::is_drawn_on(&page) {
            posts::read(&page, legend)
        } else {
            tiles::read(&page, legend)
        }?;
        let doubt = self.doubt(&maze, &page, lines);
        Ok((maze.into(), doubt))
    }

    fn doubt(&self, maze: &Maze, page: &Page, lines: Lines) -> Option<Doubt> {
        let has_pair = |line: &page::Line| {
            !(page.first.number..=page.last.number).contains(&line.number)
                && gridlab_support::numbers(line.text).is_some_and(|numbers| numbers.count() > 1)
        };
        let is_contest = matches!((maze.width(), maze.height()), (16, 16) | (32, 32))
            && !maze.is_tile_map()
            && page.first.text.starts_with(['o', 'O']);
        let doubt = if is_contest {
            Doubt::UnmarkedContest
        } else {
            // One such line is the size.
            lines.filter(has_pair).nth(1).map(|_| Doubt::NumbersIgnored)?
        };
        let mut symbols = page.rows().flat_map(|line| line.symbols());
        symbols.all(|symbol| self.legend.mark(symbol).is_none()).then_some(doubt)
    }
}
