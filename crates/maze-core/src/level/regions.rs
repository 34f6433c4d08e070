//! The separate parts of a mask, and tunnels between them.

use std::fmt;

use crate::bits::Bits;
use crate::lattice::{Lattice, NO_SIDE, flood};
use crate::maze::Layout;
use crate::measure::BreadthFirst;
use crate::sets::DisjointSets;
use crate::{Error, Mask, Maze, Position, memory};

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
    /// The region of each cell.
    labels: Vec<u32>,
    /// The open cells, region by region, and where each region ends among them.
    cells: Vec<u32>,
    ends: Vec<u32>,
}

impl Regions {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The region of an open cell.
    pub fn region_of(&self, at: impl Into<Position>) -> Option<usize> {
        let label = self.labels[self.layout.cell(at.into())?];
        (label != SOLID).then_some(label as usize)
    }

    /// The cells of a region, beginning with its first in reading order.
    ///
    /// # Panics
    ///
    /// If there is no such region.
    pub fn cells(&self, region: usize) -> impl ExactSizeIterator<Item = Position> + '_ {
        let first = region.checked_sub(1).map_or(0, |before| self.ends[before]);
        let cells = &self.cells[first as usize..self.ends[region] as usize];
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
        let layout = Layout::new(self.width(), self.height())?;
        let (mut labels, mut seen) =
            (memory::filled(SOLID, layout.cells())?, Bits::zeros(layout.cells())?);
        let (mut cells, mut ends) = (memory::with_capacity(self.open_count())?, Vec::new());
        for first in (0..layout.cells()).filter(|&cell| self.is_open_cell(cell)) {
            if !seen.get(first) {
                let visit = |cell: usize| {
                    labels[cell] = ends.len() as u32;
                    cells.push(cell as u32);
                };
                flood(first, &mut seen, |cell| self.neighbours(cell), visit)?;
                memory::push(&mut ends, cells.len() as u32)?;
            }
        }
        Ok(Regions { layout, labels, cells, ends })
    }

    /// The mask in one piece, by tunnels a cell wide between its regions, the shortest first.
    ///
    /// # Errors
    ///
    /// If every cell is solid, or memory runs out.
    pub fn joined(&self) -> Result<Self, Error> {
        let regions = self.regions()?;
        let (mut unjoined, layout) =
            (regions.count().checked_sub(1).ok_or(Error::Empty)?, regions.layout);
        let Regions { labels: mut nearest, cells: open, .. } = regions;

        // Every region spreads through the rock at one pace. Where two meet, a tunnel could go.
        let rock = Maze::empty_room(self.width(), self.height())?;
        let (mut back, mut depth) =
            (memory::filled(NO_SIDE, layout.cells())?, memory::filled(0, layout.cells())?);
        let mut search = BreadthFirst::default();
        search.start::<Maze>(open.into_iter().map(|cell| cell as usize))?;
        let mut enter = |cell: usize, side, moves| {
            let is_rock = nearest[cell] == SOLID;
            if is_rock {
                (nearest[cell], back[cell], depth[cell]) =
                    (nearest[rock.beside(cell, side)], side, moves);
            }
            is_rock || moves == 0
        };
        while search.next(&rock, &mut enter)?.is_some() {}

        let pairs = |cell| {
            layout.around(cell).filter(move |&next| cell < next).map(move |next| [cell, next])
        };
        let meetings =
            (0..layout.cells()).flat_map(pairs).filter(|&[a, b]| nearest[a] != nearest[b]);
        let mut tunnels =
            memory::collect(meetings.map(|[a, b]| (depth[a] + depth[b], a as u32, b as u32)))?;
        tunnels.sort_unstable();

        let (mut joined, mut sets) = (self.clone(), DisjointSets::new(unjoined + 1)?);
        for ends in tunnels.into_iter().map(|(_, a, b)| [a as usize, b as usize]) {
            if unjoined > 0 && sets.join(nearest[ends[0]] as usize, nearest[ends[1]] as usize) {
                unjoined -= 1;
                for mut cell in ends {
                    while back[cell] != NO_SIDE {
                        joined.set_open(layout.position(cell), true);
                        cell = rock.beside(cell, back[cell]);
                    }
                }
            }
        }
        Ok(joined)
    }
}
