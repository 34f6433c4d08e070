//! Where an object will be from now on, and whether two can ever come close.

use crate::pattern::apgcode::Cell;

/// Cells this far apart on both axes may have a neighbour in common.
pub(super) const INFLUENCE: i64 = 2;

/// A rectangle, as the first and last `[x, y]` in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    low: [i64; 2],
    high: [i64; 2],
}

impl Area {
    pub(super) fn new((left, top): Cell, (width, height): (usize, usize)) -> Self {
        let low = [left.into(), top.into()];
        Self { low, high: [low[0] + width as i64 - 1, low[1] + height as i64 - 1] }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    fn moved(self, (dx, dy): Cell) -> Self {
        let shifted = |[x, y]: [i64; 2]| [x + i64::from(dx), y + i64::from(dy)];
        Self { low: shifted(self.low), high: shifted(self.high) }
    }
}

/// A rectangle that glides at an even speed, and always has an object inside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    area: Area,
    pub(super) displacement: Cell,
    pub(super) period: u64,
}

impl Course {
    /// For an object that stays within `area` for one period, and then starts again elsewhere.
    pub(super) fn new(area: Area, displacement: Cell, period: u64) -> Self {
        // By the end of the period the rectangle has glided on, and must still cover `area`.
        let area = area.union(area.moved((-displacement.0, -displacement.1)));
        Self { area, displacement, period }
    }

    pub(super) fn at_rest(area: Area) -> Self {
        Self { area, displacement: (0, 0), period: 1 }
    }

    pub(super) fn area(&self) -> Area {
        self.area
    }

    pub(super) fn moves(&self) -> bool {
        self.displacement != (0, 0)
    }

    pub(super) fn moved(self, by: Cell) -> Self {
        Self { area: self.area.moved(by), ..self }
    }

    /// How this moves as seen from `other`, in cells for each product of their periods.
    fn velocity_from(&self, other: &Self) -> [i64; 2] {
        let relative = |own: i32, others: i32| {
            i64::from(own) * other.period as i64 - i64::from(others) * self.period as i64
        };
        let (own, others) = (self.displacement, other.displacement);
        [relative(own.0, others.0), relative(own.1, others.1)]
    }

    pub(super) fn keeps_pace_with(&self, other: &Self) -> bool {
        self.velocity_from(other) == [0, 0]
    }

    /// Whether the rectangles are within `gap` cells on both axes, now or at any later time.
    pub(super) fn may_meet(&self, other: &Self, gap: i64) -> bool {
        let velocity = self.velocity_from(other);
        // On each axis they are close while this has gone from `enter` to `leave` cells.
        let [x, y] = [0, 1].map(|axis| {
            let enter = other.area.low[axis] - gap - self.area.high[axis];
            let leave = other.area.high[axis] + gap - self.area.low[axis];
            let speed = velocity[axis];
            if speed < 0 { (-leave, -enter, -speed) } else { (enter, leave, speed) }
        });
        let is_ahead = |(enter, leave, speed)| (leave >= 0) & ((speed > 0) | (enter <= 0));
        let enters_before_leaving = |(enter, _, speed): (i64, i64, i64), (_, leave, others)| {
            i128::from(enter) * i128::from(others) <= i128::from(leave) * i128::from(speed)
        };
        is_ahead(x) & is_ahead(y) & enters_before_leaving(x, y) & enters_before_leaving(y, x)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_meeting_is_foreseen_just_if_it_happens(
            corner in (-30..30, -30..30),
            steps in prop::array::uniform2((-1..=1, -1..=1)),
        ) {
            let course = |corner, displacement| {
                Course { area: Area::new(corner, (3, 4)), displacement, period: 1 }
            };
            // Half generations, as the relative speed may be 2.
            let meets = (0..200).any(|time| {
                let apart = |start: i32, own: i32, others: i32| (2 * start + time * (own - others)).abs();
                apart(corner.0, steps[0].0, steps[1].0) <= 2 * (2 + 2)
                    && apart(corner.1, steps[0].1, steps[1].1) <= 2 * (3 + 2)
            });
            prop_assert_eq!(course(corner, steps[0]).may_meet(&course((0, 0), steps[1]), 2), meets);
        }
    }
}
