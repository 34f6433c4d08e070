//! Reading tile files and matrices, in which each field is a cell.
//!
//! ```text
//! #######    # # # # #    1,2,1,1,1    37,37,37,37
//! #S..#G#    # S . . #    1,0,0,0,1    -1,-1,-1,37
//! #.....#    # # # G #    1,1,1,3,1    37,37,-1,37
//! #######
//! ```

use std::ops::Range;

use gridlab_support::rows::{BLANK, Page, Table};
use gridlab_support::{Fault, Line, Remedy};

use super::alphabet::{Alphabet, Role, is_other_floor, wall_rank};
use super::ends::{self, Ends};
use super::legend::Legend;
use super::outline::{self, has_border, is_lattice, is_walled};
use super::walls::Walls;
use super::{ReadError, require_room};
use crate::{Direction, Mask, Maze, Position, Solver, memory};

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Floor,
    Wall,
    Mark,
    /// The likelier of the symbols that may be the walls, and the other.
    First,
    Second,
}

/// A table's tiles, with any margins of spaces that may be floor.
struct Sheet<'a> {
    tiles: Vec<Tile>,
    width: usize,
    /// The columns and the rows from the first symbol to the last.
    drawn: [Range<usize>; 2],
    ends: Ends,
    /// A lone digit, and the fault if it is at neither end.
    lone: Option<(Position, Fault)>,
    /// The rows that follow a blank line which is no row itself, with their places.
    after_gaps: Vec<(Line<'a>, usize)>,
}

/// The maze, and whether both its ends are marked.
pub(super) fn read(page: &Page, legend: &Legend) -> Result<(Maze, bool), ReadError> {
    let table = Table::of(page)?;
    require_room(&page.first, table.columns.len(), table.height)?;
    if let Some(maze) = read_wall_matrices(&table)? {
        return Ok((maze, false));
    }
    let alphabet = Alphabet::of(&table, legend)?;
    let sheet = Sheet::of(&table, &alphabet, legend)?;
    let wall = sheet.choose_wall(&alphabet, &page.first)?;
    let mut area = sheet.area(wall);
    // Marks that only the margins join show that those are floor after all.
    let whole = [0..sheet.width, 0..sheet.tiles.len() / sheet.width];
    if area != whole
        && sheet.ends.are_both_marked()
        && !sheet.reading(&area, wall)?.joins_its_ends()?
        && sheet.reading(&whole, wall)?.joins_its_ends()?
    {
        area = whole;
    }
    let mask = sheet.mask(&area, wall)?;
    if mask.open_count() == 0 {
        return Err(page.first.fault(0, "every tile is a wall").into());
    }
    if !table.is_double_spaced && page.numbers_besides(mask.width(), mask.height()).is_none() {
        sheet.require_one_maze(&mask, area[1].start)?;
    }
    sheet.ends.require_named(legend, &page.first)?;
    let maze = ends::tile_map(&mask, sheet.ends.within(&area))?;
    if let Some((at, fault)) = sheet.lone {
        let at = Position::new(at.x - area[0].start, at.y - area[1].start);
        if at != maze.start() && !maze.goals().contains(&at) {
            return Err(fault.into());
        }
    }
    Ok((maze, sheet.ends.are_both_marked()))
}

impl<'a> Sheet<'a> {
    fn of(table: &Table<'a>, alphabet: &Alphabet, legend: &Legend) -> Result<Self, ReadError> {
        let columns = match alphabet.has_blank_floor {
            true => 0..table.full_width.unwrap_or(table.columns.end),
            false => table.columns.clone(),
        };
        let tile = |role: &Role| match role {
            Role::Wall => Tile::Wall,
            Role::Floor => Tile::Floor,
            Role::Mark(_) | Role::End => Tile::Mark,
            Role::Undecided(is_second) => [Tile::First, Tile::Second][usize::from(*is_second)],
        };
        let by_id: Vec<Tile> = alphabet.roles.iter().map(tile).collect();
        let (width, shift) = (columns.len(), columns.start);
        let drawn = [table.columns.start - shift..table.columns.end - shift, 0..0];
        let (tiles, ends, after_gaps) = Default::default();
        let mut sheet = Self { tiles, width, drawn, ends, lone: None, after_gaps };
        // The rows of spaces since the last symbol, and whether a shorter blank line has passed.
        let (mut floor_rows, mut has_gap) = (0, false);
        table.scan::<ReadError>(&mut |line, row| {
            let is_first = sheet.tiles.is_empty();
            if row.iter().all(|&id| id == BLANK) {
                let is_inside = !is_first && line.number < table.page.last.number;
                let is_floor =
                    row.len() >= table.columns.end || is_inside && legend.floor.contains(' ');
                match alphabet.has_blank_floor && is_floor {
                    true => floor_rows += usize::from(is_inside || !has_gap),
                    false if is_first => floor_rows = 0,
                    false => has_gap = true,
                }
                return Ok(());
            }
            let y = sheet.tiles.len() / width + std::mem::take(&mut floor_rows);
            require_room(&line, width, y + 1)?;
            if std::mem::take(&mut has_gap) {
                memory::push(&mut sheet.after_gaps, (line, y))?;
            }
            sheet.drawn[1] = if is_first { y } else { sheet.drawn[1].start }..y + 1;
            sheet.extend_to(y + 1)?;
            let tiles = &mut sheet.tiles[y * width..];
            tiles.iter_mut().zip(&row[shift..]).for_each(|(to, &id)| *to = by_id[usize::from(id)]);
            for x in (0..width).filter(|&x| tiles[x] == Tile::Mark) {
                let (at, place) = (Position::new(x, y), || table.fault(&line, x + shift, ""));
                if let Role::Mark(letter) = alphabet.roles[usize::from(row[x + shift])] {
                    sheet.ends.mark(letter, at, place)?;
                } else {
                    let cause =
                        "this may be the start or a goal, and the other end has no mark".into();
                    sheet.lone = Some((at, Fault { cause, ..place() }.or_say(Remedy::Symbols)));
                }
            }
            Ok(())
        })?;
        sheet.extend_to(sheet.drawn[1].end + floor_rows)?;
        Ok(sheet)
    }

    fn extend_to(&mut self, height: usize) -> Result<(), ReadError> {
        let more = height * self.width - self.tiles.len();
        memory::make_room(&mut self.tiles, more)?;
        self.tiles.resize(height * self.width, Tile::Floor);
        Ok(())
    }

    fn mask(&self, [columns, rows]: &[Range<usize>; 2], wall: Tile) -> Result<Mask, ReadError> {
        let origin = &self.tiles[rows.start * self.width + columns.start..];
        let is_open =
            |x, y| origin[y * self.width + x] != wall && origin[y * self.width + x] != Tile::Wall;
        Ok(Mask::from_fn(columns.len(), rows.len(), is_open)?)
    }

    fn reading(&self, area: &[Range<usize>; 2], wall: Tile) -> Result<Reading, ReadError> {
        Ok(Reading { tiles: self.mask(area, wall)?, ends: self.ends.within(area) })
    }

    /// The drawing, with each margin of spaces that does not lie outside a wall. That wall may
    /// have one gap, or two if they are the ends.
    fn area(&self, wall: Tile) -> [Range<usize>; 2] {
        let [columns, rows] = &self.drawn;
        let is_floor = |at: Position| {
            let tile = self.tiles[(rows.start + at.y) * self.width + columns.start + at.x];
            ![wall, Tile::Wall, Tile::Mark].contains(&tile)
        };
        let most_gaps = if self.ends.is_empty() { 2 } else { 1 };
        let [top, right, bottom, left] = outline::sides(columns.len(), rows.len()).map(|side| {
            let floor = side.map(is_floor);
            let gaps =
                floor.clone().zip(floor.clone().skip(1)).filter(|&pair| pair == (false, true));
            gaps.count() <= most_gaps
                && floor.clone().next() == Some(false)
                && floor.last() == Some(false)
        });
        let span = |drawn: &Range<usize>, is_walled: [bool; 2], all: usize| {
            (if is_walled[0] { drawn.start } else { 0 })..if is_walled[1] { drawn.end } else { all }
        };
        [
            span(columns, [left, right], self.width),
            span(rows, [top, bottom], self.tiles.len() / self.width),
        ]
    }

    /// Tries each symbol that may be the walls. The customary one needs less proof than another.
    fn choose_wall(&self, alphabet: &Alphabet, first: &Line) -> Result<Tile, ReadError> {
        let refuse = |cause: String| Err(first.fault(0, cause).or_say(Remedy::Symbols).into());
        let reading = |wall| self.reading(&self.drawn, wall);
        match alphabet.undecided[..] {
            [] => Ok(Tile::Wall),
            [only] => {
                let reading = reading(Tile::First)?;
                // Stars and rings without a border or marks are more likely Life.
                let may_be_life = ["*", "O", "o"].contains(&&*only.text) && self.ends.is_empty();
                let has_border = has_border(&reading.tiles) && reading.tiles.open_count() > 0;
                let has_ends = !may_be_life && only.count > 1 && reading.has_ends_on_floor();
                if (has_border || has_ends) && !["-", "_"].contains(&&*only.text) {
                    return Ok(Tile::First);
                }
                refuse(format!(
                    "no wall goes around this, so {only} may be a wall, floor, or a cell of something that is no maze"
                ))
            }
            [one, other, ..] => {
                let [first, second] = [reading(Tile::First)?, reading(Tile::Second)?];
                let is_customary =
                    wall_rank(one).is_some() || is_other_floor(other) && !is_other_floor(one);
                let passes = [
                    if is_customary {
                        first.is_plausible_beside(&second)?
                    } else {
                        first.is_proved_beside(&second)?
                    },
                    second.is_proved_beside(&first)?,
                ];
                match passes {
                    [true, false] => Ok(Tile::First),
                    [false, true] => Ok(Tile::Second),
                    _ => refuse(format!("the walls may be {one} or {other}")),
                }
            }
        }
    }

    /// A blank line between rows is harmless only inside one wall.
    fn require_one_maze(&self, mask: &Mask, top: usize) -> Result<(), ReadError> {
        let is_wall = |y: usize| {
            4 * (0..mask.width()).filter(|&x| mask.is_open((x, y - top))).count() < mask.width()
        };
        let is_enclosed = !self.after_gaps.is_empty() && has_border(mask);
        match self.after_gaps.iter().find(|&&(_, y)| !is_enclosed || is_wall(y - 1) && is_wall(y)) {
            Some((line, _)) => {
                let cause = "a second maze may begin here, or the blank line above may be floor";
                Err(line.fault(0, cause).or_say(Remedy::Symbols).into())
            }
            None => Ok(()),
        }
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
        let tiles = &self.tiles;
        let is_beside_floor = |at: Position| {
            Direction::ALL.iter().filter_map(|&way| at.step(way)).any(|next| tiles.is_open(next))
        };
        match self.ends.is_empty() {
            true => tiles.is_open((0, 0)) && tiles.is_open((tiles.width() - 1, tiles.height() - 1)),
            false => self.ends.places().all(is_beside_floor),
        }
    }

    /// Whether a route joins ends that the file itself shows: marks, corners, or two gaps.
    fn joins_its_ends(&self) -> Result<bool, ReadError> {
        let tiles = &self.tiles;
        let gaps = || outline::gaps(tiles.width(), tiles.height(), |at| tiles.is_open(at)).len();
        if !(self.has_ends_on_floor() || self.ends.is_empty() && is_walled(tiles) && gaps() == 2) {
            return Ok(false);
        }
        Ok(Solver::Bfs.solve(&ends::tile_map(tiles, self.ends.clone())?)?.length().is_some())
    }

    /// In a handful of tiles, a wall around them may be chance.
    fn is_clearly_walled(&self) -> bool {
        self.tiles.width() * self.tiles.height() > 16 && is_walled(&self.tiles)
    }

    fn looks_like_a_maze(&self) -> bool {
        self.has_ends_on_floor() || has_border(&self.tiles)
    }

    fn is_plausible_beside(&self, rival: &Self) -> Result<bool, ReadError> {
        Ok(is_walled(&self.tiles)
            || !rival.is_clearly_walled()
                && (self.joins_its_ends()?
                    || self.looks_like_a_maze() && !rival.joins_its_ends()?))
    }

    fn is_proved_beside(&self, rival: &Self) -> Result<bool, ReadError> {
        let is_one_piece = || !self.ends.is_empty() || self.tiles.require_one_piece().is_ok();
        Ok(match self.is_clearly_walled() {
            true => is_lattice(&self.tiles) || is_one_piece() && self.joins_its_ends()?,
            false => !rival.looks_like_a_maze() && self.joins_its_ends()?,
        })
    }
}

/// After its rows and columns, a matrix of each cell's right wall and then one of its bottom wall.
fn read_wall_matrices(table: &Table) -> Result<Option<Maze>, ReadError> {
    let (width, height) = (table.columns.len(), table.height / 2);
    let size = table.page.numbers.iter().map(|&(number, _)| number);
    let is_bits = table.symbols.iter().all(|symbol| ["0", "1"].contains(&&*symbol.text));
    if !size.eq([height as i64, width as i64])
        || table.height % 2 == 1
        || !is_bits
        || table.uneven_row.is_some()
    {
        return Ok(None);
    }
    let (mut walls, mut index) = (Walls::new(width, height)?, 0);
    table.scan::<Fault>(&mut |_, row| {
        let (y, is_right) = (index % height, index < height);
        for (x, _) in row
            .iter()
            .skip(table.columns.start)
            .enumerate()
            .filter(|&(_, &id)| id == u16::from(b'1'))
        {
            walls.set_wall(
                2 * x + 1 + usize::from(is_right),
                2 * y + 2 - usize::from(is_right),
                true,
            );
        }
        index += usize::from(row.iter().any(|&id| id != BLANK));
        Ok(())
    })?;
    // The last column and the last row are the border, which is written either way, but evenly.
    let right = (0..height).filter(|y| walls.is_wall(2 * width, 2 * y + 1)).count();
    let bottom = walls.openings(2 * height);
    if right.min(height - right) > 1 || bottom.min(width - bottom) > 1 {
        return Ok(None);
    }
    Ok(Some(walls.to_maze_between(&[])?))
}
