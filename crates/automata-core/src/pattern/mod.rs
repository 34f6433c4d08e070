//! Cells with their rule and notes, apart from any engine; and the files that hold them.

mod algebra;
pub(crate) mod apgcode;
mod bounds;
mod common_names;
mod format;
mod grids;
mod library;
pub(crate) mod patch;
mod transform;
pub(crate) mod tree;
pub(crate) mod turn;
pub(crate) mod viewport;

use std::fmt;

pub use bounds::Bounds;
pub(crate) use common_names::common_name;
pub use format::{Choice, Format, PatternReader};
pub use library::KnownPattern;
pub(crate) use patch::Patch;
pub use viewport::Viewport;

use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::life::{RuleSpec, plane_count};
use tree::{Builder, Layout, Store, Tree};
use viewport::Shading;

/// Cells on the plane, with a rule, a generation, and perhaps a name, an author and comments.
///
/// Equal squares of cells are kept once, so a macrocell file of 10^12 cells stays small, and a
/// clone shares its cells. To run a pattern, put it in a [`Universe`](crate::Universe).
///
/// ```
/// use automata_core::Pattern;
///
/// let glider: Pattern = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!".parse()?;
/// assert_eq!(glider.population(), 5);
/// let turned = glider.rotated_clockwise()?.translated(10, 0)?;
/// assert_eq!(turned.get(10, 0), 1);
/// println!("{turned}"); // as RLE
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    pub(crate) tree: Tree,
    pub(crate) rule: RuleSpec,
    pub(crate) generation: u128,
    /// The size by which to centre the cells on another rule's grid, unless they have a position.
    frame: Option<(u64, u64)>,
    /// The code that the cells were read from, which says how they should behave.
    apgcode: Option<std::sync::Arc<str>>,
    pub(crate) notes: Notes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

impl Pattern {
    pub(crate) fn new(tree: Tree, rule: RuleSpec, generation: u128, notes: Notes) -> Self {
        Self { tree, rule, generation, frame: None, apgcode: None, notes }
    }

    /// Live cells at these `(x, y)`, under Conway's rule.
    ///
    /// # Errors
    ///
    /// [`Error::Overflow`] for a cell within 256 of the ends of `i64`; [`Error::OutOfMemory`].
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        Self::from_states(RuleSpec::default(), cells.into_iter().map(|(x, y)| (x, y, 1)))
    }

    /// Cells as `(x, y, state)`, under `rule`. Of two states for one cell, the later counts.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] for a state that the rule lacks, or as
    /// [`from_cells`](Self::from_cells).
    pub fn from_states(
        rule: RuleSpec,
        cells: impl IntoIterator<Item = (i64, i64, u8)>,
    ) -> Result<Self> {
        let mut builder = Builder::new(plane_count(rule.states()));
        for (x, y, state) in cells {
            if u16::from(state) >= rule.states() {
                return Err(Error::Unsupported(format!("the rule {rule} has no state {state}")));
            }
            builder.set_run(x, y, 1, state)?;
        }
        Ok(Self::new(builder.finish()?, rule, 0, Notes::default()))
    }

    /// The rule, which is Conway's unless another was given.
    pub fn rule(&self) -> &RuleSpec {
        &self.rule
    }

    /// The generation at which the pattern was saved.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The name. Text from a file may hold control characters: escape it for display.
    pub fn name(&self) -> Option<&str> {
        self.notes.name.as_deref()
    }

    /// The author or discoverer.
    pub fn author(&self) -> Option<&str> {
        self.notes.author.as_deref()
    }

    /// The comments, a line each.
    pub fn comments(&self) -> &[String] {
        &self.notes.comments
    }

    /// The same pattern with this name, on one line.
    #[must_use]
    pub fn with_name(mut self, name: &str) -> Self {
        self.notes.name = one_line(name);
        self
    }

    /// The same pattern with this author, on one line.
    #[must_use]
    pub fn with_author(mut self, author: &str) -> Self {
        self.notes.author = one_line(author);
        self
    }

    /// The same pattern with a further comment for each line of `comment`.
    #[must_use]
    pub fn with_comment(mut self, comment: &str) -> Self {
        self.notes.comments.extend(comment.lines().map(|line| one_line(line).unwrap_or_default()));
        self
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> u128 {
        self.tree.population()
    }

    /// About how many bytes the cells take. Clones share them.
    pub fn memory_used(&self) -> usize {
        self.tree.store.bytes()
    }

    /// The smallest rectangle around the cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.tree.bounds()
    }

    /// The state of the cell at `(x, y)`.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.sample(Viewport::new(x, y, 1, 1))[(0, 0)]
    }

    /// Each cell that is not dead, as `(x, y, state)`: lazily, and in no promised order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u8)> {
        self.tree.cells(Bounds::EVERYWHERE)
    }

    /// A picture, in time that depends on the viewport alone. At zoom 0 a dot is its cell's
    /// state; further out it is 1 if any of its cells is not dead.
    ///
    /// # Panics
    ///
    /// If the viewport has more dots than a [`Grid`] can hold.
    pub fn sample(&self, viewport: Viewport) -> Grid<u8> {
        self.tree.sample(viewport, Shading::One)
    }

    /// As [`sample`](Self::sample), but a dot of several cells is the least of their states that
    /// is not 0, so live cells show through dying ones, and signals through their wires. Finding
    /// that may take a look at each distinct square in view.
    ///
    /// # Panics
    ///
    /// If the viewport has more dots than a [`Grid`] can hold.
    pub fn sample_states(&self, viewport: Viewport) -> Grid<u8> {
        self.tree.sample(viewport, Shading::LeastState)
    }
}

fn one_line(text: &str) -> Option<String> {
    Some(text.replace(char::is_control, " ").trim_matches(format::is_blank).to_owned())
        .filter(|line| !line.is_empty())
}

/// No cells, under Conway's rule.
impl Default for Pattern {
    fn default() -> Self {
        Self::new(
            Tree::empty(Store::new(Layout::Planes(1), usize::MAX)),
            RuleSpec::default(),
            0,
            Notes::default(),
        )
    }
}

/// Patterns are equal if they have the same cells in the same places, and the same rule.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule && self.tree.same_cells(&other.tree)
    }
}

impl Eq for Pattern {}

impl std::hash::Hash for Pattern {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.rule, self.population(), self.bounds()).hash(state);
        self.cells().take(4096).for_each(|cell| cell.hash(state));
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("name", &self.name())
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
