//! What a new maze is made from.

use std::sync::Arc;

use maze_core::{Algorithm, Error, Generator, Point, Tiling};

use super::AnyMaze;
use super::carver::Carver;

/// The chance that a cell of a weave is tried as a bridge.
const WEAVE_DENSITY: f64 = 0.5;
/// With stairs in every cell, levels are a puzzle that nobody enjoys.
const STAIRS_SHARE: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Square,
    Hex,
    Triangle,
    Circle,
    Weave,
    Levels,
}

impl Shape {
    pub(crate) const ALL: [Self; 6] =
        [Self::Square, Self::Hex, Self::Triangle, Self::Circle, Self::Weave, Self::Levels];

    pub(crate) fn name_and_note(self) -> (&'static str, &'static str) {
        match self {
            Self::Square => ("square", "Squares"),
            Self::Hex => ("hex", "Hexagons"),
            Self::Triangle => ("triangle", "Triangles"),
            Self::Circle => ("circle", "Rings, with the goal in the middle"),
            Self::Weave => ("weave", "Squares, with passages that cross"),
            Self::Levels => ("levels", "Two levels of squares, joined by stairs"),
        }
    }

    /// The columns and rows that fit where so many squares would.
    pub(crate) fn size_within(self, (width, height): Point) -> (usize, usize) {
        // The extents of two samples tell what each further cell adds.
        let fitted = |sample: fn(usize) -> Result<Tiling, Error>| {
            let [small, large] =
                [4, 5].map(|side| sample(side).map_or((1.0, 1.0), |it| it.extent()));
            let cells = |room: f64, small: f64, large: f64| {
                ((4.0 + (room - small) / (large - small)) as usize).max(2)
            };
            (cells(width, small.0, large.0), cells(height, small.1, large.1))
        };
        match self {
            Self::Square | Self::Weave => fitted(|side| Tiling::square(side, side)),
            Self::Hex => fitted(|side| Tiling::hex(side, side)),
            Self::Triangle => fitted(|side| Tiling::triangle(side, side)),
            Self::Levels => fitted(|side| Tiling::square(side, side)?.with_levels(2)),
            Self::Circle => {
                let (across, down) = fitted(Tiling::circle);
                (2 * across, 2 * down)
            }
        }
    }

    /// A circle is as many cells across as the lesser side. Plain squares need no tiling.
    fn tiling(self, (width, height): (usize, usize), seed: u64) -> Result<Option<Tiling>, Error> {
        let tiling = match self {
            Self::Square => return Ok(None),
            Self::Hex => Tiling::hex(width, height),
            Self::Triangle => Tiling::triangle(width, height),
            Self::Circle => Tiling::circle(width.min(height).div_ceil(2)),
            Self::Weave => Tiling::weave(width, height, WEAVE_DENSITY, seed),
            Self::Levels => {
                Tiling::square(width, height)?.with_levels(2)?.with_stairs(STAIRS_SHARE)
            }
        };
        tiling.map(Some)
    }

    /// Whether a generator works on it. If not, the error lists those that do.
    pub(crate) fn check(self, algorithm: Algorithm) -> Result<(), Error> {
        let sample = self.tiling((8, 8), 0)?;
        sample.map_or(Ok(()), |tiling| algorithm.steps_on(&tiling, 0).map(drop))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    pub(crate) shape: Shape,
    pub(crate) algorithm: Algorithm,
    pub(crate) size: (usize, usize),
    pub(crate) seed: u64,
}

impl Recipe {
    pub(super) fn generate(self) -> Result<AnyMaze, Error> {
        let Self { algorithm, size: (width, height), seed, .. } = self;
        Ok(match self.shape.tiling(self.size, seed)? {
            None => AnyMaze::Square(Arc::new(algorithm.generate(width, height, seed)?)),
            Some(tiling) => AnyMaze::Graph(Arc::new(algorithm.generate_on(&tiling, seed)?)),
        })
    }

    pub(super) fn carver(self) -> Result<Carver, Error> {
        let Self { algorithm, size: (width, height), seed, .. } = self;
        Ok(match self.shape.tiling(self.size, seed)? {
            None => Carver::Square(algorithm.steps(width, height, seed)?),
            Some(tiling) => Carver::Graph(algorithm.steps_on(&tiling, seed)?),
        })
    }
}
