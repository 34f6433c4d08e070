//! From the bytes of a picture to its pixels, upright and laid on white paper.

use std::fmt::Display;
use std::io::Cursor;

use zune_core::bytestream::ZCursor;
use zune_core::options::DecoderOptions;

use super::pixels::{Colour, Pixels};
use crate::format::ReadError;
use crate::{Error, memory};

const MAX_PIXELS: usize = 1 << 26;

pub(in crate::format) type Decoder = fn(&[u8]) -> Result<Pixels, ReadError>;

/// By the first bytes of a file that is known to be no text.
pub(in crate::format) fn decoder_for(start: &[u8]) -> Option<Decoder> {
    let decoders: [(&[u8], Decoder); 4] =
        [(b"\x89PNG", png), (b"GIF8", gif), (b"\xFF\xD8", jpeg), (b"BM", super::bmp::decode)];
    decoders.into_iter().find(|(magic, _)| start.starts_with(magic)).map(|(_, decoder)| decoder)
}

fn png(bytes: &[u8]) -> Result<Pixels, ReadError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    let size = [reader.info().width, reader.info().height].map(|side| side as usize);
    let mut samples = room_for(size, reader.output_color_type().0.samples())?;
    reader.next_frame(&mut samples).map_err(damaged)?;
    upright(size, &samples, reader.info().exif_metadata.as_deref())
}

fn gif(bytes: &[u8]) -> Result<Pixels, ReadError> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.set_memory_limit(gif::MemoryLimit::Unlimited);
    // The frame then lies within the size, which has a limit.
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let size = [decoder.width(), decoder.height()].map(usize::from);
    let mut samples = room_for(size, 4)?;
    let frame = decoder.read_next_frame().map_err(damaged)?.ok_or_else(|| damaged("no frame"))?;
    let rows = samples.chunks_mut(4 * size[0]).skip(frame.top.into());
    for (row, drawn) in rows.zip(frame.buffer.chunks(4 * usize::from(frame.width.max(1)))) {
        row[4 * usize::from(frame.left)..][..drawn.len()].copy_from_slice(drawn);
    }
    if let Ok(Some(_)) = decoder.next_frame_info() {
        let cause = "this is an animation; save the frame that you mean as a picture";
        return Err(ReadError::Binary(cause.to_owned()));
    }
    upright(size, &samples, None)
}

fn jpeg(bytes: &[u8]) -> Result<Pixels, ReadError> {
    let options = DecoderOptions::default().set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    // The decoder would fill in what the file lacks. Headers may hold a thumbnail with an end of its own.
    let scan = decoder.inner_reader().position().map_or(bytes.len(), |at| at as usize);
    if !bytes.get(scan..).is_some_and(|scan| scan.windows(2).any(|pair| pair == [0xFF, 0xD9])) {
        return Err(damaged("it has no end"));
    }
    let size = decoder.dimensions().unwrap_or_default().into();
    let mut samples = room_for(size, 3)?;
    decoder.decode_into(&mut samples).map_err(damaged)?;
    upright(size, &samples, decoder.exif().map(Vec::as_slice))
}

pub(super) fn damaged(cause: impl Display) -> ReadError {
    let cause = gridlab_support::printable(&cause.to_string());
    ReadError::Binary(format!("the picture is damaged or cut short ({cause:.200})"))
}

pub(super) fn room_for([width, height]: [usize; 2], channels: usize) -> Result<Vec<u8>, ReadError> {
    match width.saturating_mul(height) {
        0 => Err(Error::Empty.into()),
        pixels @ ..=MAX_PIXELS => Ok(memory::filled(0, pixels * channels)?),
        _ => Err(ReadError::Binary(format!(
            "a picture of {width}x{height} is too large for a mask or a maze: the limit is {MAX_PIXELS} pixels"
        ))),
    }
}

/// `samples` has grey or RGB for each pixel, and perhaps its opacity.
pub(super) fn upright(
    stored: [usize; 2],
    samples: &[u8],
    exif: Option<&[u8]>,
) -> Result<Pixels, ReadError> {
    let on_white = |colour: Colour, opacity: u8| {
        colour.map(|channel| !((u16::from(!channel) * u16::from(opacity) / 255) as u8))
    };
    let (channels, orientation) =
        (samples.len() / (stored[0] * stored[1]), exif.and_then(orientation).unwrap_or(1));
    let (is_transposed, [right, bottom]) =
        (matches!(orientation, 5..=8), stored.map(|side| side - 1));
    let size = if is_transposed { [stored[1], stored[0]] } else { stored };
    let mut colours = memory::with_capacity(size[0] * size[1])?;
    for y in 0..size[1] {
        colours.extend((0..size[0]).map(|x| {
            let (x, y) = if is_transposed { (y, x) } else { (x, y) };
            let x = if matches!(orientation, 2 | 3 | 7 | 8) { right - x } else { x };
            let y = if matches!(orientation, 3 | 4 | 6 | 7) { bottom - y } else { y };
            match samples[(y * stored[0] + x) * channels..][..channels] {
                [red, green, blue] => [red, green, blue],
                [red, green, blue, opacity] => on_white([red, green, blue], opacity),
                [grey, opacity] => on_white([grey; 3], opacity),
                ref grey => [grey[0]; 3],
            }
        }));
    }
    Ok(Pixels { size, colours })
}

/// EXIF's number for how a picture is stored. It is a TIFF header, which gives the byte order and
/// the place of a list. That has a count, and then entries of twelve bytes.
fn orientation(exif: &[u8]) -> Option<usize> {
    const TAG: Option<usize> = Some(0x112);
    let number = |at: usize, length: usize| {
        let (bytes, add) =
            (exif.get(at..)?.get(..length)?.iter(), |sum, &it| sum << 8 | usize::from(it));
        Some(if exif[0] == b'M' { bytes.fold(0, add) } else { bytes.rev().fold(0, add) })
    };
    let list = number(4, 4)?;
    let mut entries = (0..number(list, 2)?).map(|index| list + 2 + 12 * index);
    number(entries.find(|&entry| number(entry, 2) == TAG)? + 8, 2)
}
