//! The working state of the generators that walk at random.

use super::carver;
use crate::lattice::{Lattice, Side};
use crate::maze::Ways;
use crate::{Dice, Direction, Error, GraphMaze, Maze, MazeLike, memory};

/// A random walk needs time in the square of the distance that it has to cover.
const MAX_SIDE: usize = 1 << 16;

fn require_short(side: usize) -> Result<(), Error> {
    if side > MAX_SIDE {
        return Err(Error::SideTooLong { side, limit: MAX_SIDE, work: "a random walk" });
    }
    Ok(())
}

/// Which cells have joined the maze, and the side by which the walker last left each.
pub(super) trait RandomWalk<L>: Sized + Send + Sync + 'static {
    fn new(maze: &L, dice: Dice) -> Result<Self, Error>;

    /// Whether a cell has yet to join the maze. A solid one never will.
    fn is_waiting(&self, cell: usize) -> bool;

    fn visit(&mut self, cell: usize);

    /// Leaves a cell by a random side, and returns the next.
    fn wander(&mut self, maze: &L, cell: usize) -> usize;

    fn last_exit(&self, cell: usize) -> Side;
}

const VISITED: u8 = 1 << 4;
const EXIT_SHIFT: u8 = 6;

pub(super) struct SquareWalk {
    /// For each cell: its neighbours, whether it is visited, and the way by which it was last left.
    bytes: Vec<u8>,
    dice: Dice,
    /// Random directions, two bits each, and how many are left.
    turns: u64,
    turns_left: u32,
}

impl RandomWalk<Maze> for SquareWalk {
    fn new(maze: &Maze, dice: Dice) -> Result<Self, Error> {
        require_short(maze.width().max(maze.height()))?;
        let mut bytes = carver::neighbours(maze, 0)?;
        // A cell with no neighbours counts as visited, so that each move tests only one bit.
        bytes.iter_mut().for_each(|byte| *byte = if *byte == 0 { VISITED } else { *byte });
        Ok(Self { bytes, dice, turns: 0, turns_left: 0 })
    }

    #[inline]
    fn is_waiting(&self, cell: usize) -> bool {
        self.bytes[cell] & VISITED == 0
    }

    #[inline]
    fn visit(&mut self, cell: usize) {
        self.bytes[cell] |= VISITED;
    }

    #[inline(always)]
    fn wander(&mut self, maze: &Maze, cell: usize) -> usize {
        let byte = self.bytes[cell];
        loop {
            if self.turns_left == 0 {
                (self.turns, self.turns_left) = (self.dice.coins(), 32);
            }
            let way = Direction::from_turns(self.turns as usize);
            (self.turns, self.turns_left) = (self.turns >> 2, self.turns_left - 1);
            if Ways(byte).contains(way) {
                self.bytes[cell] = byte & (VISITED | Ways::ALL.0) | (way as u8) << EXIT_SHIFT;
                return maze.layout().beside(cell, way);
            }
        }
    }

    #[inline]
    fn last_exit(&self, cell: usize) -> Side {
        self.bytes[cell] >> EXIT_SHIFT
    }
}

pub(super) struct GraphWalk {
    /// Whether each cell is waiting, and its last exit.
    cells: Vec<(bool, Side)>,
    dice: Dice,
}

impl RandomWalk<GraphMaze> for GraphWalk {
    fn new(maze: &GraphMaze, dice: Dice) -> Result<Self, Error> {
        let (width, height) = maze.tiling().size().unwrap_or_default();
        require_short(width.max(height))?;
        Ok(Self { cells: memory::filled((true, 0), maze.cell_count())?, dice })
    }

    #[inline]
    fn is_waiting(&self, cell: usize) -> bool {
        self.cells[cell].0
    }

    #[inline]
    fn visit(&mut self, cell: usize) {
        self.cells[cell].0 = false;
    }

    #[inline(always)]
    fn wander(&mut self, maze: &GraphMaze, cell: usize) -> usize {
        let side = self.dice.below(maze.sides(cell).into()) as Side;
        self.cells[cell].1 = side;
        maze.beside(cell, side)
    }

    #[inline]
    fn last_exit(&self, cell: usize) -> Side {
        self.cells[cell].1
    }
}
