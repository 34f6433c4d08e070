//! Larger than Life: rules that count cells over a neighbourhood of any range, shape and weights.

mod notation;
mod shape;

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::OnceLock;

pub(super) use notation::{is_range_rule, parse};
use shape::Shape;

use crate::kernel::{Conditions, Sums};

pub(crate) struct RangeRule {
    /// The canonical form, which says all the rest.
    pub(super) name: String,
    pub(super) states: u16,
    shape: Shape,
    /// On counts in which the centre has its weight like any other cell.
    pub(super) conditions: Conditions,
    /// What that has added to the survivals that the rule lists.
    shift: i64,
    sums: OnceLock<Sums>,
}

impl RangeRule {
    pub(crate) fn range(&self) -> usize {
        self.shape.range
    }

    pub(super) fn is_triangular(&self) -> bool {
        self.shape.is_triangular
    }

    pub(super) fn sums(&self) -> &Sums {
        self.sums.get_or_init(|| {
            let Shape { weights, state_weights, is_triangular, .. } = &self.shape;
            let rows = weights.chunks(self.shape.side()).rev();
            let flipped = is_triangular.then(|| rows.flatten().copied().collect::<Vec<_>>());
            let shapes: Vec<&[i16]> =
                [&weights[..]].into_iter().chain(flipped.as_deref()).collect();
            Sums::new(&shapes, state_weights.as_deref(), self.states, self.shape.counts())
        })
    }

    /// The next state of the cell at the centre, from the state at each `(dx, dy)`.
    pub(crate) fn next(&self, is_odd_cell: bool, state_at: impl Fn(isize, isize) -> u8) -> u8 {
        let range = self.range() as isize;
        let down = if is_odd_cell && self.shape.is_triangular { -1 } else { 1 };
        let cells = (-range..=range).flat_map(|dy| (-range..=range).map(move |dx| (dx, dy * down)));
        let weighed = |((dx, dy), &weight)| i64::from(weight) * self.shape.value(state_at(dx, dy));
        let count = cells.zip(&self.shape.weights).map(weighed).sum();
        match state_at(0, 0) {
            state @ (0 | 1) if self.lives(state, count) => 1,
            state if state == 0 || u16::from(state) + 1 >= self.states => 0,
            state => state + 1,
        }
    }

    fn lives(&self, state: u8, count: i64) -> bool {
        self.conditions[usize::from(state)].iter().any(|range| range.contains(&count))
    }

    /// The count of a cell in empty space, which is not 0 if dead cells have a weight.
    fn empty_count(&self) -> i64 {
        match self.shape.value(0) {
            0 => 0,
            dead => dead * self.shape.weights.iter().copied().map(i64::from).sum::<i64>(),
        }
    }

    /// Whether empty space comes to life, though the rule has no B0.
    pub(crate) fn fills_by_dead_weight(&self) -> bool {
        !self.lives(0, 0) && self.lives(0, self.empty_count())
    }

    /// The conditions for even and for odd generations that keep the background of an infinite
    /// plane dead, as for a [`LifeRule`](crate::LifeRule); `None` if there are none.
    ///
    /// Golly reverses a count as if the middle cell and negative weights had no part in it, and so
    /// does this.
    pub(super) fn against_background(&self) -> Option<[Conditions; 2]> {
        let most = self.shape.counts().end() - i64::from(!self.shape.weighs_centre);
        let lives =
            |state: u8, count: i64| self.lives(state, count + self.shift * i64::from(state));
        let on_reverse = |state: u8, count: i64| lives(1 - state, most - count);
        let conditions = |emulated: &dyn Fn(u8, i64) -> bool, beyond: bool| {
            [0, 1].map(|state| {
                let counts = (0..=most).filter(|&count| emulated(state, count));
                let counts = counts.chain((beyond && lives(state, most + 1)).then_some(most + 1));
                ranges(counts.map(|count| count + self.shift * i64::from(state)))
            })
        };
        let both = match (lives(0, 0), lives(1, most)) {
            (false, _) => [self.conditions.clone(), self.conditions.clone()],
            _ if self.states > 2 => return None,
            (true, true) => {
                [(); 2].map(|()| conditions(&|state, count| !on_reverse(state, count), true))
            }
            (true, false) => [
                conditions(&|state, count| !lives(state, count), true),
                conditions(&on_reverse, false),
            ],
        };
        let empty = self.empty_count();
        both.iter()
            .flat_map(|[births, _]| births)
            .all(|range| !range.contains(&empty))
            .then_some(both)
    }
}

/// Rising counts, with each run as one range.
fn ranges(counts: impl Iterator<Item = i64>) -> Vec<RangeInclusive<i64>> {
    merged(counts.map(|count| count..=count))
}

/// Ranges in the order of their starts, with those that touch made one.
fn merged(ranges: impl Iterator<Item = RangeInclusive<i64>>) -> Vec<RangeInclusive<i64>> {
    ranges.fold(Vec::new(), |mut merged, range| {
        match merged.last_mut().filter(|last| *range.start() <= last.end() + 1) {
            Some(last) => *last = *last.start()..=*last.end().max(range.end()),
            None => merged.push(range),
        }
        merged
    })
}

impl PartialEq for RangeRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for RangeRule {}

impl Hash for RangeRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
