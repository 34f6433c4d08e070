//! Breadth-first search, and the measures that rest on it.

mod breadth_first;
mod distances;
mod longest_path;
mod stats;

pub(crate) use breadth_first::BreadthFirst;
pub(crate) use distances::Moves;
pub use distances::{Distances, GraphDistances};
pub use stats::Stats;
