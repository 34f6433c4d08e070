//! The crate through its public API, in one program so that it links once.

mod any_maze;
mod common;
mod compatibility;
mod foreign_files;
mod formats;
mod generate;
mod levels;
mod measure;
#[cfg(feature = "image")]
mod pictures;
mod puzzles;
mod routes;
mod saving;
mod sight;
mod solve;
mod tilings;
