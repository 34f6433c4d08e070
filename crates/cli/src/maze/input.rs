//! The maze that a command reads, and the options that say how.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use automata_core::Pattern;
use clap::ValueEnum;
use maze_core::{AnyMaze, Choice, MazeReader, ReadError};

use crate::files;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Shade {
    Dark,
    Light,
}

#[derive(clap::Args)]
pub(super) struct Input {
    /// A maze as text, a matrix, a picture, a MovingAI map, micromouse .maz or .num, or JSON; - is
    /// standard input
    pub(super) file: PathBuf,
    /// The symbols for walls, in a file of tiles; commas part longer ones, as in 37,258
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    walls: Option<String>,
    /// Further symbols for floor
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    floor: Option<String>,
    /// The symbol that marks the start [default: S or A]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    start_mark: Option<String>,
    /// The symbols that mark goals [default: G, E, F or B]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    goal_mark: Option<String>,
    /// Pass over the file's first N lines, and take no later one for a size, a heading or the ends
    #[arg(long, value_name = "N")]
    skip_lines: Option<usize>,
    /// The shade of a picture's walls [default: dark, unless only light ones make a maze]
    #[arg(long, value_name = "SHADE", ignore_case = true)]
    wall_shade: Option<Shade>,
    /// Read a picture as tiles of so many pixels, whatever it shows
    #[arg(long, value_name = "PIXELS", value_parser = crate::options::at_least_one)]
    tile_size: Option<NonZeroUsize>,
}

impl Input {
    pub(super) fn read(&self) -> Result<AnyMaze> {
        files::read_or_advise(
            &self.file,
            |source| self.reader().read_any(source).map_err(with_flags),
            |bytes| {
                let is_pattern = Pattern::read(bytes).is_ok_and(|it| it.population() > 0);
                is_pattern.then_some("It can be read as a Life pattern: try `gridlab life info`.")
            },
        )
    }

    fn reader(&self) -> MazeReader {
        let reader = MazeReader::new()
            .with_walls(self.walls.as_deref().unwrap_or_default())
            .with_floor(self.floor.as_deref().unwrap_or_default())
            .with_start_mark(self.start_mark.as_deref().unwrap_or_default())
            .with_goal_mark(self.goal_mark.as_deref().unwrap_or_default());
        let reader = self.skip_lines.into_iter().fold(reader, MazeReader::with_skipped_lines);
        let reader =
            self.tile_size.into_iter().map(usize::from).fold(reader, MazeReader::with_tile_size);
        let are_light = self.wall_shade.map(|shade| shade == Shade::Light);
        are_light.into_iter().fold(reader, MazeReader::with_light_walls)
    }
}

/// A reader's error, with the flags that may get the file read.
fn with_flags(error: ReadError) -> anyhow::Error {
    let advice = error.choices().iter().filter_map(|choice| match choice {
        Choice::Symbols => Some("--walls, --floor, --start-mark and --goal-mark name the symbols"),
        Choice::SkippedLines => Some("--skip-lines says how many lines come before the maze"),
        Choice::WallShade => Some("--wall-shade says whether the walls are dark or light"),
        Choice::TileSize => Some("--tile-size reads it as tiles of so many pixels"),
        _ => None,
    });
    files::with_advice(error.into(), advice)
}

/// As [`with_flags`], for a mask, of which only the walls can be named.
pub(super) fn with_mask_flags(error: ReadError) -> anyhow::Error {
    let advice =
        error.choices().contains(&Choice::Symbols).then_some("--walls names the solid symbols");
    files::with_advice(error.into(), advice.into_iter())
}
