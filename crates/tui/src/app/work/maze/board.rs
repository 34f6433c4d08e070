//! The maze that the explorer shows, with what a cursor, a mouse and a pen need of it.

use std::ops::Deref;
use std::sync::Arc;

use maze_core::{AnyMaze, Error, MazeLike, Point};

/// Snapshots and the undo list share it until it is changed.
#[derive(Clone)]
pub(crate) struct Board(pub(super) Arc<AnyMaze>);

impl Deref for Board {
    type Target = AnyMaze;

    fn deref(&self) -> &AnyMaze {
        &self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    Start,
    Goal,
}

impl Board {
    pub(crate) fn new(maze: impl Into<AnyMaze>) -> Self {
        Self(Arc::new(maze.into()))
    }

    pub(super) fn edit(&mut self) -> &mut AnyMaze {
        Arc::make_mut(&mut self.0)
    }

    pub(crate) fn is_tile_map(&self) -> bool {
        matches!(&**self, AnyMaze::Square(maze) if maze.is_tile_map())
    }

    pub(crate) fn end(&self, end: End) -> usize {
        if end == End::Start { self.start() } else { self.goals()[0] }
    }

    /// Where it is in the picture, in units of about a cell.
    pub(crate) fn centre(&self, cell: usize) -> Point {
        match &**self {
            AnyMaze::Square(maze) => ((cell % maze.width()) as f64, (cell / maze.width()) as f64),
            AnyMaze::Graph(maze) => maze.tiling().centre(cell),
        }
    }

    /// No cell's centre is beyond it.
    pub(crate) fn far_corner(&self) -> Point {
        match &**self {
            AnyMaze::Square(_) => self.centre(self.cell_count() - 1),
            AnyMaze::Graph(maze) => maze.tiling().extent(),
        }
    }

    fn distance(&self, cell: usize, (x, y): Point) -> f64 {
        let centre = self.centre(cell);
        (centre.0 - x).hypot(centre.1 - y)
    }

    fn nearest_of(&self, cells: impl IntoIterator<Item = usize>, point: Point) -> Option<usize> {
        let measured = cells.into_iter().map(|cell| (self.distance(cell, point), cell));
        measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    }

    pub(crate) fn cell_nearest(&self, point: Point) -> usize {
        let AnyMaze::Square(maze) = &**self else {
            return self.nearest_of(0..self.cell_count(), point).unwrap_or(0);
        };
        let within = |at: f64, side: usize| (at.round() as usize).min(side - 1);
        within(point.1, maze.height()) * maze.width() + within(point.0, maze.width())
    }

    /// The neighbour that is nearest to `goal`, if any is nearer than this cell.
    pub(crate) fn step_towards(&self, cell: usize, goal: usize) -> Option<usize> {
        let goal = self.centre(goal);
        let next = self.nearest_of(self.neighbours(cell), goal)?;
        (self.distance(next, goal) < self.distance(cell, goal)).then_some(next)
    }

    /// Opens or closes the way from a cell to the next, and says whether that changed anything.
    /// The walls of a tile map are cells, so there it digs or fills the second.
    pub(super) fn set_passage(
        &mut self,
        from: usize,
        to: usize,
        is_open: bool,
    ) -> Result<bool, Error> {
        let at = self.position(to);
        Ok(match self.edit() {
            AnyMaze::Square(maze) if maze.is_tile_map() && is_open => maze.dig(at),
            AnyMaze::Square(maze) if maze.is_tile_map() => maze.fill(at)?,
            maze => maze.set_passage(from, to, is_open),
        })
    }

    /// Such as `9×9`, `hex 12×8` or `circle of 6 rings`.
    pub(crate) fn size(&self) -> String {
        let tiling = match &**self {
            AnyMaze::Square(maze) => return format!("{}×{}", maze.width(), maze.height()),
            AnyMaze::Graph(maze) => maze.tiling(),
        };
        let size = match (tiling.rings(), tiling.size()) {
            (Some(rings), _) => format!("of {rings} rings"),
            (None, Some((width, height))) => format!("{width}×{height}"),
            (None, None) => format!("of {} cells", tiling.cell_count() / tiling.levels()),
        };
        match tiling.levels() {
            1 => format!("{} {size}", tiling.name()),
            levels => format!("{} {size}, {levels} levels", tiling.name()),
        }
    }
}
