//! The separate parts of a mask, and tunnels between them.

use std::fmt;

use crate::bits::Bits;
use crate::lattice::{Lattice, NO_SIDE, flood};
use crate::maze::Layout;
use crate::measure::BreadthFirst;
use crate::memory::{self, Fallible};
use crate::sets::DisjointSets;
use crate::{Error, Mask, Maze, Position};

const SOLID: u32 = u32::MAX;

/// The sets of a mask's open cells that touch side to side, numbered from 0 in reading order.
///
/// ```
/// use maze_core::Mask;
///
/// let mut cave: Mask = "...#.\n..###".parse()?;
/// let regions = cave.regions()?;
/// assert_eq!((regions.count(), regions.region_of((4, 0))), (2, Some(1)));
/// for region in (0..regions.count()).filter(|&region| regions.cells(region).len() < 3) {
///     regions.cells(region).for_each(|at| cave.set_open(at, false));
/// }
/// assert_eq!(cave.open_count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Regions {
    layout: Layout,
    parts: Parts,
}

impl Regions {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.parts.ends.len()
    }

    /// The region of an open cell.
    pub fn region_of(&self, at: impl Into<Position>) -> Option<usize> {
        let label = self.parts.labels[self.layout.cell(at.into())?];
        (label != SOLID).then_some(label as usize)
    }

    /// The cells of a region, beginning with its first in reading order.
    ///
    /// # Panics
    ///
    /// If there is no such region.
    pub fn cells(&self, region: usize) -> impl ExactSizeIterator<Item = Position> + '_ {
        let first = region.checked_sub(1).map_or(0, |before| self.parts.ends[before]);
        let cells = &self.parts.cells[first as usize..self.parts.ends[region] as usize];
        cells.iter().map(|&cell| self.layout.position(cell as usize))
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions").field("count", &self.count()).finish_non_exhaustive()
    }
}

impl Mask {
    /// Its separate parts.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn regions(&self) -> Result<Regions, Error> {
        let layout = self.layout();
        let parts = Parts::find(self.bits(), layout.cells(), |cell| layout.around(cell))?;
        Ok(Regions { layout: *layout, parts })
    }

    /// The mask in one piece, by tunnels a cell wide between its regions, the shortest first.
    ///
    /// # Errors
    ///
    /// If every cell is solid, or memory runs out.
    pub fn joined(&self) -> Result<Self, Error> {
        let regions = self.regions()?;
        let mut joined = self.clone();
        let (rock, layout) = (Maze::empty_room(self.width(), self.height())?, regions.layout);
        regions.parts.join(&rock, |cell| joined.set_open(layout.position(cell), true))?;
        Ok(joined)
    }

    /// The solid cells that open ones cut off from the border.
    pub(crate) fn holes(&self) -> Fallible<Bits> {
        let layout = self.layout();
        let is_on_border = |cell| layout.around(cell).count() < 4;
        enclosed(self.bits(), layout.cells(), is_on_border, |cell| layout.around(cell))
    }
}

/// The cells that are not `open`, and have no way to the border but through cells that are.
pub(crate) fn enclosed<I: Iterator<Item = usize>>(
    open: &Bits,
    cells: usize,
    is_on_border: impl Fn(usize) -> bool,
    neighbours: impl Fn(usize) -> I,
) -> Fallible<Bits> {
    let mut seen = open.try_clone()?;
    for cell in 0..cells {
        if !seen.get(cell) && is_on_border(cell) {
            flood(cell, &mut seen, &neighbours, |_| ())?;
        }
    }
    seen.invert(cells);
    Ok(seen)
}

/// The open cells of any lattice, sorted into the sets that touch.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Parts {
    /// The part of each cell.
    labels: Vec<u32>,
    /// The open cells, part by part, and where each part ends among them.
    cells: Vec<u32>,
    ends: Vec<u32>,
}

impl Parts {
    pub(crate) fn find<I: Iterator<Item = usize>>(
        open: &Bits,
        count: usize,
        neighbours: impl Fn(usize) -> I,
    ) -> Fallible<Self> {
        let (mut labels, mut seen) = (memory::filled(SOLID, count)?, Bits::zeros(count)?);
        let (mut cells, mut ends) = (memory::with_capacity(open.count())?, Vec::new());
        for first in open.indices() {
            if !seen.get(first) {
                let visit = |cell: usize| {
                    labels[cell] = ends.len() as u32;
                    cells.push(cell as u32);
                };
                flood(
                    first,
                    &mut seen,
                    |cell| neighbours(cell).filter(|&next| open.get(next)),
                    visit,
                )?;
                memory::push(&mut ends, cells.len() as u32)?;
            }
        }
        Ok(Self { labels, cells, ends })
    }

    /// Calls `dig` for the cells of tunnels that join the parts. `rock` has every cell and no wall.
    pub(crate) fn join<L: Lattice>(
        self,
        rock: &L,
        mut dig: impl FnMut(usize),
    ) -> Result<(), Error> {
        let mut unjoined = self.ends.len().checked_sub(1).ok_or(Error::Empty)?;
        if unjoined == 0 {
            return Ok(());
        }
        let Self { labels: mut nearest, cells: open, .. } = self;

        // Every region spreads through the rock at one pace. Where two meet, a tunnel could go.
        let (mut back, mut depth) =
            (memory::filled(NO_SIDE, rock.cell_count())?, memory::filled(0, rock.cell_count())?);
        let mut search = BreadthFirst::default();
        search.start::<L>(open.into_iter().map(|cell| cell as usize))?;
        let mut enter = |cell: usize, side, moves| {
            let is_rock = nearest[cell] == SOLID;
            if is_rock {
                (nearest[cell], back[cell], depth[cell]) =
                    (nearest[rock.beside(cell, side)], side, moves);
            }
            is_rock || moves == 0
        };
        while search.next(rock, &mut enter)?.is_some() {}

        let pairs = |cell| {
            rock.neighbour_cells(cell)
                .filter(move |&next| cell < next)
                .map(move |next| [cell, next])
        };
        let meetings =
            (0..rock.cell_count()).flat_map(pairs).filter(|&[a, b]| nearest[a] != nearest[b]);
        let mut tunnels =
            memory::collect(meetings.map(|[a, b]| (depth[a] + depth[b], a as u32, b as u32)))?;
        tunnels.sort_unstable();

        let mut sets = DisjointSets::new(unjoined + 1)?;
        for ends in tunnels.into_iter().map(|(_, a, b)| [a as usize, b as usize]) {
            if unjoined > 0 && sets.join(nearest[ends[0]] as usize, nearest[ends[1]] as usize) {
                unjoined -= 1;
                for mut cell in ends {
                    while back[cell] != NO_SIDE {
                        dig(cell);
                        cell = rock.beside(cell, back[cell]);
                    }
                }
            }
        }
        Ok(())
    }
}
