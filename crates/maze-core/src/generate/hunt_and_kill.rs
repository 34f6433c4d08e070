use super::carver::{Carvable, Carver, Carving, Passage, generate_by_carving};
use super::visited::Visited;
use crate::bits::Bits;
use crate::lattice::flood;
use crate::{Dice, Error, memory};

/// Long, winding corridors like the [`Backtracker`](crate::Backtracker)'s, about 9% dead ends,
/// with a shorter solution.
///
/// It carves into unvisited cells for as long as it can, then hunts for the first cell that
/// has an unvisited neighbour, and carves on from there. Each hunt resumes where the last stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HuntAndKill;

impl HuntAndKill {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }
}

generate_by_carving!(HuntAndKill);

impl Carver for HuntAndKill {
    fn begin<L: Carvable>(
        &self,
        walled: &L,
        dice: Dice,
    ) -> Result<impl Carving<L> + use<L>, Error> {
        let (first, cells) = (walled.start_cell(), walled.open_count());
        let mut visited = L::Visited::new(walled)?;
        visited.visit(walled, first);
        let mut order = Vec::new();
        if !walled.is_in_reading_order() {
            order = memory::with_capacity(cells)?;
            let mut seen = Bits::zeros(walled.cell_count())?;
            let neighbours = |cell| walled.neighbour_cells(cell);
            flood(first, &mut seen, neighbours, |cell| order.push(cell as u32))?;
        }
        Ok(Hunter::<L> { visited, dice, cell: first, order, unhunted: 0..cells })
    }
}

struct Hunter<L: Carvable> {
    visited: L::Visited,
    dice: Dice,
    cell: usize,
    /// The order of the hunt, in which each cell adjoins an earlier one, so that the cell
    /// found is always in the maze already. Empty for a rectangle, where reading order does.
    order: Vec<u32>,
    unhunted: std::ops::Range<usize>,
}

impl<L: Carvable> Carving<L> for Hunter<L> {
    #[inline(always)]
    fn next(&mut self, maze: &L) -> Option<Passage> {
        let mut cell = self.cell;
        loop {
            if let Some((side, next)) = self.visited.grow_from(maze, cell, &mut self.dice) {
                self.cell = next;
                return Some((cell, side));
            }
            let cell_of = |rank: usize| self.order.get(rank).map_or(rank, |&cell| cell as usize);
            let is_prey = |&rank: &usize| self.visited.has_unvisited_neighbour(maze, cell_of(rank));
            let rank = self.unhunted.find(is_prey)?;
            (cell, self.unhunted.start) = (cell_of(rank), rank);
        }
    }
}
