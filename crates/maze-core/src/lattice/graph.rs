//! Any graph, with each cell's neighbours listed clockwise.

use std::ops::Range;

use super::Side;
use crate::memory::{self, Fallible};

/// A cell's neighbours are kept as what they add to its number. In a regular tiling nearly every
/// cell then has the list of one just before it, and shares it, so the lists stay in the cache.
pub(crate) struct Graph {
    /// One more than there are cells.
    cells: Vec<Entry>,
    offsets: Vec<i32>,
    most_sides: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    /// How many sides the cells before this one have.
    first_side: u32,
    first_offset: u32,
}

impl Graph {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.cells.len() - 1
    }

    pub(crate) fn most_sides(&self) -> usize {
        self.most_sides
    }

    /// How many sides all the cells have together.
    pub(crate) fn side_count(&self) -> usize {
        self.cells[self.len()].first_side as usize
    }

    /// Where a cell's sides are, among those of all cells.
    #[inline(always)]
    pub(crate) fn side_range(&self, cell: usize) -> Range<usize> {
        self.cells[cell].first_side as usize..self.cells[cell + 1].first_side as usize
    }

    #[inline(always)]
    fn offsets(&self, cell: usize) -> &[i32] {
        &self.offsets[self.cells[cell].first_offset as usize..][..self.side_range(cell).len()]
    }

    #[inline(always)]
    pub(crate) fn neighbours(&self, cell: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.offsets(cell).iter().map(move |&offset| cell.wrapping_add_signed(offset as isize))
    }

    #[inline(always)]
    pub(crate) fn beside(&self, cell: usize, side: Side) -> usize {
        let offset = self.offsets[self.cells[cell].first_offset as usize + usize::from(side)];
        cell.wrapping_add_signed(offset as isize)
    }

    /// The side of `cell` beyond which `other` lies.
    pub(crate) fn side_towards(&self, cell: usize, other: usize) -> Option<Side> {
        self.neighbours(cell).position(|next| next == other).map(|side| side as Side)
    }

    /// Looks at every side, as a search that stopped early would mispredict.
    #[inline(always)]
    pub(crate) fn facing(&self, cell: usize, side: Side) -> Side {
        let sides = self.neighbours(self.beside(cell, side)).enumerate();
        sides.fold(0, |found, (side, next)| {
            std::hint::select_unpredictable(next == cell, side as Side, found)
        })
    }
}

/// Takes the cells in order. Each must be listed once by each of its neighbours.
pub(crate) struct GraphBuilder {
    graph: Graph,
    sides: u32,
    /// The last two lists that were stored, as rows of triangles alternate between two.
    recent: [Range<usize>; 2],
}

impl GraphBuilder {
    pub(crate) fn new(cells: usize) -> Fallible<Self> {
        let cells = memory::with_capacity(cells + 1)?;
        let graph = Graph { cells, offsets: Vec::new(), most_sides: 0 };
        Ok(Self { graph, sides: 0, recent: [0..0, 0..0] })
    }

    #[inline]
    pub(crate) fn push(&mut self, neighbours: &[u32]) -> Fallible<()> {
        let Graph { cells, offsets, most_sides } = &mut self.graph;
        let cell = cells.len() as i32;
        let list = || neighbours.iter().map(|&next| next as i32 - cell);
        let is_same = |known: &&Range<usize>| list().eq(offsets[(*known).clone()].iter().copied());
        let first_offset = match self.recent.iter().find(is_same) {
            Some(known) => known.start,
            None => {
                let first = offsets.len();
                memory::make_room(offsets, neighbours.len())?;
                offsets.extend(list());
                self.recent = [first..offsets.len(), self.recent[0].clone()];
                *most_sides = neighbours.len().max(*most_sides);
                first
            }
        };
        cells.push(Entry { first_side: self.sides, first_offset: first_offset as u32 });
        self.sides += neighbours.len() as u32;
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Graph {
        self.graph.cells.push(Entry { first_side: self.sides, first_offset: 0 });
        self.graph
    }
}
