//! A maze as a grid of blocks.

use crate::{Direction, Error, Maze, Position};

/// One block of [`Tiles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// An open cell or a passage.
    Floor,
    /// A wall, a corner post, or a solid cell of a tile map.
    Wall,
    /// Beyond the maze's outline: off the grid, or masked out and touching no open cell.
    Outside,
}

/// A maze as a grid of blocks, in which walls are as thick as passages.
///
/// A maze of W × H cells has (2W + 1) × (2H + 1) tiles. A [tile map](Maze::is_tile_map) is made of
/// blocks already, and has a tile for each cell.
///
/// ```
/// use maze_core::{Generator, Position, SideWinder, Tile};
///
/// let maze = SideWinder::new().generate(12, 12, 7)?;
/// let tiles = maze.tiles();
/// assert_eq!((tiles.width(), tiles.height()), (25, 25));
/// assert_eq!(tiles.tile_of(maze.goals()[0]), Position::new(23, 23));
/// assert_eq!((tiles.get((0, 0)), tiles.get((1, 1))), (Tile::Wall, Tile::Floor));
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tiles<'a> {
    maze: &'a Maze,
    /// 1 if walls have tiles of their own, else 0.
    gap: usize,
}

impl Maze {
    /// The maze as a grid of blocks. This borrows it, and copies nothing.
    pub fn tiles(&self) -> Tiles<'_> {
        Tiles { maze: self, gap: (!self.is_tile_map()).into() }
    }

    /// The (2W + 1) × (2H + 1) tiles, even of a tile map.
    pub(crate) fn tiles_with_walls(&self) -> Tiles<'_> {
        Tiles { maze: self, gap: 1 }
    }
}

impl Tiles<'_> {
    /// Tiles across.
    pub fn width(&self) -> usize {
        (self.maze.width() << self.gap) + self.gap
    }

    /// Tiles down.
    pub fn height(&self) -> usize {
        (self.maze.height() << self.gap) + self.gap
    }

    /// What is on a tile.
    #[inline]
    pub fn get(&self, tile: impl Into<Position>) -> Tile {
        let tile = tile.into();
        let Position { x, y } = tile;
        if x >= self.width() || y >= self.height() {
            return Tile::Outside;
        }
        let cell = Position::new(x >> self.gap, y >> self.gap);
        let is_floor = match (x % 2 == 1, y % 2 == 1) {
            _ if self.gap == 0 => self.maze.is_open(cell),
            (true, true) => self.maze.is_open(cell),
            (true, false) => !self.maze.has_wall(cell, Direction::North),
            (false, true) => !self.maze.has_wall(cell, Direction::West),
            (false, false) => false,
        };
        if is_floor {
            Tile::Floor
        } else if self.gap == 0 || self.maze.mask.is_none() || self.touches_open_cell(tile) {
            Tile::Wall
        } else {
            Tile::Outside
        }
    }

    fn touches_open_cell(&self, tile: Position) -> bool {
        let around = |place: usize| place.saturating_sub(1) / 2..=place / 2;
        around(tile.y).any(|y| around(tile.x).any(|x| self.maze.is_open((x, y))))
    }

    /// The tile that a cell is on.
    pub fn tile_of(&self, cell: impl Into<Position>) -> Position {
        let cell = cell.into();
        Position::new(cell.x << self.gap | self.gap, cell.y << self.gap | self.gap)
    }

    /// The open cell on a tile. Walls, posts and the passages between cells have none.
    pub fn cell_at(&self, tile: impl Into<Position>) -> Option<Position> {
        let tile = tile.into();
        let cell = Position::new(tile.x >> self.gap, tile.y >> self.gap);
        (self.tile_of(cell) == tile && self.maze.is_open(cell)).then_some(cell)
    }

    /// A tile map whose cells are these tiles, with the same start and goals. In it, a solver
    /// moves a tile at a time.
    ///
    /// # Errors
    ///
    /// If there are more tiles than [`Maze::MAX_CELLS`], or memory runs out.
    pub fn to_maze(&self) -> Result<Maze, Error> {
        let mut map =
            Maze::from_fn(self.width(), self.height(), |x, y| self.get((x, y)) == Tile::Floor)?;
        map.set_start(self.tile_of(self.maze.start))?;
        map.set_goals(self.maze.goals.iter().map(|&goal| self.tile_of(goal)))?;
        Ok(map)
    }
}
