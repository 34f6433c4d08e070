//! The maze that each of our PNGs carries, so that it reads back exactly, however it is drawn.
//!
//! It is in a private chunk: a byte for the version, and then the maze as text or JSON, packed
//! with zlib. The capital at the end of the chunk's name tells an editor that changes the picture
//! to drop the chunk, where it would copy a text chunk. The pixels are then read in its place.

use std::io::{self, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use gridlab_support::read_text;

use crate::{Drawing, Maze, MazeKind, TextFormat};

pub(crate) const CHUNK: [u8; 4] = *b"maZE";
const VERSION: u8 = 1;
/// The text of a larger maze would be too long to read.
const MAX_CELLS: usize = 1 << 24;

/// The chunk's data, if the maze can have one.
pub(crate) fn write(maze: MazeKind) -> io::Result<Option<Vec<u8>>> {
    let mut packed = ZlibEncoder::new(vec![VERSION], Compression::fast());
    let mut out = io::BufWriter::new(&mut packed);
    match maze {
        MazeKind::Square(maze) if maze.width() * maze.height() <= MAX_CELLS => {
            let format = if maze.is_tile_map() { TextFormat::Tiles } else { TextFormat::Ascii };
            Drawing::new(maze).write_text(format, &mut out)?;
        }
        #[cfg(feature = "json")]
        MazeKind::Graph(maze) => maze.write_json(&mut out)?,
        _ => return Ok(None),
    }
    out.flush()?;
    drop(out);
    packed.finish().map(Some)
}

/// The text in a whole PNG, if it has the chunk in a version that we know.
pub(super) fn read(png: &[u8]) -> Option<String> {
    let (mut rest, mut found) = (png.strip_prefix(b"\x89PNG\r\n\x1a\n")?, None);
    loop {
        // A chunk is its length, its name, its data and a checksum.
        let (length, chunk) = rest.split_first_chunk()?;
        let (name, chunk) = chunk.split_first_chunk()?;
        let (data, after) = chunk.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        match name {
            &CHUNK => found = data.strip_prefix(&[VERSION]),
            b"IEND" => return read_text(ZlibDecoder::new(found?), Maze::MAX_FILE_BYTES).ok(),
            _ => {}
        }
        rest = after.get(4..)?;
    }
}
