//! What a universe needs from an engine.

use super::estimate::Survey;
use crate::error::Result;
use crate::grid::Grid;
use crate::pattern::tree::{Builder, LEAF_LEVEL, Tree};
use crate::pattern::viewport::Shading;
use crate::pattern::{Bounds, Patch, Viewport};

/// Work is counted, not timed, so that a run on one thread makes the same choices everywhere. The unit
/// is about a nanosecond on the machine where it was measured.
pub(super) type Cost = f64;

/// The most that an engine does before it returns or asks whether to go on.
pub(super) const SLICE: Cost = 2e6;

/// A request for some generations.
pub(super) struct Task<'a> {
    /// Whether the present generation is odd.
    pub(super) is_odd: bool,
    /// At least 1.
    pub(super) generations: u128,
    /// Called with the cost so far, about every [`SLICE`], by an engine that cannot return that
    /// often. If it says no, the engine returns with the cells as they were.
    pub(super) may_go_on: &'a mut dyn FnMut(Cost) -> bool,
}

/// What an engine did about a [`Task`].
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    pub(super) generations: u128,
    pub(super) cost: Cost,
}

pub(super) trait Simulator: Send + Sync {
    /// Gives cells the states that they have in `cells`, or kills them, where those are not dead.
    /// All are within the topology's bounds. After an error, nothing has changed.
    fn paint(&mut self, cells: &Tree, kill: bool) -> Result<()>;

    /// Does some of a task. After an error, nothing has changed.
    fn advance(&mut self, task: Task<'_>) -> Result<Stride>;

    /// Shows `visit` patches that have cells, and cover all those in `area` once.
    fn patches(&self, area: Bounds, visit: &mut dyn FnMut(Patch<'_>));

    fn population(&self) -> u128;

    fn bytes(&self) -> usize;

    fn boxed_clone(&self) -> Box<dyn Simulator>;

    /// The number of planes in a patch.
    fn planes(&self) -> usize;

    fn bounds(&self) -> Option<Bounds>;

    /// A picture, unless it is better taken from a snapshot.
    fn sample(&self, viewport: Viewport, shading: Shading) -> Option<Grid<u8>> {
        let shows_states = shading == Shading::LeastState && self.planes() > 1;
        let furthest = if shows_states { 0 } else { LEAF_LEVEL };
        (viewport.zoom() <= furthest).then(|| self.draw(viewport))
    }

    /// A picture, patch by patch, in which a dot of several cells is 1.
    fn draw(&self, viewport: Viewport) -> Grid<u8> {
        let mut dots = viewport.blank();
        if let Some(area) = viewport.area() {
            self.patches(area, &mut |patch| viewport.draw(&mut dots, patch));
        }
        dots
    }

    /// A copy of the cells that holds on to nothing else.
    fn snapshot(&self) -> Result<Tree> {
        let mut builder = Builder::new(self.planes());
        let mut result = Ok(());
        self.patches(Bounds::EVERYWHERE, &mut |patch| {
            if result.is_ok() {
                result = builder.add(patch);
            }
        });
        result.and_then(|()| builder.finish())
    }

    /// A survey, from an engine whose own cost says nothing of what tiles would cost.
    fn survey(&self) -> Option<Survey> {
        None
    }
}
