//! Triangles that point up and down in turn. The first points up.

use super::shape::{Geometry, Point, polygon_side, shifted};
use crate::maze::Layout;

/// Half a side, and the height.
const HALF: f64 = 0.75;
const HEIGHT: f64 = HALF * 1.732_050_807_568_877_2;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Triangle(pub(super) Layout);

impl Triangle {
    fn points_up(&self, place: usize) -> bool {
        let at = self.0.position(place);
        (at.x + at.y).is_multiple_of(2)
    }

    /// The middle of the top of the box around a triangle.
    fn top(&self, place: usize) -> Point {
        let at = self.0.position(place);
        ((at.x + 1) as f64 * HALF, at.y as f64 * HEIGHT)
    }
}

impl Geometry for Triangle {
    fn grid(&self) -> Option<&Layout> {
        Some(&self.0)
    }

    fn around(&self, place: usize, beyond: &mut Vec<u32>) {
        let steps = match self.points_up(place) {
            true => [(1, 0), (0, 1), (-1, 0)],
            false => [(0, -1), (1, 0), (-1, 0)],
        };
        beyond.extend(steps.map(|step| shifted(&self.0, self.0.position(place), step)));
    }

    fn extent(&self) -> Point {
        ((self.0.width + 1) as f64 * HALF, self.0.height as f64 * HEIGHT)
    }

    fn centre(&self, place: usize) -> Point {
        let (x, y) = self.top(place);
        (x, y + HEIGHT * if self.points_up(place) { 2.0 } else { 1.0 } / 3.0)
    }

    fn side(&self, place: usize, side: usize) -> Vec<Point> {
        let corners = match self.points_up(place) {
            true => [(0.0, 0.0), (HALF, HEIGHT), (-HALF, HEIGHT)],
            false => [(-HALF, 0.0), (HALF, 0.0), (0.0, HEIGHT)],
        };
        polygon_side(self.top(place), &corners, side)
    }
}
