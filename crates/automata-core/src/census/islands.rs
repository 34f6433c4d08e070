//! Following the islands of a periodic cluster through one period.
//!
//! An island is a set of cells that touch, in one generation or from one to the next. It goes by the
//! number of a cell of the first phase. Only a birth can join two, and only a birth or a death can
//! make a new junction, so each generation looks around those alone. Most of them are far from any
//! other island, which one look at their 5x5 square shows.

use rustc_hash::FxHashSet;
use wide::u32x8;

use super::Watch;
use super::split::{Junction, Sets, can_give_birth, grouped};
use crate::error::{Result, try_vec};
use crate::kernel::Table;
use crate::pattern::apgcode::{Cell, around, frame};

/// The islands of the first phase's cells, and the junctions that were met on the way. A junction's
/// islands may have been joined since.
pub(super) fn trace(
    phases: &[Vec<Cell>],
    (dx, dy): Cell,
    table: &Table,
    touching: usize,
    watch: &mut Watch<'_>,
) -> Result<(Sets, FxHashSet<Junction>)> {
    let again: Vec<Cell> = phases[0].iter().map(|(x, y)| (x + dx, y + dy)).collect();
    let all = || phases.iter().chain([&again]);
    let mut board = Board::around(all().flatten().copied())?;
    let near: Vec<(Cell, usize)> = around().filter(|(_, bit)| touching & bit != 0).collect();
    let near = |(x, y): Cell| near.iter().map(move |&((dx, dy), bit)| ((x + dx, y + dy), bit));
    let (mut islands, mut junctions) = (Sets::new(again.len()), FxHashSet::default());
    let (mut before, mut changed) = (&[][..], Vec::new());
    for (time, cells) in (1..).zip(all()) {
        watch()?;
        changed.clear();
        for (number, &cell) in cells.iter().enumerate() {
            let place = board.place(cell);
            board.seen[place] = time;
            if board.islands[place] != NO_ISLAND {
                continue;
            }
            if let Some(island) = board.only_island_near(cell, &mut islands).filter(|_| time > 1) {
                board.islands[place] = island;
                continue;
            }
            let mut own = (time == 1).then_some(number);
            for island in near(cell).filter_map(|(other, _)| board.island(other)) {
                islands.join(*own.get_or_insert(island), island);
            }
            board.islands[place] = own.map_or(NO_ISLAND, |own| islands.find(own) as u32);
            changed.push(cell);
        }
        if islands.count == 1 {
            return Ok((islands, FxHashSet::default()));
        }
        for &cell in before {
            let place = board.place(cell);
            if board.seen[place] != time {
                board.islands[place] = NO_ISLAND;
                changed
                    .extend(board.only_island_near(cell, &mut islands).is_none().then_some(cell));
            }
        }
        for (centre, _) in changed.iter().flat_map(|&cell| near(cell)) {
            // A live cell has been seen too.
            let place = board.place(centre);
            if std::mem::replace(&mut board.seen[place], time) == time {
                continue;
            }
            let (mut live, mut count) = ([(0, 0); 9], 0);
            for (cell, bit) in near(centre) {
                if let Some(island) = board.island(cell) {
                    live[count] = (islands.find(island), bit);
                    count += 1;
                }
            }
            if live[..count].iter().any(|(island, _)| *island != live[0].0) {
                let junction = grouped(live[..count].iter().copied(), |island| island);
                if !junctions.contains(&junction) && can_give_birth(&junction, table) {
                    junctions.insert(junction);
                }
            }
        }
        before = cells;
    }
    for (number, &cell) in again.iter().enumerate() {
        board.island(cell).inspect(|&island| islands.join(number, island));
    }
    Ok((islands, junctions))
}

const NO_ISLAND: u32 = u32::MAX;

/// Each row is only as long as it needs to be, so a long diagonal takes little memory.
struct Board {
    top: i32,
    /// For each row, where its column 0 would be among the squares.
    origins: Vec<isize>,
    islands: Vec<u32>,
    /// The last generation in which each square was live, or was looked at as a junction.
    seen: Vec<u32>,
}

impl Board {
    /// A junction is beside a cell, and its neighbours are beside it.
    const MARGIN: usize = 2;

    fn around(cells: impl Iterator<Item = Cell> + Clone) -> Result<Self> {
        let ((_, top), (_, height)) = frame(cells.clone());
        let reach = 2 * Self::MARGIN;
        let mut spans = try_vec((i32::MAX, i32::MIN), height + 2 * reach)?;
        cells.for_each(|(x, y)| {
            let (left, right) = &mut spans[(y - top) as usize + reach];
            (*left, *right) = (x.min(*left), x.max(*right));
        });
        let (mut origins, mut length) = (Vec::new(), 0);
        for rows in spans.windows(reach + 1) {
            let (left, right) = rows.iter().fold(rows[0], |a, b| (a.0.min(b.0), a.1.max(b.1)));
            origins.push((length + Self::MARGIN) as isize - left as isize);
            length += if left > right { 0 } else { right.abs_diff(left) as usize + reach + 1 };
        }
        let (islands, seen) = (try_vec(NO_ISLAND, length + 3)?, try_vec(0, length)?);
        Ok(Self { top: top - Self::MARGIN as i32, origins, islands, seen })
    }

    #[inline]
    fn place(&self, (x, y): Cell) -> usize {
        (self.origins[(y - self.top) as usize] + x as isize) as usize
    }

    #[inline]
    fn island(&self, cell: Cell) -> Option<usize> {
        Some(self.islands[self.place(cell)]).filter(|&it| it != NO_ISLAND).map(|it| it as usize)
    }

    /// The island of all the live cells in the 5x5 square, or `None` if there are several.
    #[inline]
    fn only_island_near(&mut self, (x, y): Cell, sets: &mut Sets) -> Option<u32> {
        let origins = &self.origins[(y - 2 - self.top) as usize..][..5];
        let rows: [usize; 5] = std::array::from_fn(|row| (origins[row] + x as isize - 2) as usize);
        let only = |islands: &[u32]| {
            // The numbers are all the same if each bit that any of them has is in every one.
            // Eight columns make whole vectors, so three more are read and then passed over.
            let (mut every, mut any) = (u32x8::MAX, u32x8::ZERO);
            for start in rows {
                let row = u32x8::from(islands[start..].as_chunks::<8>().0[0]);
                (every, any) = (every & row, any | (row & !row.simd_eq(u32x8::MAX)));
            }
            let every = every.to_array()[..5].iter().fold(NO_ISLAND, |a, b| a & b);
            (any.to_array()[..5].iter().fold(0, |a, b| a | b) & !every == 0).then_some(every)
        };
        only(&self.islands).or_else(|| {
            // Some of the numbers may be of islands that have been joined since.
            for start in rows {
                for island in self.islands[start..][..5].iter_mut().filter(|it| **it != NO_ISLAND) {
                    *island = sets.find(*island as usize) as u32;
                }
            }
            only(&self.islands)
        })
    }
}
