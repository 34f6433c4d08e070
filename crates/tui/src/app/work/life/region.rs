//! The part of the universe that a command acts on.

use automata_core::{Bounds, Grid, Pattern, Topology, Viewport};

use super::{Cell, Failure, start};
use crate::app::work::JobContext;

/// An object is looked for within this many cells of the cursor.
const WINDOW_RADIUS: usize = 256;
/// Cells this far apart share a neighbour, so they always belong together.
const LEAST_GAP: usize = 2;
/// The parts of a pentadecathlon or of Gosper's gun are up to this far apart in some phases.
const GREATEST_GAP: usize = 10;
/// Enough for the common oscillators, spaceships and guns to show what they are.
const GENERATIONS: u64 = 1024;
/// A larger cluster is a part of a soup, which wider gaps would only add to.
const MAX_WIDENED_CELLS: u128 = 400;

#[derive(Clone, Copy)]
pub(crate) enum Region {
    Whole,
    Rectangle(Bounds),
    /// The object that is nearest to a cell, if one is within `reach` cells.
    Object {
        near: Cell,
        reach: u64,
    },
}

impl Region {
    /// The cells in it, where they are. It is an error if there are none.
    pub(super) fn cells_of(self, all: &Pattern, context: &JobContext) -> Result<Pattern, Failure> {
        let cells = match self {
            Self::Whole => all.clone(),
            Self::Rectangle(bounds) => all.cropped(bounds)?,
            Self::Object { near, reach } => object(all, near, reach, context)?,
        };
        cells.bounds().map(|_| cells).ok_or_else(Failure::no_cells)
    }
}

/// Cells on the unbounded plane under the rule of `universe`, at generation 0 and without notes.
pub(super) fn detached(cells: &Pattern, universe: &Pattern) -> Result<Pattern, Failure> {
    let rule = universe.rule().clone().with_topology(Topology::UNBOUNDED);
    Ok(Pattern::default().with_rule(rule)?.union(cells)?)
}

/// The least cluster around a cell that repeats or grows steadily alone, or else the least of all.
fn object(all: &Pattern, near: Cell, reach: u64, context: &JobContext) -> Result<Pattern, Failure> {
    let side = 2 * WINDOW_RADIUS + 1;
    let [left, top] = [near.0, near.1].map(|at| at.saturating_sub(WINDOW_RADIUS as i64));
    let window = all.sample(Viewport::new(left, top, side, side));
    let distance = |&(x, y): &(usize, usize)| {
        (x.abs_diff(WINDOW_RADIUS).pow(2) + y.abs_diff(WINDOW_RADIUS).pow(2)) as u64
    };
    let live = window.enumerate().filter(|(_, state)| **state != 0).map(|(at, _)| at);
    let nearest = live.min_by_key(distance).filter(|at| distance(at) <= reach.saturating_pow(2));
    let nearest = nearest.ok_or_else(Failure::no_cells)?;
    let gathered = |gap| {
        let place = |(x, y): (usize, usize)| (left + x as i64, top + y as i64, window[(x, y)]);
        let cells = cluster(&window, nearest, gap)?.into_iter().map(place);
        Some(Pattern::from_states(all.rule().clone(), cells))
    };
    let least = gathered(LEAST_GAP).ok_or_else(|| {
        Failure::Advice("these cells reach too far to be one object; select a rectangle".to_owned())
    })??;
    let mut tried = 0;
    for cells in (LEAST_GAP..=GREATEST_GAP).map_while(gathered) {
        let cells = cells?;
        let population = cells.population();
        if population > MAX_WIDENED_CELLS {
            break;
        }
        if std::mem::replace(&mut tried, population) < population {
            let alone = start(&detached(&cells, all)?)?;
            let fate = alone.analyse_with(GENERATIONS, |_| context.go_on())?;
            if fate.settles_at() == Some(0) || fate.growth().is_some_and(|it| it.starts_at() == 0) {
                return Ok(cells);
            }
        }
    }
    Ok(least)
}

/// The cells that hops of up to `gap` lead to, unless they may go on beyond the window.
fn cluster(window: &Grid<u8>, first: (usize, usize), gap: usize) -> Option<Vec<(usize, usize)>> {
    let (mut unseen, mut found, mut done) = (window.clone(), vec![first], 0);
    unseen[first] = 0;
    while let Some(&(x, y)) = found.get(done) {
        for y in y.checked_sub(gap)?..=y + gap {
            for x in x.checked_sub(gap)?..=x + gap {
                if std::mem::take(unseen.get_mut(x, y)?) != 0 {
                    found.push((x, y));
                }
            }
        }
        done += 1;
    }
    Some(found)
}
