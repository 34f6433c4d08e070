//! A [`RuleSpec`] from a rule file's text, or from a rule written in Rust.

use super::book;
use super::table::diagram::{Decision, Diagram};
use super::table::tree;
use super::{Carried, RuleBook, RuleSpec};
use crate::error::{Error, Limit, Result, excerpt};
use crate::grid::{Grid, Neighbours, Rule};

/// Six states on nine cells, or 32 on five.
const MAX_NEIGHBOURHOODS: usize = 1 << 25;

impl RuleSpec {
    /// The rule in the text of a Golly `.rule` file, under the name on its `@RULE` line.
    ///
    /// ```
    /// let rule = automata_core::RuleSpec::from_rule_file(
    ///     "@RULE Eastward
    ///      @TABLE
    ///      n_states:2
    ///      neighborhood:oneDimensional
    ///      symmetries:none
    ///      0,1,0,1
    ///      1,0,0,0",
    /// )?;
    /// let mut row = automata_core::Grid::from_vec(3, 1, vec![1, 0, 0]);
    /// row.advance(&rule, 2);
    /// assert_eq!(row.as_slice(), [0, 0, 1]);
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Rule`], with the line and the cause.
    pub fn from_rule_file(text: &str) -> Result<Self> {
        let carried = Carried::new("its file", gridlab_support::Lines::new(text).numbered());
        let name = carried.first_name().unwrap_or_default();
        let fail = |cause: &str| Error::Rule { rule: excerpt(name), cause: cause.to_owned() };
        if name.is_empty() || name.contains(':') {
            return Err(fail("a rule file starts with its name, as in @RULE Sand"));
        }
        if book::parse(name).is_ok() {
            return Err(fail("Golly would read its name as another rule"));
        }
        // As a saved pattern will ask for it.
        let rule = RuleBook::built_in().rule_in_file(name, &carried)?;
        let cause = "it has no @TABLE or @TREE";
        Some(rule).filter(|rule| rule.rule_file().is_some()).ok_or_else(|| fail(cause))
    }

    /// Compiles a rule of your own to a table, so that it runs in a [`Universe`](crate::Universe):
    /// on the unbounded plane, in HashLife, and in Golly once a pattern is saved.
    ///
    /// A cell's state is its place in `states`, and the first fills the plane. The rule is tried
    /// on every neighbourhood, so it must go by the centre and these `neighbours` alone.
    ///
    /// ```
    /// use automata_core::{Neighbourhood, Neighbours, Pattern, RuleSpec, Universe, rule};
    ///
    /// let parity = rule::from_fn(|around: Neighbourhood<'_, bool>| {
    ///     around.von_neumann().filter(|&&live| live).count() % 2 == 1
    /// });
    /// let parity = RuleSpec::from_rule("Parity", &[false, true], Neighbours::VonNeumann, &parity)?;
    /// let mut universe = Universe::new(&Pattern::from_states(parity, [(0, 0, 1)])?)?;
    /// universe.advance(1 << 40)?;
    /// assert_eq!(universe.population(), 4);
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] for more than six states, or 32 on von Neumann's neighbours.
    /// [`Error::Rule`] if there are fewer than two, if the rule's radius is not 1, if it gives a
    /// state that is not listed, or if the name is not one that a rule file can have.
    pub fn from_rule<T: Clone + PartialEq>(
        name: &str,
        states: &[T],
        neighbours: Neighbours,
        rule: &impl Rule<Cell = T>,
    ) -> Result<Self> {
        let fail = |cause: &str| Error::Rule { rule: excerpt(name), cause: cause.to_owned() };
        if states.len() < 2 || rule.radius() != 1 {
            return Err(fail("a table needs two states or more, and a radius of 1"));
        }
        if name.contains(char::is_whitespace) {
            return Err(fail("a rule's name has no spaces"));
        }
        let cells = &tree::ORDER[if neighbours == Neighbours::VonNeumann { 4 } else { 0 }..];
        if states.len().checked_pow(cells.len() as u32).is_none_or(|all| all > MAX_NEIGHBOURHOODS) {
            let limit = "a rule of your own can have six states, or 32 on von Neumann's neighbours";
            return Err(Error::TooLarge(Limit::States, format!("{limit}, not {}", states.len())));
        }
        let mut trial =
            Trial { states, rule, cells, square: Grid::filled(3, 3, states[0].clone()) };
        let diagram = Diagram::new(states.len() as u16, cells, &mut trial, 0).map_err(fail)?;
        Self::from_rule_file(&format!("@RULE {name}\n{}", tree::write(&diagram)))
    }
}

struct Trial<'a, T, R> {
    states: &'a [T],
    rule: &'a R,
    cells: &'a [(usize, usize)],
    square: Grid<T>,
}

impl<T: Clone + PartialEq, R: Rule<Cell = T>> Decision for Trial<'_, T, R> {
    /// The states so far as the digits of a number; after the last cell, the new state.
    type Summary = usize;
    type Error = &'static str;

    fn branch(&mut self, &digits: &usize, depth: usize) -> Result<Vec<usize>, Self::Error> {
        let count = self.states.len();
        if depth + 1 < self.cells.len() {
            return Ok((digits * count..(digits + 1) * count).collect());
        }
        self.cells[..depth].iter().rfold(digits, |digits, &cell| {
            self.square[cell] = self.states[digits % count].clone();
            digits / count
        });
        let outcome = |centre: &T| {
            self.square[self.cells[depth]] = centre.clone();
            let next = self.rule.next(self.square.neighbourhood(1, 1));
            let state = self.states.iter().position(|state| *state == next);
            state.ok_or("it gives a state that is not in the list")
        };
        self.states.iter().map(outcome).collect()
    }

    fn outcome(&self, &state: &usize) -> u8 {
        state as u8
    }
}
