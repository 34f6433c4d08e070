//! From a file to the reader of its format.

use std::io::Read;
use std::str::FromStr;

use gridlab_support::rows::{Page, Style};
use gridlab_support::{Line, Lines, kind_of_text};

use super::art::Art;
use super::decode::{self, Content};
use super::legend::Legend;
#[cfg(feature = "image")]
use super::picture::{self, Pixels, Told};
use super::{
    ReadError, cell_lists, ends, glyphs, mask, moving_ai, numbers, posts, tiles, underscores,
};
use crate::{AnyMaze, Mask, Maze};

impl Maze {
    /// The longest file that is read: 256 MiB. It may not describe more cells than that either.
    pub const MAX_FILE_BYTES: usize = 1 << 28;

    /// Reads a maze in any of the formats. The content decides which:
    ///
    /// - posts and walls (`+--+`, `o---o` or box-drawing characters), underscores and bars, the
    ///   `.maz` and `.num` files of micromouse contests, and pyamaze's tables, read cell by cell;
    /// - tiles (`#` for walls), matrices of 0 and 1, and MovingAI maps, read as a
    ///   [tile map](Maze::is_tile_map);
    /// - with the feature `json`, what `write_json` writes;
    /// - with the feature `image`, a PNG, BMP, GIF or JPEG picture.
    ///
    /// `S` or `A` marks the start, and `G`, `E` or `F` a goal. Without marks, two gaps in the border
    /// are the ends; otherwise the first and the last open cell are. The line ends,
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
        MazeReader::new().read(source)
    }
}

impl AnyMaze {
    /// Reads a square maze as [`Maze::read`] does, or one on any tiling from JSON or from a PNG
    /// that gridlab drew.
    ///
    /// # Errors
    ///
    /// If the source fails, is too long, or does not hold exactly one whole maze.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        MazeReader::new().read_any(source)
    }
}

/// See [`Maze::read`].
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(MazeReader::new().parse(text)?.try_into()?)
    }
}

/// Reads mazes and masks as [`Maze::read`] and [`Mask::read`] do, with answers to what a file leaves
/// in doubt.
///
/// A file that can be read in two ways is refused. [`ReadError::choices`] then says what would settle
/// it.
///
/// ```
/// use maze_core::{MazeReader, Position};
///
/// let reader = MazeReader::new().with_walls("%").with_start_mark("P").with_goal_mark(".");
/// let maze = reader.read("%%%%%\n%P .%\n%%%%%".as_bytes())?;
/// assert_eq!(maze.goals(), [Position::new(3, 1)]);
/// # Ok::<(), maze_core::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MazeReader {
    legend: Legend,
    skipped_lines: Option<usize>,
    #[cfg(feature = "image")]
    told: Told,
}

/// What a [`MazeReader`] can be told about a file that does not explain itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// Which symbols are [walls](MazeReader::with_walls), floor or marks.
    Symbols,
    /// How many [lines to pass over](MazeReader::with_skipped_lines).
    SkippedLines,
    /// Whether a picture's walls are light.
    WallShade,
    /// How many pixels a picture has for each tile.
    TileSize,
}

impl MazeReader {
    /// A reader that goes by the file alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same reader, to which text is tiles, with each of these symbols a wall. Commas part
    /// symbols of several characters, as in `37,258`.
    pub fn with_walls(mut self, symbols: &str) -> Self {
        symbols.clone_into(&mut self.legend.walls);
        self
    }

    /// The same reader, with further symbols for floor. A space makes every blank column and
    /// every blank line between rows floor.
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

    /// The same reader, which passes over so many lines, and takes no later line for a size, a
    /// heading or the ends.
    pub fn with_skipped_lines(self, lines: usize) -> Self {
        Self { skipped_lines: Some(lines), ..self }
    }

    /// The same reader, to which the walls in a picture of a maze are light, or dark.
    #[cfg(feature = "image")]
    pub fn with_light_walls(self, are_light: bool) -> Self {
        Self { told: Told { has_light_walls: Some(are_light), ..self.told }, ..self }
    }

    /// The same reader, to which a picture is tiles of so many pixels, whatever it shows. With 1,
    /// each pixel is a move, and any margin is floor.
    #[cfg(feature = "image")]
    pub fn with_tile_size(self, pixels: usize) -> Self {
        Self { told: Told { tile_size: Some(pixels), ..self.told }, ..self }
    }

    /// Reads a maze of squares.
    ///
    /// # Errors
    ///
    /// As [`Maze::read`].
    pub fn read(&self, source: impl Read) -> Result<Maze, ReadError> {
        Ok(self.read_any(source)?.try_into()?)
    }

    /// Reads a maze that may be on a tiling.
    ///
    /// # Errors
    ///
    /// As [`AnyMaze::read`].
    pub fn read_any(&self, mut source: impl Read) -> Result<AnyMaze, ReadError> {
        self.maze_in(decode::read(&mut source, "maze")?)
    }

    /// Reads a mask. If its walls are named, they are solid, and all else is open.
    ///
    /// # Errors
    ///
    /// As [`Mask::read`].
    pub fn read_mask(&self, mut source: impl Read) -> Result<Mask, ReadError> {
        match decode::read(&mut source, "mask")? {
            Content::Text(text) => self.parse_mask(&text),
            Content::Maz(_) => Err(ReadError::Binary("this is a maze, not a mask".to_owned())),
            #[cfg(feature = "image")]
            Content::Picture(bytes, format) => Ok(Pixels::decode(&bytes, format, "mask")?.light()?),
        }
    }

    fn maze_in(&self, content: Content) -> Result<AnyMaze, ReadError> {
        match content {
            Content::Text(text) => self.parse(&text),
            Content::Maz(bytes) => Ok(cell_lists::read_maz(&bytes)?.into()),
            #[cfg(feature = "image")]
            Content::Picture(bytes, format) => {
                let own = super::embedded::read(&bytes).filter(|_| self.told.tile_size.is_none());
                let text = own
                    .and_then(|text| gridlab_support::read_text(text, Maze::MAX_FILE_BYTES).ok());
                match text.and_then(|text| Self::new().parse(&text).ok()) {
                    Some(maze) => Ok(maze),
                    None => {
                        Ok(picture::read(&Pixels::decode(&bytes, format, "maze")?, self.told)?
                            .into())
                    }
                }
            }
        }
    }

    pub(super) fn parse_mask(&self, text: &str) -> Result<Mask, ReadError> {
        // Where dots are open, blank columns are only spacing.
        let blanks = if text.contains('.') { "" } else { " " };
        let known = "rows of # and ., and pictures";
        let page = self.page(
            self.lines(text)?,
            "mask",
            mask::is_usual,
            &[&self.legend.walls, blanks],
            known,
        )?;
        mask::read(&page, &self.legend.walls)
    }

    fn parse(&self, text: &str) -> Result<AnyMaze, ReadError> {
        #[cfg(feature = "json")]
        if let Some(json) = super::json::find(text) {
            return super::json::read(text, json);
        }
        let (lines, legend) = (self.lines(text)?, &self.legend);
        if moving_ai::is_map(lines.clone()) {
            return Ok(moving_ai::read(lines)?.into());
        } else if let Some(maze) =
            legend.is_empty().then(|| cell_lists::read_num(lines.clone())).flatten()
        {
            return Ok(maze?.into());
        }
        let known = "posts and walls, underscores and bars, tiles, matrices, MovingAI maps, micromouse \
                     .maz and .num, pyamaze's tables, JSON, and pictures";
        let named = [&*legend.walls, &legend.floor, &legend.start, &legend.goals];
        let page = self.page(lines, "maze", is_usual, &named, known)?;
        if let Some(maze) = cell_lists::read_pyamaze(&page) {
            return Ok(maze?.into());
        }
        let walls = match legend.names_line_art() || !legend.walls.is_empty() {
            false if underscores::is_drawn_on(&page) => {
                Some(underscores::read(&Art::of(&page)?, legend)?)
            }
            false if posts::is_drawn_on(&page) => Some(posts::read(&Art::of(&page)?, legend)?),
            _ => None,
        };
        let (mut maze, is_marked) = match &walls {
            Some(walls) => (walls.to_maze()?, walls.ends.are_both_marked()),
            None => tiles::read(&page, legend)?,
        };
        if walls.is_some_and(|walls| walls.ends.is_empty())
            && page.first.text.starts_with(['o', 'O'])
            && matches!((maze.width(), maze.height()), (16, 16) | (32, 32))
        {
            maze.set_contest_ends()?;
        }
        if self.skipped_lines.is_none() {
            numbers::explain(&page, &mut maze, is_marked)?;
        }
        Ok(maze.into())
    }

    fn lines<'a>(&self, text: &'a str) -> Result<Lines<'a>, ReadError> {
        if text.len() > Maze::MAX_FILE_BYTES {
            return Err(ReadError::TooLong);
        }
        let mut lines = Lines::new(text);
        lines.by_ref().take(self.skipped_lines.unwrap_or(0)).for_each(drop);
        Ok(lines)
    }

    /// `known` lists the forms in which `what` is read.
    fn page<'a>(
        &self,
        lines: Lines<'a>,
        what: &str,
        is_usual: fn(char) -> bool,
        named: &[&str],
        known: &str,
    ) -> Result<Page<'a>, ReadError> {
        let starts_exactly = self.skipped_lines.is_some();
        let style = Style { what, is_usual, is_comment: |_| false, named, starts_exactly };
        Page::find(lines.clone(), &style)?.ok_or_else(|| {
            let fault = match lines.trimmed().find(|line| !line.text.is_empty()) {
                Some(line) => {
                    let kind = kind_of_text(line.text);
                    line.fault(0, format!("this is not a {what}: it looks like {kind}. Those that are read are {known}"))
                }
                None => Line::default().fault(0, format!("there is no {what}: the text is empty")),
            };
            fault.into()
        })
    }
}

/// Whether mazes are often drawn with this character.
fn is_usual(symbol: char) -> bool {
    glyphs::is_solid(symbol)
        || glyphs::is_floor(symbol)
        || glyphs::is_line_art(symbol)
        || ends::is_mark(symbol)
}
