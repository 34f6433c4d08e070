//! Writing a pattern or a maze, in the format that its name asks for.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use automata_core::{Bounds, Format, Pattern, Viewport};
use gridlab_support::replace_file;
use maze_core::{Drawing, GraphDrawing, TextFormat};

use super::expand;
use crate::app::work::maze::AnyMaze;

/// Enough to get past a title to a maze's first wall.
const STYLE_BYTES: u64 = 4096;
/// Beyond this many pixels a side, a pixel stands for a square of cells.
const MAX_PNG_SIDE: usize = 4096;

#[expect(clippy::large_enum_variant, reason = "it is passed on only inside a box")]
pub(crate) enum Content {
    /// With the rectangle that a picture is cropped to.
    Pattern(Pattern, Option<Bounds>),
    Maze(AnyMaze),
}

pub(crate) struct Save {
    pub(crate) content: Content,
    /// As the user typed it.
    pub(crate) name: String,
    pub(crate) revision: u64,
    pub(crate) may_replace: bool,
    pub(crate) then_quits: bool,
}

impl Save {
    /// A picture cannot be opened again, so the work is still to be saved.
    pub(crate) fn is_a_picture(&self) -> bool {
        matches!(&*extension(Path::new(&self.name)), "png" | "svg")
    }
}

pub(crate) enum SaveError {
    Exists,
    Failed(String),
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn format_of(path: &Path) -> Option<Format> {
    Format::from_path(path).or(path.extension().is_none().then_some(Format::Rle))
}

/// Gives the caveats of the format.
pub(super) fn write(save: &Save) -> Result<Vec<String>, SaveError> {
    let path = expand(&save.name);
    let failed = |cause| SaveError::Failed(format!("cannot save {}: {cause}", save.name));
    match fs::metadata(&path) {
        Ok(old) if !old.is_file() => return Err(failed("it is not a regular file".to_owned())),
        Ok(_) if !save.may_replace => return Err(SaveError::Exists),
        _ => {}
    }
    let written = replace_file(&path, |file| {
        let mut out = BufWriter::new(file);
        encode(&save.content, &path, &mut out)?;
        Ok::<(), Box<dyn Error>>(out.flush()?)
    });
    written.map_err(|cause| failed(cause.to_string()))?;
    Ok(match (&save.content, format_of(&path)) {
        (Content::Pattern(pattern, _), Some(format)) => pattern.caveats(format),
        _ => Vec::new(),
    })
}

fn encode(content: &Content, path: &Path, out: &mut dyn Write) -> Result<(), Box<dyn Error>> {
    let extension = extension(path);
    match content {
        Content::Pattern(pattern, crop) if extension == "png" => {
            let bounds = crop.or(pattern.bounds()).ok_or("there are no cells to show")?;
            let picture = pattern.to_picture(Viewport::fitting(bounds, MAX_PNG_SIDE, MAX_PNG_SIDE));
            picture.with_margin(crop.is_none().into()).write_png(out)?;
        }
        Content::Pattern(pattern, _) => {
            let format =
                format_of(path).ok_or("end the name in .rle, .mc, .cells, .lif, .life or .png")?;
            match extension.as_str() {
                "gz" => pattern.write_gzipped(format, out)?,
                _ => pattern.write(format, out)?,
            }
        }
        Content::Maze(AnyMaze::Square(maze)) => match extension.as_str() {
            "svg" => Drawing::new(maze).write_svg(out)?,
            "png" => Drawing::new(maze).write_png(out)?,
            "json" => maze.write_json(out)?,
            "maz" => maze.write_maz(out)?,
            "num" => maze.write_num(out)?,
            "" | "txt" | "maze" if maze.is_tile_map() => {
                Drawing::new(maze).write_text(TextFormat::Tiles, out)?
            }
            "" | "txt" | "maze" => Drawing::new(maze).write_text(posts_of(path), out)?,
            _ => return Err("end the name in .txt, .json, .maz, .num, .svg or .png".into()),
        },
        Content::Maze(AnyMaze::Graph(maze)) => match extension.as_str() {
            "svg" => GraphDrawing::new(maze).write_svg(out)?,
            "png" => GraphDrawing::new(maze).write_png(out)?,
            "" | "json" => maze.write_json(out)?,
            _ => return Err("for this tiling, end the name in .json, .svg or .png".into()),
        },
    }
    Ok(())
}

/// The style of the maze that is about to be replaced, which other programs may depend on.
fn posts_of(path: &Path) -> TextFormat {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|old| old.take(STYLE_BYTES).read_to_end(&mut start));
    let style = start.windows(3).find_map(|symbols| match symbols {
        b"o--" => Some(TextFormat::Micromouse),
        b"+--" => Some(TextFormat::Ascii),
        _ => None,
    });
    style.unwrap_or(TextFormat::Unicode)
}
