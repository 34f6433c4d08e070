//! Running a copy of a universe a generation at a time, until it dies, repeats or keeps growing.
//!
//! Keeping every generation's cells would take too much memory, so Brent's method finds the period:
//! each generation is compared with one marked generation, and the mark moves up at every power of
//! two. Populations and sizes are compared first, and cells only if those agree.

use std::ops::ControlFlow;

use super::Universe;
use super::trend::Trend;
use crate::error::{Error, NoRoom, Result};
use crate::kernel::Rect;
use crate::pattern::Bounds;
use crate::pattern::tree::Tree;

/// A population must follow a trend for this many generations to count.
pub(super) const MIN_STEADY: usize = 256;
/// Up to this many generations cost too little to be worth skipping.
const MIN_SKIP: usize = 1024;

/// Gets the generation that has been reached.
pub(super) type Watch<'a> = dyn FnMut(u128) -> ControlFlow<()> + 'a;

/// A copy of the universe that is run ahead.
#[derive(Clone)]
pub(super) struct Probe {
    pub(super) universe: Universe,
    bounds: Option<Bounds>,
}

impl Probe {
    fn new(universe: &Universe) -> Self {
        Self { universe: universe.clone(), bounds: universe.bounds() }
    }

    pub(super) fn advance(&mut self, generations: usize, watch: &mut Watch<'_>) -> Result<()> {
        self.universe.advance_with(generations as u128, |progress| watch(progress.generation))?;
        self.bounds = self.universe.bounds();
        if watch(self.universe.generation).is_break() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// The top left of the cells, along those axes on which they are free to travel.
    fn anchor(&self) -> (i64, i64) {
        let topology = self.universe.setup.topology;
        let (left, top) = self.bounds.map_or((0, 0), |bounds| (bounds.left, bounds.top));
        (topology.width().map_or(left, |_| 0), topology.height().map_or(top, |_| 0))
    }

    /// A digest of the bounds, less any position that a spaceship may change.
    fn size(&self) -> u64 {
        let (x, y) = self.anchor();
        let Rect { left, top, right, bottom } =
            self.bounds.map(|bounds| bounds.seen_from(x, y)).unwrap_or_default();
        // Under a flashing background, an odd generation cannot repeat an even one.
        let phase = u64::from(self.universe.setup.flashes() && self.universe.generation % 2 == 1);
        [left, top, right, bottom].iter().fold(phase, |digest, &side| {
            (digest ^ side as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
        })
    }

    /// The cells, moved so that the anchor is at the origin.
    fn shape(&self) -> Result<Tree> {
        let (x, y) = self.anchor();
        self.universe.snapshot()?.translated(-i128::from(x), -i128::from(y))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Repeat {
    pub(super) period: usize,
    pub(super) displacement: (i64, i64),
}

/// What was seen first. Times count from the start of the look ahead.
pub(super) enum Outcome {
    Dies {
        at: usize,
    },
    /// The probe is at the first generation that repeats.
    Repeats {
        repeat: Repeat,
        first: usize,
        probe: Box<Probe>,
    },
    Grows(Trend),
    Unknown,
}

/// The generation that later ones are compared with.
struct Mark {
    time: usize,
    anchor: (i64, i64),
    shape: Tree,
}

pub(super) struct Lookahead<'a> {
    start: &'a Universe,
    probe: Probe,
    /// For each generation so far. A generation shares both with every one that repeats it.
    pub(super) populations: Vec<u64>,
    sizes: Vec<u64>,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(start: &'a Universe) -> Self {
        let probe = Probe::new(start);
        Self {
            start,
            populations: vec![start.population() as u64],
            sizes: vec![probe.size()],
            probe,
        }
    }

    /// What happens within `limit` generations.
    pub(super) fn run(&mut self, limit: usize, watch: &mut Watch<'_>) -> Result<Outcome> {
        let mut mark = self.mark()?;
        while self.now() < limit && self.probe.bounds.is_some() {
            if let Some(repeat) = self.step(&mark, watch)? {
                return self.trace_back(repeat, watch);
            }
            if self.now().is_power_of_two() {
                if let Some(trend) = self.lasting_growth(limit, watch)? {
                    return Ok(Outcome::Grows(trend));
                }
                mark = self.mark()?;
            }
        }
        if self.probe.bounds.is_none() {
            return Ok(Outcome::Dies { at: self.now() });
        }

        // Brent's method sees a cycle late, so one may have closed unseen. If so, this generation
        // repeats an earlier one that looks like it, and will come again within as long.
        let lookalike = (0..limit).find(|&time| self.are_alike(time, limit));
        if let Some(earliest) = lookalike {
            let mark = self.mark()?;
            for _ in earliest..limit {
                let Some(repeat) = self.step(&mark, watch)? else { continue };
                match self.trace_back(repeat, watch)? {
                    Outcome::Repeats { first, .. } if first + repeat.period > limit => break,
                    in_time => return Ok(in_time),
                }
            }
            self.populations.truncate(limit + 1);
        }
        Ok(self.growth().map_or(Outcome::Unknown, Outcome::Grows))
    }

    fn now(&self) -> usize {
        self.populations.len() - 1
    }

    fn are_alike(&self, one: usize, other: usize) -> bool {
        self.populations[one] == self.populations[other] && self.sizes[one] == self.sizes[other]
    }

    fn mark(&self) -> Result<Mark> {
        Ok(Mark { time: self.now(), anchor: self.probe.anchor(), shape: self.probe.shape()? })
    }

    /// Runs one generation, and says whether it repeats the marked one.
    fn step(&mut self, mark: &Mark, watch: &mut Watch<'_>) -> Result<Option<Repeat>> {
        if 2 * size_of_val(&*self.sizes) > self.start.setup.memory_limit {
            return Err(Error::MemoryCap);
        }
        self.probe.advance(1, watch)?;
        let population = self.probe.universe.population() as u64;
        for (history, value) in
            [(&mut self.populations, population), (&mut self.sizes, self.probe.size())]
        {
            history.try_reserve(1).map_err(NoRoom::from)?;
            history.push(value);
        }
        let repeats =
            self.are_alike(mark.time, self.now()) && mark.shape.same_cells(&self.probe.shape()?);
        let (x, y) = self.probe.anchor();
        Ok(repeats.then(|| Repeat {
            period: self.now() - mark.time,
            displacement: (x - mark.anchor.0, y - mark.anchor.1),
        }))
    }

    /// Finds when the cells first are what they will be a period later.
    fn trace_back(&self, repeat: Repeat, watch: &mut Watch<'_>) -> Result<Outcome> {
        let starts =
            [&self.populations, &self.sizes].map(|each| start_of_cycle(each, repeat.period));
        let mut first = starts[0].max(starts[1]);
        let mut early = Probe::new(self.start);
        early.advance(first, watch)?;
        let mut late = early.clone();
        late.advance(repeat.period, watch)?;
        while !early.shape()?.same_cells(&late.shape()?) {
            early.advance(1, watch)?;
            late.advance(1, watch)?;
            first += 1;
        }
        Ok(Outcome::Repeats { repeat, first, probe: Box::new(early) })
    }

    fn growth(&self) -> Option<Trend> {
        let topology = self.start.setup.topology;
        let has_room = topology.width().is_none() || topology.height().is_none();
        Trend::of(&self.populations, MIN_STEADY).filter(|trend| has_room && trend.total_gain > 0)
    }

    /// The growth so far, if it still holds at `limit`.
    ///
    /// A generation at a time, a gun costs the square of its age. So the rest is run in leaps that
    /// double, which HashLife makes quick, and the population after each must be as forecast.
    fn lasting_growth(&self, limit: usize, watch: &mut Watch<'_>) -> Result<Option<Trend>> {
        let Some(trend) = (self.now() >= MIN_SKIP).then(|| self.growth()).flatten() else {
            return Ok(None);
        };
        let (mut scout, mut time) = (self.probe.clone(), self.now());
        while time < limit {
            let leap = time.min(limit - time);
            scout.advance(leap, watch)?;
            time += leap;
            if scout.universe.population() as i128 != trend.forecast(&self.populations, time) {
                return Ok(None);
            }
        }
        Ok(Some(trend))
    }
}

/// The first index from which the series has this period, to its end.
pub(super) fn start_of_cycle(series: &[u64], period: usize) -> usize {
    let mut pairs = series.iter().zip(series.get(period..).unwrap_or_default());
    pairs.rposition(|(early, late)| early != late).map_or(0, |last_change| last_change + 1)
}
