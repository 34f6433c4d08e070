//! Mazes to print, as a vector PDF.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::figure::{Figure, GraphDrawing, Paint};
use super::style::Colour;
use super::{MazePart, MazeStyle};
use crate::names::named;
use crate::{Error, GraphMaze, MazeLike, Point, Solver};

/// Lengths are in points, 72 to the inch.
const MARGIN: f64 = 40.0;
const HEADER: f64 = 34.0;
const FOOTER: f64 = 8.0;
const GUTTER: f64 = 14.0;
const TITLE_SIZE: f64 = 20.0;
const NUMBER_SIZE: f64 = 12.0;
const CAPTION_SIZE: f64 = 6.0;
/// A cell of about 15 mm is as large as any crayon needs.
const LARGEST_CELL: f64 = 42.0;

/// Every PDF reader has these fonts. Each comes with the width of a character, as a share of its
/// size: exact for Courier, and enough for Helvetica's capitals.
const HEADING: (Name, f64) = (Name(b"Helvetica-Bold"), 0.72);
const SMALL_PRINT: (Name, f64) = (Name(b"Courier"), 0.6);

/// The size of a [`Booklet`]'s pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

named!(Paper, "paper", { A4 => "a4", Letter => "letter" });

impl Paper {
    fn size(self) -> Point {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// Numbered mazes under a title, with openings, and then an answer key: a vector PDF to print.
///
/// ```
/// use maze_core::{Backtracker, Booklet, Generator, Tiling};
///
/// let mut booklet = Booklet::new("Round mazes")?.with_mazes_per_page(2);
/// for seed in 1..=4 {
///     let maze = Backtracker::new().generate_on(&Tiling::circle(8)?, seed)?;
///     booklet.add(maze, &format!("seed {seed}"))?;
/// }
/// let mut pdf = Vec::new();
/// booklet.write_pdf(&mut pdf)?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: usize,
    has_answers: bool,
    style: MazeStyle,
    puzzles: Vec<Puzzle>,
    cells: usize,
}

#[derive(Clone, Debug)]
struct Puzzle {
    maze: GraphMaze,
    caption: String,
    route: Vec<usize>,
}

/// A character in the encoding of the built-in fonts.
fn encoded(symbol: char) -> Option<u8> {
    let mut utf8 = [0; 4];
    let (bytes, _, is_missing) = encoding_rs::WINDOWS_1252.encode(symbol.encode_utf8(&mut utf8));
    (!is_missing && !symbol.is_control()).then(|| bytes[0])
}

impl Booklet {
    /// The most mazes.
    pub const MAX_MAZES: usize = 1000;

    /// The most cells, in all its mazes together: 2²².
    pub const MAX_CELLS: usize = 1 << 22;

    /// An empty booklet on A4, with a maze to a page.
    ///
    /// # Errors
    ///
    /// If the title has a character that the fonts of every PDF reader lack. They have those of
    /// Western European languages.
    pub fn new(title: &str) -> Result<Self, Error> {
        if let Some(symbol) = title.chars().find(|&symbol| encoded(symbol).is_none()) {
            return Err(Error::Unprintable(symbol));
        }
        Ok(Self {
            title: title.to_owned(),
            paper: Paper::A4,
            per_page: 1,
            has_answers: true,
            style: MazeStyle::new().with_openings(true),
            puzzles: Vec::new(),
            cells: 0,
        })
    }

    /// Sets the size of the pages.
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets how many mazes share a page, kept within 1 to 12. At least four answers do.
    pub fn with_mazes_per_page(self, mazes: usize) -> Self {
        Self { per_page: mazes.clamp(1, 12), ..self }
    }

    /// Keeps the answer key, or leaves it out.
    pub fn with_answers(self, has_answers: bool) -> Self {
        Self { has_answers, ..self }
    }

    /// Draws in this style, which also says whether there are openings.
    pub fn with_style(self, style: MazeStyle) -> Self {
        Self { style, ..self }
    }

    /// Adds a maze. Its caption is printed small under it, and can say how to make it again. A
    /// character that the fonts lack is printed as `?`.
    ///
    /// # Errors
    ///
    /// If that would pass [`Booklet::MAX_MAZES`] or [`Booklet::MAX_CELLS`], or memory runs out.
    pub fn add(&mut self, maze: impl MazeLike, caption: &str) -> Result<(), Error> {
        let maze = maze.kind().to_graph()?;
        let cells = self.cells + maze.tiling().cell_count();
        if self.puzzles.len() == Self::MAX_MAZES || cells > Self::MAX_CELLS {
            return Err(Error::BookletTooLarge { mazes: Self::MAX_MAZES, cells: Self::MAX_CELLS });
        }
        let route = Solver::Bfs.solve(&maze)?.route().to_vec();
        self.puzzles.push(Puzzle { maze, caption: caption.to_owned(), route });
        self.cells = cells;
        Ok(())
    }

    /// Writes the PDF. With no mazes, it has a page with only the title.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_pdf(&self, mut out: impl Write) -> io::Result<()> {
        let sections = [(self.per_page, false), (self.per_page.max(4), true)];
        let mut pages = Vec::new();
        for &(slots, is_key) in &sections[..1 + usize::from(self.has_answers)] {
            let firsts = (0..self.puzzles.len().max((!is_key).into())).step_by(slots);
            pages.extend(firsts.map(|first| (first, slots, is_key)));
        }

        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, tree, info, heading, small_print] = [(); 5].map(|()| next.bump());
        let fonts = [(HEADING.0, heading), (SMALL_PRINT.0, small_print)];
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info).title(TextStr(&self.title)).creator(TextStr("gridlab"));
        for (name, font) in fonts {
            pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
        }
        let ((width, height), mut kids) = (self.paper.size(), Vec::new());
        for (&(first, slots, is_key), number) in pages.iter().zip(1..) {
            let (page_id, content_id) = (next.bump(), next.bump());
            let mut page = pdf.page(page_id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, width as f32, height as f32));
            page.contents(content_id).resources().fonts().pairs(fonts);
            page.finish();
            let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
            packed.write_all(&self.page(number, first, slots, is_key)?.finish())?;
            pdf.stream(content_id, &packed.finish()?).filter(Filter::FlateDecode);
            kids.push(page_id);
        }
        pdf.pages(tree).count(kids.len() as i32).kids(kids);
        out.write_all(&pdf.finish())?;
        out.flush()
    }

    fn page(&self, number: usize, first: usize, slots: usize, is_key: bool) -> io::Result<Content> {
        let ((width, height), mut page) = (self.paper.size(), Content::new());
        // From here on y goes down, as in every other picture.
        page.transform([1.0, 0.0, 0.0, -1.0, 0.0, height as f32]);
        page.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        if self.style.colour(MazePart::Paper) != [0xff; 3] {
            set_fill(&mut page, self.style.colour(MazePart::Paper));
            page.rect(0.0, 0.0, width as f32, height as f32).fill_nonzero();
        }
        let title = match (is_key, self.title.is_empty()) {
            (false, _) => self.title.clone(),
            (true, false) => format!("{}: answers", self.title),
            (true, true) => "Answers".to_owned(),
        };
        let room = (width - 2.0 * MARGIN, height - 2.0 * MARGIN - HEADER - FOOTER);
        let size = TITLE_SIZE.min(room.0 / (HEADING.1 * title.chars().count() as f64));
        self.print(&mut page, HEADING.0, size, (MARGIN, MARGIN + TITLE_SIZE), &title);
        self.print(
            &mut page,
            SMALL_PRINT.0,
            9.0,
            (width / 2.0 - 3.0, height - MARGIN + 10.0),
            &number.to_string(),
        );

        let slot = |columns: usize| {
            let share = |room: f64, parts: usize| (room + GUTTER) / parts as f64 - GUTTER;
            (share(room.0, columns), share(room.1, slots.div_ceil(columns)))
        };
        // As many columns as make the first maze of the booklet largest.
        let shape = self.puzzles.first().map_or((1.0, 1.0), |puzzle| puzzle.maze.tiling().extent());
        let scale = |&columns: &usize| (slot(columns).0 / shape.0).min(slot(columns).1 / shape.1);
        let columns = (1..=slots).rev().max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
        let slot = slot(columns);
        for place in 0..slots.min(self.puzzles.len() - first) {
            let left = MARGIN + (place % columns) as f64 * (slot.0 + GUTTER);
            let top = MARGIN + HEADER + (place / columns) as f64 * (slot.1 + GUTTER);
            self.puzzle(&mut page, first + place, is_key, (left, top), slot)?;
        }
        Ok(page)
    }

    /// A maze in the middle of its slot, with its number above it and its caption below.
    fn puzzle(
        &self,
        page: &mut Content,
        index: usize,
        is_key: bool,
        corner: Point,
        slot: Point,
    ) -> io::Result<()> {
        let Puzzle { maze, caption, route } = &self.puzzles[index];
        let caption = wrapped(
            if is_key { "" } else { caption },
            (slot.0 / (SMALL_PRINT.1 * CAPTION_SIZE)) as usize,
        );
        let route = if is_key { &route[..] } else { &[] };
        let drawing = GraphDrawing { maze, route, heat: None, tints: &[], style: self.style };
        let figure = Figure::new(drawing, usize::MAX);

        let (width, height) = (figure.size().0 as f64, figure.size().1 as f64);
        let room = slot.1 - NUMBER_SIZE - CAPTION_SIZE * caption.len() as f64;
        let scale = (slot.0 / width).min(room.max(1.0) / height).min(LARGEST_CELL / figure.scale);
        let left = corner.0 + (slot.0 - scale * width) / 2.0;
        let top = corner.1 + NUMBER_SIZE + (room - scale * height) / 2.0;
        self.print(page, HEADING.0, NUMBER_SIZE, (left, top - 2.0), &(index + 1).to_string());
        for (line, row) in caption.iter().zip(1..) {
            let length = SMALL_PRINT.1 * CAPTION_SIZE * line.chars().count() as f64;
            let at = (
                corner.0 + (slot.0 - length) / 2.0,
                top + scale * height + CAPTION_SIZE * f64::from(row),
            );
            self.print(page, SMALL_PRINT.0, CAPTION_SIZE, at, line);
        }

        page.save_state().transform([scale, 0.0, 0.0, scale, left, top].map(|term| term as f32));
        figure.draw(|batch| {
            let [red, green, blue] = batch.colour.map(|channel| f32::from(channel) / 255.0);
            match batch.paint {
                Paint::Stroke(width) => {
                    page.set_stroke_rgb(red, green, blue).set_line_width(width as f32)
                }
                _ => page.set_fill_rgb(red, green, blue),
            };
            let short = |place: f64| ((place * 100.0).round() / 100.0) as f32;
            for shape in &batch.shapes {
                page.move_to(short(shape[0].0), short(shape[0].1));
                shape[1..].iter().for_each(|&(x, y)| _ = page.line_to(short(x), short(y)));
            }
            match batch.paint {
                Paint::Stroke(_) => page.stroke(),
                _ => page.fill_nonzero(),
            };
            Ok(())
        })?;
        page.restore_state();
        Ok(())
    }

    fn print(&self, page: &mut Content, font: Name, size: f64, (x, y): Point, text: &str) {
        let bytes: Vec<_> = text.chars().map(|symbol| encoded(symbol).unwrap_or(b'?')).collect();
        set_fill(page, self.style.colour(MazePart::Wall));
        page.begin_text().set_font(font, size as f32);
        page.set_text_matrix([1.0, 0.0, 0.0, -1.0, x as f32, y as f32])
            .show(Str(&bytes))
            .end_text();
    }
}

fn set_fill(page: &mut Content, colour: Colour) {
    let [red, green, blue] = colour.map(|channel| f32::from(channel) / 255.0);
    page.set_fill_rgb(red, green, blue);
}

/// Breaks text at spaces into lines of at most `width` characters, and within a longer word.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(width.max(1)) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() < width) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}
