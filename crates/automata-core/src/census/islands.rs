//! Following the islands of a periodic cluster through one period.
//!
//! An island is a set of cells that touch, in one generation or from one to the next. It goes by the
//! number of a cell of the first phase. Only a birth can join two, and only a birth or a death can
//! make a new junction, so each generation looks around those alone.

use rustc_hash::FxHashSet;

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
            if board.at(cell).island.is_none() {
                let mut own = (time == 1).then_some(number);
                for island in near(cell).filter_map(|(other, _)| board.at(other).island) {
                    islands.join(*own.get_or_insert(island as usize), island as usize);
                }
                board.at(cell).island = own.map(|own| islands.find(own) as u32);
                changed.push(cell);
            }
            board.at(cell).seen = time;
        }
        if islands.count == 1 {
            return Ok((islands, FxHashSet::default()));
        }
        for &cell in before {
            if board.at(cell).seen != time {
                board.at(cell).island = None;
                changed.push(cell);
            }
        }
        for (centre, _) in changed.iter().flat_map(|&cell| near(cell)) {
            // A live cell has been seen too.
            if std::mem::replace(&mut board.at(centre).seen, time) == time {
                continue;
            }
            let (mut live, mut count) = ([(0, 0); 9], 0);
            for (cell, bit) in near(centre) {
                if let Some(island) = board.at(cell).island {
                    live[count] = (islands.find(island as usize), bit);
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
        board.at(cell).island.inspect(|&island| islands.join(number, island as usize));
    }
    Ok((islands, junctions))
}

#[derive(Clone, Copy, Default)]
struct Square {
    island: Option<u32>,
    /// The last generation in which it was live, or was looked at as a junction.
    seen: u32,
}

/// Each row is only as long as it needs to be, so a long diagonal takes little memory.
struct Board {
    top: i32,
    /// For each row, where its column 0 would be among the squares.
    origins: Vec<isize>,
    squares: Vec<Square>,
}

impl Board {
    /// A junction is beside a cell, and its neighbours are beside it.
    const MARGIN: usize = 2;

    fn around(cells: impl Iterator<Item = Cell> + Clone) -> Result<Self> {
        let ((_, top), (_, height)) = frame(cells.clone());
        let reach = 2 * Self::MARGIN;
        let mut spans = try_vec((i32::MAX, i32::MIN), height + 2 * reach)?;
        for (x, y) in cells {
            let (left, right) = &mut spans[(y - top) as usize + reach];
            (*left, *right) = (x.min(*left), x.max(*right));
        }
        let (mut origins, mut length) = (Vec::new(), 0);
        for rows in spans.windows(reach + 1) {
            let (left, right) = rows.iter().fold(rows[0], |a, b| (a.0.min(b.0), a.1.max(b.1)));
            origins.push((length + Self::MARGIN) as isize - left as isize);
            length += if left > right { 0 } else { right.abs_diff(left) as usize + reach + 1 };
        }
        let squares = try_vec(Square::default(), length)?;
        Ok(Self { top: top - Self::MARGIN as i32, origins, squares })
    }

    #[inline]
    fn at(&mut self, (x, y): Cell) -> &mut Square {
        &mut self.squares[(self.origins[(y - self.top) as usize] + x as isize) as usize]
    }
}
