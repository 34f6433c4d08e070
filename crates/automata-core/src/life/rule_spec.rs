//! Everything that a rule string says.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use super::range::RangeRule;
use super::table::{Mode, Origin, Palette, TableRule};
use super::{Conway, LifeRule, RuleBook, Topology, names, notation};
use crate::error::{Error, Result};

/// A rule as pattern files give it: how cells change, how many states they have, and the
/// [`Topology`] that they live on. The default is Conway's Life on the unbounded plane.
///
/// It parses from every notation of Golly's, and from the names of built-in rules. A
/// [`RuleBook`] also finds rule files.
///
/// State 0 is dead and state 1 is live. Under a Generations rule, a live cell that does not
/// survive counts up through the other states and then dies; meanwhile it is no neighbour.
///
/// As a [`Rule`](crate::Rule) it steps a `Grid<u8>`, which keeps its own size and edges.
///
/// ```
/// use automata_core::{Grid, RuleSpec};
///
/// let brain: RuleSpec = "B2/S/C3:T64,64".parse()?;
/// assert_eq!((brain.to_string().as_str(), brain.states()), ("/2/3:T64,64", 3));
///
/// let mut grid = Grid::from_vec(2, 2, vec![1, 1, 0, 2]);
/// grid.step(&brain);
/// assert_eq!(grid.as_slice(), [2, 2, 1, 0]);
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone)]
pub struct RuleSpec {
    pub(super) family: Family,
    topology: Topology,
    /// These two are how the rule looks, and no part of its value.
    pub(super) palette: Option<Arc<Palette>>,
    pub(super) wolfram_number: Option<u8>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Family {
    /// A two-state rule on the 3x3 square, with any dying states.
    Life {
        rule: LifeRule,
        states: u16,
    },
    Table(Arc<TableRule>),
    Range(Arc<RangeRule>),
}

impl RuleSpec {
    pub(super) fn new(family: Family) -> Self {
        Self { family, topology: Topology::UNBOUNDED, palette: None, wolfram_number: None }
    }

    pub(super) fn of_table((table, palette): (TableRule, Palette)) -> Self {
        Self { palette: Some(Arc::new(palette)), ..Self::new(Family::Table(Arc::new(table))) }
    }

    /// The number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        match &self.family {
            Family::Life { states, .. } => *states,
            Family::Table(table) => table.compiled.states(),
            Family::Range(rule) => rule.states,
        }
    }

    /// The shape of the space.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The same rule on another topology. As in Golly, a bounded grid grows to twice the range of
    /// a Larger than Life rule.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        let topology = match &self.family {
            Family::Range(rule) => topology.at_least(2 * rule.range() as u32),
            _ => topology,
        };
        Self { topology, ..self }
    }

    /// The names that parse as rules, each with its notation.
    pub fn library() -> impl Iterator<Item = (&'static str, &'static str)> {
        names::library()
    }

    /// The rule as a [`LifeRule`], for stepping a `Grid<bool>` or a `BitGrid`, if it is one.
    pub fn as_life_rule(&self) -> Option<&LifeRule> {
        match &self.family {
            Family::Life { rule, states: 2 } => Some(rule),
            _ => None,
        }
    }

    /// The red, green and blue that the rule gives a state, if it has colours of its own.
    pub fn colour(&self, state: u8) -> Option<[u8; 3]> {
        self.palette.as_ref()?.colours.get(usize::from(state)).copied()
    }

    /// What the rule calls a state, if anything. Text from a file may hold control characters:
    /// escape it for display.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        let name = self.palette.as_ref()?.names.get(usize::from(state))?;
        (!name.is_empty()).then_some(name)
    }

    /// The text of the `.rule` file that defines the rule, unless it is built in or a notation.
    pub fn rule_file(&self) -> Option<&str> {
        match self.origin()? {
            Origin::File(text) => Some(text),
            _ => None,
        }
    }

    fn origin(&self) -> Option<&Origin> {
        match &self.family {
            Family::Table(table) => Some(&table.origin),
            _ => None,
        }
    }

    /// Whether this is a History or a Super rule, in which the odd states are the live ones. A
    /// rule file counts if it has such a name and as many states.
    pub(crate) fn has_trails(&self) -> bool {
        let Family::Table(table) = &self.family else { return false };
        let mode = Mode::split(&table.name).map(|(_, mode)| mode);
        matches!((mode, self.states()), (Some(Mode::History), 7) | (Some(Mode::Super), 26))
    }

    /// The two-state rule beneath a History or a Super rule, on the same topology.
    pub(crate) fn without_trails(&self) -> Option<Self> {
        let Origin::Mode(Mode::History | Mode::Super, rule) = self.origin()? else { return None };
        Some(Self::from(rule.clone()).with_topology(self.topology))
    }

    /// What decides which cells live under a Life-like or a Generations rule, or beneath a mode.
    #[cfg(feature = "census")]
    pub(crate) fn live_table(&self) -> Option<&crate::kernel::Table> {
        match (&self.family, self.origin()) {
            (Family::Life { rule, .. }, _) | (_, Some(Origin::Mode(_, rule))) => Some(rule.table()),
            _ => None,
        }
    }

    /// The Super rule of the same name as this History or Super rule.
    pub(crate) fn as_super(&self) -> Result<Self> {
        let name = self.name();
        let stem = Mode::split(&name).map_or(&*name, |(stem, _)| stem);
        Ok(format!("{stem}Super").parse::<Self>()?.with_topology(self.topology))
    }

    /// Whether this is a table that does just what `rule` does.
    pub(super) fn is_table_of(&self, rule: &LifeRule) -> bool {
        let Family::Table(table) = &self.family else { return false };
        let next =
            |cells: usize| table.compiled.next(|(x, y)| (cells >> (8 - 3 * y - x) & 1) as u8);
        self.states() == 2 && (0..512).all(|cells| next(cells) == u8::from(rule.table().get(cells)))
    }

    /// Whether it is a table, whose states need not be live, dying and dead.
    pub(crate) fn is_table(&self) -> bool {
        self.origin().is_some()
    }

    /// The rule without its topology.
    pub(super) fn name(&self) -> String {
        match (&self.family, self.wolfram_number) {
            (_, Some(number)) => format!("W{number}"),
            (Family::Life { rule, states }, _) => notation::print(rule.table(), *states),
            (Family::Table(table), _) => table.name.clone(),
            (Family::Range(rule), _) => rule.name.clone(),
        }
    }
}

impl Default for RuleSpec {
    fn default() -> Self {
        Conway.into()
    }
}

impl From<Conway> for RuleSpec {
    fn from(conway: Conway) -> Self {
        LifeRule::from(conway).into()
    }
}

impl From<LifeRule> for RuleSpec {
    fn from(rule: LifeRule) -> Self {
        Self::new(Family::Life { rule, states: 2 })
    }
}

/// As [`RuleBook::built_in`] reads it, so no file is opened.
impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        RuleBook::built_in().rule(text)
    }
}

impl PartialEq for RuleSpec {
    fn eq(&self, other: &Self) -> bool {
        (&self.family, self.topology) == (&other.family, other.topology)
    }
}

impl Eq for RuleSpec {}

impl Hash for RuleSpec {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.family, self.topology).hash(state);
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.topology {
            Topology::UNBOUNDED => f.pad(&self.name()),
            topology => f.pad(&format!("{}:{topology}", self.name())),
        }
    }
}

impl fmt::Debug for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RuleSpec({self})")
    }
}
