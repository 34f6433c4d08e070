//! The counts of a search, and how two of them add up.

use std::collections::BTreeMap;
use std::ops::Range;

use super::soup::are_mirrored;
use super::{ObjectCount, Symmetry, covered};
use crate::error::{Error, Limit, Result, excerpt};
use crate::life::{LifeRule, RuleSpec};

/// How many soups are kept as samples of an object.
pub(super) const SAMPLES: usize = 5;
/// How many of the longest-lived soups are kept.
const LONGEST: usize = 10;
const MAX_ROOT_BYTES: usize = 1000;

/// What is known of one object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) count: u64,
    /// The lowest indices of soups that leave it, in order.
    pub(super) samples: Vec<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.samples.extend(&other.samples);
        self.samples.sort_unstable();
        self.samples.truncate(SAMPLES);
    }
}

/// Lifespans with their soups, from the longest, and then from the first soup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Records(pub(super) Vec<(u64, u64)>);

impl Records {
    /// A shorter life than this cannot get in.
    pub(super) fn threshold(&self) -> u64 {
        self.0.get(LONGEST - 1).map_or(0, |&(lifespan, _)| lifespan)
    }

    pub(super) fn offer(&mut self, lifespan: u64, soup: u64) {
        self.0.push((lifespan, soup));
        self.0.sort_unstable_by_key(|&(lifespan, soup)| (std::cmp::Reverse(lifespan), soup));
        self.0.truncate(LONGEST);
    }
}

/// A count of the objects that random soups leave, as apgsearch makes it.
///
/// Soup `n` has the id `{root}{n}`, and [`Pattern::soup_under`](crate::Pattern::soup_under) gives
/// its cells. The result depends only on which soups were searched: not on their order, on the threads, or
/// on how the search was cut into parts.
///
/// ```
/// use automata_core::{Census, Conway, Symmetry};
///
/// let mut census = Census::new(Conway, Symmetry::C1, "gridlab-a")?;
/// census.search(0..1000)?;
/// assert_eq!(census.objects()[0].name(), Some("block"));
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(super) rule: LifeRule,
    pub(super) symmetry: Symmetry,
    /// Whether the soups are mirrored, which a file of version 1 did not do under any rule.
    pub(super) is_mirrored: bool,
    pub(super) root: String,
    /// In order, with gaps between them.
    pub(super) searched: Vec<Range<u64>>,
    pub(super) tallies: BTreeMap<String, Tally>,
    pub(super) longest: Records,
}

impl Census {
    /// A census of no soups yet.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] unless the rule has two states, range 1, no B0 and no edges, and
    /// has the symmetry;
    /// [`Error::TooLarge`] for a root of more than 1,000 bytes.
    pub fn new(rule: impl Into<RuleSpec>, symmetry: Symmetry, root: &str) -> Result<Self> {
        let census = Self::of_any_symmetry(&rule.into(), symmetry, root)?;
        symmetry.check(census.rule.table(), &census.rule)?;
        Ok(Self { is_mirrored: are_mirrored(census.rule.table()), ..census })
    }

    pub(super) fn of_any_symmetry(rule: &RuleSpec, symmetry: Symmetry, root: &str) -> Result<Self> {
        if root.len() > MAX_ROOT_BYTES {
            return Err(Error::TooLarge(
                Limit::Search,
                format!("a root has at most {MAX_ROOT_BYTES} bytes"),
            ));
        }
        Ok(Self {
            rule: covered(rule, "a census")?.clone(),
            symmetry,
            is_mirrored: false,
            root: root.to_owned(),
            searched: Vec::new(),
            tallies: BTreeMap::new(),
            longest: Records::default(),
        })
    }

    /// The rule that the soups run under.
    pub fn rule(&self) -> &LifeRule {
        &self.rule
    }

    /// The symmetry of the soups.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// What each soup's id begins with.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// How many soups have been counted.
    pub fn soups(&self) -> u64 {
        self.searched.iter().map(|range| range.end - range.start).sum()
    }

    /// The numbers of the soups that have been counted, in order.
    pub fn searched(&self) -> &[Range<u64>] {
        &self.searched
    }

    /// Each kind of object, the commonest first.
    ///
    /// Linear growth has a `yl` code. A soup that did not settle counts once, under a `zz_` code or
    /// as `PATHOLOGICAL`.
    pub fn objects(&self) -> Vec<ObjectCount> {
        ObjectCount::ranked(self.tallies.keys().map(|apgcode| self.count_of(apgcode)))
    }

    /// The ids of the ten longest-lived soups, each with the generation from which its population
    /// repeats.
    pub fn longest_lived(&self) -> Vec<(String, u64)> {
        self.longest.0.iter().map(|&(lifespan, soup)| (self.id(soup), lifespan)).collect()
    }

    /// Adds the counts of other soups of the same search.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`], and nothing changes, if they are not the
    /// [same search](Self::check_same_search), or if both have counted some soup.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.check_same_search(other)?;
        let mut searched = [&self.searched[..], &other.searched].concat();
        searched.sort_unstable_by_key(|range| range.start);
        if let Some([early, late]) = searched.windows(2).find(|pair| pair[1].start < pair[0].end) {
            let (first, last) = (late.start, early.end.min(late.end) - 1);
            return Err(Error::Unsupported(format!("soups {first} to {last} would count twice")));
        }
        other.searched.iter().for_each(|range| self.mark_searched(range.clone()));
        for (apgcode, tally) in &other.tallies {
            self.tallies.entry(apgcode.clone()).or_default().add(tally);
        }
        other.longest.0.iter().for_each(|&(lifespan, soup)| self.longest.offer(lifespan, soup));
        Ok(())
    }

    /// Checks that `other` gives the same soups for the same numbers, and runs them by the same rule.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`], with what differs.
    pub fn check_same_search(&self, other: &Self) -> Result<()> {
        let (ours, theirs) = (self.description(), other.description());
        if let Some(((what, ours), (_, theirs))) = ours.iter().zip(&theirs).find(|(a, b)| a != b) {
            let (ours, theirs) = (excerpt(ours), excerpt(theirs));
            return Err(Error::Unsupported(format!("its {what} is {theirs:?}, and not {ours:?}")));
        }
        if self.is_mirrored != other.is_mirrored {
            return Err(Error::Unsupported(format!(
                "one was saved as version 1, whose soups under {} are mirror images of apgsearch's",
                self.rule
            )));
        }
        Ok(())
    }

    fn description(&self) -> [(&'static str, String); 3] {
        let Self { rule, symmetry, root, .. } = self;
        [("rule", rule.to_string()), ("symmetry", symmetry.to_string()), ("root", root.clone())]
    }

    pub(super) fn id(&self, soup: u64) -> String {
        format!("{}{soup}", self.root)
    }

    pub(super) fn count_of(&self, apgcode: &str) -> ObjectCount {
        let tally = &self.tallies[apgcode];
        let samples = tally.samples.iter().map(|&soup| self.id(soup)).collect();
        ObjectCount::new(apgcode, &self.rule, tally.count, samples)
    }

    /// The soups must be new.
    pub(super) fn mark_searched(&mut self, soups: Range<u64>) {
        let at = self.searched.partition_point(|range| range.start < soups.start);
        self.searched.insert(at, soups);
        self.searched.dedup_by(|late, early| {
            let is_joined = early.end == late.start;
            early.end = if is_joined { late.end } else { early.end };
            is_joined
        });
    }

    /// The first stretch of these soups that has not been searched.
    pub(super) fn first_gap(&self, soups: &Range<u64>) -> Option<Range<u64>> {
        let covering = self.searched.iter().find(|range| range.contains(&soups.start));
        let start = covering.map_or(soups.start, |range| range.end);
        let next = self.searched.iter().map(|range| range.start).find(|&next| next > start);
        Some(start..next.unwrap_or(u64::MAX).min(soups.end)).filter(|gap| !gap.is_empty())
    }
}
