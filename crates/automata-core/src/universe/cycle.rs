//! Skipping the rest of a long run once its cells repeat, by Brent's method, on any engine.

use super::simulator::{Cost, Simulator, Stride};
use crate::pattern::tree::Tree;

/// Looks are one of these many generations apart. A period shows when it divides the time since
/// the mark, so each has many divisors; and each is even, for a background that flashes.
const INTERVALS: [u128; 9] = [4, 12, 24, 120, 840, 5040, 55_440, 720_720, 12_252_240];
/// The least that a look costs. Beyond that, it costs about as much as the engine has bytes.
const COST_PER_LOOK: Cost = 3000.0;
/// Between two looks, the engine works for this many times as long as a look could take.
const WORK_PER_LOOK: f64 = 8.0;
/// A mark is a copy of the cells, which is worth making only with this many looks to come.
const MIN_LOOKS: u128 = 16;

#[derive(Default)]
pub(super) struct CycleFinder {
    mark: Option<Mark>,
    /// The work since the mark was made, or since the start.
    cost: Cost,
    generations: u128,
    /// How many marks there have been. Each is kept for twice as many looks as the one before.
    marks: u32,
}

/// Earlier cells.
struct Mark {
    cells: Tree,
    population: u128,
    interval: u128,
}

impl CycleFinder {
    /// The generations until the next look, which a stride must not pass.
    pub(super) fn leeway(&self) -> u128 {
        let until = |mark: &Mark| mark.interval - self.generations % mark.interval;
        self.mark.as_ref().map_or(u128::MAX, until)
    }

    /// Takes note of a stride, and returns how many of the generations `to_go` are whole cycles.
    pub(super) fn skippable(
        &mut self,
        cells: &dyn Simulator,
        Stride { generations, cost }: Stride,
        to_go: u128,
    ) -> u128 {
        self.generations += generations;
        self.cost += cost;
        if let Some(mark) = &self.mark {
            if generations == 0 || !self.generations.is_multiple_of(mark.interval) {
                return 0;
            }
            let is_same = |cells: Tree| cells.same_cells(&mark.cells);
            if cells.population() == mark.population && cells.snapshot().is_ok_and(is_same) {
                return to_go - to_go % std::mem::take(self).generations;
            }
            if self.generations / mark.interval < MIN_LOOKS << self.marks {
                return 0;
            }
        }
        let work = WORK_PER_LOOK * (COST_PER_LOOK + cells.bytes() as Cost);
        if self.cost >= work {
            let least = (work / self.cost * self.generations as f64) as u128;
            let interval = INTERVALS.into_iter().find(|&interval| interval >= least);
            let mark =
                interval.filter(|interval| to_go / interval >= MIN_LOOKS).and_then(|interval| {
                    Some(Mark {
                        cells: cells.snapshot().ok()?,
                        population: cells.population(),
                        interval,
                    })
                });
            let marks = self.marks + u32::from(self.mark.is_some());
            *self = Self { mark, marks, ..Self::default() };
        }
        0
    }
}
