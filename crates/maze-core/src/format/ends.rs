//! Where a maze that was read starts and ends.

use super::ReadError;
use super::legend::Legend;
use super::page::Line;
use crate::{Maze, Position, memory};

pub(super) const START: char = 'S';
pub(super) const GOAL: char = 'G';
/// A start that is also a goal.
pub(super) const BOTH: char = 'B';
/// A start, beside which `B` is only a goal.
pub(super) const FIRST: char = 'A';
const EXIT: char = 'E';
const FINISH: char = 'F';

const MAX_GOALS: usize = 1 << 22;

pub(super) fn is_mark(capital: char) -> bool {
    matches!(capital, START | FIRST | GOAL | EXIT | FINISH | BOTH)
}

/// A mark, with its line and column.
#[derive(Clone, Copy)]
struct Mark(Position, usize, usize);

impl Mark {
    fn error(self, cause: impl Into<String>) -> ReadError {
        ReadError::Syntax { line: self.1, column: self.2, cause: cause.into() }
    }
}

/// The marks met so far.
#[derive(Default)]
pub(super) struct Ends {
    /// The first two with each letter, which are enough to show a fault.
    marks: Vec<(char, Mark)>,
    goals: Vec<Position>,
}

impl Ends {
    #[cfg(feature = "image")]
    pub(super) fn at(start: Option<Position>, goals: Vec<Position>) -> Self {
        Self { marks: start.into_iter().map(|at| (START, Mark(at, 1, 1))).collect(), goals }
    }

    /// `letter` is a capital.
    pub(super) fn mark(
        &mut self,
        letter: char,
        at: Position,
        line: &Line,
        index: usize,
    ) -> Result<(), ReadError> {
        if self.with(&[letter]).count() < 2 {
            self.marks.push((letter, Mark(at, line.number, line.column(index))));
        }
        if !matches!(letter, START | FIRST) {
            if self.goals.len() == MAX_GOALS {
                return Err(
                    line.error(index, format_args!("too many goals: the limit is {MAX_GOALS}"))
                );
            }
            memory::push(&mut self.goals, at)?;
        }
        Ok(())
    }

    fn with(&self, letters: &[char]) -> impl Iterator<Item = Mark> {
        self.marks.iter().filter(|(letter, _)| letters.contains(letter)).map(|&(_, mark)| mark)
    }

    /// A mark that the caller named and the maze lacks is a slip, and no reason to pick an end.
    pub(super) fn require_named(&self, legend: &Legend, first: &Line) -> Result<(), ReadError> {
        let missing = [(&legend.start, FIRST), (&legend.goals, GOAL)]
            .into_iter()
            .find(|&(named, letter)| !named.is_empty() && self.with(&[letter]).next().is_none());
        missing.map_or(Ok(()), |(named, _)| {
            Err(first.error(0, format_args!("the maze has no mark {named:?}")))
        })
    }

    fn start(&self) -> Result<Option<Position>, ReadError> {
        if let (Some(finish), Some(_)) =
            (self.with(&[FINISH]).next(), self.with(&[GOAL, EXIT]).next())
        {
            return Err(finish.error("this may be the only goal (--goal-mark), with E as the entrance (--start-mark), or one of several"));
        }
        let has_first = self.with(&[FIRST]).next().is_some();
        let mut starts = self.with(if has_first { &[START, FIRST] } else { &[START, BOTH] });
        match (starts.next(), starts.next()) {
            (Some(Mark(_, line, column)), Some(second)) => Err(second
                .error(format!("a second start; the first is at line {line}, column {column}"))),
            (start, _) => Ok(start.map(|mark| mark.0)),
        }
    }

    /// Gives a new maze its ends. What is not marked comes from the `gaps` in its border, in reading
    /// order, or else stays at its first or last open cell.
    pub(super) fn apply(self, mut maze: Maze, gaps: &[Position]) -> Result<Maze, ReadError> {
        let marked_start = self.start()?;
        let is_half_marked = marked_start.is_some() == self.goals.is_empty();
        let (first, last) = match *gaps {
            [first, last] => (first, last),
            [only]
                if is_half_marked && marked_start != Some(only) && !self.goals.contains(&only) =>
            {
                (only, only)
            }
            _ => (maze.start(), maze.goals()[0]),
        };
        let unmarked_start = if self.goals.contains(&first) { last } else { first };
        let start = marked_start.unwrap_or(unmarked_start);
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
    let (width, height) = (mask.width(), mask.height());
    // A map that is open at both ends has no border to have gaps in, only obstacles.
    let is_walled = !(mask.is_open((0, 0)) && mask.is_open((width - 1, height - 1)));
    let gaps = if is_walled { gaps(width, height, |at| mask.is_open(at)) } else { Vec::new() };
    ends.apply(Maze::tile_map(mask)?, &gaps)
}
