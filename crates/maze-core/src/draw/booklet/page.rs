//! Laying out one page of a booklet. Lengths are in points, 72 to the inch, and y goes down.

use std::io;

use pdf_writer::Content;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};

use super::typeface::Typeface;
use super::{Booklet, Puzzle};
use crate::draw::figure::{Figure, GraphDrawing, Paint};
use crate::draw::style::Colour;
use crate::{MazePart, Point};

const MARGIN: f64 = 40.0;
const HEADER: f64 = 58.0;
const FOOTER: f64 = 8.0;
const GUTTER: f64 = 14.0;
const NAME_LINE: f64 = 190.0;
const TITLE_SIZE: f64 = 20.0;
const NUMBER_SIZE: f64 = 12.0;
const LABEL_SIZE: f64 = 9.0;
const CAPTION_SIZE: f64 = 5.5;
/// The room for a label above or below a maze, and for one at its side.
const LABEL_ROOM: Point = (32.0, 12.0);
/// A cell of about 15 mm is as large as any crayon needs.
const LARGEST_CELL: f64 = 42.0;

/// The least difficulty for two stars, and for three, four and five.
const STARS: [usize; 4] = [100, 200, 400, 800];

/// Which mazes a page has.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) first: usize,
    pub(super) slots: usize,
    pub(super) is_key: bool,
}

pub(super) struct Page<'a, 'f> {
    pub(super) booklet: &'a Booklet,
    pub(super) plan: Plan,
    pub(super) content: Content,
    pub(super) title_face: &'a mut Typeface<'f>,
    pub(super) face: &'a mut Typeface<'f>,
}

impl Page<'_, '_> {
    pub(super) fn draw(mut self, number: usize) -> io::Result<Content> {
        let (Booklet { puzzles, paper, style, .. }, Plan { first, slots, .. }) =
            (self.booklet, self.plan);
        let (width, height) = paper.size();
        self.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height as f32]);
        self.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        if style.colour(MazePart::Paper) != [0xff; 3] {
            self.set_colour(style.colour(MazePart::Paper));
            self.content.rect(0.0, 0.0, width as f32, height as f32).fill_nonzero();
        }
        self.header(width);
        self.centred(&number.to_string(), LABEL_SIZE, (width / 2.0, height - MARGIN + 10.0));

        let room = (width - 2.0 * MARGIN, height - 2.0 * MARGIN - HEADER - FOOTER);
        let slot = |columns: usize| {
            let share = |room: f64, parts: usize| (room + GUTTER) / parts as f64 - GUTTER;
            (share(room.0, columns), share(room.1, slots.div_ceil(columns)))
        };
        // As many columns as make the last maze of the booklet largest, on every page alike.
        let shape = puzzles.last().map_or((1.0, 1.0), |puzzle| puzzle.maze.tiling().extent());
        let scale = |&columns: &usize| (slot(columns).0 / shape.0).min(slot(columns).1 / shape.1);
        let columns = (1..=slots).rev().max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
        let slot = slot(columns);
        for place in 0..slots.min(puzzles.len() - first) {
            let left = MARGIN + (place % columns) as f64 * (slot.0 + GUTTER);
            let top = MARGIN + HEADER + (place / columns) as f64 * (slot.1 + GUTTER);
            self.puzzle(first + place, (left, top), slot)?;
        }
        Ok(self.content)
    }

    /// The title, and under it a line for a name or the word "Answers".
    fn header(&mut self, page_width: f64) {
        let Booklet { title, style, .. } = self.booklet;
        self.set_colour(style.colour(MazePart::Wall));
        let size = TITLE_SIZE
            .min((page_width - 2.0 * MARGIN) / self.title_face.width(title, 1.0).max(1.0));
        self.title_face.print(&mut self.content, title, size, (MARGIN, MARGIN + TITLE_SIZE));
        let (word, y) = (if self.plan.is_key { "Answers" } else { "Name" }, MARGIN + HEADER - 14.0);
        self.face.print(&mut self.content, word, NUMBER_SIZE, (MARGIN, y));
        if !self.plan.is_key {
            let left = MARGIN + self.face.width("Name ", NUMBER_SIZE);
            self.content.rect(left as f32, y as f32, NAME_LINE as f32, 0.6).fill_nonzero();
        }
    }

    /// A maze at the top of its slot, under its number and stars. In the key, it has its caption.
    fn puzzle(
        &mut self,
        index: usize,
        (slot_left, slot_top): Point,
        slot: Point,
    ) -> io::Result<()> {
        let (Puzzle { maze, caption, route, difficulty }, is_key) =
            (&self.booklet.puzzles[index], self.plan.is_key);
        let (style, middle) = (self.booklet.style, slot_left + slot.0 / 2.0);
        let stars = 1 + STARS.iter().filter(|&&least| *difficulty >= least).count();
        let heading = format!("{}   {}{}", index + 1, "★".repeat(stars), "☆".repeat(5 - stars));
        self.set_colour(style.colour(MazePart::Wall));
        self.centred(&heading, NUMBER_SIZE, (middle, slot_top + NUMBER_SIZE));

        let route = if is_key { &route[..] } else { &[] };
        let figure =
            Figure::new(GraphDrawing { maze, route, heat: None, part: None, style }, usize::MAX);
        let (width, height) = (figure.size().0 as f64, figure.size().1 as f64);
        let ends =
            [("Start", maze.start(), MazePart::Start), ("Finish", maze.goals()[0], MazePart::Goal)];
        let gaps = ends.map(|(_, cell, _)| figure.gap(cell).filter(|_| !is_key));
        let is_sideways = |(_, (dx, dy)): (Point, Point)| dx.abs() > 1.2 * dy.abs();
        let side_room =
            if gaps.into_iter().flatten().any(is_sideways) { LABEL_ROOM.0 } else { 0.0 };
        let caption = if is_key { self.wrapped(caption, slot.0) } else { Vec::new() };
        let (above, below) = match is_key {
            true => (NUMBER_SIZE + 4.0, 1.2 * CAPTION_SIZE * caption.len().max(2) as f64),
            false => (NUMBER_SIZE + 4.0 + LABEL_ROOM.1, LABEL_ROOM.1),
        };
        let room = (slot.0 - 2.0 * side_room, (slot.1 - above - below).max(1.0));
        let scale = (room.0 / width).min(room.1 / height).min(LARGEST_CELL / figure.scale);
        let (left, top) = (middle - scale * width / 2.0, slot_top + above);
        let bottom = top + scale * height;
        self.figure(&figure, scale, (left, top))?;

        self.set_colour(style.colour(MazePart::Wall));
        for (line, row) in caption.iter().zip(1..) {
            self.centred(
                line,
                CAPTION_SIZE,
                (middle, bottom + 1.2 * CAPTION_SIZE * f64::from(row)),
            );
        }
        for ((word, _, part), gap) in ends.into_iter().zip(gaps).filter(|_| !is_key) {
            self.set_colour(style.colour(part));
            let Some(gap @ ((x, y), (dx, dy))) = gap else {
                // An end with no gap to stand at is named under the maze, by its mark.
                let (mark, side) =
                    if part == MazePart::Start { ('●', -1.0) } else { ('■', 1.0) };
                let shift =
                    if gaps.iter().all(Option::is_none) { side * LABEL_ROOM.0 } else { 0.0 };
                self.centred(
                    &format!("{mark} {word}"),
                    LABEL_SIZE,
                    (middle + shift, bottom + LABEL_SIZE),
                );
                continue;
            };
            let (x, y) = (left + scale * x, top + scale * y);
            let aside = self.face.width(word, LABEL_SIZE) / 2.0 + 3.0;
            let clear = 3.0 + dx.abs() * scale * figure.scale / 2.0;
            let at = match is_sideways(gap) {
                true => (x + dx.signum() * aside, y + 0.36 * LABEL_SIZE),
                false if dy < 0.0 => (x, y - clear),
                false => (x, y + clear + 0.73 * LABEL_SIZE),
            };
            self.centred(word, LABEL_SIZE, at);
        }
        Ok(())
    }

    fn figure(&mut self, figure: &Figure, scale: f64, (left, top): Point) -> io::Result<()> {
        self.content
            .save_state()
            .transform([scale, 0.0, 0.0, scale, left, top].map(|term| term as f32));
        figure.draw(|batch| {
            self.set_colour(batch.colour);
            let short = |place: f64| ((place * 100.0).round() / 100.0) as f32;
            let page = &mut self.content;
            if let Paint::Stroke(width) = batch.paint {
                page.set_line_width(width as f32);
            }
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
        self.content.restore_state();
        Ok(())
    }

    fn centred(&mut self, text: &str, size: f64, (x, y): Point) {
        let left = x - self.face.width(text, size) / 2.0;
        self.face.print(&mut self.content, text, size, (left, y));
    }

    fn set_colour(&mut self, colour: Colour) {
        let [red, green, blue] = colour.map(|channel| f32::from(channel) / 255.0);
        self.content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
    }

    /// Breaks a caption into lines that fit a width: at spaces, or else within a word.
    fn wrapped(&self, text: &str, width: f64) -> Vec<String> {
        let (mut lines, mut line) = (Vec::new(), String::new());
        for letter in text.chars() {
            line.push(letter);
            if self.face.width(&line, CAPTION_SIZE) > width {
                let rest = line.split_off(
                    line.rfind(' ').map_or(line.len() - letter.len_utf8(), |space| space + 1),
                );
                lines.push(std::mem::replace(&mut line, rest));
            }
        }
        lines.push(line);
        lines
    }
}
