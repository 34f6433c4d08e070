//! The `.maz` and `.num` files of micromouse contests, which give the four walls of each cell.
//!
//! Both count from the bottom left, a column at a time. `.maz` has a byte for each cell, in which
//! north is 1, east 2, south 4 and west 8. `.num` has a line for each: `X Y N E S W`.

use gridlab_support::numbers;

use super::ReadError;
use super::contest::MAZ_SIDES;
use super::page::{Line, Lines};
use crate::maze::Ways;
use crate::{Direction, Maze, Position, memory};

pub(super) const MAX_MAZ_BYTES: usize = 32 * 32;
const MAX_TITLE_LINES: usize = 50;

pub(super) fn is_maz(bytes: &[u8]) -> bool {
    MAZ_SIDES.iter().any(|side| side * side == bytes.len())
        && bytes.iter().all(|&byte| byte <= Ways::ALL.0)
        && !bytes.iter().all(u8::is_ascii_whitespace)
}

pub(super) fn read_maz(bytes: &[u8]) -> Result<Maze, ReadError> {
    let side = bytes.len().isqrt();
    assemble(side, bytes, |cell, cause| {
        let layout = "a .maz file goes up each column from the bottom left";
        ReadError::Binary(format!("byte {cell}: {cause}; {layout}, with north as 1 and west as 8"))
    })
}

/// The column, the row and the walls that a line gives.
fn cell_in(line: &Line) -> Option<(usize, usize, u8)> {
    let mut values = numbers(line.text)?.map(|word| word.parse::<usize>().ok());
    let (x, y) = (values.next()??, values.next()??);
    let mut bit = || values.next()?.filter(|&bit| bit <= 1);
    let walls = bit()? | bit()? << 1 | bit()? << 2 | bit()? << 3;
    values.next().is_none().then_some((x, y, walls as u8))
}

/// The lines from the first that is a cell to the last that has only numbers.
fn body(lines: Lines) -> impl Iterator<Item = Line> + Clone {
    lines
        .skip_while(|line| cell_in(line).is_none())
        .filter(|line| line.text.trim_start().starts_with(|symbol: char| symbol.is_ascii_digit()))
}

/// A matrix of 0 and 1 with six columns has such lines too, but not one for each place.
pub(super) fn is_num(lines: Lines) -> bool {
    if !lines.clone().take(MAX_TITLE_LINES).any(|line| cell_in(&line).is_some()) {
        return false;
    }
    let cells: Option<Vec<_>> = body(lines.clone()).take(5).map(|line| cell_in(&line)).collect();
    let Some(cells) = cells else { return false };
    let is_distinct = (1..cells.len())
        .all(|at| cells[..at].iter().all(|it| (it.0, it.1) != (cells[at].0, cells[at].1)));
    is_distinct && (cells.len() > 4 || read_num(lines).is_ok())
}

pub(super) fn read_num(lines: Lines) -> Result<Maze, ReadError> {
    const UNSEEN: u8 = u8::MAX;
    let (mut width, mut height, mut count) = (0, 0, 0_usize);
    let mut last = Line::default();
    for line in body(lines.clone()) {
        let expected =
            || line.error(0, "expected a column, a row, and 0 or 1 for each of four walls");
        let (x, y, _) = cell_in(&line).ok_or_else(expected)?;
        (width, height) = (x.saturating_add(1).max(width), y.saturating_add(1).max(height));
        (count, last) = (count + 1, line);
    }
    if width.saturating_mul(height) > count {
        let cause = format_args!(
            "the maze is cut short: {width}x{height} cells need more than {count} lines"
        );
        return Err(last.error(last.len(), cause));
    }
    let cells = || {
        body(lines.clone())
            .filter_map(|line| cell_in(&line).map(|(x, y, walls)| (line, x * height + y, walls)))
    };
    let mut walls = memory::filled(UNSEEN, width * height)?;
    for (line, cell, own) in cells() {
        if std::mem::replace(&mut walls[cell], own) != UNSEEN {
            return Err(line.error(0, "this cell has a line already"));
        }
    }
    assemble(height, &walls, |at, cause| {
        cells().find(|&(_, cell, _)| cell == at).map_or(last, |(line, ..)| line).error(0, cause)
    })
}

/// From the walls of each cell, in a file's order. Each inner wall is given twice.
fn assemble(
    height: usize,
    walls: &[u8],
    fault: impl Fn(usize, String) -> ReadError,
) -> Result<Maze, ReadError> {
    let mut maze = Maze::new(walls.len() / height.max(1), height)?;
    let cell = |at: Position| at.x * height + height - 1 - at.y;
    let has_wall = |at, way| Ways(walls[cell(at)]).contains(way);
    for (at, way) in maze.layout().positions().flat_map(|at| Direction::ALL.map(|way| (at, way))) {
        match maze.neighbour(at, way) {
            Some(next) if has_wall(at, way) != has_wall(next, way.opposite()) => {
                return Err(fault(
                    cell(at),
                    format!("this cell and the one to its {way} disagree about their wall"),
                ));
            }
            None if !has_wall(at, way) => {
                return Err(fault(
                    cell(at),
                    format!("the border is open to the {way}, as if cut short"),
                ));
            }
            _ => _ = has_wall(at, way) || maze.carve(at, way),
        }
    }
    maze.set_contest_ends()?;
    Ok(maze)
}
