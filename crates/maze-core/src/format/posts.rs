//! Reading mazes drawn with posts and walls, cell by cell.
//!
//! ```text
//! o---o---o    +--+--+    ┌───────┐    ┌───┐
//! | S     |    |S    |    │ S     │    ├─╴ │
//! o---o   o    +--+  +    ├───╴   │    └───┘
//! | G     |    |G    |    │ G     │
//! o---o---o    +--+--+    └───────┘
//! ```
//!
//! The last is the compact form, which has only the lines of posts.

use gridlab_support::rows::Page;

use super::ReadError;
use super::art::{Art, Row};
use super::gcd;
use super::glyphs::{arms, is_line_art, is_post, is_solid};
use super::legend::Legend;
use super::walls::Walls;
use crate::maze::Ways;
use crate::{Direction, Position};

/// The columns from one post to the next in what we write.
const USUAL_PITCH: usize = 4;

pub(super) fn is_drawn_on(page: &Page) -> bool {
    // A masked maze may open with lines of solid cells, and a tile file may have a slip in it.
    let mut rows = page.rows().skip_while(|line| line.text.chars().all(is_solid));
    let begins_so = rows.next().is_some_and(|line| {
        let lines = line.text.chars().filter(|&symbol| is_line_art(symbol)).count();
        lines >= 2 && line.text.matches('.').count() <= lines
    });
    // Dashes, pluses or rings alone are tiles: the floor, the walls or a route.
    let has = |is_wanted: fn(char) -> bool| page.rows().any(|line| line.text.contains(is_wanted));
    begins_so
        && (has(|symbol| symbol == '|' || arms(symbol).is_some())
            || has(is_post) && has(is_horizontal) && !has(is_solid))
}

fn has_arm(symbol: char, direction: Direction) -> bool {
    arms(symbol).is_some_and(|arms| arms.contains(direction))
}

fn is_horizontal(symbol: char) -> bool {
    symbol == '-'
        || arms(symbol) == Some(Ways::default().with(Direction::East).with(Direction::West))
}

fn is_vertical(symbol: char) -> bool {
    symbol == '|'
        || arms(symbol) == Some(Ways::default().with(Direction::North).with(Direction::South))
}

/// Whether a character belongs only on a line of posts.
fn is_of_post_line(symbol: char) -> bool {
    is_line_art(symbol) && !is_vertical(symbol)
}

/// The columns from one post to the next.
fn pitch(art: &Art) -> usize {
    let posts = art.first.symbols().enumerate().filter(|&(_, symbol)| is_post(symbol));
    let mut columns = posts.map(|(column, _)| column);
    if let [Some(first), Some(second), Some(_)] = [(); 3].map(|()| columns.next()) {
        return gcd(first, second);
    }
    // A straight wall may hide its posts, so every corner and upright is evidence.
    let symbols = art.rows().flat_map(|line| line.symbols().enumerate());
    let uprights = symbols.filter(|&(_, symbol)| is_line_art(symbol) && !is_horizontal(symbol));
    match uprights.fold(art.first.len() - 1, |pitch, (column, _)| gcd(column, pitch)) {
        // A slip would give 1, and is easier to point at with a pitch that fits the top wall.
        1 => (2..=USUAL_PITCH)
            .rfind(|&pitch| (art.first.len() - 1).is_multiple_of(pitch))
            .unwrap_or(1),
        pitch if pitch % USUAL_PITCH == 0 && !art.first.symbols().any(is_post) => USUAL_PITCH,
        pitch => pitch,
    }
}

/// The drawing, filled in a line at a time.
struct Lattice<'a> {
    pitch: usize,
    /// Characters in a whole line.
    columns: usize,
    legend: &'a Legend,
    walls: Walls,
}

pub(super) fn read(art: &Art, legend: &Legend) -> Result<Walls, ReadError> {
    let (pitch, columns) = (pitch(art), art.first.len());
    if pitch < 2 || columns <= pitch || (columns - 1) % pitch != 0 {
        return Err(art
            .first
            .error(columns, "the top wall does not run from post to post in even steps"));
    }
    let is_compact = art.first.symbols().all(|symbol| !is_post(symbol))
        && art.rows().skip(1).step_by(2).any(|line| line.symbols().any(is_of_post_line));
    let cut_short = |detail: &str| {
        art.last.error(art.last.len(), format_args!("the maze is cut short: {detail}"))
    };

    // A row with no walls at all is a blank line, so rows are counted by their lines of posts.
    let rows = art.rows().scan(None, |above: &mut Option<usize>, line| {
        let has_posts = || is_compact || line.symbols().any(is_of_post_line);
        let y = above.map_or(0, |y| if y % 2 == 0 && has_posts() { y + 2 } else { y + 1 });
        *above = Some(y);
        Some((line, y))
    });
    let bottom = rows.clone().last().map_or(0, |(_, y)| y);
    if bottom == 0 || bottom % 2 == 1 {
        return Err(cut_short("it has no bottom wall"));
    }

    let mut lattice =
        Lattice { pitch, columns, legend, walls: Walls::new(columns / pitch, bottom / 2)? };
    let mut above: Option<(Row, usize)> = None;
    for (line, y) in rows {
        if line.len() > columns {
            return Err(line.error(columns, "this line is longer than the top wall"));
        }
        if y % 2 == 1 {
            lattice.read_cells(&line, y)?;
        } else {
            lattice.read_posts(&line, y)?;
            match above {
                Some((above, _)) if is_compact => lattice.read_arms(&above, &line, y - 1)?,
                Some((above, above_y)) if above_y + 2 == y => {
                    if above.0.number + 1 == line.0.number {
                        return Err(line.error(0, "a row of cells is missing above this line"));
                    } else if lattice.walls.openings(above_y) + lattice.walls.openings(y) == 0 {
                        return Err(
                            line.error(0, "a second maze seems to begin here; a file holds one")
                        );
                    }
                }
                _ => {}
            }
        }
        above = Some((line, y));
    }
    if art.last.symbols().any(|symbol| has_arm(symbol, Direction::South))
        || lattice.walls.lacks_bottom()
    {
        return Err(cut_short("its last line is not a bottom wall"));
    }
    if lattice.walls.mask.open_count() == 0 {
        return Err(art.first.error(0, "every cell is solid"));
    }
    lattice.walls.ends.require_named(legend, &art.first.0)?;
    Ok(lattice.walls)
}

impl Lattice<'_> {
    /// The characters of a line, each with its index and its column of tiles.
    fn tiles<'a>(&self, line: &Row<'a>) -> impl Iterator<Item = (usize, usize, char)> + use<'a> {
        let pitch = self.pitch;
        line.symbols()
            .enumerate()
            .map(move |(index, symbol)| (index, index / pitch + index.div_ceil(pitch), symbol))
    }

    fn read_posts(&mut self, line: &Row, y: usize) -> Result<(), ReadError> {
        for (index, x, symbol) in self.tiles(line) {
            if x % 2 == 0 {
                if !(is_line_art(symbol) || is_solid(symbol) || symbol == ' ') {
                    return Err(line.unknown(index, "a post"));
                }
                continue;
            }
            let is_wall = is_horizontal(symbol) || is_solid(symbol);
            if !is_wall && !self.legend.is_floor(symbol) {
                return Err(line.unknown(index, "a wall or a gap between two posts"));
            }
            if index % self.pitch > 1 && is_wall != self.walls.is_wall(x, y) {
                return Err(line.error(index, "this is part wall and part gap"));
            }
            self.walls.set_wall(x, y, is_wall);
        }
        if line.len() < self.columns {
            return Err(
                line.error(line.len(), "the line is cut short: it ends before the last post")
            );
        }
        Ok(())
    }

    fn read_cells(&mut self, line: &Row, y: usize) -> Result<(), ReadError> {
        for (index, x, symbol) in self.tiles(line) {
            let cell = Position::new(x / 2, y / 2);
            match x % 2 {
                1 if index % self.pitch > 1
                    && is_solid(symbol) == self.walls.mask.is_open(cell) =>
                {
                    return Err(line.error(index, "this cell is part solid and part open"));
                }
                _ if self.legend.is_floor(symbol) => {}
                0 if is_vertical(symbol) || is_solid(symbol) => self.walls.set_wall(x, y, true),
                0 => {
                    return Err(line.unknown(index, "a wall or a gap between two cells"));
                }
                _ if is_solid(symbol) => self.walls.mask.set_open(cell, false),
                _ => {
                    let expected = "the inside of a cell: spaces, S, G or E";
                    let mark =
                        self.legend.mark(symbol).ok_or_else(|| line.unknown(index, expected))?;
                    self.walls.ends.mark(mark, cell, || line.fault(index, ""))?;
                }
            }
        }
        Ok(())
    }

    /// The walls between two lines of the compact form, which their posts' arms must agree on.
    fn read_arms(&mut self, above: &Row, below: &Row, y: usize) -> Result<(), ReadError> {
        for ((index, x, lower), upper) in self.tiles(below).zip(above.symbols()).step_by(self.pitch)
        {
            let is_wall = has_arm(upper, Direction::South);
            if is_wall != has_arm(lower, Direction::North) {
                return Err(below.error(index, "this post does not join up with the one above it"));
            }
            self.walls.set_wall(x, y, is_wall);
        }
        Ok(())
    }
}
