//! The `gridlab-maze` JSON format, which holds a maze on any tiling.

use std::io::Read;

use gridlab_support::{Fault, Lines, is_blank, is_fence};
use serde::Deserialize;

use super::ReadError;
use crate::graph_maze::document::{self, Document, ReadCells};
use crate::{AnyMaze, GraphMaze, MazeLike};

impl GraphMaze {
    /// Reads a maze on any tiling from JSON, or a square one in any format, as [`AnyMaze::read`] does.
    ///
    /// ```
    /// use maze_core::{Generator, GraphMaze, Kruskal, Tiling};
    ///
    /// let maze = Kruskal::new().generate_on(&Tiling::triangle(14, 8)?, 7)?;
    /// let mut json = Vec::new();
    /// maze.write_json(&mut json)?;
    /// assert_eq!(GraphMaze::read(&json[..])?, maze);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the source fails or is too long, or if what it holds is damaged or contradicts itself.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Ok(AnyMaze::read(source)?.kind().to_graph()?)
    }
}

/// The text from the line that opens a JSON object, if one does. A title or a code fence may come
/// before it, if it names our format.
pub(super) fn find(text: &str) -> Option<&str> {
    let (before, _) = text.split_once('{')?;
    let (above, indent) = before.rsplit_once(['\n', '\r']).unwrap_or(("", before));
    let json = &text[before.len()..];
    let has_key = json[1..].trim_start().starts_with('"');
    let is_ours = || above.chars().all(is_blank) || json.contains(document::FORMAT);
    (indent.chars().all(is_blank) && has_key && is_ours()).then_some(json)
}

/// `json` is the end of `text`.
pub(super) fn read(text: &str, json: &str) -> Result<AnyMaze, ReadError> {
    let lines_above = text[..text.len() - json.len()].matches('\n').count();
    let syntax = |error: serde_json::Error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        let cause = match error.is_eof() {
            true => "the JSON is cut short".to_owned(),
            false => format!("not a {} file: {cause:.200}", document::FORMAT),
        };
        let (line, column) = (lines_above + error.line(), error.column().max(1));
        Fault { line, column, cause, remedy: None }.into()
    };
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<Document<ReadCells>>();
    let maze = match values.next().ok_or(crate::Error::Empty)? {
        Ok(document) => document.into_maze()?,
        Err(error) => {
            // A later version need not have the keys of this one.
            if let Ok(Label { format, version }) = serde_json::from_str(json) {
                document::require_known(&format, version)?;
            }
            return Err(syntax(error));
        }
    };
    let rest = &json[values.byte_offset()..];
    let next_line = Lines::new(rest).find(|line| !line.text.is_empty());
    if next_line.is_some_and(|line| !is_fence(line.text)) || rest.contains(document::FORMAT) {
        return Err(crate::Error::Damaged("more follows the end of the JSON object".into()).into());
    }
    Ok(if maze.tiling().is_flat_square() { maze.to_maze()?.into() } else { maze.into() })
}

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}
