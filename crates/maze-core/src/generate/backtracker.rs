use super::carver::{Carver, Passage, any_cell, generate_by_carving};
use super::field::Field;
use crate::{Dice, Error, Maze, memory};

/// Long, winding corridors with few dead ends, about 10% of the cells, and a very long solution.
///
/// A depth-first search: it carves into unvisited cells for as long as it can, then backs up to the
/// last cell that has an unvisited neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Backtracker;

impl Backtracker {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }
}

generate_by_carving!(Backtracker);

impl Carver for Backtracker {
    type Passages = DepthFirst;

    fn passages(&self, walled: &Maze, mut dice: Dice) -> Result<DepthFirst, Error> {
        let mut field = Field::new(walled)?;
        let cell = any_cell(walled, &mut dice);
        field.visit(cell);
        Ok(DepthFirst { field, dice, cell, stack: memory::with_capacity(walled.open_count())? })
    }
}

pub(super) struct DepthFirst {
    field: Field,
    dice: Dice,
    cell: usize,
    stack: Vec<u32>,
}

impl Iterator for DepthFirst {
    type Item = Passage;

    #[inline]
    fn next(&mut self) -> Option<Passage> {
        let mut cell = self.cell;
        loop {
            if let Some((way, next)) = self.field.grow_from(cell, &mut self.dice) {
                self.stack.push(cell as u32);
                self.cell = next;
                return Some((cell, way));
            }
            cell = self.stack.pop()? as usize;
        }
    }
}
