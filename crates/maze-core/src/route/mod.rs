//! Cheapest routes, where moves differ in cost.

mod best_first;
mod field;
mod floor;
mod ground;
mod jumps;
mod nearest;
mod search;
mod travel;

use std::fmt;
use std::marker::PhantomData;

pub use field::CostField;
pub use search::RouteSearch;

use self::best_first::BestFirst;
use self::ground::{Floor, Ground};
use self::jumps::Jumps;
use crate::{Error, IntoCell, MazeCell, MazeLike, Position, memory};

/// Finds cheapest routes through one maze, under costs for terrain, turns and diagonal moves.
///
/// It copies what it needs of the maze, and keeps its working space from one route to the next, so
/// a short route is quick on a map of any size. When the maze changes, [`update`](Router::update)
/// the cell. A solid cell and one that costs infinity are alike: no route begins or ends there.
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
    search: BestFirst,
    /// Made for the first route that can use them.
    jumps: Option<Jumps>,
    cells: PhantomData<C>,
}

impl<C: MazeCell> Router<C> {
    /// A router on any maze, where each move through a passage costs 1.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn new(maze: &impl MazeLike<Cell = C>) -> Result<Self, Error> {
        let ground = Ground::new(maze.kind())?;
        Ok(Self { ground, search: BestFirst::default(), jumps: None, cells: PhantomData })
    }

    /// On squares, also moves diagonally, at √2 times the cost. Such a move cuts no corner: both ways round to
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
    /// If the cost is not from 0 to 10¹⁰⁰, or the maze is on a tiling.
    pub fn with_turn_cost(mut self, cost: f64) -> Result<Self, Error> {
        if let Floor::Graph(_) = self.ground.floor {
            return Err(Error::NotSquare);
        } else if !(0.0..=ground::MAX_COST).contains(&cost) {
            return Err(Error::BadCost(format!("a turn costs from 0 to 1e100, not {cost}")));
        }
        self.ground.turn = cost;
        Ok(self)
    }

    /// Sets what it costs to enter each open cell, asking once about each. A cell that costs
    /// `f64::INFINITY` is as if it were solid. One that is dug later costs 1, unless it is given
    /// [another cost](Router::set_cost).
    ///
    /// # Errors
    ///
    /// If any other cost is not above 0 and at most 10¹⁰⁰, or memory runs out.
    pub fn with_terrain(mut self, mut cost: impl FnMut(C) -> f64) -> Result<Self, Error> {
        let width = self.ground.width();
        self.ground.set_terrain(&mut |cell| cost(C::from_number(cell, width)))?;
        self.jumps = None;
        Ok(self)
    }

    /// Sets what it costs to enter one cell, as [`with_terrain`](Router::with_terrain) does for all.
    /// A solid cell keeps the cost for when it is dug. The first call makes room for every cell's
    /// cost; after that, the time does not depend on the size of the maze.
    ///
    /// # Errors
    ///
    /// If the cell is outside the maze, the cost is out of range, or memory runs out.
    pub fn set_cost(&mut self, cell: impl IntoCell<C>, cost: f64) -> Result<(), Error> {
        let cell = self.ground.number(cell.into_cell())?;
        self.ground.set_cost(cell, cost).map(|()| self.repair_jumps(cell))
    }

    /// Catches up with a change to one cell of the maze or to its walls, in a time that does not
    /// depend on the size of the maze.
    ///
    /// ```
    /// use maze_core::{Maze, Router};
    ///
    /// let mut mine: Maze = "S.#.G".parse()?;
    /// let mut router = Router::new(&mine)?;
    /// router.set_cost((2, 0), 4.0)?; // rubble
    /// mine.dig((2, 0));
    /// router.update(&mine, (2, 0))?;
    /// assert_eq!(router.route((0, 0), (4, 0))?.unwrap().cost(), 7.0);
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cell is outside the maze, or the maze has another size or tiling than it had.
    pub fn update(
        &mut self,
        maze: &impl MazeLike<Cell = C>,
        cell: impl IntoCell<C>,
    ) -> Result<(), Error> {
        let cell = self.ground.number(cell.into_cell())?;
        self.ground.copy_cell(maze.kind(), cell).map(|()| self.repair_jumps(cell))
    }

    fn repair_jumps(&mut self, cell: usize) {
        if let (Some(jumps), Floor::Square(floor)) = (&mut self.jumps, &self.ground.floor) {
            jumps.repair(floor, cell);
        }
    }

    /// A cheapest route between two cells, if there is any.
    ///
    /// This is A*. On a tile map with diagonals, even terrain and free turns it also leaps over
    /// open ground (jump point search), which finds the same cost much sooner.
    ///
    /// # Errors
    ///
    /// If either cell is outside the maze, or memory runs out.
    pub fn route(
        &mut self,
        from: impl IntoCell<C>,
        to: impl IntoCell<C>,
    ) -> Result<Option<Route<C>>, Error> {
        let (from, to) = (from.into_cell(), to.into_cell());
        let (from, to) = (self.ground.number(from)?, self.ground.number(to)?);
        if !self.ground.is_passable(from) || !self.ground.is_passable(to) {
            return Ok(None);
        }
        let Some((floor, step)) = self.ground.even_floor() else {
            return RouteSearch::new(self, from, vec![to], true)?.route();
        };
        let jumps = match &mut self.jumps {
            Some(jumps) => jumps,
            none => none.insert(Jumps::new(floor)?),
        };
        let found = jumps.route(floor, &mut self.search, from, to)?;
        found
            .map(|(cells, length)| Route::new(floor.layout.width, cells, step * length))
            .transpose()
    }

    /// A* a step at a time: it looks towards the goals first, and stops at the cheapest to reach.
    ///
    /// # Errors
    ///
    /// If there is no goal, a cell is outside the maze, or memory runs out.
    pub fn a_star(
        &mut self,
        from: impl IntoCell<C>,
        goals: impl IntoIterator<Item = impl IntoCell<C>>,
    ) -> Result<RouteSearch<'_, C>, Error> {
        let (from, goals) = (self.ground.number(from.into_cell())?, self.numbers(goals)?);
        RouteSearch::new(self, from, goals, true)
    }

    /// Dijkstra's search a step at a time: it takes the cheapest cell first, wherever the goals are.
    ///
    /// # Errors
    ///
    /// As for [`a_star`](Router::a_star).
    pub fn dijkstra(
        &mut self,
        from: impl IntoCell<C>,
        goals: impl IntoIterator<Item = impl IntoCell<C>>,
    ) -> Result<RouteSearch<'_, C>, Error> {
        let (from, goals) = (self.ground.number(from.into_cell())?, self.numbers(goals)?);
        RouteSearch::new(self, from, goals, false)
    }

    /// What it costs to get from every cell to the nearest of some sources, and which way to go.
    ///
    /// # Errors
    ///
    /// If there is no source, one is outside the maze, or memory runs out.
    pub fn field(
        &self,
        sources: impl IntoIterator<Item = impl IntoCell<C>>,
    ) -> Result<CostField<C>, Error> {
        let sources = memory::collect(self.numbers(sources)?.into_iter().map(|cell| (cell, 0.0)))?;
        CostField::new(&self.ground, &mut BestFirst::default(), &sources, f64::INFINITY)
    }

    /// A [`field`](Router::field) whose sources each have a cost to begin with, and which leaves out
    /// the cells that cost more than `budget` in all. A source that costs less draws from farther
    /// away, and may cost less than 0. Within a finite budget it takes time only for the cells that
    /// it covers.
    ///
    /// # Errors
    ///
    /// If there is no source, one is outside the maze or does not cost from -10⁹ to 10¹⁰⁰, the budget
    /// is NaN, or memory runs out.
    pub fn field_within(
        &mut self,
        sources: impl IntoIterator<Item = (impl IntoCell<C>, f64)>,
        budget: f64,
    ) -> Result<CostField<C>, Error> {
        let mut numbered = Vec::new();
        for (cell, cost) in sources {
            // All costs are counted from the least, and a lower one would round the others away.
            if !(-1e9..=ground::MAX_COST).contains(&cost) {
                return Err(Error::BadCost(format!(
                    "a source costs from -1e9 to 1e100, not {cost}"
                )));
            }
            memory::push(&mut numbered, (self.ground.number(cell.into_cell())?, cost))?;
        }
        CostField::new(&self.ground, &mut self.search, &numbered, require_budget(budget)?)
    }

    /// The cells that can be reached for at most `budget`, each with the cost of going there: a
    /// movement range. The cheapest come first, beginning with `from` itself.
    ///
    /// ```
    /// use maze_core::{Maze, Position, Router};
    ///
    /// let hall: Maze = "S...G".parse()?;
    /// let mut router = Router::new(&hall)?;
    /// router.set_cost((1, 0), 5.0)?;
    /// let range = [(0, 0.0), (1, 5.0), (2, 6.0)].map(|(x, cost)| (Position::new(x, 0), cost));
    /// assert_eq!(router.reach((0, 0), 6.5)?, range);
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cell is outside the maze, the budget is NaN, or memory runs out.
    pub fn reach(&mut self, from: impl IntoCell<C>, budget: f64) -> Result<Vec<(C, f64)>, Error> {
        let Self { ground, search, .. } = self;
        let (from, budget) = (ground.number(from.into_cell())?, require_budget(budget)?);
        let mut range = Vec::new();
        search.restart(ground.state_count(), ground.states(from))?;
        search.settle_within(&ground.towards(&[]), budget, |search, state, cost| {
            // Where turns have a cost, a cell is settled once for each heading.
            let cell = state >> ground.heading_bits();
            match ground.states(cell).all(|other| other == state || search.cost(other).is_none()) {
                true => memory::push(&mut range, (C::from_number(cell, ground.width()), cost)),
                false => Ok(()),
            }
        })?;
        Ok(range)
    }

    /// In rising order, and at least one.
    fn numbers(
        &self,
        cells: impl IntoIterator<Item = impl IntoCell<C>>,
    ) -> Result<Vec<usize>, Error> {
        let mut numbers = Vec::new();
        for cell in cells {
            memory::push(&mut numbers, self.ground.number(cell.into_cell())?)?;
        }
        numbers.sort_unstable();
        if numbers.is_empty() { Err(Error::NoGoal) } else { Ok(numbers) }
    }
}

fn require_budget(budget: f64) -> Result<f64, Error> {
    if budget.is_nan() {
        Err(Error::BadCost("a budget cannot be NaN".to_owned()))
    } else {
        Ok(budget)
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

impl<C: MazeCell> Route<C> {
    fn new(width: usize, cells: Vec<usize>, cost: f64) -> Result<Self, Error> {
        Ok(Self {
            cells: memory::collect(cells.into_iter().map(|cell| C::from_number(cell, width)))?,
            cost,
        })
    }

    /// The route that a search has found to a state.
    fn back_from(
        end: usize,
        search: &BestFirst,
        heading_bits: u32,
        width: usize,
    ) -> Result<Option<Self>, Error> {
        let mut cells = memory::collect(search.back(end).map(|state| state >> heading_bits))?;
        cells.reverse();
        search.cost(end).map(|cost| Self::new(width, cells, cost)).transpose()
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
