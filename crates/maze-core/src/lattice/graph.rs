//! Any graph, with each cell's neighbours listed clockwise.

use std::ops::Range;

use super::Side;
use crate::memory::{self, Fallible};

/// The cells in a [`Run`].
const RUN: usize = 16;

/// A cell's neighbours are kept as what they add to its number. In a regular tiling nearly every
/// cell then has the list of one just before it, and nearly every run of cells the entries of the
/// run before. Both are shared, so the whole graph stays in the cache.
pub(crate) struct Graph {
    runs: Vec<Run>,
    entries: Vec<Entry>,
    offsets: Vec<i32>,
    cells: usize,
    sides: usize,
    most_sides: usize,
}

#[derive(Clone, Copy)]
struct Run {
    /// How many sides the cells before this run have.
    first_side: u32,
    first_entry: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    first_offset: u32,
    /// How many sides the run's cells before this one have.
    sides_before: u16,
    sides: u16,
}

impl Graph {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.cells
    }

    pub(crate) fn most_sides(&self) -> usize {
        self.most_sides
    }

    /// How many sides all the cells have together.
    pub(crate) fn side_count(&self) -> usize {
        self.sides
    }

    #[inline(always)]
    fn entry(&self, cell: usize) -> Entry {
        self.entries[self.runs[cell / RUN].first_entry as usize + cell % RUN]
    }

    /// Where a cell's sides are, among those of all cells.
    #[inline(always)]
    pub(crate) fn side_range(&self, cell: usize) -> Range<usize> {
        let Entry { sides_before, sides, .. } = self.entry(cell);
        let first = self.runs[cell / RUN].first_side as usize + usize::from(sides_before);
        first..first + usize::from(sides)
    }

    #[inline(always)]
    fn offsets(&self, cell: usize) -> &[i32] {
        let Entry { first_offset, sides, .. } = self.entry(cell);
        &self.offsets[first_offset as usize..][..sides.into()]
    }

    #[inline(always)]
    pub(crate) fn neighbours(&self, cell: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.offsets(cell).iter().map(move |&offset| cell.wrapping_add_signed(offset as isize))
    }

    /// Folds each side and the cell beyond it. For a hexagon, the loop is unrolled.
    #[inline(always)]
    pub(crate) fn fold_sides<T>(
        &self,
        cell: usize,
        first: T,
        mut fold: impl FnMut(T, Side, usize) -> T,
    ) -> T {
        let each = |so_far, (&offset, side): (&i32, Side)| {
            fold(so_far, side, cell.wrapping_add_signed(offset as isize))
        };
        match self.offsets(cell) {
            six @ [_, _, _, _, _, _] => six.iter().zip(0..).fold(first, each),
            offsets => offsets.iter().zip(0..Side::MAX).fold(first, each),
        }
    }

    #[inline(always)]
    pub(crate) fn beside(&self, cell: usize, side: Side) -> usize {
        let offset = self.offsets[self.entry(cell).first_offset as usize + usize::from(side)];
        cell.wrapping_add_signed(offset as isize)
    }

    /// The side of `cell` beyond which `other` lies.
    pub(crate) fn side_towards(&self, cell: usize, other: usize) -> Option<Side> {
        self.neighbours(cell).position(|next| next == other).map(|side| side as Side)
    }

    /// Looks at every side, as a search that stopped early would mispredict.
    #[inline(always)]
    pub(crate) fn facing(&self, cell: usize, side: Side) -> Side {
        self.fold_sides(self.beside(cell, side), 0, |found, side, next| {
            std::hint::select_unpredictable(next == cell, side, found)
        })
    }
}

/// Takes the cells in order. Each must be listed once by each of its neighbours.
pub(crate) struct GraphBuilder {
    graph: Graph,
    /// The last two lists that were stored, as rows of triangles alternate between two.
    recent: [Range<usize>; 2],
}

impl GraphBuilder {
    pub(crate) fn new(cells: usize) -> Fallible<Self> {
        let (runs, entries, offsets) =
            (memory::with_capacity(cells.div_ceil(RUN))?, Vec::new(), Vec::new());
        let graph = Graph { runs, entries, offsets, cells: 0, sides: 0, most_sides: 0 };
        Ok(Self { graph, recent: [0..0, 0..0] })
    }

    #[inline]
    pub(crate) fn push(&mut self, neighbours: &[u32]) -> Fallible<()> {
        let first_offset = self.store_list(neighbours)? as u32;
        let Graph { runs, entries, cells, sides, .. } = &mut self.graph;
        if *cells % RUN == 0 {
            memory::make_room(entries, RUN)?;
            runs.push(Run { first_side: *sides as u32, first_entry: entries.len() as u32 });
        }
        let run = &mut runs[*cells / RUN];
        let sides_before = (*sides - run.first_side as usize) as u16;
        entries.push(Entry { first_offset, sides_before, sides: neighbours.len() as u16 });
        (*cells, *sides) = (*cells + 1, *sides + neighbours.len());
        if *cells % RUN == 0
            && let [.., before, last] = entries.as_chunks::<RUN>().0
            && before == last
        {
            entries.truncate(entries.len() - RUN);
            run.first_entry -= RUN as u32;
        }
        Ok(())
    }

    /// Where the next cell's offsets are.
    #[inline]
    fn store_list(&mut self, neighbours: &[u32]) -> Fallible<usize> {
        let Graph { cells, offsets, most_sides, .. } = &mut self.graph;
        let list = || neighbours.iter().map(|&next| next as i32 - *cells as i32);
        let is_same = |known: &&Range<usize>| list().eq(offsets[(*known).clone()].iter().copied());
        if let Some(known) = self.recent.iter().find(is_same) {
            return Ok(known.start);
        }
        let first = offsets.len();
        memory::make_room(offsets, neighbours.len())?;
        offsets.extend(list());
        self.recent = [first..offsets.len(), self.recent[0].clone()];
        *most_sides = neighbours.len().max(*most_sides);
        Ok(first)
    }

    pub(crate) fn finish(self) -> Graph {
        self.graph
    }
}
