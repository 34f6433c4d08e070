//! Fonts, and words as masks.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::{Error, Mask, Point};

/// Scripts that run from right to left, or whose letters join or change places. Set one glyph after
/// another, they would be misspelt. These are Hebrew to Sinhala, Tibetan and Myanmar, Khmer and
/// Mongolian, and the ready-made forms of Hebrew and Arabic.
const NEED_SHAPING: [RangeInclusive<char>; 5] = [
    '\u{590}'..='\u{dff}',
    '\u{f00}'..='\u{109f}',
    '\u{1780}'..='\u{18af}',
    '\u{fb1d}'..='\u{fdff}',
    '\u{fe70}'..='\u{fefc}',
];

/// The rows of a word's mask for each height of its font, which is finer than any maze needs.
const ROWS_AN_EM: f64 = 200.0;
const LINES_A_CURVE: u32 = 8;

/// A TrueType or OpenType font, for a [word](Mask::from_text) or a booklet's title. A clone is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Font(Arc<Cow<'static, [u8]>>);

impl Font {
    /// DejaVu Sans Bold, which has the Latin, Greek, Cyrillic, Armenian and Georgian alphabets.
    pub fn new() -> Self {
        Self(Arc::new(dejavu::sans::bold().into()))
    }

    /// The font in a `.ttf` or `.otf` file, or the first in a `.ttc`.
    ///
    /// # Errors
    ///
    /// If it is no such file, or its letters are not outlines.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        let face = Face::parse(&bytes, 0).map_err(|cause| Error::BadFont(cause.to_string()))?;
        if face.tables().glyf.is_none() && face.tables().cff.is_none() {
            return Err(Error::BadFont("it has no TrueType or CFF outlines".to_owned()));
        }
        Ok(Self(Arc::new(bytes.into())))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn face(&self) -> Face<'_> {
        Face::parse(self.bytes(), 0).expect("it was parsed when it was made")
    }
}

impl Default for Font {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("bytes", &self.bytes().len()).finish()
    }
}

/// A letter's glyph, and how far it moves the pen, as a share of the font's size.
pub(crate) fn glyph(face: &Face, letter: char) -> Result<(GlyphId, f64), Error> {
    if NEED_SHAPING.iter().any(|script| script.contains(&letter)) {
        return Err(Error::UnsupportedScript(letter));
    }
    let glyph = face.glyph_index(letter).filter(|glyph| glyph.0 != 0 && !letter.is_control());
    let glyph = glyph.ok_or(Error::Unprintable(letter))?;
    let advance = face.glyph_hor_advance(glyph).unwrap_or(0);
    Ok((glyph, f64::from(advance) / f64::from(face.units_per_em())))
}

impl Mask {
    /// A line of text as a mask, whose letters are open. It is some 150 rows high, for a
    /// [`Recipe`](crate::Recipe) to scale down, and to join the letters.
    ///
    /// ```
    /// use maze_core::{Font, Mask, MazeLike, Recipe, Shape};
    ///
    /// let word = Mask::from_text("ANNA", &Font::new())?;
    /// let recipe = Recipe::new(Shape::Square, 90, 22).with_mask(word).with_ends_at_sides();
    /// assert!(recipe.generate(7)?.stats()?.is_perfect());
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the font lacks a letter, the text is blank, or the mask would be too large.
    pub fn from_text(text: &str, font: &Font) -> Result<Self, Error> {
        let face = font.face();
        let scale = ROWS_AN_EM / f64::from(face.units_per_em());
        let mut pen =
            Pen { scale, left: 0.0, first: (0.0, 0.0), at: (0.0, 0.0), edges: Vec::new() };
        for letter in text.chars() {
            let (glyph, advance) = glyph(&face, letter)?;
            face.outline_glyph(glyph, &mut pen);
            pen.left += advance * ROWS_AN_EM;
        }
        let bounds = |axis: fn(&[Point; 2]) -> f64| {
            let (low, high) = (
                pen.edges.iter().map(axis).reduce(f64::min)?,
                pen.edges.iter().map(axis).reduce(f64::max)?,
            );
            Some((low, (high - low).ceil() as usize))
        };
        let ((left, width), (top, height)) =
            bounds(|edge| edge[0].0).zip(bounds(|edge| edge[0].1)).ok_or(Error::Empty)?;

        // A cell is inside a letter if the outlines to its left cross its row more often one way.
        let mut mask = !Self::new(width, height)?;
        for y in 0..height {
            let middle = top + y as f64 + 0.5;
            let crossing = |&[from, to]: &[Point; 2]| {
                let x = from.0 + (middle - from.1) / (to.1 - from.1) * (to.0 - from.0);
                let winding = i32::from(from.1 < middle) - i32::from(to.1 < middle);
                (winding != 0).then_some((((x - left).round() as usize).min(width), winding))
            };
            let mut crossings: Vec<_> = pen.edges.iter().filter_map(crossing).collect();
            crossings.sort_unstable();
            let mut winding = 0;
            for pair in crossings.windows(2) {
                winding += pair[0].1;
                (pair[0].0..pair[1].0).for_each(|x| mask.set_open((x, y), winding != 0));
            }
        }
        mask.trimmed()
    }
}

/// Collects the outlines of a line of glyphs as straight edges, in cells, with y downwards.
struct Pen {
    scale: f64,
    left: f64,
    first: Point,
    at: Point,
    edges: Vec<[Point; 2]>,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        (self.left + self.scale * f64::from(x), -self.scale * f64::from(y))
    }

    fn edge_to(&mut self, to: Point) {
        self.edges.push([std::mem::replace(&mut self.at, to), to]);
    }

    /// A Bézier curve: each point of it lies between points that lie between its controls.
    fn curve<const N: usize>(&mut self, controls: [Point; N]) {
        for share in (1..=LINES_A_CURVE).map(|line| f64::from(line) / f64::from(LINES_A_CURVE)) {
            let mut points = controls;
            for at in (1..N).rev().flat_map(|count| 0..count) {
                let (from, to) = (points[at], points[at + 1]);
                points[at] = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
            }
            self.edge_to(points[0]);
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.first, self.at) = (self.point(x, y), self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.edge_to(self.point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve([self.at, self.point(x1, y1), self.point(x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve([self.at, self.point(x1, y1), self.point(x2, y2), self.point(x, y)]);
    }

    fn close(&mut self) {
        self.edge_to(self.first);
    }
}
