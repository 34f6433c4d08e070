//! Files that give the four walls of each cell: micromouse `.maz` and `.num`, and pyamaze's table.
//!
//! The first two count from the bottom left, a column at a time. `.maz` has a byte for each cell, in which
//! north is 1, east 2, south 4 and west 8. `.num` has a line for each: `X Y N E S W`.
//! pyamaze counts rows and columns from 1 at the top left, and has 1 for each side that is open.

use gridlab_support::rows::{Page, words};
use gridlab_support::{Line, Lines};

use super::ReadError;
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

/// A column, a row and the walls.
type Cell = (u32, u32, Ways);

pub(super) fn read_maz(bytes: &[u8]) -> Result<Maze, ReadError> {
    let side = bytes.len().isqrt() as u32;
    let cells: Vec<_> =
        (0..).zip(bytes).map(|(at, &it)| (at / side, at % side, Ways(it))).collect();
    assemble(&cells, true, &|at, cause| {
        let layout = "a .maz file goes up each column from the bottom left";
        ReadError::Binary(format!("byte {at}: {cause}; {layout}, with north as 1 and west as 8"))
    })
}

/// Two numbers, and then a bit for each of north, east, south and west.
fn cell_in<'a>(fields: impl Iterator<Item = &'a str>) -> Option<Cell> {
    let mut values = fields.map(|word| word.parse::<u32>().ok());
    let (x, y) = (values.next()??, values.next()??);
    let mut bit = || values.next()?.filter(|&bit| bit <= 1);
    let walls = bit()? | bit()? << 1 | bit()? << 2 | bit()? << 3;
    values.next().is_none().then_some((x, y, Ways(walls as u8)))
}

/// `None` unless the text is a `.num` file.
pub(super) fn read_num(lines: Lines) -> Option<Result<Maze, ReadError>> {
    let cell = |line: &Line| cell_in(words(line.text));
    let is_numbered = |line: &Line| line.text.starts_with(|it: char| it.is_ascii_digit());
    let first =
        lines.clone().take(MAX_TITLE_LINES).filter(is_numbered).find(|it| cell(it).is_some())?;
    let body = lines.filter(|line| line.number >= first.number && is_numbered(line));
    // A matrix of 0 and 1 with six columns has such lines too, but not one for each place.
    let places = body.clone().take(5).map(|line| cell(&line).map(|(x, y, _)| (x, y)));
    let places: Vec<_> = places.collect::<Option<_>>()?;
    let are_distinct = (1..places.len()).all(|at| !places[..at].contains(&places[at]));
    // So has a data frame with five, but it has commas.
    let is_certain = places.len() > 4 && !first.text.contains(',');
    are_distinct.then(|| read_list(body, &cell, true)).filter(|maze| is_certain || maze.is_ok())
}

/// `None` unless the heading has `cell`, `E`, `W`, `N` and `S`.
pub(super) fn read_pyamaze(page: &Page) -> Option<Result<Maze, ReadError>> {
    let column = |name: &str| page.heading.iter().position(|it| it == name);
    let columns = [column("cell")?, column("n")?, column("e")?, column("s")?, column("w")?];
    let cell = |line: &_| {
        let fields = page.fields(line);
        let (y, x, open) =
            cell_in(columns.iter().flat_map(|&at| fields.get(at)).flat_map(|it| words(it)))?;
        Some((x.checked_sub(1)?, y.checked_sub(1)?, Ways(Ways::ALL.0 ^ open.0)))
    };
    Some(read_list(page.rows(), &cell, false))
}

fn read_list<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    cell: &dyn Fn(&Line<'a>) -> Option<Cell>,
    is_contest: bool,
) -> Result<Maze, ReadError> {
    let mut cells = Vec::new();
    for line in lines.clone() {
        let cause = "expected a cell's place, and 0 or 1 for each of four sides";
        memory::push(&mut cells, cell(&line).ok_or_else(|| line.fault(0, cause))?)?;
    }
    assemble(&cells, is_contest, &|at, cause| {
        lines.clone().nth(at).unwrap_or_default().fault(0, cause).into()
    })
}

/// A contest's file counts its rows upwards. `fault` blames one of the cells.
fn assemble(
    cells: &[Cell],
    is_contest: bool,
    fault: &dyn Fn(usize, String) -> ReadError,
) -> Result<Maze, ReadError> {
    let (right, bottom) =
        cells.iter().fold((0, 0), |most, it| (it.0.max(most.0), it.1.max(most.1)));
    let (width, height, count) = (u128::from(right) + 1, u128::from(bottom) + 1, cells.len());
    if width * height > count as u128 {
        let cause =
            format!("the maze is cut short: {width}x{height} cells need more than {count} lines");
        return Err(fault(count.saturating_sub(1), cause));
    }
    let (width, height) = (width as usize, height as usize);
    let mut maze = Maze::new(width, height)?;
    let mut known = memory::filled(None::<Ways>, width * height)?;
    for (index, &(x, y, walls)) in cells.iter().enumerate() {
        let at = Position::new(x as usize, if is_contest { bottom - y } else { y } as usize);
        if known[at.x * height + at.y].replace(walls).is_some() {
            return Err(fault(index, "this cell has a line already".to_owned()));
        }
        // Each inner wall is given twice.
        for way in Direction::ALL {
            let is_open = !walls.contains(way);
            let cause = match maze.neighbour(at, way).map(|it| known[it.x * height + it.y]) {
                None if is_open => format!("the border is open to the {way}, as if cut short"),
                Some(Some(other)) if other.contains(way.opposite()) == is_open => {
                    format!("this cell and the one to its {way} disagree about their wall")
                }
                _ => {
                    _ = is_open && maze.carve(at, way);
                    continue;
                }
            };
            return Err(fault(index, cause));
        }
    }
    if is_contest {
        maze.set_contest_ends()?;
    } else {
        // pyamaze goes from the bottom right to the top left.
        maze.set_start((width - 1, height - 1)).and(maze.set_goals([(0, 0)]))?;
    }
    Ok(maze)
}
