//! A drawing as coloured shapes, which SVG and pixels both show.

use std::iter;
use std::ops::Range;

use super::style::{self, Colour};
use super::{MazePart, SquareDrawing};
use crate::bits::Bits;
use crate::memory::Fallible;
use crate::{Direction, Error, Mask, Position, Tile, Tiles};

/// Something that fills all or part of a rectangle of pixels.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) x: Range<u64>,
    pub(super) y: Range<u64>,
    pub(super) colour: Colour,
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Rectangle,
    Disc,
    /// What a square of this side covers as it slides from one corner to the opposite one.
    Diagonal {
        side: u64,
        falls: bool,
    },
}

/// Where the tiles of a drawing fall, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Picture<'a> {
    drawing: SquareDrawing<'a>,
    pub(super) tiles: Tiles<'a>,
    pitch: u64,
    /// The thickness of a wall; none in a tile map, whose walls are whole cells.
    wall: u64,
}

impl<'a> Picture<'a> {
    pub(super) fn new(drawing: SquareDrawing<'a>) -> Self {
        let pitch = drawing.cell_size() as u64;
        let wall = if drawing.maze.is_tile_map() {
            0
        } else {
            drawing.style.line_width(pitch as usize) as u64
        };
        Self { drawing, tiles: drawing.maze.tiles(), pitch, wall }
    }

    pub(super) fn size(&self) -> (u64, u64) {
        (
            self.edge(self.tiles.width()) + self.edge(0),
            self.edge(self.tiles.height()) + self.edge(0),
        )
    }

    /// The size, if no side is beyond what a PNG may have here.
    pub(super) fn size_within(&self, most: u32) -> Result<(u32, u32), Error> {
        let ((width, height), maze) = (self.size(), self.drawing.maze);
        if width.max(height) <= most.into() {
            return Ok((width as u32, height as u32));
        }
        let margins = width - maze.width() as u64 * self.pitch;
        Err(Error::SideTooLong {
            side: maze.width().max(maze.height()),
            limit: ((u64::from(most) - margins) / self.pitch) as usize,
            work: "a picture with cells of this size",
        })
    }

    /// The first pixel of a row or column of tiles.
    pub(super) fn edge(&self, tile: usize) -> u64 {
        let (margin, tile) = (self.pitch / 2, tile as u64);
        margin
            + if self.wall == 0 {
                tile * self.pitch
            } else {
                tile / 2 * self.pitch + tile % 2 * self.wall
            }
    }

    /// The solid cells to shade. Those of a tile map are walls already.
    pub(super) fn holes(&self) -> Fallible<Bits> {
        self.drawing.maze.mask().filter(|_| self.wall > 0).map_or(Bits::zeros(0), Mask::holes)
    }

    /// The walls and heat of a row of tiles, with runs of one colour joined.
    pub(super) fn ground<'h>(
        &self,
        y: usize,
        holes: &'h Bits,
    ) -> impl Iterator<Item = Shape> + use<'a, 'h> {
        let this = *self;
        let mut colours = (0..self.tiles.width())
            .map(move |x| (x, this.tile_colour(Position::new(x, y), holes)))
            .peekable();
        let runs = iter::from_fn(move || {
            let (first, colour) = colours.next()?;
            let more = iter::from_fn(|| colours.next_if(|next| next.1 == colour)).count();
            let x = this.edge(first)..this.edge(first + more + 1);
            Some(Shape { x, y: this.edge(y)..this.edge(y + 1), colour, form: Form::Rectangle })
        });
        runs.filter(move |shape| shape.colour != this.colour(MazePart::Paper))
    }

    pub(super) fn colour(&self, part: MazePart) -> Colour {
        self.drawing.style.colour(part)
    }

    fn tile_colour(&self, tile: Position, holes: &Bits) -> Colour {
        let cell = || self.drawing.maze.layout().cell(Position::new(tile.x / 2, tile.y / 2));
        match self.tiles.get(tile) {
            Tile::Outside if cell().is_some_and(|cell| holes.get(cell)) => {
                self.drawing.style.shade()
            }
            Tile::Outside => self.colour(MazePart::Paper),
            Tile::Wall if self.is_opening(tile) => self.colour(MazePart::Paper),
            Tile::Wall if !self.is_lone_post(tile) => self.colour(MazePart::Wall),
            _ => self.heat(tile).unwrap_or(self.colour(MazePart::Paper)),
        }
    }

    fn is_opening(&self, tile: Position) -> bool {
        let mut cells =
            Direction::ALL.iter().filter_map(|&way| self.tiles.cell_at(tile.step(way)?));
        self.drawing.style.has_openings
            && cells.any(|cell| self.drawing.opening(self.tiles, cell) == Some(tile))
    }

    fn is_lone_post(&self, tile: Position) -> bool {
        let is_floor =
            |&way| tile.step(way).is_some_and(|next| self.tiles.get(next) == Tile::Floor);
        self.wall > 0 && (tile.x | tile.y).is_multiple_of(2) && Direction::ALL.iter().all(is_floor)
    }

    fn heat(&self, tile: Position) -> Option<Colour> {
        let distances = self.drawing.heat?;
        let cell = if self.wall == 0 { tile } else { Position::new(tile.x / 2, tile.y / 2) };
        Some(style::heat(
            distances.get(self.drawing.maze.layout().cell(cell)?)?,
            distances.max() as usize,
        ))
    }

    /// What lies over the ground, bottom first: the route, a square on each goal, a disc on the start.
    pub(super) fn marks(&self) -> impl Iterator<Item = Shape> + use<'a> {
        let (this, maze) = (*self, self.drawing.maze);
        let moves = self.drawing.route_moves().filter(|(from, to)| from != to);
        let route = moves.map(move |(from, to)| this.stroke(from, to, 36, MazePart::Route));
        let goals =
            maze.goals().iter().map(move |&goal| this.stroke(goal, goal, 20, MazePart::Goal));
        let start = Shape {
            form: Form::Disc,
            ..self.stroke(maze.start(), maze.start(), 16, MazePart::Start)
        };
        route.chain(goals).chain([start])
    }

    /// The band over two cells, less `inset` percent of a cell on every side.
    fn stroke(&self, from: Position, to: Position, inset: u64, part: MazePart) -> Shape {
        let (from, to) = (self.tiles.tile_of(from), self.tiles.tile_of(to));
        let inset = (self.pitch - self.wall) * inset / 100;
        let span =
            |a: usize, b: usize| self.edge(a.min(b)) + inset..self.edge(a.max(b) + 1) - inset;
        let form = match from.x == to.x || from.y == to.y {
            true => Form::Rectangle,
            false => Form::Diagonal {
                side: self.pitch - self.wall - 2 * inset,
                falls: (from.x < to.x) == (from.y < to.y),
            },
        };
        Shape { x: span(from.x, to.x), y: span(from.y, to.y), colour: self.colour(part), form }
    }
}
