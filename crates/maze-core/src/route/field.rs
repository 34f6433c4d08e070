//! Costs from everywhere to some sources.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::{fmt, iter};

use super::best_first::BestFirst;
use super::ground::Ground;
use crate::{Error, IntoCell, MazeCell, Position};

/// What it costs to get from each cell to the nearest of some sources, and the way there. Any
/// number of monsters can follow it to the players, from [`Router::field`](crate::Router::field).
///
/// ```
/// use maze_core::{Maze, Position, Router};
///
/// let hall = Maze::from_fn(10, 1, |_, _| true)?;
/// let to_an_exit = Router::new(&hall)?.field([(0, 0), (9, 0)])?;
/// assert_eq!(to_an_exit.cost((7, 0)), Some(2.0));
/// assert_eq!(to_an_exit.downhill((7, 0)), Some(Position::new(8, 0)));
/// assert_eq!(to_an_exit.path((2, 0)).last(), Some(Position::new(0, 0)));
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone)]
pub struct CostField<C = Position> {
    settled: Settled,
    /// What was taken off every source's cost, so that a search meets none below 0.
    offset: f64,
    heading_bits: u32,
    width: usize,
    cell_count: usize,
    cells: PhantomData<C>,
}

/// The cost and the next state, from each state that has a route.
#[derive(Clone)]
enum Settled {
    Everywhere(BestFirst),
    /// Within a budget, it takes time and memory only for the ground that it covers.
    Nearby(HashMap<usize, (f64, usize)>),
}

impl Settled {
    fn get(&self, state: usize) -> Option<(f64, usize)> {
        match self {
            Self::Everywhere(search) => Some((search.cost(state)?, search.parent(state))),
            Self::Nearby(states) => states.get(&state).copied(),
        }
    }

    fn search(
        ground: &Ground,
        search: &mut BestFirst,
        sources: impl Iterator<Item = (usize, f64)>,
        budget: f64,
    ) -> Result<Self, Error> {
        search.restart(ground.state_count(), iter::empty())?;
        for (cell, cost) in sources {
            ground.states(cell).try_for_each(|state| search.add_source(state, cost))?;
        }
        let mut states = HashMap::new();
        search.settle_within(&ground.backwards(), budget, |search, state, cost| {
            if budget.is_finite() {
                states.try_reserve(1)?;
                states.insert(state, (cost, search.parent(state)));
            }
            Ok(())
        })?;
        Ok(if budget.is_finite() {
            Self::Nearby(states)
        } else {
            Self::Everywhere(std::mem::take(search))
        })
    }
}

impl<C: MazeCell> CostField<C> {
    /// Without a budget, it keeps the working space of `search` for itself.
    pub(super) fn new(
        ground: &Ground,
        search: &mut BestFirst,
        sources: &[(usize, f64)],
        budget: f64,
    ) -> Result<Self, Error> {
        let offset =
            sources.iter().map(|source| source.1).reduce(f64::min).ok_or(Error::NoGoal)?.min(0.0);
        // Adding 0 turns a cost of -0 into 0, whose bits sort first.
        let sources = sources.iter().map(|&(cell, cost)| (cell, cost - offset + 0.0));
        Ok(Self {
            settled: Settled::search(ground, search, sources, budget - offset)?,
            offset,
            heading_bits: ground.heading_bits(),
            width: ground.width(),
            cell_count: ground.state_count() >> ground.heading_bits(),
            cells: PhantomData,
        })
    }

    /// The cost from a cell to the nearest source, if it can reach one.
    pub fn cost(&self, from: impl IntoCell<C>) -> Option<f64> {
        self.cheapest_state(from.into_cell()).map(|(_, cost)| cost + self.offset)
    }

    /// The next cell on a cheapest route from a cell. A source has none, nor has a cell that cannot
    /// reach one. It does not know which way you face, so if turns have a cost, follow a
    /// [`path`](Self::path).
    pub fn downhill(&self, from: impl IntoCell<C>) -> Option<C> {
        self.path(from).nth(1)
    }

    /// The cells of a cheapest route from a cell to a source, both included; none if there is no route.
    pub fn path(&self, from: impl IntoCell<C>) -> impl Iterator<Item = C> {
        let first = self.cheapest_state(from.into_cell()).map(|(state, _)| state);
        self.states_from(first).map(|state| C::from_number(state >> self.heading_bits, self.width))
    }

    fn states_from(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        iter::successors(first, |&state| {
            Some(self.settled.get(state)?.1).filter(|&next| next != state)
        })
    }

    fn cheapest_state(&self, from: C) -> Option<(usize, f64)> {
        let cell = Some(from.number(self.width)).filter(|&cell| cell < self.cell_count)?;
        let states = cell << self.heading_bits..(cell + 1) << self.heading_bits;
        // Where one cost is so large that rounding hides the others, the state that is the fewest moves
        // from a cheaper one wins. Otherwise `downhill` could go round in circles.
        let level_moves = |(state, cost): (usize, f64)| {
            let is_level = |&it: &usize| self.settled.get(it).is_some_and(|(own, _)| own == cost);
            self.states_from(Some(state)).take_while(is_level).count()
        };
        states
            .filter_map(|state| Some((state, self.settled.get(state)?.0)))
            .min_by(|&a, &b| a.1.total_cmp(&b.1).then_with(|| level_moves(a).cmp(&level_moves(b))))
    }
}

impl<C> fmt::Debug for CostField<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostField").finish_non_exhaustive()
    }
}
