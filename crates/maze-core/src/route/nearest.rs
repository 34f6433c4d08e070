//! Routes towards a goal that may be out of reach.

use super::ground::{Floor, Ground};
use super::{Route, RouteSearch, Router};
use crate::{Error, IntoCell, MazeCell, Position, memory};

impl<C: MazeCell> Router<C> {
    /// A cheapest route to a cell or, if that is blocked or cut off, to the reachable cell that is
    /// nearest to it as the crow flies. There is none only if `from` is itself blocked.
    ///
    /// To learn that a cell is cut off, it has to search all that can be reached.
    ///
    /// ```
    /// use maze_core::{Maze, Position, Router};
    ///
    /// let hall: Maze = "S..#G".parse()?;
    /// let route = Router::new(&hall)?.route_towards((0, 0), (4, 0))?.unwrap();
    /// assert_eq!(route.cells().last(), Some(&Position::new(2, 0)));
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either cell is outside the maze, or memory runs out.
    pub fn route_towards(
        &mut self,
        from: impl IntoCell<C>,
        to: impl IntoCell<C>,
    ) -> Result<Option<Route<C>>, Error> {
        let (from, to) = (from.into_cell(), to.into_cell());
        if let Some(route) = self.route(from, to)? {
            return Ok(Some(route));
        }
        let (from, to) = (self.ground.number(from)?, self.ground.number(to)?);
        if !self.ground.is_passable(from) {
            return Ok(None);
        }
        let goals = self.ground.passable_nearest(to)?;
        let mut search = RouteSearch::new(self, from, goals, true)?;
        let mut settled = Vec::new();
        while let Some(state) = search.settle() {
            memory::push(&mut settled, state)?;
        }
        if let Some(route) = search.route()? {
            return Ok(Some(route));
        }
        let (ground, search) = (&self.ground, &self.search);
        let rank =
            |&state: &usize| (ground.apart(state >> ground.heading_bits(), to), search.cost(state));
        let best =
            settled.iter().min_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("none is NaN"));
        best.map_or(Ok(None), |&end| {
            Route::back_from(end, search, ground.heading_bits(), ground.width())
        })
    }
}

impl Ground {
    /// How far apart two cells are: the levels between them, and the square of the distance.
    fn apart(&self, a: usize, b: usize) -> (usize, f64) {
        let (levels, from, to) = match &self.floor {
            Floor::Square(floor) => {
                let point = |at: Position| (at.x as f64, at.y as f64);
                (0, point(floor.layout.position(a)), point(floor.layout.position(b)))
            }
            Floor::Graph(maze) => {
                let tiling = maze.tiling();
                let centre = |cell| tiling.centre(cell % (tiling.cell_count() / tiling.levels()));
                (tiling.level(a).abs_diff(tiling.level(b)), centre(a), centre(b))
            }
        };
        (levels, (from.0 - to.0).powi(2) + (from.1 - to.1).powi(2))
    }

    /// The passable cells that are nearest to a cell, in rising order. If a search gets to one of
    /// these it can stop. On a tiling it is given only the cell itself, and so goes everywhere.
    fn passable_nearest(&self, cell: usize) -> Result<Vec<usize>, Error> {
        let Floor::Square(floor) = &self.floor else { return Ok(vec![cell]) };
        let (layout, at) = (&floor.layout, floor.layout.position(cell));
        // Squares of doubling size, until one holds a passable cell and all that could be nearer.
        for reach in (0..usize::BITS - 1).map(|doublings| 1_usize << doublings) {
            let span = |at: usize, side: usize| at.saturating_sub(reach)..side.min(at + reach + 1);
            let row = |y: usize| span(at.x, layout.width).map(move |x| y * layout.width + x);
            let passable =
                span(at.y, layout.height).flat_map(row).filter(|&it| self.is_passable(it));
            let apart = |other: usize| self.apart(other, cell).1;
            let least = passable.clone().map(apart).reduce(f64::min);
            if let Some(least) = least.filter(|&least| least <= (reach as f64).powi(2)) {
                return Ok(memory::collect(passable.filter(|&it| apart(it) == least))?);
            }
        }
        Ok(Vec::new())
    }
}
