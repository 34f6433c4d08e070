//! A rule as logic gates: from three rows of cells to the next state of the middle one.

use super::backend::Job;
use super::lookup::Lookup;
use super::{Backend, Vector};

/// The next state for each of the 512 neighbourhoods. The bits of an index, from the highest,
/// are the nine cells in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table([u64; 8]);

impl Table {
    pub(crate) const CENTRE: usize = 1 << 4;

    pub(crate) fn from_fn(next: impl Fn(usize) -> bool) -> Self {
        let mut words = [0; 8];
        for cells in 0..512 {
            words[cells / 64] |= u64::from(next(cells)) << (cells % 64);
        }
        Self(words)
    }

    pub(crate) fn conway() -> Self {
        Self::from_fn(|cells| {
            cells.count_ones() == 3 || (cells.count_ones() == 4 && cells & Self::CENTRE != 0)
        })
    }

    pub(crate) fn get(&self, cells: usize) -> bool {
        self.0[cells / 64] >> (cells % 64) & 1 == 1
    }
}

/// A vector of cells with their western and eastern neighbours, and the sum of those three.
/// A rule reads what it needs, and the compiler drops the rest.
#[derive(Clone, Copy)]
pub(super) struct Row<V> {
    pub(super) west: V,
    pub(super) centre: V,
    pub(super) east: V,
    low: V,
    high: V,
}

impl<V: Vector> Row<V> {
    #[inline(always)]
    pub(super) fn new(west: V, centre: V, east: V) -> Self {
        let (low, high) = V::add(west, east, centre);
        Self { west, centre, east, low, high }
    }

    /// For cells whose neighbours are all in the same word. Those at its ends get wrong ones.
    #[inline(always)]
    pub(super) fn within_words(cells: V) -> Self {
        Self::new(cells.shl(1), cells, cells.shr(1))
    }

    /// [`Vector::permute`] on every part.
    #[inline(always)]
    pub(super) fn permute(&self, sources: &[u32; 16]) -> Self {
        Self {
            west: self.west.permute(sources),
            centre: self.centre.permute(sources),
            east: self.east.permute(sources),
            low: self.low.permute(sources),
            high: self.high.permute(sources),
        }
    }

    /// [`Vector::slide`] on every part.
    #[inline(always)]
    pub(super) fn slide(&self, next: &Self, halves: usize) -> Self {
        Self {
            west: self.west.slide(next.west, halves),
            centre: self.centre.slide(next.centre, halves),
            east: self.east.slide(next.east, halves),
            low: self.low.slide(next.low, halves),
            high: self.high.slide(next.high, halves),
        }
    }
}

pub(super) trait Logic: Copy {
    /// Roughly how many times as long as Conway's rule it takes.
    const COST: f64;

    fn next<V: Vector>(self, above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> V;

    /// The middle two of four rows, for a rule that can share work between them.
    #[inline(always)]
    fn next_two<V: Vector>(self, [first, second, third, fourth]: [&Row<V>; 4]) -> [V; 2] {
        [self.next(first, second, third), self.next(second, third, fourth)]
    }
}

#[derive(Clone, Copy)]
struct ConwayLogic;

impl Logic for ConwayLogic {
    const COST: f64 = 1.0;

    #[inline(always)]
    fn next<V: Vector>(self, above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> V {
        if V::HAS_TERNARY {
            // The nine cells sum to ones + 2 (carry + twos) + 4 fours. A cell lives on 3, and
            // stays alive on 4. The last three gates come from an exhaustive search.
            let (ones, carry) = V::add(above.low, middle.low, below.low);
            let (twos, fours) = V::add(above.high, middle.high, below.high);
            let upper = V::ternary::<0xBC>(carry, twos, fours);
            return V::ternary::<0x42>(ones, upper, ones.select(fours, middle.centre));
        }
        // The eight neighbours sum to 2 or 3 when exactly one of four high bits is set.
        let (side_low, side_high) = (middle.west ^ middle.east, middle.west & middle.east);
        let (ones, carry) = V::add(above.low, side_low, below.low);
        let odd = (above.high ^ side_high) ^ (below.high ^ carry);
        let one_pair_only = (above.high | side_high) ^ (below.high | carry);
        odd & one_pair_only & (ones | middle.centre)
    }

    #[inline(always)]
    fn next_two<V: Vector>(self, [first, second, third, fourth]: [&Row<V>; 4]) -> [V; 2] {
        if V::HAS_TERNARY {
            return [self.next(first, second, third), self.next(second, third, fourth)];
        }
        if V::HAS_SELECT {
            let shared = SixCells::new(second, third);
            return [shared.next(first, second.centre), shared.next(fourth, third.centre)];
        }
        let shared = TwoRows::new(second, third);
        [shared.next(first, second.centre), shared.next(fourth, third.centre)]
    }
}

/// What Conway's rule needs of the six cells that two rows, one above the other, both count.
/// With two-input gates this takes 12.5 a row in place of 15; a random search found them.
struct TwoRows<V> {
    ones: V,
    /// The low bit of half the sum, rounded up.
    twos: V,
    /// Set for a sum over 3, and clear for one under 3.
    many: V,
}

impl<V: Vector> TwoRows<V> {
    #[inline(always)]
    fn new(upper: &Row<V>, lower: &Row<V>) -> Self {
        let twos = upper.high ^ lower.high ^ (upper.low | lower.low);
        Self {
            ones: upper.low ^ lower.low,
            twos,
            many: V::add(upper.high, lower.high, upper.low).1,
        }
    }

    #[inline(always)]
    fn next(&self, other: &Row<V>, centre: V) -> V {
        let rounds_up = other.low & !self.ones;
        let too_many = (rounds_up | other.high) & self.many;
        ((other.low ^ self.ones) | centre) & !too_many & !(self.twos ^ other.high ^ rounds_up)
    }
}

/// As [`TwoRows`], for NEON. With a gate that selects it takes 10 a row; a random search found them.
struct SixCells<V> {
    /// The bits of the sum.
    ones: V,
    twos: V,
    fours: V,
}

impl<V: Vector> SixCells<V> {
    #[inline(always)]
    fn new(upper: &Row<V>, lower: &Row<V>) -> Self {
        let (twos, fours) = V::add(upper.high, upper.low & lower.low, lower.high);
        Self { ones: upper.low ^ lower.low, twos, fours }
    }

    #[inline(always)]
    fn next(&self, other: &Row<V>, centre: V) -> V {
        let (any_ones, is_odd) = (other.low | self.ones, other.low ^ self.ones);
        let choice = other.high.select(self.fours | !self.twos, self.twos);
        let dies = choice.select(self.fours | !any_ones, any_ones);
        is_odd.select(any_ones, centre) & !dies
    }
}

/// A rule that only counts its neighbours: for a dead and for a live centre, all ones or all
/// zeros for each sum of the nine cells.
#[derive(Clone, Debug)]
pub(crate) struct Counts([[u64; 2]; 10]);

impl Counts {
    fn of(table: &Table) -> Option<Self> {
        let case =
            |cells: usize| (cells.count_ones() as usize, usize::from(cells & Table::CENTRE != 0));
        let mut outcomes = [[0; 2]; 10];
        for (sum, centre) in (0..512).filter(|&cells| table.get(cells)).map(case) {
            outcomes[sum][centre] = !0;
        }
        let agrees = |cells| table.get(cells) == (outcomes[case(cells).0][case(cells).1] != 0);
        (0..512).all(agrees).then_some(Self(outcomes))
    }

    /// The outcome for a sum of `even`, or of one more where `ones` is set.
    #[inline(always)]
    fn pair<V: Vector>(&self, even: usize, ones: V, centre: V) -> V {
        let ([dead, live], [odd_dead, odd_live]) = (self.0[even], self.0[even + 1]);
        let odd = centre.select(V::splat(odd_live), V::splat(odd_dead));
        ones.select(odd, centre.select(V::splat(live), V::splat(dead)))
    }
}

impl Logic for &Counts {
    const COST: f64 = 2.5;

    #[inline(always)]
    fn next<V: Vector>(self, above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> V {
        let (ones, carry) = V::add(above.low, middle.low, below.low);
        let (twos, fours) = V::add(above.high, middle.high, below.high);
        let centre = middle.centre;
        let (adds_two, adds_four) = (carry ^ twos, carry & twos);
        let under_four = adds_two.select(self.pair(2, ones, centre), self.pair(0, ones, centre));
        let under_eight = adds_two.select(self.pair(6, ones, centre), self.pair(4, ones, centre));
        let from_four = (fours & adds_four).select(self.pair(8, ones, centre), under_eight);
        (fours | adds_four).select(from_four, under_four)
    }
}

/// A two-state rule, in the fastest form that can express it.
#[derive(Clone, Debug)]
pub(crate) enum Program {
    Conway,
    Counts(Counts),
    Lookup(Lookup),
}

/// A [`Job`] that applies a rule.
pub(super) trait RuleJob {
    type Output;

    fn run<V: Vector>(self, logic: impl Logic) -> Self::Output;
}

impl Program {
    pub(crate) fn compile(table: &Table) -> Self {
        if *table == Table::conway() {
            return Self::Conway;
        }
        Counts::of(table).map_or_else(|| Self::Lookup(Lookup::of(table)), Self::Counts)
    }

    /// Roughly how many times as long as Conway's rule this takes.
    pub(crate) fn cost(&self) -> f64 {
        match self {
            Self::Conway => ConwayLogic::COST,
            Self::Counts(_) => <&Counts>::COST,
            Self::Lookup(_) => <&Lookup>::COST,
        }
    }

    #[inline]
    pub(super) fn run<J: RuleJob>(&self, backend: Backend, job: J) -> J::Output {
        struct WithLogic<J, L>(J, L);

        impl<J: RuleJob, L: Logic> Job for WithLogic<J, L> {
            type Output = J::Output;

            #[inline(always)]
            fn run<V: Vector>(self) -> J::Output {
                self.0.run::<V>(self.1)
            }
        }

        match self {
            Self::Conway => backend.run(WithLogic(job, ConwayLogic)),
            Self::Counts(counts) => backend.run(WithLogic(job, counts)),
            Self::Lookup(lookup) => backend.run(WithLogic(job, lookup)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::arch::portable::Portable;
    use super::*;

    /// No back end of an x86 processor uses it, so the other tests may not reach it.
    #[test]
    fn the_gates_for_neon_give_conways_rule() {
        for cells in 0..512 {
            let cell = |bit: usize| Portable::splat((cells as u64 >> bit & 1).wrapping_neg());
            let [above, middle, below] =
                [6, 3, 0].map(|at| Row::new(cell(at + 2), cell(at + 1), cell(at)));
            let next = SixCells::new(&middle, &below).next(&above, middle.centre);
            assert_eq!(next.bytes_not_zero() != 0, Table::conway().get(cells), "{cells:09b}");
        }
    }
}
