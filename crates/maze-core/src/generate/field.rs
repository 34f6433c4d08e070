//! The working state of the generators that grow a maze into its unvisited neighbours.

use super::carver;
use crate::maze::{Layout, Ways};
use crate::memory::Fallible;
use crate::{Dice, Direction, Maze};

/// A byte for each cell: its unvisited neighbours in the low half, and all its neighbours in the
/// high half. A visit tells the four cells around, so that choosing a way takes a single load.
pub(super) struct Field {
    layout: Layout,
    /// A spare row above and below lets any cell reach all four ways without a test.
    bytes: Vec<u8>,
}

impl Field {
    pub(super) fn new(maze: &Maze) -> Fallible<Self> {
        let mut bytes = carver::neighbours(maze, maze.width())?;
        bytes.iter_mut().for_each(|byte| *byte |= *byte << 4);
        Ok(Self { layout: *maze.layout(), bytes })
    }

    #[inline]
    pub(super) fn beside(&self, cell: usize, way: Direction) -> usize {
        self.layout.beside(cell, way)
    }

    #[inline]
    pub(super) fn unvisited_neighbours(&self, cell: usize) -> Ways {
        Ways(self.byte(cell) & Ways::ALL.0)
    }

    #[inline]
    pub(super) fn visited_neighbours(&self, cell: usize) -> Ways {
        Ways(self.byte(cell) >> 4 & !self.byte(cell))
    }

    #[inline]
    pub(super) fn visit(&mut self, cell: usize) {
        let width = self.layout.width;
        let near = &mut self.bytes[cell..][..=2 * width];
        let mut tell = |at: usize, way| near[at] = Ways(near[at]).without(way).0;
        tell(0, Direction::South);
        tell(width - 1, Direction::East);
        tell(width + 1, Direction::West);
        tell(2 * width, Direction::North);
    }

    /// Visits one of a cell's unvisited neighbours at random, and returns the way to it and it.
    #[inline(always)]
    pub(super) fn grow_from(&mut self, cell: usize, dice: &mut Dice) -> Option<(Direction, usize)> {
        let way = pick(self.unvisited_neighbours(cell), dice)?;
        let next = self.beside(cell, way);
        self.visit(next);
        Some((way, next))
    }

    #[inline]
    fn byte(&self, cell: usize) -> u8 {
        self.bytes[cell.wrapping_add(self.layout.width)]
    }
}

/// Twelve faces share out evenly among one, two, three or four directions.
const FACES: usize = 12;

/// For each set of directions, the one that each face of a die picks.
static PICKS: [[Direction; FACES]; 16] = {
    let mut picks = [[Direction::North; FACES]; 16];
    let mut set = 1;
    while set < 16 {
        let (mut face, mut turns) = (0, 0);
        while face < FACES {
            if set >> (turns % 4) & 1 == 1 {
                picks[set][face] = Direction::from_turns(turns);
                face += 1;
            }
            turns += 1;
        }
        set += 1;
    }
    picks
};

/// One of `ways`, at random.
#[inline(always)]
pub(super) fn pick(ways: Ways, dice: &mut Dice) -> Option<Direction> {
    (!ways.is_empty()).then(|| PICKS[usize::from(ways.0 & Ways::ALL.0)][dice.below(FACES)])
}
