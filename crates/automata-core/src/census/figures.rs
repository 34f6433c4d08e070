//! The figures that a wiki lists for an object, beyond its period and speed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::catalogue::shape_of;
use crate::kernel::Table;
use crate::life::LifeRule;
use crate::pattern::apgcode::{Cell, around};
use crate::pattern::turn::Turn;

/// An object with more cells than this in all its phases gets no figures.
pub(super) const MAX_CELLS: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Figures {
    pub(super) modulus: u64,
    /// Of an oscillator.
    pub(super) rotor: Option<Rotor>,
    /// Under an isotropic rule.
    pub(super) rules: Option<(LifeRule, LifeRule)>,
}

/// How many cells are ever live, how many of those change, and how many take the whole period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rotor {
    pub(super) ever_live: usize,
    pub(super) changing: usize,
    pub(super) with_full_period: usize,
}

impl Figures {
    /// `phases` are the generations of one period.
    pub(super) fn of(phases: &[Vec<Cell>], is_oscillator: bool, table: &Table) -> Self {
        let turns = Turn::all_keeping(table);
        let turned = |turn: &Turn| phases[0].iter().map(|&cell| turn.of(cell)).collect::<Vec<_>>();
        let images: Vec<_> = turns.iter().map(|turn| shape_of(&turned(turn))).collect();
        let is_image = |time: &usize| images.contains(&shape_of(&phases[*time]));
        let is_isotropic = Turn::OF_SQUARE.iter().all(|turn| turn.keeps(table));
        Self {
            modulus: proper_divisors(phases.len()).find(is_image).unwrap_or(phases.len()) as u64,
            rotor: is_oscillator.then(|| Rotor::of(phases)),
            rules: is_isotropic.then(|| range_of_rules(phases, table)),
        }
    }
}

fn proper_divisors(period: usize) -> impl Iterator<Item = usize> {
    (1..=period / 2).filter(move |&time| period.is_multiple_of(time))
}

impl Rotor {
    fn of(phases: &[Vec<Cell>]) -> Self {
        let (period, mut lives) = (phases.len(), FxHashMap::<Cell, Vec<usize>>::default());
        for (time, cells) in phases.iter().enumerate() {
            cells.iter().for_each(|&cell| lives.entry(cell).or_default().push(time));
        }
        let shorter: Vec<usize> = proper_divisors(period).collect();
        let repeats_sooner = |times: &[usize]| {
            let is_live = |time: usize| times.binary_search(&(time % period)).is_ok();
            shorter.iter().any(|shift| times.iter().all(|time| is_live(time + shift)))
        };
        Self {
            ever_live: lives.len(),
            changing: lives.values().filter(|times| times.len() < period).count(),
            with_full_period: lives.values().filter(|times| !repeats_sooner(times)).count(),
        }
    }
}

/// The least and the greatest isotropic rule that agree with `table` on each 3x3 square that occurs.
fn range_of_rules(phases: &[Vec<Cell>], table: &Table) -> (LifeRule, LifeRule) {
    let mut met = FxHashSet::from_iter([0]);
    for cells in phases {
        let mut squares = FxHashMap::<Cell, usize>::default();
        for (&(x, y), ((dx, dy), bit)) in
            cells.iter().flat_map(|it| around().map(move |to| (it, to)))
        {
            *squares.entry((x - dx, y - dy)).or_default() |= bit;
        }
        met.extend(squares.into_values());
    }
    let mut occurs = [false; 512];
    for cells in met {
        Turn::OF_SQUARE.iter().for_each(|turn| occurs[turn.of_square(cells)] = true);
    }
    let least = Table::from_fn(|cells| table.get(cells) && occurs[cells]);
    let greatest = Table::from_fn(|cells| table.get(cells) || !occurs[cells]);
    (LifeRule::new(least), LifeRule::new(greatest))
}
