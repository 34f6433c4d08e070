//! Reading tile files and matrices, in which each field is a cell.
//!
//! ```text
//! #######    # # # # #    1,2,1,1,1    37,37,37,37
//! #S..#G#    # S . . #    1,0,0,0,1    -1,-1,-1,37
//! #.....#    # # # G #    1,1,1,3,1    37,37,-1,37
//! #######
//! ```

use std::ops::Range;

use gridlab_support::rows::Table;
use gridlab_support::{Line, Remedy};

use super::alphabet::{Alphabet, Legend, OTHER_FLOORS, OTHER_WALLS, Role};
use super::ends::{self, Ends, Marks, has_open_corners};
use super::outline::{gaps, gaps_where, has_border, is_lattice, is_walled, sides};
use super::{ReadError, require_room};
use crate::{Direction, Mask, Maze, Position, Solver, memory};

/// Columns, and rows.
type Area = [Range<usize>; 2];

/// A table's tiles, with any margins of spaces that may be floor.
#[derive(Default)]
struct Sheet<'a> {
    tiles: Vec<Role>,
    whole: Area,
    /// From the first symbol to the last.
    drawn: Area,
    ends: Ends,
    /// The rows that follow a blank line which is no row itself, with their places.
    after_gaps: Vec<(Line<'a>, usize)>,
}

/// The maze, and the ends that its file marks.
pub(super) fn read(table: &Table, legend: &Legend) -> Result<(Maze, Ends), ReadError> {
    let alphabet = Alphabet::of(table, legend)?;
    let mut sheet = Sheet::of(table, &alphabet, legend)?;
    // A lone digit is explained only if it lies at an end that the maze has without it.
    let lone = alphabet.lone.map(|digit| (digit, std::mem::take(&mut sheet.ends)));
    let (wall, first) = (sheet.choose_wall(&alphabet, &table.page.first)?, table.page.first);
    let mut area =
        if sheet.drawn == sheet.whole { sheet.whole.clone() } else { sheet.area(wall)? };
    // Marks that only the margins join show that those are floor after all.
    if area != sheet.whole
        && sheet.ends.are_both_marked()
        && !sheet.reading(&area, wall)?.joins_its_ends()?
        && sheet.reading(&sheet.whole, wall)?.joins_its_ends()?
    {
        area = sheet.whole.clone();
    }
    let Reading { tiles, ends } = sheet.reading(&area, wall)?;
    first.require(tiles.open_count() > 0, 0, "every tile is a wall")?;

    // A blank line between rows is harmless only inside one wall, or within a given size.
    let (width, top) = (tiles.width(), area[1].start);
    let is_wall =
        |y: usize| 4 * (0..width).filter(|&x| tiles.is_open((x, y - top))).count() < width;
    let is_enclosed = has_border(&tiles);
    if !table.shape.is_double_spaced
        && table.page.numbers_besides(width, tiles.height()).is_none()
        && let Some((line, _)) =
            sheet.after_gaps.iter().find(|&&(_, y)| !is_enclosed || is_wall(y - 1) && is_wall(y))
    {
        let cause = "a second maze may begin here, or the blank line above may be floor";
        return Err(line.doubt(Remedy::Symbols, cause).into());
    }
    let maze = ends::tile_map(&tiles, &ends)?;
    if let Some((digit, place)) = lone
        && ![maze.start(), maze.goals()[0]].contains(&place.within(&area).goals[0])
    {
        let cause = format!("{digit} may be the start or a goal, and the other end has no mark");
        return Err(first.doubt(Remedy::Symbols, cause).into());
    }
    Ok((maze, ends))
}

impl<'a> Sheet<'a> {
    fn of(table: &Table<'a>, alphabet: &Alphabet, legend: &Legend) -> Result<Self, ReadError> {
        let (symbols, has_blank_floor) = (&table.shape.columns, alphabet.has_blank_floor);
        let shift = if has_blank_floor { 0 } else { symbols.start };
        let width =
            table.shape.full_width.filter(|_| has_blank_floor).unwrap_or(symbols.end) - shift;
        let (mut sheet, mut marks) = (Self::default(), Marks::default());
        // The rows so far, with those of spaces, and whether a shorter blank line has just passed.
        let (mut height, mut has_gap) = (0, false);
        for row in table.rows() {
            let is_first = sheet.tiles.is_empty();
            if row.drawn.is_empty() {
                let is_inside = !is_first && row.line.number < table.page.last.number;
                let is_floor =
                    row.cells.len() >= symbols.end || is_inside && legend.floor.contains(' ');
                match has_blank_floor && is_floor {
                    true => height += usize::from(is_inside || !has_gap),
                    false if is_first => height = 0,
                    false => has_gap = true,
                }
                continue;
            } else if std::mem::take(&mut has_gap) {
                memory::push(&mut sheet.after_gaps, (row.line, height))?;
            }
            let y = height;
            height += 1;
            sheet.drawn[1] = if is_first { y } else { sheet.drawn[1].start }..height;
            sheet.extend_to(width, height, &row.line)?;
            for (cell, tile) in
                row.drawn.clone().zip(&mut sheet.tiles[y * width + row.drawn.start - shift..])
            {
                *tile = alphabet.roles[row.cells[cell] as usize].unwrap_or(Role::Floor);
                if let Role::Mark(mark) = *tile {
                    marks.add(mark, Position::new(cell - shift, y), &row, cell)?;
                }
            }
        }
        sheet.extend_to(width, height, &table.page.last)?;
        sheet.drawn[0] = symbols.start - shift..symbols.end - shift;
        Ok(Self { whole: [0..width, 0..height], ends: marks.finish()?, ..sheet })
    }

    fn extend_to(&mut self, width: usize, height: usize, line: &Line) -> Result<(), ReadError> {
        require_room(line, width, height)?;
        let more = height * width - self.tiles.len();
        memory::make_room(&mut self.tiles, more)?;
        self.tiles.resize(height * width, Role::Floor);
        Ok(())
    }

    fn reading(&self, area: &Area, wall: Role) -> Result<Reading, ReadError> {
        let ([columns, rows], width) = (area, self.whole[0].end);
        let origin = &self.tiles[rows.start * width + columns.start..];
        let is_open = |x, y| origin[y * width + x] != wall && origin[y * width + x] != Role::Wall;
        let tiles = Mask::from_fn(columns.len(), rows.len(), is_open)?;
        Ok(Reading { tiles, ends: self.ends.within(area) })
    }

    /// The drawing, with each margin of spaces that does not lie outside a wall. That wall is unbroken,
    /// or one of three sides that are mostly wall. Then it may have marks in it and one gap, or two
    /// gaps if they are the ends.
    fn area(&self, wall: Role) -> Result<Area, ReadError> {
        let Reading { mut tiles, ends } = self.reading(&self.drawn, wall)?;
        let open = sides(&tiles).map(|side| side.iter().filter(|&&is_open| is_open).count());
        ends.places().for_each(|at| tiles.set_open(at, false));
        let sides = sides(&tiles);
        let is_wall = |at: usize| 2 * open[at] < sides[at].len();
        let is_enclosed = (0..4).filter(|&at| is_wall(at)).count() >= 3;
        let [top, right, bottom, left] = [0, 1, 2, 3].map(|at| {
            let side = &sides[at];
            let gaps = side.windows(2).filter(|&pair| pair == [false, true]).count();
            (open[at] == 0 || is_enclosed && is_wall(at))
                && gaps <= 1 + usize::from(ends.is_empty())
                && !side[0]
                && !side[side.len() - 1]
        });
        let edge =
            |is_walled, axis: usize| if is_walled { &self.drawn[axis] } else { &self.whole[axis] };
        Ok([edge(left, 0).start..edge(right, 0).end, edge(top, 1).start..edge(bottom, 1).end])
    }

    /// Tries each symbol that may be the walls. The customary one needs less proof than another.
    fn choose_wall(&self, alphabet: &Alphabet, first: &Line) -> Result<Role, ReadError> {
        let reading = |wall| self.reading(&self.drawn, wall);
        let doubt = match alphabet.undecided[..] {
            [] => return Ok(Role::Wall),
            [only] => {
                let reading = reading(Role::First)?;
                // Stars and rings without a border or marks are more likely Life.
                let may_be_life = "*Oo".contains(only.id) && self.ends.is_empty();
                let has_border = has_border(&reading.tiles) && reading.tiles.open_count() > 0;
                let has_ends = !may_be_life && only.count > 1 && reading.has_ends_on_floor();
                if (has_border || has_ends) && !"-_".contains(only.id) {
                    return Ok(Role::First);
                }
                format!(
                    "no wall goes around this, so {only} may be a wall, floor, or a cell of something that is no maze"
                )
            }
            [one, other, ..] => {
                let [first, second] = [reading(Role::First)?, reading(Role::Second)?];
                let is_customary = OTHER_WALLS.contains(one.id)
                    || OTHER_FLOORS.contains(other.id) && !OTHER_FLOORS.contains(one.id);
                let check = if is_customary { Reading::is_plausible } else { Reading::is_proved };
                match [check(&first, &second)?, second.is_proved(&first)?] {
                    [true, false] => return Ok(Role::First),
                    [false, true] => return Ok(Role::Second),
                    _ => format!("the walls may be {one} or {other}"),
                }
            }
        };
        Err(first.doubt(Remedy::Symbols, doubt).into())
    }
}

/// The tiles, with one of the symbols as the walls.
struct Reading {
    tiles: Mask,
    ends: Ends,
}

impl Reading {
    /// Whether each mark has floor beside it or, without marks, the first and last tiles are floor.
    fn has_ends_on_floor(&self) -> bool {
        let is_beside_floor = |at: Position| {
            Direction::ALL.iter().filter_map(|&way| at.step(way)).any(|it| self.tiles.is_open(it))
        };
        self.ends.places().all(is_beside_floor)
            && (!self.ends.is_empty() || has_open_corners(&self.tiles))
    }

    /// Whether a route joins ends that the file itself shows: marks, corners, or two gaps.
    fn joins_its_ends(&self) -> Result<bool, ReadError> {
        let Self { tiles, ends } = self;
        let has_gaps = ends.is_empty() && has_border(tiles) && gaps(tiles).len() == 2;
        Ok((has_gaps || self.has_ends_on_floor())
            && Solver::Bfs.solve(&ends::tile_map(tiles, ends)?)?.length().is_some())
    }

    /// In a handful of tiles, a wall around them may be chance.
    fn is_clearly_walled(&self) -> bool {
        self.tiles.width() * self.tiles.height() > 16 && is_walled(&self.tiles)
    }

    /// A wall with a gap that no mark explains may as well be floor that runs round the edge.
    fn is_surely_walled(&self) -> bool {
        let Self { tiles, ends } = self;
        let is_gap = |at| tiles.is_open(at) && ends.places().all(|mark| mark != at);
        let has_mark_on_post = ends.places().any(|at| at.x % 2 + at.y % 2 == 0);
        is_walled(tiles) && gaps_where(tiles, &is_gap).is_empty()
            || self.is_clearly_walled() && is_lattice(tiles) && !has_mark_on_post
    }

    fn looks_like_a_maze(&self) -> bool {
        self.has_ends_on_floor() || has_border(&self.tiles)
    }

    fn is_plausible(&self, rival: &Self) -> Result<bool, ReadError> {
        Ok(self.is_surely_walled()
            || !(rival.is_surely_walled() && rival.is_clearly_walled())
                && (self.joins_its_ends()?
                    || self.looks_like_a_maze() && !rival.joins_its_ends()?))
    }

    fn is_proved(&self, rival: &Self) -> Result<bool, ReadError> {
        let is_one_piece = || !self.ends.is_empty() || self.tiles.require_one_piece().is_ok();
        Ok(match self.is_clearly_walled() {
            true => is_lattice(&self.tiles) || is_one_piece() && self.joins_its_ends()?,
            false => !rival.looks_like_a_maze() && self.joins_its_ends()?,
        })
    }
}
