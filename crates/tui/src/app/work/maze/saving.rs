//! Writing the maze in the format that a file's name asks for.

use std::error::Error;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use maze_core::{Drawing, Loss, MazeFormat};

use super::Board;

/// Enough to get past a title to a maze's first wall.
const STYLE_BYTES: u64 = 4096;

impl Board {
    pub(crate) fn write(&self, path: &Path, out: &mut dyn Write) -> Result<(), Box<dyn Error>> {
        let format = match MazeFormat::for_path(path, &**self)? {
            format if format.loss(&**self) == Some(Loss::Sketch) => {
                return Err("for this tiling, end the name in .json, .svg or .png".into());
            }
            MazeFormat::Unicode => posts_of(path),
            format => format,
        };
        Ok(Drawing::new(&**self).write(format, out)?)
    }

    /// Why the file that it was just written to would not open as this maze, if it would not.
    pub(crate) fn loss_in(&self, path: &Path) -> Option<String> {
        Some(MazeFormat::for_path(path, &**self).ok()?.loss(&**self)?.to_string())
    }
}

/// The style of the maze that is about to be replaced, which other programs may depend on.
fn posts_of(path: &Path) -> MazeFormat {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|old| old.take(STYLE_BYTES).read_to_end(&mut start));
    let style = start.windows(3).find_map(|symbols| match symbols {
        b"o--" => Some(MazeFormat::Micromouse),
        b"+--" => Some(MazeFormat::Ascii),
        _ => None,
    });
    style.unwrap_or(MazeFormat::Unicode)
}
