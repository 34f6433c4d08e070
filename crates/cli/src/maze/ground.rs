//! Carving a maze, on a rectangle, a mask or a tiling.

use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow};
use maze_core::{Algorithm, Animation, Error, Generator, Mask, Tiling};

use super::any::AnyMaze;
use super::recipe::Recipe;
use crate::progress::Progress;

const EDITS_BETWEEN_UPDATES: usize = 1 << 10;

/// What a maze is carved out of.
pub(super) enum Ground {
    Rectangle(usize, usize),
    Mask(Mask),
    Tiling(Tiling),
}

impl Ground {
    pub(super) fn carve(&self, recipe: &Recipe, seed: u64) -> Result<AnyMaze> {
        // Edit by edit is slower, so it is only for where someone may be waiting on the progress bar.
        let is_quick = matches!(recipe.algorithm(), Algorithm::SideWinder | Algorithm::BinaryTree);
        let made = match io::stderr().is_terminal() && !is_quick {
            true => self.with_progress(&*recipe.generator(), seed),
            false => self.at_once(&*recipe.generator(), seed),
        };
        let mut maze = made.map_err(|error| explained(error, recipe))?;
        match (&mut maze, recipe.braid) {
            (_, None) => 0,
            (AnyMaze::Square(maze), Some(share)) => maze.braid(share, seed)?,
            (AnyMaze::Graph(maze), Some(share)) => maze.braid(share, seed)?,
        };
        Ok(maze)
    }

    pub(super) fn animate(&self, recipe: &Recipe, seed: u64) -> Result<Animation> {
        let generator = recipe.generator();
        let recorded = || match self {
            &Self::Rectangle(width, height) => generator.steps(width, height, seed)?.animate(),
            Self::Mask(mask) => generator.steps_masked(mask, seed)?.animate(),
            Self::Tiling(tiling) => generator.steps_on(tiling, seed)?.animate(),
        };
        recorded().map_err(|error| explained(error, recipe))
    }

    fn at_once(&self, generator: &dyn Generator, seed: u64) -> Result<AnyMaze, Error> {
        Ok(match self {
            &Self::Rectangle(width, height) => {
                AnyMaze::Square(generator.generate(width, height, seed)?)
            }
            Self::Mask(mask) => AnyMaze::Square(generator.generate_masked(mask, seed)?),
            Self::Tiling(tiling) => AnyMaze::Graph(generator.generate_on(tiling, seed)?),
        })
    }

    fn with_progress(&self, generator: &dyn Generator, seed: u64) -> Result<AnyMaze, Error> {
        Ok(match self {
            &Self::Rectangle(width, height) => AnyMaze::Square(
                watched(generator.steps(width, height, seed)?, width * height).finish(),
            ),
            Self::Mask(mask) => AnyMaze::Square(
                watched(generator.steps_masked(mask, seed)?, mask.open_count()).finish(),
            ),
            Self::Tiling(tiling) => AnyMaze::Graph(
                watched(generator.steps_on(tiling, seed)?, tiling.cell_count()).finish(),
            ),
        })
    }
}

/// Takes every step.
fn watched<S: Iterator>(mut steps: S, cells: usize) -> S {
    let mut progress = Progress::new();
    let mut edits = 0;
    while steps.nth(EDITS_BETWEEN_UPDATES - 1).is_some() {
        edits += EDITS_BETWEEN_UPDATES;
        progress.show(edits as f64 / cells as f64, || "carving".to_owned());
    }
    steps
}

fn explained(error: Error, recipe: &Recipe) -> anyhow::Error {
    match error {
        Error::MaskInPieces { .. } | Error::TilingInPieces { .. } => {
            anyhow!("{error}; --largest-piece keeps the largest")
        }
        Error::MaskUnsupported | Error::TilingUnsupported { .. } => {
            anyhow!("--algorithm {}: {error}", recipe.algorithm())
        }
        other => other.into(),
    }
}
