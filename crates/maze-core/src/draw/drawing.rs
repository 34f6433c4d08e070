//! A maze with what is to be shown on it.

use std::marker::PhantomData;

use super::figure::GraphDrawing;
use super::{MazeStyle, SquareDrawing};
use crate::cell::Cells;
use crate::measure::Moves;
use crate::{Distances, MazeCell, MazeKind, MazeLike, Position};

/// Any maze, ready to be written as text, SVG or pixels, with a route or a heat map if you like.
/// Levels lie side by side under their numbers, and a triangle points the way that stairs go.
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
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Drawing<'a, C = Position> {
    pub(crate) maze: MazeKind<'a>,
    pub(super) route: Cells<'a>,
    heat: Option<&'a Moves>,
    pub(super) style: MazeStyle,
    cells: PhantomData<C>,
}

impl<'a, C: MazeCell> Drawing<'a, C> {
    /// The maze alone, with its start and goals.
    pub fn new(maze: &'a impl MazeLike<Cell = C>) -> Self {
        let (maze, route) = (maze.kind(), C::list(&[]));
        Self { maze, route, heat: None, style: MazeStyle::new(), cells: PhantomData }
    }

    /// Draws a route, such as [`Solution::route`](crate::Solution::route). What is not an open
    /// cell is left out, and so is a move between cells that are not neighbours.
    pub fn with_route(self, route: &'a [C]) -> Self {
        Self { route: C::list(route), ..self }
    }

    /// Colours each cell of a picture by its distance: pale yellow is near and blue is far.
    pub fn with_heat_map(self, distances: &'a Distances<C>) -> Self {
        Self { heat: Some(&distances.moves), ..self }
    }

    /// Sets the pixels from one cell of a picture to the next, kept within 2 to 256. By default it
    /// is 24, and less for a maze of more than 170 cells a side.
    pub fn with_cell_size(self, pixels: usize) -> Self {
        Self { style: self.style.with_cell_size(pixels), ..self }
    }

    /// Draws in this style. If that has no cell size, one that was set before stays.
    pub fn with_style(self, style: MazeStyle) -> Self {
        Self { style: style.or_cell_size_of(self.style), ..self }
    }

    pub(crate) fn back_end(&self) -> BackEnd<'a> {
        let Self { route, heat, style, .. } = *self;
        match self.maze {
            MazeKind::Square(maze) => BackEnd::Square(SquareDrawing { maze, route, heat, style }),
            MazeKind::Graph(maze) => {
                let route = if let Cells::Numbers(route) = route { route } else { &[] };
                BackEnd::Graph(GraphDrawing { maze, route, heat, part: None, style })
            }
        }
    }
}

/// A square maze is drawn as rectangles of whole pixels, and one on a tiling as lines and polygons.
pub(crate) enum BackEnd<'a> {
    Square(SquareDrawing<'a>),
    Graph(GraphDrawing<'a>),
}
