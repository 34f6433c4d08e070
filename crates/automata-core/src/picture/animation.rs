//! [`Gif`].

use std::io::{self, BufWriter, Write};
use std::time::Duration;
use std::{fmt, mem};

use weezl::{BitOrder, LzwStatus};

use super::{Dots, Picture};
use crate::error::{Error, Result};
use crate::grid::Grid;

/// An animation that loops, written a [`Picture`] at a time.
///
/// ```
/// use std::time::Duration;
///
/// use automata_core::{Gif, Pattern, Universe, Viewport};
///
/// let mut universe = Universe::new(&Pattern::named("glider")?)?;
/// let (view, mut file) = (Viewport::new(0, 0, 12, 12), Vec::new());
/// let mut gif = Gif::new(&mut file, &universe.to_picture(view))?.with_delay(Duration::from_millis(200));
/// for _ in 0..8 {
///     universe.advance(4)?;
///     gif.add(&universe.to_picture(view))?;
/// }
/// gif.finish()?;
/// # Ok::<(), automata_core::Error>(())
/// ```
#[must_use = "the last frame is written by `finish`"]
pub struct Gif<W: Write> {
    encoder: gif::Encoder<BufWriter<W>>,
    size: [u16; 2],
    /// The first picture's, which later ones need not repeat.
    palette: Vec<[u8; 3]>,
    /// Held back, so that the delay may still be set.
    latest: Picture,
    /// The frame before it.
    shown: Option<Picture>,
    /// In hundredths of a second.
    delay: u16,
}

impl<W: Write> Gif<W> {
    /// Starts with the first frame, which sets the size. Frames last 60 ms.
    ///
    /// # Errors
    ///
    /// As [`Picture::write_png`].
    pub fn new(writer: W, first: &Picture) -> Result<Self> {
        let (size, palette) = (first.size()?, first.palette.clone());
        let mut encoder =
            gif::Encoder::new(BufWriter::new(writer), size[0], size[1], palette.as_flattened())
                .map_err(from_gif)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(from_gif)?;
        Ok(Self { encoder, size, palette, latest: first.clone(), shown: None, delay: 6 })
    }

    /// Shows the latest frame, and those to come, for this long: in hundredths of a second, and
    /// at least two, as browsers slow anything faster right down.
    pub fn with_delay(mut self, delay: Duration) -> Self {
        self.delay = (delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        self
    }

    /// Adds a frame.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if it is not the size of the first; [`Error::Io`].
    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        let ([width, height], [wide, high]) = (picture.size()?, self.size);
        if [width, height] != self.size {
            return Err(Error::Unsupported(format!(
                "a frame of {width}x{height} pixels does not fit a GIF of {wide}x{high}"
            )));
        }
        self.write_latest()?;
        self.shown = Some(mem::replace(&mut self.latest, picture.clone()));
        Ok(())
    }

    /// Writes the rest of the file.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn finish(mut self) -> Result<()> {
        self.write_latest()?;
        Ok(self.encoder.into_inner().map_err(from_gif)?.flush()?)
    }

    fn write_latest(&mut self) -> Result<()> {
        let dispose = gif::DisposalMethod::Keep;
        let control = gif::ExtensionData::new_control_ext(self.delay, dispose, false, None);
        self.encoder.write_extension(control).map_err(from_gif)?;
        let has_own_palette = self.latest.palette != self.palette;
        let out = self.encoder.get_mut();
        match self.shown.as_ref().and_then(|shown| self.latest.changes_since(shown)) {
            Some((corner, part)) => {
                Ok(write_image(&part, corner, part.size()?, has_own_palette, out)?)
            }
            None => Ok(write_image(&self.latest, [0, 0], self.size, has_own_palette, out)?),
        }
    }
}

impl Picture {
    /// The part that differs from the frame before, and its top left pixel, if only dots differ.
    fn changes_since(&self, before: &Self) -> Option<([u16; 2], Self)> {
        let (Dots::Held(new), Dots::Held(old)) = (&self.dots, &before.dots) else { return None };
        let look = |it: &Self| (it.scale, it.margin, it.has_gaps);
        if look(self) != look(before) || self.palette != before.palette || new.as_slice().is_empty()
        {
            return None;
        }
        let mut changed: Option<[usize; 4]> = None;
        for (y, (new, old)) in
            new.rows().zip(old.rows()).enumerate().filter(|(_, (new, old))| new != old)
        {
            let mut differences = new.iter().zip(old).map(|(new, old)| new != old);
            let (first, last) =
                (differences.clone().position(|it| it)?, differences.rposition(|it| it)?);
            let [left, top, right, _] = changed.unwrap_or([first, y, last, y]);
            changed = Some([left.min(first), top, right.max(last), y]);
        }
        // A frame has at least one pixel.
        let [left, top, right, bottom] = changed.unwrap_or_default();
        let rows: Vec<_> =
            new.rows().take(bottom + 1).skip(top).map(|row| &row[left..=right]).collect();
        let dots = Grid::from_vec(right - left + 1, rows.len(), rows.concat());
        let corner = [left, top].map(|dot| ((self.margin + dot) * self.scale) as u16);
        Some((corner, Self { dots: Dots::Held(dots.into()), margin: 0, ..self.clone() }))
    }
}

/// Sections 20 to 22 of the GIF89a specification. The `gif` crate wants a whole frame in memory,
/// which may be a gigabyte, so this compresses a line at a time.
fn write_image(
    picture: &Picture,
    [left, top]: [u16; 2],
    [width, height]: [u16; 2],
    has_own_palette: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    const IMAGE_SEPARATOR: u8 = 0x2C;
    const HAS_PALETTE: u8 = 0x80;
    const MAX_BLOCK_BYTES: usize = 255;

    out.write_all(&[IMAGE_SEPARATOR])?;
    out.write_all([left, top, width, height].map(u16::to_le_bytes).as_flattened())?;
    let bits = picture.palette.len().next_power_of_two().ilog2().max(2) as u8;
    if has_own_palette {
        let mut palette = picture.palette.clone();
        palette.resize(1 << bits, [0; 3]);
        out.write_all(&[HAS_PALETTE | (bits - 1)])?;
        out.write_all(palette.as_flattened())?;
    } else {
        out.write_all(&[0])?;
    }
    out.write_all(&[bits])?;

    let mut lzw = weezl::encode::Encoder::new(BitOrder::Lsb, bits);
    let (mut block, mut filled) = ([0; MAX_BLOCK_BYTES], 0);
    // Takes in some of the pixels, and says how many and whether the codes are complete.
    let mut compress = |lzw: &mut weezl::encode::Encoder, pixels: &[u8]| {
        let step = lzw.encode_bytes(pixels, &mut block[filled..]);
        let is_done = matches!(step.status.map_err(io::Error::other)?, LzwStatus::Done);
        filled += step.consumed_out;
        if filled == MAX_BLOCK_BYTES || (is_done && filled > 0) {
            out.write_all(&[filled as u8])?;
            out.write_all(&block[..mem::take(&mut filled)])?;
        }
        io::Result::Ok((step.consumed_in, is_done))
    };
    picture.each_line(width.into(), |mut line| {
        while !line.is_empty() {
            line = &line[compress(&mut lzw, line)?.0..];
        }
        Ok(())
    })?;
    lzw.finish();
    while !compress(&mut lzw, &[])?.1 {}
    out.write_all(&[0])
}

impl<W: Write> fmt::Debug for Gif<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gif").field("size", &self.size).finish_non_exhaustive()
    }
}

fn from_gif(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(cause) => cause.into(),
        other => io::Error::other(other).into(),
    }
}
