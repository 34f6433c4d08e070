//! Where a maze that was read starts and ends.

use std::ops::Range;

use gridlab_support::rows::Row;
use gridlab_support::{Fault, Remedy};

use super::ReadError;
use super::outline::gaps;
use crate::{Mask, Maze, Position, memory};

const MAX_GOALS: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    /// A start, beside which [`Both`](Self::Both) is only a goal.
    First,
    Goal,
    /// A goal, beside which an `E` may be the entrance.
    Finish,
    /// A start that is also a goal.
    Both,
}

impl Mark {
    /// The mark that a capital usually stands for.
    pub(super) fn of(capital: char) -> Option<Self> {
        let marks = [Self::Start, Self::First, Self::Goal, Self::Goal, Self::Finish, Self::Both];
        "SAGEFB".find(capital).map(|index| marks[index])
    }

    pub(super) fn is_start(self) -> bool {
        matches!(self, Self::Start | Self::First)
    }
}

/// The ends that a file marks.
#[derive(Clone, Default)]
pub(super) struct Ends {
    pub(super) start: Option<Position>,
    pub(super) goals: Vec<Position>,
}

/// Gathers the marks of a text, and checks that they agree.
#[derive(Default)]
pub(super) struct Marks {
    /// The first two of each kind, which are enough to show a fault, each with its place in the text.
    firsts: Vec<(Mark, Position, Fault)>,
    goals: Vec<Position>,
}

impl Marks {
    pub(super) fn add(
        &mut self,
        mark: Mark,
        at: Position,
        row: &Row,
        cell: usize,
    ) -> Result<(), ReadError> {
        if self.firsts.iter().filter(|first| first.0 == mark).count() < 2 {
            self.firsts.push((mark, at, row.fault(cell, "")));
        }
        if self.goals.len() == MAX_GOALS && !mark.is_start() {
            return Err(row
                .fault(cell, format!("too many goals: the limit is {MAX_GOALS}"))
                .into());
        } else if !mark.is_start() {
            memory::push(&mut self.goals, at)?;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Ends, Fault> {
        let find = |mark| self.firsts.iter().find(|first| first.0 == mark);
        if let Some(((.., place), _)) = find(Mark::Finish).zip(find(Mark::Goal)) {
            let cause =
                "this may be the only goal, with E as the entrance, or one of several".into();
            return Err(Fault { cause, ..place.clone() }.or_say(Remedy::Symbols));
        }
        let other_start = if find(Mark::First).is_some() { Mark::First } else { Mark::Both };
        let mut starts = self.firsts.iter().filter(|it| [Mark::Start, other_start].contains(&it.0));
        match (starts.next(), starts.next()) {
            (Some((.., Fault { line, column, .. })), Some((.., second))) => {
                let cause = format!("a second start; the first is at line {line}, column {column}");
                Err(Fault { cause, ..second.clone() })
            }
            (start, _) => Ok(Ends { start: start.map(|start| start.1), goals: self.goals }),
        }
    }
}

impl Ends {
    pub(super) fn places(&self) -> impl Iterator<Item = Position> {
        self.start.iter().chain(&self.goals).copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.places().next().is_none()
    }

    pub(super) fn are_both_marked(&self) -> bool {
        self.start.is_some() && !self.goals.is_empty()
    }

    /// The same ends, counted from the top left of these columns and rows.
    pub(super) fn within(&self, [columns, rows]: &[Range<usize>; 2]) -> Self {
        let moved = |at: &Position| Position::new(at.x - columns.start, at.y - rows.start);
        Self {
            start: self.start.as_ref().map(moved),
            goals: self.goals.iter().map(moved).collect(),
        }
    }

    /// Gives a new maze its ends. What is not marked comes from the `gaps` in its border, in reading
    /// order, or else stays at its first or last open cell.
    pub(super) fn apply(&self, mut maze: Maze, gaps: &[Position]) -> Result<Maze, ReadError> {
        let (first, last) = match *gaps {
            [first, last] => (first, last),
            [only] if !self.is_empty() && self.places().all(|at| at != only) => (only, only),
            _ => (maze.start(), maze.goals()[0]),
        };
        // A gap is known by its first tile, and a mark may be in the next.
        let is_at = |end: Position, mark: Position| {
            end == mark
                || maze.is_tile_map()
                    && gaps.contains(&end)
                    && end.x.abs_diff(mark.x) + end.y.abs_diff(mark.y) == 1
        };
        let is_first_taken = self.goals.iter().any(|&goal| is_at(first, goal));
        let start = self.start.unwrap_or(if is_first_taken { last } else { first });
        let unmarked_goal = self.goals.is_empty().then_some(
            if start == last || self.start.is_some_and(|start| is_at(last, start)) {
                first
            } else {
                last
            },
        );
        maze.set_start(start)?;
        maze.set_goals(self.goals.iter().copied().chain(unmarked_goal))?;
        Ok(maze)
    }
}

/// A tile map with its ends.
pub(super) fn tile_map(tiles: &Mask, ends: &Ends) -> Result<Maze, ReadError> {
    // A map that is open at both ends has no border to have gaps in, only obstacles.
    let gaps = if has_open_corners(tiles) { Vec::new() } else { gaps(tiles) };
    ends.apply(Maze::tile_map(tiles)?, &gaps)
}

/// Whether the top left and the bottom right are open.
pub(super) fn has_open_corners(tiles: &Mask) -> bool {
    tiles.is_open((0, 0)) && tiles.is_open((tiles.width() - 1, tiles.height() - 1))
}
