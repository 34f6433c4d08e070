//! Where a solver has been.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use maze_core::{Direction, IntoCell, MazeCell, Position, Step, StepKind};

const CHUNK_SIDE: usize = 64;

/// What was last done in a cell. A passage shows the lesser mark of its two cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Footprint {
    #[default]
    Untouched,
    Filled,
    Explored,
    Walked,
}

impl From<StepKind> for Footprint {
    fn from(kind: StepKind) -> Self {
        match kind {
            StepKind::Walk => Self::Walked,
            StepKind::Fill => Self::Filled,
            _ => Self::Explored,
        }
    }
}

/// The cells that a solver or a player has visited, for [`MazeView::with_trail`].
///
/// Its memory grows with the ground covered, and a clone shares what neither changes.
///
/// ```
/// use maze_core::{Generator, RightHandWalker, SideWinder};
/// use tui::Trail;
///
/// let maze = SideWinder::new().generate(12, 12, 7)?;
/// let mut walker = RightHandWalker::new(&maze);
/// let mut trail = Trail::new();
/// trail.extend(walker.by_ref().take(3)); // in each frame
/// assert!(trail.contains(maze.start()));
/// # Ok::<(), maze_core::Error>(())
/// ```
///
/// [`MazeView::with_trail`]: crate::MazeView::with_trail
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Trail<C = Position> {
    chunks: BTreeMap<(usize, usize), Arc<[Footprint; CHUNK_SIDE * CHUNK_SIDE]>>,
    head: Option<(C, Direction)>,
}

/// A cell's chunk, and its place there. Numbered cells fill the chunks in order.
fn locate(cell: impl MazeCell) -> ((usize, usize), usize) {
    let Position { x, y } = cell.position(CHUNK_SIDE);
    ((y / CHUNK_SIDE, x / CHUNK_SIDE), y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE)
}

impl<C: MazeCell> Trail<C> {
    /// An empty trail.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a solver's step.
    pub fn record(&mut self, step: Step<C>) {
        self.add(step.cell(), step.heading(), step.kind().into());
    }

    /// Adds a move of your own walker, which is now in this cell.
    pub fn walk(&mut self, to: impl IntoCell<C>, heading: Direction) {
        self.add(to.into_cell(), heading, Footprint::Walked);
    }

    fn add(&mut self, cell: C, heading: Direction, mark: Footprint) {
        let (chunk, place) = locate(cell);
        let blank = || Arc::new([Footprint::Untouched; CHUNK_SIDE * CHUNK_SIDE]);
        Arc::make_mut(self.chunks.entry(chunk).or_insert_with(blank))[place] = mark;
        self.head = Some((cell, heading));
    }

    /// The cell and the heading of the last step.
    pub fn head(&self) -> Option<(C, Direction)> {
        self.head
    }

    /// Whether any step was in this cell.
    pub fn contains(&self, cell: impl IntoCell<C>) -> bool {
        self.mark(cell.into_cell()) != Footprint::Untouched
    }

    pub(super) fn mark(&self, cell: C) -> Footprint {
        let (chunk, place) = locate(cell);
        self.chunks.get(&chunk).map_or(Footprint::Untouched, |marks| marks[place])
    }
}

impl<C: MazeCell> Extend<Step<C>> for Trail<C> {
    fn extend<I: IntoIterator<Item = Step<C>>>(&mut self, steps: I) {
        steps.into_iter().for_each(|step| self.record(step));
    }
}

impl<C: MazeCell> FromIterator<Step<C>> for Trail<C> {
    fn from_iter<I: IntoIterator<Item = Step<C>>>(steps: I) -> Self {
        let mut trail = Self::new();
        trail.extend(steps);
        trail
    }
}

impl<C: fmt::Debug> fmt::Debug for Trail<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trail").field("head", &self.head).finish_non_exhaustive()
    }
}
