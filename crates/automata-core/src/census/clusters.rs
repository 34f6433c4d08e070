//! Cutting a field into clusters that do not touch for some generations.
//!
//! The envelope is every cell that is live at some time. Two of its cells are in one cluster if
//! they can act on the same cell, so each cluster evolves as if it were alone.

use std::ops::ControlFlow;

use super::Watch;
use super::field::{Field, Tile};
use crate::error::{NoRoom, Result};
use crate::kernel::tile::{MARGIN, SIDE};
use crate::kernel::{Block, Table, block};
use crate::pattern::apgcode::Cell;

const FIRST: usize = MARGIN;
const END: usize = MARGIN + SIDE;
const TILES_PER_WATCH: usize = 256;

pub(super) struct Clusters {
    /// Whether cells two apart on both axes are linked. Any that are nearer always are.
    links_corners: bool,
    /// For each tile. Both are empty between calls.
    envelope: Vec<Block>,
    first_cells: Vec<Block>,
    /// Runs of envelope cells whose surroundings are yet to be searched: a tile, a row and its bits.
    pending: Vec<(Tile, usize, u32)>,
    cells: Vec<Cell>,
}

impl Clusters {
    pub(super) fn new(table: &Table) -> Self {
        // Cells at opposite corners of a square, with none between, matter only if they give birth.
        let corners = [0b100_000_000, 0b001_000_000, 0b000_000_100, 0b000_000_001];
        let diagonals = [corners[0] | corners[3], corners[1] | corners[2]];
        Self {
            links_corners: corners.into_iter().chain(diagonals).any(|cells| table.get(cells)),
            envelope: Vec::new(),
            first_cells: Vec::new(),
            pending: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// Runs the field through `window` generations, of which the present one is the first, and
    /// shows `visit` the cells that each cluster began with, until it breaks.
    pub(super) fn for_each(
        &mut self,
        field: &mut Field,
        window: u64,
        watch: &mut Watch<'_>,
        mut visit: impl FnMut(&[Cell], &mut Watch<'_>) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let result = self.trace(field, window, watch).and_then(|()| {
            for (&tile, count) in field.occupied().iter().zip(1_usize..) {
                if count.is_multiple_of(TILES_PER_WATCH) {
                    watch()?;
                }
                for word in FIRST / 2..END / 2 {
                    while let cells @ 1.. = self.envelope[tile as usize][word] {
                        let bit = cells.trailing_zeros() as usize;
                        self.take_cluster(field, tile, 2 * word + bit / 32, 1 << (bit % 32));
                        if visit(&self.cells, watch)?.is_break() {
                            return Ok(ControlFlow::Break(()));
                        }
                    }
                }
            }
            Ok(ControlFlow::Continue(()))
        });
        let traced = self.envelope.len();
        for &tile in field.occupied().iter().filter(|&&tile| (tile as usize) < traced) {
            (self.envelope[tile as usize], self.first_cells[tile as usize]) = Default::default();
        }
        result
    }

    fn trace(&mut self, field: &mut Field, window: u64, watch: &mut Watch<'_>) -> Result<()> {
        self.make_room(field)?;
        for &tile in field.occupied() {
            self.first_cells[tile as usize] = *field.block(tile);
            self.envelope[tile as usize] = *field.block(tile);
        }
        for generation in 1..window {
            watch()?;
            field.step()?;
            self.make_room(field)?;
            // After two generations, a tile that sleeps has shown all its cells.
            for &tile in if generation == 1 { field.occupied() } else { field.awake() } {
                let envelope = &mut self.envelope[tile as usize];
                *envelope = block::zip(envelope, field.block(tile), |old, new| old | new);
            }
        }
        Ok(())
    }

    fn make_room(&mut self, field: &Field) -> Result<(), NoRoom> {
        let more = field.tile_count().saturating_sub(self.envelope.len());
        if more > 0 {
            self.envelope.try_reserve(more)?;
            self.first_cells.try_reserve(more)?;
            self.envelope.resize(field.tile_count(), block::EMPTY);
            self.first_cells.resize(field.tile_count(), block::EMPTY);
        }
        Ok(())
    }

    /// Moves the cluster that holds these bits of a row out of the envelope, and lists its cells.
    fn take_cluster(&mut self, field: &Field, tile: Tile, row: usize, bits: u32) {
        self.cells.clear();
        self.take(tile, row, bits);
        while let Some((tile, row, bits)) = self.pending.pop() {
            let (left, top) = field.corner(tile);
            let live = block::row(&self.first_cells[tile as usize], row) & bits;
            let y = top + (row - FIRST) as i32;
            self.cells.extend(block::ones(live >> FIRST).map(|x| (left + x as i32, y)));

            let links = field.links(tile);
            let narrow = bits | bits << 1 | bits >> 1;
            let wide = narrow | bits << 2 | bits >> 2;
            let outer = if self.links_corners { wide } else { narrow };
            for (near, row) in [outer, wide, wide, wide, outer].into_iter().zip(row - 2..) {
                let (middle, row) = match row {
                    ..FIRST => (1, row + SIDE),
                    FIRST..END => (4, row),
                    END.. => (7, row - SIDE),
                };
                self.take(links[middle], row, near);
                // What falls in the margin belongs to the tile on that side.
                if near << SIDE | near >> SIDE != 0 {
                    self.take(links[middle - 1], row, near << SIDE);
                    self.take(links[middle + 1], row, near >> SIDE);
                }
            }
        }
    }

    #[inline]
    fn take(&mut self, tile: Tile, row: usize, wanted: u32) {
        let envelope = &mut self.envelope[tile as usize];
        let found = block::row(envelope, row) & wanted;
        if found != 0 {
            envelope[row / 2] ^= u64::from(found) << (row % 2 * 32);
            self.pending.push((tile, row, found));
        }
    }
}
