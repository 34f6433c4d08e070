//! Where a solver has been.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use maze_core::{Direction, GraphStep, Position, Step, StepKind};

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
pub struct Trail {
    chunks: BTreeMap<(usize, usize), Arc<[Footprint; CHUNK_SIDE * CHUNK_SIDE]>>,
    head: Option<(Position, Direction)>,
}

/// A cell's chunk, and its place there.
fn locate(Position { x, y }: Position) -> ((usize, usize), usize) {
    ((y / CHUNK_SIDE, x / CHUNK_SIDE), y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE)
}

impl Trail {
    /// An empty trail.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a solver's step.
    pub fn record(&mut self, step: Step) {
        self.add(step.position(), step.heading(), step.kind().into());
    }

    /// Adds a move of your own walker, which is now in this cell.
    pub fn walk(&mut self, to: impl Into<Position>, heading: Direction) {
        self.add(to.into(), heading, Footprint::Walked);
    }

    fn add(&mut self, cell: Position, heading: Direction, mark: Footprint) {
        let (chunk, place) = locate(cell);
        let blank = || Arc::new([Footprint::Untouched; CHUNK_SIDE * CHUNK_SIDE]);
        Arc::make_mut(self.chunks.entry(chunk).or_insert_with(blank))[place] = mark;
        self.head = Some((cell, heading));
    }

    /// The cell and the heading of the last step.
    pub fn head(&self) -> Option<(Position, Direction)> {
        self.head
    }

    /// Whether any step was in this cell.
    pub fn contains(&self, cell: impl Into<Position>) -> bool {
        self.mark(cell.into()) != Footprint::Untouched
    }

    pub(super) fn mark(&self, cell: Position) -> Footprint {
        let (chunk, place) = locate(cell);
        self.chunks.get(&chunk).map_or(Footprint::Untouched, |marks| marks[place])
    }
}

impl Extend<Step> for Trail {
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        steps.into_iter().for_each(|step| self.record(step));
    }
}

impl FromIterator<Step> for Trail {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        let mut trail = Self::new();
        trail.extend(steps);
        trail
    }
}

impl fmt::Debug for Trail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trail").field("head", &self.head).finish_non_exhaustive()
    }
}

/// The cells of a [`GraphMaze`](maze_core::GraphMaze) that a solver or a player has visited, for
/// [`GraphMazeView::with_trail`](crate::GraphMazeView::with_trail). It is as cheap as a [`Trail`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GraphTrail(Trail);

/// Numbered cells fill the chunks in order.
fn folded(cell: usize) -> Position {
    Position::new(cell % CHUNK_SIDE, cell / CHUNK_SIDE)
}

impl GraphTrail {
    /// An empty trail.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a solver's step.
    pub fn record(&mut self, step: GraphStep) {
        self.0.add(folded(step.cell()), Direction::North, step.kind().into());
    }

    /// Adds a move of your own walker, which is now in this cell.
    pub fn walk(&mut self, to: usize) {
        self.0.walk(folded(to), Direction::North);
    }

    /// The cell of the last step.
    pub fn head(&self) -> Option<usize> {
        self.0.head().map(|(at, _)| at.y * CHUNK_SIDE + at.x)
    }

    /// Whether any step was in this cell.
    pub fn contains(&self, cell: usize) -> bool {
        self.0.contains(folded(cell))
    }

    pub(super) fn mark(&self, cell: usize) -> Footprint {
        self.0.mark(folded(cell))
    }
}

impl Extend<GraphStep> for GraphTrail {
    fn extend<I: IntoIterator<Item = GraphStep>>(&mut self, steps: I) {
        steps.into_iter().for_each(|step| self.record(step));
    }
}

impl FromIterator<GraphStep> for GraphTrail {
    fn from_iter<I: IntoIterator<Item = GraphStep>>(steps: I) -> Self {
        let mut trail = Self::new();
        trail.extend(steps);
        trail
    }
}
