//! Breadth-first search: every cell one move away, then every cell two away, and so on.

use std::mem;

use crate::lattice::{Lattice, Side};
use crate::memory::{self, Fallible};

/// The frontier of a search. Its user keeps the record of which cells have been reached.
#[derive(Default)]
pub(crate) struct BreadthFirst {
    /// The cells left at this distance and those found at the next, each with the side it is
    /// entered by.
    front: Vec<(u32, Side)>,
    next_front: Vec<(u32, Side)>,
    moves: u32,
}

impl BreadthFirst {
    /// Begins a search, once any earlier one has run out.
    pub(crate) fn start<L: Lattice>(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
    ) -> Fallible<()> {
        self.moves = 0;
        let mut entries = sources.into_iter().map(|cell| (cell as u32, L::ENTRANCE));
        entries.try_for_each(|entry| memory::push(&mut self.front, entry))
    }

    /// The next cell, and the side by which it is entered.
    ///
    /// Round a loop a cell comes again, so `enter(cell, side, moves)` must say whether it is new.
    /// Repeats are dropped then and not when they are found: most mazes have few, so that branch is
    /// predictable.
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        maze: &impl Lattice,
        mut enter: impl FnMut(usize, Side, u32) -> bool,
    ) -> Fallible<Option<(usize, Side)>> {
        let (cell, entry) = loop {
            if self.front.is_empty() {
                mem::swap(&mut self.front, &mut self.next_front);
                self.moves += 1;
            }
            let Some((cell, entry)) = self.front.pop() else { return Ok(None) };
            if enter(cell as usize, entry, self.moves) {
                break (cell as usize, entry);
            }
        };
        let is_source = self.moves == 0;
        memory::make_room(&mut self.next_front, maze.most_sides())?;
        maze.push_around(cell, &mut self.next_front, |side| {
            let leads_on = maze.is_passage(cell, side) & (is_source | (side != entry));
            ((maze.beside(cell, side) as u32, maze.facing(cell, side)), leads_on)
        });
        Ok(Some((cell, entry)))
    }

    /// A whole search. `enter(cell, moves)` says whether the cell is new.
    #[inline]
    pub(crate) fn run<L: Lattice>(
        &mut self,
        maze: &L,
        sources: impl IntoIterator<Item = usize>,
        mut enter: impl FnMut(usize, u32) -> bool,
    ) -> Fallible<()> {
        // A local frontier can stay in registers.
        let mut search = mem::take(self);
        search.start::<L>(sources)?;
        while search.next(maze, |cell, _, moves| enter(cell, moves))?.is_some() {}
        *self = search;
        Ok(())
    }
}
