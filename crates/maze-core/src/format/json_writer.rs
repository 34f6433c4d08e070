//! Writing the `gridlab-maze` JSON format.

use std::io::{self, Write};

use serde::Serialize;

use crate::{GraphMaze, Maze};

impl GraphMaze {
    /// Writes the maze as JSON, a line for each cell.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let (mut out, document) = (io::BufWriter::new(out), self.document());
        write!(out, r#"{{"format": "{}", "version": {}"#, document.format, document.version)?;
        write_key(&mut out, "tiling", Some(document.tiling))?;
        write_key(&mut out, "size", document.size)?;
        write_key(&mut out, "rings", document.rings)?;
        write_key(&mut out, "levels", document.levels)?;
        write_key(&mut out, "stairs", document.stairs)?;
        write_key(&mut out, "tile_map", document.tile_map)?;
        write_key(&mut out, "start", Some(document.start))?;
        write_key(&mut out, "goals", Some(document.goals))?;
        write_key(&mut out, "positions", document.positions)?;
        write_key(&mut out, "bridges", document.bridges)?;
        write_key(&mut out, "centres", document.centres)?;
        write!(out, ",\n \"cells\": [")?;
        for (number, cell) in document.cells.iter().enumerate() {
            out.write_all(if number == 0 { b"\n  " } else { b",\n  " })?;
            serde_json::to_writer(&mut out, &cell)?;
        }
        writeln!(out, "]}}")?;
        out.flush()
    }
}

impl Maze {
    /// Writes the maze as JSON, which [`Maze::read`] reads. See [`GraphMaze::from_maze`].
    ///
    /// # Errors
    ///
    /// If the writer fails, or the size is beyond [`Tiling::MAX_CELLS`](crate::Tiling::MAX_CELLS).
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        GraphMaze::from_maze(self).map_err(io::Error::other)?.write_json(out)
    }
}

fn write_key(out: &mut impl Write, key: &str, value: Option<impl Serialize>) -> io::Result<()> {
    let Some(value) = value else { return Ok(()) };
    write!(out, ",\n \"{key}\": ")?;
    Ok(serde_json::to_writer(out, &value)?)
}
