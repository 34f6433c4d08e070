//! [`Gif`].

use std::io::{self, BufWriter, Write};
use std::time::Duration;
use std::{fmt, mem};

use super::Picture;
use crate::error::{Error, Result};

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
        Ok(Self { encoder, size, palette, latest: first.clone(), delay: 6 })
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
        let previous = mem::replace(&mut self.latest, picture.clone());
        self.write(&previous)
    }

    /// Writes the rest of the file.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn finish(mut self) -> Result<()> {
        self.write(&self.latest.clone())?;
        Ok(self.encoder.into_inner().map_err(from_gif)?.flush()?)
    }

    fn write(&mut self, picture: &Picture) -> Result<()> {
        let ([width, height], delay) = (self.size, self.delay);
        let mut pixels = Vec::new();
        pixels
            .try_reserve_exact(usize::from(width) * usize::from(height))
            .map_err(|_| Error::OutOfMemory)?;
        picture.each_line(width.into(), |line| pixels.write_all(line))?;
        let palette = (picture.palette != self.palette).then(|| picture.palette.concat());
        let frame = gif::Frame {
            width,
            height,
            delay,
            palette,
            buffer: pixels.into(),
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(from_gif)
    }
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
