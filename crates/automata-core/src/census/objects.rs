//! The objects that one pattern leaves.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::covered;
use super::settle::{DEFAULT_GENERATIONS, Fate, Settler, is_unsettled};
use crate::error::{Error, Result};
use crate::life::LifeRule;
use crate::pattern::{Pattern, common_name};

// These keep every coordinate within 32 bits, and the field within about a gigabyte.
const MAX_SIDE: u64 = 1 << 30;
const MAX_GENERATIONS: u64 = 1 << 28;
const MAX_LEAVES: u128 = 1 << 17;
/// Few spaceships take longer than this to move by one cell.
const SLOW_SHIP_PERIOD: u64 = 32;
/// A thread forgets what it has learnt when that takes more memory than this.
pub(super) const MAX_CATALOGUE_BYTES: usize = 16 << 20;

thread_local! {
    /// What earlier patterns have taught about their rule's objects, which spares the next most of
    /// its work. It changes no answer.
    static KEPT: Cell<Option<(LifeRule, Settler)>> = const { Cell::new(None) };
}

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObjectCount {
    apgcode: String,
    name: Option<&'static str>,
    count: u64,
    samples: Vec<String>,
}

impl ObjectCount {
    pub(super) fn new(apgcode: &str, rule: &LifeRule, count: u64, samples: Vec<String>) -> Self {
        Self { apgcode: apgcode.to_owned(), name: common_name(apgcode, rule), count, samples }
    }

    #[cfg(feature = "census")]
    pub(super) fn with_total(&self, count: u64, samples: Vec<String>) -> Self {
        Self { count, samples, ..self.clone() }
    }

    /// The commonest first, and equals in the order of their codes.
    pub(super) fn ranked(counts: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut counts: Vec<Self> = counts.collect();
        counts.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
        counts
    }

    /// The object's apgcode, such as `xs4_33`.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// What people call it, such as `block`, if it is one of the commonest objects of Life.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// How many were found.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// In a census, the ids of the first few soups that leave it. A single pattern has none.
    pub fn samples(&self) -> &[String] {
        &self.samples
    }
}

/// The result of [`Pattern::objects`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Objects {
    counts: Vec<ObjectCount>,
    generations: u64,
    has_settled: bool,
}

impl Objects {
    /// The generations after which [`Pattern::objects`] and a census give up.
    pub const DEFAULT_GENERATIONS: u64 = DEFAULT_GENERATIONS;

    /// Each kind of object, the commonest first.
    pub fn counts(&self) -> &[ObjectCount] {
        &self.counts
    }

    /// Whether these objects are all that there will ever be.
    ///
    /// If not, the counts have a `yl` code for what grows linearly, beside what else there was at
    /// the time. Or they are a single `zz_` code or `PATHOLOGICAL`, for a run that met a limit.
    pub fn has_settled(&self) -> bool {
        self.has_settled
    }

    /// How many generations were run, which is somewhat more than it took to settle.
    pub fn generations(&self) -> u64 {
        self.generations
    }
}

impl Pattern {
    /// Runs the pattern until it settles, separates it into objects, and counts them. Under
    /// History and Super, the objects are those of the live cells. Each thread remembers up to
    /// about 20 MB of the objects that it has met, which makes a loop over patterns much faster.
    ///
    /// ```
    /// let objects = automata_core::Pattern::named("r-pentomino")?.objects()?;
    /// let commonest = &objects.counts()[0];
    /// assert_eq!((commonest.name(), commonest.count()), (Some("block"), 8));
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] unless the rule has two states, range 1, no B0 and no edges, or
    /// if grey cells kill others;
    /// [`Error::TooLarge`] past 2^17 squares of 32x32 with cells, or 2^30 cells a side;
    /// [`Error::OutOfMemory`].
    pub fn objects(&self) -> Result<Objects> {
        self.objects_with(Objects::DEFAULT_GENERATIONS, |_| ControlFlow::Continue(()))
    }

    /// As [`objects`](Self::objects), giving up after about `generations`, and telling `watch` every
    /// few generations how many have been run.
    ///
    /// # Errors
    ///
    /// As [`objects`](Self::objects); [`Error::TooLarge`] past 2^28 generations;
    /// [`Error::Cancelled`] if `watch` breaks.
    pub fn objects_with(
        &self,
        generations: u64,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Objects> {
        let Some(plain) = self.without_trails()? else {
            return self.settle(generations, &mut watch);
        };
        let objects = plain.settle(generations, &mut watch)?;
        let explodes = objects.counts.iter().any(|object| is_unsettled(&object.apgcode));
        let (run, period) = (objects.generations, (!explodes).then_some(SLOW_SHIP_PERIOD));
        if self.is_changed_by_grey(run, period, &mut || watch(run))? {
            return Err(Error::Unsupported(format!(
                "the grey cells of {} kill some of the others, which therefore are no objects of the plain rule",
                self.rule()
            )));
        }
        Ok(objects)
    }

    fn settle(
        &self,
        generations: u64,
        watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Objects> {
        let rule = covered(self.rule(), "separating objects")?;
        let (left, top, side) = self.bounds().map_or((0, 0, 0), |bounds| {
            (bounds.left(), bounds.top(), bounds.width().max(bounds.height()))
        });
        if self.tree.leaf_count() > MAX_LEAVES || side > MAX_SIDE || generations > MAX_GENERATIONS {
            return Err(Error::TooLarge(
                crate::Limit::Search,
                "objects are found in at most 2^17 squares of 32x32, 2^30 cells a side, and 2^28 generations"
                    .to_owned(),
            ));
        }
        let cells = self.cells().map(|(x, y, _)| ((x - left) as i32, (y - top) as i32));
        let kept = KEPT.try_with(Cell::take).ok().flatten().filter(|(own, _)| own == rule);
        let (rule, mut settler) = kept.unwrap_or_else(|| (rule.clone(), Settler::new(rule)));
        let watch = &mut |run| if watch(run).is_break() { Err(Error::Cancelled) } else { Ok(()) };
        let fate = settler.settle(cells, generations, watch)?;
        let mut counts = BTreeMap::new();
        settler.found.iter().for_each(|&code| *counts.entry(code).or_default() += 1);
        let counts = counts.into_iter().map(|(code, count)| {
            ObjectCount::new(settler.catalogue.apgcode(code), &rule, count, Vec::new())
        });
        let counts = ObjectCount::ranked(counts);
        let generations = match fate {
            Fate::Unsettled { generation } => generation,
            _ => settler.generation(),
        };
        if settler.catalogue.bytes() <= MAX_CATALOGUE_BYTES && settler.is_small() {
            _ = KEPT.try_with(|kept| kept.set(Some((rule, settler))));
        }
        Ok(Objects { counts, generations, has_settled: matches!(fate, Fate::Settled { .. }) })
    }
}
