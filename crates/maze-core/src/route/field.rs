//! Costs from everywhere to some sources.

use std::fmt;

use super::Router;
use super::best_first::BestFirst;
use super::ground::Naming;
use crate::{Error, Position};

/// What it costs to get from each cell to the nearest of some sources, and the way there. Any
/// number of monsters can follow it to the players, from [`Router::field`].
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
    naming: Naming<C>,
    search: BestFirst,
    heading_bits: u32,
}

impl<C: Copy> CostField<C> {
    pub(super) fn new(router: &Router<C>, sources: &[usize]) -> Result<Self, Error> {
        let (ground, mut search) = (&router.ground, BestFirst::default());
        search.restart(ground.state_count(), ground.states(sources))?;
        let travel = ground.backwards();
        while search.next(&travel)?.is_some() {}
        Ok(Self { naming: router.naming.clone(), search, heading_bits: ground.heading_bits() })
    }

    /// The cost from a cell to the nearest source, if it can reach one.
    pub fn cost(&self, from: impl Into<C>) -> Option<f64> {
        self.cheapest_state(from.into()).map(|(_, cost)| cost)
    }

    /// The next cell on a cheapest route from a cell. A source has none, nor has a cell that cannot
    /// reach one.
    pub fn downhill(&self, from: impl Into<C>) -> Option<C> {
        self.path(from).nth(1)
    }

    /// The cells of a cheapest route from a cell to a source, both included; none if there is no route.
    pub fn path(&self, from: impl Into<C>) -> impl Iterator<Item = C> {
        let states = self
            .cheapest_state(from.into())
            .into_iter()
            .flat_map(|(state, _)| self.search.back(state));
        states.map(|state| self.naming.name(state >> self.heading_bits))
    }

    fn cheapest_state(&self, from: C) -> Option<(usize, f64)> {
        let cell = self.naming.number(from).ok()?;
        let states = cell << self.heading_bits..(cell + 1) << self.heading_bits;
        states
            .filter_map(|state| Some((state, self.search.cost(state)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl<C> fmt::Debug for CostField<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostField").finish_non_exhaustive()
    }
}
