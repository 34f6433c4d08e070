//! A universe as a PNG, or its run as an animated GIF.

use std::io::Write;

use anyhow::{Context, Result};
use automata_core::{Bounds, Gif, Picture, Universe, Viewport};

use super::watch::run_through;

/// Beyond these many pixels a side, a pixel stands for a square of cells unless a scale is given.
const MAX_PNG_SIDE: usize = 4096;
const MAX_GIF_SIDE: usize = 1024;

/// What a picture shows, and how large.
#[derive(clap::Args)]
pub(super) struct Framing {
    /// Show only these cells in a picture: the left, the top, the width and the height. Where a pixel
    /// stands for several cells, they are widened to whole pixels
    #[arg(long, value_name = "X,Y,W,H", requires = "output", allow_hyphen_values = true, value_parser = parse_crop)]
    crop: Option<Bounds>,
    /// Pixels to the side of a cell in a picture, such as 8, or 1/4 for a pixel to 4x4 cells
    /// [default: to suit]
    #[arg(long, value_name = "N", requires = "output", value_parser = Scale::parse)]
    scale: Option<Scale>,
}

#[derive(Clone, Copy)]
struct Scale {
    pixels: usize,
    zoom: u32,
}

impl Scale {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let scale = match text.trim().strip_prefix("1/") {
            Some(cells) => {
                let cells = super::values::generations::<u64>(cells)
                    .ok()
                    .filter(|cells| cells.is_power_of_two());
                cells.map(|cells| Self { pixels: 1, zoom: cells.ilog2() })
            }
            None => text
                .trim()
                .parse()
                .ok()
                .filter(|&pixels| pixels > 0)
                .map(|pixels| Self { pixels, zoom: 0 }),
        };
        scale.ok_or("expected a number of pixels such as 8, or one over a power of two such as 1/4")
    }
}

fn parse_crop(text: &str) -> Result<Bounds, &'static str> {
    let numbers: Option<Vec<i64>> =
        text.split([',', 'x']).map(|part| part.trim().parse().ok()).collect();
    let Some(&[left, top, width @ 1..=i64::MAX, height @ 1..=i64::MAX]) = numbers.as_deref() else {
        return Err(
            "expected the left, the top, and a width and height of 1 or more, such as -10,-10,64,48",
        );
    };
    Ok(Bounds::between(
        (left, top),
        (left.saturating_add(width - 1), top.saturating_add(height - 1)),
    ))
}

/// The rectangle that a picture has to show.
#[derive(Default)]
pub(super) struct Extent(Option<Bounds>);

impl Extent {
    /// Takes in the universe's cells, and the whole of its grid if that is small.
    pub(super) fn include(&mut self, universe: &Universe) {
        let more = small_grid(universe).or_else(|| universe.bounds());
        self.0 = self.0.into_iter().chain(more).reduce(Bounds::union);
    }
}

fn small_grid(universe: &Universe) -> Option<Bounds> {
    let grid = universe.rule().topology().bounds();
    (grid.width().max(grid.height()) <= MAX_GIF_SIDE as u64).then_some(grid)
}

impl Framing {
    pub(super) fn is_given(&self) -> bool {
        self.crop.is_some() || self.scale.is_some()
    }

    fn viewport(&self, extent: &Extent, max_side: usize) -> Result<Viewport> {
        let bounds = self.crop.or(extent.0).unwrap_or(Bounds::between((0, 0), (0, 0)));
        let Some(Scale { zoom, pixels }) = self.scale else {
            return Ok(Viewport::fitting(bounds, max_side, max_side));
        };
        let [width, height] = [(bounds.left(), bounds.right()), (bounds.top(), bounds.bottom())]
            .map(|(first, last)| (last >> zoom).abs_diff(first >> zoom).saturating_add(1))
            .map(|dots| usize::try_from(dots).unwrap_or(usize::MAX));
        let side = |dots: usize| dots.saturating_add(2 * self.margin()).saturating_mul(pixels);
        Picture::check_size(side(width), side(height))
            .context("choose a smaller --scale, or a --crop")?;
        Ok(Viewport::new(bounds.left(), bounds.top(), width, height).with_zoom(zoom))
    }

    /// Fails if the picture will be too large, whatever the run brings.
    pub(super) fn check(&self, universe: &Universe) -> Result<()> {
        self.viewport(&Extent(small_grid(universe)), MAX_PNG_SIDE).map(drop)
    }

    /// A crop is shown exactly, and anything else with a margin of one cell.
    fn margin(&self) -> usize {
        self.crop.is_none().into()
    }

    fn picture(&self, universe: &Universe, viewport: Viewport) -> Picture {
        let picture = universe.to_picture(viewport).with_margin(self.margin());
        match self.scale {
            Some(scale) => picture.with_scale(scale.pixels),
            None => picture,
        }
    }

    pub(super) fn write_png(
        &self,
        universe: &Universe,
        extent: &Extent,
        file: &mut dyn Write,
    ) -> Result<()> {
        Ok(self.picture(universe, self.viewport(extent, MAX_PNG_SIDE)?).write_png(file)?)
    }

    /// Runs the universe, with a frame now and at each of `stops` that is later.
    pub(super) fn write_gif(
        &self,
        universe: &mut Universe,
        stops: &[u128],
        extent: &Extent,
        file: &mut dyn Write,
    ) -> Result<()> {
        let viewport = self.viewport(extent, MAX_GIF_SIDE)?;
        let mut gif = Gif::new(file, &self.picture(universe, viewport))?;
        let later = stops.strip_prefix(&[0]).unwrap_or(stops);
        run_through(universe, later, |universe| Ok(gif.add(&self.picture(universe, viewport))?))?;
        Ok(gif.finish()?)
    }
}
