//! Telling which rules are meant for hexagons.

use super::rule_spec::Family;
use super::table::Origin;
use super::table::diagram::{NORTH_EAST, NORTH_WEST};
use super::{LifeRule, RuleSpec};

impl RuleSpec {
    /// Whether the cells are hexagons, which touch as in [`Neighbours::Hexagonal`].
    ///
    /// [`Neighbours::Hexagonal`]: crate::Neighbours::Hexagonal
    pub fn is_hexagonal(&self) -> bool {
        match &self.family {
            Family::Life { rule, .. } => self.wolfram_number.is_none() && reads_a_hexagon(rule),
            Family::Table(table) => match &table.origin {
                Origin::Mode(_, rule) => reads_a_hexagon(rule),
                _ => table.compiled.reads(NORTH_WEST) && !table.compiled.reads(NORTH_EAST),
            },
            // The hexagon, the asterisk and the tripod; or a shape of its own, followed by `H`.
            Family::Range(rule) => ["H", ",NA", ",N3"].iter().any(|end| rule.name.ends_with(end)),
        }
    }
}

fn reads_a_hexagon(rule: &LifeRule) -> bool {
    let table = rule.table();
    let reads_only =
        |mask: usize| (0..512).all(|cells| table.get(cells) == table.get(cells & mask));
    reads_only(0b110_111_011) && !reads_only(0b010_111_010)
}
