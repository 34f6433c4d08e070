//! The engine for bounded grids that stores every cell.

use super::simulator::{Cost, Laws, SLICE, Simulator, Stride, Task};
use crate::error::{Error, Result};
use crate::kernel::{Shape, block};
use crate::life::StatePlanes;
use crate::pattern::patch::{NO_PLANES, toggle_dying};
use crate::pattern::tree::Tree;
use crate::pattern::{Bounds, Patch};

const COST_PER_WORD: Cost = 0.15;
const COST_PER_SEAM_CELL: Cost = 3.0;
/// A large grid needs this many generations at a time to make use of the cache and of threads,
/// and gets them if they take at most [`LONGEST_SLICE`].
const DEEP_SLICE: Cost = 64.0;
const LONGEST_SLICE: Cost = 50.0 * SLICE;
/// Only a long run on a modest grid is watched for a cycle.
const MIN_SLICES_TO_MARK: u128 = 64;
const MAX_MARKED_BYTES: usize = 1 << 24;

#[derive(Clone)]
pub(super) struct Dense {
    laws: Laws,
    cells: StatePlanes,
    /// Where the first cell of `cells` is.
    corner: (i64, i64),
    /// Edges that the kernel cannot join get a ring of cells around the grid. This lists each
    /// with the cell that it shows.
    ring: Vec<[(u32, u32); 2]>,
    mark: Option<Mark>,
}

/// Earlier cells, by which Brent's method finds that a long run has begun to repeat.
#[derive(Clone)]
struct Mark {
    cells: StatePlanes,
    /// Generations since then, and after how many it is replaced.
    age: u128,
    lifespan: u128,
}

fn needs_ring(laws: &Laws) -> bool {
    laws.topology.wraps() && !laws.topology.is_plain_torus()
}

impl Dense {
    /// The words of a plane, and the cells of the ring, if both sides are finite.
    fn size(laws: &Laws) -> Option<(f64, f64)> {
        let (width, height) = (laws.topology.width()? as f64, laws.topology.height()? as f64);
        let ring = if needs_ring(laws) { 2.0 * (width + height) } else { 0.0 };
        Some(((width / 64.0).ceil() * height, ring))
    }

    fn bytes_for(laws: &Laws) -> Option<f64> {
        Self::size(laws).map(|(words, ring)| 8.0 * words * (laws.planes() + 1) as f64 + 16.0 * ring)
    }

    /// The cost of a generation, if the grid is finite and fits the memory.
    pub(super) fn rate(laws: &Laws) -> Option<Cost> {
        let (words, ring) =
            Self::size(laws).filter(|_| Self::bytes_for(laws) <= Some(laws.memory_limit as f64))?;
        // Rows that are narrower than a vector go a word at a time.
        let narrowness = if laws.topology.width()? <= 192 { 10.0 } else { 1.0 };
        Some(20.0 + words * COST_PER_WORD * narrowness * laws.cost() + ring * COST_PER_SEAM_CELL)
    }

    pub(super) fn new(laws: &Laws) -> Result<Self> {
        if Self::size(laws).is_none() {
            return Err(Error::Unsupported(
                "the dense engine needs a bounded grid, such as B3/S23:P512,512 or B3/S23:T512,512"
                    .to_owned(),
            ));
        }
        Self::rate(laws).ok_or(Error::OutOfMemory)?;
        let grid = laws.topology.bounds();
        let margin = i64::from(needs_ring(laws));
        let corner = (grid.left - margin, grid.top - margin);
        let [width, height] =
            [grid.width(), grid.height()].map(|side| side as usize + 2 * margin as usize);
        let cells = StatePlanes::new(
            Shape { width, height, torus: laws.topology.is_plain_torus() },
            laws.states,
        )?;

        let mut ring = Vec::new();
        if needs_ring(laws) {
            ring.try_reserve_exact(2 * (width + height)).map_err(crate::error::NoRoom::from)?;
            let across =
                (corner.0..=grid.right + 1).flat_map(|x| [(x, corner.1), (x, grid.bottom + 1)]);
            let down = (grid.top..=grid.bottom).flat_map(|y| [(corner.0, y), (grid.right + 1, y)]);
            let local = |(x, y): (i64, i64)| ((x - corner.0) as u32, (y - corner.1) as u32);
            ring.extend(across.chain(down).map(|at| [at, laws.topology.source(at)].map(local)));
        }
        Ok(Self { laws: laws.clone(), cells, corner, ring, mark: None })
    }

    /// How many of `to_go` generations are whole cycles, now that `done` more have been run.
    fn skippable(&mut self, done: u128, to_go: u128) -> u128 {
        let mut lifespan = MIN_SLICES_TO_MARK / 8 * done;
        if let Some(mark) = &mut self.mark {
            mark.age += done;
            if mark.age.is_multiple_of(2) && mark.cells.planes == self.cells.planes {
                return to_go - to_go % std::mem::take(&mut mark.age);
            }
            if mark.age < mark.lifespan {
                return 0;
            }
            lifespan = mark.lifespan.saturating_mul(2);
        }
        self.mark = None;
        if to_go / done >= MIN_SLICES_TO_MARK
            && self.bytes() <= MAX_MARKED_BYTES.min(self.laws.memory_limit / 2)
        {
            self.mark = Some(Mark { cells: self.cells.clone(), age: 0, lifespan });
        }
        0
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
        self.cells.advance(self.laws.rules[usize::from(is_odd)].program(), 1);
        for plane in &mut self.cells.planes {
            plane.clear_rim();
        }
    }
}

impl Simulator for Dense {
    fn paint(&mut self, cells: &Tree, kill: bool) -> Result<()> {
        self.mark = None;
        cells.try_patches(Bounds::EVERYWHERE, |patch| {
            let mut planes = NO_PLANES;
            if !kill {
                planes[..patch.planes.len()].copy_from_slice(patch.planes);
                toggle_dying(&mut planes[..patch.planes.len()]);
            }
            for (grid, plane) in self.cells.planes.iter_mut().zip(&planes) {
                for y in (0..block::SIDE).filter(|&y| block::row(&patch.planes[0], y) != 0) {
                    let row = (patch.top + y as i64 - self.corner.1) as usize;
                    grid.change_run(
                        patch.left - self.corner.0,
                        row,
                        block::row(&patch.planes[0], y),
                        block::row(plane, y),
                    );
                }
            }
            Ok(())
        })
    }

    fn advance(&mut self, task: Task<'_>) -> Result<Stride> {
        let rate = Self::rate(&self.laws).unwrap_or(SLICE);
        let most = (SLICE / rate).max(DEEP_SLICE.min(LONGEST_SLICE / rate)).max(1.0);
        let generations = task.generations.min(most as u128) as u64;
        if !self.ring.is_empty() {
            (0..generations).for_each(|done| self.step_with_ring(task.is_odd != (done % 2 == 1)));
        } else if self.laws.flashes() {
            for done in 0..generations {
                self.cells.advance(
                    self.laws.rules[usize::from(task.is_odd != (done % 2 == 1))].program(),
                    1,
                );
            }
        } else {
            self.cells.advance(self.laws.rules[0].program(), generations);
        }
        let done = u128::from(generations);
        let skipped = self.skippable(done, task.generations - done);
        Ok(Stride { generations: done + skipped, cost: rate * generations as Cost })
    }

    fn patches(&self, area: Bounds, visit: &mut dyn FnMut(Patch<'_>)) {
        let Some(area) = area.clipped(self.laws.topology.bounds().seen_from(0, 0)) else { return };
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

    fn bytes(&self) -> usize {
        Self::bytes_for(&self.laws).unwrap_or(0.0) as usize
    }

    fn boxed_clone(&self) -> Box<dyn Simulator> {
        Box::new(self.clone())
    }
}
