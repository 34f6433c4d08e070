//! Counting live cells.

use super::Grid;

impl Grid<bool> {
    /// The number of live cells.
    pub fn population(&self) -> usize {
        self.iter().filter(|&&live| live).count()
    }

    /// How many of the eight neighbours of `(x, y)` are live.
    ///
    /// # Panics
    ///
    /// If `(x, y)` is outside the grid.
    pub fn live_neighbours(&self, x: usize, y: usize) -> u8 {
        self.neighbourhood(x, y).count(|&live| live) as u8
    }

    /// [`live_neighbours`](Self::live_neighbours) for every cell, far faster than one by one.
    pub fn neighbour_counts(&self) -> Grid<u8> {
        let width = self.width;
        let mut counts = Vec::with_capacity(self.cells.len());
        // Sums of three cells, one above another, with a column more for each edge.
        let mut columns = vec![0_u8; width + 2];
        let dead = vec![false; width];
        for (y, row) in self.rows().enumerate() {
            let [above, below] = [-1, 1].map(|dy| match self.edges.moved(y, dy, self.height) {
                Some(y) => &self.cells[y * width..][..width],
                None => &dead,
            });
            for (((sum, &above), &cell), &below) in
                columns[1..].iter_mut().zip(above).zip(row).zip(below)
            {
                *sum = u8::from(above) + u8::from(cell) + u8::from(below);
            }
            columns[0] = self.edges.moved(0, -1, width).map_or(0, |x| columns[x + 1]);
            columns[width + 1] =
                self.edges.moved(width - 1, 1, width).map_or(0, |x| columns[x + 1]);
            let threes = columns.iter().zip(&columns[1..]).zip(&columns[2..]);
            counts.extend(
                threes
                    .zip(row)
                    .map(|(((west, centre), east), &cell)| west + centre + east - u8::from(cell)),
            );
        }
        Grid::from_vec(width, self.height, counts).with_edges(self.edges)
    }
}
