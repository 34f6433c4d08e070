//! A universe as a PNG, or its run as an animated GIF.

use std::io::Write;

use anyhow::Result;
use automata_core::{Bounds, Universe, Viewport};

use super::watch::run_through;

/// Small patterns are magnified up to about this many pixels a side.
const COMFORTABLE_SIDE: usize = 640;
const MAX_CELL_PIXELS: usize = 16;
/// Beyond these many pixels a side, a pixel stands for a square of cells.
const MAX_PNG_SIDE: usize = 4096;
const MAX_GIF_SIDE: usize = 1024;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 6;

/// The rectangle that a picture has to show.
#[derive(Default)]
pub(super) struct Extent(Option<Bounds>);

impl Extent {
    /// Takes in the universe's cells, and the whole of its grid if that is small.
    pub(super) fn include(&mut self, universe: &Universe) {
        let grid = universe.rule().topology().bounds();
        let is_small = grid.width().max(grid.height()) <= MAX_GIF_SIDE as u64;
        let more = if is_small { Some(grid) } else { universe.bounds() };
        self.0 = self.0.into_iter().chain(more).reduce(Bounds::union);
    }
}

/// How cells become pixels.
struct Camera {
    viewport: Viewport,
    cell_pixels: usize,
}

impl Camera {
    fn new(extent: &Extent, max_side: usize) -> Self {
        let viewport = extent.0.map_or(Viewport::new(0, 0, 1, 1), |bounds| {
            Viewport::fitting(bounds, max_side, max_side)
        });
        let longer_side = viewport.width().max(viewport.height());
        Self { viewport, cell_pixels: (COMFORTABLE_SIDE / longer_side).clamp(1, MAX_CELL_PIXELS) }
    }

    /// In pixels, with a margin of one cell.
    fn size(&self) -> [usize; 2] {
        [self.viewport.width(), self.viewport.height()].map(|dots| (dots + 2) * self.cell_pixels)
    }

    /// A state for each pixel. Large cells have a gap between them, so they can be counted.
    fn pixels(&self, universe: &Universe) -> Vec<u8> {
        let ([width, height], side) = (self.size(), self.cell_pixels);
        let filled = side - usize::from(side >= 6);
        let mut pixels = vec![0; width * height];
        for ((x, y), &state) in
            universe.sample(self.viewport).enumerate().filter(|&(_, &state)| state != 0)
        {
            for row in 0..filled {
                pixels[((y + 1) * side + row) * width + (x + 1) * side..][..filled].fill(state);
            }
        }
        pixels
    }
}

/// Dark cells on white; dying ones fade from red to pale yellow.
fn palette(states: u16) -> Vec<u8> {
    let (young, old) = ([214.0, 64.0, 40.0], [250.0, 226.0, 160.0]);
    let dying = (0..states - 2).flat_map(|age| {
        let share = f64::from(age) / f64::from(states.max(4) - 3);
        [0, 1, 2].map(|channel| (young[channel] + (old[channel] - young[channel]) * share) as u8)
    });
    [255, 255, 255, 22, 28, 45].into_iter().chain(dying).collect()
}

pub(super) fn write_png(universe: &Universe, extent: &Extent, file: &mut dyn Write) -> Result<()> {
    let camera = Camera::new(extent, MAX_PNG_SIDE);
    let [width, height] = camera.size().map(|pixels| pixels as u32);
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette(universe.rule().states()));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&camera.pixels(universe))?;
    Ok(writer.finish()?)
}

/// Runs the universe, with a frame at each of `stops`.
pub(super) fn write_gif(
    universe: &mut Universe,
    stops: &[u128],
    extent: &Extent,
    file: &mut dyn Write,
) -> Result<()> {
    let camera = Camera::new(extent, MAX_GIF_SIDE);
    let [width, height] = camera.size().map(|pixels| pixels as u16);
    let mut encoder = gif::Encoder::new(file, width, height, &palette(universe.rule().states()))?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    run_through(universe, stops, |universe| {
        let buffer = camera.pixels(universe).into();
        Ok(encoder.write_frame(&gif::Frame {
            width,
            height,
            delay: FRAME_DELAY,
            buffer,
            ..Default::default()
        })?)
    })?;
    encoder.into_inner()?;
    Ok(())
}
