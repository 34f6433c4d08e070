use super::carver::{Carvable, Carver, Carving, Passage, any_cell, generate_by_carving};
use super::visited::Visited;
use crate::{Dice, Error, memory};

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
    fn begin<L: Carvable>(
        &self,
        walled: &L,
        mut dice: Dice,
    ) -> Result<impl Carving<L> + use<L>, Error> {
        let mut visited = L::Visited::new(walled)?;
        let mut stack = memory::with_capacity(walled.open_count())?;
        let root = any_cell(walled, &mut dice);
        visited.visit(walled, root);
        let cell = visited.follow_crossings(walled, root, &mut stack);
        Ok(DepthFirst::<L> { visited, dice, cell, stack })
    }
}

struct DepthFirst<L: Carvable> {
    visited: L::Visited,
    dice: Dice,
    cell: usize,
    stack: Vec<u32>,
}

impl<L: Carvable> Carving<L> for DepthFirst<L> {
    #[inline(always)]
    fn next(&mut self, maze: &L) -> Option<Passage> {
        let mut cell = self.cell;
        loop {
            if let Some((side, next)) = self.visited.grow_from(maze, cell, &mut self.dice) {
                self.stack.push(cell as u32);
                self.cell = self.visited.follow_crossings(maze, next, &mut self.stack);
                return Some((cell, side));
            }
            cell = self.stack.pop()? as usize;
        }
    }
}
