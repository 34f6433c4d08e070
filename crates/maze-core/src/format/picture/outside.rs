//! Telling a maze that is no rectangle from the paper around it and in its holes.

use crate::format::ends::Ends;
use crate::format::outline::{gaps, has_border};
use crate::format::{ReadError, walls};
use crate::{Direction, Mask, Maze, Position, Solver, memory};

/// The maze of these lines and cells, with the paper as solid cells. Paper has no walls within it,
/// and a mark at a way in keeps it from the passages. `None` if the outline is too open to tell.
pub(super) fn to_maze(tiles: &Mask, ends: &Ends) -> Result<Option<Maze>, ReadError> {
    const MARK: usize = usize::MAX;
    let (width, height) = (tiles.width() / 2, tiles.height() / 2);
    let (mut cells, is_marked) = (Mask::new(width, height)?, ends.are_both_marked());
    let whole = walls::to_maze(tiles, &cells, ends)?;
    if !is_marked && gaps(tiles).len() <= 2 {
        return Ok(Some(whole));
    }
    // The pieces of floor between walls and marks, which are numbered from 1.
    let (mut pieces, mut piece) = (memory::filled(0, width * height)?, Vec::new());
    ends.places().for_each(|at| pieces[at.y * width + at.x] = MARK);
    for (number, first) in (1..).zip(whole.layout().positions()) {
        if pieces[number - 1] != 0 {
            continue;
        }
        let (mut reaches_edge, mut reaches_mark, mut has_walls, mut done) =
            (false, false, false, 0);
        pieces[number - 1] = number;
        piece.splice(.., [first]);
        while let Some(&at) = piece.get(done) {
            done += 1;
            for way in Direction::ALL {
                let is_open = Position::new(2 * at.x + 1, 2 * at.y + 1)
                    .step(way)
                    .is_some_and(|it| tiles.is_open(it));
                match whole
                    .neighbour(at, way)
                    .map(|next| (next, &mut pieces[next.y * width + next.x]))
                {
                    None => reaches_edge |= is_open,
                    Some((_, other)) if !is_open => has_walls |= *other == number,
                    Some((next, other @ 0)) => {
                        *other = memory::push(&mut piece, next).map(|()| number)?
                    }
                    Some((_, other)) => reaches_mark |= *other == MARK,
                }
            }
        }
        // A way in that leads to walls is a gap, if the border is otherwise there.
        if reaches_edge && has_walls && !has_border(tiles) {
            return Ok(None);
        } else if !has_walls && (reaches_edge || is_marked && !reaches_mark) {
            piece.iter().for_each(|&at| cells.set_open(at, false));
        }
    }
    if [0, width * height].contains(&cells.open_count()) {
        return Ok((cells.open_count() > 0).then_some(whole));
    }
    let masked = walls::to_maze(tiles, &cells, ends)?;
    let is_joined = Solver::Bfs.solve(&masked)?.length().is_some();
    Ok(if is_joined { Some(masked) } else { has_border(tiles).then_some(whole) })
}
