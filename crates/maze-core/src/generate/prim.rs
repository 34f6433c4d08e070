use super::carver::{Carver, Passage, any_cell, generate_by_carving};
use super::field::{Field, pick};
use crate::maze::push_around;
use crate::{Dice, Direction, Error, Maze, memory};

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
    type Passages = Frontier;

    fn passages(&self, walled: &Maze, mut dice: Dice) -> Result<Frontier, Error> {
        let root = any_cell(walled, &mut dice);
        let cells = memory::with_capacity(walled.open_count() + Direction::ALL.len())?;
        let mut frontier = Frontier { field: Field::new(walled)?, dice, cells };
        frontier.take_in(root);
        Ok(frontier)
    }
}

pub(super) struct Frontier {
    field: Field,
    dice: Dice,
    cells: Vec<u32>,
}

impl Frontier {
    /// Visits a cell. Its neighbours that did not touch the maze before join the frontier.
    #[inline]
    fn take_in(&mut self, cell: usize) {
        let unvisited = self.field.unvisited_neighbours(cell);
        push_around(&mut self.cells, |way| {
            let next = self.field.beside(cell, way);
            (next as u32, unvisited.contains(way) & self.field.visited_neighbours(next).is_empty())
        });
        self.field.visit(cell);
    }
}

impl Iterator for Frontier {
    type Item = Passage;

    #[inline]
    fn next(&mut self) -> Option<Passage> {
        if self.cells.is_empty() {
            return None;
        }
        let cell = self.cells.swap_remove(self.dice.below(self.cells.len())) as usize;
        let way = pick(self.field.visited_neighbours(cell), &mut self.dice)?;
        self.take_in(cell);
        Some((self.field.beside(cell, way), way.opposite()))
    }
}
