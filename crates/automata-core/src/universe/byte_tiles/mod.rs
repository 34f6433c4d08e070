//! The tiled engine for rules that take a byte a cell: tables, and Larger than Life.
//!
//! Like the other, it keeps the present cells and those of the generation before, which the next
//! overwrites. Where nothing within range differs from two generations ago, what is there already
//! is right. So each tile works out only a rectangle around the differences, and an ant costs
//! the same few cells a generation however large its trail.

mod tile;

use std::mem;

use rustc_hash::FxHashMap;

use super::setup::Setup;
use super::simulator::{Cost, SLICE, Simulator, Stride, Task};
use crate::error::{Error, NoRoom, Result};
use crate::kernel::{Backend, Block, SLACK, Scratch, Window, block};
use crate::life::ByteRule;
use crate::pattern::patch::{self, NO_PLANES};
use crate::pattern::tree::Tree;
use crate::pattern::{Bounds, Patch};
use tile::{Geometry, Place, Tile};

const COST_PER_STEP: Cost = 20.0;
const COST_PER_TILE: Cost = 60.0;
/// Turning four leaves from planes into bytes.
const COST_PER_SQUARE_UNPACKED: Cost = 10_000.0;
/// How many cells of a leaf are worked out if it changes at all, as measured on loops and gases.
const CELLS_PER_CHANGING_LEAF: i64 = 24;

#[derive(Clone)]
pub(super) struct ByteTiles {
    setup: Setup,
    rule: ByteRule,
    geometry: Geometry,
    tiles: Vec<Tile>,
    by_place: FxHashMap<Place, usize>,
    /// Which of each tile's two sets of cells is the present one.
    present: usize,
    /// Where tiles differ from two generations ago, if their neighbours have yet to be told.
    news: Vec<(usize, Bounds)>,
    /// The news of the step that is under way, which may have been stopped between two tiles.
    coming_news: Vec<(usize, Bounds)>,
    /// Cells that no step made, so the step after the next must work them out.
    edits: Vec<(usize, Bounds)>,
    /// The tiles that have cells due.
    awake: Vec<usize>,
    /// The work to be done before looking for empty tiles.
    until_sweep: Cost,
    next: Vec<u8>,
    scratch: Scratch,
}

impl ByteTiles {
    pub(super) fn new(setup: &Setup, rule: &ByteRule) -> Self {
        let geometry = Geometry::new(rule.range(), setup.topology.bounds());
        Self {
            setup: setup.clone(),
            rule: rule.clone(),
            geometry,
            tiles: Vec::new(),
            by_place: FxHashMap::default(),
            present: 0,
            news: Vec::new(),
            coming_news: Vec::new(),
            edits: Vec::new(),
            awake: Vec::new(),
            until_sweep: 0.0,
            next: vec![0; geometry.area() + SLACK],
            scratch: Scratch::default(),
        }
    }

    /// The cost of a generation, if the cells of this many leaves are changing.
    pub(super) fn rate(rule: &ByteRule, leaves: f64) -> Cost {
        let side = CELLS_PER_CHANGING_LEAF as usize;
        COST_PER_STEP + leaves * (COST_PER_TILE + rule.cost(side, side))
    }

    pub(super) fn bytes_per_leaf(rule: &ByteRule) -> f64 {
        Geometry::new(rule.range(), Bounds::EVERYWHERE).bytes() as f64
    }

    /// How many of four leaves would keep their tiles awake, and what it cost to find out.
    pub(super) fn changing_leaves(rule: &ByteRule, quarters: [&[Block]; 4]) -> (u32, Cost) {
        const SIDE: usize = 2 * block::SIDE;
        let mut generations = [[0; SIDE * SIDE + SLACK]; 3];
        for (at, states) in generations[0][..SIDE * SIDE].as_chunks_mut().0.iter_mut().enumerate() {
            let (x, y) = (at * 8 % SIDE, at * 8 / SIDE);
            let planes = quarters[y / block::SIDE * 2 + x / block::SIDE];
            *states = patch::eight(planes, x % block::SIDE, y % block::SIDE).to_le_bytes();
        }
        for done in 0..2 {
            let [cells, next] =
                generations.get_disjoint_mut([done, done + 1]).expect("they differ");
            let side = SIDE - 2 * (done + 1);
            let window =
                Window { cells, stride: SIDE, width: side, height: side, is_odd_cell: false };
            rule.step(Backend::chosen(), done == 1, window, next, &mut Scratch::default());
        }
        // Each step has moved the cells up and to the left by one.
        let differs = |quarter: usize| {
            let [left, top] = [quarter % 2, quarter / 2].map(|far| far * (block::SIDE - 2));
            (top..top + block::SIDE - 2).any(|y| {
                let (before, after) = ((y + 2) * SIDE + left + 2, y * SIDE + left);
                generations[0][before..][..block::SIDE - 2]
                    != generations[2][after..][..block::SIDE - 2]
            })
        };
        (
            (0..4).filter(|&quarter| differs(quarter)).count() as u32,
            COST_PER_SQUARE_UNPACKED + 2.0 * rule.cost(SIDE, SIDE),
        )
    }

    fn tile_at(&mut self, place: Place) -> Result<usize> {
        if let Some(&tile) = self.by_place.get(&place) {
            return Ok(tile);
        }
        if self.bytes() + self.geometry.bytes() > self.setup.memory_limit {
            return Err(Error::MemoryCap);
        }
        self.tiles.try_reserve(1).and(self.by_place.try_reserve(1)).map_err(NoRoom::from)?;
        self.tiles.push(Tile::new(self.geometry, place)?);
        self.by_place.insert(place, self.tiles.len() - 1);
        Ok(self.tiles.len() - 1)
    }

    #[inline]
    fn wake(&mut self, tile: usize, cells: Bounds) {
        let due = &mut self.tiles[tile].due;
        if due.replace(due.map_or(cells, |due| due.union(cells))).is_none() {
            self.awake.push(tile);
        }
    }

    /// Shows changed cells, moved by `offset`, to each tile that has them within range, and wakes
    /// it. It does no harm to do this twice.
    fn show(&mut self, from: usize, cells: Bounds, offset: (i64, i64)) -> Result<()> {
        let (range, grid) = (self.geometry.range, self.setup.topology.bounds());
        let shown = cells.moved(offset);
        let Some(reach) = shown.grown(range).intersection(grid) else { return Ok(()) };
        for place in self.geometry.places_under(reach) {
            let to = if place == self.tiles[from].place { from } else { self.tile_at(place)? };
            let own = self.tiles[to].own;
            if let Some(part) =
                shown.intersection(own.grown(range)).filter(|_| (to, offset) != (from, (0, 0)))
            {
                Tile::copy(&mut self.tiles, self.present, (from, to), part, offset);
            }
            self.wake(to, reach.intersection(own).expect("the tile is under it"));
        }
        Ok(())
    }

    /// Passes on the news, across the seams of a bounded grid too.
    fn spread_news(&mut self) -> Result<()> {
        let (topology, range) = (self.setup.topology, self.geometry.range);
        let grid = topology.bounds();
        while let Some(&(tile, cells)) = self.news.last() {
            let reach = cells.grown(range);
            if self.tiles[tile].own.holds(reach) {
                self.wake(tile, reach);
            } else {
                self.show(tile, cells, (0, 0))?;
            }
            if topology.is_plain_torus() && !grid.holds(reach) {
                let laps = |side: Option<usize>| {
                    side.map_or([0; 3], |side| [-1, 0, 1].map(|lap| lap * side as i64))
                };
                let [across, down] = [topology.width(), topology.height()].map(laps);
                for offset in down.into_iter().flat_map(|dy| across.map(|dx| (dx, dy))) {
                    self.show(tile, cells, offset)?;
                }
            } else if topology.wraps() && !grid.holds(reach) {
                let is_on_edge =
                    |&(x, y): &(i64, i64)| !grid.holds(Bounds::of_cell((x, y)).grown(1));
                let all = (cells.top..=cells.bottom)
                    .flat_map(|y| (cells.left..=cells.right).map(move |x| (x, y)));
                for cell in all.filter(is_on_edge) {
                    for (x, y) in topology.images(cell) {
                        self.show(tile, Bounds::of_cell(cell), (x - cell.0, y - cell.1))?;
                    }
                }
            }
            self.news.pop();
        }
        Ok(())
    }

    /// Works out a generation, and says whether `task` let it finish. At a wide range one
    /// generation takes seconds. If it is stopped, the present cells are as they were, and the next
    /// call goes on with the tiles that are still awake.
    fn step(&mut self, backend: Backend, task: &mut Task<'_>, done: &mut Stride) -> bool {
        let is_odd = task.is_odd != (done.generations % 2 == 1);
        let mut next_question = done.cost + SLICE;
        done.cost += COST_PER_STEP;
        for turn in 0..self.awake.len() {
            if done.cost > next_question {
                if !(task.may_go_on)(done.cost) {
                    self.awake.drain(..turn);
                    return false;
                }
                next_question = done.cost + SLICE;
            }
            let at = self.awake[turn];
            let tile = &mut self.tiles[at];
            let due = tile.due.take().expect("it is awake");
            let window = tile.window(self.present, due);
            let cost = COST_PER_TILE + self.rule.cost(window.width, window.height);
            (done.cost, self.until_sweep) = (done.cost + cost, self.until_sweep - cost);
            self.rule.step(backend, is_odd, window, &mut self.next, &mut self.scratch);
            self.coming_news.extend(
                tile.replace(backend, 1 - self.present, due, &self.next).map(|cells| (at, cells)),
            );
        }
        self.awake.clear();
        mem::swap(&mut self.news, &mut self.coming_news);
        self.present = 1 - self.present;
        for (tile, cells) in mem::take(&mut self.edits) {
            self.wake(tile, cells);
        }
        done.generations += 1;
        true
    }

    /// Frees the tiles that are asleep and hold nothing. There must be no news or edits.
    fn sweep(&mut self) {
        self.tiles.retain(|tile| tile.due.is_some() || !tile.is_empty());
        self.by_place = self.tiles.iter().enumerate().map(|(at, tile)| (tile.place, at)).collect();
        self.awake = (0..self.tiles.len()).filter(|&at| self.tiles[at].due.is_some()).collect();
        // A look at a tile costs at most its bytes, and mostly ends at its first cell.
        self.until_sweep = 4.0 * self.bytes() as Cost + SLICE / 8.0;
    }
}

impl Simulator for ByteTiles {
    fn paint(&mut self, cells: &Tree, kill: bool) -> Result<()> {
        if !kill {
            if cells.leaf_count() as f64 * size_of::<Block>() as f64
                > self.setup.memory_limit as f64
            {
                return Err(Error::MemoryCap);
            }
            cells.try_patches(Bounds::EVERYWHERE, |patch| {
                self.geometry
                    .places_under(patch.bounds())
                    .try_for_each(|place| self.tile_at(place).map(drop))
            })?;
        }
        cells.try_patches(Bounds::EVERYWHERE, |patch| {
            for place in self.geometry.places_under(patch.bounds()) {
                let Some(&tile) = self.by_place.get(&place) else { continue };
                let painted = self.tiles[tile].paint(self.present, patch, kill);
                self.news.push((tile, painted));
                self.edits.push((tile, painted));
            }
            Ok(())
        })
    }

    fn advance(&mut self, mut task: Task<'_>) -> Result<Stride> {
        let (backend, mut done) = (Backend::chosen(), Stride::default());
        while done.generations < task.generations && done.cost < SLICE {
            if let Err(error) = self.spread_news() {
                return if done.generations == 0 { Err(error) } else { Ok(done) };
            }
            let to_go = task.generations - done.generations;
            if self.awake.is_empty() && self.edits.is_empty() && to_go >= 2 {
                done.generations += to_go - to_go % 2;
                continue;
            }
            if self.until_sweep < 0.0 && self.edits.is_empty() && self.coming_news.is_empty() {
                self.sweep();
            }
            if !self.step(backend, &mut task, &mut done) {
                break;
            }
        }
        Ok(done)
    }

    fn patches(&self, area: Bounds, visit: &mut dyn FnMut(Patch<'_>)) {
        let planes = &mut { NO_PLANES }[..self.planes()];
        let mut show = |tile: &Tile| tile.patches(self.present, area, planes, visit);
        if self.geometry.count_under(area) < self.tiles.len() as u128 {
            let tiles =
                self.geometry.places_under(area).filter_map(|place| self.by_place.get(&place));
            tiles.for_each(|&tile| show(&self.tiles[tile]));
        } else {
            self.tiles.iter().for_each(show);
        }
    }

    fn population(&self) -> u128 {
        self.tiles.iter().map(|tile| tile.population(self.present) as u128).sum()
    }

    fn bytes(&self) -> usize {
        self.tiles.len() * self.geometry.bytes()
    }

    fn planes(&self) -> usize {
        self.setup.planes()
    }

    fn boxed_clone(&self) -> Box<dyn Simulator> {
        Box::new(self.clone())
    }
}
