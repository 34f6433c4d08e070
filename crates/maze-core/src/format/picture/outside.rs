//! Telling a maze that is no rectangle from the paper around it and in its holes.

use crate::format::ReadError;
use crate::format::outline::{gaps, has_border};
use crate::format::walls::Walls;
use crate::{Direction, Mask, Maze, Position, Solver, memory};

/// The maze, with the paper as solid cells. Paper has no walls within it, and a mark at a way in
/// keeps it from the passages. `None` if the outline is too open to tell.
pub(super) fn leave_out(mut walls: Walls, tiles: &Mask) -> Result<Option<Maze>, ReadError> {
    let is_marked = walls.ends.are_both_marked();
    if !is_marked && gaps(tiles.width(), tiles.height(), |at| tiles.is_open(at)).len() <= 2 {
        return walls.to_maze().map(Some);
    }
    let (width, height) = (walls.mask.width(), walls.mask.height());
    let whole = walls.to_maze()?;
    let mut is_mark = memory::filled(false, width * height)?;
    walls.ends.places().for_each(|at| is_mark[at.y * width + at.x] = true);
    let mut pieces = memory::filled(usize::MAX, width * height)?;
    let mut cells = Vec::new();
    for first in (0..width * height).filter(|&first| !is_mark[first]) {
        if pieces[first] != usize::MAX {
            continue;
        }
        let (mut reaches_edge, mut reaches_mark, mut has_walls) = (false, false, false);
        cells.clear();
        memory::push(&mut cells, Position::new(first % width, first / width))?;
        pieces[first] = first;
        let mut done = 0;
        while let Some(&at) = cells.get(done) {
            done += 1;
            for way in Direction::ALL {
                let is_open = Position::new(2 * at.x + 1, 2 * at.y + 1)
                    .step(way)
                    .is_some_and(|it| tiles.is_open(it));
                let Some(next) = whole.neighbour(at, way) else {
                    reaches_edge |= is_open;
                    continue;
                };
                let index = next.y * width + next.x;
                if !is_open {
                    has_walls |= pieces[index] == first;
                } else if is_mark[index] {
                    reaches_mark = true;
                } else if std::mem::replace(&mut pieces[index], first) != first {
                    memory::push(&mut cells, next)?;
                }
            }
        }
        // A way in that leads to walls is a gap, if the border is otherwise there.
        if reaches_edge && has_walls && !has_border(tiles) {
            return Ok(None);
        } else if !has_walls && (reaches_edge || is_marked && !reaches_mark) {
            cells.iter().for_each(|&at| walls.mask.set_open(at, false));
        }
    }
    match walls.mask.open_count() {
        0 => return Ok(None),
        open if open == width * height => return Ok(Some(whole)),
        _ => {}
    }
    let masked = walls.to_maze()?;
    let is_joined = Solver::Bfs.solve(&masked)?.length().is_some();
    Ok(if is_joined { Some(masked) } else { has_border(tiles).then_some(whole) })
}
