//! A solver or the player on the way through a maze.

use std::sync::Arc;

use maze_core::{
    Direction, Error, GraphMaze, GraphSearch, Maze, Outcome, Position, Search, Solution, Solver,
    StepKind,
};

use super::any::{direction_of, number_of, position_of};
use super::{AnyMaze, End, Heading};
use crate::{GraphTrail, Trail};

#[derive(Clone)]
pub(crate) enum Route {
    Square(Arc<[Position]>),
    Graph(Arc<[usize]>),
}

#[derive(Clone)]
pub(crate) struct Finish {
    pub(crate) outcome: Outcome,
    pub(crate) length: Option<usize>,
    pub(crate) route: Route,
}

impl Finish {
    fn new<C: Clone>(solution: &Solution<C>, route: fn(Arc<[C]>) -> Route) -> Self {
        Self {
            outcome: solution.outcome(),
            length: solution.length(),
            route: route(solution.route().into()),
        }
    }
}

/// How far one solver, or the player, has come.
#[derive(Clone, Default)]
pub(crate) struct Lane {
    pub(crate) solver: Option<Solver>,
    /// Only the trail for its kind of maze is used.
    pub(crate) square_trail: Trail,
    pub(crate) graph_trail: GraphTrail,
    pub(crate) head: usize,
    /// Whether each step is next to the last.
    pub(crate) walks: bool,
    pub(crate) moves: u64,
    /// For the player, the shortest way, once they have arrived.
    pub(crate) finish: Option<Finish>,
}

impl Lane {
    pub(super) fn of_player(maze: &AnyMaze) -> Self {
        let mut player = Self { walks: true, ..Self::default() };
        player.stand_on(maze.end(End::Start), Direction::North, maze);
        player
    }

    fn stand_on(&mut self, cell: usize, facing: Direction, maze: &AnyMaze) {
        self.head = cell;
        match maze {
            AnyMaze::Square(maze) => self.square_trail.walk(position_of(maze, cell), facing),
            AnyMaze::Graph(_) => self.graph_trail.walk(cell),
        }
    }

    /// Moves the player, who turns to face a wall that is in the way.
    pub(super) fn walk(&mut self, heading: Heading, maze: &AnyMaze) -> Result<(), Error> {
        let (from, to) = (self.head, maze.exit(self.head, heading));
        let facing = match (maze, to, heading) {
            (AnyMaze::Square(maze), Some(to), _) => direction_of(maze, from, to),
            (_, _, Heading::Compass(point)) => Some(Direction::ALL[usize::from(point / 2)]),
            _ => None,
        };
        self.stand_on(to.unwrap_or(from), facing.unwrap_or(Direction::North), maze);
        self.moves += u64::from(to.is_some());
        if maze.is_goal(self.head) {
            self.finish = Some(Searcher::new(Solver::Bfs, maze)?.finish()?);
        }
        Ok(())
    }
}

pub(super) enum Searcher {
    Square(Search<Arc<Maze>>),
    Graph(GraphSearch<Arc<GraphMaze>>),
}

impl Searcher {
    pub(super) fn new(solver: Solver, maze: &AnyMaze) -> Result<Self, Error> {
        match maze {
            AnyMaze::Square(maze) => solver.steps(Arc::clone(maze)).map(Self::Square),
            AnyMaze::Graph(maze) => solver.steps_on(Arc::clone(maze)).map(Self::Graph),
        }
    }

    pub(super) fn advance(&mut self, steps: usize, lane: &mut Lane) -> Result<(), Error> {
        let taken = (0..steps).map_while(|_| self.step(lane)).count();
        let (moves, outcome) = match self {
            Self::Square(search) => (search.walked(), search.outcome()),
            Self::Graph(search) => (search.walked(), search.outcome()),
        };
        lane.moves = moves;
        if lane.finish.is_none() && (taken < steps || outcome.is_some()) {
            lane.finish = Some(self.finish()?);
        }
        Ok(())
    }

    fn step(&mut self, lane: &mut Lane) -> Option<()> {
        let (head, kind) = match self {
            Self::Square(search) => {
                let step = search.next()?;
                lane.square_trail.record(step);
                (number_of(search.maze(), step.position()), step.kind())
            }
            Self::Graph(search) => {
                let step = search.next()?;
                lane.graph_trail.record(step);
                (step.cell(), step.kind())
            }
        };
        (lane.head, lane.walks) = (head, kind == StepKind::Walk);
        Some(())
    }

    fn finish(&mut self) -> Result<Finish, Error> {
        Ok(match self {
            Self::Square(search) => Finish::new(&search.solution()?, Route::Square),
            Self::Graph(search) => Finish::new(&search.solution()?, Route::Graph),
        })
    }
}
