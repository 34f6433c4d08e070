//! Rules of range 1 with any number of states: rule files, the built-in ones, and the modes that
//! add states to a two-state rule. All compile to a [`Diagram`].

pub(super) mod built_in;
pub(crate) mod diagram;
pub(super) mod file;
mod matching;
pub(super) mod modes;
mod palette;
mod transitions;
pub(super) mod tree;

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

pub(crate) use diagram::Diagram;
pub(super) use modes::Mode;
pub(super) use palette::Palette;

use super::LifeRule;
use crate::kernel::{Backend, Walk};

pub(crate) struct TableRule {
    pub(super) name: String,
    pub(super) diagram: Diagram,
    pub(super) origin: Origin,
    walk: OnceLock<Walk>,
}

pub(super) enum Origin {
    BuiltIn,
    /// With the two-state rule beneath it.
    Mode(Mode, LifeRule),
    /// The text of a rule file, which a saved pattern carries.
    File(String),
}

impl TableRule {
    pub(super) fn new(name: &str, diagram: Diagram, origin: Origin) -> Self {
        Self { name: name.to_owned(), diagram, origin, walk: OnceLock::new() }
    }

    pub(crate) fn walk(&self) -> &Walk {
        let Diagram { states, levels } = &self.diagram;
        self.walk.get_or_init(|| Walk::new(Backend::chosen(), levels, *states))
    }
}

impl PartialEq for TableRule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.name == other.name && self.diagram == other.diagram)
    }
}

impl Eq for TableRule {}

impl Hash for TableRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
