//! A router's search, a step at a time.

use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::best_first::BestFirst;
use super::travel::Travel;
use super::{Route, Router};
use crate::memory::Fallible;
use crate::{Error, MazeCell, Position};

/// A [`Router`] at work: an iterator over the cells that it settles, from the start to a goal.
///
/// Where turns have a cost, a cell comes once for each heading that it is reached in.
///
/// ```
/// use maze_core::{Maze, Router};
///
/// let room = Maze::from_fn(9, 9, |_, _| true)?;
/// let mut router = Router::new(&room)?.with_diagonals();
/// assert_eq!(router.a_star((0, 0), [(8, 8)])?.count(), 9);
///
/// let mut search = router.dijkstra((0, 0), [(8, 8)])?;
/// assert_eq!(search.by_ref().count(), 81);
/// assert_eq!(search.route()?.unwrap().cells().len(), 9);
/// # Ok::<(), maze_core::Error>(())
/// ```
#[must_use = "a search is lazy"]
pub struct RouteSearch<'a, C = Position> {
    travel: Travel<'a>,
    width: usize,
    cells: PhantomData<C>,
    search: &'a mut BestFirst,
    heading_bits: u32,
    /// In rising order.
    goals: Vec<usize>,
    settled: u64,
    /// The state at a goal, if any, once the search is over.
    end: Option<Fallible<Option<usize>>>,
}

impl<'a, C: MazeCell> RouteSearch<'a, C> {
    pub(super) fn new(
        router: &'a mut Router<C>,
        from: usize,
        goals: Vec<usize>,
        is_guided: bool,
    ) -> Result<Self, Error> {
        let Router { ground, search, .. } = router;
        search.restart(ground.state_count(), ground.states(from))?;
        let travel = ground.towards(if is_guided { &goals } else { &[] });
        Ok(Self {
            travel,
            width: ground.width(),
            cells: PhantomData,
            search,
            heading_bits: ground.heading_bits(),
            goals,
            settled: 0,
            end: None,
        })
    }

    /// The steps after the first so far.
    pub fn walked(&self) -> u64 {
        self.settled.saturating_sub(1)
    }

    /// Takes any steps that remain, and gives the route, if there is one.
    ///
    /// # Errors
    ///
    /// If memory runs out, now or in an earlier step.
    pub fn route(&mut self) -> Result<Option<Route<C>>, Error> {
        while self.settle().is_some() {}
        let Some(end) = self.end.unwrap_or(Ok(None))? else { return Ok(None) };
        Route::back_from(end, self.search, self.heading_bits, self.width)
    }

    /// Gives the next state.
    pub(super) fn settle(&mut self) -> Option<usize> {
        if self.end.is_some() {
            return None;
        }
        let next = self.search.next(&self.travel);
        let cell = next.ok().flatten().map(|state| state >> self.heading_bits);
        if cell.is_none_or(|cell| self.goals.binary_search(&cell).is_ok()) {
            self.end = Some(next);
        }
        self.settled += u64::from(cell.is_some());
        next.ok().flatten()
    }
}

impl<C: MazeCell> Iterator for RouteSearch<'_, C> {
    type Item = C;

    fn next(&mut self) -> Option<C> {
        self.settle().map(|state| C::from_number(state >> self.heading_bits, self.width))
    }
}

impl<C: MazeCell> FusedIterator for RouteSearch<'_, C> {}

impl<C: MazeCell> fmt::Debug for RouteSearch<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RouteSearch").field("walked", &self.walked()).finish_non_exhaustive()
    }
}
