//! From a file to the reader of its format.

use std::io::Read;
use std::str::FromStr;

use gridlab_support::rows::{Page, Spacing, Style, Table, unfolded};
use gridlab_support::{Lines, kind_of_binary, read_text};

use super::alphabet::{Legend, OTHER_FLOORS, OTHER_WALLS};
use super::ends::Mark;
#[cfg(feature = "image")]
use super::picture::{self, Told};
use super::{ReadError, art, cell_lists, glyphs, mask, moving_ai, numbers, require_room, tiles};
use crate::{AnyMaze, Mask, Maze};

/// How the JSON that we write begins. The largest mazes take gigabytes in it, and must open again.
const OWN_JSON: &[u8] = br#"{"format": "gridlab-maze""#;
const MAX_OWN_JSON_BYTES: usize = u32::MAX as usize;

const MAZES: Style = Style {
    what: "maze",
    forms: "posts and walls, underscores and bars, tiles, matrices, MovingAI maps, micromouse \
            .maz and .num, pyamaze's tables, JSON, and pictures",
    is_usual: |it| {
        glyphs::is_solid(it)
            || glyphs::is_floor(it)
            || glyphs::is_line_art(it)
            || Mark::of(it.to_ascii_uppercase()).is_some()
            || [OTHER_WALLS, OTHER_FLOORS].iter().any(|symbols| symbols.contains(it))
    },
    is_comment: |_| false,
    named: &[],
    starts_exactly: false,
};
const MASKS: Style = Style {
    what: "mask",
    forms: "rows of # and ., and pictures",
    is_usual: mask::is_usual,
    ..MAZES
};

impl Maze {
    /// The longest file that is read: 256 MiB. It may not describe more cells than that either.
    /// The JSON that gridlab writes may have 4 GiB.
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
        self.maze_in(Content::of(&mut source, "maze")?)
    }

    /// Reads a mask. If its walls are named, they are solid, and all else is open.
    ///
    /// # Errors
    ///
    /// As [`Mask::read`].
    pub fn read_mask(&self, mut source: impl Read) -> Result<Mask, ReadError> {
        match Content::of(&mut source, "mask")? {
            Content::Text(text) => self.parse_mask(&text),
            Content::Maz(_) => Err(ReadError::Binary("this is a maze, not a mask".to_owned())),
            #[cfg(feature = "image")]
            Content::Picture(bytes, decode) => Ok(decode(&bytes)?.light()?),
        }
    }

    fn maze_in(&self, content: Content) -> Result<AnyMaze, ReadError> {
        match content {
            Content::Text(text) => self.parse(&text),
            Content::Maz(bytes) => Ok(cell_lists::read_maz(&bytes)?.into()),
            #[cfg(feature = "image")]
            Content::Picture(bytes, decode) => {
                let own = super::embedded::read(&bytes).filter(|_| self.told.tile_size.is_none());
                match own.and_then(|text| Self::new().parse(&text).ok()) {
                    Some(maze) => Ok(maze),
                    None => Ok(picture::read(&decode(&bytes)?, self.told)?.into()),
                }
            }
        }
    }

    pub(super) fn parse_mask(&self, text: &str) -> Result<Mask, ReadError> {
        // Where dots are open, blank columns are only spacing.
        let named = &[&*self.legend.walls, if text.contains('.') { "" } else { " " }];
        let style = Style { named, starts_exactly: self.skipped_lines.is_some(), ..MASKS };
        mask::read(&Table::of(&Page::find(self.lines(text)?, &style)?)?, &self.legend.walls)
    }

    fn parse(&self, text: &str) -> Result<AnyMaze, ReadError> {
        #[cfg(feature = "json")]
        if let Some(json) = super::json::find(text) {
            return super::json::read(text, json);
        }
        let lines = self.lines(text)?;
        let (list, earlier) = (unfolded(&lines)?, lines.read_so_far());
        self.parse_squares(list.as_deref().map_or(lines, |it| Lines::new(it).after(earlier)))
            .map(AnyMaze::from)
    }

    fn parse_squares(&self, lines: Lines) -> Result<Maze, ReadError> {
        let legend = &self.legend;
        let named = &[&*legend.walls, &legend.floor, &legend.start, &legend.goals];
        if moving_ai::is_map(lines.clone()) {
            return moving_ai::read(lines);
        } else if named == &[""; 4]
            && let Some(maze) = cell_lists::read_num(lines.clone())
        {
            return maze;
        }
        let style = Style { named, starts_exactly: self.skipped_lines.is_some(), ..MAZES };
        let mut page = Page::find(lines, &style)?;
        if let Some(maze) = cell_lists::read_pyamaze(&page) {
            return maze;
        }
        let art = art::Form::of(&page, legend);
        if art.is_some() {
            page.spacing = Spacing::Packed;
        }
        let table = Table::of(&page)?;
        require_room(&page.first, table.shape.columns.len(), table.shape.height)?;
        legend.require_marks(&table)?;
        let (mut maze, ends) = match art {
            Some(form) => art::read(form, &table, legend)?,
            None => tiles::read(&table, legend)?,
        };
        numbers::explain(&page, &mut maze, ends.are_both_marked() || style.starts_exactly)?;
        Ok(maze)
    }

    fn lines<'a>(&self, text: &'a str) -> Result<Lines<'a>, ReadError> {
        let mut lines = Lines::new(text);
        lines.by_ref().take(self.skipped_lines.unwrap_or(0)).for_each(drop);
        (text.len() <= Maze::MAX_FILE_BYTES).then_some(lines).ok_or(ReadError::TooLong)
    }
}

/// What a source holds, by its first bytes.
enum Content {
    Text(String),
    /// A byte for each cell of a micromouse maze.
    Maz(Vec<u8>),
    #[cfg(feature = "image")]
    Picture(Vec<u8>, picture::Decoder),
}

impl Content {
    /// `what` the file should be is for messages.
    fn of(source: &mut dyn Read, what: &str) -> Result<Self, ReadError> {
        let (mut start, limit) = (Vec::new(), Maze::MAX_FILE_BYTES);
        source.take(cell_lists::MAX_MAZ_BYTES as u64 + 1).read_to_end(&mut start)?;
        if cell_lists::is_maz(&start) {
            return Ok(Self::Maz(start));
        }
        let Some(kind) = kind_of_binary(&start) else {
            let limit = if start.starts_with(OWN_JSON) { MAX_OWN_JSON_BYTES } else { limit };
            return Ok(Self::Text(read_text(start.as_slice().chain(source), limit)?));
        };
        #[cfg(feature = "image")]
        if let Some(decoder) = picture::decoder_for(&start) {
            source.take(limit as u64).read_to_end(&mut start)?;
            return (start.len() <= limit)
                .then_some(Self::Picture(start, decoder))
                .ok_or(ReadError::TooLong);
        }
        let pictures = if cfg!(feature = "image") { "" } else { " with the feature `image`" };
        Err(ReadError::Binary(format!(
            "this is {kind}, and a {what} is read from text, or{pictures} from a PNG, BMP, GIF or JPEG"
        )))
    }
}
