//! What every kind of maze can be asked.

use std::rc::Rc;
use std::sync::Arc;

use crate::lattice::Lattice;
use crate::{
    AnyMaze, Direction, Distances, Error, GraphMaze, IntoCell, Maze, MazeCell, Position, Stats,
    measure, memory,
};

/// A [`Maze`], a [`GraphMaze`] or an [`AnyMaze`], or a reference, `Box`, `Rc` or `Arc` to one. Each
/// can be solved, measured and drawn. No other type can implement this.
///
/// ```
/// use maze_core::{Drawing, Error, Generator, MazeLike, Solver, Tiling, Wilson};
///
/// fn answer<M: MazeLike>(maze: &M, out: impl std::io::Write) -> Result<(), Error> {
///     let solution = Solver::Bfs.solve(maze)?;
///     Drawing::new(maze).with_route(solution.route()).write_svg(out)?;
///     Ok(())
/// }
///
/// answer(&Wilson::new().generate(16, 9, 7)?, std::io::sink())?;
/// answer(&Wilson::new().generate_on(&Tiling::hex(16, 9)?, 7)?, std::io::sink())?;
/// # Ok::<(), Error>(())
/// ```
pub trait MazeLike: Sealed {
    /// What its cells are known by: a [`Position`] in a [`Maze`], and otherwise a number.
    type Cell: MazeCell;

    /// The maze itself, for what only one kind can do.
    fn kind(&self) -> MazeKind<'_>;

    /// How many cells there are, solid ones too.
    #[inline]
    fn cell_count(&self) -> usize {
        match self.kind() {
            MazeKind::Square(maze) => maze.layout().cells(),
            MazeKind::Graph(maze) => maze.tiling().cell_count(),
        }
    }

    /// The open cells, in the order of their numbers.
    fn cells(&self) -> impl Iterator<Item = Self::Cell> {
        let kind = self.kind();
        let open = (0..self.cell_count()).filter(move |&cell| kind.is_open(cell));
        open.map(move |cell| kind.name(cell))
    }

    /// Whether there is such a cell, and it is not solid.
    fn is_open(&self, cell: impl IntoCell<Self::Cell>) -> bool {
        self.kind().is_open(self.kind().number(cell.into_cell()))
    }

    /// A cell's column and row, or its [position](crate::Tiling::position) on a tiling.
    ///
    /// # Panics
    ///
    /// If a tiling has no such cell.
    fn position(&self, cell: impl IntoCell<Self::Cell>) -> Position {
        match self.kind() {
            MazeKind::Square(maze) => cell.into_cell().position(maze.width()),
            MazeKind::Graph(maze) => maze.tiling().position(self.kind().number(cell.into_cell())),
        }
    }

    /// The cells beside a cell, clockwise, whether they are open, behind a wall or solid.
    fn neighbours(&self, cell: impl IntoCell<Self::Cell>) -> Vec<Self::Cell> {
        let (kind, cell) = (self.kind(), self.kind().number(cell.into_cell()));
        match kind {
            _ if cell >= self.cell_count() => Vec::new(),
            MazeKind::Square(maze) => maze.layout().around(cell).map(|it| kind.name(it)).collect(),
            MazeKind::Graph(maze) => {
                maze.tiling().neighbours(cell).map(|it| kind.name(it)).collect()
            }
        }
    }

    /// Whether a passage joins two cells.
    fn has_passage(&self, from: impl IntoCell<Self::Cell>, to: impl IntoCell<Self::Cell>) -> bool {
        let (kind, from, to) = (self.kind(), from.into_cell(), to.into_cell());
        match kind {
            MazeKind::Square(maze) => {
                let (from, to) = (self.position(from), self.position(to));
                Direction::between(from, to).is_some_and(|way| !maze.has_wall(from, way))
            }
            MazeKind::Graph(maze) => maze.has_passage(kind.number(from), kind.number(to)),
        }
    }

    /// Where solvers begin.
    fn start(&self) -> Self::Cell {
        self.kind().name(either!(self.kind(), |maze| maze.start_cell()))
    }

    /// Where solvers may end, in the order of their numbers. There is at least one.
    fn goals(&self) -> Vec<Self::Cell> {
        either!(self.kind(), |maze| maze.goal_cells().map(|goal| self.kind().name(goal)).collect())
    }

    /// Whether a cell is one of the goals.
    fn is_goal(&self, cell: impl IntoCell<Self::Cell>) -> bool {
        let cell = self.kind().number(cell.into_cell());
        either!(self.kind(), |maze| maze.is_goal_cell(cell))
    }

    /// Counts the dead ends, junctions, loops and regions, and the moves of the solution.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    fn stats(&self) -> Result<Stats, Error> {
        measure::stats(self.kind())
    }

    /// How hard it is for someone with a pencil, if it can be solved: the moves of a shortest route,
    /// plus a score for each wrong turn that leaves that route before the goal.
    ///
    /// A wrong turn scores 5 if one cell lies behind it, 10 for two or three, 15 for four to seven,
    /// and 5 more for each further doubling. With loops, a cell lies behind the turn nearest to it.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    fn difficulty(&self) -> Result<Option<usize>, Error> {
        measure::difficulty(self.kind())
    }

    /// The distance from one cell to every other. A [`Router`](crate::Router) measures from
    /// several, and under costs.
    ///
    /// # Errors
    ///
    /// If there is no such open cell, or memory runs out.
    fn distances(&self, from: impl IntoCell<Self::Cell>) -> Result<Distances<Self::Cell>, Error> {
        Distances::new(self.kind(), from.into_cell())
    }

    /// The shortest route between the two cells that are the most moves apart, of those that the
    /// start can reach. See [`Maze::farthest_pair`] for the time that it takes.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    fn longest_path(&self) -> Result<Vec<Self::Cell>, Error> {
        let path = measure::longest_path(self.kind())?;
        Ok(memory::collect(path.into_iter().map(|cell| self.kind().name(cell as usize)))?)
    }
}

/// A borrowed maze, from [`MazeLike::kind`].
#[derive(Clone, Copy, Debug)]
pub enum MazeKind<'a> {
    /// One level of squares.
    Square(&'a Maze),
    /// A maze on a tiling.
    Graph(&'a GraphMaze),
}

/// The same expression for either kind, compiled for each.
macro_rules! either {
    ($kind:expr, |$maze:ident| $body:expr) => {
        match $kind {
            $crate::MazeKind::Square($maze) => $body,
            $crate::MazeKind::Graph($maze) => $body,
        }
    };
}

pub(crate) use either;

impl MazeKind<'_> {
    /// The width by which cells are numbered. Those of a tiling count as one long row.
    #[inline]
    pub(crate) fn width(self) -> usize {
        match self {
            Self::Square(maze) => maze.width(),
            Self::Graph(maze) => maze.tiling().cell_count(),
        }
    }

    #[inline]
    pub(crate) fn name<C: MazeCell>(self, number: usize) -> C {
        C::from_number(number, self.width())
    }

    #[inline]
    pub(crate) fn number(self, cell: impl MazeCell) -> usize {
        cell.number(self.width())
    }

    fn is_open(self, cell: usize) -> bool {
        either!(self, |maze| cell < maze.cell_count() && maze.is_open_cell(cell))
    }

    /// The number of a cell, if it is there and is open.
    pub(crate) fn require_open(self, cell: impl MazeCell) -> Result<usize, Error> {
        match self {
            Self::Square(maze) => maze.open_cell(cell.position(maze.width())),
            Self::Graph(maze) => maze.tiling().require_cell(self.number(cell)),
        }
    }

    #[cfg(any(feature = "image", feature = "json", feature = "pdf"))]
    pub(crate) fn to_graph(self) -> Result<GraphMaze, Error> {
        match self {
            Self::Square(maze) => GraphMaze::from_maze(maze),
            Self::Graph(maze) => Ok(maze.clone()),
        }
    }
}

pub trait Sealed {}

macro_rules! maze_like {
    ($(<$($inner:ident)?> $type:ty, $cell:ty, |$this:ident| $kind:expr;)+) => {$(
        impl<$($inner: MazeLike)?> Sealed for $type {}

        impl<$($inner: MazeLike)?> MazeLike for $type {
            type Cell = $cell;

            #[inline]
            fn kind(&self) -> MazeKind<'_> {
                let $this = self;
                $kind
            }
        }
    )+};
}

maze_like! {
    <> Maze, Position, |maze| MazeKind::Square(maze);
    <> GraphMaze, usize, |maze| MazeKind::Graph(maze);
    <> AnyMaze, usize, |any| match any {
        AnyMaze::Square(maze) => maze.kind(),
        AnyMaze::Graph(maze) => maze.kind(),
    };
    <M> &M, M::Cell, |pointer| (**pointer).kind();
    <M> &mut M, M::Cell, |pointer| (**pointer).kind();
    <M> Box<M>, M::Cell, |pointer| (**pointer).kind();
    <M> Rc<M>, M::Cell, |pointer| (**pointer).kind();
    <M> Arc<M>, M::Cell, |pointer| (**pointer).kind();
}
