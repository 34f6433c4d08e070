//! Counting live cells.

use super::Grid;
use crate::kernel::{self, Frame};

impl Grid<bool> {
    /// The number of live cells.
    pub fn population(&self) -> usize {
        // A sum that fits a byte takes a whole vector of cells at a time.
        let sum =
            |cells: &[bool]| cells.iter().fold(0_u8, |sum, &live| sum.wrapping_add(live.into()));
        let (chunks, rest) = self.as_slice().as_chunks::<128>();
        chunks.iter().map(|cells| usize::from(sum(cells))).sum::<usize>() + usize::from(sum(rest))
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
        let Some(frame) = self.frame() else { return self.narrow_counts() };
        let mut counts = vec![0; self.cells.len()];
        kernel::count_neighbours(frame, &self.cells, &mut counts);
        Grid::from_vec(self.width, self.height, counts).with_edges(self.edges)
    }

    /// For rows that are shorter than a vector. Each is padded with what lies beyond its ends.
    fn narrow_counts(&self) -> Grid<u8> {
        const PADDED: usize = 2 * kernel::MIN_WIDTH;
        let Self { width, height, edges, .. } = *self;
        let mut counts = Vec::with_capacity(self.cells.len());
        if !self.cells.is_empty() {
            let mut padded = Grid::filled(PADDED, height, false).with_edges(edges);
            for (line, row) in padded.rows_mut().zip(self.rows()) {
                line[1..=width].copy_from_slice(row);
                edges.pad(&mut line[..width + 2], 1, width, false);
            }
            padded.neighbour_counts().rows().for_each(|row| counts.extend(&row[1..=width]));
        }
        Grid::from_vec(width, height, counts).with_edges(edges)
    }

    /// The grid as the kernel takes `bool`s, if its rows are long enough for that.
    #[inline]
    pub(crate) fn frame(&self) -> Option<Frame> {
        let Self { width, height, edges, .. } = *self;
        let beyond = |length: usize| {
            Some([edges.moved(0, -1, length)?, edges.moved(length - 1, 1, length)?])
        };
        (width >= kernel::MIN_WIDTH && height > 0).then(|| Frame {
            width,
            height,
            west_and_east: beyond(width),
            above_and_below: beyond(height),
        })
    }
}
