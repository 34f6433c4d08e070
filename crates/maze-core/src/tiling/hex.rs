//! Hexagons that stand on a corner, in rows. The odd rows lie half a cell to the right.

use super::shape::{Geometry, Point, polygon_side, shifted};
use crate::maze::Layout;

/// From the centre to a corner: 1 / √3.
const RADIUS: f64 = 0.577_350_269_189_625_8;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Hex(pub(super) Layout);

impl Geometry for Hex {
    fn grid(&self) -> Option<&Layout> {
        Some(&self.0)
    }

    fn around(&self, place: usize, beyond: &mut Vec<u32>) {
        let at = self.0.position(place);
        let (right, left) = (at.y as isize % 2, at.y as isize % 2 - 1);
        let steps = [(right, -1), (1, 0), (right, 1), (left, 1), (-1, 0), (left, -1)];
        beyond.extend(steps.map(|step| shifted(&self.0, at, step)));
    }

    fn extent(&self) -> Point {
        let overhang = if self.0.height > 1 { 0.5 } else { 0.0 };
        (self.0.width as f64 + overhang, (1.5 * self.0.height as f64 + 0.5) * RADIUS)
    }

    fn centre(&self, place: usize) -> Point {
        let at = self.0.position(place);
        (at.x as f64 + 0.5 * (1 + at.y % 2) as f64, (1.5 * at.y as f64 + 1.0) * RADIUS)
    }

    fn side(&self, place: usize, side: usize) -> Vec<Point> {
        let corners = [(0.0, -1.0), (0.5, -0.5), (0.5, 0.5), (0.0, 1.0), (-0.5, 0.5), (-0.5, -0.5)];
        polygon_side(self.centre(place), &corners.map(|(x, y)| (x, y * RADIUS)), side)
    }
}
