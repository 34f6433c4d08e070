//! Turning, flipping and cropping. Each keeps the edges and the generation.

use super::Grid;

impl<T: Clone> Grid<T> {
    /// The grid after a quarter turn.
    #[must_use]
    pub fn rotated_clockwise(&self) -> Self {
        self.rearranged(self.height, self.width, |x, y| (y, self.height - 1 - x))
    }

    /// The grid after a quarter turn the other way.
    #[must_use]
    pub fn rotated_anticlockwise(&self) -> Self {
        self.rearranged(self.height, self.width, |x, y| (self.width - 1 - y, x))
    }

    /// The grid with east and west swapped.
    #[must_use]
    pub fn flipped_left_right(&self) -> Self {
        self.rearranged(self.width, self.height, |x, y| (self.width - 1 - x, y))
    }

    /// The grid with north and south swapped.
    #[must_use]
    pub fn flipped_top_bottom(&self) -> Self {
        self.rearranged(self.width, self.height, |x, y| (x, self.height - 1 - y))
    }

    /// The grid with its rows as columns.
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.rearranged(self.height, self.width, |x, y| (y, x))
    }

    /// The `width` by `height` cells from `(left, top)`, or as many of them as are in the grid.
    #[must_use]
    pub fn cropped(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        let width = width.min(self.width.saturating_sub(left));
        let height = height.min(self.height.saturating_sub(top));
        self.rearranged(width, height, |x, y| (left + x, top + y))
    }

    fn rearranged(
        &self,
        width: usize,
        height: usize,
        source: impl Fn(usize, usize) -> (usize, usize),
    ) -> Self {
        Self::from_fn(width, height, |x, y| self[source(x, y)].clone()).in_place_of(self)
    }
}
