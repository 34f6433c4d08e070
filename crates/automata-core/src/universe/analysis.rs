//! What becomes of a pattern.
//!
//! Brent's method finds the period: the cells are compared with a copy that is taken anew at
//! each power of two. A generation's population and size are compared first, and its cells only
//! if those agree.

use std::fmt;
use std::ops::ControlFlow;

use super::{Progress, Universe};
use crate::error::{Error, NoRoom, Result};
use crate::pattern::Bounds;
use crate::pattern::tree::Tree;

/// A population must go round its cycle this many times, and for this many generations, to count.
const MIN_STEADY: (usize, usize) = (4, 256);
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cycle {
    period: usize,
    displacement: (i64, i64),
}

impl Cycle {
    fn kind(self) -> Kind {
        match (self.period, self.displacement) {
            (1, (0, 0)) => Kind::StillLife,
            (_, (0, 0)) => Kind::Oscillator,
            _ => Kind::Spaceship,
        }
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
        self.cycle.map(|cycle| cycle.period as u64)
    }

    /// How far east and south it moves in a period.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.cycle.map(|cycle| cycle.displacement)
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

/// What a generation shares with every one that repeats it.
#[derive(Clone, Copy, PartialEq)]
struct Outline {
    population: u64,
    /// A digest of the bounds, less any position that a spaceship may change.
    size: u64,
}

/// A copy of the universe that goes a generation at a time.
#[derive(Clone)]
struct Probe {
    universe: Universe,
    bounds: Option<Bounds>,
}

impl Probe {
    fn new(universe: &Universe) -> Self {
        Self { universe: universe.clone(), bounds: universe.bounds() }
    }

    fn advance(&mut self, generations: usize, watch: &mut Watch<'_>) -> Result<()> {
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

    fn outline(&self) -> Outline {
        let (x, y) = self.anchor();
        let sides = self.bounds.map_or([0; 4], |bounds| bounds.seen_from(x, y));
        // Under a flashing background, an odd generation cannot repeat an even one.
        let phase = u64::from(self.universe.setup.flashes() && self.universe.generation % 2 == 1);
        let size = sides.iter().fold(phase, |digest, &side| {
            (digest ^ side as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
        });
        Outline { population: self.universe.population() as u64, size }
    }

    /// The cells, moved so that the anchor is at the origin.
    fn shape(&self) -> Result<Tree> {
        let (x, y) = self.anchor();
        self.universe.snapshot()?.translated(-i128::from(x), -i128::from(y))
    }
}

type Watch<'a> = dyn FnMut(u128) -> ControlFlow<()> + 'a;

impl Universe {
    /// Looks at up to `generations` more generations of a copy, and says whether the cells die or
    /// repeat within them. A repeat is confirmed cell by cell.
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

    /// As [`analyse`](Self::analyse), calling `watch` at least once a generation.
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse), and [`Error::Cancelled`] if `watch` breaks.
    pub fn analyse_with(
        &self,
        generations: u64,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Analysis> {
        let (start, end) = (self.generation, self.generation.saturating_add(generations.into()));
        let watch = &mut |generation| watch(Progress { generation, start, end });
        let limit = usize::try_from(generations).unwrap_or(usize::MAX);
        let mut history = Vec::new();
        let (mut kind, cycle) = self.look_ahead(limit, &mut history, watch)?;
        let mut settled = (kind == Kind::Dies).then(|| history.len() - 1);
        if let Some(cycle) = cycle {
            settled = Some(self.first_repeated(cycle.period, &history, watch)?)
                .filter(|first| first + cycle.period <= limit);
        }
        if settled.is_none() {
            kind = Kind::Unknown;
            history.truncate(limit.saturating_add(1));
        }
        let cycle = cycle.filter(|_| settled.is_some());
        let steady = match cycle {
            Some(cycle) => {
                Some(start_of_cycle(&history, cycle.period, |outline| outline.population))
            }
            None => settled.or_else(|| steady_population(&history)),
        };
        let generation = |steps: usize| start + steps as u128;
        Ok(Analysis {
            kind,
            cycle,
            settles_at: settled.map(generation),
            population_settles_at: steady.map(generation),
        })
    }

    /// Runs until the cells die, repeat or are sure not to have repeated within `limit`.
    fn look_ahead(
        &self,
        limit: usize,
        history: &mut Vec<Outline>,
        watch: &mut Watch<'_>,
    ) -> Result<(Kind, Option<Cycle>)> {
        let mut probe = Probe::new(self);
        let mut mark: Option<(usize, (i64, i64), Tree)> = None;
        let mut last = limit;
        for now in 0.. {
            if size_of_val(&**history) > self.setup.memory_limit {
                return Err(Error::OutOfMemory);
            }
            let outline = probe.outline();
            history.try_reserve(1).map_err(NoRoom::from)?;
            history.push(outline);
            if probe.bounds.is_none() {
                return Ok((if now <= limit { Kind::Dies } else { Kind::Unknown }, None));
            }
            if let Some((then, (x, y), shape)) = &mark
                && history[*then] == outline
                && shape.same_cells(&probe.shape()?)
            {
                let cycle = Cycle {
                    period: now - then,
                    displacement: (probe.anchor().0 - x, probe.anchor().1 - y),
                };
                return Ok((cycle.kind(), Some(cycle)));
            }
            if now == limit {
                // A cycle that has closed by now is at most this long, and closes again.
                last += history
                    .iter()
                    .position(|earlier| *earlier == outline)
                    .map_or(0, |first| now - first);
            }
            if now == last {
                break;
            }
            if now == limit || (now < limit && (now == 0 || now.is_power_of_two())) {
                mark = Some((now, probe.anchor(), probe.shape()?));
            }
            probe.advance(1, watch)?;
        }
        Ok((Kind::Unknown, None))
    }

    /// How many generations from now the cells first are what they will be a period later.
    fn first_repeated(
        &self,
        period: usize,
        history: &[Outline],
        watch: &mut Watch<'_>,
    ) -> Result<usize> {
        let mut first = start_of_cycle(history, period, |outline| *outline);
        let mut early = Probe::new(self);
        early.advance(first, watch)?;
        let mut late = early.clone();
        late.advance(period, watch)?;
        while !early.shape()?.same_cells(&late.shape()?) {
            early.advance(1, watch)?;
            late.advance(1, watch)?;
            first += 1;
        }
        Ok(first)
    }
}

/// The first index from which `key` has this period, to the end of the history.
fn start_of_cycle<K: PartialEq>(
    history: &[Outline],
    period: usize,
    key: impl Fn(&Outline) -> K,
) -> usize {
    let mut pairs = history.iter().zip(history.get(period..).unwrap_or_default());
    pairs
        .rposition(|(early, late)| key(early) != key(late))
        .map_or(0, |last_change| last_change + 1)
}

fn steady_population(history: &[Outline]) -> Option<usize> {
    let start = |period| {
        let start = start_of_cycle(history, period, |outline| outline.population);
        (history.len() - start >= (MIN_STEADY.0 * period).max(MIN_STEADY.1)).then_some(start)
    };
    (1..=MAX_POPULATION_PERIOD).filter_map(start).min()
}
