//! What the generators that roam from cell to cell have in common.

use crate::maze::{Layout, Ways};
use crate::memory::{self, Fallible};
use crate::{Dice, Direction, Edit, Error, Mask, Maze, Steps};

/// A passage to carve: from a cell, in a direction.
pub(super) type Passage = (usize, Direction);

/// An algorithm that joins the open cells of any shape that is in one piece.
pub(super) trait Carver {
    /// Yields the passages of a perfect maze.
    type Passages: Iterator<Item = Passage> + Send + 'static;

    /// Claims all the memory that the passages will need.
    fn passages(&self, walled: &Maze, dice: Dice) -> Result<Self::Passages, Error>;

    fn carve(&self, mut maze: Maze, seed: u64) -> Result<Maze, Error> {
        let passages = self.passages(&maze, Dice::new(seed))?;
        passages.for_each(|(cell, way)| maze.set_passage(cell, way, true));
        Ok(maze)
    }

    fn carve_lazily(&self, maze: Maze, seed: u64) -> Result<Steps, Error> {
        let layout = *maze.layout();
        let passages = self.passages(&maze, Dice::new(seed))?;
        Ok(Steps::new(
            maze,
            passages.map(move |(cell, way)| Edit::carve(layout.position(cell), way)),
        ))
    }
}

pub(super) fn shaped(mask: &Mask) -> Result<Maze, Error> {
    mask.require_one_piece()?;
    Maze::masked(mask)
}

/// Makes a [`Carver`] a [`Generator`](crate::Generator).
macro_rules! generate_by_carving {
    ($carver:ident) => {
        impl $crate::Generator for $carver {
            fn steps(
                &self,
                width: usize,
                height: usize,
                seed: u64,
            ) -> Result<$crate::Steps, Error> {
                self.carve_lazily(Maze::new(width, height)?, seed)
            }

            fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
                self.carve(Maze::new(width, height)?, seed)
            }

            fn steps_masked(&self, mask: &$crate::Mask, seed: u64) -> Result<$crate::Steps, Error> {
                self.carve_lazily(super::field::shaped(mask)?, seed)
            }

            fn generate_masked(&self, mask: &$crate::Mask, seed: u64) -> Result<Maze, Error> {
                self.carve(super::field::shaped(mask)?, seed)
            }
        }
    };
}

pub(super) use generate_by_carving;

const NEIGHBOURS: u8 = 0b1111;
const VISITED: u8 = 1 << 4;
const FLAGGED: u8 = 1 << 5;
const NOTE_SHIFT: u8 = 6;

/// A byte of working state for each cell: which neighbours it has, whether it is visited, and a
/// flag and a direction for the algorithm's own use.
pub(super) struct Field {
    layout: Layout,
    /// A spare row above and below lets any cell look all four ways without a test.
    bytes: Vec<u8>,
}

impl Field {
    pub(super) fn new(maze: &Maze) -> Fallible<Self> {
        let layout = *maze.layout();
        let (width, cells) = (layout.width, layout.cells());
        let mut bytes = memory::filled(NEIGHBOURS, cells.saturating_add(2 * width))?;
        let inner = &mut bytes[width..][..cells];
        let remove = |byte: &mut u8, way| *byte = Ways(*byte).without(way).0;
        for x in 0..width {
            remove(&mut inner[x], Direction::North);
            remove(&mut inner[cells - width + x], Direction::South);
        }
        for row in inner.chunks_exact_mut(width) {
            remove(&mut row[0], Direction::West);
            remove(&mut row[width - 1], Direction::East);
        }
        if let Some(mask) = maze.mask() {
            for solid in (0..cells).filter(|&cell| !mask.is_open_cell(cell)) {
                for way in Ways(inner[solid] & NEIGHBOURS) {
                    remove(&mut inner[layout.beside(solid, way)], way.opposite());
                }
                inner[solid] = VISITED;
            }
        }
        Ok(Self { layout, bytes })
    }

    #[inline]
    pub(super) fn beside(&self, cell: usize, way: Direction) -> usize {
        self.layout.beside(cell, way)
    }

    /// The directions in which there is an open cell.
    #[inline]
    pub(super) fn neighbours(&self, cell: usize) -> Ways {
        Ways(self.byte(cell) & NEIGHBOURS)
    }

    #[inline]
    pub(super) fn visited_neighbours(&self, cell: usize) -> Ways {
        Ways(self.neighbours(cell).0 & self.around(cell, VISITED))
    }

    #[inline]
    pub(super) fn unvisited_neighbours(&self, cell: usize) -> Ways {
        Ways(self.neighbours(cell).0 & !self.around(cell, VISITED))
    }

    #[inline]
    pub(super) fn unflagged_neighbours(&self, cell: usize) -> Ways {
        Ways(self.neighbours(cell).0 & !self.around(cell, FLAGGED))
    }

    /// Solid cells count as visited.
    #[inline]
    pub(super) fn is_visited(&self, cell: usize) -> bool {
        self.byte(cell) & VISITED != 0
    }

    #[inline]
    pub(super) fn visit(&mut self, cell: usize) {
        *self.byte_mut(cell) |= VISITED;
    }

    #[inline]
    pub(super) fn flag(&mut self, cell: usize) {
        *self.byte_mut(cell) |= FLAGGED;
    }

    #[inline]
    pub(super) fn note(&self, cell: usize) -> Direction {
        Direction::from_turns((self.byte(cell) >> NOTE_SHIFT).into())
    }

    #[inline]
    pub(super) fn set_note(&mut self, cell: usize, way: Direction) {
        let byte = self.byte_mut(cell);
        *byte = *byte & ((1 << NOTE_SHIFT) - 1) | (way as u8) << NOTE_SHIFT;
    }

    /// Visits an open cell chosen at random, to grow a maze from.
    pub(super) fn visit_any(&mut self, maze: &Maze, dice: &mut Dice) -> usize {
        let rank = dice.below(maze.open_count());
        let open = |&cell: &usize| maze.is_open_cell(cell);
        let cell = maze
            .mask()
            .and_then(|_| (0..self.layout.cells()).filter(open).nth(rank))
            .unwrap_or(rank);
        self.visit(cell);
        cell
    }

    /// A bit for each direction in which the next byte has `bit` set.
    #[inline]
    fn around(&self, cell: usize, bit: u8) -> u8 {
        let width = self.layout.width;
        let near = &self.bytes[cell..=cell + 2 * width];
        let [north, east, south, west] =
            [0, width + 1, 2 * width, width - 1].map(|at| u32::from(near[at] & bit));
        ((north + 2 * east + 4 * south + 8 * west) / u32::from(bit)) as u8
    }

    #[inline]
    fn byte(&self, cell: usize) -> u8 {
        self.bytes[cell + self.layout.width]
    }

    #[inline]
    fn byte_mut(&mut self, cell: usize) -> &mut u8 {
        &mut self.bytes[cell + self.layout.width]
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
    (!ways.is_empty()).then(|| PICKS[usize::from(ways.0 & NEIGHBOURS)][dice.below(FACES)])
}

/// An endless supply of random directions, 32 from each word.
pub(super) struct Compass {
    dice: Dice,
    turns: u64,
    left: u32,
}

impl Compass {
    /// A random walk needs time in the square of the distance that it has to cover.
    const MAX_SIDE: usize = 1 << 16;

    pub(super) fn for_walking(maze: &Maze, dice: Dice) -> Result<Self, Error> {
        match maze.width().max(maze.height()) {
            ..=Self::MAX_SIDE => Ok(Self { dice, turns: 0, left: 0 }),
            side => Err(Error::SideTooLong { side, limit: Self::MAX_SIDE, work: "a random walk" }),
        }
    }

    /// One of `ways`, which is not empty, at random. Quickest when all four are there.
    #[inline(always)]
    pub(super) fn spin(&mut self, ways: Ways) -> Direction {
        loop {
            if self.left == 0 {
                (self.turns, self.left) = (self.dice.word(), 32);
            }
            let way = Direction::from_turns(self.turns as usize);
            (self.turns, self.left) = (self.turns >> 2, self.left - 1);
            if ways.contains(way) {
                return way;
            }
        }
    }
}
