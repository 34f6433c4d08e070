//! Encoding a picture as PNG.

use std::io::{self, Write};

use anyhow::Result;
use maze_core::Raster;

/// Calls `on_row` with the share of the picture that is done.
pub(super) fn write_png(
    raster: Raster,
    out: &mut dyn Write,
    on_row: impl FnMut(f64),
) -> Result<()> {
    let mut witness = Witness { out, failure: None };
    let encoded = encode(raster, &mut witness, on_row);
    witness.failure.map_or(encoded, |failure| Err(failure.into()))
}

fn encode(mut raster: Raster, out: impl Write, mut on_row: impl FnMut(f64)) -> Result<()> {
    let height = raster.height();
    let mut encoder = png::Encoder::new(out, raster.width(), height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    for y in 0..height {
        stream.write_all(raster.next_row().unwrap_or_default())?;
        on_row(f64::from(y) / f64::from(height));
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// Keeps a writer's first error. The encoder passes on only its text, and a closed pipe has to be
/// known for one.
struct Witness<'a> {
    out: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl Write for Witness<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out
            .write_all(bytes)
            .map(|()| bytes.len())
            .map_err(|failure| self.failure.get_or_insert(failure).kind().into())
    }

    /// The caller flushes.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
