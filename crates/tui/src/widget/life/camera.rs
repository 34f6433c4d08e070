//! Which cells are where on the screen.

use std::fmt;

use automata_core::Bounds;
use ratatui_core::layout::{Position, Rect};

/// How large a cell is drawn. Each zoom halves the one before, and all have square cells in a
/// font twice as tall as it is wide. Closer zooms sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Zoom(u8);

impl Zoom {
    /// A cell is four columns by two rows.
    pub const BIG: Self = Self(0);
    /// A cell is two columns by one row. This is the default.
    pub const BLOCK: Self = Self(1);
    /// A character holds two cells, one above the other.
    pub const HALF_BLOCK: Self = Self(2);
    /// A character holds two cells by four, as braille dots. Further out, each dot stands for a
    /// square of cells, and shows if any of them is not dead.
    pub const BRAILLE: Self = Self(3);
    /// The whole 64-bit plane in one character.
    const FARTHEST: Self = Self(Self::BRAILLE.0 + 63);

    /// The next zoom in, or the closest.
    #[must_use]
    pub const fn closer(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// The next zoom out, or the farthest.
    #[must_use]
    pub fn farther(self) -> Self {
        Self(self.0 + 1).min(Self::FARTHEST)
    }

    /// The base-2 logarithm of a dot's side in cells.
    pub(crate) fn shift(self) -> u32 {
        self.0.saturating_sub(Self::BRAILLE.0).into()
    }

    /// How many dots so many columns and rows hold, rounded down.
    pub(super) fn dots(self, columns: i128, rows: i128) -> (i128, i128) {
        let level = self.min(Self::BRAILLE).0;
        (columns << level >> 2, rows << level >> 1)
    }
}

impl Default for Zoom {
    fn default() -> Self {
        Self::BLOCK
    }
}

/// Writes the ratio of dots to cells, from `8:1` for [`Zoom::BIG`] through `1:1` for
/// [`Zoom::BRAILLE`] to `1:1024` and `1:2^11`.
impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.shift() {
            0 => format!("{}:1", 8 >> self.0),
            shift @ ..=10 => format!("1:{}", 1 << shift),
            shift => format!("1:2^{shift}"),
        })
    }
}

/// The part of the plane that a [`LifeView`](crate::LifeView) shows: a centre and a [`Zoom`].
///
/// ```
/// use ratatui::layout::Rect;
/// use tui::{Camera, Zoom};
///
/// let area = Rect::new(0, 0, 80, 24);
/// let camera = Camera::new(100, 0, Zoom::BLOCK);
/// assert_eq!(camera.cell_at(area, (40, 12)), Some((100, 0)));
/// assert_eq!(camera.panned(10, -3).centre(), (105, -3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Camera {
    centre: (i64, i64),
    zoom: Zoom,
    has_hexagons: bool,
}

/// How the rows of dots in an area lie. Rows of squares lie straight below one another. Each row of
/// hexagons lies half a cell further left than the one above, or where a dot is too small to be
/// halved, every second row a whole dot.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    zoom: Zoom,
    /// 1 if the area's first row is an odd one of the plane. Absent for squares.
    parity: Option<usize>,
}

impl Rows {
    /// By how many dots this row of the area has been moved left.
    #[inline]
    pub(super) fn slant(self, row: usize) -> usize {
        self.parity.map_or(0, |parity| (row + parity) / 2)
    }

    /// By how many columns it has been moved besides.
    #[inline]
    pub(super) fn stagger(self, row: usize) -> usize {
        let half_a_cell = 2 >> self.zoom.0.min(2);
        self.parity.map_or(0, |parity| (row + parity) % 2 * half_a_cell)
    }

    /// The first of this row's dots in a column of the area.
    #[inline]
    pub(super) fn dot_at(self, column: u16, row: usize) -> usize {
        let level = self.zoom.min(Zoom::BRAILLE).0;
        ((usize::from(column) + self.stagger(row)) << level >> 2) + self.slant(row)
    }
}

fn on_plane(coordinate: i128) -> i64 {
    coordinate.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

impl Camera {
    /// Centred on the cell `(x, y)`.
    pub const fn new(x: i64, y: i64, zoom: Zoom) -> Self {
        Self { centre: (x, y), zoom, has_hexagons: false }
    }

    /// The closest view of all of `bounds` in `area`, but no closer than [`Zoom::BLOCK`].
    pub fn fitting(bounds: Bounds, area: Rect) -> Self {
        Self::default().fitted(bounds, area)
    }

    /// As [`fitting`](Self::fitting), for this camera's squares or hexagons.
    #[must_use]
    pub fn fitted(self, bounds: Bounds, area: Rect) -> Self {
        let centred = |zoom: Zoom| {
            let shift = zoom.shift();
            let middle = |first: i64, last: i64| {
                let (first, last) = (i128::from(first), i128::from(last));
                on_plane(((first >> shift) + (last >> shift) + 1) >> 1 << shift)
            };
            let centre =
                (middle(bounds.left(), bounds.right()), middle(bounds.top(), bounds.bottom()));
            self.centred_on(centre).with_zoom(zoom)
        };
        let mut cameras = (Zoom::BLOCK.0..Zoom::FARTHEST.0).map(Zoom).map(centred);
        cameras.find(|camera| camera.shows(bounds, area)).unwrap_or(centred(Zoom::FARTHEST))
    }

    /// Whether the cells are hexagons, which touch as in [`Neighbours::Hexagonal`]. Each row then
    /// lies half a cell left of the one above, so that a round pattern looks round, and a rectangle
    /// of cells is a parallelogram on the screen.
    ///
    /// [`Neighbours::Hexagonal`]: automata_core::Neighbours::Hexagonal
    #[must_use]
    pub const fn with_hexagons(self, has_hexagons: bool) -> Self {
        Self { has_hexagons, ..self }
    }

    /// Whether the cells are [hexagons](Self::with_hexagons).
    pub const fn has_hexagons(&self) -> bool {
        self.has_hexagons
    }

    pub(crate) const fn centred_on(self, centre: (i64, i64)) -> Self {
        Self { centre, ..self }
    }

    /// At another zoom, with the cell at `place` still there.
    #[cfg(feature = "watch")]
    pub(crate) fn zoomed_about(self, area: Rect, place: Position, zoom: Zoom) -> Self {
        let zoomed = self.with_zoom(zoom);
        let cells = self.cell_at(area, place).zip(zoomed.cell_at(area, place));
        let Some((before, after)) = cells else { return self };
        let moved =
            |centre: i64, before: i64, after| centre.saturating_add(before.saturating_sub(after));
        let (x, y) = self.centre;
        zoomed.centred_on((moved(x, before.0, after.0), moved(y, before.1, after.1)))
    }

    /// The cell in the middle.
    pub const fn centre(&self) -> (i64, i64) {
        self.centre
    }

    /// The zoom.
    pub const fn zoom(&self) -> Zoom {
        self.zoom
    }

    /// The same centre at another zoom.
    #[must_use]
    pub const fn with_zoom(self, zoom: Zoom) -> Self {
        Self { zoom, ..self }
    }

    /// Moved right and down by so many characters, to the cell. It stops at the ends of `i64`.
    #[must_use]
    pub fn panned(self, columns: i32, rows: i32) -> Self {
        let (across, down) =
            self.zoom.dots(columns.unsigned_abs().into(), rows.unsigned_abs().into());
        let moved = |from: i64, dots: i128, way: i32| {
            on_plane(i128::from(from) + i128::from(way.signum()) * (dots << self.zoom.shift()))
        };
        let (shift, y) = (self.zoom.shift(), moved(self.centre.1, down, rows));
        let slant =
            self.slant_of((y >> shift).into()) - self.slant_of((self.centre.1 >> shift).into());
        self.centred_on((moved(moved(self.centre.0, across, columns), slant, 1), y))
    }

    /// The cell at a place on the screen, if that is within `area`. Of the cells that share a
    /// character, it is the top left one.
    pub fn cell_at(&self, area: Rect, place: impl Into<Position>) -> Option<(i64, i64)> {
        let place = Some(place.into()).filter(|&place| area.contains(place))?;
        let (left, top) = self.first_dot(area);
        let down = self.zoom.dots(0, (place.y - area.y).into()).1;
        let across = self.rows(area).dot_at(place.x - area.x, down as usize) as i128;
        let cell = |dot: i128| on_plane(dot << self.zoom.shift());
        Some((cell(left + across), cell(top + down)))
    }

    /// Whether all of `bounds` is in view in `area`.
    pub fn shows(&self, bounds: Bounds, area: Rect) -> bool {
        let height = self.zoom.dots(0, area.height.into()).1;
        [(bounds.right(), bounds.top()), (bounds.left(), bounds.bottom())].into_iter().all(
            |corner| {
                (0..height).contains(&self.dot_of(area, corner).1)
                    && self.overshoot(area, corner) == 0
            },
        )
    }

    /// How many dots a cell lies beyond the right side of `area`, or if negative, the left.
    pub(crate) fn overshoot(&self, area: Rect, cell: (i64, i64)) -> i128 {
        let ((x, y), top) = (self.dot_of(area, cell), self.first_dot(area).1);
        let x = x - (self.slant_of(top + y) - self.slant_of(top));
        // The left side cuts a staggered row's first cell in half.
        let first = i128::from(self.has_hexagons && self.zoom <= Zoom::BLOCK) * ((top + y) & 1);
        (x - first).min(0) + (x + 1 - self.zoom.dots(area.width.into(), 0).0).max(0)
    }

    /// By how many dots this row of the plane's dots is moved left.
    fn slant_of(&self, row: i128) -> i128 {
        if self.has_hexagons { row >> 1 } else { 0 }
    }

    pub(super) fn rows(&self, area: Rect) -> Rows {
        let parity = self.has_hexagons.then(|| (self.first_dot(area).1 & 1) as usize);
        Rows { zoom: self.zoom, parity }
    }

    /// The dot at the top left of `area`, counted from the plane's origin.
    pub(super) fn first_dot(&self, area: Rect) -> (i128, i128) {
        let (width, height) = self.zoom.dots(area.width.into(), area.height.into());
        let [x, y] = [self.centre.0, self.centre.1].map(|at| i128::from(at >> self.zoom.shift()));
        let top = y - height / 2;
        (x - width / 2 - (self.slant_of(y) - self.slant_of(top)), top)
    }

    /// The dot that holds a cell, counted from the [first](Self::first_dot).
    pub(super) fn dot_of(&self, area: Rect, (x, y): (i64, i64)) -> (i128, i128) {
        let (left, top) = self.first_dot(area);
        (i128::from(x >> self.zoom.shift()) - left, i128::from(y >> self.zoom.shift()) - top)
    }
}
