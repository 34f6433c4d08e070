//! Where a maze that was read starts and ends.

use super::ReadError;
use super::page::Line;
use crate::{Maze, Position, memory};

pub(super) const START: char = 'S';
pub(super) const GOAL: char = 'G';
/// A start that is also a goal.
pub(super) const BOTH: char = 'B';

const MAX_GOALS: usize = 1 << 22;

pub(super) fn is_mark(symbol: char) -> bool {
    matches!(symbol.to_ascii_uppercase(), START | GOAL | 'E' | BOTH)
}

/// The marks met so far.
#[derive(Default)]
pub(super) struct Ends {
    /// With its line and column.
    start: Option<(Position, usize, usize)>,
    goals: Vec<Position>,
}

impl Ends {
    pub(super) fn mark(
        &mut self,
        symbol: char,
        at: Position,
        line: &Line,
        index: usize,
    ) -> Result<(), ReadError> {
        let symbol = symbol.to_ascii_uppercase();
        if matches!(symbol, START | BOTH)
            && let Some((_, first_line, first_column)) =
                self.start.replace((at, line.number, line.column(index)))
        {
            let cause = format_args!(
                "a second start; the first is at line {first_line}, column {first_column}"
            );
            return Err(line.error(index, cause));
        }
        if symbol != START {
            if self.goals.len() == MAX_GOALS {
                return Err(
                    line.error(index, format_args!("too many goals: the limit is {MAX_GOALS}"))
                );
            }
            memory::push(&mut self.goals, at)?;
        }
        Ok(())
    }

    /// Gives a new maze its ends. What is not marked comes from the `gaps` in its border, in reading
    /// order, or else stays at its first or last open cell.
    pub(super) fn apply(self, mut maze: Maze, gaps: &[Position]) -> Result<Maze, ReadError> {
        let is_half_marked = self.start.is_some() == self.goals.is_empty();
        let (first, last) = match *gaps {
            [first, last] => (first, last),
            [only]
                if is_half_marked
                    && self.start.is_none_or(|start| start.0 != only)
                    && !self.goals.contains(&only) =>
            {
                (only, only)
            }
            _ => (maze.start(), maze.goals()[0]),
        };
        let unmarked_start = if self.goals.contains(&first) { last } else { first };
        let start = self.start.map_or(unmarked_start, |(at, ..)| at);
        maze.set_start(start)?;
        if self.goals.is_empty() {
            maze.set_goals([if start == last { first } else { last }])?;
        } else {
            maze.set_goals(self.goals)?;
        }
        Ok(maze)
    }
}

/// The gaps in the border of a grid, in reading order: the first place of each run of places that
/// are open. With more than two, only three are given.
pub(super) fn gaps(
    width: usize,
    height: usize,
    is_open: impl Fn(Position) -> bool,
) -> Vec<Position> {
    let (right, bottom) = (width - 1, height - 1);
    if right == 0 || bottom == 0 {
        return Vec::new();
    }
    let clockwise = (0..right)
        .map(|x| (x, 0))
        .chain((0..bottom).map(|y| (right, y)))
        .chain((1..=right).rev().map(|x| (x, bottom)))
        .chain((1..=bottom).rev().map(|y| (0, y)))
        .map(Position::from);
    // Beginning at a wall keeps a gap around the top left corner in one piece.
    let Some(wall) = clockwise.clone().position(|at| !is_open(at)) else { return Vec::new() };
    let (mut gaps, mut was_open) = (Vec::<Position>::new(), false);
    for at in clockwise.clone().skip(wall).chain(clockwise.take(wall)) {
        match (is_open(at), gaps.len()) {
            (true, count) if was_open => gaps[count - 1] = gaps[count - 1].min(at),
            (true, 3) => break,
            (true, _) => gaps.push(at),
            (false, _) => {}
        }
        was_open = is_open(at);
    }
    gaps.sort();
    gaps
}

/// A tile map with its ends.
pub(super) fn tile_map(mask: &crate::Mask, ends: Ends) -> Result<Maze, ReadError> {
    ends.apply(Maze::tile_map(mask)?, &gaps(mask.width(), mask.height(), |at| mask.is_open(at)))
}
