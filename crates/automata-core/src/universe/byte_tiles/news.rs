//! Passing on what has changed: into the margins of the tiles nearby, which then wake.
//!
//! The thread that steps a tile packs its news while the cells are in the cache. Once all tiles
//! have been stepped, each thread unpacks what is meant for its own.

use rustc_hash::FxHashMap;

use super::tile::{Geometry, Place, Tile};
use crate::life::Topology;
use crate::pattern::Bounds;

/// A tile, and a rectangle around those of its cells that differ from two generations ago.
pub(super) type News = (usize, Bounds);

/// News on its way. It is on cache lines of its own, as one thread keeps writing to it.
#[derive(Clone, Default)]
#[repr(align(128))]
pub(super) struct Mail {
    /// Tiles, and cells of theirs that are within range of a change.
    due: Vec<(usize, Bounds)>,
    /// Tiles, a part of the margin of each, and where that begins among the `states`.
    margins: Vec<(usize, Bounds, usize)>,
    /// It only grows, and so much of it is in use.
    states: Vec<u8>,
    used: usize,
}

impl Mail {
    /// Unpacks what is meant for these tiles, which begin at `first`, and lists those that wake.
    #[inline]
    pub(super) fn deliver(
        &self,
        set: usize,
        first: usize,
        tiles: &mut [Tile],
        awake: &mut Vec<usize>,
    ) {
        for &(tile, area, start) in &self.margins {
            if let Some(tile) = tiles.get_mut(tile.wrapping_sub(first)) {
                tile.unpack(set, area, &self.states[start..]);
            }
        }
        for &(tile, cells) in &self.due {
            if tiles.get_mut(tile.wrapping_sub(first)).is_some_and(|tile| tile.add_due(cells)) {
                awake.push(tile);
            }
        }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.due.clear();
        self.margins.clear();
        self.used = 0;
    }
}

/// It finds the tiles that must hear of a change in one of the two sets of cells.
pub(super) struct Messenger<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) topology: &'a Topology,
    pub(super) by_place: &'a FxHashMap<Place, usize>,
    pub(super) set: usize,
}

impl Messenger<'_> {
    /// Packs the news of `tile`, for those across the seams of a bounded grid too. It stops at a
    /// place whose tile is missing, and it does no harm to begin again.
    #[inline]
    pub(super) fn post(
        &self,
        tile: &Tile,
        (index, cells): News,
        mail: &mut Mail,
    ) -> Result<(), Place> {
        let reach = cells.grown(self.geometry.range);
        if tile.own.holds(reach) {
            mail.due.push((index, reach));
            return Ok(());
        }
        self.post_outside(tile, (index, cells), mail)
    }

    fn post_outside(
        &self,
        tile: &Tile,
        (index, cells): News,
        mail: &mut Mail,
    ) -> Result<(), Place> {
        let mut show = |cells, offset| self.show(tile, (index, cells), offset, mail);
        show(cells, (0, 0))?;
        let reach = cells.grown(self.geometry.range);
        let (topology, grid) = (self.topology, self.topology.bounds());
        if topology.is_plain_torus() && !grid.holds(reach) {
            let laps = |side: Option<usize>| {
                side.map_or([0; 3], |side| [-1, 0, 1].map(|lap| lap * side as i64))
            };
            let [across, down] = [topology.width(), topology.height()].map(laps);
            for offset in down.into_iter().flat_map(|dy| across.map(|dx| (dx, dy))) {
                if offset != (0, 0) {
                    show(cells, offset)?;
                }
            }
        } else if topology.wraps() && !grid.holds(reach) {
            let is_on_edge = |&(x, y): &(i64, i64)| !grid.holds(Bounds::of_cell((x, y)).grown(1));
            let all = (cells.top..=cells.bottom)
                .flat_map(|y| (cells.left..=cells.right).map(move |x| (x, y)));
            for cell in all.filter(is_on_edge) {
                for (x, y) in topology.images(cell) {
                    show(Bounds::of_cell(cell), (x - cell.0, y - cell.1))?;
                }
            }
        }
        Ok(())
    }

    /// Shows changed cells, moved by `offset`, to each tile that has them within range.
    fn show(
        &self,
        tile: &Tile,
        (from, cells): News,
        offset: (i64, i64),
        mail: &mut Mail,
    ) -> Result<(), Place> {
        let (range, shown) = (self.geometry.range, cells.moved(offset));
        let Some(reach) = shown.grown(range).intersection(self.topology.bounds()) else {
            return Ok(());
        };
        for place in self.geometry.places_under(reach) {
            let to =
                if place == tile.place { from } else { *self.by_place.get(&place).ok_or(place)? };
            let own = self.geometry.own(place);
            if let Some(part) =
                shown.intersection(own.grown(range)).filter(|_| (to, offset) != (from, (0, 0)))
            {
                let start = mail.used;
                mail.used += (part.width() * part.height()) as usize;
                mail.states.resize(mail.used.max(mail.states.len()), 0);
                tile.pack(self.set, part.moved((-offset.0, -offset.1)), &mut mail.states[start..]);
                mail.margins.push((to, part, start));
            }
            mail.due.push((to, reach.intersection(own).expect("the tile is under it")));
        }
        Ok(())
    }
}
