//! Where tiles are kept, and how they find one another. The tiled engine and the census both use it.

use rustc_hash::FxHashMap;

use crate::error::{Error, NoRoom, Result};
use crate::kernel::tile::{self, Directions, Links};
use crate::kernel::{self, Block, Words, block};
use crate::life::Topology;
use crate::pattern::Bounds;

/// The tile that stands in for a missing one. It stays empty.
pub(crate) const NO_TILE: u32 = 0;
const SIDE: i64 = tile::SIDE as i64;

/// A tile's position, in tiles.
pub(crate) type Place = (i64, i64);

pub(crate) fn place_of(x: i64, y: i64) -> Place {
    (x.div_euclid(SIDE), y.div_euclid(SIDE))
}

/// The top left of a tile's block, margin included.
pub(crate) fn corner_of((x, y): Place) -> (i64, i64) {
    (x * SIDE - tile::MARGIN as i64, y * SIDE - tile::MARGIN as i64)
}

#[derive(Clone)]
pub(crate) struct Tiles {
    pub(crate) planes: usize,
    pub(crate) present: Words,
    pub(crate) previous: Words,
    pub(crate) links: Vec<Links>,
    pub(crate) places: Vec<Place>,
    /// The directions in which each tile has no neighbour.
    pub(crate) missing: Vec<Directions>,
    /// Whether each tile is listed for the next step. [`NO_TILE`] claims to be, so it never is.
    pub(crate) is_awake: Vec<bool>,
    /// The tiles near or beyond the edges of a bounded grid.
    pub(crate) rim: Vec<u32>,
    by_place: FxHashMap<Place, u32>,
    free: Vec<u32>,
    topology: Topology,
    max_tiles: usize,
}

impl Tiles {
    /// How many tiles the area of a tree's leaf takes.
    pub(crate) const PER_LEAF: f64 = (block::SIDE * block::SIDE) as f64 / (SIDE * SIDE) as f64;

    /// The two blocks a plane, and about this much for links, lists and the map.
    pub(crate) fn bytes_each(planes: usize) -> usize {
        2 * planes * size_of::<Block>() + 128
    }

    pub(crate) fn new(planes: usize, topology: Topology, memory_limit: usize) -> Self {
        let empty = Words::from(&vec![0; planes * block::WORDS][..]);
        Self {
            planes,
            present: empty.clone(),
            previous: empty,
            links: vec![[NO_TILE; 9]],
            places: vec![(0, 0)],
            missing: vec![0],
            is_awake: vec![true],
            rim: Vec::new(),
            by_place: FxHashMap::default(),
            free: Vec::new(),
            topology,
            max_tiles: (memory_limit / Self::bytes_each(planes)).min(u32::MAX as usize),
        }
    }

    /// The number in use.
    pub(crate) fn len(&self) -> usize {
        self.by_place.len()
    }

    pub(crate) fn at(&self, place: Place) -> Option<u32> {
        self.by_place.get(&place).copied()
    }

    pub(crate) fn cells(&self, tile: u32) -> &[Block] {
        &self.present.as_chunks().0[tile as usize * self.planes..][..self.planes]
    }

    pub(crate) fn cells_mut(&mut self, tile: u32) -> &mut [Block] {
        &mut self.present.as_chunks_mut().0[tile as usize * self.planes..][..self.planes]
    }

    /// The cells that are live or dying.
    pub(crate) fn occupied(&self, tile: u32) -> Block {
        self.cells(tile)
            .iter()
            .fold(block::EMPTY, |any, plane| block::zip(&any, plane, |a, b| a | b))
    }

    pub(crate) fn population(&self) -> u64 {
        if self.planes == 1 {
            return kernel::count_ones(&self.present);
        }
        (0..self.links.len() as u32)
            .map(|tile| u64::from(block::population(&self.occupied(tile))))
            .sum()
    }

    pub(crate) fn forget_previous(&mut self) {
        self.previous.fill(0);
    }

    pub(crate) fn at_or_add(&mut self, place: Place) -> Result<u32> {
        self.at(place).map_or_else(|| self.add(place), Ok)
    }

    #[cold]
    pub(crate) fn add_beside(&mut self, tile: u32, direction: usize) -> Result<u32> {
        self.add(beside(self.places[tile as usize], direction))
    }

    fn add(&mut self, place: Place) -> Result<u32> {
        let (left, top) = corner_of(place);
        if !(Bounds::EVERYWHERE.contains(left, top)
            && Bounds::EVERYWHERE.contains(left + 31, top + 31))
        {
            return Err(Error::Overflow);
        }
        self.by_place.try_reserve(1).map_err(NoRoom::from)?;
        let tile = self.free.pop().map_or_else(|| self.grow(), Ok)?;
        self.by_place.insert(place, tile);
        self.places[tile as usize] = place;
        for direction in 0..9 {
            let neighbour = self.at(beside(place, direction)).unwrap_or(NO_TILE);
            self.link(tile, direction, neighbour);
            self.link(neighbour, 8 - direction, tile);
        }
        // Two tiles deep, so that a step which began with no rim cannot reach an edge.
        let grid = self.topology.bounds();
        let is_inside = grid.contains(left - 2 * SIDE, top - 2 * SIDE)
            && grid.contains(left + 4 * SIDE, top + 4 * SIDE);
        if self.topology != Topology::UNBOUNDED && !is_inside {
            self.rim.push(tile);
        }
        Ok(tile)
    }

    fn link(&mut self, from: u32, direction: usize, to: u32) {
        if from != NO_TILE {
            self.links[from as usize][direction] = to;
            let missing = &mut self.missing[from as usize];
            *missing = *missing & !(1 << direction) | Directions::from(to == NO_TILE) << direction;
        }
    }

    fn grow(&mut self) -> Result<u32, NoRoom> {
        let tile = self.links.len();
        if tile >= self.max_tiles {
            return Err(NoRoom::Cap);
        }
        self.links.try_reserve(1)?;
        self.places.try_reserve(1)?;
        self.missing.try_reserve(1)?;
        self.is_awake.try_reserve(1)?;
        for cells in [&mut self.present, &mut self.previous] {
            cells.grow_to((tile + 1) * self.planes * block::WORDS)?;
        }
        self.links.push([NO_TILE; 9]);
        self.places.push((0, 0));
        self.missing.push(0);
        self.is_awake.push(false);
        Ok(tile as u32)
    }

    /// Frees the tiles that are asleep, and empty both now and a step ago.
    pub(crate) fn free_empty(&mut self) {
        let words = self.planes * block::WORDS;
        for tile in 1..self.links.len() {
            let is_empty = |cells: &Words| {
                cells[tile * words..][..words].iter().fold(0, |any, word| any | word) == 0
            };
            let is_in_use = self.links[tile][4] != NO_TILE;
            if is_in_use
                && !self.is_awake[tile]
                && is_empty(&self.present)
                && is_empty(&self.previous)
            {
                for (direction, neighbour) in
                    std::mem::take(&mut self.links[tile]).into_iter().enumerate()
                {
                    self.link(neighbour, 8 - direction, NO_TILE);
                }
                self.by_place.remove(&self.places[tile]);
                self.free.push(tile as u32);
            }
        }
        self.rim.retain(|&tile| self.links[tile as usize][4] != NO_TILE);
    }
}

fn beside((x, y): Place, direction: usize) -> Place {
    (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
}
