//! A maze on any tiling.

#[cfg(feature = "serde")]
pub(crate) mod document;
mod lattice;

use std::fmt;

use crate::bits::Bits;
use crate::lattice::Lattice;
use crate::{Direction, Error, Mask, Maze, MazeLike, Point, Tiling, memory};

/// A maze on a [`Tiling`]: numbered cells, passages between some neighbours, a start, and one or
/// more goals.
///
/// ```
/// use maze_core::{Generator, Solver, Tiling, Wilson};
///
/// let mut maze = Wilson::new().generate_on(&Tiling::circle(8)?, 7)?;
/// maze.braid(0.25, 7)?;
/// let solution = Solver::Bfs.solve(&maze)?;
/// assert!(solution.route().windows(2).all(|pair| maze.has_passage(pair[0], pair[1])));
/// assert_eq!(maze.goals(), [0]); // the middle
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct GraphMaze {
    tiling: Tiling,
    /// A bit for each side of each cell, so two for a passage.
    passages: Bits,
    start: usize,
    /// In rising order, without repeats.
    goals: Vec<usize>,
    /// Whether it is a copy of a tile map, whose walls are its solid cells.
    is_tile_map: bool,
}

impl GraphMaze {
    /// A maze with every wall standing, but for the ways over and under a weave's bridges. It runs
    /// from the first cell to the last, or in a circle from the rim to the middle.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn new(tiling: &Tiling) -> Result<Self, Error> {
        let mut maze = Self::walled(tiling)?;
        tiling.crossings().for_each(|(from, to)| _ = maze.carve(from, to));
        Ok(maze)
    }

    pub(crate) fn walled(tiling: &Tiling) -> Result<Self, Error> {
        let (passages, (start, goal)) =
            (Bits::zeros(tiling.as_graph().side_count())?, tiling.usual_ends());
        Ok(Self { tiling: tiling.clone(), passages, start, goals: vec![goal], is_tile_map: false })
    }

    pub(crate) fn is_tile_map(&self) -> bool {
        self.is_tile_map
    }

    /// The cells, and where they lie.
    #[inline]
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// Whether a passage joins two cells.
    pub fn has_passage(&self, from: usize, to: usize) -> bool {
        self.tiling.side_towards(from, to).is_some_and(|side| self.is_passage(from, side))
    }

    /// The cells that a cell has passages to, in the order of its [neighbours](Tiling::neighbours).
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    pub fn exits(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        self.exit_sides(cell).map(move |side| self.beside(cell, side))
    }

    /// Every pair of cells that a passage joins, once, the lower first.
    pub fn passages(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let pairs = |cell| self.exits(cell).map(move |next| (cell, next));
        (0..self.cell_count()).flat_map(pairs).filter(|(cell, next)| cell < next)
    }

    /// The walls of a cell, as lines in the [picture](Tiling::extent). A wall between two cells is
    /// given for the earlier one only.
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    pub fn walls(&self, cell: usize) -> Vec<Vec<Point>> {
        self.tiling.walls(cell, |next| self.has_passage(cell, next), false)
    }

    /// The lines that show a cell in a drawing of one colour: its [walls](GraphMaze::walls), or its
    /// passages if the tiling [has no walls](Tiling::has_walls).
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    pub fn lines(&self, cell: usize) -> Vec<Vec<Point>> {
        match self.tiling.has_walls() {
            true => self.walls(cell),
            false => self.exits(cell).flat_map(|next| self.tiling.path(cell, next)).collect(),
        }
    }

    /// Whether stairs lead up from a cell, and whether they lead down.
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    pub fn stairs(&self, cell: usize) -> (bool, bool) {
        let level = self.tiling.level(cell);
        let levels = || self.exits(cell).map(|next| self.tiling.level(next));
        (levels().any(|next| next > level), levels().any(|next| next < level))
    }

    /// Removes the wall between two neighbours, and says whether that changed anything.
    pub fn carve(&mut self, from: usize, to: usize) -> bool {
        self.edit(from, to, true)
    }

    /// Puts a wall between two neighbours, and says whether that changed anything.
    pub fn build(&mut self, from: usize, to: usize) -> bool {
        self.edit(from, to, false)
    }

    pub(crate) fn edit(&mut self, from: usize, to: usize, open: bool) -> bool {
        let side = self.tiling.side_towards(from, to);
        let side = side.filter(|&side| self.is_passage(from, side) != open);
        self.is_tile_map &= side.is_none();
        side.map(|side| self.set_side(from, side, open)).is_some()
    }

    /// Removes a `share` of the dead ends, and returns how many. See [`Maze::braid`].
    ///
    /// # Errors
    ///
    /// If memory runs out.
    ///
    /// # Panics
    ///
    /// If `share` is not from 0 to 1.
    pub fn braid(&mut self, share: f64, seed: u64) -> Result<usize, Error> {
        crate::maze::braid(self, share, seed)
    }

    /// Where solvers begin.
    pub fn start(&self) -> usize {
        self.start
    }

    /// Where solvers may end, in rising order. There is at least one.
    pub fn goals(&self) -> &[usize] {
        &self.goals
    }

    /// Whether a cell is one of the goals.
    pub fn is_goal(&self, cell: usize) -> bool {
        self.goals.binary_search(&cell).is_ok()
    }

    /// Moves the start.
    ///
    /// # Errors
    ///
    /// If there is no such cell.
    pub fn set_start(&mut self, cell: usize) -> Result<(), Error> {
        self.start = self.tiling.require_cell(cell)?;
        Ok(())
    }

    /// Replaces the goals. A solver stops at whichever it meets first.
    ///
    /// # Errors
    ///
    /// If there are none, or one is not a cell. The old goals then stay.
    pub fn set_goals(&mut self, goals: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        let mut goals = memory::collect(goals)?;
        goals.sort_unstable();
        goals.dedup();
        self.tiling.require_cell(*goals.last().ok_or(Error::NoGoal)?)?;
        self.goals = goals;
        Ok(())
    }

    /// A square maze on [`Tiling::square`]. Its open cells are numbered in reading order.
    ///
    /// # Errors
    ///
    /// If its size is beyond [`Tiling::MAX_CELLS`] or the memory.
    pub fn from_maze(maze: &Maze) -> Result<Self, Error> {
        let whole = Tiling::square(maze.width(), maze.height())?;
        let tiling = maze.mask().map_or(Ok(whole.clone()), |mask| whole.masked(mask))?;
        let mut copy = Self::walled(&tiling)?;
        let cell = |at| tiling.cell(at, 0).unwrap_or(usize::MAX);
        maze.passages().for_each(|(from, to)| _ = copy.carve(cell(from), cell(to)));
        copy.set_start(cell(maze.start()))?;
        copy.set_goals(maze.goals().iter().map(|&goal| cell(goal)))?;
        Ok(Self { is_tile_map: maze.is_tile_map(), ..copy })
    }

    /// The same maze as a [`Maze`], if it is on one level of squares.
    ///
    /// # Errors
    ///
    /// If it is not, or memory runs out.
    pub fn to_maze(&self) -> Result<Maze, Error> {
        let tiling = &self.tiling;
        let (width, height) =
            tiling.size().filter(|_| tiling.is_flat_square()).ok_or(Error::NotSquare)?;
        let mask = Mask::from_fn(width, height, |x, y| tiling.cell((x, y), 0).is_some())?;
        let mut maze = if self.is_tile_map { Maze::tile_map(&mask) } else { Maze::masked(&mask) }?;
        for (from, to) in self.passages() {
            let (from, to) = (tiling.position(from), tiling.position(to));
            maze.carve(from, if from.y == to.y { Direction::East } else { Direction::South });
        }
        maze.set_start(tiling.position(self.start))?;
        maze.set_goals(self.goals.iter().map(|&goal| tiling.position(goal)))?;
        Ok(maze)
    }
}

impl fmt::Debug for GraphMaze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphMaze")
            .field("tiling", &self.tiling)
            .field("passages", &self.passage_count())
            .field("start", &self.start)
            .field("goals", &self.goals)
            .finish_non_exhaustive()
    }
}
