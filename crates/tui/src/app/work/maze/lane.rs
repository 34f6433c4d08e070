//! A solver or the player on the way through a maze.

use std::sync::Arc;

use maze_core::{AnyMaze, Direction, Error, MazeLike, Search, Solution, Solver, StepKind};

use super::{Board, Heading};
use crate::Trail;

/// How far one solver, or the player, has come.
#[derive(Clone, Default)]
pub(crate) struct Lane {
    pub(crate) solver: Option<Solver>,
    pub(crate) trail: Trail<usize>,
    /// Whether each step is next to the last.
    pub(crate) walks: bool,
    pub(crate) moves: u64,
    /// For the player, the shortest way, once they have arrived.
    pub(crate) finish: Option<Arc<Solution<usize>>>,
}

pub(super) type Searcher = Search<Arc<AnyMaze>>;

impl Lane {
    pub(super) fn of_player(maze: &Board) -> Self {
        let mut player = Self { walks: true, ..Self::default() };
        player.trail.walk(maze.start(), Direction::North);
        player
    }

    pub(crate) fn head(&self) -> usize {
        self.trail.head().map_or(0, |(cell, _)| cell)
    }

    /// Moves the player, who turns to face a wall that is in the way.
    pub(super) fn walk(&mut self, heading: Heading, maze: &Board) -> Result<(), Error> {
        let (from, to) = (self.head(), maze.exit(self.head(), heading));
        let facing = match (to, heading) {
            (Some(to), _) => Direction::between(maze.position(from), maze.position(to)),
            (None, Heading::Compass(point)) => Some(Direction::ALL[usize::from(point / 2)]),
            (None, _) => None,
        };
        self.trail.walk(to.unwrap_or(from), facing.unwrap_or(Direction::North));
        self.moves += u64::from(to.is_some());
        if maze.is_goal(self.head()) {
            self.finish = Some(Solver::Bfs.solve(&**maze)?.into());
        }
        Ok(())
    }

    pub(super) fn advance(&mut self, search: &mut Searcher, steps: usize) -> Result<(), Error> {
        let mut taken = 0;
        for step in search.take(steps) {
            self.trail.record(step);
            (self.walks, taken) = (step.kind() == StepKind::Walk, taken + 1);
        }
        self.moves = search.walked();
        if self.finish.is_none() && (taken < steps || search.outcome().is_some()) {
            self.finish = Some(search.solution()?.into());
        }
        Ok(())
    }
}
