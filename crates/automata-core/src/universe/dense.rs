//! The engine for bounded grids that stores every cell.

use super::setup::Setup;
use super::simulator::{Cost, SLICE, Simulator, Stride, Task};
use crate::error::{Error, Result};
use crate::kernel::{Shape, block};
use crate::life::{BitRule, StatePlanes, Stepper};
use crate::pattern::patch::{NO_PLANES, toggle_dying};
use crate::pattern::tree::Tree;
use crate::pattern::{Bounds, Patch};

const COST_PER_WORD: Cost = 0.15;
/// Rows up to this wide fill only the narrowest vector, and a word costs this many times more.
const NARROW: (usize, f64) = (128, 8.0);
const COST_PER_STEP: Cost = 20.0;
const COST_PER_SEAM_CELL: Cost = 3.0;
/// A large grid needs this many generations at a time to make use of the cache and of threads,
/// and gets them if they take at most [`LONGEST_SLICE`].
const DEEP_SLICE: Cost = 64.0;
const LONGEST_SLICE: Cost = 50.0 * SLICE;

#[derive(Clone)]
pub(super) struct Dense {
    setup: Setup,
    rule: BitRule,
    cells: StatePlanes,
    /// Where the first cell of `cells` is.
    corner: (i64, i64),
    /// Edges that the kernel cannot join get a ring of cells around the grid. This lists each
    /// with the cell that it shows.
    ring: Vec<[(u32, u32); 2]>,
}

fn needs_ring(setup: &Setup) -> bool {
    setup.topology.wraps() && !setup.topology.is_plain_torus()
}

impl Dense {
    /// The words of a plane, and the cells of the ring, if both sides are finite.
    fn size(setup: &Setup) -> Option<(f64, f64)> {
        let (width, height) = (setup.topology.width()? as f64, setup.topology.height()? as f64);
        let ring = if needs_ring(setup) { 2.0 * (width + height) } else { 0.0 };
        Some(((width / 64.0).ceil() * height, ring))
    }

    fn bytes_for(setup: &Setup) -> Option<f64> {
        Self::size(setup)
            .map(|(words, ring)| 8.0 * words * (setup.planes() + 1) as f64 + 16.0 * ring)
    }

    pub(super) fn refusal(setup: &Setup) -> Option<&'static str> {
        match setup.stepper {
            Stepper::Bits(_) if Self::size(setup).is_some() => None,
            Stepper::Bits(_) => Some("a bounded grid, such as B3/S23:P512,512 or B3/S23:T512,512"),
            Stepper::Bytes(_) => Some("a Life-like or a Generations rule"),
        }
    }

    /// The cost of a generation, if the engine runs the rule, and the grid fits the memory.
    pub(super) fn rate(setup: &Setup) -> Option<Cost> {
        let Stepper::Bits(rule) = &setup.stepper else { return None };
        let (words, ring) = Self::size(setup)
            .filter(|_| Self::bytes_for(setup) <= Some(setup.memory_limit as f64))?;
        let narrowness = if setup.topology.width()? <= NARROW.0 { NARROW.1 } else { 1.0 };
        Some(
            COST_PER_STEP
                + words * COST_PER_WORD * narrowness * rule.cost()
                + ring * COST_PER_SEAM_CELL,
        )
    }

    pub(super) fn new(setup: &Setup, rule: &BitRule) -> Result<Self> {
        Self::rate(setup).ok_or(Error::MemoryCap)?;
        let grid = setup.topology.bounds();
        let margin = i64::from(needs_ring(setup));
        let corner = (grid.left - margin, grid.top - margin);
        let [width, height] =
            [grid.width(), grid.height()].map(|side| side as usize + 2 * margin as usize);
        let cells = StatePlanes::new(
            Shape { width, height, torus: setup.topology.is_plain_torus() },
            setup.states,
        )?;

        let mut ring = Vec::new();
        if needs_ring(setup) {
            ring.try_reserve_exact(2 * (width + height)).map_err(crate::error::NoRoom::from)?;
            let across =
                (corner.0..=grid.right + 1).flat_map(|x| [(x, corner.1), (x, grid.bottom + 1)]);
            let down = (grid.top..=grid.bottom).flat_map(|y| [(corner.0, y), (grid.right + 1, y)]);
            let local = |(x, y): (i64, i64)| ((x - corner.0) as u32, (y - corner.1) as u32);
            ring.extend(across.chain(down).map(|at| [at, setup.topology.source(at)].map(local)));
        }
        Ok(Self { setup: setup.clone(), rule: rule.clone(), cells, corner, ring })
    }

    fn step_with_ring(&mut self, is_odd: bool) {
        let live = &mut self.cells.planes[0];
        for &[(x, y), (from_x, from_y)] in &self.ring {
            live.set(
                x as usize,
                y as usize,
                live.get(from_x as usize, from_y as usize) == Some(true),
            );
        }
        self.cells.advance(self.rule.program(is_odd), 1);
        for plane in &mut self.cells.planes {
            plane.clear_rim();
        }
    }
}

impl Simulator for Dense {
    fn paint(&mut self, cells: &Tree, kill: bool) -> Result<()> {
        let mut planes = NO_PLANES;
        cells.try_patches(Bounds::EVERYWHERE, |patch| {
            let planes = &mut planes[..patch.planes.len()];
            if !kill {
                planes.copy_from_slice(patch.planes);
                toggle_dying(planes);
            }
            let (left, top) = (patch.left - self.corner.0, patch.top - self.corner.1);
            for (grid, plane) in self.cells.planes.iter_mut().zip(&*planes) {
                grid.change_block(left, top, &patch.planes[0], plane);
            }
            Ok(())
        })
    }

    fn advance(&mut self, task: Task<'_>) -> Result<Stride> {
        let rate = Self::rate(&self.setup).unwrap_or(SLICE);
        let most = (SLICE / rate).max(DEEP_SLICE.min(LONGEST_SLICE / rate)).max(1.0);
        let generations = task.generations.min(most as u128) as u64;
        if !self.ring.is_empty() {
            (0..generations).for_each(|done| self.step_with_ring(task.is_odd != (done % 2 == 1)));
        } else if self.setup.flashes() {
            for done in 0..generations {
                self.cells.advance(self.rule.program(task.is_odd != (done % 2 == 1)), 1);
            }
        } else {
            self.cells.advance(self.rule.program(false), generations);
        }
        Ok(Stride { generations: generations.into(), cost: rate * generations as Cost })
    }

    fn patches(&self, area: Bounds, visit: &mut dyn FnMut(Patch<'_>)) {
        let Some(area) = area.intersection(self.setup.topology.bounds()) else { return };
        let mut planes = NO_PLANES;
        let planes = &mut planes[..self.cells.planes.len()];
        // On the tree's grid, so that a snapshot need not shift them.
        for top in (area.top & !31..=area.bottom).step_by(block::SIDE) {
            for left in (area.left & !31..=area.right).step_by(block::SIDE) {
                for (plane, grid) in planes.iter_mut().zip(&self.cells.planes) {
                    *plane = grid.block_at(left - self.corner.0, top - self.corner.1);
                }
                toggle_dying(planes);
                if !block::is_empty(&planes[0]) {
                    visit(Patch { left, top, planes });
                }
            }
        }
    }

    fn population(&self) -> u128 {
        self.cells.population().into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let all = self
            .cells
            .planes
            .iter()
            .filter_map(|plane| Bounds::checked(plane.bounds()?).ok())
            .reduce(Bounds::union);
        all.map(|bounds| bounds.moved(self.corner))
    }

    fn bytes(&self) -> usize {
        Self::bytes_for(&self.setup).unwrap_or(0.0) as usize
    }

    fn planes(&self) -> usize {
        self.cells.planes.len()
    }

    fn boxed_clone(&self) -> Box<dyn Simulator> {
        Box::new(self.clone())
    }
}
