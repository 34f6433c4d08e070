//! Between patterns and grids.

use super::tree::Builder;
use super::{Bounds, Notes, Patch, Pattern, Viewport};
use crate::error::{Error, Limit, Result};
use crate::grid::Grid;
use crate::grid::soup::Soup;
use crate::kernel::{Rect, block};
use crate::life::{BitGrid, RuleSpec};

impl Pattern {
    /// The soup of [`Grid::random`], from (0, 0) and under Conway's rule.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] for more than 2^22 squares of 32x32, which is 65536x65536;
    /// [`Error::OutOfMemory`].
    ///
    /// # Panics
    ///
    /// If `density` is not from 0 to 1.
    pub fn random(width: usize, height: usize, density: f64, seed: u64) -> Result<Self> {
        let blocks = width.div_ceil(block::SIDE).saturating_mul(height.div_ceil(block::SIDE));
        if blocks > Builder::MAX_FILE_BLOCKS {
            return Err(Error::TooLarge(
                Limit::Cells,
                format!(
                    "a soup of {width}x{height} is past the limit of 2^22 squares of 32x32, such as 65536x65536"
                ),
            ));
        }
        let mut soup = Soup::new(density, seed);
        let mut builder = Builder::new(1);
        let mut strip =
            vec![block::EMPTY; if height == 0 { 0 } else { width.div_ceil(block::SIDE) }];
        for top in (0..if width == 0 { 0 } else { height }).step_by(block::SIDE) {
            for y in 0..block::SIDE.min(height - top) {
                for pair in strip.chunks_mut(2) {
                    let word = soup.word();
                    pair.iter_mut()
                        .zip([word, word >> 32])
                        .for_each(|(block, cells)| block::or_row(block, y, cells as u32));
                }
            }
            if let Some(last) = strip.last_mut() {
                let inside =
                    Rect::sized(((width - 1) % block::SIDE + 1) as i128, block::SIDE as i128);
                *last = block::zip(last, &block::mask(inside), |cells, inside| cells & inside);
            }
            for (left, cells) in (0..).step_by(block::SIDE).zip(&mut strip) {
                builder.add(Patch { left, top: top as i64, planes: &[*cells] })?;
                *cells = block::EMPTY;
            }
        }
        Self::framed(builder, width, height)
    }

    fn framed(cells: Builder, width: usize, height: usize) -> Result<Self> {
        let pattern = Self::new(cells.finish()?, RuleSpec::default(), 0, Notes::default());
        pattern.with_frame((width as u64, height as u64))
    }

    /// The cells that land on a grid of this size when the bounds' top left goes to `(x, y)`.
    fn cells_on_grid(
        &self,
        (x, y): (usize, usize),
        (width, height): (usize, usize),
    ) -> impl Iterator<Item = (usize, usize, u8)> {
        let area = self.bounds().and_then(|bounds| {
            let room = Rect::sized(width as i128 - x as i128, height as i128 - y as i128);
            bounds.clipped(room.moved(bounds.left.into(), bounds.top.into()))
        });
        area.into_iter().flat_map(move |area: Bounds| {
            let cells = self.tree.cells(area);
            cells.map(move |(across, down, state)| {
                (
                    x + across.abs_diff(area.left) as usize,
                    y + down.abs_diff(area.top) as usize,
                    state,
                )
            })
        })
    }
}

impl Grid<bool> {
    /// Makes cells live where a pattern's are not dead, with the top left of their bounds at
    /// `(x, y)`. Those that fall outside the grid are left out.
    ///
    /// ```
    /// use automata_core::{Grid, Pattern};
    ///
    /// let mut grid = Grid::filled(20, 20, false);
    /// grid.place(&Pattern::named("glider")?, 2, 2);
    /// assert_eq!(grid.population(), 5);
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    pub fn place(&mut self, pattern: &Pattern, x: usize, y: usize) {
        for (x, y, _) in pattern.cells_on_grid((x, y), (self.width(), self.height())) {
            self[(x, y)] = true;
        }
    }
}

impl Grid<u8> {
    /// Gives cells the states of a pattern's cells that are not dead, with the top left of
    /// their bounds at `(x, y)`. Those that fall outside the grid are left out.
    pub fn place(&mut self, pattern: &Pattern, x: usize, y: usize) {
        for (x, y, state) in pattern.cells_on_grid((x, y), (self.width(), self.height())) {
            self[(x, y)] = state;
        }
    }
}

impl BitGrid {
    /// Makes cells live where a pattern's are not dead, with the top left of their bounds at
    /// `(x, y)`. Those that fall outside the grid are left out.
    pub fn place(&mut self, pattern: &Pattern, x: usize, y: usize) {
        let cells = pattern.cells_on_grid((x, y), (self.width(), self.height()));
        cells.for_each(|(x, y, _)| self.set(x, y, true));
    }

    /// A picture, as [`Pattern::sample`] gives it, in time that depends on the cells in view.
    ///
    /// ```
    /// use automata_core::{BitGrid, Pattern, Viewport};
    ///
    /// let grid = BitGrid::random(100, 70, 0.02, 7);
    /// for zoom in 0..8 {
    ///     let viewport = Viewport::new(-3, 37, 120, 20).with_zoom(zoom);
    ///     assert_eq!(grid.sample(viewport), Pattern::from(&grid).sample(viewport));
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the viewport has more dots than a [`Grid`] can hold.
    pub fn sample(&self, viewport: Viewport) -> Grid<u8> {
        let mut dots = viewport.blank();
        let grid = Rect::sized(self.width() as i128, self.height() as i128);
        let Some(area) = viewport.area().and_then(|area| area.clipped(grid)) else { return dots };
        let blocks = |first: i64, last: i64| {
            (first - first % block::SIDE as i64..=last).step_by(block::SIDE)
        };
        for top in blocks(area.top, area.bottom) {
            for left in blocks(area.left, area.right) {
                viewport.draw(&mut dots, Patch { left, top, planes: &[self.block_at(left, top)] });
            }
        }
        dots
    }
}

/// The live cells, from (0, 0) and under Conway's rule. Panics if memory runs out.
impl From<&BitGrid> for Pattern {
    fn from(grid: &BitGrid) -> Self {
        let mut builder = Builder::new(1);
        let lefts =
            |top| (0..grid.width() as i64).step_by(block::SIDE).map(move |left| (left, top));
        (0..grid.height() as i64)
            .step_by(block::SIDE)
            .flat_map(lefts)
            .try_for_each(|(left, top)| {
                builder.add(Patch { left, top, planes: &[grid.block_at(left, top)] })
            })
            .and_then(|()| Self::framed(builder, grid.width(), grid.height()))
            .expect("no memory for the pattern")
    }
}

/// The live cells, from (0, 0) and under Conway's rule. Panics if memory runs out.
impl From<&Grid<bool>> for Pattern {
    fn from(grid: &Grid<bool>) -> Self {
        Self::from(&BitGrid::from(grid))
    }
}
