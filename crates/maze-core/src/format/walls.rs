//! A maze of thin walls as it is read: (2W + 1) × (2H + 1) tiles, of which the posts do not count.

use super::ReadError;
use super::ends::Ends;
use super::outline;
use crate::bits::Bits;
use crate::{Direction, Mask, Maze, Position};

pub(super) struct Walls {
    width: usize,
    height: usize,
    tiles: Bits,
    pub(super) mask: Mask,
    pub(super) ends: Ends,
}

impl Walls {
    /// So many cells, and no wall yet.
    pub(super) fn new(columns: usize, rows: usize) -> Result<Self, ReadError> {
        let mask = Mask::new(columns, rows)?;
        let (width, height) = (2 * columns + 1, 2 * rows + 1);
        Ok(Self { width, height, tiles: Bits::zeros(width * height)?, mask, ends: Ends::default() })
    }

    pub(super) fn is_wall(&self, x: usize, y: usize) -> bool {
        self.tiles.get(y * self.width + x)
    }

    pub(super) fn set_wall(&mut self, x: usize, y: usize, is_wall: bool) {
        self.tiles.set(y * self.width + x, is_wall);
    }

    /// The gaps in a line of posts.
    pub(super) fn openings(&self, y: usize) -> usize {
        (1..self.width).step_by(2).filter(|&x| !self.is_wall(x, y)).count()
    }

    /// Whether the last line of posts is too open to be the border, beside the first.
    pub(super) fn lacks_bottom(&self) -> bool {
        self.openings(self.height - 1) > 2 && self.openings(0) <= 2
    }

    pub(super) fn to_maze(&self) -> Result<Maze, ReadError> {
        let cell = |tile: Position| {
            Position::new(
                (tile.x / 2).min(self.mask.width() - 1),
                (tile.y / 2).min(self.mask.height() - 1),
            )
        };
        let is_gap = |tile: Position| {
            (tile.x + tile.y) % 2 == 1
                && !self.is_wall(tile.x, tile.y)
                && self.mask.is_open(cell(tile))
        };
        let gaps: Vec<_> =
            outline::gaps(self.width, self.height, is_gap).into_iter().map(cell).collect();
        self.to_maze_between(&gaps)
    }

    /// Ends that have no mark are at these gaps in the border.
    pub(super) fn to_maze_between(&self, gaps: &[Position]) -> Result<Maze, ReadError> {
        let mut maze = Maze::masked(&self.mask)?;
        for at in maze.layout().positions() {
            if !self.is_wall(2 * at.x + 2, 2 * at.y + 1) {
                maze.carve(at, Direction::East);
            }
            if !self.is_wall(2 * at.x + 1, 2 * at.y + 2) {
                maze.carve(at, Direction::South);
            }
        }
        self.ends.clone().apply(maze, gaps)
    }
}
