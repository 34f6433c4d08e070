//! What can be asked of a tiling's cells.

use std::ops::Range;

use super::Tiling;
use super::plan::Plan;
use super::shape::Shape;
use crate::lattice::{Graph, Side};
use crate::{Error, Position};

impl Tiling {
    /// `square`, `hex`, `triangle`, `circle`, `weave` or `graph`.
    pub fn name(&self) -> &'static str {
        match self.0.plan.shape {
            Shape::Square(_) => "square",
            Shape::Hex(_) => "hex",
            Shape::Triangle(_) => "triangle",
            Shape::Circle(_) => "circle",
            Shape::Weave(_) => "weave",
            Shape::Custom(_) => "graph",
        }
    }

    /// The columns and rows of a level. A circle and a graph have none.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.geometry().grid().map(|grid| (grid.width, grid.height))
    }

    /// The rings of a circle.
    pub fn rings(&self) -> Option<usize> {
        let Shape::Circle(circle) = &self.0.plan.shape else { return None };
        Some(circle.rings())
    }

    /// How many levels there are.
    pub fn levels(&self) -> usize {
        self.0.plan.levels
    }

    /// How many cells there are, on all levels together.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.0.graph.len()
    }

    /// The cells beside a cell, clockwise; then the one above it and the one below, if it has stairs.
    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.0.graph.neighbours(cell)
    }

    /// The level that a cell is on, from 0.
    pub fn level(&self, cell: usize) -> usize {
        self.locate(cell).0
    }

    /// A cell's column and row. In a circle they are its number round its ring, clockwise from the
    /// top, and the ring; in a graph, its number on its level, and 0.
    pub fn position(&self, cell: usize) -> Position {
        self.geometry().position(self.locate(cell).1)
    }

    /// The cell at a [position](Tiling::position) on a level.
    pub fn cell(&self, at: impl Into<Position>, level: usize) -> Option<usize> {
        let cell = self.0.numbering.cell(self.geometry().place(at.into())? as u32)?;
        (level < self.levels()).then(|| level * self.0.numbering.per_level + cell)
    }

    /// A cell's level and its place there.
    #[track_caller]
    pub(super) fn locate(&self, cell: usize) -> (usize, usize) {
        assert!(cell < self.cell_count(), "there is no cell {cell} among {}", self.cell_count());
        (cell / self.0.numbering.per_level, self.0.numbering.place(cell))
    }
}

/// For the algorithms.
impl Tiling {
    #[inline(always)]
    pub(crate) fn as_graph(&self) -> &Graph {
        &self.0.graph
    }

    pub(crate) fn require_cell(&self, cell: usize) -> Result<usize, Error> {
        let cells = self.cell_count();
        if cell < cells { Ok(cell) } else { Err(Error::NoSuchCell { cell, cells }) }
    }

    pub(crate) fn side_towards(&self, cell: usize, other: usize) -> Option<Side> {
        self.0.graph.side_towards(self.require_cell(cell).ok()?, other)
    }

    pub(crate) fn is_flat_square(&self) -> bool {
        matches!(self.0.plan.shape, Shape::Square(_)) && self.levels() == 1
    }

    pub(crate) fn is_weave(&self) -> bool {
        matches!(self.0.plan.shape, Shape::Weave(_))
    }

    /// Whether the cells lie in whole rows, and each has a neighbour in the rows next to its own.
    pub(crate) fn has_rows(&self) -> bool {
        let Plan { shape, kept, levels, .. } = &self.0.plan;
        let is_rows = matches!(shape, Shape::Square(_) | Shape::Hex(_) | Shape::Circle(_));
        is_rows && kept.is_none() && *levels == 1
    }

    /// The cells of a row or a ring, if the tiling [has them](Tiling::has_rows).
    pub(crate) fn row(&self, y: usize) -> Option<Range<usize>> {
        if let Shape::Circle(circle) = &self.0.plan.shape {
            return circle.ring(y);
        }
        let (width, height) = self.size()?;
        (y < height).then(|| y * width..(y + 1) * width)
    }

    /// The start and the goal of a new maze.
    pub(crate) fn usual_ends(&self) -> (usize, usize) {
        let (per_level, cells) = (self.0.numbering.per_level, self.cell_count());
        if self.rings().is_some() { (per_level - 1, cells - per_level) } else { (0, cells - 1) }
    }

    /// The passages over and under a weave's bridges.
    pub(crate) fn crossings(&self) -> impl Iterator<Item = (usize, usize)> {
        let weave = if let Shape::Weave(weave) = &self.0.plan.shape { Some(weave) } else { None };
        let cells = weave
            .into_iter()
            .flat_map(|weave| (0..self.cell_count()).zip(std::iter::repeat(weave)));
        cells.flat_map(move |(cell, weave)| {
            let (level, place) = self.locate(cell);
            let cell = move |place| self.cell(self.geometry().position(place), level);
            weave
                .crossing(place)
                .into_iter()
                .flatten()
                .filter_map(move |(a, b)| cell(a).zip(cell(b)))
        })
    }
}
