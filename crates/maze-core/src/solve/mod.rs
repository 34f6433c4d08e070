//! The [`Solver`]s, a file for each.

mod a_star;
mod bfs;
mod bucket_queue;
mod dead_end;
mod flood_fill;
mod method;
mod search;
mod trail;
mod tremaux;
mod wall_follower;

use std::fmt;

pub use search::Search;
pub use wall_follower::RightHandWalker;

use self::a_star::{AStar, Blind, Estimate, Manhattan, OpenDistances};
use self::method::Run;
use self::wall_follower::{Hand, WallFollower};
use crate::lattice::Lattice;
use crate::names::named;
use crate::{Direction, Error, MazeKind, MazeLike, Position};

/// A way to get from a maze's start to one of its goals. Every one ends, on any maze.
///
/// ```
/// use maze_core::{Backtracker, Generator, Outcome, Solver};
///
/// let maze = Backtracker::new().generate(20, 20, 7)?;
/// let shortest = Solver::Bfs.solve(&maze)?;
/// assert_eq!(shortest.outcome(), Outcome::Reached);
/// for solver in Solver::ALL {
///     // A perfect maze has only one route.
///     assert_eq!(solver.solve(&maze)?.route(), shortest.route());
/// }
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solver {
    /// Breadth-first search. Finds a shortest route.
    #[default]
    Bfs,
    /// A*, which looks towards the goals first. Finds a shortest route.
    AStar,
    /// Walks with its right hand on the wall. In a maze with loops it may never arrive.
    RightHand,
    /// Walks with its left hand on the wall. In a maze with loops it may never arrive.
    LeftHand,
    /// Walks and marks the passages, taking none more than twice.
    Tremaux,
    /// Fills in every dead end, then searches what is left. Finds a shortest route.
    DeadEnd,
    /// The micromouse. It knows where the goals are but learns the walls as it walks, and always
    /// moves along a shortest way through the maze as it knows it.
    FloodFill,
    /// Dijkstra's search, which takes the cheapest cell first. Finds a shortest route. Here every
    /// move costs the same; a [`Router`](crate::Router) runs it, and A*, under other costs.
    Dijkstra,
}

named!(Solver, "solver", {
    Bfs => "bfs",
    AStar => "a-star",
    RightHand => "right-hand",
    LeftHand => "left-hand",
    Tremaux => "tremaux",
    DeadEnd => "dead-end",
    FloodFill => "flood-fill",
    Dijkstra => "dijkstra",
});

impl Solver {
    /// Solves a maze at once. That there is no path is an [`Outcome`], not an error.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn solve<M: MazeLike>(self, maze: &M) -> Result<Solution<M::Cell>, Error> {
        self.steps(maze)?.solution()
    }

    /// Solves a maze a step at a time. Give it a maze, a reference to one, or an `Arc`.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn steps<M: MazeLike>(self, maze: M) -> Result<Search<M>, Error> {
        Ok(Search { solver: self, run: self.begin(maze.kind())?, maze })
    }

    /// The numbers of the cells on its route.
    pub(crate) fn route(self, maze: MazeKind) -> Result<Vec<u32>, Error> {
        Ok(self.begin(maze)?.finish(maze)?.1)
    }

    fn begin(self, maze: MazeKind) -> Result<Run, Error> {
        match maze {
            MazeKind::Square(maze) => self.begin_on::<_, Manhattan>(maze),
            MazeKind::Graph(maze) => self.begin_on::<_, OpenDistances>(maze),
        }
    }

    fn begin_on<L: Lattice, E: Estimate<L>>(self, maze: &L) -> Result<Run, Error> {
        Ok(match self {
            Self::Bfs => Run::new(maze, bfs::Bfs::new(maze)?),
            Self::AStar => Run::new(maze, AStar::<E>::new(maze)?),
            Self::Dijkstra => Run::new(maze, AStar::<Blind>::new(maze)?),
            Self::RightHand => Run::new(maze, WallFollower::new(maze, Hand::Right)),
            Self::LeftHand => Run::new(maze, WallFollower::new(maze, Hand::Left)),
            Self::Tremaux => Run::new(maze, tremaux::Tremaux::new(maze)?),
            Self::DeadEnd => Run::new(maze, dead_end::DeadEndFiller::new(maze)?),
            Self::FloodFill => Run::new(maze, flood_fill::Mouse::new(maze)?),
        })
    }
}

/// How a solver ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It arrived at a goal.
    Reached,
    /// It showed that no goal can be reached.
    NoPath,
    /// A wall follower came all the way round its wall, or had no move. There may still be a path.
    Looped,
}

/// Writes `reached`, `no-path` or `looped`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reached => "reached",
            Self::NoPath => "no-path",
            Self::Looped => "looped",
        })
    }
}

/// One thing that a solver did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step<C = Position> {
    cell: C,
    heading: Direction,
    kind: StepKind,
}

impl Step {
    /// Where the cell is.
    pub fn position(&self) -> Position {
        self.cell
    }
}

impl<C: Copy> Step<C> {
    /// The cell.
    pub fn cell(&self) -> C {
        self.cell
    }

    /// The direction in which the cell was entered; north at the start. For a filled cell, the way
    /// out of it. On a tiling, whose sides are not points of the compass, it is always north.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// What was done there.
    pub fn kind(&self) -> StepKind {
        self.kind
    }
}

/// What a solver did in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// A walker stands here: at the start, or one move from where it was.
    Walk,
    /// A search examined the cell, which may be far from the last.
    Explore,
    /// The cell was filled in as a dead end.
    Fill,
}

/// What a solver found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution<C = Position> {
    outcome: Outcome,
    route: Vec<C>,
    walked: u64,
}

impl<C> Solution<C> {
    /// How the solver ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The cells from the start to the goal, both included, with none twice. Empty if no goal was
    /// reached.
    pub fn route(&self) -> &[C] {
        &self.route
    }

    /// The moves along the route, if there is one.
    pub fn length(&self) -> Option<usize> {
        self.route.len().checked_sub(1)
    }

    /// The moves made, retraced ones too. For a solver that does not walk, the cells that it
    /// examined or filled after its first.
    pub fn walked(&self) -> u64 {
        self.walked
    }
}
