//! Passing on what has changed: into the margins of the tiles nearby, which then wake.

use rustc_hash::FxHashMap;

use super::tile::{Geometry, Place, Tile};
use crate::life::Topology;
use crate::pattern::Bounds;

/// A tile, and a rectangle around those of its cells that differ from two generations ago.
pub(super) type News = (usize, Bounds);

/// It reaches the tiles from `first` on, which may be only one thread's share.
pub(super) struct Messenger<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) topology: &'a Topology,
    pub(super) by_place: &'a FxHashMap<Place, usize>,
    pub(super) present: usize,
    pub(super) first: usize,
    pub(super) tiles: &'a mut [Tile],
    /// It adds the tiles that it wakes.
    pub(super) awake: &'a mut Vec<usize>,
}

impl Messenger<'_> {
    /// Passes on news from one of its tiles, across the seams of a bounded grid too. It stops at a
    /// place whose tile is missing or out of its reach, and it does no harm to begin again.
    #[inline]
    pub(super) fn spread(&mut self, (tile, cells): News) -> Result<(), Place> {
        let (tile, reach) = (tile - self.first, cells.grown(self.geometry.range));
        if self.tiles[tile].own.holds(reach) {
            self.wake(tile, reach);
            return Ok(());
        }
        self.spread_outside(tile, cells)
    }

    fn spread_outside(&mut self, tile: usize, cells: Bounds) -> Result<(), Place> {
        self.show(tile, cells, (0, 0))?;
        let reach = cells.grown(self.geometry.range);
        let (topology, grid) = (self.topology, self.topology.bounds());
        if topology.is_plain_torus() && !grid.holds(reach) {
            let laps = |side: Option<usize>| {
                side.map_or([0; 3], |side| [-1, 0, 1].map(|lap| lap * side as i64))
            };
            let [across, down] = [topology.width(), topology.height()].map(laps);
            for offset in down.into_iter().flat_map(|dy| across.map(|dx| (dx, dy))) {
                if offset != (0, 0) {
                    self.show(tile, cells, offset)?;
                }
            }
        } else if topology.wraps() && !grid.holds(reach) {
            let is_on_edge = |&(x, y): &(i64, i64)| !grid.holds(Bounds::of_cell((x, y)).grown(1));
            let all = (cells.top..=cells.bottom)
                .flat_map(|y| (cells.left..=cells.right).map(move |x| (x, y)));
            for cell in all.filter(is_on_edge) {
                for (x, y) in topology.images(cell) {
                    self.show(tile, Bounds::of_cell(cell), (x - cell.0, y - cell.1))?;
                }
            }
        }
        Ok(())
    }

    /// Shows changed cells, moved by `offset`, to each tile that has them within range.
    fn show(&mut self, from: usize, cells: Bounds, offset: (i64, i64)) -> Result<(), Place> {
        let (range, shown) = (self.geometry.range, cells.moved(offset));
        let Some(reach) = shown.grown(range).intersection(self.topology.bounds()) else {
            return Ok(());
        };
        for place in self.geometry.places_under(reach) {
            let to = if place == self.tiles[from].place { from } else { self.tile_at(place)? };
            let own = self.tiles[to].own;
            if let Some(part) =
                shown.intersection(own.grown(range)).filter(|_| (to, offset) != (from, (0, 0)))
            {
                Tile::copy(self.tiles, self.present, (from, to), part, offset);
            }
            self.wake(to, reach.intersection(own).expect("the tile is under it"));
        }
        Ok(())
    }

    fn tile_at(&self, place: Place) -> Result<usize, Place> {
        let tile = self.by_place.get(&place).map(|tile| tile.wrapping_sub(self.first));
        tile.filter(|&tile| tile < self.tiles.len()).ok_or(place)
    }

    #[inline]
    fn wake(&mut self, tile: usize, cells: Bounds) {
        if self.tiles[tile].add_due(cells) {
            self.awake.push(self.first + tile);
        }
    }
}
