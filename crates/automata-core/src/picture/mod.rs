//! Cells as a PNG, and a run as a GIF.

mod animation;
mod dots;
mod palette;

use std::io::{self, Write};

pub use animation::Gif;
use dots::Dots;

use crate::error::{Error, Limit, Result};
use crate::grid::{Grid, Rule};
use crate::life::RuleSpec;
use crate::pattern::{Pattern, Viewport};
use crate::universe::Universe;

/// Small patterns are magnified up to about this many pixels a side.
const COMFORTABLE_SIDE: usize = 640;
const MAX_COMFORTABLE_SCALE: usize = 16;
/// A GIF can have no more; a PNG could, but few viewers open it.
const MAX_SIDE: usize = 65_535;
const MAX_PIXELS: usize = 1 << 30;

/// Cells in up to 256 colours, to write as a PNG or to add to a [`Gif`].
///
/// ```
/// use automata_core::{Pattern, Viewport};
///
/// let mut png = Vec::new(); // or a `File`
/// let glider = Pattern::named("glider")?;
/// glider.to_picture(Viewport::new(0, 0, 3, 3)).with_scale(32).write_png(&mut png)?;
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Places in the palette. Margins and gaps take its first colour.
    dots: Dots,
    palette: Vec<[u8; 3]>,
    scale: usize,
    margin: usize,
    has_gaps: bool,
}

impl Picture {
    fn of_states(dots: Dots, rule: &RuleSpec) -> Self {
        let longer_side = dots.size().into_iter().fold(1, usize::max);
        let scale = (COMFORTABLE_SIDE / longer_side).clamp(1, MAX_COMFORTABLE_SCALE);
        Self { dots, palette: palette::of_rule(rule), scale, margin: 0, has_gaps: true }
    }

    /// The same picture with so many pixels to the side of a cell.
    #[must_use]
    pub fn with_scale(self, scale: usize) -> Self {
        Self { scale, ..self }
    }

    /// The same picture with a border so many cells wide, in the colour of state 0 or of a grid's
    /// first cell.
    #[must_use]
    pub fn with_margin(self, margin: usize) -> Self {
        Self { margin, ..self }
    }

    /// Writes a PNG with a palette.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if there are no pixels; [`Error::TooLarge`] for more than 65,535 a
    /// side or 2^30 in all; [`Error::Io`].
    pub fn write_png(&self, mut writer: impl Write) -> Result<()> {
        let [width, height] = self.size()?;
        let mut encoder = png::Encoder::new(&mut writer, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.as_flattened());
        // With as few bits to a pixel as the palette needs, there is far less to compress.
        let bits = self.palette.len().next_power_of_two().ilog2().next_power_of_two() as u8;
        encoder.set_depth(png::BitDepth::from_u8(bits).expect("a palette has up to 256 colours"));
        // Places in a palette are not amounts, so their differences compress no better.
        encoder.set_filter(png::Filter::NoFilter);
        let mut file = encoder.write_header().map_err(from_png)?;
        let mut stream = file.stream_writer_with_size(1 << 16).map_err(from_png)?;
        let (pixels_a_byte, mut packed) = (usize::from(8 / bits), Vec::new());
        self.each_line(width.into(), |line| {
            let byte = |pixels: &[u8]| {
                let shifted = |(&pixel, at): (&u8, u8)| pixel << (8 - bits * at);
                pixels.iter().zip(1..).map(shifted).sum::<u8>()
            };
            packed.clear();
            packed.extend(line.chunks(pixels_a_byte).map(byte));
            stream.write_all(&packed)
        })?;
        stream.finish().and_then(|()| file.finish()).map_err(from_png)?;
        Ok(writer.flush()?)
    }

    /// In pixels.
    fn size(&self) -> Result<[u16; 2]> {
        let [width, height] = self.dots.size().map(|dots| {
            dots.saturating_add(self.margin.saturating_mul(2)).saturating_mul(self.scale)
        });
        Self::check_size(width, height).map(|()| [width as u16, height as u16])
    }

    /// Checks that a picture of so many pixels can be written, before the work of making it.
    ///
    /// # Errors
    ///
    /// As [`write_png`](Self::write_png).
    pub fn check_size(width: usize, height: usize) -> Result<()> {
        if width == 0 || height == 0 {
            return Err(Error::Unsupported(format!("a picture cannot be {width}x{height} pixels")));
        }
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            return Err(Error::TooLarge(
                Limit::Picture,
                format!(
                    "a picture of {width}x{height} pixels is past the limit of {MAX_SIDE} a side and 2^30 in all"
                ),
            ));
        }
        Ok(())
    }

    /// The lines of pixels, from the top.
    fn each_line(
        &self,
        width: usize,
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        // Large cells have a gap between them, so that they can be counted.
        let filled = self.scale - usize::from(self.has_gaps && self.scale >= 6);
        let (blank, mut line, border) = (vec![0; width], vec![0; width], self.margin * self.scale);
        (0..border).try_for_each(|_| take(&blank))?;
        self.dots.each_row(&mut |row| {
            for (pixels, &dot) in line[border..].chunks_exact_mut(self.scale).zip(row) {
                pixels[..filled].fill(dot);
            }
            (0..self.scale).try_for_each(|at| take(if at < filled { &line } else { &blank }))
        })?;
        (0..border).try_for_each(|_| take(&blank))
    }
}

fn from_png(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(cause) => cause.into(),
        other => io::Error::other(other).into(),
    }
}

impl<T> Grid<T> {
    /// A picture with a pixel a cell, in the red, green and blue that `colour` gives. More than
    /// 256 colours are brought down to that many.
    pub fn to_picture(&self, colour: impl Fn(&T) -> [u8; 3]) -> Picture {
        let (dots, palette) = palette::of_colours(&self.map(colour));
        Picture { dots: Dots::Held(dots.into()), palette, scale: 1, margin: 0, has_gaps: false }
    }

    /// Writes the [picture](Self::to_picture) as a PNG, with `scale` pixels to the side of a cell.
    ///
    /// ```
    /// use automata_core::{Conway, Grid};
    ///
    /// let (mut png, mut gif) = (Vec::new(), Vec::new()); // or each a `File`
    /// let colour = |&live: &bool| if live { [0, 0, 0] } else { [255, 255, 255] };
    /// let mut grid = Grid::random(64, 64, 0.3, 7);
    /// grid.write_png(&mut png, 4, colour)?;
    /// grid.write_gif(&mut gif, 4, colour, &Conway, 10)?;
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Picture::write_png`].
    pub fn write_png(
        &self,
        writer: impl Write,
        scale: usize,
        colour: impl Fn(&T) -> [u8; 3],
    ) -> Result<()> {
        self.to_picture(colour).with_scale(scale).write_png(writer)
    }

    /// Advances the grid, and writes a GIF of it as it is now and after each generation. For other
    /// frames or another speed, use a [`Gif`].
    ///
    /// # Errors
    ///
    /// As [`Picture::write_png`].
    pub fn write_gif<R: Rule<Cell = T> + ?Sized>(
        &mut self,
        writer: impl Write,
        scale: usize,
        colour: impl Fn(&T) -> [u8; 3],
        rule: &R,
        generations: u64,
    ) -> Result<()> {
        let mut gif = Gif::new(writer, &self.to_picture(&colour).with_scale(scale))?;
        for _ in 0..generations {
            self.step(rule);
            gif.add(&self.to_picture(&colour).with_scale(scale))?;
        }
        gif.finish()
    }
}

impl Pattern {
    /// The states in view, in the rule's own colours or else dark on white. A small picture is
    /// magnified, and from six pixels a cell there is a gap between cells.
    pub fn to_picture(&self, viewport: Viewport) -> Picture {
        Picture::of_states(Dots::of_pattern(self, viewport), self.rule())
    }
}

impl Universe {
    /// As [`Pattern::to_picture`].
    ///
    /// # Panics
    ///
    /// If there is memory neither for a copy of the cells nor for a [`Grid`] of the dots.
    pub fn to_picture(&self, viewport: Viewport) -> Picture {
        Picture::of_states(Dots::of_universe(self, viewport), self.rule())
    }
}
