//! Reading mazes in underscores and bars, in which a line is a row of cells with the walls below it.
//!
//! ```text
//!  _____
//! |_  | |
//! |  _| |
//! |_____|
//! ```

use gridlab_support::rows::Page;

use super::ReadError;
use super::art::{Art, Row};
use super::legend::Legend;
use super::walls::Walls;
use crate::Position;

pub(super) fn is_drawn_on(page: &Page) -> bool {
    page.first.text.contains('_')
        && page.first.text.chars().all(|symbol| "_ \u{a0}.,+|".contains(symbol))
        && page.rows().any(|line| line.text.contains('|'))
}

pub(super) fn read(art: &Art, legend: &Legend) -> Result<Walls, ReadError> {
    if art.first.0.text.contains('|') {
        return Err(art.first.error(0, "the maze has no top wall of underscores"));
    }
    let symbols = art.rows().flat_map(|line| line.symbols().enumerate());
    let bars = symbols.filter(|&(_, symbol)| symbol == '|');
    let step = bars.fold(art.width - 1, |step, (column, _)| super::gcd(column, step));
    // Few bars may stand further apart than the cells are wide.
    let mut pitches = [4, 3, 2].into_iter().filter(|&pitch| step > 0 && step.is_multiple_of(pitch));
    let uneven = art.first.error(0, "the bars do not stand in even steps from the left wall");
    let first = pitches.next().ok_or(uneven)?;
    let read = |pitch| read_at(art, legend, pitch);
    pitches.fold(read(first), |maze, pitch| maze.or_else(|_| read(pitch)))
}

fn read_at(art: &Art, legend: &Legend, pitch: usize) -> Result<Walls, ReadError> {
    let mut walls = Walls::new(art.width / pitch, art.height - 1)?;
    for (row, line) in art.rows().enumerate() {
        read_line(&line, row, pitch, legend, &mut walls)?;
    }
    // With few columns, the count of gaps alone cannot tell.
    if walls.lacks_bottom() || walls.openings(2 * art.height - 2) > 1 && walls.openings(0) == 1 {
        let cause = "the maze is cut short: its last line is not a bottom wall";
        return Err(art.last.error(art.last.len(), cause));
    }
    walls.ends.require_named(legend, &art.first.0)?;
    Ok(walls)
}

/// Row 0 is the top wall.
fn read_line(
    line: &Row,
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
                walls.ends.mark(mark, Position::new(column, row - 1), || line.fault(index, ""))?;
            }
            _ if !is_side && (symbol == '_' || legend.is_floor(symbol)) => {
                if has_begun && walls.is_wall(2 * column + 1, 2 * row) != (symbol == '_') {
                    return Err(line.error(index, "this is part wall and part gap"));
                }
                walls.set_wall(2 * column + 1, 2 * row, symbol == '_');
                has_begun = true;
            }
            _ => return Err(line.unknown(index, "a wall (_ or |), a space, S or G")),
        }
    }
    Ok(())
}
