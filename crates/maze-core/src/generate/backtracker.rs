use super::field::{Carver, Field, Passage, generate_by_carving, pick};
use crate::{Dice, Error, Maze};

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
        let root = field.visit_any(walled, &mut dice);
        Ok(DepthFirst { field, dice, root, cell: root })
    }
}

/// Each cell notes the way back, so there is no stack.
pub(super) struct DepthFirst {
    field: Field,
    dice: Dice,
    root: usize,
    cell: usize,
}

impl Iterator for DepthFirst {
    type Item = Passage;

    #[inline]
    fn next(&mut self) -> Option<Passage> {
        let mut cell = self.cell;
        loop {
            if let Some(way) = pick(self.field.unvisited_neighbours(cell), &mut self.dice) {
                self.cell = self.field.beside(cell, way);
                self.field.visit(self.cell);
                self.field.set_note(self.cell, way.opposite());
                return Some((cell, way));
            }
            if cell == self.root {
                return None;
            }
            cell = self.field.beside(cell, self.field.note(cell));
        }
    }
}
