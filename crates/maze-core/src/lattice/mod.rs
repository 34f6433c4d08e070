//! What an algorithm needs of a maze. The square grid and a graph both give it.

mod graph;
mod square;

pub(crate) use graph::{Graph, GraphBuilder};

use crate::bits::Bits;
use crate::memory::{self, Fallible};
use crate::{Error, MazeKind, MazeLike};

/// One of a cell's sides, counted clockwise. On the square grid it is a `Direction`.
pub(crate) type Side = u8;

/// No cell has this side.
pub(crate) const NO_SIDE: Side = Side::MAX;

/// A maze as numbered cells with numbered sides.
pub(crate) trait Lattice: MazeLike + Clone + Send + Sync + 'static {
    /// The side by which a solver is taken to have entered the start.
    const ENTRANCE: Side;

    /// The maze, for work that was begun on one of this kind.
    fn of_kind(maze: MazeKind<'_>) -> &Self;

    fn open_count(&self) -> usize;

    fn is_open_cell(&self, cell: usize) -> bool;

    fn start_cell(&self) -> usize;

    /// In rising order.
    fn goal_cells(&self) -> impl Iterator<Item = usize>;

    fn is_goal_cell(&self, cell: usize) -> bool;

    fn sides(&self, cell: usize) -> Side;

    /// The most sides that any cell has.
    fn most_sides(&self) -> usize;

    /// A number for a side of a cell that no other has, below the count of all sides.
    fn side_number(&self, cell: usize, side: Side) -> usize;

    fn side_count(&self) -> usize;

    /// Whether an open cell lies beyond a side, with or without a wall between.
    fn has_neighbour(&self, cell: usize, side: Side) -> bool;

    /// The cell beyond a side. It means nothing if there is no neighbour.
    fn beside(&self, cell: usize, side: Side) -> usize;

    /// The same side, as the cell beyond it counts it.
    fn facing(&self, cell: usize, side: Side) -> Side;

    fn is_passage(&self, cell: usize, side: Side) -> bool;

    /// There must be a neighbour.
    fn set_side(&mut self, cell: usize, side: Side, is_passage: bool);

    fn passage_count(&self) -> usize;

    /// What someone who knows the outline but has seen no wall takes the maze to be.
    fn without_walls(&self) -> Result<Self, Error>;

    /// [`is_passage`](Self::is_passage) for one cell, for when several sides will be asked about.
    #[inline]
    fn passage_test(&self, cell: usize) -> impl Fn(Side) -> bool {
        move |side| self.is_passage(cell, side)
    }

    /// The sides that are passages, clockwise.
    #[inline]
    fn exit_sides(&self, cell: usize) -> impl Iterator<Item = Side> {
        (0..self.sides(cell)).filter(move |&side| self.is_passage(cell, side))
    }

    #[inline]
    fn exit_count(&self, cell: usize) -> usize {
        (0..self.sides(cell)).map(|side| usize::from(self.is_passage(cell, side))).sum()
    }

    /// The side that leads most nearly north, or inwards in a circle: to the lowest number, if that
    /// is lower than the cell's own. So a walk that keeps to it ends.
    fn northward(&self, cell: usize) -> Option<Side> {
        let lower = (0..self.sides(cell)).filter(|&side| self.beside(cell, side) < cell);
        lower.min_by_key(|&side| self.beside(cell, side))
    }

    /// The side that is so many on from another, clockwise. The cell must have a side.
    #[inline]
    fn turned(&self, cell: usize, side: Side, turns: Side) -> Side {
        ((u32::from(side) + u32::from(turns)) % u32::from(self.sides(cell))) as Side
    }

    /// Appends the item for each side that is wanted. It writes them all and keeps some, because in
    /// a maze no branch could predict which. There should be room for all.
    #[inline(always)]
    fn push_around<T: Copy + Default>(
        &self,
        cell: usize,
        items: &mut Vec<T>,
        mut each: impl FnMut(Side) -> (T, bool),
    ) {
        let (len, sides) = (items.len(), self.sides(cell));
        items.extend(std::iter::repeat_n(T::default(), sides.into()));
        let (slots, mut kept) = (&mut items[len..][..sides.into()], 0);
        for side in 0..sides {
            let (item, is_wanted) = each(side);
            slots[kept] = item;
            kept += usize::from(is_wanted);
        }
        items.truncate(len + kept);
    }

    /// The cells beside a cell, clockwise, with or without walls between.
    fn neighbour_cells(&self, cell: usize) -> impl Iterator<Item = usize> {
        let sides = (0..self.sides(cell)).filter(move |&side| self.has_neighbour(cell, side));
        sides.map(move |side| self.beside(cell, side))
    }
}

/// Visits the cells that are connected to `first`. Every later one adjoins one that came before it.
pub(crate) fn flood<I: Iterator<Item = usize>>(
    first: usize,
    seen: &mut Bits,
    neighbours: impl Fn(usize) -> I,
    mut visit: impl FnMut(usize),
) -> Fallible<()> {
    let mut pending = vec![first as u32];
    seen.set(first, true);
    while let Some(cell) = pending.pop() {
        visit(cell as usize);
        for next in neighbours(cell as usize) {
            if !seen.get(next) {
                seen.set(next, true);
                memory::push(&mut pending, next as u32)?;
            }
        }
    }
    Ok(())
}

/// The connected sets that some cells fall into.
pub(crate) struct Pieces {
    pub(crate) count: usize,
    /// A cell of the first piece, and one of the second.
    pub(crate) firsts: [usize; 2],
    /// A cell of the largest piece; of several, the first.
    pub(crate) largest: usize,
}

impl Pieces {
    /// `cells` are all less than `limit`.
    pub(crate) fn find<I: Iterator<Item = usize>>(
        cells: impl Iterator<Item = usize>,
        limit: usize,
        neighbours: impl Fn(usize) -> I,
    ) -> Fallible<Self> {
        let (mut pieces, mut most) = (Self { count: 0, firsts: [0; 2], largest: 0 }, 0);
        let mut seen = Bits::zeros(limit)?;
        for first in cells {
            if seen.get(first) {
                continue;
            }
            let mut size = 0;
            flood(first, &mut seen, &neighbours, |_| size += 1)?;
            if size > most {
                (pieces.largest, most) = (first, size);
            }
            if let Some(slot) = pieces.firsts.get_mut(pieces.count) {
                *slot = first;
            }
            pieces.count += 1;
        }
        Ok(pieces)
    }
}
