//! Everything that a rule string says.

use std::fmt;
use std::str::FromStr;

use super::life_rule::shape_of;
use super::{BitRule, Conway, LifeRule, StatePlanes, Stepper, Topology, notation};
use crate::error::{Error, Result, excerpt};
use crate::grid::{Grid, Neighbourhood, Rule};
use crate::names::folded;

const NAMED: [(&str, &str); 28] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("LongLife", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("AntiLife", "B0123478/S01234678"),
    ("Just Friends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Frogs", "12/34/3"),
    ("Bloomerang", "234/34678/24"),
];

const ALIASES: [(&str, &str); 6] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
];

/// A rule as pattern files give it: how cells change, how many states they have, and the
/// [`Topology`] that they live on. The default is Conway's Life on the unbounded plane.
///
/// State 0 is dead and state 1 is live. Under a Generations rule, a live cell that does not
/// survive counts up through the other states and then dies; meanwhile it is no neighbour.
///
/// As a [`Rule`] it steps a `Grid<u8>`, which keeps its own size and edges.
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
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RuleSpec {
    rule: LifeRule,
    states: u16,
    topology: Topology,
}

impl RuleSpec {
    /// The number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The shape of the space.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The same rule on another topology.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// The names that parse as rules, each with its notation.
    pub fn library() -> impl Iterator<Item = (&'static str, &'static str)> {
        NAMED.into_iter()
    }

    /// Which cells are born and which survive, for stepping a `Grid<bool>` or a `BitGrid`.
    pub fn life_rule(&self) -> &LifeRule {
        &self.rule
    }

    /// The rule as a [`LifeRule`], if it has two states and looks at the nine cells of a square.
    pub fn as_life_rule(&self) -> Option<&LifeRule> {
        (self.states == 2).then_some(&self.rule)
    }

    /// The red, green and blue that the rule gives a state, if it has colours of its own.
    pub fn colour(&self, _state: u8) -> Option<[u8; 3]> {
        None
    }

    /// The rule as a universe runs it, if one can.
    pub(crate) fn stepper(&self) -> Result<Stepper> {
        if self.states > 2 && self.rule.table().get(0) {
            return Err(Error::Unsupported(format!(
                "cannot run the rule {self}: Generations rules with B0 run only on a Grid"
            )));
        }
        Ok(Stepper::Bits(BitRule::new(&self.rule, self.states)))
    }

    /// Also says whether the rule was a `History` one, whose files mark live cells with odd states.
    pub(crate) fn parse_noting_history(text: &str) -> Result<(Self, bool)> {
        let fail = |cause: String| Error::Rule { rule: excerpt(text.trim()), cause };
        if text.len() > 1000 {
            return Err(fail("it is longer than any rule".to_owned()));
        }
        let compact: String = text.split_whitespace().collect();
        let (rule, topology) = compact.split_once(':').unwrap_or((&compact, ""));
        let stem = rule.len().saturating_sub("History".len());
        let history = rule.get(stem..).is_some_and(|end| end.eq_ignore_ascii_case("History"));
        let rule = if history { &rule[..stem] } else { rule };

        let name = folded(rule);
        let named = NAMED.iter().chain(&ALIASES).find(|(known, _)| folded(known) == name);
        let (table, states) = notation::parse(named.map_or(rule, |(_, notation)| notation))
            .map_err(|cause| fail(other_family(rule).map_or(cause, str::to_owned)))?;
        let topology = Topology::parse(topology).map_err(|cause| fail(cause.to_owned()))?;
        Ok((Self { rule: LifeRule::new(table), states, topology }, history))
    }
}

/// Why a rule that does not parse is not ours, if it looks like one of another family.
fn other_family(rule: &str) -> Option<&'static str> {
    match rule.to_ascii_lowercase().as_bytes() {
        [b'r' | b'0'..=b'9', b'0'..=b'9' | b',', ..] if rule.contains(',') => {
            Some("Larger than Life rules are not supported")
        }
        [b'w', b'0'..=b'9', ..] => Some("Wolfram's one-dimensional rules are not supported"),
        [b'm', b'a', b'p', ..] | [b'b' | b's', b'0'..=b'9' | b'/' | b'_', ..] => None,
        [b'a'..=b'z', ..] => Some("it is not a known name, and rule tables are not supported"),
        _ => None,
    }
}

impl Rule for RuleSpec {
    type Cell = u8;

    /// A state that the rule does not have dies at once.
    fn next(&self, around: Neighbourhood<'_, u8>) -> u8 {
        match *around.centre() {
            0 | 1 if self.rule.next_given(around, |&state| state == 1) => 1,
            state if state == 0 || u16::from(state) + 1 >= self.states => 0,
            state => state + 1,
        }
    }

    fn apply(&self, grid: &mut Grid<u8>, generations: u64) {
        // Splitting the states into planes takes about as long as one plain step.
        let has_strays = || grid.iter().any(|&state| u16::from(state) >= self.states);
        let planes = (generations > 1 && !grid.edges().folds_back() && !has_strays())
            .then(|| StatePlanes::new(shape_of(grid), self.states));
        let Some(Ok(mut planes)) = planes else {
            return grid.advance(&crate::rule::from_fn(|around| self.next(around)), generations);
        };
        grid.enumerate().for_each(|((x, y), &state)| planes.set(x, y, state));
        planes.advance(self.rule.program(), generations);
        for (y, row) in grid.rows_mut().enumerate() {
            row.iter_mut().enumerate().for_each(|(x, state)| *state = planes.get(x, y));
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
        Self { rule, states: 2, topology: Topology::UNBOUNDED }
    }
}

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::parse_noting_history(text)?.0)
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = notation::print(self.rule.table(), self.states);
        match self.topology {
            Topology::UNBOUNDED => f.pad(&rule),
            topology => f.pad(&format!("{rule}:{topology}")),
        }
    }
}

impl fmt::Debug for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RuleSpec({self})")
    }
}
