//! Bit-parallel stepping: one bit a cell, and a whole vector of cells an instruction.
//!
//! Each algorithm is written once, over the [`Vector`] trait. [`arch`] has a thin implementation
//! for each instruction set, and [`Backend`] picks one at run time. All of the crate's unsafe
//! code is in this module.

#![allow(unsafe_code)]

mod arch;
mod backend;
mod bands;
pub(crate) mod block;
#[cfg(test)]
mod byte_tests;
mod count;
mod decay;
mod diagram;
mod interleave;
mod leaf;
mod logic;
mod lookup;
mod memory;
mod neighbours;
mod pack;
mod rect;
mod rows;
mod sums;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tile;
mod vector;
mod widest;
mod window;

pub(crate) use backend::Backend;
pub(crate) use bands::advance_rows;
pub(crate) use block::Block;
pub(crate) use count::count_ones;
pub(crate) use decay::{MAX_PLANES, age_planes};
pub(crate) use diagram::{Diagram, has_shuffles, walk_diagram};
pub(crate) use leaf::{DecayingLeaves, LEAF_GENERATIONS, advance_leaves, changing_leaves};
pub(crate) use logic::{Program, Table};
pub(crate) use memory::{Words, aligned, atomic_halves, atomics, prefetch};
pub(crate) use neighbours::{Frame, MAX_STEPPED_CELLS, MIN_WIDTH, count_neighbours, step_bools};
pub(crate) use pack::{pack, unpack};
pub(crate) use rect::Rect;
pub(crate) use rows::Shape;
pub(crate) use sums::{Conditions, Scratch, Sums};
pub(crate) use table::{Level, Walk};
use vector::Vector;
pub(crate) use widest::{Inlined, array_of, widest, widest_over};
pub(crate) use window::{SLACK, Window, replace_rows};
