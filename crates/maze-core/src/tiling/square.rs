//! Squares.

use super::shape::{Geometry, Point, polygon_side, shifted};
use crate::Direction;
use crate::maze::Layout;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Square(pub(super) Layout);

impl Geometry for Square {
    fn grid(&self) -> Option<&Layout> {
        Some(&self.0)
    }

    fn around(&self, place: usize, beyond: &mut Vec<u32>) {
        let at = self.0.position(place);
        beyond.extend(Direction::ALL.map(|way| shifted(&self.0, at, way.offset())));
    }

    fn extent(&self) -> Point {
        (self.0.width as f64, self.0.height as f64)
    }

    fn centre(&self, place: usize) -> Point {
        let at = self.0.position(place);
        (at.x as f64 + 0.5, at.y as f64 + 0.5)
    }

    fn side(&self, place: usize, side: usize) -> Vec<Point> {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        polygon_side(self.centre(place), &corners, side)
    }
}
