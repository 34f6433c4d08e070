//! The crate through its public API, in one program so that it links once.

mod algebra;
mod analysis;
mod compatibility;
mod convolutions;
mod dice;
mod engines;
mod families;
mod foreign_files;
mod formats;
mod grids;
mod limits;
mod naive;
mod objects;
mod own_rules;
mod patterns;
mod rule_files;
mod rules;
mod saving;
mod serde_compatibility;
mod sparse;
mod threads;
