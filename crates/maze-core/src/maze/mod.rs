//! The maze itself, and its shape.

mod braid;
mod digging;
mod layout;
mod mask;
mod position;
#[cfg(feature = "serde")]
mod saved;
mod tiles;

use std::fmt;
use std::hash::{Hash, Hasher};

pub(crate) use braid::braid;
pub(crate) use layout::Layout;
pub use mask::Mask;
pub(crate) use position::Ways;
pub use position::{Direction, Exits, Position};
pub use tiles::{Tile, Tiles};

use crate::bits::Bits;
use crate::lattice::Lattice;
use crate::{Error, memory};

/// A rectangle of cells with walls between them, a start, and one or more goals.
///
/// It takes two bits a cell, and a third if a [`Mask`] makes some cells solid. The border and the
/// sides of solid cells are always walls. A new maze runs from its first open cell in reading
/// order to its last.
///
/// ```
/// use maze_core::{Direction, Maze};
///
/// let mut maze = Maze::new(2, 2)?;
/// maze.carve((0, 0), Direction::East);
/// maze.carve((1, 0), Direction::South);
/// assert!(maze.has_wall((0, 0), Direction::South));
/// assert_eq!(maze.to_string(), "\
/// ┌───────┐
/// │ S     │
/// ├───┐   │
/// │   │ G │
/// └───┴───┘");
/// assert_eq!(maze.to_string().parse::<Maze>()?, maze);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Maze {
    layout: Layout,
    /// Which cells have a passage to the south, and which to the east.
    passages: [Bits; 2],
    mask: Option<Mask>,
    /// If it was made as a tile map, how many walls now part two open cells.
    tile_walls: Option<usize>,
    start: Position,
    /// In reading order, without repeats.
    goals: Vec<Position>,
}

impl Maze {
    /// The most cells that a maze or a mask can have: 2³¹ − 1.
    pub const MAX_CELLS: usize = i32::MAX as usize;

    /// A maze with every wall standing.
    ///
    /// # Errors
    ///
    /// If a side is 0, or the size is beyond [`Maze::MAX_CELLS`] or the memory.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let layout = Layout::new(width, height)?;
        Ok(Self {
            layout,
            passages: [Bits::zeros(layout.cells())?, Bits::zeros(layout.cells())?],
            mask: None,
            tile_walls: None,
            start: Position::new(0, 0),
            goals: vec![Position::new(width - 1, height - 1)],
        })
    }

    /// A maze in the shape of a mask, with every wall standing.
    ///
    /// # Errors
    ///
    /// If every cell is solid, or memory runs out.
    pub fn masked(mask: &Mask) -> Result<Self, Error> {
        let (first, last) = mask.first_and_last().ok_or(Error::Empty)?;
        let mut maze = Self::new(mask.width(), mask.height())?;
        (maze.start, maze.goals[0]) = (first, last);
        if mask.open_count() < maze.layout.cells() {
            maze.mask = Some(mask.try_clone()?);
        }
        Ok(maze)
    }

    /// A tile map, such as a cave: each cell is open or solid, and no wall parts two open cells.
    ///
    /// ```
    /// use maze_core::{Maze, Solver};
    ///
    /// let ring = Maze::from_fn(3, 3, |x, y| (x, y) != (1, 1))?;
    /// assert_eq!(Solver::Bfs.solve(&ring)?.length(), Some(4));
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no cell is open, or the size is beyond [`Maze::MAX_CELLS`] or the memory.
    pub fn from_fn(
        width: usize,
        height: usize,
        is_open: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        Self::tile_map(&Mask::from_fn(width, height, is_open)?)
    }

    /// The tile map of a mask's open and solid cells. See [`Maze::from_fn`].
    ///
    /// # Errors
    ///
    /// If every cell is solid, or memory runs out.
    pub fn tile_map(mask: &Mask) -> Result<Self, Error> {
        let mut maze = Self::masked(mask)?;
        maze.passages = mask.adjoining()?;
        maze.tile_walls = Some(0);
        Ok(maze)
    }

    /// A maze with no wall but its border.
    pub(crate) fn empty_room(width: usize, height: usize) -> Result<Self, Error> {
        Ok(Self { tile_walls: None, ..Self::tile_map(&Mask::new(width, height)?)? })
    }

    /// Cells across.
    #[inline]
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// Cells down.
    #[inline]
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// The shape, if any cell is solid.
    #[inline]
    pub fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    /// Whether this was made as a tile map or read from one, and no wall that was
    /// built since is still standing. Its [tiles](Maze::tiles) are then its cells.
    pub fn is_tile_map(&self) -> bool {
        self.tile_walls == Some(0)
    }

    /// Whether a position is inside the maze and not solid.
    pub fn is_open(&self, at: impl Into<Position>) -> bool {
        self.layout.cell(at.into()).is_some_and(|cell| self.is_open_cell(cell))
    }

    /// The open cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Position> + '_ {
        self.layout.positions().filter(|&at| self.is_open(at))
    }

    /// Whether a wall bars the way out of a cell. Outside the maze everything is wall.
    pub fn has_wall(&self, at: impl Into<Position>, direction: Direction) -> bool {
        !self.layout.cell(at.into()).is_some_and(|cell| self.has_exit(cell, direction))
    }

    /// The directions in which no wall bars the way out of a cell, clockwise from north. They
    /// do not borrow the maze, so it can be changed in a loop over them.
    pub fn exits(&self, at: impl Into<Position>) -> Exits {
        Exits(self.layout.cell(at.into()).map(|cell| self.ways(cell)).unwrap_or_default())
    }

    /// The open cell next to this one, whether or not a wall parts them.
    pub fn neighbour(&self, at: impl Into<Position>, direction: Direction) -> Option<Position> {
        at.into().step(direction).filter(|&next| self.is_open(next))
    }

    /// Every pair of cells that a passage joins, once, in reading order.
    pub fn passages(&self) -> impl Iterator<Item = (Position, Position)> + '_ {
        self.cells().flat_map(move |at| {
            let onward = [Direction::East, Direction::South].into_iter();
            onward
                .filter(move |&way| !self.has_wall(at, way))
                .filter_map(move |way| Some((at, at.step(way)?)))
        })
    }

    /// Removes the wall on one side of a cell, and says whether that changed anything. The border
    /// and the sides of solid cells stay.
    pub fn carve(&mut self, at: impl Into<Position>, direction: Direction) -> bool {
        self.edit(at.into(), direction, true)
    }

    /// Puts a wall on one side of a cell, and says whether that changed anything.
    pub fn build(&mut self, at: impl Into<Position>, direction: Direction) -> bool {
        self.edit(at.into(), direction, false)
    }

    pub(crate) fn edit(&mut self, at: Position, direction: Direction, open: bool) -> bool {
        let Ok(cell) = self.open_cell(at) else { return false };
        let changes =
            self.neighbour(at, direction).is_some() && self.has_exit(cell, direction) != open;
        if changes {
            self.set_passage(cell, direction, open);
            self.tile_walls = self.tile_walls.map(|walls| if open { walls - 1 } else { walls + 1 });
        }
        changes
    }

    /// For after a change that did not keep the count.
    fn recount_tile_walls(&mut self) {
        if self.tile_walls.is_some_and(|walls| walls > 0) {
            self.tile_walls = Some(self.inner_walls());
        }
    }

    /// How many walls part two open cells.
    fn inner_walls(&self) -> usize {
        let neighbours = |at| Direction::ALL.map(|way| self.neighbour(at, way));
        self.cells().flat_map(neighbours).flatten().count() / 2 - self.passage_count()
    }

    /// Where solvers begin.
    #[inline]
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where solvers may end, in reading order. There is at least one.
    pub fn goals(&self) -> &[Position] {
        &self.goals
    }

    /// Whether a cell is one of the goals.
    pub fn is_goal(&self, at: impl Into<Position>) -> bool {
        let at = at.into();
        self.goals.binary_search(&at).is_ok()
    }

    /// Moves the start.
    ///
    /// # Errors
    ///
    /// If the cell is outside the maze or solid.
    pub fn set_start(&mut self, at: impl Into<Position>) -> Result<(), Error> {
        let at = at.into();
        self.open_cell(at)?;
        self.start = at;
        Ok(())
    }

    /// Replaces the goals. A solver stops at whichever it meets first.
    ///
    /// # Errors
    ///
    /// If there are none, or one is outside the maze or solid. The old goals then stay.
    pub fn set_goals(
        &mut self,
        goals: impl IntoIterator<Item = impl Into<Position>>,
    ) -> Result<(), Error> {
        let mut goals: Vec<Position> = memory::collect(goals.into_iter().map(Into::into))?;
        goals.iter().try_for_each(|&goal| self.open_cell(goal).map(drop))?;
        if goals.is_empty() {
            return Err(Error::NoGoal);
        }
        goals.sort_unstable();
        goals.dedup();
        self.goals = goals;
        Ok(())
    }
}

/// The same, by cell number, for the algorithms' inner loops.
impl Maze {
    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn open_cell(&self, position: Position) -> Result<usize, Error> {
        let cell = self.layout.require_cell(position)?;
        if self.is_open_cell(cell) { Ok(cell) } else { Err(Error::Solid(position)) }
    }

    /// Needs no test for the border: west of a row's first cell is the east wall of the row above,
    /// and north of the top row is past the end of the bits.
    #[inline]
    pub(crate) fn has_exit(&self, cell: usize, direction: Direction) -> bool {
        self.passages[direction as usize % 2].get(self.owner(cell, direction))
    }

    #[inline]
    pub(crate) fn ways(&self, cell: usize) -> Ways {
        Ways::from_fn(|direction| self.has_exit(cell, direction))
    }

    /// There must be an open cell on both sides.
    #[inline]
    pub(crate) fn set_passage(&mut self, cell: usize, direction: Direction, open: bool) {
        let owner = self.owner(cell, direction);
        self.passages[direction as usize % 2].set(owner, open);
    }

    /// The passages to the south and to the east, a bit a cell.
    pub(crate) fn passage_words(&mut self) -> [&mut [u64]; 2] {
        self.passages.each_mut().map(Bits::words_mut)
    }

    pub(crate) fn passage_bits(&self) -> &[Bits; 2] {
        &self.passages
    }

    /// All that tells one maze from another.
    fn identity(&self) -> impl Eq + Hash {
        (&self.layout, &self.passages, &self.mask, self.is_tile_map(), self.start, &self.goals)
    }

    /// The cell that stores a wall: the one to its north or west.
    #[inline]
    fn owner(&self, cell: usize, direction: Direction) -> usize {
        cell.wrapping_sub([self.layout.width, 0, 0, 1][direction as usize])
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Maze {}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Maze")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("passages", &self.passage_count())
            .field("start", &self.start)
            .field("goals", &self.goals)
            .finish_non_exhaustive()
    }
}
