//! The crate as a user calls it, in one program so that it links once.

mod compatibility;
mod naive;
mod parents;
mod periodic;
mod stopping;
