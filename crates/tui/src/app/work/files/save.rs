//! Writing a pattern or a maze, in the format that its name asks for.

use std::error::Error;
use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

use automata_core::{Bounds, Format, Pattern, Viewport};
use gridlab_support::replace_file;

use super::expand;
use crate::app::work::maze::Board;

/// Beyond this many pixels a side, a pixel stands for a square of cells.
const MAX_PNG_SIDE: usize = 4096;

#[expect(clippy::large_enum_variant, reason = "it is passed on only inside a box")]
pub(crate) enum Content {
    /// With the rectangle that a picture is cropped to.
    Pattern(Pattern, Option<Bounds>),
    Maze(Board),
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
    /// A file that holds less than was drawn, such as a picture, leaves the work still to be saved.
    pub(crate) fn holds_less(&self) -> bool {
        match &self.content {
            Content::Maze(maze) => maze.loss_in(&expand(&self.name)).is_some(),
            Content::Pattern(..) => extension(Path::new(&self.name)) == "png",
        }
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
    write_file(&save.content, &path).map_err(|cause| failed(cause.to_string()))?;
    Ok(match (&save.content, format_of(&path)) {
        (Content::Pattern(pattern, _), Some(format)) => pattern.caveats(format),
        (Content::Maze(maze), _) => maze.loss_in(&path).into_iter().collect(),
        _ => Vec::new(),
    })
}

pub(super) fn write_file(content: &Content, path: &Path) -> Result<(), Box<dyn Error>> {
    replace_file(path, |file| {
        let mut out = BufWriter::new(file);
        encode(content, path, &mut out)?;
        Ok(out.flush()?)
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
        Content::Maze(maze) => maze.write(path, out)?,
    }
    Ok(())
}
