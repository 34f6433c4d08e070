//! The drawing of a square maze, as tiles.

use super::MazeStyle;
use super::style::USUAL_PIXELS;
use crate::cell::Cells;
use crate::lattice::Lattice;
use crate::measure::Moves;
use crate::memory::{self, Fallible};
use crate::{Direction, Maze, MazeCell, MazeLike, Position, Tile, Tiles};

#[derive(Clone, Copy, Debug)]
pub(crate) struct SquareDrawing<'a> {
    pub(crate) maze: &'a Maze,
    pub(super) route: Cells<'a>,
    pub(super) heat: Option<&'a Moves>,
    pub(super) style: MazeStyle,
}

impl<'a> SquareDrawing<'a> {
    pub(super) fn cell_size(&self) -> usize {
        self.style.cell_size(self.maze.width().max(self.maze.height()), USUAL_PIXELS)
    }

    /// Each open cell of the route, after the cell that it is reached from by a straight or a
    /// diagonal move. Where there is no such move, it comes from itself.
    pub(super) fn route_moves(&self) -> impl Iterator<Item = (Position, Position)> + use<'a> {
        let (positions, numbers): (&[Position], &[usize]) = match self.route {
            Cells::Positions(route) => (route, &[]),
            Cells::Numbers(route) => (&[], route),
        };
        let (maze, mut previous) = (self.maze, None);
        let is_move = move |from: Position, to: Position| {
            let corners = [Position::new(from.x, to.y), Position::new(to.x, from.y)];
            let leads_by = |&by: &Position| maze.has_passage(from, by) && maze.has_passage(by, to);
            maze.has_passage(from, to) || corners.iter().all(leads_by)
        };
        let numbered = numbers.iter().map(|cell| cell.position(maze.width()));
        positions.iter().copied().chain(numbered).filter_map(move |to| {
            let from = previous.replace(to).filter(|&from| is_move(from, to));
            maze.is_open(to).then_some((from.unwrap_or(to), to))
        })
    }

    /// The tile of the border that is left out beside the start or a goal.
    pub(super) fn opening(&self, tiles: Tiles, cell: Position) -> Option<Position> {
        use Direction::{East, North, South, West};
        let is_start = cell == self.maze.start();
        if !self.style.has_openings || !is_start && !self.maze.is_goal(cell) {
            return None;
        }
        // A shape that starts part of the way down its left side is crossed as a word is read.
        let start = self.maze.start();
        let is_word = self.maze.mask().is_some() && start.x == 0 && start.y > 0;
        let ways = match is_start {
            true if is_word => [West, North, South, East],
            true => [North, West, South, East],
            false if is_word && cell.x + 1 == self.maze.width() => [East, South, North, West],
            false => [South, East, North, West],
        };
        ways.into_iter().find_map(|way| {
            let wall =
                tiles.tile_of(cell).step(way).filter(|&wall| tiles.get(wall) == Tile::Wall)?;
            wall.step(way).is_none_or(|beyond| tiles.get(beyond) == Tile::Outside).then_some(wall)
        })
    }

    pub(crate) fn sheet(&self, tiles: Tiles<'a>) -> Fallible<Sheet<'a>> {
        let mut marks = Vec::new();
        let mut mark = |tile: Position, ink| memory::push(&mut marks, (tile.y, tile.x, ink));
        for (from, to) in self.route_moves() {
            let (from, to) = (tiles.tile_of(from), tiles.tile_of(to));
            if from.x == to.x || from.y == to.y {
                mark(Position::new(from.x.midpoint(to.x), from.y.midpoint(to.y)), Ink::Route)?;
            }
            mark(to, Ink::Route)?;
        }
        self.maze.goals().iter().try_for_each(|&goal| mark(tiles.tile_of(goal), Ink::Goal))?;
        let ends = self.maze.goals().iter().copied().chain([self.maze.start()]);
        ends.filter_map(|end| self.opening(tiles, end))
            .try_for_each(|gap| mark(gap, Ink::Floor))?;
        // A lone cell is its own goal without being told.
        let is_both = self.maze.is_goal(self.maze.start()) && self.maze.open_count() > 1;
        mark(
            tiles.tile_of(self.maze.start()),
            if is_both { Ink::StartAndGoal } else { Ink::Start },
        )?;
        marks.sort_unstable();
        Ok(Sheet { tiles, marks })
    }
}

/// What a tile shows. Where two marks fall on one tile, the later here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ink {
    Floor,
    Wall,
    Outside,
    Route,
    Goal,
    Start,
    StartAndGoal,
}

/// Tiles with the route and the ends marked on them.
#[derive(Clone, Debug)]
pub(crate) struct Sheet<'a> {
    tiles: Tiles<'a>,
    /// Row, column and ink, sorted.
    marks: Vec<(usize, usize, Ink)>,
}

impl Sheet<'_> {
    pub(crate) fn ink_line(&self, y: usize, line: &mut [Ink]) {
        for (x, ink) in line.iter_mut().enumerate() {
            *ink = match self.tiles.get((x, y)) {
                Tile::Floor => Ink::Floor,
                Tile::Wall => Ink::Wall,
                Tile::Outside => Ink::Outside,
            };
        }
        let marks = &self.marks[self.marks.partition_point(|mark| mark.0 < y)..];
        marks.iter().take_while(|mark| mark.0 == y).for_each(|&(_, x, ink)| line[x] = ink);
    }
}
