use super::carver::{Carvable, Carver, Carving, Passage, any_cell, generate_by_carving};
use super::visited::Visited;
use crate::{Dice, Error, memory};

/// Short, spiky branches that radiate from one cell, about 36% dead ends, and a direct solution.
///
/// It keeps a frontier of the cells that touch the maze, and joins one of them on at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Prim;

impl Prim {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }
}

generate_by_carving!(Prim);

impl Carver for Prim {
    fn begin<L: Carvable>(
        &self,
        walled: &L,
        mut dice: Dice,
    ) -> Result<impl Carving<L> + use<L>, Error> {
        let root = any_cell(walled, &mut dice);
        let cells = memory::with_capacity(walled.open_count() + walled.most_sides())?;
        let mut frontier = Frontier::<L> { visited: Visited::new(walled)?, dice, cells };
        frontier.take_in(walled, root);
        Ok(frontier)
    }
}

struct Frontier<L: Carvable> {
    visited: L::Visited,
    dice: Dice,
    cells: Vec<u32>,
}

impl<L: Carvable> Frontier<L> {
    /// Visits a cell. Its neighbours that did not touch the maze before join the frontier.
    #[inline(always)]
    fn take_in(&mut self, maze: &L, cell: usize) {
        maze.push_around(cell, &mut self.cells, |side| {
            let next = maze.beside(cell, side);
            let is_unvisited = self.visited.leads_to_unvisited(maze, cell, side);
            (next as u32, is_unvisited & !self.visited.has_visited_neighbour(maze, next))
        });
        self.visited.visit(maze, cell);
    }
}

impl<L: Carvable> Carving<L> for Frontier<L> {
    #[inline(always)]
    fn next(&mut self, maze: &L) -> Option<Passage> {
        if self.cells.is_empty() {
            return None;
        }
        let cell = self.cells.swap_remove(self.dice.below(self.cells.len())) as usize;
        let side = self.visited.pick(maze, cell, true, &mut self.dice)?;
        self.take_in(maze, cell);
        Some((maze.beside(cell, side), maze.facing(cell, side)))
    }
}
