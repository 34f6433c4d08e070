//! The crate through its public API, in one binary so that it links once.

mod algebra;
mod analysis;
mod engines;
mod families;
mod foreign_files;
mod formats;
mod grids;
mod limits;
mod naive;
mod objects;
mod patterns;
mod rule_files;
mod rules;
