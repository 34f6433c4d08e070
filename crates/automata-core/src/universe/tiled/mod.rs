//! The engine that keeps tiles where there are cells, and steps only those that can change.
//!
//! A tile has two sets of cells: the present ones, and those of the step before, which the next
//! step overwrites. If a step writes what was there already, in the tile and in the nearby parts
//! of its neighbours, then so would every later step, and the tile sleeps. So whatever repeats
//! after two steps costs nothing: periods 1 and 2 always, and 4 and 8 at full stride.

mod cells;
mod seams;
mod tiles;

use std::mem;

use super::setup::Setup;
use super::simulator::{Cost, SLICE, Simulator, Stride, Task};
use crate::error::{Error, Result};
use crate::kernel::tile::{self, Directions, TileStep};
use crate::kernel::{self, Backend, Block, block};
use crate::life::{BitRule, Topology};
use crate::pattern::tree::Tree;
use crate::pattern::{Bounds, Patch};
use tiles::{NO_TILE, Tiles};

const COST_PER_STEP: Cost = 25.0;
const COST_PER_TILE: Cost = 10.0;
const COST_PER_TILE_GENERATION: Cost = 2.0;
const COST_PER_SQUARE_SURVEYED: Cost = 200.0;
/// Measured on soups and on streams of gliders, which wake the tiles around them.
const TILES_PER_CHANGING_LEAF: f64 = 2.4;
/// With this many generations to go, the longest stride makes up for waking every tile.
const LONG_RUN: u128 = 16;

#[derive(Clone)]
pub(super) struct Tiled {
    setup: Setup,
    rule: BitRule,
    tiles: Tiles,
    /// Generations a step. Sleep holds for one stride only; 0 is none, and wakes every tile.
    stride: usize,
    /// Counts the steps, from 1.
    clock: u64,
    /// The tiles for the next step.
    awake: Vec<u32>,
    /// Tiles whose present cells are not what a step made, so the step after the next needs them.
    edited: Vec<u32>,
    /// Buffers for a step.
    stepped: Vec<u32>,
    wanted: Vec<u32>,
    changes: Vec<Directions>,
    /// When to look for empty tiles next: at this many tiles, or at this time.
    sweep_at: (usize, u64),
}

impl Tiled {
    pub(super) fn new(setup: &Setup, rule: &BitRule) -> Self {
        Self {
            setup: setup.clone(),
            rule: rule.clone(),
            tiles: Tiles::new(setup),
            stride: 0,
            clock: 1,
            awake: Vec::new(),
            edited: Vec::new(),
            stepped: Vec::new(),
            wanted: Vec::new(),
            changes: Vec::new(),
            sweep_at: (0, 0),
        }
    }

    /// The cost of a generation, if the cells of this many leaves are all changing.
    pub(super) fn rate(rule: &BitRule, topology: Topology, leaves: f64) -> Cost {
        let stride =
            if rule.flashes() || topology != Topology::UNBOUNDED { 1 } else { tile::MARGIN };
        Self::step_cost(rule.cost(), leaves * TILES_PER_CHANGING_LEAF, stride) / stride as Cost
    }

    pub(super) fn bytes_per_leaf(planes: usize) -> f64 {
        Tiles::PER_LEAF * Tiles::bytes_each(planes) as f64
    }

    /// How many of four leaves would keep their tiles awake, and what it cost to find out.
    pub(super) fn changing_leaves(rule: &BitRule, quarters: [&[Block]; 4]) -> (u32, Cost) {
        if rule.states > 2 {
            // Dying cells are the wake of change, and without them nothing has just died.
            let has_dying = |planes: &&&[Block]| !planes[1..].iter().all(block::is_empty);
            return (quarters.iter().filter(has_dying).count() as u32, COST_PER_SQUARE_SURVEYED);
        }
        let programs = [rule.program(false), rule.program(true)];
        let quarters = quarters.map(|planes| &planes[0]);
        (kernel::changing_leaves(Backend::chosen(), &programs, quarters), COST_PER_SQUARE_SURVEYED)
    }

    fn step_cost(rule_cost: Cost, tiles: f64, stride: usize) -> Cost {
        COST_PER_STEP
            + tiles * (COST_PER_TILE + COST_PER_TILE_GENERATION * stride as Cost * rule_cost)
    }

    fn stride_for(&self, generations: u128) -> usize {
        let divides = |stride: usize| generations.is_multiple_of(stride as u128);
        if self.rule.flashes() || !self.tiles.rim.is_empty() {
            1
        } else if generations >= LONG_RUN {
            tile::MARGIN
        } else if self.stride > 0 && divides(self.stride) {
            self.stride
        } else {
            (1..=tile::MARGIN).rfind(|&stride| divides(stride)).unwrap_or(1)
        }
    }

    /// Wakes the tiles in these directions from `tile`, and makes any that are missing.
    #[inline]
    fn wake(&mut self, tile: u32, directions: Directions) -> Result<()> {
        for direction in block::ones(directions.into()) {
            let mut neighbour = self.tiles.links[tile as usize][direction];
            if neighbour == NO_TILE {
                neighbour = self.tiles.add_beside(tile, direction)?;
            }
            if !mem::replace(&mut self.tiles.is_awake[neighbour as usize], true) {
                self.awake.push(neighbour);
            }
        }
        Ok(())
    }

    /// Notes that a tile's present cells have been changed where these neighbours see them.
    fn note_edit(&mut self, tile: u32, directions: Directions) {
        if self.stride > 0 && directions != 0 {
            self.edited.push(tile);
            if self.edited.len() > self.tiles.links.len() * 4
                || self.wake(tile, directions).is_err()
            {
                self.stride = 0;
            }
        }
    }

    /// Starts afresh, as if every cell had just been put on an empty plane.
    fn wake_all(&mut self, stride: usize) -> Result<()> {
        self.stride = 0;
        self.tiles.is_awake[1..].fill(false);
        self.awake.clear();
        self.edited.clear();
        self.tiles.forget_previous();
        for tile in 1..self.tiles.links.len() as u32 {
            let directions = tile::seen_from(&self.tiles.occupied(tile));
            if directions != 0 {
                self.edited.push(tile);
                self.wake(tile, directions)?;
            }
        }
        self.stride = stride;
        Ok(())
    }

    fn step(&mut self, backend: Backend, is_odd: bool) {
        mem::swap(&mut self.stepped, &mut self.awake);
        self.awake.clear();
        self.changes.resize(self.stepped.len(), 0);
        let (planes, states) = (self.tiles.planes, self.setup.states);
        let (from, to, links) = self.tiles.turn();
        let step = TileStep {
            from,
            to,
            links,
            awake: &self.stepped,
            changes: &mut self.changes,
            generations: self.stride,
            planes,
            states,
        };
        step.apply(backend, self.rule.program(is_odd));
        self.clock += 1;
        // The step stands. If there is no room for the next one, starting afresh will say so.
        if self.wake_changed(backend).is_err() {
            self.stride = 0;
        }
    }

    fn wake_changed(&mut self, backend: Backend) -> Result<()> {
        let (links, is_awake) = (&self.tiles.links[..], &mut self.tiles.is_awake[..]);
        for &tile in &self.stepped {
            is_awake[tile as usize] = false;
        }
        // No branch here depends on the cells, because none could be predicted.
        let wanted =
            tile::list_watchers(backend, links, &self.stepped, &self.changes, &mut self.wanted);
        let mut is_any_missing = false;
        let mut woken = 0;
        for at in 0..wanted.len() {
            let tile = wanted[at];
            is_any_missing |= tile == NO_TILE;
            wanted[woken] = tile;
            woken += usize::from(!mem::replace(&mut is_awake[tile as usize], true));
        }
        self.awake.extend_from_slice(&wanted[..woken]);
        if is_any_missing {
            for at in 0..self.stepped.len() {
                let tile = self.stepped[at];
                let missing = self.changes[at] & self.tiles.missing[tile as usize];
                if missing != 0 {
                    self.wake(tile, missing)?;
                }
            }
        }
        while let Some(tile) = self.edited.pop() {
            self.wake(tile, tile::ITSELF)?;
        }
        Ok(())
    }

    /// Frees empty tiles, seldom enough that looking at all of them costs little.
    fn sweep_if_due(&mut self) {
        if self.tiles.len() >= self.sweep_at.0 || self.clock >= self.sweep_at.1 {
            self.tiles.free_empty();
            let count = self.tiles.len();
            self.sweep_at =
                (count + count / 2 + 64, self.clock + 4 * self.tiles.links.len() as u64);
        }
    }

    /// Gets ready for a step, which then cannot fail.
    fn prepare(&mut self, generations: u128) -> Result<()> {
        let stride = self.stride_for(generations);
        if stride != self.stride {
            self.wake_all(stride)?;
        }
        self.sweep_if_due();
        if self.setup.topology.wraps() {
            self.show_across_seams()?;
        }
        Ok(())
    }
}

impl Simulator for Tiled {
    fn paint(&mut self, cells: &Tree, kill: bool) -> Result<()> {
        if !kill {
            if cells.leaf_count() as f64 * Tiles::bytes_each(self.tiles.planes) as f64 / 4.0
                > self.setup.memory_limit as f64
            {
                return Err(Error::OutOfMemory);
            }
            cells.try_patches(Bounds::EVERYWHERE, |patch| self.add_tiles_under(patch))?;
        }
        cells.try_patches(Bounds::EVERYWHERE, |patch| {
            self.paint_patch(patch, kill);
            Ok(())
        })
    }

    fn advance(&mut self, task: Task<'_>) -> Result<Stride> {
        let (backend, rule_cost) = (Backend::chosen(), self.rule.cost());
        let mut done = Stride::default();
        while done.generations < task.generations && done.cost < SLICE {
            let to_go = task.generations - done.generations;
            if let Err(error) = self.prepare(to_go) {
                self.clear_outside();
                self.tiles.free_empty();
                return if done.generations == 0 { Err(error) } else { Ok(done) };
            }
            let stride = self.stride as u128;
            if self.awake.is_empty() && to_go >= 2 * stride {
                done.generations += to_go - to_go % (2 * stride);
                continue;
            }
            done.cost += Self::step_cost(
                rule_cost,
                (self.awake.len() + 8 * self.tiles.rim.len()) as f64,
                self.stride,
            );
            self.step(backend, task.is_odd != (done.generations % 2 == 1));
            self.clear_outside();
            done.generations += stride;
        }
        Ok(done)
    }

    fn patches(&self, area: Bounds, visit: &mut dyn FnMut(Patch<'_>)) {
        self.visit_patches(area, visit);
    }

    fn population(&self) -> u128 {
        self.tiles.population().into()
    }

    fn bytes(&self) -> usize {
        self.tiles.links.len() * Tiles::bytes_each(self.tiles.planes)
    }

    fn planes(&self) -> usize {
        self.tiles.planes
    }

    fn boxed_clone(&self) -> Box<dyn Simulator> {
        Box::new(self.clone())
    }
}
