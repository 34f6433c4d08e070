//! The crate through its public API, in one binary so that it links once.

mod algebra;
mod analysis;
mod engines;
mod formats;
mod grids;
mod limits;
mod naive;
mod objects;
mod patterns;
mod rules;
