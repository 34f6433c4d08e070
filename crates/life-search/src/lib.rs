//! Finds still lifes, oscillators, spaceships and ancestors, or proves that there are none.
//!
//! ```
//! use life_search::{Ancestry, ParentSearch, Search};
//!
//! let glider = Search::new(5, 5, 4).with_shift(1, 1).first()?.expect("a glider fits");
//! assert_eq!(glider.population(), 5);
//! assert_eq!(Search::new(4, 4, 1).solutions()?.count(), 82);
//! assert!(matches!(ParentSearch::new(&glider).run()?, Ancestry::Found(_)));
//! # Ok::<(), life_search::Error>(())
//! ```
//!
//! Any two-state rule of range 1 without B0 can be searched. Each result is run by
//! [`automata_core::Universe`] before it is given out.

#![forbid(unsafe_code)]

mod error;
mod logic;
mod parent;
mod periodic;
mod saved;
mod symmetry;

pub use error::Error;
pub use parent::{Ancestry, ParentCases, ParentSearch};
pub use periodic::{Search, Solutions};
pub use symmetry::Symmetry;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/searching.md")]
struct ManualSamples;
