//! Walking with one hand on the wall.

use std::borrow::Borrow;
use std::iter::{self, FusedIterator};

use super::method::{Method, Visit};
use super::trail::Trail;
use super::{Outcome, Step};
use crate::lattice::{Lattice, Side};
use crate::memory::Fallible;
use crate::{Maze, MazeKind};

/// Walks a maze with its right hand on the wall, lazily and in constant memory.
///
/// It starts facing north, and takes the first open way of right, ahead, left and back. In an open
/// room that would lead it round in a circle, so there it first goes north until it meets a wall.
/// Its first item is the start. It always ends: at a goal, or where it has come round its wall.
///
/// ```
/// use maze_core::{Generator, Outcome, RightHandWalker, SideWinder};
///
/// let maze = SideWinder::new().generate(12, 12, 7)?;
/// let mut walker = RightHandWalker::new(&maze);
/// let steps: Vec<_> = walker.by_ref().collect();
/// assert_eq!(steps[0].position(), maze.start());
/// assert_eq!(walker.outcome(), Some(Outcome::Reached));
/// assert_eq!(walker.walked(), steps.len() as u64 - 1);
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a walker is lazy"]
pub struct RightHandWalker<M> {
    maze: M,
    walk: Walk,
    steps: u64,
    outcome: Option<Outcome>,
}

impl<M: Borrow<Maze>> RightHandWalker<M> {
    /// A walker at the start of a maze. Give it a `&Maze`, a `Maze` or an `Arc<Maze>`.
    pub fn new(maze: M) -> Self {
        let walk = Walk::new(maze.borrow(), Hand::Right);
        Self { maze, walk, steps: 0, outcome: None }
    }

    /// The maze.
    pub fn maze(&self) -> &Maze {
        self.maze.borrow()
    }

    /// Whether it reached a goal or went round in a loop, once it has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The moves so far, retraced ones too.
    pub fn walked(&self) -> u64 {
        self.steps.saturating_sub(1)
    }
}

impl<M: Borrow<Maze>> Iterator for RightHandWalker<M> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        if self.outcome.is_some() {
            return None;
        }
        let maze = self.maze.borrow();
        let step = self.walk.advance(maze).map(|visit| visit.to_step(MazeKind::Square(maze)));
        self.steps += u64::from(step.is_some());
        self.outcome = match step {
            Some(step) => maze.is_goal(step.cell).then_some(Outcome::Reached),
            None => Some(Outcome::Looped),
        };
        step
    }
}

impl<M: Borrow<Maze>> FusedIterator for RightHandWalker<M> {}

#[derive(Clone, Copy, Debug)]
pub(super) enum Hand {
    Right,
    Left,
}

impl Hand {
    /// The side that is tried after so many others, by a walker who came in by `entry`. The right
    /// hand meets the sides anticlockwise from the one behind, and that one last.
    #[inline(always)]
    fn side(self, maze: &impl Lattice, cell: usize, entry: Side, tried: Side) -> Side {
        let turns = match self {
            Self::Right => maze.sides(cell) - 1 - tried,
            Self::Left => tried + 1,
        };
        maze.turned(cell, entry, turns)
    }

    /// Whether the hand touches nothing: the way at its side is open move after move, which leads
    /// round a bare corner back to the same cell, and past no goal.
    fn circles(self, maze: &impl Lattice, from: (usize, Side)) -> bool {
        let onward = |&(cell, entry): &(usize, Side)| {
            let exit = (maze.sides(cell) > 0).then(|| self.side(maze, cell, entry, 0))?;
            let next = maze.is_passage(cell, exit).then(|| Visit::walk(maze, cell, exit))?;
            (!maze.is_goal_cell(next.cell)).then_some((next.cell, next.side))
        };
        iter::successors(onward(&from), onward).take(MOST_CELLS_AT_A_CORNER).any(|at| at == from)
    }
}

/// Six triangles meet at a corner.
const MOST_CELLS_AT_A_CORNER: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Waiting,
    SeekingWall,
    Following,
}

#[derive(Clone, Debug)]
struct Walk {
    hand: Hand,
    cell: usize,
    entry: Side,
    stage: Stage,
    first_move: Option<(usize, Side)>,
}

impl Walk {
    fn new<L: Lattice>(maze: &L, hand: Hand) -> Self {
        Self {
            hand,
            cell: maze.start_cell(),
            entry: L::ENTRANCE,
            stage: Stage::Waiting,
            first_move: None,
        }
    }

    /// The start, and then each move towards a wall if there is none at hand. `None` once it has one.
    #[cold]
    fn set_out(&mut self, maze: &impl Lattice) -> Option<Visit> {
        let Self { hand, cell, entry, .. } = *self;
        if self.stage == Stage::Waiting {
            let circles = hand.circles(maze, (cell, entry));
            self.stage = if circles { Stage::SeekingWall } else { Stage::Following };
            return Some(Visit::start(maze));
        }
        let ahead = maze.northward(cell);
        if let Some(side) = ahead.filter(|&side| maze.is_passage(cell, side)) {
            self.cell = maze.beside(cell, side);
            return Some(Visit::walk(maze, cell, side));
        }
        // It turns to have that wall at its hand. On the rim of a tiling, any way along it will do.
        let mut entries = 0..maze.sides(cell);
        let turned = entries.find(|&entry| match ahead {
            Some(wall) => hand.side(maze, cell, entry, 0) == wall,
            None => !hand.circles(maze, (cell, entry)),
        });
        (self.entry, self.stage) = (turned.unwrap_or(0), Stage::Following);
        None
    }

    /// Each move has exactly one that leads to it, so the first to repeat is the very first.
    #[inline(always)]
    fn advance(&mut self, maze: &impl Lattice) -> Option<Visit> {
        if self.stage != Stage::Following
            && let Some(visit) = self.set_out(maze)
        {
            return Some(visit);
        }
        let Self { hand, cell, entry, .. } = *self;
        let is_exit = maze.passage_test(cell);
        let mut sides = (0..maze.sides(cell)).map(|tried| hand.side(maze, cell, entry, tried));
        let exit = sides.find(|&side| is_exit(side))?;
        if self.first_move == Some((cell, exit)) {
            return None;
        }
        self.first_move.get_or_insert((cell, exit));
        let visit = Visit::walk(maze, cell, exit);
        (self.cell, self.entry) = (visit.cell, visit.side);
        Some(visit)
    }
}

/// A walk that also remembers its route.
pub(super) struct WallFollower {
    walk: Walk,
    trail: Trail,
}

impl WallFollower {
    pub(super) fn new(maze: &impl Lattice, hand: Hand) -> Self {
        Self { walk: Walk::new(maze, hand), trail: Trail::default() }
    }
}

impl<L: Lattice> Method<L> for WallFollower {
    #[inline]
    fn visit(&mut self, maze: &L) -> Fallible<Option<Visit>> {
        let Some(visit) = self.walk.advance(maze) else { return Ok(None) };
        self.trail.extend_to(visit.cell)?;
        Ok(Some(visit))
    }

    fn route(&self, _: &L, _goal: usize) -> Fallible<Vec<u32>> {
        self.trail.route()
    }

    fn failure(&self) -> Outcome {
        Outcome::Looped
    }
}
