//! Any [`RuleSpec`] as a [`Rule`] for a `Grid<u8>`.

use super::life_rule::shape_of;
use super::rule_spec::Family;
use super::{ByteRule, RuleSpec, StatePlanes};
use crate::grid::{Grid, Neighbourhood, Rule};
use crate::kernel::{Backend, SLACK, Scratch, Window};

impl Rule for RuleSpec {
    type Cell = u8;

    /// A state that the rule does not have dies at once; to a table, it is state 0.
    fn next(&self, around: Neighbourhood<'_, u8>) -> u8 {
        let state_at = |dx, dy| around.get(dx, dy).map_or(0, |&state| self.known(state));
        match &self.family {
            Family::Life { rule, states } => match *around.centre() {
                0 | 1 if rule.next_given(around, |&state| state == 1) => 1,
                state if state == 0 || u16::from(state) + 1 >= *states => 0,
                state => state + 1,
            },
            Family::Table(table) => {
                table.compiled.next(|(x, y)| state_at(x as isize - 1, y as isize - 1))
            }
            Family::Range(rule) => {
                let (x, y) = around.position();
                rule.next((x + y) % 2 == 1, state_at)
            }
        }
    }

    fn radius(&self) -> usize {
        match &self.family {
            Family::Range(rule) => rule.range(),
            _ => 1,
        }
    }

    fn apply(&self, grid: &mut Grid<u8>, generations: u64) {
        let (rule, states) = match &self.family {
            Family::Life { rule, states } => (rule, *states),
            Family::Table(table) => {
                return self.apply_bytes(&ByteRule::of_table(table), grid, generations);
            }
            Family::Range(rule) => {
                return self.apply_bytes(&ByteRule::literally(rule), grid, generations);
            }
        };
        // Splitting the states into planes takes about as long as one plain step.
        let has_strays = || grid.iter().any(|&state| u16::from(state) >= states);
        let planes = (generations > 1 && !grid.edges().folds_back() && !has_strays())
            .then(|| StatePlanes::new(shape_of(grid), states));
        let Some(Ok(mut planes)) = planes else {
            return grid.advance(&crate::rule::from_fn(|around| self.next(around)), generations);
        };
        grid.enumerate().for_each(|((x, y), &state)| planes.set(x, y, state));
        planes.advance(rule.program(), generations);
        for (y, row) in grid.rows_mut().enumerate() {
            row.iter_mut().enumerate().for_each(|(x, state)| *state = planes.get(x, y));
        }
    }
}

impl RuleSpec {
    #[inline]
    fn known(&self, state: u8) -> u8 {
        match &self.family {
            Family::Table(table) if u16::from(state) >= table.compiled.states() => 0,
            _ => state,
        }
    }

    fn apply_bytes(&self, rule: &ByteRule, grid: &mut Grid<u8>, generations: u64) {
        let (width, height, range) = (grid.width(), grid.height(), rule.range());
        if width == 0 || height == 0 {
            return;
        }
        let stride = width + 2 * range;
        let mut cells = vec![0; stride * (height + 2 * range) + SLACK];
        let (mut next, mut scratch) = (cells.clone(), Scratch::default());
        for _ in 0..generations {
            let corner = grid.neighbourhood(0, 0);
            for (y, row) in
                (-(range as isize)..).zip(cells.chunks_exact_mut(stride).take(height + 2 * range))
            {
                let own = usize::try_from(y)
                    .ok()
                    .and_then(|y| grid.as_slice().get(y * width..(y + 1) * width));
                let copied = own.map_or(0..0, |_| range..range + width);
                row[copied.clone()].copy_from_slice(own.unwrap_or_default());
                for x in (0..copied.start).chain(copied.end..stride) {
                    row[x] = corner.get(x as isize - range as isize, y).map_or(0, |&state| state);
                }
                row.iter_mut().for_each(|state| *state = self.known(*state));
            }
            let window = Window { cells: &cells, stride, width, height, is_odd_cell: false };
            rule.step(Backend::chosen(), false, window, &mut next, &mut scratch);
            for (row, next) in grid.rows_mut().zip(next.chunks(stride)) {
                row.copy_from_slice(&next[..width]);
            }
        }
    }
}
