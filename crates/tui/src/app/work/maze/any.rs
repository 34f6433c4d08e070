//! A square maze or one on a tiling, with the cells of both known by number.

use std::sync::Arc;

use maze_core::{Direction, Distances, Error, GraphDistances, GraphMaze, Maze, Point, Position};

#[derive(Clone)]
pub(crate) enum AnyMaze {
    Square(Arc<Maze>),
    Graph(Arc<GraphMaze>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    Start,
    Goal,
}

/// The distances from the start.
pub(crate) enum Heat {
    Square(Distances),
    Graph(GraphDistances),
}

impl Heat {
    pub(crate) fn farthest(&self) -> usize {
        match self {
            Self::Square(distances) => distances.max(),
            Self::Graph(distances) => distances.max(),
        }
    }
}

/// A square maze's cells are numbered row by row.
pub(crate) fn position_of(maze: &Maze, cell: usize) -> Position {
    Position::new(cell % maze.width(), cell / maze.width())
}

pub(crate) fn number_of(maze: &Maze, at: Position) -> usize {
    at.y * maze.width() + at.x
}

/// The way from a cell to the one beside it.
pub(super) fn direction_of(maze: &Maze, from: usize, to: usize) -> Option<Direction> {
    let (from, to) = (position_of(maze, from), position_of(maze, to));
    Direction::ALL.into_iter().find(|&way| from.step(way) == Some(to))
}

impl AnyMaze {
    pub(crate) fn cell_count(&self) -> usize {
        match self {
            Self::Square(maze) => maze.width() * maze.height(),
            Self::Graph(maze) => maze.tiling().cell_count(),
        }
    }

    pub(crate) fn is_tile_map(&self) -> bool {
        matches!(self, Self::Square(maze) if maze.is_tile_map())
    }

    pub(crate) fn end(&self, end: End) -> usize {
        match (self, end) {
            (Self::Square(maze), End::Start) => number_of(maze, maze.start()),
            (Self::Square(maze), End::Goal) => number_of(maze, maze.goals()[0]),
            (Self::Graph(maze), End::Start) => maze.start(),
            (Self::Graph(maze), End::Goal) => maze.goals()[0],
        }
    }

    pub(super) fn is_goal(&self, cell: usize) -> bool {
        match self {
            Self::Square(maze) => maze.is_goal(position_of(maze, cell)),
            Self::Graph(maze) => maze.is_goal(cell),
        }
    }

    pub(crate) fn is_open(&self, cell: usize) -> bool {
        !matches!(self, Self::Square(maze) if !maze.is_open(position_of(maze, cell)))
    }

    /// Its column and row; in a circle, its number round its ring, and the ring.
    pub(crate) fn position(&self, cell: usize) -> Position {
        match self {
            Self::Square(maze) => position_of(maze, cell),
            Self::Graph(maze) => maze.tiling().position(cell),
        }
    }

    /// Where it is in the picture, in units of about a cell.
    pub(crate) fn centre(&self, cell: usize) -> Point {
        match self {
            Self::Square(maze) => ((cell % maze.width()) as f64, (cell / maze.width()) as f64),
            Self::Graph(maze) => maze.tiling().centre(cell),
        }
    }

    /// No cell's centre is beyond it.
    pub(crate) fn far_corner(&self) -> Point {
        match self {
            Self::Square(_) => self.centre(self.cell_count() - 1),
            Self::Graph(maze) => maze.tiling().extent(),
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
        let Self::Square(maze) = self else {
            return self.nearest_of(0..self.cell_count(), point).unwrap_or(0);
        };
        let within = |at: f64, side: usize| (at.round() as usize).min(side - 1);
        number_of(
            maze,
            Position::new(within(point.0, maze.width()), within(point.1, maze.height())),
        )
    }

    /// The neighbour that is nearest to `goal`, if any is nearer than this cell.
    pub(crate) fn step_towards(&self, cell: usize, goal: usize) -> Option<usize> {
        let goal = self.centre(goal);
        let next = self.nearest_of(self.neighbours(cell), goal)?;
        (self.distance(next, goal) < self.distance(cell, goal)).then_some(next)
    }

    /// The cells beside one, solid or not.
    pub(crate) fn neighbours(&self, cell: usize) -> Vec<usize> {
        match self {
            Self::Square(maze) => {
                let beside =
                    Direction::ALL.into_iter().filter_map(|way| position_of(maze, cell).step(way));
                let inside = beside.filter(|at| at.x < maze.width() && at.y < maze.height());
                inside.map(|at| number_of(maze, at)).collect()
            }
            Self::Graph(maze) => maze.tiling().neighbours(cell).collect(),
        }
    }

    pub(super) fn has_passage(&self, from: usize, to: usize) -> bool {
        match self {
            Self::Square(maze) => direction_of(maze, from, to)
                .is_some_and(|way| !maze.has_wall(position_of(maze, from), way)),
            Self::Graph(maze) => maze.has_passage(from, to),
        }
    }

    /// Opens or closes the way from a cell to the next, and says whether that changed anything.
    /// The walls of a tile map are cells, so there it digs or fills the second.
    pub(super) fn set_passage(
        &mut self,
        from: usize,
        to: usize,
        is_open: bool,
    ) -> Result<bool, Error> {
        Ok(match self {
            Self::Square(maze) => {
                let (way, maze) = (direction_of(maze, from, to), Arc::make_mut(maze));
                let (from, to) = (position_of(maze, from), position_of(maze, to));
                match (maze.is_tile_map(), is_open) {
                    (true, true) => maze.dig(to),
                    (true, false) => maze.fill(to)?,
                    (false, true) => way.is_some_and(|way| maze.carve(from, way)),
                    (false, false) => way.is_some_and(|way| maze.build(from, way)),
                }
            }
            Self::Graph(maze) if is_open => Arc::make_mut(maze).carve(from, to),
            Self::Graph(maze) => Arc::make_mut(maze).build(from, to),
        })
    }

    pub(super) fn set_end(&mut self, end: End, cell: usize) -> Result<(), Error> {
        let at = self.position(cell);
        match (self, end) {
            (Self::Square(maze), End::Start) => Arc::make_mut(maze).set_start(at),
            (Self::Square(maze), End::Goal) => Arc::make_mut(maze).set_goals([at]),
            (Self::Graph(maze), End::Start) => Arc::make_mut(maze).set_start(cell),
            (Self::Graph(maze), End::Goal) => Arc::make_mut(maze).set_goals([cell]),
        }
    }

    /// Gives the number of walls that it opened.
    pub(super) fn braid(&mut self, share: f64, seed: u64) -> Result<usize, Error> {
        match self {
            Self::Square(maze) => Arc::make_mut(maze).braid(share, seed),
            Self::Graph(maze) => Arc::make_mut(maze).braid(share, seed),
        }
    }

    pub(super) fn heat(&self) -> Result<Heat, Error> {
        match self {
            Self::Square(maze) => maze.distances(maze.start()).map(Heat::Square),
            Self::Graph(maze) => maze.distances(maze.start()).map(Heat::Graph),
        }
    }

    /// Such as `9×9`, `hex 12×8` or `circle of 6 rings`.
    pub(crate) fn size(&self) -> String {
        let tiling = match self {
            Self::Square(maze) => return format!("{}×{}", maze.width(), maze.height()),
            Self::Graph(maze) => maze.tiling(),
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
