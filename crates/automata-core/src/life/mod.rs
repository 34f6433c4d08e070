//! Life and its relatives: their rules, their notations, and a grid of one bit a cell.

mod bit_grid;
mod book;
mod hensel;
mod hexagons;
mod life_rule;
mod names;
mod notation;
mod on_grid;
mod own_rule;
mod range;
mod rule_spec;
mod state_planes;
mod stepper;
mod table;
mod topology;

pub use bit_grid::BitGrid;
pub(crate) use book::Carried;
pub use book::RuleBook;
pub use life_rule::{Conway, LifeRule};
pub(crate) use range::RangeRule;
pub use rule_spec::RuleSpec;
pub(crate) use state_planes::{StatePlanes, plane_count};
pub(crate) use stepper::{BitRule, ByteRule, Stepper};
pub use topology::Topology;
