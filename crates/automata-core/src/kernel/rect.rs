//! Rectangles for working with, which unlike `Bounds` may be empty or reach past the plane.

/// All four sides are inclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rect {
    pub(crate) left: i128,
    pub(crate) top: i128,
    pub(crate) right: i128,
    pub(crate) bottom: i128,
}

impl Rect {
    /// With its top left at the origin.
    #[inline]
    pub(crate) fn sized(width: i128, height: i128) -> Self {
        Self { left: 0, top: 0, right: width - 1, bottom: height - 1 }
    }

    #[inline]
    pub(crate) fn moved(self, dx: i128, dy: i128) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy }
    }

    /// Larger by `margin` on each side.
    #[inline]
    pub(crate) fn grown(self, margin: i128) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    /// The cells that are in both, if there are any.
    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }
}
