//! A small tiled engine that is made once and runs soup after soup.
//!
//! It has the same tiles and kernel as the `tiled` engine, but one rule, two states and no edges, and
//! keeps its tiles and their links when it is cleared. A soup then allocates nothing.
//!
//! A tile sleeps once nothing that it can see has changed in a stride of four generations. Single
//! generations are compared with the last but one, so that blinkers sleep then too. Either way the
//! tile's next cells are already in the copy that the step writes to.

use super::course::Area;
use crate::error::{NoRoom, Result};
use crate::kernel::tile::{self, Changes, Directions, ITSELF, Links, MARGIN, Past, SIDE, TileStep};
use crate::kernel::{Backend, Block, block, widest};
use crate::life::{LifeRule, Topology};
use crate::pattern::apgcode::Cell;
use crate::universe::tiles::{NO_TILE, Tiles, place_of};

/// The index of a tile.
pub(super) type Tile = u32;

/// The generations in the longest step.
pub(super) const STRIDE: u64 = MARGIN as u64;
/// A field with more tiles than this gives their memory back when it is cleared.
pub(super) const MAX_KEPT_TILES: usize = 1 << 13;

pub(super) struct Field {
    rule: LifeRule,
    backend: Backend,
    tiles: Tiles,
    /// For each tile, the last run in which it was occupied.
    runs: Vec<u64>,
    /// Every tile that has cells, now or one step ago, and some that no longer do.
    occupied: Vec<Tile>,
    /// [`ITSELF`] for a tile that is not listed as occupied, so that a step reports its change.
    vacancy: Vec<Directions>,
    /// It may have repeats while any tiles are disturbed.
    awake: Vec<Tile>,
    /// For each tile, its last place among the watchers.
    places: Vec<u32>,
    /// Tiles whose cells did not come from the last step, with those that can see them.
    disturbed: Vec<(Tile, Directions)>,
    changes: Changes,
    spare: Vec<Tile>,
    stride: u64,
    run: u64,
    pub(super) generation: u64,
    /// The tile steps of this run.
    pub(super) work: u64,
    /// How many tiles have been occupied in this run.
    pub(super) territory: usize,
}

impl Field {
    pub(super) fn new(rule: &LifeRule) -> Self {
        Self {
            rule: rule.clone(),
            backend: Backend::chosen(),
            tiles: Tiles::new(1, Topology::UNBOUNDED, usize::MAX),
            runs: vec![0],
            occupied: Vec::new(),
            awake: Vec::new(),
            vacancy: vec![ITSELF],
            places: vec![0],
            disturbed: Vec::new(),
            changes: Changes::default(),
            spare: Vec::new(),
            stride: STRIDE,
            run: 1,
            generation: 0,
            work: 0,
            territory: 0,
        }
    }

    /// Begins a new run with these cells.
    pub(super) fn start(&mut self, cells: impl Iterator<Item = Cell>) -> Result<()> {
        if self.tiles.links.len() > MAX_KEPT_TILES {
            *self = Self::new(&self.rule);
        }
        while let Some(tile) = self.occupied.pop() {
            self.erase(tile);
        }
        self.awake.clear();
        self.disturbed.clear();
        (self.run, self.stride) = (self.run + 1, STRIDE);
        (self.generation, self.work, self.territory) = (0, 0, 0);
        self.paint(cells)
    }

    /// Adds live cells.
    pub(super) fn paint(&mut self, cells: impl Iterator<Item = Cell>) -> Result<()> {
        let (mut tile, mut corner) = (NO_TILE, (0, 0));
        let mut painted = Vec::new();
        for (x, y) in cells {
            let is_inside = |at: i32, start: i32| (at.wrapping_sub(start) as u32) < SIDE as u32;
            if tile == NO_TILE || !(is_inside(x, corner.0) & is_inside(y, corner.1)) {
                tile = self.tiles.at_or_add(place_of(x.into(), y.into()))?;
                self.occupy(tile)?;
                painted.push(tile);
                corner = self.corner(tile);
            }
            let (column, row) =
                ((x - corner.0) as usize + MARGIN, (y - corner.1) as usize + MARGIN);
            block::or_row(
                &mut self.tiles.present.as_chunks_mut().0[tile as usize],
                row,
                1 << column,
            );
        }
        painted.sort_unstable();
        painted.dedup();
        painted.into_iter().for_each(|tile| self.disturb(tile));
        Ok(())
    }

    /// Runs for [`STRIDE`] generations.
    #[inline]
    pub(super) fn stride(&mut self) -> Result<()> {
        self.prepare(STRIDE);
        self.disturbed.clear();
        self.step_tiles(Past::OneStepAgo)
    }

    /// Runs for one generation.
    pub(super) fn step(&mut self) -> Result<()> {
        self.prepare(1);
        self.step_tiles(Past::TwoStepsAgo)?;
        // These were compared with cells that are not their past, so they run once more.
        if !self.disturbed.is_empty() {
            while let Some((tile, directions)) = self.disturbed.pop() {
                self.wake(tile, directions);
            }
            self.drop_repeats();
        }
        Ok(())
    }

    #[inline]
    fn prepare(&mut self, stride: u64) {
        if stride != self.stride {
            self.stride = stride;
            (0..self.occupied.len()).for_each(|at| self.disturb(self.occupied[at]));
        }
        if !self.disturbed.is_empty() {
            self.drop_repeats();
        }
    }

    #[inline]
    fn step_tiles(&mut self, past: Past) -> Result<()> {
        let step = TileStep {
            from: self.tiles.present.as_chunks().0,
            to: self.tiles.previous.as_chunks_mut().0,
            first: 0,
            links: &self.tiles.links,
            unready: &self.vacancy,
            awake: &self.awake,
            changes: &mut self.changes,
            past,
            generations: self.stride as usize,
            planes: 1,
            states: 2,
        };
        step.apply(self.backend, self.rule.program());
        std::mem::swap(&mut self.tiles.present, &mut self.tiles.previous);
        self.generation += self.stride;
        self.work += self.awake.len() as u64;
        distinct(self.changes.watchers(), &mut self.places, &mut self.awake);
        for at in 0..self.changes.frontier.len() {
            self.occupy(self.changes.frontier[at].0)
                .inspect_err(|_| self.changes.frontier.clear())?;
        }
        self.changes.frontier.clear();
        Ok(())
    }

    fn drop_repeats(&mut self) {
        std::mem::swap(&mut self.awake, &mut self.spare);
        distinct(&mut self.spare, &mut self.places, &mut self.awake);
    }

    /// Whether the cells are sure to repeat every stride, or every two single generations.
    pub(super) fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    pub(super) fn awake(&self) -> &[Tile] {
        &self.awake
    }

    /// A step and a paint only ever add to the end of this.
    pub(super) fn occupied(&self) -> &[Tile] {
        &self.occupied
    }

    /// One more than the highest index of a tile.
    pub(super) fn tile_count(&self) -> usize {
        self.tiles.links.len()
    }

    pub(super) fn links(&self, tile: Tile) -> &Links {
        &self.tiles.links[tile as usize]
    }

    pub(super) fn block(&self, tile: Tile) -> &Block {
        &self.tiles.present.as_chunks().0[tile as usize]
    }

    pub(super) fn block_before(&self, tile: Tile) -> &Block {
        &self.tiles.previous.as_chunks().0[tile as usize]
    }

    /// The first of the tile's own cells.
    pub(super) fn corner(&self, tile: Tile) -> Cell {
        let (x, y) = self.tiles.places[tile as usize];
        (x as i32 * SIDE as i32, y as i32 * SIDE as i32)
    }

    pub(super) fn area(&self, tile: Tile) -> Area {
        Area::new(self.corner(tile), (SIDE, SIDE))
    }

    pub(super) fn list_cells(&self, tile: Tile, cells: &mut Vec<Cell>) {
        let (left, top) = self.corner(tile);
        let (left, top) = (left - MARGIN as i32, top - MARGIN as i32);
        let words = self.block(tile);
        let has_cells = (0..block::WORDS).fold(0, |all, at| all | u32::from(words[at] != 0) << at);
        for at in block::ones(has_cells) {
            let mut word = words[at];
            while word != 0 {
                let bit = word.trailing_zeros() as i32;
                cells.push((left + bit % 32, top + 2 * at as i32 + bit / 32));
                word &= word - 1;
            }
        }
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.occupied.iter().for_each(|&tile| self.list_cells(tile, &mut cells));
        cells
    }

    /// Counts the cells, and forgets the tiles that they have left.
    pub(super) fn population(&mut self) -> u64 {
        let Self { tiles, occupied, vacancy, .. } = self;
        let (now, before): (&[Block], &[Block]) =
            (tiles.present.as_chunks().0, tiles.previous.as_chunks().0);
        widest(
            occupied,
            #[inline(always)]
            |occupied| {
                let (mut population, mut kept) = (0, 0);
                for at in 0..occupied.len() {
                    let tile = occupied[at] as usize;
                    let count = block::population(&now[tile]);
                    population += u64::from(count);
                    let is_occupied = (count != 0) | !block::is_empty(&before[tile]);
                    vacancy[tile] = if is_occupied { 0 } else { ITSELF };
                    occupied[kept] = tile as Tile;
                    kept += usize::from(is_occupied);
                }
                occupied.truncate(kept);
                population
            },
        )
    }

    /// Removes all cells from the occupied tiles whose area `is_chosen`.
    pub(super) fn vacate(&mut self, is_chosen: impl Fn(Area) -> bool) {
        for at in (0..self.occupied.len()).rev() {
            if is_chosen(self.area(self.occupied[at])) {
                let tile = self.occupied.swap_remove(at);
                self.disturb(tile);
                self.erase(tile);
            }
        }
    }

    fn erase(&mut self, tile: Tile) {
        for cells in [&mut self.tiles.present, &mut self.tiles.previous] {
            cells.as_chunks_mut().0[tile as usize] = block::EMPTY;
        }
        self.vacancy[tile as usize] = ITSELF;
    }

    fn disturb(&mut self, tile: Tile) {
        let either = block::zip(self.block(tile), self.block_before(tile), |a, b| a | b);
        if !block::is_empty(&either) {
            let directions = tile::seen_from(&either);
            self.wake(tile, directions);
            self.disturbed.push((tile, directions));
        }
    }

    fn wake(&mut self, tile: Tile, directions: Directions) {
        let links = &self.tiles.links[tile as usize];
        self.awake.extend(block::ones(directions.into()).map(|direction| links[direction]));
    }

    /// Notes that a tile has cells, and sees to it that the tiles which they can reach exist.
    fn occupy(&mut self, tile: Tile) -> Result<()> {
        if self.runs.get(tile as usize).is_none_or(|&run| run == 0) {
            self.surround(tile)?;
        }
        if std::mem::take(&mut self.vacancy[tile as usize]) != 0 {
            self.occupied.push(tile);
        }
        let last_run = std::mem::replace(&mut self.runs[tile as usize], self.run);
        self.territory += usize::from(last_run != self.run);
        Ok(())
    }

    #[cold]
    fn surround(&mut self, tile: Tile) -> Result<()> {
        for direction in block::ones(self.tiles.missing[tile as usize].into()) {
            self.tiles.add_beside(tile, direction)?;
        }
        let (count, more) = (self.tile_count(), self.tile_count() - self.runs.len());
        self.runs.try_reserve(more).and(self.places.try_reserve(more)).map_err(NoRoom::from)?;
        self.runs.resize(count, 0);
        self.places.resize(count, 0);
        self.vacancy.resize(count, ITSELF);
        Ok(())
    }
}

/// Lists each of the tiles once. It takes two passes and no branch, as one that both read and wrote
/// `places` would wait on its own stores, and repeats cannot be predicted.
#[inline]
fn distinct(tiles: &mut [Tile], places: &mut [u32], once: &mut Vec<Tile>) {
    for (&tile, place) in tiles.iter().zip(0..) {
        places[tile as usize] = place;
    }
    let mut kept = 0;
    for place in 0..tiles.len() as u32 {
        let tile = tiles[place as usize];
        tiles[kept] = tile;
        kept += usize::from(places[tile as usize] == place);
    }
    once.clear();
    once.extend_from_slice(&tiles[..kept]);
}
