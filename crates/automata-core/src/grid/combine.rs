//! Two grids, cell by cell.

use super::Grid;

impl<T> Grid<T> {
    /// A grid with this one's size, edges and generation, whose cells are made from the cells of
    /// both at the same position.
    ///
    /// ```
    /// use automata_core::Grid;
    ///
    /// let (mut food, eaters) = (Grid::filled(2, 1, 5), Grid::from_vec(2, 1, vec![true, false]));
    /// food.zip_apply(&eaters, |food, &is_there| *food -= i32::from(is_there));
    /// let is_fed = eaters.zip_map(&food, |&is_there, &food| is_there && food > 0);
    /// assert_eq!((food.as_slice(), is_fed.as_slice()), (&[4, 5][..], &[true, false][..]));
    /// ```
    ///
    /// # Panics
    ///
    /// If the grids differ in size.
    #[track_caller]
    pub fn zip_map<U, V>(&self, other: &Grid<U>, mut combine: impl FnMut(&T, &U) -> V) -> Grid<V> {
        self.expect_size_of(other);
        let cells = self.iter().zip(other).map(|(own, other)| combine(own, other)).collect();
        Grid::from_vec(self.width, self.height, cells).in_place_of(self)
    }

    /// Lets `change` alter each cell, given the other grid's cell at the same position.
    ///
    /// # Panics
    ///
    /// If the grids differ in size.
    #[track_caller]
    pub fn zip_apply<U>(&mut self, other: &Grid<U>, mut change: impl FnMut(&mut T, &U)) {
        self.expect_size_of(other);
        self.iter_mut().zip(other).for_each(|(own, other)| change(own, other));
    }

    #[track_caller]
    fn expect_size_of<U>(&self, other: &Grid<U>) {
        let (own, other) = ((self.width, self.height), (other.width, other.height));
        assert!(
            own == other,
            "a grid of {}x{} cannot be combined with one of {}x{}",
            own.0,
            own.1,
            other.0,
            other.1
        );
    }
}
