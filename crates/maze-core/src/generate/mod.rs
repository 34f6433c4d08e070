//! The [`Generator`] trait, and a file for each algorithm.

mod aldous_broder;
mod algorithm;
mod backtracker;
mod binary_tree;
mod carver;
mod division;
mod edit;
mod eller;
mod grading;
mod growing_tree;
mod hunt_and_kill;
mod kruskal;
mod prim;
mod random_walk;
mod recipe;
mod rows;
mod sidewinder;
mod steps;
mod visited;
mod wilson;

use std::sync::Arc;

pub use aldous_broder::AldousBroder;
pub use algorithm::Algorithm;
pub use backtracker::Backtracker;
pub use binary_tree::BinaryTree;
pub use division::Division;
pub use edit::Edit;
pub use eller::Eller;
pub use grading::Difficulty;
pub use growing_tree::{GrowingTree, Strategy};
pub use hunt_and_kill::HuntAndKill;
pub use kruskal::Kruskal;
pub use prim::Prim;
pub use recipe::{Recipe, Shape};
pub use rows::{Row, Rows};
pub use sidewinder::SideWinder;
pub use steps::Steps;
pub use wilson::Wilson;

use crate::{Error, GraphMaze, Mask, Maze, Tiling};

/// A way to make mazes: whole, or as the wall edits that make them. Both give the same maze.
///
/// To write your own, give [`steps`](Generator::steps) and the rest follows:
///
/// ```
/// use maze_core::{Dice, Direction, Edit, Error, Generator, Maze, Steps};
///
/// /// Corridors from side to side, with one door between each and the next.
/// struct Shelves;
///
/// impl Generator for Shelves {
///     fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error> {
///         let maze = Maze::new(width, height)?;
///         let mut dice = Dice::new(seed);
///         let edits = (0..height).flat_map(move |y| {
///             let corridor = (1..width).map(move |x| Edit::carve((x, y), Direction::West));
///             let door = (y > 0).then(|| Edit::carve((dice.below(width), y), Direction::North));
///             corridor.chain(door)
///         });
///         Ok(Steps::new(maze, edits))
///     }
/// }
///
/// assert!(Shelves.generate(8, 5, 7)?.stats()?.is_perfect());
/// # Ok::<(), Error>(())
/// ```
pub trait Generator {
    /// The edits that make a maze of `width` × `height` cells, worked out as they are asked for.
    ///
    /// # Errors
    ///
    /// If a side is 0, or the size is beyond [`Maze::MAX_CELLS`] or the memory.
    fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error>;

    /// A whole maze of `width` × `height` cells.
    ///
    /// # Errors
    ///
    /// As for [`steps`](Generator::steps).
    fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
        self.steps(width, height, seed).map(Steps::finish)
    }

    /// The edits that make a maze in the shape of a mask.
    ///
    /// # Errors
    ///
    /// If the generator cannot honour a mask, which is the default; if the mask's open cells are
    /// not all in one piece; or if memory runs out.
    fn steps_masked(&self, mask: &Mask, seed: u64) -> Result<Steps, Error> {
        let _ = (mask, seed);
        Err(Error::MaskUnsupported)
    }

    /// A whole maze in the shape of a mask.
    ///
    /// # Errors
    ///
    /// As for [`steps_masked`](Generator::steps_masked).
    fn generate_masked(&self, mask: &Mask, seed: u64) -> Result<Maze, Error> {
        self.steps_masked(mask, seed).map(Steps::finish)
    }

    /// The passages that make a maze on a tiling.
    ///
    /// # Errors
    ///
    /// If the generator does not [work on](Algorithm::works_on) the tiling, which is the default;
    /// if its cells are not all in one piece; or if memory runs out.
    fn steps_on(&self, tiling: &Tiling, seed: u64) -> Result<Steps<GraphMaze>, Error> {
        let _ = seed;
        Err(algorithm::unsupported(tiling))
    }

    /// A whole maze on a tiling.
    ///
    /// # Errors
    ///
    /// As for [`steps_on`](Generator::steps_on).
    fn generate_on(&self, tiling: &Tiling, seed: u64) -> Result<GraphMaze, Error> {
        self.steps_on(tiling, seed).map(Steps::finish)
    }
}

/// The methods of a [`Generator`] that leaves the work to another.
macro_rules! forward_to {
    (|$this:ident| $inner:expr) => {
        fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error> {
            let $this = self;
            $inner.steps(width, height, seed)
        }

        fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
            let $this = self;
            $inner.generate(width, height, seed)
        }

        fn steps_masked(&self, mask: &Mask, seed: u64) -> Result<Steps, Error> {
            let $this = self;
            $inner.steps_masked(mask, seed)
        }

        fn generate_masked(&self, mask: &Mask, seed: u64) -> Result<Maze, Error> {
            let $this = self;
            $inner.generate_masked(mask, seed)
        }

        fn steps_on(&self, tiling: &Tiling, seed: u64) -> Result<Steps<GraphMaze>, Error> {
            let $this = self;
            $inner.steps_on(tiling, seed)
        }

        fn generate_on(&self, tiling: &Tiling, seed: u64) -> Result<GraphMaze, Error> {
            let $this = self;
            $inner.generate_on(tiling, seed)
        }
    };
}

use forward_to;

impl<G: Generator + ?Sized> Generator for &G {
    forward_to!(|pointer| **pointer);
}

impl<G: Generator + ?Sized> Generator for Box<G> {
    forward_to!(|pointer| **pointer);
}

impl<G: Generator + ?Sized> Generator for Arc<G> {
    forward_to!(|pointer| **pointer);
}
