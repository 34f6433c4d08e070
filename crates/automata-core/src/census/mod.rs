//! Naming what a pattern leaves, and counting that over many soups.
//!
//! | Module | Job |
//! | --- | --- |
//! | `field`, `flyers` | Run the cells, less the spaceships that are flying away. |
//! | `clusters`, `islands`, `split` | Cut them into clusters, and a cluster into objects. |
//! | `catalogue` | Name each cluster once. |
//! | `settle` | Decide when the cells have settled, grow, or never will. |
//! | `objects`, `identity`, `figures`, `nearest` | The calls for one pattern. |
//! | `symmetry`, `soup`, `search`, `tally`, `file` | The census. |
//! | `patterns` | A census of the caller's own patterns. |
//! | `finds` | What either census found, with a soup for each find. |

mod catalogue;
mod clusters;
mod course;
mod field;
mod figures;
#[cfg(feature = "census-files")]
mod file;
#[cfg(feature = "census-files")]
mod finds;
mod flyers;
mod identity;
mod islands;
mod nearest;
mod objects;
#[cfg(feature = "census")]
mod patterns;
#[cfg(feature = "census")]
mod search;
mod settle;
#[cfg(feature = "census")]
mod soup;
mod split;
mod symmetry;
#[cfg(feature = "census")]
mod tally;
#[cfg(all(test, feature = "census"))]
mod tests;

#[cfg(feature = "census-files")]
pub use finds::Finds;
pub use identity::Identity;
pub use objects::{ObjectCount, Objects};
#[cfg(feature = "census")]
pub use patterns::{CensusStep, PatternCensus};
pub use symmetry::Symmetry;
#[cfg(feature = "census")]
pub use tally::Census;

use crate::error::{Error, Result};
use crate::life::{LifeRule, RuleSpec, Topology};
use crate::threads::Watch;

/// The rule, if it is one in which objects can be named. `work` says what needs that.
fn covered<'a>(spec: &'a RuleSpec, work: &str) -> Result<&'a LifeRule> {
    let fault = match spec.as_life_rule() {
        None => "is not one",
        Some(rule) if rule.table().get(0) => "has B0",
        Some(_) if spec.topology() != Topology::UNBOUNDED => "has a bounded grid",
        Some(rule) => return Ok(rule),
    };
    Err(Error::Unsupported(format!(
        "{work} needs a two-state rule of range 1, without B0 and without edges; {spec} {fault}"
    )))
}
