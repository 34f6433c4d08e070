//! Bounded grids on the tiled plane: before a generation, the cells along each edge are copied
//! to just outside the edge that it joins; after it, everything outside is cleared.

use super::Tiled;
use crate::error::Result;
use crate::kernel::{block, tile};
use crate::pattern::Patch;
use crate::universe::tiles::{corner_of, place_of};

impl Tiled {
    pub(super) fn show_across_seams(&mut self) -> Result<()> {
        let topology = self.setup.topology;
        let mut images = Vec::new();
        for &tile in &self.tiles.rim {
            let (left, top) = corner_of(self.tiles.places[tile as usize]);
            let inner = block::mask(topology.bounds().seen_from(left, top).grown(-1));
            let on_edge =
                block::zip(&self.tiles.cells(tile)[0], &inner, |live, inner| live & !inner);
            if !block::is_empty(&on_edge) {
                let cells = Patch { left, top, planes: &[on_edge] }.cells().collect::<Vec<_>>();
                images.extend(cells.into_iter().flat_map(|(x, y, _)| topology.images((x, y))));
            }
        }
        for (x, y) in images {
            let tile = self.tiles.at_or_add(place_of(x, y))?;
            let (left, top) = corner_of(place_of(x, y));
            let (x, y) = ((x - left) as usize, (y - top) as usize);
            block::or_row(&mut self.tiles.cells_mut(tile)[0], y, 1 << x);
            self.edited.push(tile);
            self.wake(tile, tile::cell_seen_from(x, y)).inspect_err(|_| self.stride = 0)?;
        }
        Ok(())
    }

    pub(super) fn clear_outside(&mut self) {
        for at in 0..self.tiles.rim.len() {
            let tile = self.tiles.rim[at];
            let (left, top) = corner_of(self.tiles.places[tile as usize]);
            let inside = block::mask(self.setup.topology.bounds().seen_from(left, top));
            let strays =
                block::zip(&self.tiles.occupied(tile), &inside, |cells, inside| cells & !inside);
            if !block::is_empty(&strays) {
                for plane in self.tiles.cells_mut(tile) {
                    *plane = block::zip(plane, &inside, |cells, inside| cells & inside);
                }
                self.note_edit(tile, tile::seen_from(&strays));
            }
        }
    }
}
