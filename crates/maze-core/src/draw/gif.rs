//! Writing an animation as a GIF.

use std::collections::HashMap;
use std::io::{self, Write};

use super::animation::Frame;
use super::figure::{Figure, GraphDrawing};
use super::style::{Colour, blend};
use super::{Animation, MazePart};
use crate::StepKind;

const USUAL_PIXELS: usize = 800;
const MAX_PIXELS: u64 = 1 << 22;

/// In hundredths of a second: a frame, and the last of a recording.
const DELAY: u16 = 5;
const PAUSE: u16 = 200;

const HEAD: Colour = [0xff, 0xc8, 0x3c];
const VISITED: Colour = [0x4a, 0x9f, 0xe0];

/// The shades between two colours, for smooth edges. Eight colours then need 204 of a GIF's 256.
const SHADES: u64 = 8;
/// Stands for a pixel that has not changed.
const UNCHANGED: u8 = u8::MAX;

impl Animation {
    /// Writes a GIF that loops, and pauses at the end of each recording.
    ///
    /// # Errors
    ///
    /// If the writer fails, a frame would have more than 2²² pixels or 65,535 along a side, or
    /// memory runs out.
    pub fn write_gif(&self, mut out: impl Write) -> io::Result<()> {
        let mut palette = Palette::new(self);
        let mut shown = self.indexed(&self.frames[0], &mut palette)?;
        let (width, height) = self.figure(&self.frames[0], &[]).size();
        let (Ok(width), Ok(height)) = (u16::try_from(width), u16::try_from(height)) else {
            return Err(io::Error::other("a GIF cannot have more than 65,535 pixels along a side"));
        };
        let mut table = palette.colours.concat();
        table.resize(3 * 256, 0);
        let mut encoder = gif::Encoder::new(&mut out, width, height, &table).map_err(unwrapped)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(unwrapped)?;
        shown.fill(UNCHANGED);
        for frame in &self.frames {
            let pixels = self.indexed(frame, &mut palette)?;
            let changes = pixels
                .iter()
                .zip(&shown)
                .map(|(&new, &old)| if new == old { UNCHANGED } else { new });
            let mut changes = gif::Frame::from_indexed_pixels(
                width,
                height,
                changes.collect::<Vec<_>>(),
                Some(UNCHANGED),
            );
            changes.delay = if frame.head.is_some() { DELAY } else { PAUSE };
            encoder.write_frame(&changes).map_err(unwrapped)?;
            shown = pixels;
        }
        encoder.into_inner().map_err(unwrapped)?.flush()
    }

    fn figure<'a>(&self, frame: &'a Frame, tints: &'a [Option<Colour>]) -> Figure<'a> {
        let (maze, route, style) = (&frame.maze, &frame.route, self.style);
        Figure::new(GraphDrawing { maze, route, heat: None, tints, style }, USUAL_PIXELS)
    }

    /// For cells that are filled in or not yet reached, and for those that have been visited.
    fn floor_colours(&self) -> [Colour; 2] {
        let paper = self.style.colour(MazePart::Paper);
        [blend(paper, self.style.colour(MazePart::Wall), 1, 4), blend(paper, VISITED, 2, 5)]
    }

    fn indexed(&self, frame: &Frame, palette: &mut Palette) -> io::Result<Vec<u8>> {
        let [filled, visited] = self.floor_colours();
        let tint = |cell: usize| match frame.marks.get(cell).copied().flatten() {
            _ if frame.head == Some(cell) => Some(HEAD),
            Some(StepKind::Fill) => Some(filled),
            Some(_) => Some(visited),
            None => frame.maze.exits(cell).next().is_none().then_some(filled),
        };
        let tints: Vec<_> = (0..frame.maze.tiling().cell_count()).map(tint).collect();
        let pixmap = self.figure(frame, &tints).pixels(MAX_PIXELS)?;
        let mut indices = Vec::with_capacity(pixmap.data().len() / 4);
        for run in pixmap.data().as_chunks().0.chunk_by(|a, b| a == b) {
            let [red, green, blue, _] = run[0];
            indices.resize(indices.len() + run.len(), palette.nearest([red, green, blue]));
        }
        Ok(indices)
    }
}

struct Palette {
    colours: Vec<Colour>,
    known: HashMap<Colour, u8>,
}

impl Palette {
    fn new(animation: &Animation) -> Self {
        use MazePart::{Goal, Paper, Route, Start, Wall};
        let parts = [Paper, Wall, Route, Start, Goal].map(|part| animation.style.colour(part));
        let pure = [&parts[..], &animation.floor_colours(), &[HEAD]].concat();
        let mut colours = pure.clone();
        for (index, &from) in pure.iter().enumerate() {
            for &to in &pure[..index] {
                colours.extend((1..SHADES).map(|parts| blend(from, to, parts, SHADES)));
            }
        }
        Self { colours, known: HashMap::new() }
    }

    fn nearest(&mut self, colour: Colour) -> u8 {
        *self.known.entry(colour).or_insert_with(|| {
            let apart = |other: &Colour| {
                (0..3).map(|at| u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>()
            };
            self.colours
                .iter()
                .zip(0..=u8::MAX)
                .min_by_key(|(other, _)| apart(other))
                .map_or(0, |(_, index)| index)
        })
    }
}

fn unwrapped(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
