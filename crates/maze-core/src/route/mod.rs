//! Cheapest routes, where moves differ in cost.

mod best_first;
mod field;
mod ground;
mod jumps;
mod search;

use std::fmt;

pub use field::CostField;
pub use search::RouteSearch;

use self::best_first::BestFirst;
use self::ground::{Floor, Ground, Naming};
use self::jumps::Jumps;
use crate::{Error, GraphMaze, Maze, Position};

/// Finds cheapest routes through one maze, under costs for terrain, turns and diagonal moves.
///
/// It copies what it needs of the maze, and keeps its working space from one route to the next, so
/// a short route is quick on a map of any size. Make a new one when the maze changes. On a
/// [`GraphMaze`] its cells are numbers.
///
/// ```
/// use maze_core::{Maze, Router};
///
/// let meadow = Maze::from_fn(5, 3, |_, _| true)?;
/// let mut router = Router::new(&meadow)?.with_diagonals();
/// assert_eq!(router.route((0, 1), (4, 1))?.unwrap().cost(), 4.0);
///
/// let mut router = router.with_terrain(|at| if (at.x, at.y) == (2, 1) { 5.0 } else { 1.0 })?;
/// let around_the_bog = router.route((0, 1), (4, 1))?.unwrap();
/// assert!((around_the_bog.cost() - (2.0 + 2.0 * 2_f64.sqrt())).abs() < 1e-9);
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Router<C = Position> {
    ground: Ground,
    naming: Naming<C>,
    search: BestFirst,
    /// Made for the first route that can use them.
    jumps: Option<Jumps>,
}

impl Router {
    /// A router on a square maze, where each move to the north, east, south or west costs 1.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn new(maze: &Maze) -> Result<Self, Error> {
        Ok(Self::over(Floor::square(maze)?, Naming::positions(maze)))
    }

    /// Also moves diagonally, at √2 times the cost. Such a move cuts no corner: both ways round to
    /// the same cell must be open.
    #[must_use]
    pub fn with_diagonals(mut self) -> Self {
        self.ground.has_diagonals = true;
        self
    }

    /// Adds a cost for each quarter turn, and half of it for an eighth. The first move may go any
    /// way for nothing. This takes eight times the memory.
    ///
    /// # Errors
    ///
    /// If the cost is not from 0 to 10¹⁰⁰.
    pub fn with_turn_cost(mut self, cost: f64) -> Result<Self, Error> {
        if !(0.0..=ground::MAX_COST).contains(&cost) {
            return Err(Error::BadCost(format!("a turn costs from 0 to 1e100, not {cost}")));
        }
        self.ground.turn = cost;
        Ok(self)
    }
}

impl Router<usize> {
    /// A router on a tiling, where each move costs 1.
    pub fn on_tiling(maze: &GraphMaze) -> Self {
        Self::over(Floor::Graph(maze.clone()), Naming::numbers(maze))
    }
}

impl<C: Copy> Router<C> {
    fn over(floor: Floor, naming: Naming<C>) -> Self {
        Self { ground: Ground::new(floor), naming, search: BestFirst::default(), jumps: None }
    }

    /// Sets what it costs to enter each open cell, asking once about each. A cell that costs
    /// `f64::INFINITY` is as if it were solid.
    ///
    /// # Errors
    ///
    /// If any other cost is not above 0 and at most 10¹⁰⁰, or memory runs out.
    pub fn with_terrain(mut self, mut cost: impl FnMut(C) -> f64) -> Result<Self, Error> {
        self.ground.set_terrain(|cell| cost(self.naming.name(cell)))?;
        self.jumps = None;
        Ok(self)
    }

    /// A cheapest route between two cells, if there is any.
    ///
    /// This is A*. On a tile map with diagonals, even terrain and free turns it also leaps over
    /// open ground (jump point search), which finds the same cost much sooner.
    ///
    /// # Errors
    ///
    /// If either cell is outside the maze or solid, or memory runs out.
    pub fn route(
        &mut self,
        from: impl Into<C>,
        to: impl Into<C>,
    ) -> Result<Option<Route<C>>, Error> {
        let (from, to) = (from.into(), to.into());
        let Some((floor, step)) = self.ground.even_floor() else {
            return self.a_star(from, [to])?.route();
        };
        let (from, to) = (self.number(from)?, self.number(to)?);
        let jumps = match &mut self.jumps {
            Some(jumps) => jumps,
            none => none.insert(Jumps::new(floor)?),
        };
        let found = jumps
            .route(floor, &mut self.search, from, to)?
            .filter(|_| self.ground.is_passable(from));
        found.map(|(cells, length)| Route::new(&self.naming, cells, step * length)).transpose()
    }

    /// A* a step at a time: it looks towards the goals first, and stops at the cheapest to reach.
    ///
    /// # Errors
    ///
    /// If there is no goal, a cell is outside the maze or solid, or memory runs out.
    pub fn a_star(
        &mut self,
        from: impl Into<C>,
        goals: impl IntoIterator<Item = impl Into<C>>,
    ) -> Result<RouteSearch<'_, C>, Error> {
        let (from, goals) = (self.number(from.into())?, self.numbers(goals)?);
        RouteSearch::new(self, from, goals, true)
    }

    /// Dijkstra's search a step at a time: it takes the cheapest cell first, wherever the goals are.
    ///
    /// # Errors
    ///
    /// As for [`a_star`](Router::a_star).
    pub fn dijkstra(
        &mut self,
        from: impl Into<C>,
        goals: impl IntoIterator<Item = impl Into<C>>,
    ) -> Result<RouteSearch<'_, C>, Error> {
        let (from, goals) = (self.number(from.into())?, self.numbers(goals)?);
        RouteSearch::new(self, from, goals, false)
    }

    /// What it costs to get from every cell to the nearest of some sources, and which way to go.
    ///
    /// # Errors
    ///
    /// If there is no source, one is outside the maze or solid, or memory runs out.
    pub fn field(
        &self,
        sources: impl IntoIterator<Item = impl Into<C>>,
    ) -> Result<CostField<C>, Error> {
        CostField::new(self, &self.numbers(sources)?)
    }

    fn number(&self, cell: C) -> Result<usize, Error> {
        self.naming.number(cell).and_then(|cell| self.ground.require_open(cell))
    }

    /// In rising order, and at least one.
    fn numbers(&self, cells: impl IntoIterator<Item = impl Into<C>>) -> Result<Vec<usize>, Error> {
        let mut numbers = Vec::new();
        for cell in cells {
            crate::memory::push(&mut numbers, self.number(cell.into())?)?;
        }
        numbers.sort_unstable();
        if numbers.is_empty() { Err(Error::NoGoal) } else { Ok(numbers) }
    }
}

impl<C> fmt::Debug for Router<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("has_diagonals", &self.ground.has_diagonals)
            .field("turn_cost", &self.ground.turn)
            .finish_non_exhaustive()
    }
}

/// A way through a maze and what it costs, from a [`Router`].
#[derive(Clone, Debug, PartialEq)]
pub struct Route<C = Position> {
    cells: Vec<C>,
    cost: f64,
}

impl<C> Route<C> {
    fn new(naming: &Naming<C>, cells: Vec<usize>, cost: f64) -> Result<Self, Error> {
        Ok(Self {
            cells: crate::memory::collect(cells.into_iter().map(|cell| naming.name(cell)))?,
            cost,
        })
    }

    /// The cells in order, both ends included.
    pub fn cells(&self) -> &[C] {
        &self.cells
    }

    /// What its moves and turns cost together.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}
