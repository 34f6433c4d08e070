//! All the choices that make a maze, with their defaults.

use std::sync::Arc;

use super::{Algorithm, BinaryTree, Eller, Generator, GrowingTree, SideWinder, Strategy};
use crate::names::named;
use crate::{AnyMaze, Error, GraphMaze, Mask, Maze, MazeLike, Rows, Steps, Tiling};

const EDITS_BETWEEN_REPORTS: usize = 1 << 10;

/// The cells that a [`Recipe`] makes its maze of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Squares.
    #[default]
    Square,
    /// See [`Tiling::hex`].
    Hex,
    /// See [`Tiling::triangle`].
    Triangle,
    /// See [`Tiling::circle`].
    Circle,
    /// See [`Tiling::weave`].
    Weave,
}

named!(Shape, "tiling", {
    Square => "square",
    Hex => "hex",
    Triangle => "triangle",
    Circle => "circle",
    Weave => "weave",
});

impl Shape {
    /// The columns and rows that have the proportions of so many squares.
    pub fn size_like(self, width: usize, height: usize) -> (usize, usize) {
        match self {
            Self::Hex => (width, height.saturating_mul(15) / 13),
            Self::Triangle => (width.saturating_mul(26) / 15, height),
            Self::Square | Self::Circle | Self::Weave => (width, height),
        }
    }
}

/// Everything but the seed that decides a maze, for a menu or a command line: its shape and size,
/// levels, a mask, the generator and its options, and braiding.
///
/// ```
/// use maze_core::{MazeLike, Recipe, Shape};
///
/// let tower = Recipe::new(Shape::Hex, 12, 10).with_levels(3).with_braid(0.2);
/// assert_eq!(tower.generate(7)?.cell_count(), 360);
/// # Ok::<(), maze_core::Error>(())
/// ```
///
/// A share or a chance is from 0 to 1. With any other, making the maze panics.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Recipe {
    shape: Shape,
    size: (usize, usize),
    levels: usize,
    stairs: f64,
    weave: f64,
    mask: Option<Arc<Mask>>,
    keeps_largest_piece: bool,
    algorithm: Option<Algorithm>,
    sidewinder: SideWinder,
    growing_tree: GrowingTree,
    braid: f64,
    has_ends_at_sides: bool,
}

/// What a maze is carved out of.
enum Ground {
    Rectangle(usize, usize),
    Mask(Mask),
    Tiling(Tiling),
}

impl Recipe {
    /// A perfect maze of so many columns and rows, on one level. A circle is as many cells across
    /// as the lesser of the two, so it has half as many rings, rounded up.
    pub fn new(shape: Shape, width: usize, height: usize) -> Self {
        Self {
            shape,
            size: (width, height),
            levels: 1,
            // With stairs in every cell, levels are a puzzle that nobody enjoys.
            stairs: 0.15,
            weave: 0.5,
            mask: None,
            keeps_largest_piece: false,
            algorithm: None,
            sidewinder: SideWinder::new(),
            growing_tree: GrowingTree::new(),
            braid: 0.0,
            has_ends_at_sides: false,
        }
    }

    /// Sets the columns and rows.
    pub fn with_size(self, width: usize, height: usize) -> Self {
        Self { size: (width, height), ..self }
    }

    /// Sets how many [levels](Tiling::with_levels) there are.
    pub fn with_levels(self, levels: usize) -> Self {
        Self { levels, ..self }
    }

    /// Sets the share of the cells that may have stairs between levels. By default it is 0.15.
    pub fn with_stairs(self, share: f64) -> Self {
        Self { stairs: share, ..self }
    }

    /// Sets the chance that a cell of a weave is tried as a bridge. By default it is 0.5.
    pub fn with_weave(self, chance: f64) -> Self {
        Self { weave: chance, ..self }
    }

    /// Gives the maze the shape of a mask, which is stretched over it. If that leaves several
    /// pieces, the shortest corridors join them.
    pub fn with_mask(self, mask: Mask) -> Self {
        Self { mask: Some(Arc::new(mask)), ..self }
    }

    /// Keeps only the largest piece of a mask, instead of joining them all.
    pub fn with_largest_piece(self, is_kept_alone: bool) -> Self {
        Self { keeps_largest_piece: is_kept_alone, ..self }
    }

    /// Sets the generator. By default it is SideWinder where that works, and else the backtracker.
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// Sets the bias of [SideWinder](SideWinder::with_bias) or [the growing tree](GrowingTree::with_bias).
    pub fn with_bias(self, chance: f64) -> Self {
        let (sidewinder, growing_tree) =
            (self.sidewinder.with_bias(chance), self.growing_tree.with_bias(chance));
        Self { sidewinder, growing_tree, ..self }
    }

    /// Takes the [textbook](SideWinder::textbook) form of SideWinder.
    pub fn textbook(self) -> Self {
        Self { sidewinder: self.sidewinder.textbook(), ..self }
    }

    /// Sets the strategy of the growing tree.
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { growing_tree: self.growing_tree.with_strategy(strategy), ..self }
    }

    /// Removes a share of the dead ends after carving. See [`Maze::braid`].
    pub fn with_braid(self, share: f64) -> Self {
        Self { braid: share, ..self }
    }

    /// Puts the start at the far left and the goal at the far right, as suits a word.
    pub fn with_ends_at_sides(self) -> Self {
        Self { has_ends_at_sides: true, ..self }
    }

    pub(super) fn has_mask(&self) -> bool {
        self.mask.is_some()
    }

    /// The shape of the cells.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The columns and rows.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The generator that it uses.
    pub fn algorithm(&self) -> Algorithm {
        let is_in_rows = matches!(self.shape, Shape::Square | Shape::Hex | Shape::Circle);
        let has_rows = is_in_rows && self.levels == 1 && self.mask.is_none();
        self.algorithm.unwrap_or(if has_rows {
            Algorithm::SideWinder
        } else {
            Algorithm::Backtracker
        })
    }

    /// Whether it makes a [`Maze`]: one level of plain squares.
    pub fn is_square(&self) -> bool {
        self.shape == Shape::Square && self.levels == 1
    }

    /// The maze of a seed.
    ///
    /// # Errors
    ///
    /// If the size is 0 or beyond a limit, the generator does not suit the shape or the mask, or
    /// memory runs out.
    pub fn generate(&self, seed: u64) -> Result<AnyMaze, Error> {
        let generator = self.generator();
        let maze = match self.ground(seed)? {
            Ground::Rectangle(width, height) => generator.generate(width, height, seed)?.into(),
            Ground::Mask(mask) => generator.generate_masked(&mask, seed)?.into(),
            Ground::Tiling(tiling) => generator.generate_on(&tiling, seed)?.into(),
        };
        self.braided(self.with_its_ends(maze)?, seed)
    }

    /// The same maze, more slowly, with calls to `report` that give the share that is carved.
    ///
    /// # Errors
    ///
    /// As for [`generate`](Recipe::generate).
    pub fn generate_with_progress(
        &self,
        seed: u64,
        mut report: impl FnMut(f64),
    ) -> Result<AnyMaze, Error> {
        // These carve 64 cells at a stroke, and would take far longer edit by edit.
        if matches!(self.algorithm(), Algorithm::SideWinder | Algorithm::BinaryTree) {
            return self.generate(seed);
        }
        let (mut steps, mut edits) = (self.steps(seed)?, 0);
        let cells = steps.maze().cells().count();
        while steps.nth(EDITS_BETWEEN_REPORTS - 1).is_some() {
            edits += EDITS_BETWEEN_REPORTS;
            report(edits as f64 / cells as f64);
        }
        self.braided(steps.finish(), seed)
    }

    /// The edits that carve the maze, before any braiding.
    ///
    /// # Errors
    ///
    /// As for [`generate`](Recipe::generate).
    pub fn steps(&self, seed: u64) -> Result<Steps<AnyMaze>, Error> {
        let generator = self.generator();
        let mut steps: Steps<AnyMaze> = match self.ground(seed)? {
            Ground::Rectangle(width, height) => generator.steps(width, height, seed)?.into(),
            Ground::Mask(mask) => generator.steps_masked(&mask, seed)?.into(),
            Ground::Tiling(tiling) => generator.steps_on(&tiling, seed)?.into(),
        };
        steps.maze = self.with_its_ends(steps.maze)?;
        Ok(steps)
    }

    /// The maze with every wall still standing, to learn its size before the work of carving it.
    ///
    /// # Errors
    ///
    /// If the size is 0 or beyond a limit, or memory runs out.
    pub fn uncarved(&self, seed: u64) -> Result<AnyMaze, Error> {
        self.with_its_ends(match self.ground(seed)? {
            Ground::Rectangle(width, height) => Maze::new(width, height)?.into(),
            Ground::Mask(mask) => Maze::masked(&mask)?.into(),
            Ground::Tiling(tiling) => GraphMaze::new(&tiling)?.into(),
        })
    }

    /// The maze a row at a time, in memory that does not depend on the height.
    ///
    /// # Errors
    ///
    /// Unless it is plain squares, with no mask or braiding, by a generator that has `rows`.
    pub fn rows(&self, seed: u64) -> Result<Rows, Error> {
        let (width, height) = self.size;
        match self.algorithm() {
            _ if !self.is_square()
                || self.has_mask()
                || self.braid > 0.0
                || self.has_ends_at_sides =>
            {
                Err(Error::CannotStream)
            }
            Algorithm::SideWinder => self.sidewinder.rows(width, height, seed),
            Algorithm::BinaryTree => BinaryTree::new().rows(width, height, seed),
            Algorithm::Eller => Eller::new().rows(width, height, seed),
            _ => Err(Error::CannotStream),
        }
    }

    fn generator(&self) -> &dyn Generator {
        match self.algorithm() {
            Algorithm::SideWinder => &self.sidewinder,
            Algorithm::GrowingTree => &self.growing_tree,
            other => other.generator(),
        }
    }

    fn with_its_ends(&self, mut maze: AnyMaze) -> Result<AnyMaze, Error> {
        if self.has_ends_at_sides {
            let last_level = maze.cell_count() - maze.cell_count() / self.levels;
            let across = |cell: usize| match &maze {
                AnyMaze::Square(_) => maze.position(cell).x as f64,
                AnyMaze::Graph(graph) => graph.tiling().centre(cell).0,
            };
            // Of the cells that are as far out as any on a level, the one in the middle.
            let outermost = |first: usize, sign: f64| {
                let level = || {
                    maze.cells().filter(|&cell| {
                        (first..first + maze.cell_count() / self.levels).contains(&cell)
                    })
                };
                let edge = level().map(|cell| sign * across(cell)).reduce(f64::max);
                let cells: Vec<_> =
                    level().filter(|&cell| Some(sign * across(cell)) == edge).collect();
                cells[cells.len() / 2]
            };
            let (start, goal) = (outermost(0, -1.0), outermost(last_level, 1.0));
            maze.set_start(start).and(maze.set_goals([goal]))?;
        }
        Ok(maze)
    }

    fn braided(&self, mut maze: AnyMaze, seed: u64) -> Result<AnyMaze, Error> {
        if self.braid != 0.0 {
            maze.braid(self.braid, seed)?;
        }
        Ok(maze)
    }

    fn ground(&self, seed: u64) -> Result<Ground, Error> {
        let (width, height) = self.size;
        if self.is_square() {
            let Some(mask) = &self.mask else { return Ok(Ground::Rectangle(width, height)) };
            let mask = mask.resized(width, height)?;
            return Ok(Ground::Mask(if self.keeps_largest_piece {
                mask.largest_piece()?
            } else {
                in_one_piece(mask)?
            }));
        }
        let mut tiling = match self.shape {
            Shape::Square => Tiling::square(width, height),
            Shape::Hex => Tiling::hex(width, height),
            Shape::Triangle => Tiling::triangle(width, height),
            Shape::Circle => Tiling::circle(width.min(height).div_ceil(2)),
            Shape::Weave => Tiling::weave(width, height, self.weave, seed),
        }?;
        if let Some(mask) = &self.mask {
            tiling = match self.keeps_largest_piece {
                true => tiling.masked(mask)?.largest_piece(),
                false => tiling.masked_and_joined(mask),
            }?;
        }
        if self.levels != 1 {
            tiling = tiling.with_stairs(self.stairs)?.with_levels(self.levels)?;
        }
        Ok(Ground::Tiling(tiling))
    }
}

/// Joining takes several bytes a cell, which a mask that is whole can do without.
fn in_one_piece(mask: Mask) -> Result<Mask, Error> {
    if mask.require_one_piece().is_ok() { Ok(mask) } else { mask.joined() }
}
