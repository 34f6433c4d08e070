//! A window onto the plane, at any zoom.

use super::{Bounds, Patch};
use crate::grid::Grid;
use crate::kernel::{Rect, block};

/// A rectangle of dots to fill from a [`Pattern`](crate::Pattern) or a
/// [`Universe`](crate::Universe). At zoom `k`, a dot stands for a square of `2^k` cells a side.
///
/// ```
/// use automata_core::{Pattern, Viewport};
///
/// let glider = Pattern::named("glider")?;
/// assert_eq!(glider.sample(Viewport::new(0, 0, 3, 1)).as_slice(), [0, 1, 0]);
/// assert_eq!(glider.sample(Viewport::new(-4, 0, 3, 1).with_zoom(2)).as_slice(), [0, 1, 0]);
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    left: i64,
    top: i64,
    width: usize,
    height: usize,
    zoom: u32,
}

/// What a dot of several cells shows, if any of them is not dead.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shading {
    One,
    LeastState,
}

impl Viewport {
    /// `width` by `height` dots of one cell each, from the cell `(left, top)`.
    pub fn new(left: i64, top: i64, width: usize, height: usize) -> Self {
        Self { left, top, width, height, zoom: 0 }
    }

    /// The closest view of all of `bounds` in at most `width` by `height` dots, and no larger
    /// than that takes. It has at least two dots a side to choose from.
    pub fn fitting(bounds: Bounds, width: usize, height: usize) -> Self {
        let dots = |first: i64, last: i64, zoom: u32| (last >> zoom).abs_diff(first >> zoom) + 1;
        let size =
            |zoom| (dots(bounds.left, bounds.right, zoom), dots(bounds.top, bounds.bottom, zoom));
        let fits = |&zoom: &u32| {
            size(zoom).0 <= width.max(2) as u64 && size(zoom).1 <= height.max(2) as u64
        };
        let zoom = (0..63).find(fits).unwrap_or(63);
        Self::new(bounds.left, bounds.top, size(zoom).0 as usize, size(zoom).1 as usize)
            .with_zoom(zoom)
    }

    /// The same number of dots, each of `2^zoom` cells a side; `zoom` is capped at 63.
    ///
    /// Dots begin at multiples of their size, so that a picture does not shimmer as it pans. The
    /// first dot is the one that holds the cell `(left, top)`, which are rounded down to suit.
    #[must_use]
    pub fn with_zoom(self, zoom: u32) -> Self {
        let zoom = zoom.min(63);
        Self { left: self.left >> zoom << zoom, top: self.top >> zoom << zoom, zoom, ..self }
    }

    /// The first column of cells in view.
    pub fn left(&self) -> i64 {
        self.left
    }

    /// The first row of cells in view.
    pub fn top(&self) -> i64 {
        self.top
    }

    /// The number of dots across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of dots down.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The base-2 logarithm of a dot's side in cells.
    pub fn zoom(&self) -> u32 {
        self.zoom
    }

    /// The cells in view, if there are any.
    pub(crate) fn area(&self) -> Option<Bounds> {
        let (left, top) = (i128::from(self.left()), i128::from(self.top()));
        let [width, height] = [self.width, self.height].map(|dots| (dots as i128) << self.zoom);
        Bounds::EVERYWHERE.clipped(Rect::sized(width, height).moved(left, top))
    }

    pub(crate) fn blank(&self) -> Grid<u8> {
        Grid::filled(self.width, self.height, 0)
    }

    /// Sets the dot that holds the cell `(x, y)`, if it is in view.
    #[inline]
    pub(crate) fn plot(&self, dots: &mut Grid<u8>, x: i64, y: i64, state: u8) {
        let dot = |at: i64, first: i64| {
            usize::try_from((at >> self.zoom).checked_sub(first >> self.zoom)?).ok()
        };
        if let Some(dot) =
            dot(x, self.left).zip(dot(y, self.top)).and_then(|(x, y)| dots.get_mut(x, y))
        {
            *dot = state;
        }
    }

    pub(crate) fn draw(&self, dots: &mut Grid<u8>, patch: Patch<'_>) {
        let last_in_dot = ((1_u64 << self.zoom) - 1) as i64;
        let Some(area) = self.area() else { return };
        let within = |start: i64, first: i64, last: i64| {
            let from_start = |at: i64| (i128::from(at) - i128::from(start)).clamp(-1, 32);
            from_start(first).max(0) as usize..(from_start(last) + 1).min(32) as usize
        };
        let (columns, rows) =
            (within(patch.left, area.left, area.right), within(patch.top, area.top, area.bottom));
        let (in_view, mut cells) = (((1_u64 << columns.end) - (1 << columns.start)) as u32, 0);
        for y in rows.clone() {
            // Rows of the same dot are drawn as one, and each dot for its first cell alone.
            cells |= block::row(&patch.planes[0], y) & in_view;
            let row = patch.top + y as i64;
            while cells != 0 && (row & last_in_dot == last_in_dot || y + 1 == rows.end) {
                let x = cells.trailing_zeros() as usize;
                let column = patch.left + x as i64;
                self.plot(dots, column, row, if self.zoom == 0 { patch.state(x, y) } else { 1 });
                let next_dot = ((column | last_in_dot).abs_diff(patch.left)).min(31) + 1;
                cells &= (!0_u64 << next_dot) as u32;
            }
        }
    }
}
