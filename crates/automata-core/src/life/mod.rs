//! Life and its relatives: their rules, their notations, and a grid of one bit a cell.

mod bit_grid;
mod hensel;
mod life_rule;
mod notation;
mod rule_spec;
mod state_planes;
mod stepper;
mod topology;

pub use bit_grid::BitGrid;
pub use life_rule::{Conway, LifeRule};
pub use rule_spec::RuleSpec;
pub(crate) use state_planes::{StatePlanes, plane_count};
pub(crate) use stepper::{BitRule, Stepper};
pub use topology::Topology;
