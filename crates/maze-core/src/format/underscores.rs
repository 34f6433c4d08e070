//! Reading mazes in underscores and bars, in which a line is a row of cells with the walls below it.
//!
//! ```text
//!  _____
//! |_  | |
//! |  _| |
//! |_____|
//! ```

use super::ReadError;
use super::legend::Legend;
use super::page::{Line, Page};
use super::walls::Walls;
use crate::{Maze, Position};

pub(super) fn is_drawn_on(page: &Page) -> bool {
    page.first.text.contains('_')
        && page.first.symbols().all(|symbol| "_ .,+|".contains(symbol))
        && page.rows().any(|line| line.text.contains('|'))
}

pub(super) fn read(page: &Page, legend: &Legend) -> Result<Maze, ReadError> {
    if page.first.text.contains('|') {
        return Err(page.first.error(0, "the maze has no top wall of underscores"));
    }
    let symbols = page.rows().flat_map(|line| line.symbols().enumerate());
    let bars = symbols.filter(|&(_, symbol)| symbol == '|');
    let step = bars.fold(page.width - 1, |step, (column, _)| super::gcd(column, step));
    // Few bars may stand further apart than the cells are wide.
    let mut pitches = [4, 3, 2].into_iter().filter(|&pitch| step > 0 && step.is_multiple_of(pitch));
    let uneven = page.first.error(0, "the bars do not stand in even steps from the left wall");
    let first = pitches.next().ok_or(uneven)?;
    let read = |pitch| read_at(page, legend, pitch);
    pitches.fold(read(first), |maze, pitch| maze.or_else(|_| read(pitch)))
}

fn read_at(page: &Page, legend: &Legend, pitch: usize) -> Result<Maze, ReadError> {
    let mut walls = Walls::new(page.width / pitch, page.height - 1)?;
    for (row, line) in page.rows().enumerate() {
        read_line(&line, row, pitch, legend, &mut walls)?;
    }
    // With few columns, the count of gaps alone cannot tell.
    if walls.lacks_bottom() || walls.openings(2 * page.height - 2) > 1 && walls.openings(0) == 1 {
        let cause = "the maze is cut short: its last line is not a bottom wall";
        return Err(page.last.error(page.last.len(), cause));
    }
    walls.ends.require_named(legend, &page.first)?;
    walls.into_maze()
}

/// Row 0 is the top wall.
fn read_line(
    line: &Line,
    row: usize,
    pitch: usize,
    legend: &Legend,
    walls: &mut Walls,
) -> Result<(), ReadError> {
    let mut has_begun = false;
    for (index, symbol) in line.symbols().enumerate() {
        let (column, is_side) = (index / pitch, index % pitch == 0);
        has_begun &= !is_side;
        match (symbol, legend.mark(symbol)) {
            ('|', _) => walls.set_wall(2 * column, 2 * row - 1, true),
            ('_' | ' ' | '.' | ',' | '+', _) if is_side => {}
            (_, Some(mark)) if !is_side && row > 0 => {
                walls.ends.mark(mark, Position::new(column, row - 1), line, index)?;
            }
            _ if !is_side && (symbol == '_' || legend.is_floor(symbol)) => {
                if has_begun && walls.is_wall(2 * column + 1, 2 * row) != (symbol == '_') {
                    return Err(line.error(index, "this is part wall and part gap"));
                }
                walls.set_wall(2 * column + 1, 2 * row, symbol == '_');
                has_begun = true;
            }
            _ => return Err(line.unknown(index, symbol, "a wall (_ or |), a space, S or G")),
        }
    }
    Ok(())
}
