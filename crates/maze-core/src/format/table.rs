//! The formats that a maze is written in, their extensions, and what each cannot hold.

use std::fmt;
use std::io::Write;
use std::path::Path;

use super::contest::MAZ_SIDES;
use crate::names::named;
use crate::{Drawing, Error, Maze, MazeCell, MazeKind, MazeLike, TextFormat, Tiling};

/// Extensions that promise something other than what we would write.
const FOREIGN_EXTENSIONS: [&str; 15] = [
    "bmp", "cells", "csv", "gz", "html", "jpeg", "jpg", "lif", "life", "map", "mc", "pdf", "rle",
    "tiff", "webp",
];

/// A format that [`Drawing::write`] writes.
///
/// ```
/// use maze_core::{Drawing, Generator, Loss, MazeFormat, Wilson};
///
/// let maze = Wilson::new().generate(16, 16, 7)?;
/// let format = MazeFormat::from_path("practice.maz")?.unwrap_or(MazeFormat::keeping(&maze));
/// assert_eq!(format.loss(&maze), Some(Loss::Ends));
/// Drawing::new(&maze).write(format, std::io::sink())?;
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeFormat {
    /// [`TextFormat::Unicode`].
    Unicode,
    /// [`TextFormat::Ascii`].
    Ascii,
    /// [`TextFormat::Micromouse`].
    Micromouse,
    /// [`TextFormat::Tiles`].
    Tiles,
    /// A picture as SVG.
    Svg,
    /// A picture as PNG, with the feature `image`.
    Png,
    /// A picture as GIF, with the feature `image`.
    Gif,
    /// A list of cells, with the feature `json`. It holds any maze.
    Json,
    /// A micromouse contest's walls, a byte a cell.
    Maz,
    /// A micromouse contest's walls, a line a cell.
    Num,
}

named!(MazeFormat, "format", {
    Unicode => "unicode",
    Ascii => "ascii",
    Micromouse => "micromouse",
    Tiles => "tiles",
    Svg => "svg",
    Png => "png",
    Gif => "gif",
    Json => "json",
    Maz => "maz",
    Num => "num",
});

/// How a file would differ from the maze that is written to it, from [`MazeFormat::loss`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// It is a picture.
    Picture,
    /// It is a sketch of a tiling, which cannot be read back.
    Sketch,
    /// Thin walls become tiles, or a tile map gets thin walls.
    Tiles,
    /// Solid cells become open ones that are walled in.
    SolidCells,
    /// The start and the goals become those of a micromouse contest.
    Ends,
    /// The text may be longer than [`Maze::MAX_FILE_BYTES`], and so too long to be read back.
    Length,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Picture => "a picture may not open as the same maze",
            Self::Sketch => "a tiling as text is a sketch, which cannot be opened again",
            Self::Tiles => "the file does not tell thin walls from walls that are tiles",
            Self::SolidCells => "the file keeps only the walls, and not which cells are solid",
            Self::Length => "the text may pass 256 MiB, which is too long to open again",
            Self::Ends => {
                "the file keeps only the walls: it will run from the bottom left to the centre"
            }
        })
    }
}

impl MazeFormat {
    /// The format that a file's extension names. `.txt` and unknown extensions name none.
    ///
    /// # Errors
    ///
    /// If it is the extension of something else, such as `.jpg`.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let extension = extension(path.as_ref());
        if FOREIGN_EXTENSIONS.contains(&extension.as_str()) {
            return Err(Error::ForeignExtension(extension));
        }
        Ok(extension.parse().ok())
    }

    /// The format in which to write a maze to a file: the one that its extension names; the text
    /// that suits the maze, for `.txt`; or else the one that [keeps](Self::keeping) it.
    ///
    /// # Errors
    ///
    /// As for [`from_path`](Self::from_path).
    pub fn for_path(path: impl AsRef<Path>, maze: &impl MazeLike) -> Result<Self, Error> {
        let usual = match Self::keeping(maze) {
            Self::Json if extension(path.as_ref()) == "txt" => Self::Unicode,
            keeping => keeping,
        };
        Ok(Self::from_path(path)?.unwrap_or(usual))
    }

    /// The plainest format that holds all of a maze: text for squares, and JSON for a tiling.
    pub fn keeping(maze: &impl MazeLike) -> Self {
        match maze.kind() {
            MazeKind::Square(maze) if maze.is_tile_map() => Self::Tiles,
            MazeKind::Square(_) => Self::Unicode,
            MazeKind::Graph(_) => Self::Json,
        }
    }

    /// What a maze would lose in this format, if anything.
    pub fn loss(self, maze: &impl MazeLike) -> Option<Loss> {
        let maze = match (self, maze.kind()) {
            (Self::Json, _) => return None,
            _ if self.is_picture() => return Some(Loss::Picture),
            (_, MazeKind::Graph(_)) => return Some(Loss::Sketch),
            (_, MazeKind::Square(maze)) => maze,
        };
        match self {
            _ if self.most_bytes(maze) > Maze::MAX_FILE_BYTES as u64 => Some(Loss::Length),
            Self::Maz | Self::Num if maze.mask().is_some() => Some(Loss::SolidCells),
            Self::Maz | Self::Num if !maze.has_contest_ends() => Some(Loss::Ends),
            _ => ((self == Self::Tiles) != maze.is_tile_map()).then_some(Loss::Tiles),
        }
    }

    /// The length of the maze's text if every wall stood, since it may not be carved yet.
    fn most_bytes(self, maze: &Maze) -> u64 {
        let (width, height) = (maze.width() as u64 + 1, maze.height() as u64 + 1);
        let bytes_a_cell = match self {
            Self::Tiles if maze.is_tile_map() => 1,
            Self::Tiles => 4,
            Self::Unicode | Self::Num => 18,
            _ => 8,
        };
        width * height * bytes_a_cell
    }

    /// The kind of text, if it draws the maze in text.
    pub fn text(self) -> Option<TextFormat> {
        self.name().parse().ok()
    }

    /// Whether it is a picture, and so has sizes and colours.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Gif)
    }

    /// Whether its bytes would garble a terminal.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Gif | Self::Maz)
    }

    /// Whether it is only for one level of squares.
    pub fn needs_squares(self) -> bool {
        matches!(self, Self::Micromouse | Self::Tiles | Self::Maz | Self::Num)
    }

    pub(super) fn require_room(self, maze: MazeKind) -> Result<(), Error> {
        use MazeKind::{Graph, Square};
        let is_contest = |width, height| width == height && MAZ_SIDES.contains(&width);
        let (limit, instead) = match (self, maze) {
            (_, Graph(_)) if self.needs_squares() => {
                ("is for one level of squares".to_owned(), Self::Json)
            }
            (Self::Unicode | Self::Ascii, Graph(maze))
                if !super::sketch::fits(maze, self == Self::Ascii) =>
            {
                let most = super::sketch::MAX_SIDE;
                (format!("shows a tiling in at most {most} characters a side"), Self::Svg)
            }
            (Self::Maz, Square(maze)) if !is_contest(maze.width(), maze.height()) => {
                let (width, height) = (maze.width(), maze.height());
                (format!("holds 16x16 or 32x32 cells, not {width}x{height}"), Self::Num)
            }
            (Self::Json, Square(maze)) if maze.cell_count() > Tiling::MAX_CELLS => {
                (format!("holds at most {} cells", Tiling::MAX_CELLS), Self::keeping(maze))
            }
            (Self::Png | Self::Gif, _) if !cfg!(feature = "image") => {
                ("needs the feature `image`".to_owned(), Self::Svg)
            }
            (Self::Json, _) if !cfg!(feature = "json") => {
                ("needs the feature `json`".to_owned(), Self::Svg)
            }
            _ => return Ok(()),
        };
        Err(Error::Unwritable { format: self, limit, instead })
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl<C: MazeCell> Drawing<'_, C> {
    /// Checks that it can be written in a format. The walls make no difference, so this can be
    /// asked of a maze that is [not yet carved](crate::Recipe::uncarved).
    ///
    /// # Errors
    ///
    /// If the format is not for a maze of this kind or size.
    pub fn check(&self, format: MazeFormat) -> Result<(), Error> {
        format.require_room(self.maze)?;
        match format {
            #[cfg(feature = "image")]
            MazeFormat::Png => self.png_size().map(drop),
            #[cfg(feature = "image")]
            MazeFormat::Gif => crate::draw::require_small(self.maze),
            _ => Ok(()),
        }
    }

    /// Writes it in any format, with as much of the route and the heat map as that can show.
    ///
    /// # Errors
    ///
    /// As for [`check`](Drawing::check), or if the writer fails or memory runs out.
    pub fn write(&self, format: MazeFormat, mut out: impl Write) -> Result<(), Error> {
        self.check(format)?;
        let out: &mut dyn Write = &mut out;
        Ok(match (format, self.maze) {
            (MazeFormat::Maz, MazeKind::Square(maze)) => maze.write_maz(out),
            (MazeFormat::Num, MazeKind::Square(maze)) => maze.write_num(out),
            #[cfg(feature = "json")]
            (MazeFormat::Json, maze) => maze.to_graph()?.write_json(out),
            #[cfg(feature = "image")]
            (MazeFormat::Png, _) => self.write_png(out),
            #[cfg(feature = "image")]
            (MazeFormat::Gif, _) => self.still()?.write_gif(out),
            _ => match format.text() {
                Some(text) => self.write_text(text, out),
                None => self.write_svg(out),
            },
        }?)
    }
}
