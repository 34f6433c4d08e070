//! A*: the cell with the least sum of moves made and moves still needed comes first.

use super::bucket_queue::BucketQueue;
use super::method::{Method, Visit};
use super::trail::Entries;
use crate::lattice::{Lattice, Side};
use crate::measure::Moves;
use crate::memory::Fallible;
use crate::{Direction, Error, Maze, Position};

/// A guess at the moves still needed that is never too many.
pub(super) trait Estimate<L>: Sized + Send + Sync + 'static {
    fn new(maze: &L) -> Result<Self, Error>;

    /// What a move through each side of a cell adds to the guess for the whole route: 0, 1 or 2.
    fn rises(&self, maze: &L, cell: usize) -> impl Fn(Side) -> usize;
}

/// No guess at all, which makes A* Dijkstra's search.
pub(super) struct Blind;

impl<L> Estimate<L> for Blind {
    fn new(_: &L) -> Result<Self, Error> {
        Ok(Self)
    }

    fn rises(&self, _: &L, _: usize) -> impl Fn(Side) -> usize {
        |_| 1
    }
}

/// The moves to the smallest rectangle around the goals, if there were no walls.
pub(super) struct Manhattan {
    low: Position,
    high: Position,
}

impl Estimate<Maze> for Manhattan {
    fn new(maze: &Maze) -> Result<Self, Error> {
        let first = maze.goals()[0];
        let (low, high) = maze.goals().iter().fold((first, first), |(low, high), goal| {
            let low = Position::new(low.x.min(goal.x), low.y.min(goal.y));
            (low, Position::new(high.x.max(goal.x), high.y.max(goal.y)))
        });
        Ok(Self { low, high })
    }

    #[inline]
    fn rises(&self, maze: &Maze, cell: usize) -> impl Fn(Side) -> usize {
        let Self { low, high } = *self;
        let moves = move |at: Position| {
            at.x.abs_diff(at.x.max(low.x).min(high.x)) + at.y.abs_diff(at.y.max(low.y).min(high.y))
        };
        let at = maze.layout().position(cell);
        move |side| 1 + moves(at.step(Direction::of(side)).unwrap_or(at)) - moves(at)
    }
}

/// The moves to the nearest goal if there were no walls, which needs no geometry.
pub(super) struct OpenDistances(Vec<u32>);

impl<L: Lattice> Estimate<L> for OpenDistances {
    fn new(maze: &L) -> Result<Self, Error> {
        Ok(Self(Moves::measure(&maze.without_walls()?, maze.goal_cells())?.to))
    }

    #[inline]
    fn rises(&self, maze: &L, cell: usize) -> impl Fn(Side) -> usize {
        move |side| {
            self.0[maze.beside(cell, side)].wrapping_sub(self.0[cell]).wrapping_add(1) as usize
        }
    }
}

pub(super) struct AStar<E> {
    entries: Entries,
    queue: BucketQueue,
    estimate: E,
}

impl<E> AStar<E> {
    pub(super) fn new<L: Lattice>(maze: &L) -> Result<Self, Error>
    where
        E: Estimate<L>,
    {
        let mut queue = BucketQueue::default();
        queue.restart::<L>(maze.start_cell())?;
        Ok(Self { entries: Entries::new(maze)?, queue, estimate: E::new(maze)? })
    }
}

impl<L: Lattice, E: Estimate<L>> Method<L> for AStar<E> {
    #[inline]
    fn visit(&mut self, maze: &L) -> Fallible<Option<Visit>> {
        while let Some((cell, entry)) = self.queue.pop() {
            if !self.entries.enter(cell, entry) {
                continue;
            }
            let rise = self.estimate.rises(maze, cell);
            for side in maze.exit_sides(cell) {
                let next = maze.beside(cell, side);
                if self.entries.get(next).is_none() {
                    self.queue.push(next, maze.facing(cell, side), rise(side))?;
                }
            }
            return Ok(Some(Visit::explore(cell, entry)));
        }
        Ok(None)
    }

    fn route(&self, maze: &L, goal: usize) -> Fallible<Vec<u32>> {
        self.entries.route(maze, goal)
    }
}
