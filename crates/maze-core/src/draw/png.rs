//! Pictures as pixels, and as PNG.

use std::io::{self, Write};

use tiny_skia::{FillRule, IntSize, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::figure::{Batch, Figure, Paint};
use super::picture::Picture;
use super::style::USUAL_PIXELS;
use super::{BackEnd, Drawing, MazePart, Raster};
use crate::format::embedded;
use crate::{Error, MazeCell, MazeKind, memory};

/// A picture of a tiling is held whole, at four bytes a pixel.
const MAX_PIXELS: u64 = 1 << 26;

impl<C: MazeCell> Drawing<'_, C> {
    /// Writes the same picture as [`write_svg`](Drawing::write_svg) as a PNG; of squares, a row at a time.
    /// The file also carries the maze, so that [`AnyMaze::read`](crate::AnyMaze::read) gives it back exactly.
    ///
    /// ```
    /// use maze_core::{Drawing, Generator, Wilson};
    ///
    /// let mut png = Vec::new();
    /// Drawing::new(&Wilson::new().generate(16, 9, 7)?).write_png(&mut png)?;
    /// assert!(png.starts_with(b"\x89PNG"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the writer fails, memory runs out, or as for [`png_size`](Drawing::png_size).
    pub fn write_png(&self, mut out: impl Write) -> io::Result<()> {
        self.back_end().write_png(self.maze, &mut out)
    }

    /// The width and height of its PNG, which do not depend on the walls.
    ///
    /// # Errors
    ///
    /// If a side would have more than [`Raster::MAX_SIDE`] pixels, or a tiling more than 2²⁶ in all.
    pub fn png_size(&self) -> Result<(u32, u32), Error> {
        match self.back_end() {
            BackEnd::Square(drawing) => Picture::new(drawing).size_within(Raster::MAX_SIDE),
            BackEnd::Graph(drawing) => {
                Ok(Figure::new(drawing, USUAL_PIXELS).size_within(MAX_PIXELS)?.dimensions())
            }
        }
    }
}

impl BackEnd<'_> {
    fn write_png(&self, maze: MazeKind, out: &mut dyn Write) -> io::Result<()> {
        let pixmap = match *self {
            Self::Graph(drawing) => {
                let figure = Figure::new(drawing, USUAL_PIXELS);
                let mut pixmap = figure.paper(MAX_PIXELS)?;
                figure.draw(|batch| paint(batch, &mut pixmap))?;
                pixmap
            }
            Self::Square(drawing) => {
                let mut raster = drawing.raster().map_err(io::Error::other)?;
                return encode((raster.width(), raster.height()), maze, out, |rows| {
                    while let Some(row) = raster.next_row() {
                        rows.write_all(row)?;
                    }
                    Ok(())
                });
            }
        };
        encode((pixmap.width(), pixmap.height()), maze, out, |rows| {
            pixmap.data().chunks(4 * pixmap.width() as usize).try_for_each(|row| {
                let row: Vec<_> = row.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
                rows.write_all(row.as_flattened())
            })
        })
    }
}

impl Figure<'_> {
    fn size_within(&self, limit: u64) -> Result<IntSize, Error> {
        let (width, height) = self.size();
        let size = IntSize::from_wh(width as u32, height as u32);
        size.filter(|_| width.saturating_mul(height) <= limit).ok_or(Error::PictureTooLarge {
            width,
            height,
            limit,
        })
    }

    pub(super) fn paper(&self, limit: u64) -> io::Result<Pixmap> {
        let size = self.size_within(limit).map_err(io::Error::other)?;
        let [red, green, blue] = self.colour(MazePart::Paper);
        let count = size.width() as usize * size.height() as usize;
        let paper = memory::filled([red, green, blue, 0xff], count)?.into_flattened();
        Ok(Pixmap::from_vec(paper, size).expect("the paper is of that size"))
    }
}

/// It cannot fail, but [`Figure::draw`] takes what can.
pub(super) fn paint(batch: &Batch, pixmap: &mut Pixmap) -> io::Result<()> {
    let mut path = PathBuilder::new();
    for shape in &batch.shapes {
        path.move_to(shape[0].0 as f32, shape[0].1 as f32);
        shape[1..].iter().for_each(|&(x, y)| path.line_to(x as f32, y as f32));
    }
    let Some(path) = path.finish() else { return Ok(()) };
    let mut ink =
        tiny_skia::Paint { anti_alias: batch.paint != Paint::Floor, ..Default::default() };
    ink.set_color_rgba8(batch.colour[0], batch.colour[1], batch.colour[2], 0xff);
    if let Paint::Stroke(width) = batch.paint {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width as f32, line_cap, line_join, ..Default::default() };
        pixmap.stroke_path(&path, &ink, &stroke, Transform::identity(), None);
    } else {
        pixmap.fill_path(&path, &ink, FillRule::Winding, Transform::identity(), None);
    }
    Ok(())
}

/// `fill` writes the rows, as red, green and blue.
fn encode(
    (width, height): (u32, u32),
    maze: MazeKind,
    out: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = FirstFailure { out, failure: None };
    let mut encoder = png::Encoder::new(&mut out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::Up);
    let encoded = encoder.write_header().and_then(|mut writer| {
        let mut rows = writer.stream_writer_with_size(1 << 16)?;
        fill(&mut rows)?;
        rows.finish()?;
        if let Some(data) = embedded::write(maze)? {
            writer.write_chunk(png::chunk::ChunkType(embedded::CHUNK), &data)?;
        }
        writer.finish()
    });
    out.failure.map_or(encoded.map_err(io::Error::other), Err)?;
    out.out.flush()
}

/// Keeps a writer's first error. The encoder passes on only its text, and a closed pipe has to be
/// known for one.
struct FirstFailure<W> {
    out: W,
    failure: Option<io::Error>,
}

impl<W: Write> Write for FirstFailure<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write_all(bytes).map(|()| bytes.len());
        written.map_err(|failure| self.failure.get_or_insert(failure).kind().into())
    }

    /// It is flushed once, at the end.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
