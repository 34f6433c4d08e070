//! Mazes to print, as a vector PDF.

mod page;
mod typeface;

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Content, Filter, Finish, Pdf, Rect, Ref, TextStr};

use self::page::{Page, Plan};
use self::typeface::Typeface;
use super::MazeStyle;
use crate::names::named;
use crate::{Error, Font, GraphMaze, MazeLike, Point, Solver, font};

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

/// A vector PDF to print: numbered mazes under a title and a line for a name, and then an answer
/// key. Each maze has its ends named, and one to five stars for its
/// [difficulty](MazeLike::difficulty): another at each of 100, 200, 400 and 800.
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
    font: Font,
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
    difficulty: usize,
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
    /// If the [built-in font](Font::new) lacks a letter of the title.
    pub fn new(title: &str) -> Result<Self, Error> {
        Self::in_font(title, Font::new())
    }

    /// An empty booklet whose title is in a font of your own. The PDF embeds the letters it needs.
    ///
    /// # Errors
    ///
    /// If the font lacks a letter of the title.
    pub fn in_font(title: &str, font: Font) -> Result<Self, Error> {
        let face = font.face();
        title.chars().try_for_each(|letter| font::glyph(&face, letter).map(drop))?;
        Ok(Self {
            title: title.to_owned(),
            font,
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

    /// Adds a maze. Its caption is printed small under its answer, and can say how to make it
    /// again. A character that the built-in font lacks is printed as `?`.
    ///
    /// # Errors
    ///
    /// If that would pass [`Booklet::MAX_MAZES`] or [`Booklet::MAX_CELLS`], or memory runs out.
    pub fn add(&mut self, maze: impl MazeLike, caption: &str) -> Result<(), Error> {
        let cells = self.cells + maze.cells().count();
        if self.puzzles.len() == Self::MAX_MAZES || cells > Self::MAX_CELLS {
            return Err(Error::BookletTooLarge { mazes: Self::MAX_MAZES, cells: Self::MAX_CELLS });
        }
        let (difficulty, maze) = (maze.difficulty()?.unwrap_or(0), maze.kind().to_graph()?);
        let route = Solver::Bfs.solve(&maze)?.route().to_vec();
        self.puzzles.push(Puzzle { maze, caption: caption.to_owned(), route, difficulty });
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
            pages.extend(firsts.map(|first| Plan { first, slots, is_key }));
        }

        let (mut pdf, mut next, built_in) = (Pdf::new(), Ref::new(1), Font::new());
        let [catalog, tree, info, title_id, text_id] = [(); 5].map(|()| next.bump());
        let (title_face, face) = (
            &mut Typeface::new("GRIDLA+Title", &self.font),
            &mut Typeface::new("GRIDLB+DejaVuSans-Bold", &built_in),
        );
        let fonts = [(title_face.name, title_id), (face.name, text_id)];
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info).title(TextStr(&self.title)).creator(TextStr("gridlab"));
        let ((width, height), mut kids) = (self.paper.size(), Vec::new());
        for (plan, number) in pages.into_iter().zip(1..) {
            let (page_id, content_id) = (next.bump(), next.bump());
            let mut page = pdf.page(page_id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, width as f32, height as f32));
            page.contents(content_id).resources().fonts().pairs(fonts);
            page.finish();
            let page = Page { booklet: self, plan, content: Content::new(), title_face, face };
            pdf.stream(content_id, &packed(&page.draw(number)?.finish())?)
                .filter(Filter::FlateDecode);
            kids.push(page_id);
        }
        pdf.pages(tree).count(kids.len() as i32).kids(kids);
        title_face.embed(&mut pdf, title_id, &mut next)?;
        face.embed(&mut pdf, text_id, &mut next)?;
        out.write_all(&pdf.finish())?;
        out.flush()
    }
}

fn packed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes)?;
    packed.finish()
}
