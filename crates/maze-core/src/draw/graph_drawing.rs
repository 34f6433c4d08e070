//! A maze on a tiling, with what is to be shown on it.

use super::MazeStyle;
use super::style::Colour;
use crate::{GraphDistances, GraphMaze};

/// A [`GraphMaze`] ready to be written as a picture, with a route or a heat map if you like.
///
/// Levels lie side by side under their numbers, and a triangle points the way that stairs go.
///
/// ```
/// use maze_core::{Generator, GraphDrawing, MazeStyle, Solver, Tiling, Wilson};
///
/// let maze = Wilson::new().generate_on(&Tiling::circle(10)?, 7)?;
/// let solution = Solver::Bfs.solve_on(&maze)?;
/// let drawing = GraphDrawing::new(&maze).with_route(solution.route());
/// let mut svg = Vec::new();
/// drawing.with_style(MazeStyle::new().with_openings(true)).write_svg(&mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct GraphDrawing<'a> {
    pub(super) maze: &'a GraphMaze,
    pub(super) route: &'a [usize],
    pub(super) heat: Option<&'a GraphDistances>,
    /// The colour of each cell's floor, in a frame of an animation.
    pub(super) tints: &'a [Option<Colour>],
    pub(super) style: MazeStyle,
}

impl<'a> GraphDrawing<'a> {
    /// The maze alone, with its start and goals.
    pub fn new(maze: &'a GraphMaze) -> Self {
        Self { maze, route: &[], heat: None, tints: &[], style: MazeStyle::new() }
    }

    /// Draws a line through these cells, wherever one is a neighbour of the one before.
    pub fn with_route(self, route: &'a [usize]) -> Self {
        Self { route, ..self }
    }

    /// Colours each cell by its distance: pale yellow is near and blue is far.
    pub fn with_heat_map(self, distances: &'a GraphDistances) -> Self {
        Self { heat: Some(distances), ..self }
    }

    /// Draws in this style.
    pub fn with_style(self, style: MazeStyle) -> Self {
        Self { style, ..self }
    }
}
