//! A maze of thin walls as it is read.

use super::ends::Ends;
use super::{ReadError, outline};
use crate::{Direction, Mask, Maze, Position};

/// `tiles` has (2W + 1) × (2H + 1) of them, open for each gap between two posts. `cells` has W × H.
pub(super) fn to_maze(tiles: &Mask, cells: &Mask, ends: &Ends) -> Result<Maze, ReadError> {
    let mut maze = Maze::masked(cells)?;
    for at in maze.layout().positions() {
        if tiles.is_open((2 * at.x + 2, 2 * at.y + 1)) {
            maze.carve(at, Direction::East);
        }
        if tiles.is_open((2 * at.x + 1, 2 * at.y + 2)) {
            maze.carve(at, Direction::South);
        }
    }
    let cell = |tile: Position| {
        Position::new((tile.x / 2).min(cells.width() - 1), (tile.y / 2).min(cells.height() - 1))
    };
    let is_gap = |tile: Position| tiles.is_open(tile) && cells.is_open(cell(tile));
    let gaps: Vec<_> = outline::gaps_where(tiles, &is_gap).into_iter().map(cell).collect();
    ends.apply(maze, &gaps)
}
