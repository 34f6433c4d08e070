//! Reading mazes that are drawn in lines of characters, cell by cell.
//!
//! ```text
//! o---o---o    +--+--+    ┌───────┐    ┌───┐     _____
//! | S     |    |S    |    │ S     │    ├─╴ │    |_  | |
//! o---o   o    +--+  +    ├───╴   │    └───┘    |  _| |
//! | G     |    |G    |    │ G     │             |_____|
//! o---o---o    +--+--+    └───────┘
//! ```
//!
//! The first three have lines of posts and lines of cells by turns. The fourth is the compact form,
//! which has only the lines of posts. In the last, each line is a row of cells and the posts below it.

use gridlab_support::Remedy;
use gridlab_support::rows::{Page, Row, Symbol, Table};

use super::alphabet::{Legend, Role};
use super::ends::{Ends, Mark, Marks};
use super::glyphs::{arms, has_arm, is_line_art, is_post, is_solid};
use super::{ReadError, gcd, walls};
use crate::Direction::{East, North, South, West};
use crate::{Mask, Maze, Position};

/// The columns from one post to the next in what we write.
const USUAL_PITCH: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Posts,
    Underscores,
}

impl Form {
    /// `None` if the page is tiles, by its look or because the caller has named them.
    pub(super) fn of(page: &Page, legend: &Legend) -> Option<Self> {
        let has = |is_wanted: fn(char) -> bool| page.rows().any(|row| row.text.contains(is_wanted));
        let top = page.first.text;
        if !legend.walls.is_empty() || legend.floor.contains(['-', '|']) {
            return None;
        } else if top.contains('_')
            && top.chars().all(|it| "_ \u{a0}.,+|".contains(it))
            && has(|it| it == '|')
        {
            return Some(Self::Underscores);
        }
        // A masked maze may open with lines of solid cells, and a tile file may have a slip in it.
        let top = page.rows().find(|row| !row.text.chars().all(is_solid))?.text;
        // Dashes, pluses or rings alone are tiles: the floor, the walls or a route.
        let is_art = top.matches(is_line_art).count() >= top.matches('.').count().max(2)
            && (has(|it| it == '|' || arms(it).is_some())
                || has(is_post) && has(|it| it == '-') && !has(is_solid));
        is_art.then_some(Self::Posts)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Glyph {
    Floor,
    Solid,
    Across,
    Upright,
    Post,
    Mark(Mark),
    Unknown,
}

impl Glyph {
    fn of(symbol: &Symbol, form: Form, role: Option<Role>) -> Self {
        let arms = [North, East, South, West].map(|way| has_arm(symbol.id, way));
        match (symbol.id, arms, role) {
            ('-', ..) | (_, [false, true, false, true], _) => Self::Across,
            ('|', ..) | (_, [true, false, true, false], _) => Self::Upright,
            ('_', ..) if form == Form::Underscores => Self::Across,
            (',', ..) if form == Form::Underscores => Self::Post,
            (.., Some(Role::Mark(mark))) => Self::Mark(mark),
            (.., Some(Role::Wall)) => Self::Solid,
            (.., Some(_)) | ('*', ..) => Self::Floor,
            (other, ..) if is_line_art(other) => Self::Post,
            _ => Self::Unknown,
        }
    }
}

pub(super) fn read(form: Form, table: &Table, legend: &Legend) -> Result<(Maze, Ends), ReadError> {
    let glyphs = &table.by_id(Glyph::Floor, &|it| Glyph::of(it, form, legend.role(table, it)));
    let top = &table.drawn_rows().next().expect("a table has a row");
    let art = Art { table, glyphs, top };
    let Lattice { tiles, cells, marks, .. } = match form {
        Form::Posts => art.in_posts(),
        Form::Underscores => art.in_underscores(),
    }?;
    top.require(cells.open_count() > 0, 0, "every cell is solid")?;
    let ends = marks.finish()?;
    let mut maze = walls::to_maze(&tiles, &cells, &ends)?;
    let is_contest = matches!((maze.width(), maze.height()), (16, 16) | (32, 32));
    if is_contest && ends.is_empty() && top.line.text.starts_with(['o', 'O']) {
        maze.set_contest_ends()?;
    }
    Ok((maze, ends))
}

#[derive(Clone, Copy)]
struct Art<'a> {
    table: &'a Table<'a>,
    /// By id.
    glyphs: &'a [Glyph],
    top: &'a Row<'a>,
}

impl<'a> Art<'a> {
    fn glyph(&self, id: char) -> Glyph {
        self.glyphs[id as usize]
    }

    /// So many cells, and no wall yet.
    fn lattice(self, pitch: usize, width: usize, height: usize) -> Result<Lattice<'a>, ReadError> {
        let cells = Mask::new(width, height)?;
        let tiles = Mask::from_fn(2 * width + 1, 2 * height + 1, |x, y| (x + y) % 2 == 1)?;
        Ok(Lattice { art: self, pitch, tiles, cells, marks: Marks::default() })
    }

    /// The widest step that `width` and the column of each post and upright are multiples of.
    fn step(&self, width: usize, is_evidence: fn(Glyph) -> bool) -> usize {
        self.table.drawn_rows().fold(width, |step, row| {
            let columns = row.drawn.filter(|&at| is_evidence(self.glyph(row.cells[at])));
            columns.fold(step, |step, column| gcd(column, step))
        })
    }

    fn in_posts(&self) -> Result<Lattice<'_>, ReadError> {
        let (top, width) = (self.top, self.top.cells.len() - 1);
        let posts: Vec<_> = (0..=width).filter(|&at| is_post(top.cells[at])).take(3).collect();
        let pitch = match posts[..] {
            [first, second, _] => gcd(first, second),
            // A straight wall may hide its posts.
            _ => match self.step(width, |glyph| matches!(glyph, Glyph::Post | Glyph::Upright)) {
                // A slip gives 1, and is easier to point at with a pitch that fits the top wall.
                1 => (2..=USUAL_PITCH).rfind(|pitch| width % pitch == 0).unwrap_or(1),
                step if step % USUAL_PITCH == 0 && posts.is_empty() => USUAL_PITCH,
                step => step,
            },
        };
        let is_even = (2..=width).contains(&pitch) && width % pitch == 0;
        let cause = "the top wall does not run from post to post in even steps";
        top.require(is_even, width + 1, cause)?;

        let is_of_posts = |&id: &char| matches!(self.glyph(id), Glyph::Post | Glyph::Across);
        let has_posts = |row: &Row| row.cells.iter().any(is_of_posts);
        let mut second_lines = self.table.drawn_rows().skip(1).step_by(2);
        let is_compact = posts.is_empty() && second_lines.any(|row| has_posts(&row));
        // A row with no walls at all is a blank line, so rows are counted by their lines of posts.
        let rows = self.table.drawn_rows().scan(None, |above: &mut Option<usize>, row| {
            let skips = |y| y % 2 == 0 && (is_compact || has_posts(&row));
            Some((*above.insert(above.map_or(0, |y| y + 1 + usize::from(skips(y)))), row))
        });
        let (bottom, last) = rows.clone().last().expect("a table has a row");
        let cause = "the maze is cut short: it has no bottom wall";
        last.require(bottom > 0 && bottom % 2 == 0, last.cells.len(), cause)?;

        let mut lattice = self.lattice(pitch, width / pitch, bottom / 2)?;
        let mut above = (0, top.clone());
        for (y, row) in rows {
            let length = row.cells.len();
            row.require(length <= width + 1, width + 1, "this line is longer than the top wall")?;
            lattice.read(&row, (y % 2 == 1).then_some(y), (y % 2 == 0).then_some(y))?;
            let cause = "the line is cut short: it ends before the last post";
            row.require(y % 2 == 1 || length > width, length, cause)?;
            if y == above.0 + 2 && is_compact {
                lattice.read_arms(&above.1, &row, y - 1)?;
            } else if y == above.0 + 2 {
                let has_blank = above.1.line.number + 1 < row.line.number;
                row.require(has_blank, 0, "a row of cells is missing above this line")?;
                let has_gap = lattice.openings(y - 2) + lattice.openings(y) > 0;
                row.require(has_gap, 0, "a second maze seems to begin here; a file holds one")?;
            }
            above = (y, row);
        }
        lattice.require_bottom(&last, 2)
    }

    fn in_underscores(&self) -> Result<Lattice<'_>, ReadError> {
        let (top, shape) = (self.top, &self.table.shape);
        top.require(!top.cells.contains(&'|'), 0, "the maze has no top wall of underscores")?;
        let width = shape.columns.len() - 1;
        let step = self.step(width, |glyph| glyph == Glyph::Upright);
        let read = |pitch| {
            let mut lattice = self.lattice(pitch, width / pitch, shape.height - 1)?;
            let mut last = top.clone();
            for (y, row) in (0_usize..).step_by(2).zip(self.table.drawn_rows()) {
                lattice.read(&row, y.checked_sub(1), Some(y))?;
                last = row;
            }
            // With few columns, two gaps are too many beside a way in at the top.
            let most_gaps = if lattice.openings(0) == 1 { 1 } else { 2 };
            lattice.require_bottom(&last, most_gaps)
        };
        // Few bars may stand further apart than the cells are wide.
        let mut pitches =
            [4, 3, 2].into_iter().filter(|&pitch| step > 0 && step.is_multiple_of(pitch));
        let uneven = top.fault(0, "the bars do not stand in even steps from the left wall");
        let first = read(pitches.next().ok_or(uneven)?);
        pitches.fold(first, |lattice, pitch| lattice.or_else(|_| read(pitch)))
    }
}

/// The drawing, filled in a line at a time.
struct Lattice<'a> {
    art: Art<'a>,
    pitch: usize,
    /// As [`walls::to_maze`] takes them.
    tiles: Mask,
    cells: Mask,
    marks: Marks,
}

impl Lattice<'_> {
    /// The gaps in a line of posts.
    fn openings(&self, y: usize) -> usize {
        (0..self.tiles.width()).filter(|&x| self.tiles.is_open((x, y))).count()
    }

    /// Reads a line as the row of tiles `cells_y` with cells, as the row `posts_y` with posts, or
    /// as both.
    fn read(
        &mut self,
        row: &Row,
        cells_y: Option<usize>,
        posts_y: Option<usize>,
    ) -> Result<(), ReadError> {
        for (x, ids) in row.cells.chunks(self.pitch).enumerate() {
            // Whether the wall or the cell after the post is filled, once a character has shown it.
            let mut is_filled = None;
            for (index, &id) in (x * self.pitch..).zip(ids) {
                let (is_side, glyph) = (index == x * self.pitch, self.art.glyph(id));
                let fills = match (is_side, glyph, cells_y, posts_y) {
                    (true, Glyph::Upright | Glyph::Solid, Some(y), _) => {
                        self.tiles.set_open((2 * x, y), false);
                        continue;
                    }
                    (true, Glyph::Floor, ..) => continue,
                    // Any part of a wall may stand for a post.
                    (true, _, _, Some(_)) if !matches!(glyph, Glyph::Mark(_) | Glyph::Unknown) => {
                        continue;
                    }
                    (false, Glyph::Floor, ..) => false,
                    (false, Glyph::Solid, ..) | (false, Glyph::Across, _, Some(_)) => true,
                    (false, Glyph::Mark(mark), Some(y), _) => {
                        self.marks.add(mark, Position::new(x, y / 2), row, index)?;
                        // Among underscores, a mark hides the wall below it.
                        if posts_y.is_some() { continue } else { false }
                    }
                    _ => {
                        let expected = match (is_side, cells_y) {
                            (true, None) => "a post",
                            (false, None) => "a wall or a gap between two posts",
                            (true, Some(_)) => "a wall or a gap between two cells",
                            (false, Some(_)) => "the inside of a cell: spaces, S, G or E",
                        };
                        let fault = row.fault(index, format!("expected {expected}, found {id:?}"));
                        return Err(fault.or_say(Remedy::Symbols).into());
                    }
                };
                let cause = match posts_y {
                    Some(_) => "this is part wall and part gap",
                    None => "this cell is part solid and part open",
                };
                row.require(*is_filled.get_or_insert(fills) == fills, index, cause)?;
            }
            match (is_filled, cells_y, posts_y) {
                (Some(true), _, Some(y)) => self.tiles.set_open((2 * x + 1, y), false),
                (Some(true), Some(y), None) => self.cells.set_open((x, y / 2), false),
                _ => {}
            }
        }
        Ok(())
    }

    /// The walls between two lines of the compact form, which their posts' arms must agree on.
    fn read_arms(&mut self, above: &Row, below: &Row, y: usize) -> Result<(), ReadError> {
        for (x, index) in (0..below.cells.len()).step_by(self.pitch).enumerate() {
            let is_wall = has_arm(above.cells[index], South);
            let cause = "this post does not join up with the one above it";
            below.require(is_wall == has_arm(below.cells[index], North), index, cause)?;
            self.tiles.set_open((2 * x, y), !is_wall);
        }
        Ok(())
    }

    /// The last line may have more than `most_gaps` only if the top wall is open too.
    fn require_bottom(self, last: &Row, most_gaps: usize) -> Result<Self, ReadError> {
        let is_wall = self.openings(self.tiles.height() - 1) <= most_gaps || self.openings(0) > 2;
        let goes_on = last.cells.iter().any(|&id| has_arm(id, South));
        let cause = "the maze is cut short: its last line is not a bottom wall";
        last.require(is_wall && !goes_on, last.cells.len(), cause)?;
        Ok(self)
    }
}
