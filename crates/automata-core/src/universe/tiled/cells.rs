//! Cells into and out of tiles, which are not on the grid of a tree's leaves.

use super::Tiled;
use crate::error::Result;
use crate::kernel::{Block, block, tile};
use crate::pattern::patch::{NO_PLANES, toggle_dying};
use crate::pattern::{Bounds, Patch};
use crate::universe::tiles::{Place, corner_of, place_of};

fn places_under(area: Bounds) -> impl Iterator<Item = Place> {
    let (first, last) = (place_of(area.left, area.top), place_of(area.right, area.bottom));
    (first.1..=last.1).flat_map(move |y| (first.0..=last.0).map(move |x| (x, y)))
}

/// What the tile at `place` gets of one plane of a patch.
fn share(patch: Patch<'_>, plane: &Block, place: Place) -> Block {
    let (left, top) = corner_of(place);
    let moved = block::moved(plane, (patch.left - left) as i32, (patch.top - top) as i32);
    block::zip(&moved, &tile::OWN_CELLS, |cells, own| cells & own)
}

impl Tiled {
    pub(super) fn add_tiles_under(&mut self, patch: Patch<'_>) -> Result<()> {
        let mut places = places_under(patch.bounds())
            .filter(|&place| !block::is_empty(&share(patch, &patch.planes[0], place)));
        places.try_for_each(|place| self.tiles.at_or_add(place).map(drop))
    }

    pub(super) fn paint_patch(&mut self, patch: Patch<'_>, kill: bool) {
        let mut planes = NO_PLANES;
        let planes = &mut planes[..patch.planes.len()];
        if !kill {
            planes.copy_from_slice(patch.planes);
            toggle_dying(planes);
        }
        for place in places_under(patch.bounds()) {
            let Some(tile) = self.tiles.at(place) else { continue };
            let painted = share(patch, &patch.planes[0], place);
            for (cells, plane) in self.tiles.cells_mut(tile).iter_mut().zip(&*planes) {
                let kept = block::zip(cells, &painted, |old, painted| old & !painted);
                *cells = block::zip(&kept, &share(patch, plane, place), |kept, new| kept | new);
            }
            self.note_edit(tile, tile::seen_from(&painted));
        }
    }

    /// Only the outermost tiles need a close look.
    pub(super) fn bounds_of_cells(&self) -> Option<Bounds> {
        let has_cells = |&tile: &u32| !self.tiles.cells(tile).iter().all(block::is_empty);
        let (all, place) =
            (1..self.tiles.links.len() as u32, |tile| self.tiles.places[tile as usize]);
        let places = all.clone().filter(has_cells).map(|tile| Bounds::of_cell(place(tile)));
        let outer = places.reduce(Bounds::union)?;
        let is_outer = |&tile: &u32| !outer.holds(Bounds::of_cell(place(tile)).grown(1));
        let bounds = |tile| {
            Bounds::placed(block::bounds(&self.tiles.occupied(tile)), corner_of(place(tile)))
        };
        all.filter(is_outer).filter(has_cells).map(bounds).reduce(Bounds::union)
    }

    pub(super) fn visit_patches(&self, area: Bounds, visit: &mut dyn FnMut(Patch<'_>)) {
        let mut planes = NO_PLANES;
        let planes = &mut planes[..self.tiles.planes];
        let show = |tile: u32| {
            planes.copy_from_slice(self.tiles.cells(tile));
            toggle_dying(planes);
            if !block::is_empty(&planes[0]) {
                let (left, top) = corner_of(self.tiles.places[tile as usize]);
                visit(Patch { left, top, planes });
            }
        };
        let (first, last) = (place_of(area.left, area.top), place_of(area.right, area.bottom));
        let places = (last.0 - first.0 + 1).saturating_mul(last.1 - first.1 + 1);
        if places < self.tiles.len() as i64 {
            places_under(area).filter_map(|place| self.tiles.at(place)).for_each(show);
        } else {
            let is_in_view = |&tile: &u32| {
                let (x, y) = self.tiles.places[tile as usize];
                (first.0..=last.0).contains(&x) && (first.1..=last.1).contains(&y)
            };
            (1..self.tiles.links.len() as u32).filter(is_in_view).for_each(show);
        }
    }
}
