use super::carver::{Carver, Passage, generate_by_carving};
use super::field::Field;
use crate::bits::Bits;
use crate::{Dice, Error, Maze, memory};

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
    type Passages = Hunter;

    fn passages(&self, walled: &Maze, dice: Dice) -> Result<Hunter, Error> {
        let (first, cells) = (walled.start_cell(), walled.open_count());
        let mut field = Field::new(walled)?;
        field.visit(first);
        let mut order = Vec::new();
        if let Some(mask) = walled.mask() {
            order = memory::with_capacity(cells)?;
            mask.flood(first, &mut Bits::zeros(walled.layout().cells())?, |cell| {
                order.push(cell as u32)
            })?;
        }
        Ok(Hunter { field, dice, cell: first, order, unhunted: 0..cells })
    }
}

pub(super) struct Hunter {
    field: Field,
    dice: Dice,
    cell: usize,
    /// The order of the hunt, in which each cell adjoins an earlier one, so that the cell
    /// found is always in the maze already. Empty for a rectangle, where reading order does.
    order: Vec<u32>,
    unhunted: std::ops::Range<usize>,
}

impl Iterator for Hunter {
    type Item = Passage;

    #[inline]
    fn next(&mut self) -> Option<Passage> {
        let mut cell = self.cell;
        loop {
            if let Some((way, next)) = self.field.grow_from(cell, &mut self.dice) {
                self.cell = next;
                return Some((cell, way));
            }
            let cell_of = |rank: usize| self.order.get(rank).map_or(rank, |&cell| cell as usize);
            let rank = self
                .unhunted
                .find(|&rank| !self.field.unvisited_neighbours(cell_of(rank)).is_empty())?;
            (cell, self.unhunted.start) = (cell_of(rank), rank);
        }
    }
}
