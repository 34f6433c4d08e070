//! Writing the text formats, from a whole maze or from a stream of rows.

use std::io::{self, Write};
use std::{fmt, mem};

use super::{glyphs, sketch};
use crate::draw::{BackEnd, Drawing, Ink, SquareDrawing};
use crate::maze::Ways;
use crate::names::named;
use crate::{Direction, Maze, MazeCell, Row, memory};

/// A way to write a maze as text. [`Maze::read`] reads them all, with the start and the goals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextFormat {
    /// Box-drawing characters: `┌───┐`.
    #[default]
    Unicode,
    /// Posts and walls: `+---+`.
    Ascii,
    /// Posts and walls as in the files of micromouse contests: `o---o`.
    Micromouse,
    /// A character for each of the maze's [tiles](Maze::tiles), with `#` for walls. It reads back
    /// as a tile map.
    Tiles,
}

named!(TextFormat, "format", { Unicode => "unicode", Ascii => "ascii", Micromouse => "micromouse", Tiles => "tiles" });

impl TextFormat {
    /// Writes a stream of [`Rows`](crate::Rows) as they come, holding only one at a time. The text
    /// is that of the whole maze.
    ///
    /// ```
    /// use maze_core::{Eller, Generator, TextFormat};
    ///
    /// let mut text = Vec::new();
    /// TextFormat::Unicode.write_rows(Eller::new().rows(8, 100, 7)?, &mut text)?;
    /// assert_eq!(String::from_utf8(text)?.trim_end(), Eller::new().generate(8, 100, 7)?.to_string());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the writer fails, or memory runs out.
    pub fn write_rows(
        self,
        rows: impl IntoIterator<Item = Row>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let mut rows = rows.into_iter().peekable();
        let Some(width) = rows.peek().map(Row::width) else { return Ok(()) };
        let mut pen = Pen::new(self, 2 * width + 1, |text: &str| out.write_all(text.as_bytes()))?;
        let ink = |is_wall| if is_wall { Ink::Wall } else { Ink::Floor };
        pen.add_line(|line| line.fill(Ink::Wall))?;
        for row in rows {
            pen.add_line(|line| {
                line.fill(Ink::Wall);
                for (x, [cell, side]) in line[1..].as_chunks_mut().0.iter_mut().enumerate() {
                    (*cell, *side) = (Ink::Floor, ink(row.has_east_wall(x)));
                }
                if row.is_last() {
                    line[2 * width - 1] = Ink::Goal;
                }
                if row.y() == 0 {
                    line[1] = Ink::Start;
                }
            })?;
            pen.add_line(|line| {
                line.fill(Ink::Wall);
                (0..width).for_each(|x| line[2 * x + 1] = ink(row.has_south_wall(x)));
            })?;
        }
        pen.finish()
    }
}

impl<C: MazeCell> Drawing<'_, C> {
    /// Writes the maze and its route as text, each line ended by `\n`. A heat map is left out. A
    /// tiling is sketched in braille for [`TextFormat::Unicode`], and otherwise in ASCII.
    ///
    /// # Errors
    ///
    /// If the writer fails, or memory runs out.
    pub fn write_text(&self, format: TextFormat, mut out: impl Write) -> io::Result<()> {
        self.back_end().emit_text(format, &mut |text| out.write_all(text.as_bytes()))
    }

    /// The maze and its route as text, each line ended by `\n`.
    ///
    /// # Panics
    ///
    /// If the text does not fit in memory. [`write_text`](Drawing::write_text) needs none for it.
    pub fn to_text(&self, format: TextFormat) -> String {
        let mut whole = String::new();
        let emitted = self.back_end().emit_text(format, &mut |text| {
            whole.try_reserve(text.len())?;
            whole.push_str(text);
            Ok(())
        });
        emitted.map(|()| whole).expect("the text fits in memory")
    }
}

type Emit<'a> = &'a mut dyn FnMut(&str) -> io::Result<()>;

impl BackEnd<'_> {
    fn emit_text(&self, format: TextFormat, emit: Emit) -> io::Result<()> {
        match self {
            Self::Square(drawing) => drawing.emit_text(format, emit),
            Self::Graph(drawing) => {
                sketch::emit(drawing.maze, drawing.route, format != TextFormat::Unicode, emit)
            }
        }
    }
}

impl SquareDrawing<'_> {
    fn emit_text(&self, format: TextFormat, emit: Emit) -> io::Result<()> {
        let tiles = if format == TextFormat::Tiles {
            self.maze.tiles()
        } else {
            self.maze.tiles_with_walls()
        };
        let sheet = self.sheet(tiles)?;
        let mut pen = Pen::new(format, tiles.width(), emit)?;
        if self.maze.is_tile_map() {
            // Spaces at the edge would be lost as indentation.
            pen.bare_tile = '.';
        }
        (0..tiles.height()).try_for_each(|y| pen.add_line(|line| sheet.ink_line(y, line)))?;
        pen.finish()
    }
}

/// Writes [`TextFormat::Unicode`], or [`TextFormat::Tiles`] for a tile map, with no line end after
/// the last line. Parsing that gives the same maze.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line_end = "";
        let format = if self.is_tile_map() { TextFormat::Tiles } else { TextFormat::Unicode };
        let emitted = Drawing::new(self).back_end().emit_text(format, &mut |text| {
            let body = text.strip_suffix('\n').unwrap_or(text);
            let held_back =
                mem::replace(&mut line_end, if body.len() < text.len() { "\n" } else { "" });
            write!(f, "{held_back}{body}").map_err(io::Error::other)
        });
        emitted.map_err(|_| fmt::Error)
    }
}

/// Turns lines of tiles into text, one line late: a post's shape depends on the line below it.
struct Pen<E> {
    format: TextFormat,
    bare_tile: char,
    /// The line above the one to write, that line, and the one below.
    window: [Vec<Ink>; 3],
    lines_added: u64,
    text: String,
    emit: E,
}

impl<E: FnMut(&str) -> io::Result<()>> Pen<E> {
    const TILES_AT_ONCE: usize = 1 << 12;

    fn new(format: TextFormat, width: usize, emit: E) -> io::Result<Self> {
        let line = || memory::filled(Ink::Outside, width);
        Ok(Self {
            format,
            bare_tile: ' ',
            window: [line()?, line()?, line()?],
            lines_added: 0,
            text: String::new(),
            emit,
        })
    }

    fn add_line(&mut self, fill: impl FnOnce(&mut [Ink])) -> io::Result<()> {
        self.window.rotate_left(1);
        fill(&mut self.window[2]);
        self.lines_added += 1;
        if self.lines_added == 1 {
            return Ok(());
        }
        for x in 0..self.window[1].len() {
            if x % Self::TILES_AT_ONCE == Self::TILES_AT_ONCE - 1 {
                self.flush()?;
            }
            match self.format {
                TextFormat::Tiles => self.text.push(self.symbol(self.window[1][x])),
                _ => self.draw_line_art(x),
            }
        }
        self.text.push('\n');
        self.flush()
    }

    fn finish(mut self) -> io::Result<()> {
        self.add_line(|line| line.fill(Ink::Outside))
    }

    fn flush(&mut self) -> io::Result<()> {
        (self.emit)(&self.text)?;
        self.text.clear();
        Ok(())
    }

    #[inline]
    fn symbol(&self, ink: Ink) -> char {
        match (ink, self.format) {
            (Ink::Floor, TextFormat::Tiles) => self.bare_tile,
            (Ink::Floor, _) => ' ',
            (Ink::Outside, TextFormat::Unicode) => '░',
            (Ink::Wall | Ink::Outside, _) => '#',
            (Ink::Route, TextFormat::Unicode) => '•',
            (Ink::Route, _) => '*',
            (Ink::Start, _) => 'S',
            (Ink::Goal, _) => 'G',
            (Ink::StartAndGoal, _) => 'B',
        }
    }

    fn draw_line_art(&mut self, x: usize) {
        let [above, line, below] = &self.window;
        let (is_wide, is_post_line) = (x % 2 == 1, self.lines_added.is_multiple_of(2));
        let symbol = match (line[x], self.format) {
            (Ink::Wall, TextFormat::Unicode) => glyphs::with_arms(Ways::from_fn(|way| match way {
                Direction::North | Direction::South if is_wide || !is_post_line => !is_wide,
                Direction::East | Direction::West if is_wide || !is_post_line => is_wide,
                Direction::North => above[x] == Ink::Wall,
                Direction::South => below[x] == Ink::Wall,
                Direction::East => line.get(x + 1) == Some(&Ink::Wall),
                Direction::West => x > 0 && line[x - 1] == Ink::Wall,
            })),
            (Ink::Wall, _) if is_wide => '-',
            (Ink::Wall, _) if !is_post_line => '|',
            (Ink::Wall, TextFormat::Micromouse) => 'o',
            (Ink::Wall, _) => '+',
            (ink, _) => self.symbol(ink),
        };
        match line[x] {
            _ if !is_wide => self.text.push(symbol),
            Ink::Wall | Ink::Outside => self.text.extend([symbol; 3]),
            _ => self.text.extend([' ', symbol, ' ']),
        }
    }
}
