//! Masks from text or from a PNG.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use maze_core::{Error, Mask, Maze, ReadError};

use crate::files;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
const MAX_PIXELS: u64 = 1 << 26;

pub(super) fn read(path: &Path) -> Result<Mask> {
    files::read(path, |source| {
        let mut bytes = Vec::new();
        source.take(PNG_SIGNATURE.len() as u64).read_to_end(&mut bytes)?;
        if bytes != PNG_SIGNATURE {
            return Ok(Mask::read(bytes.chain(source))?);
        }
        source.take(Maze::MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= Maze::MAX_FILE_BYTES, ReadError::TooLong);
        from_png(&bytes)
    })
}

/// A cell for each pixel: open where the picture, laid on white paper, is light.
fn from_png(bytes: &[u8]) -> Result<Mask> {
    const DAMAGED: &str = "the PNG is damaged or cut short";
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().context(DAMAGED)?.size();
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_PIXELS,
        "a picture of {width}x{height} is too large for a mask: the limit is {MAX_PIXELS} pixels"
    );

    let mut reader = decoder.read_info().context(DAMAGED)?;
    let size = reader.output_buffer_size().ok_or(Error::OutOfMemory)?;
    let mut samples = Vec::new();
    samples.try_reserve_exact(size).map_err(|_| Error::OutOfMemory)?;
    samples.resize(size, 0);
    let frame = reader.next_frame(&mut samples).context(DAMAGED)?;
    let channels = frame.color_type.samples();
    Ok(Mask::from_fn(frame.width as usize, frame.height as usize, |x, y| {
        is_light(&samples[y * frame.line_size + x * channels..][..channels])
    })?)
}

fn is_light(pixel: &[u8]) -> bool {
    let sample = |index: usize| u32::from(pixel[index]);
    let grey = if pixel.len() < 3 {
        sample(0)
    } else {
        (299 * sample(0) + 587 * sample(1) + 114 * sample(2)) / 1000
    };
    let opacity = if pixel.len().is_multiple_of(2) { sample(pixel.len() - 1) } else { 255 };
    (255 - grey) * opacity < 128 * 255
}
