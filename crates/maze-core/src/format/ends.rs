//! Where a maze that was read starts and ends.

use std::ops::Range;

use gridlab_support::{Fault, Line, Remedy};

use super::ReadError;
use super::legend::Legend;
use super::outline::gaps;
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

pub(super) fn is_start(capital: char) -> bool {
    matches!(capital, START | FIRST)
}

/// A mark, with its line and column.
#[derive(Clone, Copy)]
struct Mark(Position, usize, usize);

impl Mark {
    fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { line: self.1, column: self.2, cause: cause.into(), remedy: None }
    }
}

/// The marks met so far.
#[derive(Clone, Default)]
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

    /// `letter` is a capital. `place` gives a fault at the mark, and is seldom called.
    pub(super) fn mark(
        &mut self,
        letter: char,
        at: Position,
        place: impl Fn() -> Fault,
    ) -> Result<(), ReadError> {
        if self.with(&[letter]).count() < 2 {
            let Fault { line, column, .. } = place();
            self.marks.push((letter, Mark(at, line, column)));
        }
        if !is_start(letter) {
            if self.goals.len() == MAX_GOALS {
                let cause = format!("too many goals: the limit is {MAX_GOALS}");
                return Err(Fault { cause, ..place() }.into());
            }
            memory::push(&mut self.goals, at)?;
        }
        Ok(())
    }

    fn with(&self, letters: &[char]) -> impl Iterator<Item = Mark> {
        self.marks.iter().filter(|(letter, _)| letters.contains(letter)).map(|&(_, mark)| mark)
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Position> {
        self.marks.iter().map(|(_, mark)| mark.0).chain(self.goals.iter().copied())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.places().next().is_none()
    }

    pub(super) fn are_both_marked(&self) -> bool {
        self.with(&[START, FIRST, BOTH]).next().is_some() && !self.goals.is_empty()
    }

    /// The same marks, counted from the top left of these columns and rows.
    pub(super) fn within(&self, [columns, rows]: &[Range<usize>; 2]) -> Self {
        let mut ends = self.clone();
        for at in ends.marks.iter_mut().map(|(_, mark)| &mut mark.0).chain(&mut ends.goals) {
            *at = Position::new(at.x - columns.start, at.y - rows.start);
        }
        ends
    }

    /// A mark that the caller named and the maze lacks is a slip, and no reason to pick an end.
    pub(super) fn require_named(&self, legend: &Legend, first: &Line) -> Result<(), ReadError> {
        let missing = [(&legend.start, FIRST), (&legend.goals, GOAL)]
            .into_iter()
            .find(|&(named, letter)| !named.is_empty() && self.with(&[letter]).next().is_none());
        missing.map_or(Ok(()), |(named, _)| {
            Err(first.fault(0, format_args!("the maze has no mark {named:?}")).into())
        })
    }

    fn start(&self) -> Result<Option<Position>, Fault> {
        if let (Some(finish), Some(_)) =
            (self.with(&[FINISH]).next(), self.with(&[GOAL, EXIT]).next())
        {
            let cause = "this may be the only goal, with E as the entrance, or one of several";
            return Err(finish.fault(cause).or_say(Remedy::Symbols));
        }
        let has_first = self.with(&[FIRST]).next().is_some();
        let mut starts = self.with(if has_first { &[START, FIRST] } else { &[START, BOTH] });
        match (starts.next(), starts.next()) {
            (Some(Mark(_, line, column)), Some(second)) => Err(second
                .fault(format!("a second start; the first is at line {line}, column {column}"))),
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

/// A tile map with its ends.
pub(super) fn tile_map(mask: &crate::Mask, ends: Ends) -> Result<Maze, ReadError> {
    let (width, height) = (mask.width(), mask.height());
    // A map that is open at both ends has no border to have gaps in, only obstacles.
    let is_walled = !(mask.is_open((0, 0)) && mask.is_open((width - 1, height - 1)));
    let gaps = if is_walled { gaps(width, height, |at| mask.is_open(at)) } else { Vec::new() };
    ends.apply(Maze::tile_map(mask)?, &gaps)
}
