//! The engine that keeps tiles where there are cells, and steps only those that can change.
//!
//! A tile has two sets of cells: the present ones, and those of the step before, which the next
//! step overwrites. If a step writes what was there already, in the tile and in the nearby parts
//! of its neighbours, then so would every later step, and the tile sleeps. So whatever repeats
//! after two steps costs nothing: periods 1 and 2 always, and 4 and 8 at full stride.

mod agenda;
mod cells;
mod seams;

use super::setup::Setup;
use super::simulator::{Cost, SLICE, Simulator, Stride, Task};
use super::tiles::{NO_TILE, Tiles};
use crate::error::{Error, Result};
use crate::kernel::tile::{self, Directions};
use crate::kernel::{self, Backend, Block, block};
use crate::life::{BitRule, Topology};
use crate::pattern::tree::Tree;
use crate::pattern::{Bounds, Patch};
use crate::threads;
use agenda::Agenda;

const COST_PER_STEP: Cost = 25.0;
const COST_PER_TILE: Cost = 10.0;
const COST_PER_TILE_GENERATION: Cost = 2.0;
const COST_PER_SQUARE_SURVEYED: Cost = 200.0;
/// Measured on soups and on streams of gliders, which wake the tiles around them.
const TILES_PER_CHANGING_LEAF: f64 = 2.4;
/// Joining the edges at a tile, cell by cell, takes as long as stepping this many.
const TILES_PER_RIM_TILE: usize = 8;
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
    agenda: Agenda,
    /// Tiles whose present cells are not what a step made, so the step after the next needs them.
    edited: Vec<u32>,
    /// When to look for empty tiles next: at this many tiles, or at this time.
    sweep_at: (usize, u64),
}

impl Tiled {
    pub(super) fn new(setup: &Setup, rule: &BitRule) -> Self {
        Self {
            setup: setup.clone(),
            rule: rule.clone(),
            tiles: Tiles::new(setup.planes(), setup.topology, setup.memory_limit),
            stride: 0,
            clock: 1,
            agenda: Agenda::new(),
            edited: Vec::new(),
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
            self.agenda.add(&mut self.tiles, neighbour);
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
        self.agenda.clear(&mut self.tiles);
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

    fn step(&mut self, is_odd: bool) {
        self.agenda.step(
            &mut self.tiles,
            self.rule.program(is_odd),
            self.stride,
            self.setup.states,
        );
        self.clock += 1;
        // The step stands. If there is no room for the next one, starting afresh will say so.
        if self.wake_the_rest().is_err() {
            self.stride = 0;
        }
    }

    /// Wakes what a step has not: tiles that are yet to be made, and those that were edited.
    fn wake_the_rest(&mut self) -> Result<()> {
        while let Some((tile, directions)) = self.agenda.pop_frontier() {
            self.wake(tile, directions)?;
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
        self.agenda.share_out_if_due();
        Ok(())
    }

    fn run_slice(&mut self, generations: u128, is_odd: bool) -> Result<Stride> {
        let mut done = Stride::default();
        while done.generations < generations && done.cost < SLICE {
            let to_go = generations - done.generations;
            if let Err(error) = self.prepare(to_go) {
                self.clear_outside();
                self.tiles.free_empty();
                return if done.generations == 0 { Err(error) } else { Ok(done) };
            }
            let (stride, awake) = (self.stride as u128, self.agenda.len());
            if awake == 0 && to_go >= 2 * stride {
                done.generations += to_go - to_go % (2 * stride);
                continue;
            }
            let tiles = awake + TILES_PER_RIM_TILE * self.tiles.rim.len();
            done.cost += Self::step_cost(self.rule.cost(), tiles as f64, self.stride);
            self.step(is_odd != (done.generations % 2 == 1));
            self.clear_outside();
            done.generations += stride;
        }
        Ok(done)
    }
}

impl Simulator for Tiled {
    fn paint(&mut self, cells: &Tree, kill: bool) -> Result<()> {
        if !kill {
            if cells.leaf_count() as f64 * Tiles::bytes_each(self.tiles.planes) as f64 / 4.0
                > self.setup.memory_limit as f64
            {
                return Err(Error::MemoryCap);
            }
            cells.try_patches(Bounds::EVERYWHERE, |patch| self.add_tiles_under(patch))?;
        }
        cells.try_patches(Bounds::EVERYWHERE, |patch| {
            self.paint_patch(patch, kill);
            Ok(())
        })
    }

    fn advance(&mut self, task: Task<'_>) -> Result<Stride> {
        let Task { generations, is_odd, .. } = task;
        match self.agenda.is_shared() {
            true => threads::in_pool(|| self.run_slice(generations, is_odd)),
            false => self.run_slice(generations, is_odd),
        }
    }

    fn patches(&self, area: Bounds, visit: &mut dyn FnMut(Patch<'_>)) {
        self.visit_patches(area, visit);
    }

    fn population(&self) -> u128 {
        self.tiles.population().into()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.bounds_of_cells()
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
