//! What tiles would make of some cells, which is the measure that the pilot holds engines to.

use super::byte_tiles::ByteTiles;
use super::setup::Setup;
use super::simulator::Cost;
use super::tiled::Tiled;
use crate::life::Stepper;
use crate::pattern::patch::NO_PLANES;
use crate::pattern::tree::Tree;

/// A look at each distinct 64x64 square of a tree.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    /// The leaves that have cells, and those whose cells change.
    pub(super) leaves: f64,
    pub(super) changing: f64,
    /// What it took.
    pub(super) cost: Cost,
}

impl Survey {
    pub(super) fn of(setup: &Setup, cells: &Tree) -> Self {
        let (mut cost, mut rooms) = (0.0, [NO_PLANES; 4]);
        let changing = cells.sum(|leaves| {
            let mut leaves = leaves.into_iter();
            let quarters = rooms
                .each_mut()
                .map(|room| cells.store.cells(leaves.next().expect("there are four"), room));
            let (changing, work) = match &setup.stepper {
                Stepper::Bits(rule) => Tiled::changing_leaves(rule, quarters),
                Stepper::Bytes(rule) => ByteTiles::changing_leaves(rule, quarters),
            };
            cost += work;
            changing
        });
        Self { leaves: cells.leaf_count() as f64, changing: changing as f64, cost }
    }
}

/// The cost of a generation, if the cells of this many leaves are all changing.
pub(super) fn tiled_rate(setup: &Setup, leaves: f64) -> Cost {
    match &setup.stepper {
        Stepper::Bits(rule) => Tiled::rate(rule, setup.topology, leaves),
        Stepper::Bytes(rule) => ByteTiles::rate(rule, leaves),
    }
}

/// Whether tiles for the cells of this many leaves are sure to fit the memory.
pub(super) fn tiles_fit(setup: &Setup, leaves: f64) -> bool {
    let bytes_per_leaf = match &setup.stepper {
        Stepper::Bits(_) => Tiled::bytes_per_leaf(setup.planes()),
        Stepper::Bytes(rule) => ByteTiles::bytes_per_leaf(rule),
    };
    leaves * bytes_per_leaf <= setup.memory_limit as f64
}
