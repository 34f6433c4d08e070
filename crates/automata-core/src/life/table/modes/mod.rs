//! History, Super and Investigator: further states on top of any two-state rule.

mod investigator;
mod trails;

use super::diagram::{CENTRE, Cell, Diagram};
use super::{Origin, TableRule};
use crate::life::notation::{self, Parsed};
use crate::life::{LifeRule, RuleSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    History,
    Super,
    Investigator,
}

impl Mode {
    /// What comes before a mode's name at the end of a rule, and the mode.
    pub(in crate::life) fn split(rule: &str) -> Option<(&str, Self)> {
        [Self::History, Self::Super, Self::Investigator].into_iter().find_map(|mode| {
            let suffix = format!("{mode:?}");
            let (stem, end) = rule.split_at_checked(rule.len().checked_sub(suffix.len())?)?;
            end.eq_ignore_ascii_case(&suffix).then_some((stem, mode))
        })
    }

    pub(in crate::life) fn over(self, base: &Parsed) -> Result<RuleSpec, String> {
        let Parsed { table, states: 2, neighbours, .. } = base else {
            return Err(format!("{self:?} needs a rule of two states"));
        };
        let [even, odd] = LifeRule::new(*table).against_background();
        if even != odd {
            return Err(format!("{self:?} takes B0 only if a cell survives all its neighbours"));
        }
        // The centre comes first, so that only what matters to it is kept of the others.
        let bit = |(x, y): Cell| 1 << (8 - 3 * y - x);
        let around = (0..9).map(|at| (at % 3, at / 3)).filter(|&cell| neighbours.has(bit(cell)));
        let cells: Vec<Cell> = [CENTRE].into_iter().chain(around).collect();
        let see =
            |&live: &usize, seen: usize, state: u8| live | (bit(cells[seen]) * usize::from(state));
        let base = Diagram::folding(2, &cells, 0, see, |&live| even.table().get(live).into());
        let (diagram, palette) = match self {
            Self::History => trails::make(&base, &cells, 7),
            Self::Super => trails::make(&base, &cells, 26),
            Self::Investigator => investigator::make(&base, &cells),
        };
        let stem = notation::print_on(table, *neighbours);
        let name = format!("{}{self:?}", if stem == "B3/S23" { "Life" } else { &stem });
        let origin = Origin::Mode(self, LifeRule::new(*table));
        Ok(RuleSpec::of_table((TableRule::new(&name, diagram.into(), origin), palette)))
    }
}
