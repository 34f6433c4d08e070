//! The crate through its public API, in one binary so that it links once.

mod analysis;
mod engines;
mod formats;
mod grids;
mod limits;
mod naive;
mod patterns;
mod rules;
