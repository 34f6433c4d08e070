//! The picture of an animation, in which each frame draws again only the cells near a change.
//!
//! Every cell has a rectangle that holds all that is ever drawn for it. The rectangles of the cells
//! that changed are *fresh*. They are wiped, and every cell whose rectangle touches them is drawn.
//! That spoils pixels around them, which does no harm: only fresh ones are read.

use std::io;
use std::ops::Range;

use tiny_skia::Pixmap;

use super::animation::{Change, Frame};
use super::figure::{Figure, GraphDrawing, Part};
use super::png::paint;
use super::style::{Colour, blend};
use super::{MazePart, MazeStyle};
use crate::{GraphMaze, MazeLike, StepKind, memory};

const USUAL_PIXELS: usize = 800;
const MAX_PIXELS: u64 = 1 << 22;

pub(super) const HEAD: Colour = [0xff, 0xc8, 0x3c];
const VISITED: Colour = [0x4a, 0x9f, 0xe0];

/// For cells that are filled in or not yet reached, and for those that have been visited.
pub(super) fn floor_colours(style: MazeStyle) -> [Colour; 2] {
    let paper = style.colour(MazePart::Paper);
    [blend(paper, style.colour(MazePart::Wall), 1, 4), blend(paper, VISITED, 2, 5)]
}

/// Columns and rows of pixels.
type Area = (Range<usize>, Range<usize>);

pub(super) struct Stage {
    style: MazeStyle,
    maze: GraphMaze,
    marks: Vec<Option<StepKind>>,
    tints: Vec<Option<Colour>>,
    last: Option<Frame>,
    areas: Vec<Area>,
    backdrop: Pixmap,
    picture: Pixmap,
    /// The fresh columns of each row, in order, and with none touching.
    fresh: Vec<Vec<Range<usize>>>,
}

fn figure<'a>(
    maze: &'a GraphMaze,
    route: &'a [usize],
    part: Option<Part<'a>>,
    style: MazeStyle,
) -> Figure<'a> {
    Figure::new(GraphDrawing { maze, route, heat: None, part, style }, USUAL_PIXELS)
}

impl Stage {
    pub(super) fn new(maze: &GraphMaze, style: MazeStyle) -> io::Result<Self> {
        let figure = figure(maze, &[], None, style);
        let (backdrop, picture) = (figure.paper(MAX_PIXELS)?, figure.paper(MAX_PIXELS)?);
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let area = |cell| {
            // The thinnest lines are drawn as a blur, which may go a little further.
            let span = |low: f64, high: f64, most: usize| {
                (low - 0.25) as usize..most.min((high + 1.25) as usize)
            };
            let [(left, top), (right, bottom)] = figure.bounds(cell);
            (span(left, right, width), span(top, bottom, height))
        };
        Ok(Self {
            style,
            maze: maze.clone(),
            marks: vec![None; maze.cell_count()],
            tints: vec![None; maze.cell_count()],
            last: None,
            areas: memory::collect((0..maze.cell_count()).map(area))?,
            backdrop,
            picture,
            fresh: vec![Vec::new(); height],
        })
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.picture.width() as usize, self.picture.height() as usize)
    }

    /// Goes on to another maze on the same tiling. The next frame is drawn whole.
    pub(super) fn begin(&mut self, maze: &GraphMaze) -> io::Result<()> {
        (self.maze, self.last) = (maze.clone(), None);
        self.marks.fill(None);
        let figure = figure(maze, &[], None, self.style);
        self.backdrop = figure.paper(MAX_PIXELS)?;
        figure.draw_backdrop(|batch| paint(batch, &mut self.backdrop))
    }

    /// Makes some changes, and draws what then differs from the last frame.
    pub(super) fn show(&mut self, changes: &[Change], frame: &Frame) -> io::Result<()> {
        let (was_tile_map, mut changed) = (self.maze.is_tile_map(), Vec::new());
        for &change in changes {
            match change {
                Change::Wall { from, to, is_open } => {
                    self.maze.edit(from, to, is_open);
                    changed.extend([from, to]);
                }
                Change::Visit(cell, kind) => {
                    self.marks[cell] = Some(kind);
                    changed.push(cell);
                }
            }
        }
        if was_tile_map != self.maze.is_tile_map() {
            self.begin(&self.maze.clone())?;
        }

        self.fresh.iter_mut().for_each(Vec::clear);
        let (width, _) = self.size();
        match self.last.replace(frame.clone()) {
            Some(last) => {
                // A walk grows and shrinks at its end, so most of it stays as it was.
                let same = last.route.iter().zip(&frame.route).take_while(|(a, b)| a == b).count();
                for Frame { route, head, .. } in [&last, frame] {
                    changed.extend(route.iter().skip(same.saturating_sub(1)).chain(head));
                }
                self.mark_fresh(&changed);
            }
            None => {
                changed = (0..self.areas.len()).collect();
                self.fresh.iter_mut().for_each(|row| row.push(0..width));
            }
        }
        let [filled, visited] = floor_colours(self.style);
        for cell in changed {
            self.tints[cell] = match self.marks[cell] {
                _ if frame.head == Some(cell) => Some(HEAD),
                Some(StepKind::Fill) => Some(filled),
                Some(_) => Some(visited),
                None => self.maze.exits(cell).next().is_none().then_some(filled),
            };
        }

        for (y, row) in self.fresh.iter().enumerate() {
            for span in row.iter().map(|span| y * width + span.start..y * width + span.end) {
                self.picture.pixels_mut()[span.clone()]
                    .copy_from_slice(&self.backdrop.pixels()[span]);
            }
        }
        let cells = self.cells_touching_fresh();
        let part = Part { cells: &cells, tints: &self.tints };
        figure(&self.maze, &frame.route, Some(part), self.style)
            .draw(|batch| paint(batch, &mut self.picture))
    }

    fn mark_fresh(&mut self, cells: &[usize]) {
        for (columns, rows) in cells.iter().map(|&cell| self.areas[cell].clone()) {
            self.fresh[rows].iter_mut().for_each(|row| row.push(columns.clone()));
        }
        for row in &mut self.fresh {
            row.sort_unstable_by_key(|span| span.start);
            row.dedup_by(|next, span| {
                let touches = next.start <= span.end;
                span.end = if touches { span.end.max(next.end) } else { span.end };
                touches
            });
        }
    }

    /// Asks each cell about whole bands of rows at a time, which at worst draws a few cells more.
    fn cells_touching_fresh(&self) -> Vec<usize> {
        const BAND: usize = 4;
        let (width, height) = self.size();
        // For each band and column, how many columns before it are fresh in any row of the band.
        let mut counts = vec![Vec::new(); height.div_ceil(BAND)];
        for (band, rows) in counts.iter_mut().zip(self.fresh.chunks(BAND)) {
            for span in rows.iter().flatten() {
                band.resize(width + 1, 0_u32);
                band[span.start + 1..=span.end].fill(1);
            }
            (1..band.len()).for_each(|x| band[x] += band[x - 1]);
        }
        let touches = |&cell: &usize| {
            let (columns, rows) = &self.areas[cell];
            let mut bands = counts[rows.start / BAND..rows.end.div_ceil(BAND)].iter();
            bands.any(|band| band.get(columns.start) != band.get(columns.end))
        };
        (0..self.areas.len()).filter(touches).collect()
    }

    /// The rows, and the columns in them, that the last frame drew again.
    pub(super) fn fresh_spans(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.fresh
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.iter().map(move |span| (y, span.clone())))
    }

    /// The rectangle around those, which has at least one pixel.
    pub(super) fn fresh_bounds(&self) -> Area {
        let areas = self.fresh_spans().map(|(y, columns)| (columns, y..y + 1));
        let around =
            |a: Area, b: Area| (a.0.start.min(b.0.start)..a.0.end.max(b.0.end), a.1.start..b.1.end);
        areas.reduce(around).unwrap_or((0..1, 0..1))
    }

    /// As red, green, blue and opacity.
    pub(super) fn pixels(&self, y: usize, columns: Range<usize>) -> &[[u8; 4]] {
        &self.picture.data().as_chunks().0[y * self.size().0..][columns]
    }
}
