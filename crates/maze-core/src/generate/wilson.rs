use super::field::{Carver, Compass, Field, Passage, generate_by_carving};
use crate::{Dice, Error, Maze};

/// No bias at all: every perfect maze of the shape is equally likely. About 29% dead ends.
///
/// From each cell outside the maze it wanders until it meets the maze, then carves that walk with
/// its loops erased. It takes no side of more than 65,536 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Wilson;

impl Wilson {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }
}

generate_by_carving!(Wilson);

impl Carver for Wilson {
    type Passages = LoopErasedWalks;

    fn passages(&self, walled: &Maze, mut dice: Dice) -> Result<LoopErasedWalks, Error> {
        let mut field = Field::new(walled)?;
        // Any root gives a uniform maze, and walks find the centre soonest.
        let cell = match walled.open_cell((walled.width() / 2, walled.height() / 2).into()) {
            Ok(centre) => centre,
            Err(_) => field.visit_any(walled, &mut dice),
        };
        field.visit(cell);
        let compass = Compass::for_walking(walled, dice)?;
        Ok(LoopErasedWalks { field, compass, cell, untried: 0..walled.layout().cells() })
    }
}

pub(super) struct LoopErasedWalks {
    field: Field,
    compass: Compass,
    /// How far the latest walk has been carved.
    cell: usize,
    untried: std::ops::Range<usize>,
}

impl LoopErasedWalks {
    /// Each cell notes the way by which the walk last left it, which erases the loops.
    #[inline]
    fn walk_to_maze(&mut self, mut cell: usize) {
        while !self.field.is_visited(cell) {
            let way = self.compass.spin(self.field.neighbours(cell));
            self.field.set_note(cell, way);
            cell = self.field.beside(cell, way);
        }
    }
}

impl Iterator for LoopErasedWalks {
    type Item = Passage;

    #[inline]
    fn next(&mut self) -> Option<Passage> {
        if self.field.is_visited(self.cell) {
            self.cell = self.untried.find(|&cell| !self.field.is_visited(cell))?;
            self.walk_to_maze(self.cell);
        }
        let (cell, way) = (self.cell, self.field.note(self.cell));
        self.field.visit(cell);
        self.cell = self.field.beside(cell, way);
        Some((cell, way))
    }
}
