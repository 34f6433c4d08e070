//! The tilings that the explorer's menu offers.

use maze_core::{Algorithm, Error, Point, Recipe, Shape};

use super::Board;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Preset {
    pub(crate) name: &'static str,
    pub(crate) note: &'static str,
    pub(crate) shape: Shape,
    levels: usize,
}

impl Preset {
    pub(crate) const SQUARES: Self = Self::flat(Shape::Square, "Squares");

    pub(crate) const ALL: [Self; 6] = [
        Self::SQUARES,
        Self::flat(Shape::Hex, "Hexagons"),
        Self::flat(Shape::Triangle, "Triangles"),
        Self::flat(Shape::Circle, "Rings, with the goal in the middle"),
        Self::flat(Shape::Weave, "Squares, with passages that cross"),
        Self {
            name: "levels",
            note: "Two levels of squares, joined by stairs",
            shape: Shape::Square,
            levels: 2,
        },
    ];

    const fn flat(shape: Shape, note: &'static str) -> Self {
        Self { name: shape.name(), note, shape, levels: 1 }
    }

    pub(crate) fn recipe(self, (width, height): (usize, usize)) -> Recipe {
        Recipe::new(self.shape, width, height).with_levels(self.levels)
    }

    /// The columns and rows that fit where so many squares would.
    pub(crate) fn size_within(self, (width, height): Point) -> (usize, usize) {
        // A circle grows by a ring, which is a cell on either side.
        let growth = if self.shape == Shape::Circle { 2 } else { 1 };
        // The extents of two samples tell what each further cell adds.
        let [small, large] = [4, 5].map(|side| {
            let sample = self.recipe((growth * side, growth * side)).uncarved(0);
            sample.map_or((1.0, 1.0), |maze| Board::new(maze).far_corner())
        });
        let cells = |room: f64, small: f64, large: f64| {
            growth * ((4.0 + (room - small) / (large - small)) as usize).max(2)
        };
        (cells(width, small.0, large.0), cells(height, small.1, large.1))
    }

    /// Whether a generator works on it. If not, the error lists those that do.
    pub(crate) fn check(self, algorithm: Algorithm) -> Result<(), Error> {
        self.recipe((8, 8)).with_algorithm(algorithm).steps(0).map(drop)
    }
}
