//! Picking out the object at a cell, as a click in an editor does.

use std::ops::ControlFlow;

use crate::error::{Error, Limit, Result};
use crate::grid::Grid;
use crate::life::Topology;
use crate::pattern::{Pattern, Viewport};
use crate::universe::Universe;

/// An object is looked for within this many cells.
const WINDOW_RADIUS: usize = 256;
/// Cells this far apart share a neighbour, so they always belong together.
const LEAST_GAP: usize = 2;
/// The parts of a pentadecathlon or of Gosper's gun are up to this far apart in some phases.
const GREATEST_GAP: usize = 10;
/// Enough for the common oscillators, spaceships and guns to show what they are.
const GENERATIONS: u64 = 1024;
/// A larger cluster is a part of a soup, which wider gaps would only add to.
const MAX_WIDENED_CELLS: u128 = 400;

impl Pattern {
    /// The cells of the object that is nearest to `(x, y)`, if it has one within `reach` cells.
    ///
    /// That is the least cluster of cells that repeats or grows steadily on its own, so the two
    /// halves of a gun are one object. If none does, it is the cells that act on one another now.
    ///
    /// ```
    /// use automata_core::Pattern;
    ///
    /// let block_and_blinker: Pattern = "2o8b3o$2o!".parse()?;
    /// let blinker = block_and_blinker.object_at(11, 2, 5)?.expect("a cell is within reach");
    /// assert_eq!(blinker.apgcode()?.as_deref(), Some("xp2_7"));
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the cells reach further than 256 from `(x, y)`; or as
    /// [`Universe::analyse`].
    pub fn object_at(&self, x: i64, y: i64, reach: u64) -> Result<Option<Self>> {
        self.object_at_with(x, y, reach, || ControlFlow::Continue(()))
    }

    /// As [`object_at`](Self::object_at), calling `watch` every few milliseconds.
    ///
    /// # Errors
    ///
    /// As [`object_at`](Self::object_at), and [`Error::Cancelled`] if `watch` breaks.
    pub fn object_at_with(
        &self,
        x: i64,
        y: i64,
        reach: u64,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Option<Self>> {
        let side = 2 * WINDOW_RADIUS + 1;
        let [left, top] = [x, y].map(|at| at.saturating_sub(WINDOW_RADIUS as i64));
        let mut window = self.sample(Viewport::new(left, top, side, side));
        if self.rule().has_trails() {
            window.as_mut_slice().iter_mut().for_each(|state| *state *= *state % 2);
        }
        let distance = |&(x, y): &(usize, usize)| {
            (x.abs_diff(WINDOW_RADIUS).pow(2) + y.abs_diff(WINDOW_RADIUS).pow(2)) as u64
        };
        let live = window.enumerate().filter(|(_, state)| **state != 0).map(|(at, _)| at);
        let nearest =
            live.min_by_key(distance).filter(|at| distance(at) <= reach.saturating_pow(2));
        let Some(nearest) = nearest else { return Ok(None) };
        let gathered = |gap| {
            let place = |(x, y): (usize, usize)| (left + x as i64, top + y as i64, window[(x, y)]);
            let cells = cluster(&window, nearest, gap)?.into_iter().map(place);
            Some(Self::from_states(self.rule().clone(), cells))
        };
        let too_far = || "these cells reach too far to be one object".to_owned();
        let least =
            gathered(LEAST_GAP).ok_or_else(|| Error::TooLarge(Limit::Search, too_far()))??;
        let on_the_plane = self.rule().clone().with_topology(Topology::UNBOUNDED);
        let mut tried = 0;
        for cells in (LEAST_GAP..=GREATEST_GAP).map_while(gathered) {
            let cells = cells?;
            let population = cells.population();
            if population > MAX_WIDENED_CELLS {
                break;
            }
            if std::mem::replace(&mut tried, population) < population {
                let alone = Universe::new(&cells.clone().with_rule(on_the_plane.clone())?)?;
                let fate = alone.analyse_with(GENERATIONS, |_| watch())?;
                if fate.settles_at().or(fate.growth().map(|it| it.starts_at())) == Some(0) {
                    return Ok(Some(cells));
                }
            }
        }
        Ok(Some(least))
    }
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
