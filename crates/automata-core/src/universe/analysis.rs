//! What becomes of a pattern.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use super::lookahead::{Lookahead, MIN_STEADY, Outcome, Probe, Repeat, Watch, start_of_cycle};
use super::{Progress, Universe};
use crate::error::Result;
use crate::life::RuleSpec;
use crate::pattern::tree::{Operation, Tree};

/// A population must go round its cycle this many times to count.
const MIN_STEADY_PERIODS: usize = 4;
/// The longest cycle of the population that is looked for.
const MAX_POPULATION_PERIOD: usize = 240;

/// What a pattern is, or turns into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It stays the same.
    StillLife,
    /// It comes back in the same place. So does a glider that goes round a torus.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// No cell is left.
    Dies,
    /// It did not repeat in the generations that were looked at.
    Unknown,
}

/// `still-life`, `oscillator`, `spaceship`, `dies` or `unknown`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Unknown => "unknown",
        })
    }
}

/// The result of [`Universe::analyse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Analysis {
    kind: Kind,
    cycle: Option<Cycle>,
    settles_at: Option<u128>,
    population_settles_at: Option<u128>,
    growth: Option<Growth>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cycle {
    repeat: Repeat,
    least_population: u128,
    greatest_population: u128,
    /// How often a cell changes state in one period.
    changes: u128,
}

impl Cycle {
    /// Runs the probe through one period, and shows `visit` each phase.
    fn measure(
        repeat: Repeat,
        mut probe: Probe,
        watch: &mut Watch<'_>,
        visit: &mut dyn FnMut(&Tree),
    ) -> Result<Self> {
        let mut cycle =
            Self { repeat, least_population: u128::MAX, greatest_population: 0, changes: 0 };
        for _ in 0..repeat.period {
            let (cells, population) =
                (probe.universe.snapshot()?.clone(), probe.universe.population());
            visit(&cells);
            probe.advance(1, watch)?;
            let changed = cells.combined(probe.universe.snapshot()?, Operation::Changes)?;
            cycle.changes = cycle.changes.saturating_add(changed.population());
            cycle.least_population = cycle.least_population.min(population);
            cycle.greatest_population = cycle.greatest_population.max(population);
        }
        Ok(cycle)
    }

    fn kind(self) -> Kind {
        match (self.repeat.period, self.repeat.displacement) {
            (1, (0, 0)) => Kind::StillLife,
            (_, (0, 0)) => Kind::Oscillator,
            _ => Kind::Spaceship,
        }
    }
}

/// How the population of a gun, a puffer or a rake rises. See [`Analysis::growth`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Growth {
    period: u64,
    /// Summed over the phases of a period.
    total_gain: i128,
    starts_at: u128,
}

impl Growth {
    /// The generations after which the increase repeats: 30 for Gosper's gun. The mechanism itself
    /// may take a multiple of this, or a part.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The cells gained in a period. It is the mean over the phases, if what is made has more cells
    /// in some than in others.
    pub fn cells(&self) -> f64 {
        self.total_gain as f64 / self.period as f64
    }

    /// The generation from which the population rises so.
    pub fn starts_at(&self) -> u128 {
        self.starts_at
    }
}

impl Analysis {
    /// A number of generations to look at that suits most patterns.
    pub const DEFAULT_GENERATIONS: u64 = 4096;

    /// What the pattern is, or turns into.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The generations after which it repeats, unless it dies or is unknown.
    pub fn period(&self) -> Option<u64> {
        self.cycle.map(|cycle| cycle.repeat.period as u64)
    }

    /// How far east and south it moves in a period.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.cycle.map(|cycle| cycle.repeat.displacement)
    }

    /// A spaceship's speed as people write it: `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        let (period, (dx, dy)) = (self.period()?, self.displacement()?);
        let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
        let (far, direction) = match (dx.max(dy), dx.min(dy)) {
            (0, _) => return None,
            (far, 0) => (far, "orthogonal"),
            (far, near) if far == near => (far, "diagonal"),
            (far, near) => return Some(format!("({far},{near})c/{period}")),
        };
        let shared = (1..=period).rfind(|&by| far % by == 0 && period % by == 0)?;
        Some(match (far / shared, period / shared) {
            (1, 1) => format!("c {direction}"),
            (cells, 1) => format!("{cells}c {direction}"),
            (1, time) => format!("c/{time} {direction}"),
            (cells, time) => format!("{cells}c/{time} {direction}"),
        })
    }

    /// The mean number of cells that change state in a generation of its cycle.
    pub fn heat(&self) -> Option<f64> {
        self.cycle.map(|cycle| cycle.changes as f64 / cycle.repeat.period as f64)
    }

    /// The least and the greatest population of its cycle.
    pub fn population_range(&self) -> Option<RangeInclusive<u128>> {
        self.cycle.map(|cycle| cycle.least_population..=cycle.greatest_population)
    }

    /// How it grows, if it is a gun, a puffer or a rake. Its kind is then [`Kind::Unknown`].
    ///
    /// The population must have risen by the same steps for four periods, and 256 generations, up to
    /// the end of what was looked at. That is evidence and not proof: a stream may yet hit something.
    pub fn growth(&self) -> Option<Growth> {
        self.growth
    }

    /// The first generation that repeats, or that has no cells.
    pub fn settles_at(&self) -> Option<u128> {
        self.settles_at
    }

    /// The generation from which the population repeats, to the end of what was looked at.
    ///
    /// This is the lifespan of a soup or methuselah, which never repeats as a whole because
    /// gliders fly off. Unlike the rest it is evidence and not proof: a glider may yet hit something.
    ///
    /// It is `None` until the population has been steady for 256 generations, so in a search for
    /// long lives, `None` marks the soups to look at further.
    pub fn population_settles_at(&self) -> Option<u128> {
        self.population_settles_at
    }
}

impl Analysis {
    /// With so many cells that never change left out of the counts.
    fn without_fixtures(mut self, fixtures: u128) -> Self {
        if let Some(cycle) = &mut self.cycle {
            cycle.least_population -= fixtures;
            cycle.greatest_population -= fixtures;
            if cycle.greatest_population == 0 {
                (self.kind, self.cycle) = (Kind::Dies, None);
            }
        }
        self
    }
}

pub(crate) struct Examined {
    pub(crate) analysis: Analysis,
    /// The apgcode of linear growth.
    pub(crate) growth_code: Option<String>,
    /// The rule that the cells were run under.
    pub(crate) rule: RuleSpec,
}

impl Universe {
    /// Looks at up to `generations` more generations of a copy, and says whether the cells die or
    /// repeat within them. A repeat is confirmed cell by cell. Under History and Super, only the
    /// live cells count, and not the marks that they leave.
    ///
    /// ```
    /// use automata_core::{Kind, Pattern, Universe};
    ///
    /// let glider = Universe::new(&Pattern::named("glider")?)?.analyse(100)?;
    /// assert_eq!(glider.kind(), Kind::Spaceship);
    /// assert_eq!((glider.period(), glider.displacement()), (Some(4), Some((1, 1))));
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance). Each generation looked at takes 16 bytes of the memory cap.
    pub fn analyse(&self, generations: u64) -> Result<Analysis> {
        self.analyse_with(generations, |_| ControlFlow::Continue(()))
    }

    /// As [`analyse`](Self::analyse), calling `watch` every generation or every few milliseconds.
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse), and [`Error::Cancelled`](crate::Error::Cancelled) if `watch` breaks.
    pub fn analyse_with(
        &self,
        generations: u64,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Analysis> {
        Ok(self.examine(generations, &mut watch, &mut |_| {})?.analysis)
    }

    /// `visit` is shown each phase of any cycle.
    pub(crate) fn examine(
        &self,
        generations: u64,
        watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
        visit: &mut dyn FnMut(&Tree),
    ) -> Result<Examined> {
        let Some(rule) = self.rule.without_trails() else {
            return self.examine_every_state(generations, watch, visit);
        };
        let marked = self.to_pattern()?;
        let plain = self.with_cells(&marked.clone().with_rule(rule)?)?;
        let found = plain.examine_every_state(generations, watch, visit)?;
        let Analysis { cycle, growth, .. } = found.analysis;
        let period = cycle.map(|it| it.repeat.period as u64).or(growth.map(|it| it.period));
        let (start, end) = (self.generation, self.generation.saturating_add(generations.into()));
        let at_the_end = Progress { generation: end, start, end };
        if !marked.is_changed_by_grey(generations, period, &mut || watch(at_the_end))? {
            return Ok(found);
        }
        let with_grey = self.with_cells(&marked.with_grey_alone()?)?;
        let found = with_grey.examine_every_state(generations, watch, &mut |_| {})?;
        Ok(Examined { analysis: found.analysis.without_fixtures(marked.grey_cells()?), ..found })
    }

    fn examine_every_state(
        &self,
        generations: u64,
        watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
        visit: &mut dyn FnMut(&Tree),
    ) -> Result<Examined> {
        let (start, end) = (self.generation, self.generation.saturating_add(generations.into()));
        let watch = &mut |generation| watch(Progress { generation, start, end });
        let mut lookahead = Lookahead::new(self);
        let outcome = lookahead.run(usize::try_from(generations).unwrap_or(usize::MAX), watch)?;
        let populations = &lookahead.populations;
        let generation = |time: usize| start + time as u128;

        let unknown = Analysis {
            kind: Kind::Unknown,
            cycle: None,
            settles_at: None,
            population_settles_at: None,
            growth: None,
        };
        let (analysis, growth_code) = match outcome {
            Outcome::Dies { at } => {
                let at = Some(generation(at));
                (
                    Analysis {
                        kind: Kind::Dies,
                        settles_at: at,
                        population_settles_at: at,
                        ..unknown
                    },
                    None,
                )
            }
            Outcome::Repeats { repeat, first, probe } => {
                let cycle = Cycle::measure(repeat, *probe, watch, visit)?;
                let analysis = Analysis {
                    kind: cycle.kind(),
                    cycle: Some(cycle),
                    settles_at: Some(generation(first)),
                    population_settles_at: Some(generation(start_of_cycle(
                        populations,
                        repeat.period,
                    ))),
                    growth: None,
                };
                (analysis, None)
            }
            Outcome::Grows(trend) => {
                let (period, starts_at) = (trend.period as u64, generation(trend.start));
                let growth = Some(Growth { period, total_gain: trend.total_gain, starts_at });
                (Analysis { growth, ..unknown }, Some(trend.apgcode(populations)))
            }
            Outcome::Unknown => {
                let population_settles_at = steady_population(populations).map(generation);
                (Analysis { population_settles_at, ..unknown }, None)
            }
        };
        Ok(Examined { analysis, growth_code, rule: self.rule.clone() })
    }
}

fn steady_population(populations: &[u64]) -> Option<usize> {
    let start = |period| {
        let start = start_of_cycle(populations, period);
        (populations.len() - start >= (MIN_STEADY_PERIODS * period).max(MIN_STEADY))
            .then_some(start)
    };
    (1..=MAX_POPULATION_PERIOD).filter_map(start).min()
}
