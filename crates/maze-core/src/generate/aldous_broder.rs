use super::field::{Carver, Compass, Field, Passage, generate_by_carving};
use crate::{Dice, Error, Maze};

/// No bias at all: every perfect maze of the shape is equally likely. About 29% dead ends.
///
/// It wanders at random, and carves whenever it enters a cell for the first time. The last cells
/// take long to find; [`Wilson`](crate::Wilson) gives the same kind of maze much sooner. Neither
/// takes a side of more than 65,536 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AldousBroder;

impl AldousBroder {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }
}

generate_by_carving!(AldousBroder);

impl Carver for AldousBroder {
    type Passages = Wanderer;

    fn passages(&self, walled: &Maze, mut dice: Dice) -> Result<Wanderer, Error> {
        let mut field = Field::new(walled)?;
        let cell = field.visit_any(walled, &mut dice);
        let compass = Compass::for_walking(walled, dice)?;
        Ok(Wanderer { field, compass, cell, unvisited: walled.open_count() - 1 })
    }
}

pub(super) struct Wanderer {
    field: Field,
    compass: Compass,
    cell: usize,
    unvisited: usize,
}

impl Iterator for Wanderer {
    type Item = Passage;

    #[inline]
    fn next(&mut self) -> Option<Passage> {
        self.unvisited = self.unvisited.checked_sub(1)?;
        let mut cell = self.cell;
        loop {
            let way = self.compass.spin(self.field.neighbours(cell));
            let next = self.field.beside(cell, way);
            if !self.field.is_visited(next) {
                self.field.visit(next);
                self.cell = next;
                return Some((cell, way));
            }
            cell = next;
        }
    }
}
