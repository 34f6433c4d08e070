//! A router's copy of a square maze: the ways out of each cell, in eight headings.

use crate::bits::set_bits;
use crate::lattice::Lattice;
use crate::maze::{Layout, Ways};
use crate::memory::{self, Fallible};
use crate::{Direction, Maze, Position};

/// The eight headings, clockwise from north. The odd ones are diagonal.
pub(super) const HEADINGS: [(isize, isize); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
pub(super) const STRAIGHT: u8 = 0b0101_0101;

/// In a cell's byte, above its [`Ways`]: that it is not solid.
const OPEN: u8 = 1 << 4;

/// The position so many moves along a heading. Beyond the top or the left it wraps far outside.
#[inline(always)]
pub(super) fn moved(at: Position, heading: usize, moves: isize) -> Position {
    let (dx, dy) = HEADINGS[heading];
    Position::new(at.x.wrapping_add_signed(dx * moves), at.y.wrapping_add_signed(dy * moves))
}

#[derive(Clone)]
pub(super) struct SquareFloor {
    pub(super) layout: Layout,
    pub(super) is_tile_map: bool,
    /// For each cell, its passages in the maze, and [`OPEN`].
    cells: Vec<u8>,
    /// For each cell, a bit for each heading in which it can be left.
    pub(super) exits: Vec<u8>,
    /// What a move adds to a cell's number, by heading.
    pub(super) strides: [isize; 8],
}

fn byte_of(maze: &Maze, cell: usize) -> u8 {
    maze.ways(cell).0 | if maze.is_open_cell(cell) { OPEN } else { 0 }
}

impl SquareFloor {
    pub(super) fn new(maze: &Maze) -> Fallible<Self> {
        let layout = *maze.layout();
        let mut floor = Self {
            layout,
            is_tile_map: maze.is_tile_map(),
            cells: memory::collect((0..layout.cells()).map(|cell| byte_of(maze, cell)))?,
            exits: memory::filled(0, layout.cells())?,
            strides: HEADINGS.map(|(dx, dy)| dy * layout.width as isize + dx),
        };
        floor.survey(0..layout.cells(), &[]);
        Ok(floor)
    }

    #[inline]
    pub(super) fn is_open(&self, cell: usize) -> bool {
        self.cells[cell] & OPEN != 0
    }

    /// Copies one cell and its four walls from the maze. Its surroundings then need a survey.
    pub(super) fn copy_cell(&mut self, maze: &Maze, cell: usize) {
        let byte = byte_of(maze, cell);
        for way in Ways((byte ^ self.cells[cell]) & Ways::ALL.0) {
            self.cells[self.layout.beside(cell, way)] ^= 1 << way.opposite() as u8;
        }
        (self.cells[cell], self.is_tile_map) = (byte, maze.is_tile_map());
    }

    /// Works out the exits again where a change to one cell can affect them.
    pub(super) fn survey_around(&mut self, cell: usize, terrain: &[f64]) {
        let (Position { x, y }, Layout { width, height, .. }) =
            (self.layout.position(cell), self.layout);
        let (mut around, mut count) = ([0; 9], 0);
        for row in y.saturating_sub(1)..height.min(y + 2) {
            for column in x.saturating_sub(1)..width.min(x + 2) {
                (around[count], count) = (row * width + column, count + 1);
            }
        }
        self.survey(around[..count].iter().copied(), terrain);
    }

    /// Works out the exits of some cells. There are none into a cell whose terrain is infinite.
    pub(super) fn survey(&mut self, among: impl Iterator<Item = usize> + Clone, terrain: &[f64]) {
        let Self { layout, cells, exits, strides, .. } = self;
        let is_passable = |cell: usize| {
            cells[cell] & OPEN != 0 && terrain.get(cell).is_none_or(|cost| cost.is_finite())
        };
        for cell in among.clone() {
            let is_exit =
                |&way: &Direction| is_passable(cell) && is_passable(layout.beside(cell, way));
            let ways = Ways(cells[cell] & Ways::ALL.0);
            exits[cell] = ways.filter(is_exit).map(|way| 1 << (2 * way as u8)).sum();
        }
        for cell in among {
            let straight = exits[cell];
            for heading in set_bits((straight & straight.rotate_right(2)).into()) {
                let (left, right) = (heading, (heading + 2) % 8);
                let leads_on = |first: usize, then: usize| {
                    exits[cell.wrapping_add_signed(strides[first])] >> then & 1
                };
                exits[cell] |= (leads_on(left, right) & leads_on(right, left)) << (heading + 1);
            }
        }
    }
}
