//! A maze with what is to be shown on it.

use super::MazeStyle;
use super::style::USUAL_PIXELS;
use crate::lattice::Lattice;
use crate::memory::{self, Fallible};
use crate::{Direction, Distances, Maze, Position, Tile, Tiles};

/// A maze ready to be written as text, SVG or pixels, with a route or a heat map if you like.
///
/// ```
/// use maze_core::{Drawing, Generator, Solver, TextFormat, Wilson};
///
/// let maze = Wilson::new().generate(16, 9, 7)?;
/// let solution = Solver::Bfs.solve(&maze)?;
/// let distances = maze.distances(maze.start())?;
/// let drawing = Drawing::new(&maze).with_route(solution.route()).with_heat_map(&distances);
///
/// print!("{}", drawing.to_text(TextFormat::Ascii));
/// let mut svg = Vec::new();
/// drawing.write_svg(&mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Drawing<'a> {
    pub(crate) maze: &'a Maze,
    pub(super) route: &'a [Position],
    pub(super) heat: Option<&'a Distances>,
    pub(super) style: MazeStyle,
}

impl<'a> Drawing<'a> {
    /// The maze alone, with its start and goals.
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, route: &[], heat: None, style: MazeStyle::new() }
    }

    /// Draws a route, such as [`Solution::route`](crate::Solution::route). Positions that are not
    /// open cells are left out.
    pub fn with_route(self, route: &'a [Position]) -> Self {
        Self { route, ..self }
    }

    /// Colours each cell of a picture by its distance: pale yellow is near and blue is far.
    pub fn with_heat_map(self, distances: &'a Distances) -> Self {
        Self { heat: Some(distances), ..self }
    }

    /// Sets the pixels from one cell of a picture to the next, kept within 2 to 256. By default it
    /// is 24, and less for a maze of more than 170 cells a side.
    pub fn with_cell_size(self, pixels: usize) -> Self {
        Self { style: self.style.with_cell_size(pixels), ..self }
    }

    /// Draws in this style, with its cell size.
    pub fn with_style(self, style: MazeStyle) -> Self {
        Self { style, ..self }
    }

    pub(super) fn cell_size(&self) -> usize {
        self.style.cell_size(self.maze.width().max(self.maze.height()), USUAL_PIXELS)
    }

    /// The route as runs of cells that are a move apart, straight or diagonally.
    pub(super) fn route_pieces(&self) -> impl Iterator<Item = &'a [Position]> + use<'a> {
        let maze = self.maze;
        let joins =
            move |from: Position, to| maze.exits(from).any(|way| from.step(way) == Some(to));
        let pieces = self.route.chunk_by(move |&from, &to| {
            let corners = [Position::new(from.x, to.y), Position::new(to.x, from.y)];
            joins(from, to) || corners.iter().all(|&by| joins(from, by) && joins(by, to))
        });
        pieces.filter(move |piece| maze.is_open(piece[0]))
    }

    /// The tile of the border that is left out beside the start or a goal.
    pub(super) fn opening(&self, tiles: Tiles, cell: Position) -> Option<Position> {
        use Direction::{East, North, South, West};
        let is_start = cell == self.maze.start();
        if !self.style.has_openings || !is_start && !self.maze.is_goal(cell) {
            return None;
        }
        let ways = if is_start { [North, West, South, East] } else { [South, East, North, West] };
        ways.into_iter().find_map(|way| {
            let wall =
                tiles.tile_of(cell).step(way).filter(|&wall| tiles.get(wall) == Tile::Wall)?;
            wall.step(way).is_none_or(|beyond| tiles.get(beyond) == Tile::Outside).then_some(wall)
        })
    }

    pub(crate) fn sheet(&self, tiles: Tiles<'a>) -> Fallible<Sheet<'a>> {
        let mut marks = Vec::new();
        let mut mark = |tile: Position, ink| memory::push(&mut marks, (tile.y, tile.x, ink));
        for piece in self.route_pieces() {
            let mut previous = tiles.tile_of(piece[0]);
            for tile in piece.iter().map(|&cell| tiles.tile_of(cell)) {
                let between =
                    Position::new(previous.x.midpoint(tile.x), previous.y.midpoint(tile.y));
                if previous.x == tile.x || previous.y == tile.y {
                    mark(between, Ink::Route)?;
                }
                mark(tile, Ink::Route)?;
                previous = tile;
            }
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
