//! Cellular automata: a grid of your own cells under your own rule, and Life at full speed.
//!
//! ```
//! use automata_core::{Conway, Grid};
//!
//! let mut grid = Grid::random(32, 32, 0.25, 7); // density, seed
//! grid.step(&Conway);
//! grid.advance(&Conway, 100);
//! let crowd = grid.live_neighbours(3, 4);
//! # assert!(crowd <= 8);
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | step any cell type under any rule | [`Grid`], [`Rule`], the [`rule`] module |
//! | run a Life-like rule on a rectangle, fastest | [`BitGrid`], [`Conway`], [`LifeRule`] |
//! | read, write, move and turn patterns | [`Pattern`], [`Format`], [`PatternReader`] |
//! | run a pattern as Golly does, without bounds | [`Universe`], [`RuleSpec`], [`Topology`] |
//! | find a pattern's period, speed, apgcode and name | [`Universe::analyse`], [`Universe::identify`] |
//! | count what a pattern or many soups leave | [`Pattern::objects`], [`Census`], [`PatternCensus`] |
//! | run rule tables, such as Langton's loops | [`RuleBook`] |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `census` | yes | Soup searches. |
//! | `census-files` | no | Saving a census, and reading it back. |
//! | `gzip` | yes | Reading and writing gzipped files. |
//! | `threads` | yes | Stepping large grids on rayon's current thread pool. |
//! | `image` | no | `Grid::write_png`, `Grid::write_gif`, `Picture` and `Gif`. |
//! | `serde` | no | Saving grids, rules and patterns. |

mod census;
mod error;
mod grid;
mod kernel;
mod life;
mod names;
mod pattern;
#[cfg(feature = "image")]
mod picture;
#[cfg(feature = "serde")]
mod saving;
mod threads;
mod universe;

#[cfg(feature = "census-files")]
pub use census::Finds;
#[cfg(feature = "census")]
pub use census::{Census, CensusStep, PatternCensus};
pub use census::{Identity, ObjectCount, Objects, Symmetry};
pub use error::{Error, Limit, Loss};
pub use grid::{Edges, Grid, Neighbourhood, Neighbours, Rule, rule};
pub use life::{BitGrid, Conway, LifeRule, RuleBook, RuleSpec, Topology};
pub use pattern::{Bounds, Choice, Format, KnownPattern, Pattern, PatternReader, Viewport};
#[cfg(feature = "image")]
pub use picture::{Gif, Picture};
pub use universe::{Analysis, Engine, Growth, Kind, Options, Progress, Universe};

/// The instruction set that steps the cells: `avx512`, `avx2` or `portable`.
///
/// It is the widest that the processor has, unless the environment variable `GRIDLAB_BACKEND`
/// names a narrower one. All give the same cells.
pub fn backend() -> &'static str {
    kernel::Backend::chosen().name()
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/own-rules.md")]
struct ManualSamples;
