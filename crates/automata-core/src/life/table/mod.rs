//! Rules of range 1 with any number of states: rule files, the built-in ones, and the modes that
//! add states to a two-state rule. All compile to a [`Diagram`], but for the rare table that is
//! better left as a [`List`].

pub(super) mod built_in;
pub(crate) mod diagram;
pub(super) mod file;
mod list;
mod matching;
pub(super) mod modes;
mod palette;
mod transitions;
pub(super) mod tree;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use diagram::Diagram;
pub(crate) use list::List;
pub(super) use modes::Mode;
pub(super) use palette::Palette;

use super::LifeRule;

pub(crate) struct TableRule {
    pub(super) name: String,
    pub(super) compiled: Compiled,
    pub(super) origin: Origin,
}

#[derive(PartialEq, Eq)]
pub(super) enum Compiled {
    Diagram(Arc<Diagram>),
    List(Arc<List>),
}

impl From<Diagram> for Compiled {
    fn from(diagram: Diagram) -> Self {
        Self::Diagram(Arc::new(diagram))
    }
}

impl Compiled {
    pub(super) fn states(&self) -> u16 {
        match self {
            Self::Diagram(diagram) => diagram.states,
            Self::List(list) => list.states,
        }
    }

    /// Whether the rule's neighbourhood has this cell.
    pub(super) fn reads(&self, cell: diagram::Cell) -> bool {
        match self {
            Self::Diagram(diagram) => diagram.levels.iter().any(|level| level.cell == cell),
            Self::List(list) => list.cells.contains(&cell),
        }
    }

    /// The next state, given the states of the rule that the cells have.
    pub(super) fn next(&self, state_of: impl Fn(diagram::Cell) -> u8) -> u8 {
        match self {
            Self::Diagram(diagram) => diagram.next(state_of),
            Self::List(list) => list.next(state_of),
        }
    }
}

pub(super) enum Origin {
    BuiltIn,
    /// With the two-state rule beneath it.
    Mode(Mode, LifeRule),
    /// The text of a rule file, which a saved pattern carries.
    File(String),
}

impl TableRule {
    pub(super) fn new(name: &str, compiled: Compiled, origin: Origin) -> Self {
        Self { name: name.to_owned(), compiled, origin }
    }
}

impl PartialEq for TableRule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.name == other.name && self.compiled == other.compiled)
    }
}

impl Eq for TableRule {}

impl Hash for TableRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
