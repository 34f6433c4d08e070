//! A generator at work, on either kind of maze.

use std::sync::Arc;

use maze_core::{Direction, GraphSteps, Steps};

use super::AnyMaze;
use super::any::number_of;
use super::lane::Route;

/// How far it has come.
#[derive(Clone, Default)]
pub(crate) struct Carving {
    /// Wilson's loop-erased walk.
    pub(crate) walk: Option<Route>,
    pub(crate) walls: u64,
    pub(crate) head: Option<(usize, Direction)>,
}

pub(super) enum Carver {
    Square(Steps),
    Graph(GraphSteps),
}

impl Carver {
    /// Wanders or carves once, and says whether there was anything left to do.
    pub(super) fn step(&mut self, carving: &mut Carving) -> bool {
        let has_wandered = match self {
            Self::Square(steps) => steps.wander(),
            Self::Graph(steps) => steps.wander(),
        };
        if has_wandered {
            return true;
        }
        carving.head = match self {
            Self::Square(steps) => steps
                .next()
                .map(|edit| (number_of(steps.maze(), edit.position()), edit.direction())),
            Self::Graph(steps) => steps.next().map(|(_, to)| (to, Direction::North)),
        };
        carving.walls += 1;
        carving.head.is_some()
    }

    pub(super) fn maze(&self) -> AnyMaze {
        match self {
            Self::Square(steps) => AnyMaze::Square(Arc::new(steps.maze().clone())),
            Self::Graph(steps) => AnyMaze::Graph(Arc::new(steps.maze().clone())),
        }
    }

    pub(super) fn walk(&self) -> Route {
        match self {
            Self::Square(steps) => Route::Square(steps.walk().into()),
            Self::Graph(steps) => Route::Graph(steps.walk().into()),
        }
    }

    pub(super) fn finish(self) -> AnyMaze {
        match self {
            Self::Square(steps) => AnyMaze::Square(Arc::new(steps.finish())),
            Self::Graph(steps) => AnyMaze::Graph(Arc::new(steps.finish())),
        }
    }
}
