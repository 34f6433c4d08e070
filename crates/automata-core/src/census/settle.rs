//! Running cells until they settle, and listing what is left.
//!
//! The population only hints at when to look. Cells count as settled once each cluster has been
//! seen to repeat on its own, and no spaceship's course can meet anything else. Every limit counts
//! work and not time, so the same cells always get the same answer.

use std::ops::ControlFlow;

use super::Watch;
use super::catalogue::{Catalogue, Code, Entry, Stray};
use super::clusters::Clusters;
use super::course::{Area, Course, INFLUENCE};
use super::field::{Field, MAX_KEPT_TILES, STRIDE};
use super::flyers::Flyers;
use crate::error::Result;
use crate::life::LifeRule;
use crate::pattern::apgcode::Cell;
use crate::universe::trend::Trend;

/// Five times the life of the longest-lived 16x16 soup that is known in Life.
pub(super) const DEFAULT_GENERATIONS: u64 = 1 << 18;
/// The generations between two samples of the population, and two searches for ships to lift.
const SAMPLING: u64 = 32;
/// The fewest samples that must follow a trend before the cells are looked at.
const MIN_STEADY_SAMPLES: usize = 6;
/// Growth must last 4,096 generations, as a bare switch engine grows for over a thousand.
const MIN_GROWING_SAMPLES: usize = 128;
/// A cluster that grows is traced for at least this long, to take in all that it still needs.
const MIN_GROWTH_WINDOW: u64 = 512;
/// Cells whose population gives no hint are traced for each of these before they are given up.
const LAST_WINDOWS: [u64; 4] = [32, 64, 256, 4096];

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    /// From `generation` at the latest, every object repeats after `period`.
    Settled { generation: u64, period: u64 },
    /// Something grows linearly, and the rest is periodic.
    Grows,
    /// A limit was met first, at this generation. The last looks at the cells may have gone further.
    Unsettled { generation: u64 },
}

/// When to give up. Each grows with the tiles that the cells begin in.
struct Limits {
    generations: u64,
    work: u64,
    awake: usize,
    territory: usize,
}

impl Limits {
    fn new(generations: u64, field: &mut Field) -> Self {
        // A symmetric soup has up to four times the cells of a plain one, and as much more to do.
        let (cells, tiles) = (field.population().clamp(128, 512), field.territory);
        let patience = generations.div_ceil(DEFAULT_GENERATIONS).max(1);
        Self {
            generations,
            // For a soup: a quarter of a second, a square of 800 cells a side, and 40 MB.
            work: ((cells << 14) + ((tiles as u64) << 17)) * patience,
            awake: (1 << 10) + 16 * tiles,
            territory: ((1 << 15) + 16 * tiles).saturating_mul(patience as usize).min(1 << 21),
        }
    }

    fn are_passed_by(&self, field: &Field) -> bool {
        field.generation >= self.generations
            || field.work > self.work
            || field.awake().len() > self.awake
            || field.territory > self.territory
    }
}

/// All that one thread needs to settle one pattern after another.
pub(super) struct Settler {
    pub(super) catalogue: Catalogue,
    /// What the last run left.
    pub(super) found: Vec<Code>,
    /// Tests turn this off, to compare.
    pub(super) lifts_ships: bool,
    field: Field,
    flyers: Flyers,
    clusters: Clusters,
    samples: Vec<u64>,
    entries: Vec<Entry>,
    courses: Vec<Course>,
}

impl Settler {
    pub(super) fn new(rule: &LifeRule) -> Self {
        Self {
            catalogue: Catalogue::new(rule),
            found: Vec::new(),
            lifts_ships: true,
            field: Field::new(rule),
            flyers: Flyers::default(),
            clusters: Clusters::new(rule.table()),
            samples: Vec::new(),
            entries: Vec::new(),
            courses: Vec::new(),
        }
    }

    /// The generation that the last run reached.
    pub(super) fn generation(&self) -> u64 {
        self.field.generation
    }

    /// Whether its tiles take only a few megabytes.
    pub(super) fn is_small(&self) -> bool {
        self.field.tile_count() <= MAX_KEPT_TILES
    }

    /// The tile steps that the last run took.
    #[cfg(feature = "census")]
    pub(super) fn work(&self) -> u64 {
        self.field.work
    }

    /// Runs the cells, and leaves their objects in `found`. `watch` gets the generation.
    pub(super) fn settle(
        &mut self,
        cells: impl Iterator<Item = Cell>,
        generations: u64,
        watch: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<Fate> {
        self.flyers.clear();
        self.samples.clear();
        self.field.start(cells)?;
        let limits = Limits::new(generations, &mut self.field);
        let (mut next_look, mut failures) = (MIN_STEADY_SAMPLES, 0);
        loop {
            self.run_to_next_sample()?;
            let generation = self.field.generation;
            let watch = &mut || watch(generation);
            if self.field.is_asleep() {
                // The cells repeat every stride, and nearly always every two generations.
                let fate = self.separate(2, false, watch)?;
                let fate = if fate.is_some() { fate } else { self.separate(STRIDE, false, watch)? };
                return Ok(fate.expect("cells that are asleep repeat"));
            }
            self.samples.push(self.field.population() + self.flyers.population());
            let is_last = limits.are_passed_by(&self.field);
            if self.samples.len() >= next_look || is_last {
                next_look = self.samples.len() + 2 + self.samples.len() / 8;
                if let Some(fate) = self.look(&mut failures, watch)? {
                    return Ok(fate);
                }
            }
            if is_last {
                let name = name_of_growth(&self.samples);
                // Objects of many periods have a population that takes too long to repeat.
                let longest = generations.max(SAMPLING);
                let is_tried = |&window: &u64| name == "PATHOLOGICAL" && window <= longest;
                for window in LAST_WINDOWS.into_iter().filter(is_tried) {
                    self.flyers.land_all(&mut self.field)?;
                    if let Some(fate) = self.separate(window, false, watch)? {
                        return Ok(fate);
                    }
                }
                self.found = vec![self.catalogue.code(name)];
                return Ok(Fate::Unsettled { generation });
            }
            watch()?;
        }
    }

    fn run_to_next_sample(&mut self) -> Result<()> {
        for _ in 0..SAMPLING / STRIDE {
            self.flyers.step(&mut self.field)?;
            if self.field.is_asleep() {
                return Ok(());
            }
        }
        if self.lifts_ships {
            self.flyers.lift(&mut self.field, &mut self.catalogue)?;
        }
        Ok(())
    }

    /// Tries to separate the cells, if the population gives reason to.
    fn look(&mut self, failures: &mut u32, watch: &mut Watch<'_>) -> Result<Option<Fate>> {
        let Some(trend) = Trend::of(&self.samples, MIN_STEADY_SAMPLES) else { return Ok(None) };
        let grows = trend.total_gain != 0;
        if grows && self.samples.len() - trend.start < MIN_GROWING_SAMPLES {
            return Ok(None);
        }
        // An object's period may be a multiple of its population's. But in a long window the
        // trails of ships run together, so every other try keeps the short one.
        let mut window = trend.period as u64 * SAMPLING;
        if *failures % 2 == 1 {
            let most = (self.field.generation / 4 / window).max(1);
            window *= most.min(2 << (*failures / 2).min(32));
        }
        if grows {
            window *= MIN_GROWTH_WINDOW.div_ceil(window);
        }
        *failures += 1;
        self.flyers.land_all(&mut self.field)?;
        let fate = self.separate(window, grows, watch)?;
        if fate.is_none() {
            // The samples have to stay evenly spaced, and those that were missed are only hints.
            self.field.step()?;
            let last = self.samples.len();
            for at in last..last + (window / SAMPLING) as usize {
                self.samples.push(trend.forecast(&self.samples, at).max(0) as u64);
            }
        }
        Ok(fate)
    }

    /// Lists the objects, if each cluster repeats within `window` generations or may grow and does.
    fn separate(
        &mut self,
        window: u64,
        may_grow: bool,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Fate>> {
        let Self { catalogue, found, field, clusters, entries, courses, .. } = self;
        let generation = field.generation;
        found.clear();
        entries.clear();
        courses.clear();
        // Behind a puffer there are always clusters that have yet to settle.
        let mut has_unsettled = false;
        // A ship's sparks may lie loose, as clusters that die. The ship then grows them again.
        let (mut has_sparks, mut has_bare_ship) = (false, false);
        let outcome = clusters.for_each(field, window, watch, |cells, watch| {
            let known = match catalogue.identify(cells, window, watch)? {
                Some(known) => Some(known),
                None => match catalogue.stray(cells, window, watch)? {
                    Stray::BareShip(entry, course) => {
                        has_bare_ship = true;
                        Some((entry, course))
                    }
                    Stray::Spark => {
                        has_sparks = true;
                        None
                    }
                    Stray::Other if may_grow => {
                        let code = catalogue.growth(cells, window, watch)?;
                        has_unsettled |= code.is_none();
                        found.extend(code);
                        None
                    }
                    Stray::Other => return Ok(ControlFlow::Break(())),
                },
            };
            entries.extend(known.map(|(entry, _)| entry));
            courses.extend(known.map(|(_, course)| course));
            Ok(ControlFlow::Continue(()))
        })?;
        let grows = !found.is_empty();
        let is_unsettled = has_unsettled || (has_sparks && !has_bare_ship);
        if outcome.is_break() || (!grows && (is_unsettled || may_collide(courses, window, watch)?))
        {
            return Ok(None);
        }
        let generation = generation + if has_bare_ship { window } else { 0 };
        let mut period = 1;
        for entry in entries.iter().copied().chain(self.flyers.entries()) {
            found.extend(catalogue.objects(entry));
            period = common_period(period, catalogue.period(entry));
        }
        Ok(Some(if grows { Fate::Grows } else { Fate::Settled { generation, period } }))
    }

    /// The generation from which the population repeats, of cells that were found to be settled by
    /// `generation`, with `period`.
    #[cfg(feature = "census")]
    pub(super) fn lifespan(&mut self, cells: &[Cell], generation: u64, period: u64) -> Result<u64> {
        // Single generations are slow, so they cover only the end, and more if that is not enough.
        let mut span = 256;
        loop {
            let first = generation.saturating_sub(span) / SAMPLING * SAMPLING;
            self.flyers.clear();
            self.field.start(cells.iter().copied())?;
            for _ in 0..first / SAMPLING {
                (0..SAMPLING / STRIDE).try_for_each(|_| self.flyers.step(&mut self.field))?;
                self.flyers.lift(&mut self.field, &mut self.catalogue)?;
            }
            self.flyers.land_all(&mut self.field)?;
            self.samples.clear();
            for _ in first..generation + period {
                self.samples.push(self.field.population());
                self.field.step()?;
            }
            let mut pairs = self.samples.iter().zip(&self.samples[period as usize..]);
            match pairs.rposition(|(early, late)| early != late) {
                Some(last_change) => return Ok(first + last_change as u64 + 1),
                None if first == 0 => return Ok(0),
                None => span *= 4,
            }
        }
    }
}

/// Whether clusters that kept apart for `window` generations might not do so for ever.
fn may_collide(courses: &[Course], window: u64, watch: &mut Watch<'_>) -> Result<bool> {
    if !courses.iter().any(Course::moves) {
        return Ok(false);
    }
    let (ships, others): (Vec<Course>, Vec<Course>) = courses.iter().partition(|each| each.moves());
    let ash = others.iter().map(Course::area).reduce(Area::union).map(Course::at_rest);
    for (at, ship) in ships.iter().enumerate() {
        watch()?;
        let meets = |other: &Course| ship.may_meet(other, INFLUENCE);
        // Ships that fly together have already been seen in every phase of the pair.
        let is_escort = |other: &Course| {
            ship.keeps_pace_with(other) && common_period(ship.period, other.period) <= window
        };
        if (ash.as_ref().is_some_and(meets) && others.iter().any(meets))
            || ships[..at].iter().any(|other| meets(other) && !is_escort(other))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The least common multiple, or `u64::MAX` if that is larger.
fn common_period(one: u64, other: u64) -> u64 {
    if other <= 2 && one.is_multiple_of(2) {
        return one;
    }
    let (mut divisor, mut rest) = (one, other);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    one.saturating_mul(other / divisor)
}

/// Whether this code stands for a run that met a limit.
pub(super) fn is_unsettled(apgcode: &str) -> bool {
    apgcode.starts_with("zz_") || apgcode == "PATHOLOGICAL"
}

/// Catagolue's name for what did not settle, by the power of time that its population follows.
fn name_of_growth(samples: &[u64]) -> &'static str {
    // If the population follows t^k, it is 2^k times as large at twice the time.
    let [mut early, mut late] = [0_u128; 2];
    for (&once, &twice) in samples.iter().zip(samples.iter().skip(1).step_by(2)) {
        (early, late) = (early + u128::from(once), late + u128::from(twice));
    }
    match 100 * late / early.max(1) {
        ..111 => "PATHOLOGICAL",     // k < 0.15
        111..157 => "zz_REPLICATOR", // k < 0.65
        157..214 => "zz_LINEAR",     // k < 1.1
        214..373 => "zz_EXPLOSIVE",  // k < 1.9
        373.. => "zz_QUADRATIC",
    }
}
