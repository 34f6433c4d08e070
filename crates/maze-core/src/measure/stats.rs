//! Counts that describe a maze.

use super::BreadthFirst;
use crate::bits::Bits;
use crate::lattice::Lattice;
use crate::maze_like::either;
use crate::{Error, MazeKind};

/// Counts that describe a maze, from [`MazeLike::stats`](crate::MazeLike::stats).
///
/// ```
/// use maze_core::{Generator, Wilson};
///
/// let stats = Wilson::new().generate(30, 20, 7)?.stats()?;
/// assert!(stats.is_perfect());
/// assert_eq!((stats.cells(), stats.passages(), stats.loops()), (600, 599, 0));
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stats {
    cells: usize,
    passages: usize,
    dead_ends: usize,
    junctions: usize,
    regions: usize,
    solution_length: Option<usize>,
}

impl Stats {
    /// Open cells.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// Pairs of cells with no wall between them.
    pub fn passages(&self) -> usize {
        self.passages
    }

    /// Cells with one way out.
    pub fn dead_ends(&self) -> usize {
        self.dead_ends
    }

    /// Cells with three or more ways out.
    pub fn junctions(&self) -> usize {
        self.junctions
    }

    /// Independent loops: how many walls could be added without cutting anything off.
    pub fn loops(&self) -> usize {
        self.passages + self.regions - self.cells
    }

    /// Groups of cells with no way from one to another.
    pub fn regions(&self) -> usize {
        self.regions
    }

    /// Whether exactly one path joins any two cells.
    pub fn is_perfect(&self) -> bool {
        self.regions == 1 && self.loops() == 0
    }

    /// The fewest moves from the start to a goal, if there is a way.
    pub fn solution_length(&self) -> Option<usize> {
        self.solution_length
    }
}

pub(crate) fn stats(maze: MazeKind) -> Result<Stats, Error> {
    either!(maze, |maze| count(maze))
}

#[inline(never)]
fn count(maze: &impl Lattice) -> Result<Stats, Error> {
    let mut stats = Stats {
        cells: maze.open_count(),
        passages: maze.passage_count(),
        dead_ends: 0,
        junctions: 0,
        regions: 0,
        solution_length: None,
    };
    let mut seen = Bits::zeros(maze.cell_count())?;
    let mut search = BreadthFirst::default();
    for first in [maze.start_cell()].into_iter().chain(0..maze.cell_count()) {
        if seen.get(first) || !maze.is_open_cell(first) {
            continue;
        }
        stats.regions += 1;
        search.run(maze, [first], |cell, moves| {
            if seen.get(cell) {
                return false;
            }
            seen.set(cell, true);
            let exits = maze.exit_count(cell);
            stats.dead_ends += usize::from(exits == 1);
            stats.junctions += usize::from(exits > 2);
            // The start's region comes first, and in it the nearest goal.
            let seeks_goal = stats.regions == 1 && stats.solution_length.is_none();
            if seeks_goal && maze.is_goal_cell(cell) {
                stats.solution_length = Some(moves as usize);
            }
            true
        })?;
    }
    Ok(stats)
}
