//! A graph that the user supplies. Its cells are dots, and have no walls to draw.

use std::f64::consts::TAU;

use super::Tiling;
use super::shape::{Edge, Geometry, Point, polygon_side};
use crate::maze::Layout;
use crate::{Error, memory};

/// Half the side of the square that stands for a cell.
const HALF: f64 = 0.3;

#[derive(Clone, PartialEq)]
pub(super) struct Custom {
    neighbours: Vec<Vec<u32>>,
    /// As the user gave them. Without them, the cells lie round a ring.
    pub(super) centres: Option<Vec<Point>>,
    /// The point that falls on the picture's corner, the scale, and the size of the picture.
    origin: Point,
    scale: f64,
    extent: Point,
}

/// Every number is finite.
impl Eq for Custom {}

fn fault(cell: usize, fault: impl Into<String>) -> Error {
    Error::BadGraph { cell, fault: fault.into() }
}

impl Custom {
    pub(super) fn new(
        lists: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self, Error> {
        let mut neighbours = Vec::new();
        for (cell, list) in lists.into_iter().enumerate() {
            if cell == Tiling::MAX_CELLS {
                return Err(Error::TooManyCells);
            }
            let list = list.into_iter().take(Tiling::MAX_NEIGHBOURS + 1);
            let list = memory::collect(list.map(|next| next.try_into().unwrap_or(u32::MAX)))?;
            memory::push(&mut neighbours, list)?;
        }
        if neighbours.is_empty() {
            return Err(Error::Empty);
        }
        if let Some(cell) = neighbours.iter().position(|list| list.len() > Tiling::MAX_NEIGHBOURS) {
            return Err(fault(
                cell,
                format!("has more than {} neighbours", Tiling::MAX_NEIGHBOURS),
            ));
        }
        for (cell, list) in neighbours.iter().enumerate() {
            for (side, &next) in list.iter().enumerate() {
                let wrong = match neighbours.get(next as usize) {
                    None => "but there is no such cell",
                    _ if next as usize == cell => "which is itself",
                    _ if list[..side].contains(&next) => "twice",
                    Some(back) if !back.contains(&(cell as u32)) => "which does not list it back",
                    Some(_) => continue,
                };
                return Err(fault(cell, format!("has {next} as a neighbour, {wrong}")));
            }
        }
        let side = 2.0 * ring_radius(neighbours.len()) + 1.0;
        Ok(Self { neighbours, centres: None, origin: (0.0, 0.0), scale: 1.0, extent: (side, side) })
    }

    /// Only these cells, which are in rising order.
    pub(super) fn part(&self, cells: &[usize]) -> Result<Self, Error> {
        let renumbered = |&next: &u32| cells.binary_search(&(next as usize)).ok();
        let mut part = Self::new(
            cells.iter().map(|&cell| self.neighbours[cell].iter().filter_map(renumbered)),
        )?;
        if let Some(centres) = &self.centres {
            part.set_centres(memory::collect(cells.iter().map(|&cell| centres[cell]))?)?;
        }
        Ok(part)
    }

    /// Scales the picture so that neighbours are 1 apart on average.
    pub(super) fn set_centres(&mut self, centres: Vec<Point>) -> Result<(), Error> {
        if centres.len() != self.places() {
            let counts = format!("{} centres for {} cells", centres.len(), self.places());
            return Err(fault(centres.len().min(self.places()), format!("is unmatched: {counts}")));
        }
        let is_sane = |&(x, y): &Point| x.abs() <= 1e15 && y.abs() <= 1e15;
        if let Some(cell) = centres.iter().position(|centre| !is_sane(centre)) {
            return Err(fault(cell, "has a centre that is not a number from -1e15 to 1e15"));
        }
        let (mut total, mut count) = (0.0, 0.0);
        for (&(x, y), list) in centres.iter().zip(&self.neighbours) {
            for (other_x, other_y) in list.iter().map(|&next| centres[next as usize]) {
                (total, count) = (total + (x - other_x).hypot(y - other_y), count + 1.0);
            }
        }
        let bound = |pick: fn(f64, f64) -> f64| {
            centres.iter().fold(centres[0], |most, at| (pick(most.0, at.0), pick(most.1, at.1)))
        };
        let (low, high) = (bound(f64::min), bound(f64::max));
        // However far apart its pieces are, a picture is no longer than all its cells in a row.
        let longest = (high.0 - low.0).max(high.1 - low.1) / centres.len() as f64;
        let unit = if total > 0.0 { longest.max(total / count) } else { longest };
        self.scale = if unit > 1e-100 { 1.0 / unit } else { 1.0 };
        self.origin = low;
        self.extent = ((high.0 - low.0) * self.scale + 1.0, (high.1 - low.1) * self.scale + 1.0);
        self.centres = Some(centres);
        Ok(())
    }
}

fn ring_radius(cells: usize) -> f64 {
    (1.5 * cells as f64 / TAU).max(1.0)
}

impl Geometry for Custom {
    fn grid(&self) -> Option<&Layout> {
        None
    }

    fn places(&self) -> usize {
        self.neighbours.len()
    }

    fn around(&self, place: usize, beyond: &mut Vec<u32>) {
        beyond.extend(&self.neighbours[place]);
    }

    fn extent(&self) -> Point {
        self.extent
    }

    fn centre(&self, place: usize) -> Point {
        if let Some(centres) = &self.centres {
            let (x, y) = centres[place];
            return (
                (x - self.origin.0) * self.scale + 0.5,
                (y - self.origin.1) * self.scale + 0.5,
            );
        }
        let radius = ring_radius(self.places());
        let (sin, cos) = (TAU * place as f64 / self.places() as f64).sin_cos();
        (radius * (1.0 + sin) + 0.5, radius * (1.0 - cos) + 0.5)
    }

    fn side(&self, place: usize, side: usize) -> Vec<Point> {
        let corners = [(-HALF, -HALF), (HALF, -HALF), (HALF, HALF), (-HALF, HALF)];
        polygon_side(self.centre(place), &corners, side % 4)
    }

    fn outline(&self, place: usize, _: &[Edge]) -> Vec<Point> {
        (0..4).map(|side| self.side(place, side)[0]).collect()
    }

    fn walls(&self, _: usize, _: &[Edge]) -> Vec<Vec<Point>> {
        Vec::new()
    }
}
