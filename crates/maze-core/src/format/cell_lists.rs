//! Files that give the four walls of each cell: micromouse `.maz` and `.num`, and pyamaze's table.
//!
//! The first two count from the bottom left, a column at a time. `.maz` has a byte for each cell, in which
//! north is 1, east 2, south 4 and west 8. `.num` has a line for each: `X Y N E S W`.
//! pyamaze counts rows and columns from 1 at the top left, and has 1 for each side that is open.

use gridlab_support::Lines;
use gridlab_support::rows::{Page, words};

use super::ReadError;
use super::art::{Row, rows_of};
use super::contest::MAZ_SIDES;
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
    let mut maze = assemble(side, bytes, |cell, cause| {
        let layout = "a .maz file goes up each column from the bottom left";
        ReadError::Binary(format!("byte {cell}: {cause}; {layout}, with north as 1 and west as 8"))
    })?;
    maze.set_contest_ends()?;
    Ok(maze)
}

/// A column, a row and the walls.
type Cell = (usize, usize, u8);
/// Shows a visitor each cell of a file, with its line. It is called several times.
type Cells<'a> =
    &'a dyn Fn(&mut dyn FnMut(Row, Cell) -> Result<(), ReadError>) -> Result<(), ReadError>;

const EXPECTED: &str = "expected a cell's place, and 0 or 1 for each of four sides";

/// Two numbers, and then a bit for each of north, east, south and west.
fn cell_in<'a>(fields: impl Iterator<Item = &'a str>) -> Option<Cell> {
    let mut values = fields.map(|word| word.parse::<usize>().ok());
    let (x, y) = (values.next()??, values.next()??);
    let mut bit = || values.next()?.filter(|&bit| bit <= 1);
    let walls = bit()? | bit()? << 1 | bit()? << 2 | bit()? << 3;
    values.next().is_none().then_some((x, y, walls as u8))
}

/// `None` unless the text is a `.num` file.
pub(super) fn read_num(lines: Lines) -> Option<Result<Maze, ReadError>> {
    let is_numbered = |line: &Row| line.0.text.starts_with(|it: char| it.is_ascii_digit());
    let cell = |line: &Row| cell_in(words(line.0.text)).filter(|_| is_numbered(line));
    let titles =
        rows_of(lines.clone()).take(MAX_TITLE_LINES).position(|line| cell(&line).is_some())?;
    let body = rows_of(lines).skip(titles).filter(is_numbered);
    // A matrix of 0 and 1 with six columns has such lines too, but not one for each place.
    let first: Vec<_> = body
        .clone()
        .take(5)
        .map(|line| cell(&line).map(|it| (it.0, it.1)))
        .collect::<Option<_>>()?;
    if (1..first.len()).any(|at| first[..at].contains(&first[at])) {
        return None;
    }
    let cells: Cells = &|visit| {
        body.clone()
            .try_for_each(|line| visit(line, cell(&line).ok_or_else(|| line.error(0, EXPECTED))?))
    };
    let maze = read_list(cells, false).and_then(|mut maze| {
        maze.set_contest_ends()?;
        Ok(maze)
    });
    // So has a data frame with five, but it has commas.
    let is_certain = first.len() > 4 && !body.clone().take(1).any(|line| line.0.text.contains(','));
    (is_certain || maze.is_ok()).then_some(maze)
}

/// `None` unless the heading has `cell`, `E`, `W`, `N` and `S`.
pub(super) fn read_pyamaze(page: &Page) -> Option<Result<Maze, ReadError>> {
    let column = |name: &str| page.heading.iter().position(|it| it == name);
    let [place, sides @ ..] =
        [column("cell")?, column("n")?, column("e")?, column("s")?, column("w")?];
    let cells: Cells = &|visit| {
        page.for_each_record(|line, fields| {
            let field = |at: usize| fields.get(at).map_or("", String::as_str);
            let cell = cell_in(words(field(place)).chain(sides.map(field)));
            let cell = cell.and_then(|(y, x, open)| {
                Some((x.checked_sub(1)?, y.checked_sub(1)?, Ways::ALL.0 ^ open))
            });
            visit(Row(line), cell.ok_or_else(|| line.fault(0, EXPECTED))?)
        })
    };
    // pyamaze goes from the bottom right to the top left.
    Some(read_list(cells, true).and_then(|mut maze| {
        maze.set_start((maze.width() - 1, maze.height() - 1))?;
        maze.set_goals([(0, 0)])?;
        Ok(maze)
    }))
}

fn read_list(cells: Cells, counts_down: bool) -> Result<Maze, ReadError> {
    const UNSEEN: u8 = u8::MAX;
    let (mut width, mut height, mut count) = (0, 0, 0_usize);
    cells(&mut |_, (x, y, _)| {
        (width, height) = (x.saturating_add(1).max(width), y.saturating_add(1).max(height));
        count += 1;
        Ok(())
    })?;
    let index = |(x, y, _): Cell| x * height + if counts_down { height - 1 - y } else { y };
    let mut left = count;
    let is_short = width.saturating_mul(height) > count;
    let mut walls = memory::filled(UNSEEN, if is_short { 0 } else { width * height })?;
    cells(&mut |line, cell| {
        left -= 1;
        if is_short && left == 0 {
            let cause = format!(
                "the maze is cut short: {width}x{height} cells need more than {count} lines"
            );
            return Err(line.error(line.len(), cause));
        } else if !is_short && std::mem::replace(&mut walls[index(cell)], cell.2) != UNSEEN {
            return Err(line.error(0, "this cell has a line already"));
        }
        Ok(())
    })?;
    assemble(height, &walls, |at, cause| {
        let blamed = cells(&mut |line, cell| {
            if index(cell) == at { Err(line.error(0, &cause)) } else { Ok(()) }
        });
        blamed.err().unwrap_or(ReadError::Binary(cause))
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
    Ok(maze)
}
