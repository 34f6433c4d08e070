//! The working state of the generators that walk at random.

use super::carver;
use crate::maze::{Layout, Ways};
use crate::{Dice, Direction, Error, Maze};

/// A random walk needs time in the square of the distance that it has to cover.
const MAX_SIDE: usize = 1 << 16;

const VISITED: u8 = 1 << 4;
const EXIT_SHIFT: u8 = 6;

pub(super) struct Ramble {
    layout: Layout,
    /// For each cell: its neighbours, whether it is visited, and the way by which it was last left.
    bytes: Vec<u8>,
    dice: Dice,
    /// Random directions, two bits each, and how many are left.
    turns: u64,
    turns_left: u32,
}

impl Ramble {
    pub(super) fn new(maze: &Maze, dice: Dice) -> Result<Self, Error> {
        let side = maze.width().max(maze.height());
        if side > MAX_SIDE {
            return Err(Error::SideTooLong { side, limit: MAX_SIDE, work: "a random walk" });
        }
        Ok(Self {
            layout: *maze.layout(),
            bytes: carver::neighbours(maze, 0)?,
            dice,
            turns: 0,
            turns_left: 0,
        })
    }

    /// Whether a cell has yet to join the maze. A solid one, having no neighbours, never will.
    #[inline]
    pub(super) fn is_waiting(&self, cell: usize) -> bool {
        self.bytes[cell] & VISITED == 0 && self.bytes[cell] != 0
    }

    #[inline]
    pub(super) fn visit(&mut self, cell: usize) {
        self.bytes[cell] |= VISITED;
    }

    /// Leaves a cell by a random way, and returns the next.
    #[inline(always)]
    pub(super) fn wander(&mut self, cell: usize) -> usize {
        let byte = self.bytes[cell];
        loop {
            if self.turns_left == 0 {
                (self.turns, self.turns_left) = (self.dice.word(), 32);
            }
            let way = Direction::from_turns(self.turns as usize);
            (self.turns, self.turns_left) = (self.turns >> 2, self.turns_left - 1);
            if Ways(byte).contains(way) {
                self.bytes[cell] = byte & (VISITED | Ways::ALL.0) | (way as u8) << EXIT_SHIFT;
                return self.layout.beside(cell, way);
            }
        }
    }

    /// The way by which a cell was last left, and the cell that it leads to.
    #[inline]
    pub(super) fn last_exit(&self, cell: usize) -> (Direction, usize) {
        let way = Direction::from_turns((self.bytes[cell] >> EXIT_SHIFT).into());
        (way, self.layout.beside(cell, way))
    }
}
