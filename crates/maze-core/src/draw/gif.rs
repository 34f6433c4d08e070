//! Writing an animation as a GIF.

use std::collections::HashMap;
use std::io::{self, Write};

use super::animation::Recording;
use super::stage::{HEAD, Stage, floor_colours};
use super::style::{Colour, blend};
use super::{Animation, MazePart, lzw};
use crate::memory;

/// In hundredths of a second: a frame, and the last of a recording.
const DELAY: u16 = 5;
const PAUSE: u16 = 200;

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
        let mut stage = Stage::new(&self.recordings[0].maze, self.style)?;
        let (width, height) = stage.size();
        let mut shown = memory::filled(UNCHANGED, width * height)?;
        let (Ok(width), Ok(height)) = (u16::try_from(width), u16::try_from(height)) else {
            return Err(io::Error::other("a GIF cannot have more than 65,535 pixels along a side"));
        };
        let mut table = palette.colours.concat();
        table.resize(3 * 256, 0);
        let mut encoder = gif::Encoder::new(&mut out, width, height, &table).map_err(unwrapped)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(unwrapped)?;
        for Recording { maze, changes, frames } in &self.recordings {
            stage.begin(maze)?;
            let mut made = 0;
            for frame in frames {
                stage.show(&changes[made..frame.changes], frame)?;
                made = frame.changes;
                let mut patch = patch(&stage, &mut shown, &mut palette);
                patch.delay = if frame.head.is_some() { DELAY } else { PAUSE };
                encoder.write_lzw_pre_encoded_frame(&patch).map_err(unwrapped)?;
            }
        }
        encoder.into_inner().map_err(unwrapped)?.flush()
    }
}

/// The rectangle around what was drawn again, in which only the pixels that changed are opaque.
/// It is compressed already.
fn patch(stage: &Stage, shown: &mut [u8], palette: &mut Palette) -> gif::Frame<'static> {
    let ((columns, rows), (width, _)) = (stage.fresh_bounds(), stage.size());
    let mut pixels = vec![UNCHANGED; columns.len() * rows.len()];
    for (y, span) in stage.fresh_spans() {
        let patch = &mut pixels[(y - rows.start) * columns.len() + span.start - columns.start..];
        let mut places = shown[y * width + span.start..].iter_mut().zip(patch);
        for run in stage.pixels(y, span).chunk_by(|a, b| a == b) {
            let [red, green, blue, _] = run[0];
            let index = palette.nearest([red, green, blue]);
            for (shown, pixel) in places.by_ref().take(run.len()) {
                *pixel = if std::mem::replace(shown, index) == index { UNCHANGED } else { index };
            }
        }
    }
    gif::Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        transparent: Some(UNCHANGED),
        buffer: lzw::compress(&pixels, UNCHANGED).into(),
        ..Default::default()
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
        let pure = [&parts[..], &floor_colours(animation.style), &[HEAD]].concat();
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
