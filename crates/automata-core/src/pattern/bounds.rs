//! Rectangles of the plane.

use crate::error::{Error, Result};
use crate::kernel::Rect;
use crate::life::Topology;

/// No cell is further from the origin than this, which leaves room for the block around it.
pub(crate) const MAX_COORDINATE: i64 = i64::MAX - 255;

/// A rectangle of cells, never empty. `x` grows to the east and `y` to the south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) right: i64,
    pub(crate) bottom: i64,
}

impl Bounds {
    pub(crate) const EVERYWHERE: Self = Self {
        left: -MAX_COORDINATE,
        top: -MAX_COORDINATE,
        right: MAX_COORDINATE,
        bottom: MAX_COORDINATE,
    };

    /// The smallest rectangle with both of these `(x, y)` in it. A corner that is off the plane
    /// moves to its edge.
    ///
    /// ```
    /// let bounds = automata_core::Bounds::between((9, -2), (0, 2));
    /// assert_eq!((bounds.left(), bounds.top(), bounds.width(), bounds.height()), (0, -2, 10, 5));
    /// ```
    pub fn between(corner: (i64, i64), opposite: (i64, i64)) -> Self {
        let on_plane = |at: i64| at.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        let cell = |(x, y)| Self::of_cell((on_plane(x), on_plane(y)));
        cell(corner).union(cell(opposite))
    }

    /// The first column.
    pub fn left(&self) -> i64 {
        self.left
    }

    /// The first row.
    pub fn top(&self) -> i64 {
        self.top
    }

    /// The last column.
    pub fn right(&self) -> i64 {
        self.right
    }

    /// The last row.
    pub fn bottom(&self) -> i64 {
        self.bottom
    }

    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.right.abs_diff(self.left) + 1
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.bottom.abs_diff(self.top) + 1
    }

    /// Whether the cell at `(x, y)` is inside.
    pub fn contains(&self, x: i64, y: i64) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(crate) fn of_cell((x, y): (i64, i64)) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }

    /// Larger by `margin` on each side, which must leave it within `i64`.
    #[inline]
    pub(crate) fn grown(self, margin: i64) -> Self {
        let (left, top) = (self.left - margin, self.top - margin);
        Self { left, top, right: self.right + margin, bottom: self.bottom + margin }
    }

    #[inline]
    pub(crate) fn moved(self, (dx, dy): (i64, i64)) -> Self {
        let (left, top) = (self.left + dx, self.top + dy);
        Self { left, top, right: self.right + dx, bottom: self.bottom + dy }
    }

    #[inline]
    pub(crate) fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The cells that are in both, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }

    /// A rectangle that is not empty, and must be within the plane.
    pub(crate) fn checked(Rect { left, top, right, bottom }: Rect) -> Result<Self> {
        let sides = [left, top, right, bottom];
        if sides.iter().any(|side| side.unsigned_abs() > MAX_COORDINATE as u128) {
            return Err(Error::Overflow);
        }
        let [left, top, right, bottom] = sides.map(|side| side as i64);
        Ok(Self { left, top, right, bottom })
    }

    /// A small rectangle whose sides are counted from `origin`.
    #[inline]
    pub(crate) fn placed(Rect { left, top, right, bottom }: Rect, origin: (i64, i64)) -> Self {
        let [left, top, right, bottom] = [left, top, right, bottom].map(|side| side as i64);
        Self { left, top, right, bottom }.moved(origin)
    }

    /// The part of this that is within a rectangle.
    pub(crate) fn clipped(&self, to: Rect) -> Option<Self> {
        Self::checked(self.seen_from(0, 0).intersection(to)?).ok()
    }

    /// With `(x, y)` as the origin.
    #[inline]
    pub(crate) fn seen_from(&self, x: i64, y: i64) -> Rect {
        let [left, top, right, bottom] =
            [self.left, self.top, self.right, self.bottom].map(i128::from);
        Rect { left, top, right, bottom }.moved(-i128::from(x), -i128::from(y))
    }

    /// The smallest rectangle around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

impl Topology {
    /// Where cells can be. An infinite side reaches as far as coordinates do.
    pub fn bounds(&self) -> Bounds {
        let [(left, right), (top, bottom)] = self
            .spans()
            .map(|(first, last)| (first.max(-MAX_COORDINATE), last.min(MAX_COORDINATE)));
        Bounds { left, top, right, bottom }
    }
}
