//! The positions around a cell, and the regions that equal cells form.

use super::{Edges, Grid, Neighbours};

impl<T> Grid<T> {
    /// The `(x, y)` of the cells next to `(x, y)`, in reading order.
    ///
    /// They are the cells that a rule sees: fewer by a dead edge, and perhaps one cell twice by
    /// another kind. The iterator does not borrow the grid.
    ///
    /// ```
    /// use automata_core::{Grid, Neighbours};
    ///
    /// let mut grid = Grid::filled(3, 2, 0);
    /// for position in grid.positions_around(0, 0, Neighbours::VonNeumann) {
    ///     grid[position] += 1;
    /// }
    /// assert_eq!(grid.as_slice(), [0, 1, 0, 1, 0, 0]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `(x, y)` is outside the grid.
    pub fn positions_around(
        &self,
        x: usize,
        y: usize,
        neighbours: Neighbours,
    ) -> impl Iterator<Item = (usize, usize)> + use<T> {
        self.index_of((x, y));
        self.around(x, y, neighbours, self.edges)
    }

    /// The cells that a region spreads to. The mirror image of a hexagon is no hexagon, so an edge
    /// that folds back would join cells that do not touch, and only one way.
    fn touching(
        &self,
        x: usize,
        y: usize,
        neighbours: Neighbours,
    ) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let is_false = neighbours == Neighbours::Hexagonal && self.edges.folds_back();
        self.around(x, y, neighbours, if is_false { Edges::Dead } else { self.edges })
    }

    fn around(
        &self,
        x: usize,
        y: usize,
        neighbours: Neighbours,
        edges: Edges,
    ) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let Self { width, height, .. } = *self;
        let moved = move |&(dx, dy)| edges.moved(x, dx, width).zip(edges.moved(y, dy, height));
        neighbours.offsets().iter().filter_map(moved)
    }
}

impl<T: PartialEq> Grid<T> {
    /// The positions that `(x, y)` is joined to through cells equal to it, nearest first and
    /// itself included. On a torus a region goes round the edges.
    ///
    /// # Panics
    ///
    /// If `(x, y)` is outside the grid.
    pub fn region(&self, x: usize, y: usize, neighbours: Neighbours) -> Vec<(usize, usize)> {
        let mut seen = vec![false; self.cells.len()];
        self.spread((x, y), neighbours, &mut seen)
    }

    /// Every [`region`](Self::region), in the reading order of their first cells. To join cells by
    /// some other likeness, [`map`](Self::map) them first.
    ///
    /// ```
    /// use automata_core::{Grid, Neighbours};
    ///
    /// let land: Grid<bool> = "OO.\n..O".parse()?;
    /// let islands = |by| land.regions(by).filter(|region| land[region[0]]).count();
    /// assert_eq!((islands(Neighbours::VonNeumann), islands(Neighbours::Moore)), (2, 1));
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    pub fn regions(&self, neighbours: Neighbours) -> impl Iterator<Item = Vec<(usize, usize)>> {
        let mut seen = vec![false; self.cells.len()];
        let mut positions = self.enumerate().map(|(position, _)| position);
        std::iter::from_fn(move || {
            let first = positions.find(|&position| !seen[self.index_of(position)])?;
            Some(self.spread(first, neighbours, &mut seen))
        })
    }

    /// Sets the [`region`](Self::region) of `(x, y)` to `cell`, and returns how many cells it has.
    ///
    /// # Panics
    ///
    /// If `(x, y)` is outside the grid.
    pub fn flood_fill(&mut self, x: usize, y: usize, neighbours: Neighbours, cell: T) -> usize
    where
        T: Clone,
    {
        if self[(x, y)] == cell {
            return self.region(x, y, neighbours).len();
        }
        // A filled cell no longer matches, so the work is in proportion to the region alone.
        let old = std::mem::replace(&mut self[(x, y)], cell.clone());
        let (mut waiting, mut count) = (vec![(x, y)], 0);
        while let Some((x, y)) = waiting.pop() {
            count += 1;
            for position in self.touching(x, y, neighbours) {
                if self[position] == old {
                    self[position] = cell.clone();
                    waiting.push(position);
                }
            }
        }
        count
    }

    fn spread(
        &self,
        first: (usize, usize),
        neighbours: Neighbours,
        seen: &mut [bool],
    ) -> Vec<(usize, usize)> {
        seen[self.index_of(first)] = true;
        let (mut region, mut done) = (vec![first], 0);
        while let Some(&(x, y)) = region.get(done) {
            done += 1;
            for position in self.touching(x, y, neighbours) {
                let at = self.index_of(position);
                if !seen[at] && self.cells[at] == self[first] {
                    seen[at] = true;
                    region.push(position);
                }
            }
        }
        region
    }
}
