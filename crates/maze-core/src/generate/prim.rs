use super::field::{Carver, Field, Passage, generate_by_carving, pick};
use crate::{Dice, Error, Maze, memory};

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
        let mut field = Field::new(walled)?;
        let root = field.visit_any(walled, &mut dice);
        field.flag(root);
        let cells = memory::with_capacity(walled.open_count())?;
        let mut frontier = Frontier { field, dice, cells };
        frontier.spread_from(root);
        Ok(frontier)
    }
}

/// A cell is flagged once it has entered the frontier.
pub(super) struct Frontier {
    field: Field,
    dice: Dice,
    cells: Vec<u32>,
}

impl Frontier {
    #[inline]
    fn spread_from(&mut self, cell: usize) {
        for way in self.field.unflagged_neighbours(cell) {
            let next = self.field.beside(cell, way);
            self.field.flag(next);
            self.cells.push(next as u32);
        }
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
        self.field.visit(cell);
        self.spread_from(cell);
        Some((self.field.beside(cell, way), way.opposite()))
    }
}
