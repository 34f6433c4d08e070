//! [`Tiling`]: a graph and the geometry to draw it, with a file for each shape.

mod cells;
mod circle;
mod custom;
mod geometry;
mod hex;
mod plan;
#[cfg(feature = "serde")]
mod saved;
mod shape;
mod square;
mod triangle;
mod weave;

use std::fmt;
use std::sync::Arc;

#[cfg(feature = "serde")]
pub(crate) use saved::SavedTiling;
pub use shape::Point;
#[cfg(feature = "serde")]
pub(crate) use weave::Span;

use self::plan::{Numbering, Plan};
use self::shape::Shape;
use crate::bits::Bits;
use crate::dice::Chance;
use crate::lattice::{Graph, Lattice, Pieces, flood};
use crate::level::Parts;
use crate::maze::Layout;
use crate::{Error, GraphMaze, Mask, memory};

/// The cells that a [`GraphMaze`](crate::GraphMaze) is made of, which are neighbours, and where they
/// lie in a picture. Cells are numbered from 0, row by row and level by level. A clone is cheap.
///
/// ```
/// use maze_core::{Backtracker, Generator, Solver, Tiling};
///
/// let tower = Tiling::hex(12, 10)?.with_levels(3)?;
/// let maze = Backtracker::new().generate_on(&tower, 7)?;
/// let solution = Solver::AStar.solve(&maze)?;
/// assert_eq!(solution.route().last().map(|&cell| tower.level(cell)), Some(2));
/// # Ok::<(), maze_core::Error>(())
/// ```
///
/// A method that takes the number of a cell panics if there is no such cell, unless it returns an
/// `Option` or a `Result`.
#[derive(Clone)]
pub struct Tiling(Arc<Built>);

struct Built {
    plan: Plan,
    numbering: Numbering,
    graph: Graph,
}

fn grid(width: usize, height: usize) -> Result<Layout, Error> {
    match width.checked_mul(height) {
        Some(..=Tiling::MAX_CELLS) => Layout::new(width, height),
        _ => Err(Error::TooManyCells),
    }
}

impl Tiling {
    /// The most cells, on all levels together: 2²⁴.
    pub const MAX_CELLS: usize = 1 << 24;

    /// The most neighbours that a cell of your own [graph](Tiling::graph) can have.
    pub const MAX_NEIGHBOURS: usize = 250;

    /// Squares, for a maze with levels. On one level a [`Maze`](crate::Maze) is smaller and faster.
    ///
    /// # Errors
    ///
    /// If a side is 0, or the size is beyond [`Tiling::MAX_CELLS`] or the memory.
    pub fn square(width: usize, height: usize) -> Result<Self, Error> {
        Self::build(Plan::new(Shape::Square(square::Square(grid(width, height)?))))
    }

    /// Rows of hexagons that stand on a corner. The odd rows lie half a cell to the right.
    ///
    /// # Errors
    ///
    /// As for [`Tiling::square`].
    pub fn hex(width: usize, height: usize) -> Result<Self, Error> {
        Self::build(Plan::new(Shape::Hex(hex::Hex(grid(width, height)?))))
    }

    /// Rows of triangles that point up and down in turn. Seven across are as wide as four rows are
    /// high.
    ///
    /// # Errors
    ///
    /// As for [`Tiling::square`].
    pub fn triangle(width: usize, height: usize) -> Result<Self, Error> {
        Self::build(Plan::new(Shape::Triangle(triangle::Triangle(grid(width, height)?))))
    }

    /// A disc of so many rings, of which the round cell in the middle is the first. A maze on it
    /// runs from the rim to the middle.
    ///
    /// # Errors
    ///
    /// If there are no rings, or the size is beyond [`Tiling::MAX_CELLS`] or the memory.
    pub fn circle(rings: usize) -> Result<Self, Error> {
        if rings == 0 {
            return Err(Error::Empty);
        }
        let circle = circle::Circle::new(rings, Self::MAX_CELLS).ok_or(Error::TooManyCells)?;
        Self::build(Plan::new(Shape::Circle(circle)))
    }

    /// Squares with crossings, where one passage goes under another. Each cell is tried as a bridge
    /// with a chance of `density`, and becomes one unless it is on the border, is beside another,
    /// or would close a loop.
    ///
    /// # Errors
    ///
    /// As for [`Tiling::square`].
    ///
    /// # Panics
    ///
    /// If `density` is not from 0 to 1.
    #[track_caller]
    pub fn weave(width: usize, height: usize, density: f64, seed: u64) -> Result<Self, Error> {
        let mut weave = weave::WeaveBuilder::new(grid(width, height)?)?;
        weave.scatter(Chance::new(density), seed)?;
        Self::build(Plan::new(Shape::Weave(weave.finish())))
    }

    /// Any graph, from the neighbours of each cell. Listed clockwise, they give the wall followers
    /// their right and left.
    ///
    /// ```
    /// use maze_core::{Generator, Tiling, Wilson};
    ///
    /// let rooms = Tiling::graph([vec![1, 2], vec![2, 0], vec![0, 1, 3], vec![2]])?
    ///     .with_centres([(0.0, 0.0), (2.0, 0.0), (1.0, 1.0), (1.0, 3.0)])?;
    /// assert!(Wilson::new().generate_on(&rooms, 7)?.has_passage(2, 3));
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell lists itself, a cell that is not there, one cell twice, or one that does not list
    /// it back; or if a limit or the memory is passed.
    pub fn graph(
        neighbours: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self, Error> {
        Self::build(Plan::new(Shape::Custom(Arc::new(custom::Custom::new(neighbours)?))))
    }

    /// Says where the cells of your own [graph](Tiling::graph) are drawn, at any scale. Otherwise
    /// they lie round a ring.
    ///
    /// # Errors
    ///
    /// If this is not such a graph, there is not one centre for each cell of a level,
    /// or one is not finite.
    pub fn with_centres(&self, centres: impl IntoIterator<Item = Point>) -> Result<Self, Error> {
        let mut plan = self.0.plan.clone();
        let Shape::Custom(custom) = &mut plan.shape else {
            let fault = format!("has its centre already, in a {} tiling", self.name());
            return Err(Error::BadGraph { cell: 0, fault });
        };
        let centres = memory::collect(centres.into_iter().take(Self::MAX_CELLS + 1))?;
        Arc::make_mut(custom).set_centres(centres)?;
        Self::build(plan)
    }

    /// So many copies, one above another, with stairs between the cells that are in line. A maze
    /// on them runs from the first level to the last.
    ///
    /// # Errors
    ///
    /// If there are none, or the size is beyond [`Tiling::MAX_CELLS`] or the memory.
    pub fn with_levels(&self, levels: usize) -> Result<Self, Error> {
        Self::build(Plan { levels, ..self.0.plan.clone() })
    }

    /// Keeps the stairs between [levels](Tiling::with_levels) in only this share of the cells, and
    /// in one at least.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    ///
    /// # Panics
    ///
    /// If `share` is not from 0 to 1.
    #[track_caller]
    pub fn with_stairs(&self, share: f64) -> Result<Self, Error> {
        Self::build(Plan { stairs: Chance::new(share), ..self.0.plan.clone() })
    }

    /// Only the cells that are open in a mask, numbered afresh. The mask is stretched over the
    /// columns and rows of each level, or over the picture of a circle or a graph.
    ///
    /// # Errors
    ///
    /// If no cell is left, or memory runs out.
    pub fn masked(&self, mask: &Mask) -> Result<Self, Error> {
        self.keeping(&self.places_under(mask)?)
    }

    /// As [`masked`](Tiling::masked), with the pieces joined by the shortest corridors. The tiling
    /// must be whole, and have one level.
    pub(crate) fn masked_and_joined(&self, mask: &Mask) -> Result<Self, Error> {
        // A weave's tunnels would join pieces by bridges that the mask then takes away.
        if let Some((width, height)) = self.size().filter(|_| self.is_weave()) {
            return self.masked(&mask.resized(width, height)?.joined()?);
        }
        let (mut kept, rock) =
            (self.places_under(mask)?, GraphMaze::walled(self)?.without_walls()?);
        let parts = Parts::find(&kept, self.cell_count(), |cell| self.neighbours(cell))?;
        parts.join(&rock, |cell| kept.set(cell, true))?;
        self.keeping(&kept)
    }

    fn places_under(&self, mask: &Mask) -> Result<Bits, Error> {
        let geometry = self.geometry();
        if let Some(grid) = geometry.grid() {
            return Ok(mask.resized(grid.width, grid.height)?.bits().try_clone()?);
        }
        let ((width, height), mut open) = (geometry.extent(), Bits::zeros(geometry.places())?);
        for place in 0..geometry.places() {
            let (x, y) = geometry.centre(place);
            let (x, y) = (x / width * mask.width() as f64, y / height * mask.height() as f64);
            open.set(place, mask.is_open((x as usize, y as usize)));
        }
        Ok(open)
    }

    fn keeping(&self, places: &Bits) -> Result<Self, Error> {
        let mut plan = self.0.plan.clone();
        plan.keep(|place| places.get(place))?;
        Self::build(plan)
    }

    /// Only the largest set of cells that neighbours connect within a level, numbered afresh.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn largest_piece(&self) -> Result<Self, Error> {
        let Built { plan, numbering, graph } = &*self.0;
        let cells = numbering.per_level;
        let neighbours = |cell| graph.neighbours(cell).filter(|&next| next < cells);
        let mut piece = Bits::zeros(cells)?;
        flood(Pieces::find(0..cells, cells, neighbours)?.largest, &mut piece, neighbours, |_| ())?;
        let mut plan = plan.clone();
        plan.keep(|place| numbering.cell(place as u32).is_some_and(|cell| piece.get(cell)))?;
        Self::build(plan)
    }

    /// Checks that one maze can fill the tiling, as a [`Generator`](crate::Generator) should.
    ///
    /// # Errors
    ///
    /// If nothing joins some two cells, which the error names.
    pub fn require_one_piece(&self) -> Result<(), Error> {
        let is_surely_whole = match &self.0.plan.shape {
            Shape::Custom(_) => false,
            Shape::Triangle(triangles) => triangles.0.width > 1,
            _ => true,
        };
        if is_surely_whole && self.0.plan.kept.is_none() {
            return Ok(());
        }
        let cells = self.cell_count();
        match Pieces::find(0..cells, cells, |cell| self.neighbours(cell))? {
            Pieces { count: 1, .. } => Ok(()),
            Pieces { count: pieces, firsts: [first, second], .. } => {
                Err(Error::TilingInPieces { pieces, first, second })
            }
        }
    }

    fn build(plan: Plan) -> Result<Self, Error> {
        let numbering = plan.number()?;
        let graph = plan.connect(&numbering)?;
        Ok(Self(Arc::new(Built { plan, numbering, graph })))
    }
}

impl PartialEq for Tiling {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.plan == other.0.plan
    }
}

impl Eq for Tiling {}

impl fmt::Debug for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiling")
            .field("name", &self.name())
            .field("cells", &self.cell_count())
            .field("levels", &self.levels())
            .finish_non_exhaustive()
    }
}
