//! The maze that a command reads, and the options that say how.

use std::path::PathBuf;

use anyhow::Result;
use automata_core::Pattern;
use clap::ValueEnum;
use maze_core::{AnyMaze, Doubt, MazeReader};

use crate::{files, report};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Shade {
    Dark,
    Light,
}

#[derive(clap::Args)]
pub(super) struct Input {
    /// A maze as text, a matrix, a picture, a MovingAI map, micromouse .maz or .num, or JSON; - is
    /// standard input
    file: PathBuf,
    /// The symbols for walls, in a file of tiles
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
    /// Pass over the file's first N lines, and take no later one for a size
    #[arg(long, value_name = "N")]
    skip_lines: Option<usize>,
    /// The shade of a picture's walls [default: dark, unless only light ones make a maze]
    #[arg(long, value_name = "SHADE", ignore_case = true)]
    wall_shade: Option<Shade>,
}

impl Input {
    /// Reads the maze, and warns of any doubt; of one about its ends only if those are wanted.
    pub(super) fn read(&self, ends_are_wanted: bool) -> Result<AnyMaze> {
        let (maze, doubt) = files::read_or_advise(
            &self.file,
            |source| Ok(self.reader().read_any(source)?),
            |bytes| {
                let is_pattern = Pattern::read(bytes).is_ok_and(|it| it.population() > 0);
                is_pattern.then_some("It can be read as a Life pattern: try `gridlab life info`.")
            },
        )?;
        let advice = match doubt {
            Some(Doubt::UnmarkedContest | Doubt::NumbersIgnored) if !ends_are_wanted => None,
            Some(Doubt::UnmarkedContest) => {
                Some("; --mouse solves from the bottom left to the centre")
            }
            Some(Doubt::NumbersIgnored) => Some("; --from and --to give the ends"),
            _ => Some(""),
        };
        if let Some((doubt, advice)) = doubt.zip(advice) {
            report::warn(format_args!("{}: {doubt}{advice}", files::name(&self.file)));
        }
        Ok(maze)
    }

    fn reader(&self) -> MazeReader {
        let reader = MazeReader::new()
            .with_walls(self.walls.as_deref().unwrap_or_default())
            .with_floor(self.floor.as_deref().unwrap_or_default())
            .with_start_mark(self.start_mark.as_deref().unwrap_or_default())
            .with_goal_mark(self.goal_mark.as_deref().unwrap_or_default());
        let reader = self.skip_lines.into_iter().fold(reader, MazeReader::with_skipped_lines);
        let are_light = self.wall_shade.map(|shade| shade == Shade::Light);
        are_light.into_iter().fold(reader, MazeReader::with_light_walls)
    }
}
