//! The tiled engine for rules that take a byte a cell: tables, and Larger than Life.
//!
//! Like the other, it keeps the present cells and those of the generation before, which the next
//! overwrites. Where nothing within range differs from two generations ago, what is there already
//! is right. So each tile works out only a rectangle around the differences, and an ant costs
//! the same few cells a generation however large its trail.

mod news;
mod share;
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
use crate::threads;
use news::{Mail, Messenger, News};
use share::Share;
use tile::{Geometry, Place, Tile};

const COST_PER_STEP: Cost = 20.0;
const COST_PER_TILE: Cost = 60.0;
/// Turning four leaves from planes into bytes.
const COST_PER_SQUARE_UNPACKED: Cost = 10_000.0;
/// How many cells of a leaf are worked out if it changes at all, as measured on loops and gases.
const CELLS_PER_CHANGING_LEAF: i64 = 24;
/// Less of a generation than this is done before another thread has heard of it.
const MIN_COST_PER_THREAD: Cost = 10_000.0;
/// Sharing out sorts the tiles, so it is not done for each generation.
const STEPS_PER_SHARING: u32 = 16;

#[derive(Clone)]
pub(super) struct ByteTiles {
    setup: Setup,
    rule: ByteRule,
    geometry: Geometry,
    tiles: Vec<Tile>,
    by_place: FxHashMap<Place, usize>,
    /// Which of each tile's two sets of cells is the present one.
    present: usize,
    /// At least one, in order.
    shares: Vec<Share>,
    steps_to_sharing: u32,
    /// News that is left to pass on before the next step, because it needs a new tile or is of an edit.
    news: Vec<News>,
    /// That of each share, while all of them read it.
    mails: Vec<Mail>,
    /// Cells that no step made, so the step after the next must work them out.
    edits: Vec<News>,
    /// Tiles that have cells due, and that their share has yet to hear of.
    woken: Vec<usize>,
    /// The work so far on the generation that is under way, and on the one before.
    cost: Cost,
    last_cost: Cost,
    /// The work to be done before looking for empty tiles.
    until_sweep: Cost,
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
            shares: vec![Share::default()],
            steps_to_sharing: 0,
            news: Vec::new(),
            mails: Vec::new(),
            edits: Vec::new(),
            woken: Vec::new(),
            cost: 0.0,
            last_cost: 0.0,
            until_sweep: 0.0,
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

    /// Passes on the news that is left, and gives each share all of its tiles that are awake.
    fn prepare(&mut self) -> Result<()> {
        while let Some(&news) = self.news.last() {
            let Self { ref geometry, ref by_place, ref mut tiles, present: set, .. } = *self;
            let (messenger, mut mail) = (
                Messenger { geometry, topology: &self.setup.topology, by_place, set },
                Mail::default(),
            );
            match messenger.post(&tiles[news.0], news, &mut mail) {
                Ok(()) => {
                    mail.deliver(set, 0, tiles, &mut self.woken);
                    self.news.pop();
                }
                Err(place) => _ = self.tile_at(place)?,
            }
        }
        let is_under_way = self.cost > 0.0;
        if self.until_sweep < 0.0 && self.edits.is_empty() && !is_under_way {
            self.sweep();
        }
        while let Some(tile) = self.woken.pop() {
            let later = self.shares.partition_point(|share| share.first <= tile);
            self.shares[later - 1].awake.push(tile);
        }
        if self.steps_to_sharing == 0 && !is_under_way {
            self.steps_to_sharing = STEPS_PER_SHARING;
            let count = match self.last_cost / MIN_COST_PER_THREAD {
                // Asking for the number of threads would start them.
                ..2.0 => 1,
                most => threads::count().min(most as usize),
            };
            if count.max(self.shares.len()) > 1 {
                share::share_out(&mut self.shares, count, &self.tiles, &self.rule);
            }
        }
        Ok(())
    }

    /// Works on a generation, and returns its cost if that has finished it.
    fn step(&mut self, is_odd: bool) -> Option<Cost> {
        let Self { shares, tiles, rule, geometry, by_place, mails, .. } = self;
        let set = 1 - self.present;
        let messenger = &Messenger { geometry, topology: &self.setup.topology, by_place, set };
        share::for_each(shares, tiles, &|share, tiles| share.step(tiles, rule, is_odd, messenger));
        self.cost += COST_PER_STEP + shares.iter().map(|share| share.cost).sum::<Cost>();
        if shares.iter().any(|share| !share.awake.is_empty()) {
            return None;
        }

        if let [Share { mail, awake, .. }] = &mut shares[..] {
            mail.deliver(set, 0, tiles, awake);
        } else {
            mails.resize_with(shares.len(), Mail::default);
            shares
                .iter_mut()
                .zip(&mut *mails)
                .for_each(|(share, mail)| mem::swap(&mut share.mail, mail));
            share::for_each(shares, tiles, &|share, tiles| {
                mails
                    .iter()
                    .for_each(|mail| mail.deliver(set, share.first, tiles, &mut share.awake));
            });
        }
        for share in shares {
            share.mail.clear();
            if !share.news.is_empty() {
                self.news.append(&mut share.news);
            }
        }
        while let Some((tile, cells)) = self.edits.pop() {
            self.woken.extend(tiles[tile].add_due(cells).then_some(tile));
        }
        (self.present, self.last_cost) = (set, mem::take(&mut self.cost));
        self.until_sweep -= self.last_cost;
        self.steps_to_sharing = self.steps_to_sharing.saturating_sub(1);
        Some(self.last_cost)
    }

    /// Frees the tiles that are asleep and hold nothing. There must be no news or edits.
    fn sweep(&mut self) {
        self.tiles.retain(|tile| tile.due.is_some() || !tile.is_empty());
        self.by_place = self.tiles.iter().enumerate().map(|(at, tile)| (tile.place, at)).collect();
        self.woken = (0..self.tiles.len()).filter(|&at| self.tiles[at].due.is_some()).collect();
        self.shares.truncate(1);
        self.shares[0].awake.clear();
        self.steps_to_sharing = 0;
        // A look at a tile costs at most its bytes, and mostly ends at its first cell.
        self.until_sweep = 4.0 * self.bytes() as Cost + SLICE / 8.0;
    }

    fn run_slice(&mut self, generations: u128, is_odd: bool) -> Result<Stride> {
        let mut done = Stride::default();
        while done.generations < generations && done.cost < SLICE * self.shares.len() as Cost {
            if let Err(error) = self.prepare() {
                return if done.generations == 0 { Err(error) } else { Ok(done) };
            }
            let to_go = generations - done.generations;
            let is_asleep = self.shares.iter().all(|share| share.awake.is_empty());
            if is_asleep && self.edits.is_empty() && to_go >= 2 {
                done.generations += to_go - to_go % 2;
                continue;
            }
            let Some(cost) = self.step(is_odd != (done.generations % 2 == 1)) else { break };
            done = Stride { generations: done.generations + 1, cost: done.cost + cost };
        }
        Ok(done)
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

    fn advance(&mut self, Task { generations, is_odd, .. }: Task<'_>) -> Result<Stride> {
        match self.shares.len() {
            1 => self.run_slice(generations, is_odd),
            _ => threads::in_pool(|| self.run_slice(generations, is_odd)),
        }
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
        self.tiles.iter().map(|tile| tile.summary(self.present).0 as u128).sum()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.tiles.iter().filter_map(|tile| tile.summary(self.present).1).reduce(Bounds::union)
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
