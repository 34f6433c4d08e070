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
}

fn on_plane(coordinate: i128) -> i64 {
    coordinate.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

impl Camera {
    /// Centred on the cell `(x, y)`.
    pub const fn new(x: i64, y: i64, zoom: Zoom) -> Self {
        Self { centre: (x, y), zoom }
    }

    /// The closest view of all of `bounds` in `area`, but no closer than [`Zoom::BLOCK`].
    pub fn fitting(bounds: Bounds, area: Rect) -> Self {
        let centred = |zoom: Zoom| {
            let shift = zoom.shift();
            let middle = |first: i64, last: i64| {
                let (first, last) = (i128::from(first), i128::from(last));
                on_plane(((first >> shift) + (last >> shift) + 1) >> 1 << shift)
            };
            Self::new(
                middle(bounds.left(), bounds.right()),
                middle(bounds.top(), bounds.bottom()),
                zoom,
            )
        };
        let mut cameras = (Zoom::BLOCK.0..Zoom::FARTHEST.0).map(Zoom).map(centred);
        cameras.find(|camera| camera.shows(bounds, area)).unwrap_or(centred(Zoom::FARTHEST))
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
        Self::new(
            moved(self.centre.0, across, columns),
            moved(self.centre.1, down, rows),
            self.zoom,
        )
    }

    /// The cell at a place on the screen, if that is within `area`. Of the cells that share a
    /// character, it is the top left one.
    pub fn cell_at(&self, area: Rect, place: impl Into<Position>) -> Option<(i64, i64)> {
        let place = Some(place.into()).filter(|&place| area.contains(place))?;
        let (left, top) = self.first_dot(area);
        let (across, down) = self.zoom.dots((place.x - area.x).into(), (place.y - area.y).into());
        let cell = |dot: i128| on_plane(dot << self.zoom.shift());
        Some((cell(left + across), cell(top + down)))
    }

    /// Whether all of `bounds` is in view in `area`.
    pub fn shows(&self, bounds: Bounds, area: Rect) -> bool {
        let (width, height) = self.zoom.dots(area.width.into(), area.height.into());
        let (left, top) = self.dot_of(area, (bounds.left(), bounds.top()));
        let (right, bottom) = self.dot_of(area, (bounds.right(), bounds.bottom()));
        left >= 0 && top >= 0 && right < width && bottom < height
    }

    /// The dot at the top left of `area`, counted from the plane's origin.
    pub(super) fn first_dot(&self, area: Rect) -> (i128, i128) {
        let (width, height) = self.zoom.dots(area.width.into(), area.height.into());
        let first = |centre: i64, dots: i128| i128::from(centre >> self.zoom.shift()) - dots / 2;
        (first(self.centre.0, width), first(self.centre.1, height))
    }

    /// The dot that holds a cell, counted from the top left of `area`.
    pub(super) fn dot_of(&self, area: Rect, (x, y): (i64, i64)) -> (i128, i128) {
        let (left, top) = self.first_dot(area);
        (i128::from(x >> self.zoom.shift()) - left, i128::from(y >> self.zoom.shift()) - top)
    }
}
