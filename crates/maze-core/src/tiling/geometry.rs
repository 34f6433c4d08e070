//! Where the cells and walls of a tiling lie in its picture. Levels lie side by side.

use super::Tiling;
use super::shape::{Edge, Geometry, OUTSIDE, Point, Shape};
use crate::level::enclosed;
use crate::memory::{self, Fallible};

/// The space between two levels.
const GAP: f64 = 2.0;

impl Tiling {
    /// The width and the height of the picture, which starts at (0, 0). Levels lie in reading order.
    pub fn extent(&self) -> Point {
        let ((width, height), across) = (self.geometry().extent(), self.levels_across());
        let down = self.levels().div_ceil(across);
        (across as f64 * (width + GAP) - GAP, down as f64 * (height + GAP) - GAP)
    }

    /// The middle of a cell in the picture.
    pub fn centre(&self, cell: usize) -> Point {
        let (level, place) = self.locate(cell);
        let ((x, y), (left, top)) = (self.geometry().centre(place), self.corner(level));
        (left + x, top + y)
    }

    /// The corners of a cell in the picture, clockwise. An arc is many short lines.
    pub fn outline(&self, cell: usize) -> Vec<Point> {
        self.floor(cell, |_| false)
    }

    /// The lines that show a move between two cells: one as a rule, two for a tunnel, and none for
    /// stairs or for cells that are not neighbours.
    pub fn path(&self, from: usize, to: usize) -> Vec<Vec<Point>> {
        if self.side_towards(from, to).is_none() || self.level(from) != self.level(to) {
            return Vec::new();
        }
        let lines = self.geometry().path(self.locate(from).1, self.locate(to).1);
        lines.into_iter().map(|line| self.on_level(self.level(from), line)).collect()
    }

    /// Whether the cells have walls to draw. Those of your own [graph](Tiling::graph) have none, so
    /// a picture shows its passages instead.
    pub fn has_walls(&self) -> bool {
        !matches!(self.0.plan.shape, Shape::Custom(_))
    }

    /// The outline of a cell that has passages to the neighbours that pass a test.
    pub(crate) fn floor(&self, cell: usize, leads_to: impl Fn(usize) -> bool) -> Vec<Point> {
        let (level, place) = self.locate(cell);
        self.on_level(level, self.geometry().outline(place, &self.edges(cell, leads_to)))
    }

    /// The walls of such a cell, less those that an earlier cell has. With `opening`, its outermost
    /// wall on the border is left out.
    pub(crate) fn walls(
        &self,
        cell: usize,
        leads_to: impl Fn(usize) -> bool,
        opening: bool,
    ) -> Vec<Vec<Point>> {
        let ((level, place), mut edges) = (self.locate(cell), self.edges(cell, leads_to));
        if opening && let Some(side) = self.outermost_side(cell) {
            edges[side] = Edge::Open;
        }
        let lines = self.geometry().walls(place, &edges);
        lines.into_iter().map(|line| self.on_level(level, line)).collect()
    }

    /// The outlines of the places that a mask has dropped from within the maze, on every level.
    pub(crate) fn holes(&self) -> Fallible<Vec<Vec<Point>>> {
        let (Some(kept), geometry) = (&self.0.plan.kept, self.geometry()) else {
            return Ok(Vec::new());
        };
        let around = |place| {
            let mut places = Vec::with_capacity(8);
            geometry.around(place, &mut places);
            places.into_iter()
        };
        let inner = |place| around(place).filter(|&next| next != OUTSIDE).map(|next| next as usize);
        let is_on_border = |place| around(place).any(|next| next == OUTSIDE);
        let holes = enclosed(kept, geometry.places(), is_on_border, inner)?;
        let outline = |place| {
            let edge = |next: u32| if holes.get(next as usize) { Edge::Open } else { Edge::Wall };
            geometry.outline(place, &around(place).map(edge).collect::<Vec<_>>())
        };
        let on_level =
            |level| holes.indices().map(move |place| self.on_level(level, outline(place)));
        memory::collect((0..self.levels()).flat_map(on_level))
    }

    /// The middle of the wall that an opening in this cell leaves out, if it is on the border.
    #[cfg(feature = "pdf")]
    pub(crate) fn gap(&self, cell: usize) -> Option<Point> {
        let (level, place) = self.locate(cell);
        let line = self.on_level(level, self.geometry().side(place, self.outermost_side(cell)?));
        let (first, last) = (line[0], line[line.len() - 1]);
        Some((first.0.midpoint(last.0), first.1.midpoint(last.1)))
    }

    /// The top left corner of a level.
    pub(crate) fn corner(&self, level: usize) -> Point {
        if level == 0 {
            return (0.0, 0.0);
        }
        let ((width, height), across) = (self.geometry().extent(), self.levels_across());
        ((level % across) as f64 * (width + GAP), (level / across) as f64 * (height + GAP))
    }

    pub(super) fn geometry(&self) -> &dyn Geometry {
        self.0.plan.shape.geometry()
    }

    /// As near to a square as can be.
    fn levels_across(&self) -> usize {
        (self.levels() - 1).isqrt() + 1
    }

    fn on_level(&self, level: usize, mut line: Vec<Point>) -> Vec<Point> {
        let (left, top) = self.corner(level);
        line.iter_mut().for_each(|(x, y)| (*x, *y) = (*x + left, *y + top));
        line
    }

    /// The cell beyond each side on the same level.
    fn beyond(&self, cell: usize) -> impl Iterator<Item = Option<usize>> {
        let ((level, place), numbering) = (self.locate(cell), &self.0.numbering);
        let mut places = Vec::with_capacity(8);
        self.geometry().around(place, &mut places);
        places
            .into_iter()
            .map(move |next| Some(level * numbering.per_level + numbering.cell(next)?))
    }

    fn edges(&self, cell: usize, leads_to: impl Fn(usize) -> bool) -> Vec<Edge> {
        let edge = |next| match next {
            Some(next) if leads_to(next) => Edge::Open,
            Some(next) if next < cell => Edge::SharedWall,
            _ => Edge::Wall,
        };
        self.beyond(cell).map(edge).collect()
    }

    /// Of the sides on the border, the one that faces most nearly away from the middle.
    fn outermost_side(&self, cell: usize) -> Option<usize> {
        let (geometry, place) = (self.geometry(), self.locate(cell).1);
        if matches!(&self.0.plan.shape, Shape::Weave(weave) if weave.bridge(place).is_some()) {
            return None;
        }
        let (width, height) = geometry.extent();
        let remoteness = |side: usize| {
            let line = geometry.side(place, side);
            let (first, last) = (line[0], line[line.len() - 1]);
            (first.0 + last.0 - width).hypot(first.1 + last.1 - height)
        };
        let border = self.beyond(cell).enumerate().filter(|(_, next)| next.is_none());
        border.map(|(side, _)| side).max_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)))
    }
}
