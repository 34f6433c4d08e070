//! The `.maz` and `.num` files of micromouse contests, which give the four walls of each cell.
//!
//! Both count from the bottom left, a column at a time. `.maz` has a byte for each cell, in which
//! north is 1, east 2, south 4 and west 8. `.num` has a line for each: `X Y N E S W`.

use std::io::{self, Write};

use gridlab_support::numbers;

use super::ReadError;
use super::page::{Line, Lines};
use crate::maze::Ways;
use crate::{Direction, Error, Maze, Position, memory};

/// The classic contest's, and the half-size one's.
const MAZ_SIDES: [usize; 2] = [16, 32];
pub(super) const MAX_MAZ_BYTES: usize = 32 * 32;
const MAX_TITLE_LINES: usize = 50;

impl Maze {
    /// Puts the start at the bottom left and the goals at the centre, as in a micromouse contest:
    /// on the open cells that are nearest to each.
    ///
    /// ```
    /// let mut maze = maze_core::Maze::new(16, 16)?;
    /// maze.set_contest_ends()?;
    /// assert_eq!((maze.start(), maze.goals()[0], maze.goals().len()), ((0, 15).into(), (7, 7).into(), 4));
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn set_contest_ends(&mut self) -> Result<(), Error> {
        let (right, bottom) = (self.width() - 1, self.height() - 1);
        // In half cells.
        let from_centre =
            |at: &Position| (2 * at.x).abs_diff(right).max((2 * at.y).abs_diff(bottom));
        let least = self.cells().map(|at| from_centre(&at)).min();
        let goals = memory::collect(self.cells().filter(|at| Some(from_centre(at)) == least))?;
        let start = self.cells().min_by_key(|at| (at.x + bottom - at.y, at.x));
        self.set_start(start.ok_or(Error::Empty)?)?;
        self.set_goals(goals)
    }

    /// Writes the walls as a micromouse `.maz` file, which has no marks and no solid cells.
    ///
    /// # Errors
    ///
    /// If the writer fails, or the maze is not 16x16 or 32x32.
    pub fn write_maz(&self, mut out: impl Write) -> io::Result<()> {
        let (width, height) = (self.width(), self.height());
        if width != height || !MAZ_SIDES.contains(&width) {
            let cause = format!("a .maz file holds 16x16 or 32x32 cells, not {width}x{height}");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        out.write_all(&self.walls_by_column().map(|(.., walls)| walls.0).collect::<Vec<_>>())
    }

    /// Writes the walls as a micromouse `.num` file, which has no marks and no solid cells.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_num(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        for (x, y, walls) in self.walls_by_column() {
            let [north, east, south, west] =
                Direction::ALL.map(|way| u8::from(walls.contains(way)));
            writeln!(out, "{x} {y} {north} {east} {south} {west}")?;
        }
        out.flush()
    }

    /// With `y` counted upwards.
    fn walls_by_column(&self) -> impl Iterator<Item = (usize, usize, Ways)> {
        let places = (0..self.width()).flat_map(|x| (0..self.height()).map(move |y| (x, y)));
        places.map(|(x, y)| {
            (x, y, Ways::from_fn(|way| self.has_wall((x, self.height() - 1 - y), way)))
        })
    }
}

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
