//! Larger than Life with a weight for dead cells, such that a cell is born in empty space.
//!
//! Golly looks no further than the rule's range from the rectangle around the cells, so such a rule
//! fills only that. No engine has this idea of a rectangle, so each generation is worked out here.

use super::setup::Setup;
use crate::error::{Error, Result};
use crate::life::RangeRule;
use crate::pattern::tree::{Builder, Tree};
use crate::pattern::viewport::{Shading, Viewport};

/// The next generation. `is_cancelled` is asked after each row.
pub(super) fn step(
    cells: &Tree,
    rule: &RangeRule,
    setup: &Setup,
    is_cancelled: &mut dyn FnMut() -> bool,
) -> Result<Tree> {
    let Some(bounds) = cells.bounds() else { return Ok(cells.clone()) };
    let (near, grid) = (bounds.grown(rule.range() as i64), setup.topology.bounds());
    let span = |(low, high): (i64, i64), (first, last): (i64, i64)| {
        let wraps = setup.topology.wraps() && (low < first || high > last);
        let (low, high) = if wraps { (first, last) } else { (low.max(first), high.min(last)) };
        (low, usize::try_from(high.abs_diff(low)).unwrap_or(usize::MAX).saturating_add(1))
    };
    let (left, width) = span((near.left, near.right), (grid.left, grid.right));
    let (top, height) = span((near.top, near.bottom), (grid.top, grid.bottom));
    if width.checked_mul(height).is_none_or(|area| area > setup.memory_limit) {
        return Err(Error::MemoryCap);
    }
    // Where the rectangle does not reach round a torus, it has dead cells on both sides to wrap to.
    let mut states = cells.sample(Viewport::new(left, top, width, height), Shading::One);
    if setup.topology.wraps() {
        states = states.with_edges(crate::Edges::Torus);
    }
    let mut next = Builder::new(setup.planes());
    for (row, y) in (0..height).zip(top..) {
        for (column, x) in (0..width).zip(left..) {
            let around = states.neighbourhood(column, row);
            let is_odd_cell = (x ^ y ^ grid.left ^ grid.top) & 1 == 1;
            let state = rule.next(is_odd_cell, |dx, dy| around.get(dx, dy).map_or(0, |&it| it));
            if state != 0 {
                next.set_run(x, y, 1, state)?;
            }
        }
        if is_cancelled() {
            return Err(Error::Cancelled);
        }
    }
    next.finish()
}
