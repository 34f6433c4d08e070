//! A maze on a tiling as lines and polygons, which SVG, PDF and pixels all show.

use std::f64::consts::TAU;
use std::io;

use super::MazeStyle;
use super::style::{self, Colour, MazePart};
use crate::measure::Moves;
use crate::{GraphMaze, Point};

/// XML readers refuse very long attributes, and rasterisers slow down on very long paths.
const POINTS_A_BATCH: usize = 4000;

/// These are in cells.
const MARGIN: f64 = 0.75;
const LABEL_ROOM: f64 = 1.0;
const ROUTE_WIDTH: f64 = 0.22;
const CORRIDOR_WIDTH: f64 = 0.45;
const END_RADIUS: f64 = 0.26;

#[derive(Clone, Copy)]
pub(crate) struct GraphDrawing<'a> {
    pub(crate) maze: &'a GraphMaze,
    pub(crate) route: &'a [usize],
    pub(super) heat: Option<&'a Moves>,
    pub(super) part: Option<Part<'a>>,
    pub(super) style: MazeStyle,
}

/// The cells that a frame of an animation draws again.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    /// In rising order.
    pub(super) cells: &'a [usize],
    /// The colour of every cell's floor.
    pub(super) tints: &'a [Option<Colour>],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paint {
    /// Polygons with crisp edges, which leave no seams between them.
    Floor,
    Fill,
    /// Lines so many pixels wide, with round ends.
    Stroke(f64),
}

/// Shapes that are painted alike, in pixels.
pub(super) struct Batch {
    pub(super) paint: Paint,
    pub(super) colour: Colour,
    pub(super) shapes: Vec<Vec<Point>>,
}

#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    drawing: GraphDrawing<'a>,
    /// Pixels a cell.
    pub(super) scale: f64,
    /// In cells.
    wall: f64,
    origin: Point,
}

struct Batcher<'e> {
    batch: Batch,
    points: usize,
    emit: &'e mut dyn FnMut(&Batch) -> io::Result<()>,
}

impl<'e> Batcher<'e> {
    fn new(emit: &'e mut dyn FnMut(&Batch) -> io::Result<()>) -> Self {
        Self {
            batch: Batch { paint: Paint::Fill, colour: [0; 3], shapes: Vec::new() },
            points: 0,
            emit,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.batch.shapes.is_empty() {
            (self.emit)(&self.batch)?;
        }
        self.batch.shapes.clear();
        self.points = 0;
        Ok(())
    }
}

impl<'a> Figure<'a> {
    /// Unless the style has a cell size, the picture is at most about `pixels` long.
    pub(super) fn new(drawing: GraphDrawing<'a>, pixels: usize) -> Self {
        let tiling = drawing.maze.tiling();
        let (width, height) = tiling.extent();
        let cell_size = drawing.style.cell_size(width.max(height) as usize, pixels);
        let wall = drawing.style.line_width(cell_size) as f64 / cell_size as f64;
        let origin = (MARGIN, MARGIN + if tiling.levels() > 1 { LABEL_ROOM } else { 0.0 });
        Self { drawing, scale: cell_size as f64, wall, origin }
    }

    /// In pixels.
    pub(super) fn size(&self) -> (u64, u64) {
        let (width, height) = self.drawing.maze.tiling().extent();
        let pixels = |cells: f64| ((cells + MARGIN) * self.scale).ceil() as u64;
        (pixels(self.origin.0 + width), pixels(self.origin.1 + height))
    }

    pub(super) fn colour(&self, part: MazePart) -> Colour {
        self.drawing.style.colour(part)
    }

    /// Where the gap in the border at an end is, in pixels, and the way out through it, in cells.
    /// Among several levels there is no room to name it there.
    #[cfg(feature = "pdf")]
    pub(super) fn gap(&self, cell: usize) -> Option<(Point, Point)> {
        let (maze, tiling) = (self.drawing.maze, self.drawing.maze.tiling());
        let is_drawn = self.drawing.style.has_openings && tiling.has_walls() && !maze.is_tile_map();
        let (x, y) = (is_drawn && tiling.levels() == 1).then(|| tiling.gap(cell))??;
        let centre = tiling.centre(cell);
        Some((self.pixel((x, y)), (x - centre.0, y - centre.1)))
    }

    fn pixel(&self, (x, y): Point) -> Point {
        // A line of an odd width is sharp down the middle of a pixel, and others between two.
        let nudge = if (self.wall * self.scale).round() % 2.0 == 1.0 { 0.5 } else { 0.0 };
        let pixel = |at: f64, origin: f64| at * self.scale + (origin * self.scale).floor() + nudge;
        (pixel(x, self.origin.0), pixel(y, self.origin.1))
    }

    /// The top left and the bottom right of all that can ever be drawn for a cell, in pixels.
    #[cfg(feature = "image")]
    pub(super) fn bounds(&self, cell: usize) -> [Point; 2] {
        let tiling = self.drawing.maze.tiling();
        let (points, margin) = match tiling.has_walls() {
            true => (tiling.floor(cell, |_| true), self.wall.max(ROUTE_WIDTH) / 2.0),
            false => {
                let centres = tiling.neighbours(cell).chain([cell]).map(|it| tiling.centre(it));
                (centres.collect(), CORRIDOR_WIDTH / 2.0 + self.wall + 0.1)
            }
        };
        let corner = |pick: fn(f64, f64) -> f64, out: f64| {
            let (x, y) = points.iter().fold(points[0], |a, b| (pick(a.0, b.0), pick(a.1, b.1)));
            self.pixel((x + out, y + out))
        };
        [corner(f64::min, -margin), corner(f64::max, margin)]
    }

    /// Gives only what lies under the cells, which a [`Part`] leaves out.
    #[cfg(feature = "image")]
    pub(super) fn draw_backdrop(
        &self,
        mut emit: impl FnMut(&Batch) -> io::Result<()>,
    ) -> io::Result<()> {
        let out = &mut Batcher::new(&mut emit);
        self.backdrop(out).and_then(|()| out.flush())
    }

    /// Gives everything that lies on the paper, bottom first.
    pub(super) fn draw(&self, mut emit: impl FnMut(&Batch) -> io::Result<()>) -> io::Result<()> {
        let out = &mut Batcher::new(&mut emit);
        if self.drawing.part.is_none() {
            self.backdrop(out)?;
        }
        if self.drawing.maze.tiling().has_walls() {
            self.floors(out)?;
            self.walls(out)?;
        } else {
            self.corridors(out)?;
        }
        self.route(out)?;
        self.ends(out)?;
        self.stairs(out)?;
        out.flush()
    }

    fn add(
        &self,
        out: &mut Batcher,
        paint: Paint,
        colour: Colour,
        mut shape: Vec<Point>,
    ) -> io::Result<()> {
        if (out.batch.paint, out.batch.colour) != (paint, colour) || out.points > POINTS_A_BATCH {
            out.flush()?;
            (out.batch.paint, out.batch.colour) = (paint, colour);
        }
        shape.iter_mut().for_each(|point| *point = self.pixel(*point));
        out.points += shape.len();
        out.batch.shapes.push(shape);
        Ok(())
    }

    fn stroke(
        &self,
        out: &mut Batcher,
        width: f64,
        colour: Colour,
        lines: Vec<Vec<Point>>,
    ) -> io::Result<()> {
        let paint = Paint::Stroke(width * self.scale);
        lines.into_iter().try_for_each(|line| self.add(out, paint, colour, line))
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        let part = self.drawing.part.map(|part| part.cells);
        let count = part.map_or(self.drawing.maze.tiling().cell_count(), <[usize]>::len);
        (0..count).map(move |index| part.map_or(index, |cells| cells[index]))
    }

    fn includes(&self, cell: usize) -> bool {
        self.drawing.part.is_none_or(|part| part.cells.binary_search(&cell).is_ok())
    }

    fn tint(&self, cell: usize) -> Option<Colour> {
        let heat = self
            .drawing
            .heat
            .and_then(|heat| Some(style::heat(heat.get(cell)?, heat.max() as usize)));
        heat.or(self.drawing.part.and_then(|part| part.tints[cell]))
    }

    /// What no cell changes: the rock that a tile map is floor on, or the shade of holes.
    fn backdrop(&self, out: &mut Batcher) -> io::Result<()> {
        let (maze, tiling) = (self.drawing.maze, self.drawing.maze.tiling());
        if maze.is_tile_map() {
            let (right, bottom) = tiling.extent();
            let rock = vec![(0.0, 0.0), (right, 0.0), (right, bottom), (0.0, bottom)];
            self.add(out, Paint::Floor, self.colour(MazePart::Wall), rock)?;
        }
        for hole in if maze.is_tile_map() { Vec::new() } else { tiling.holes()? } {
            self.add(out, Paint::Floor, self.drawing.style.shade(), hole)?;
        }
        Ok(())
    }

    fn floors(&self, out: &mut Batcher) -> io::Result<()> {
        let (maze, tiling) = (self.drawing.maze, self.drawing.maze.tiling());
        let bare = maze.is_tile_map().then(|| self.colour(MazePart::Paper));
        for (cell, colour) in
            self.cells().filter_map(|cell| Some((cell, self.tint(cell).or(bare)?)))
        {
            self.add(
                out,
                Paint::Floor,
                colour,
                tiling.floor(cell, |next| maze.has_passage(cell, next)),
            )?;
        }
        Ok(())
    }

    fn walls(&self, out: &mut Batcher) -> io::Result<()> {
        let (maze, has_openings) = (self.drawing.maze, self.drawing.style.has_openings);
        self.cells().filter(|_| !maze.is_tile_map()).try_for_each(|cell| {
            let opening = has_openings && (cell == maze.start() || maze.is_goal(cell));
            let walls = maze.tiling().walls(cell, |next| maze.has_passage(cell, next), opening);
            self.stroke(out, self.wall, self.colour(MazePart::Wall), walls)
        })
    }

    /// For a graph with no walls to draw: a broad line for each passage, with a paler one inside it.
    fn corridors(&self, out: &mut Batcher) -> io::Result<()> {
        let (maze, tiling) = (self.drawing.maze, self.drawing.maze.tiling());
        for (part, width) in
            [(MazePart::Wall, CORRIDOR_WIDTH + 2.0 * self.wall), (MazePart::Paper, CORRIDOR_WIDTH)]
        {
            let passages = self.cells().flat_map(|from| maze.exits(from).map(move |to| (from, to)));
            for (from, to) in passages.filter(|(from, to)| from < to) {
                self.stroke(out, width, self.colour(part), tiling.path(from, to))?;
            }
            for cell in self.cells() {
                let tint = self.tint(cell).filter(|_| part == MazePart::Paper);
                let room = polygon(tiling.centre(cell), width / 2.0 + 0.1, 24, 0.0);
                self.add(out, Paint::Fill, tint.unwrap_or(self.colour(part)), room)?;
            }
        }
        Ok(())
    }

    fn route(&self, out: &mut Batcher) -> io::Result<()> {
        let is_shown = |pair: &&[usize]| pair.iter().any(|&cell| self.includes(cell));
        self.drawing.route.windows(2).filter(is_shown).try_for_each(|pair| {
            let lines = self.drawing.maze.tiling().path(pair[0], pair[1]);
            self.stroke(out, ROUTE_WIDTH, self.colour(MazePart::Route), lines)
        })
    }

    /// A square on each goal, and a disc on the start.
    fn ends(&self, out: &mut Batcher) -> io::Result<()> {
        let (maze, tiling) = (self.drawing.maze, self.drawing.maze.tiling());
        for &goal in maze.goals().iter().filter(|&&goal| self.includes(goal)) {
            let square = polygon(tiling.centre(goal), 1.2 * END_RADIUS, 4, 0.125);
            self.add(out, Paint::Fill, self.colour(MazePart::Goal), square)?;
        }
        let disc = polygon(tiling.centre(maze.start()), END_RADIUS, 32, 0.0);
        self.add(out, Paint::Fill, self.colour(MazePart::Start), disc)
    }

    /// A triangle for each way that stairs go, and the number of each level.
    fn stairs(&self, out: &mut Batcher) -> io::Result<()> {
        let (maze, tiling) = (self.drawing.maze, self.drawing.maze.tiling());
        if tiling.levels() == 1 {
            return Ok(());
        }
        for cell in self.cells() {
            let ((x, y), ways) = (tiling.centre(cell), <[bool; 2]>::from(maze.stairs(cell)));
            let is_end = cell == maze.start() || maze.is_goal(cell);
            let colour = self.colour(if is_end { MazePart::Paper } else { MazePart::Wall });
            let (radius, apart) = if ways == [true; 2] { (0.17, 0.13) } else { (0.21, 0.0) };
            for (_, (dy, turn)) in
                ways.into_iter().zip([(-apart, 0.0), (apart, 0.5)]).filter(|way| way.0)
            {
                self.add(out, Paint::Fill, colour, polygon((x, y + dy), radius, 3, turn))?;
            }
        }
        (0..tiling.levels()).try_for_each(|level| {
            let (left, top) = tiling.corner(level);
            self.stroke(
                out,
                0.09,
                self.colour(MazePart::Wall),
                numeral(level + 1, (left, top - LABEL_ROOM - 0.1)),
            )
        })
    }
}

/// A regular polygon, with its first corner a share of a `turn` clockwise from the top.
fn polygon((x, y): Point, radius: f64, corners: u32, turn: f64) -> Vec<Point> {
    let angles = (0..corners).map(|corner| TAU * (turn + f64::from(corner) / f64::from(corners)));
    angles.map(|angle| (x + radius * angle.sin(), y - radius * angle.cos())).collect()
}

/// A number as strokes, so that a picture needs no font.
fn numeral(number: usize, (left, top): Point) -> Vec<Vec<Point>> {
    // Each digit is one stroke through points that are numbered in reading order, two to a row.
    const DIGITS: [&[u8]; 10] = [
        &[0, 1, 5, 4, 0],
        &[1, 5],
        &[0, 1, 3, 2, 4, 5],
        &[0, 1, 3, 2, 3, 5, 4],
        &[0, 2, 3, 1, 5],
        &[1, 0, 2, 3, 5, 4],
        &[1, 0, 4, 5, 3, 2],
        &[0, 1, 5],
        &[2, 0, 1, 5, 4, 2, 3],
        &[3, 2, 0, 1, 5, 4],
    ];
    let stroke = |(digit, place): (u8, u8)| {
        let point = |&point: &u8| {
            (
                left + 0.6 * f64::from(place) + 0.35 * f64::from(point % 2),
                top + 0.35 * f64::from(point / 2),
            )
        };
        DIGITS[usize::from(digit - b'0')].iter().map(point).collect()
    };
    number.to_string().bytes().zip(0..).map(stroke).collect()
}
