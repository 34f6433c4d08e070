//! A drawing as coloured shapes, which SVG and pixels both show.

use std::iter;
use std::ops::Range;

use super::Drawing;
use crate::{Position, Tile, Tiles};

pub(super) type Colour = [u8; 3];

pub(super) const PAPER: Colour = [0xff, 0xff, 0xff];
pub(super) const WALL: Colour = [0x1c, 0x1f, 0x26];
const ROUTE: Colour = [0xd6, 0x28, 0x39];
const START: Colour = [0x0b, 0x7a, 0x3e];
const GOAL: Colour = [0x6a, 0x1b, 0x9a];
/// From near to far. It darkens steadily, so it also reads in grey.
const HEAT: [Colour; 4] =
    [[0xff, 0xf7, 0xc2], [0xb4, 0xe2, 0xb0], [0x5c, 0xbd, 0xc9], [0x4a, 0x7f, 0xcf]];
const HEAT_SHADES: u64 = 48;

/// A rectangle of pixels, or the disc inside it.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) x: Range<u64>,
    pub(super) y: Range<u64>,
    pub(super) colour: Colour,
    pub(super) is_round: bool,
}

/// Where the tiles of a drawing fall, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Picture<'a> {
    drawing: Drawing<'a>,
    pub(super) tiles: Tiles<'a>,
    pitch: u64,
    /// The thickness of a wall; none in a tile map, whose walls are whole cells.
    wall: u64,
}

impl<'a> Picture<'a> {
    pub(super) fn new(drawing: Drawing<'a>) -> Self {
        let pitch = drawing.cell_size as u64;
        let wall = if drawing.maze.is_tile_map() { 0 } else { (pitch / 10).max(1) };
        Self { drawing, tiles: drawing.maze.tiles(), pitch, wall }
    }

    pub(super) fn size(&self) -> (u64, u64) {
        (
            self.edge(self.tiles.width()) + self.edge(0),
            self.edge(self.tiles.height()) + self.edge(0),
        )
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

    /// The walls and heat of a row of tiles, with runs of one colour joined.
    pub(super) fn ground(&self, y: usize) -> impl Iterator<Item = Shape> + use<'a> {
        let this = *self;
        let mut colours =
            (0..self.tiles.width()).map(move |x| (x, this.colour(Position::new(x, y)))).peekable();
        let runs = iter::from_fn(move || {
            let (first, colour) = colours.next()?;
            let more = iter::from_fn(|| colours.next_if(|next| next.1 == colour)).count();
            let x = this.edge(first)..this.edge(first + more + 1);
            Some(Shape { x, y: this.edge(y)..this.edge(y + 1), colour, is_round: false })
        });
        runs.filter(|shape| shape.colour != PAPER)
    }

    fn colour(&self, tile: Position) -> Colour {
        match self.tiles.get(tile) {
            Tile::Wall if !self.is_lone_post(tile) => WALL,
            Tile::Outside => PAPER,
            _ => self.heat(tile).unwrap_or(PAPER),
        }
    }

    fn is_lone_post(&self, tile: Position) -> bool {
        let is_floor =
            |&way| tile.step(way).is_some_and(|next| self.tiles.get(next) == Tile::Floor);
        self.wall > 0
            && (tile.x | tile.y).is_multiple_of(2)
            && crate::Direction::ALL.iter().all(is_floor)
    }

    fn heat(&self, tile: Position) -> Option<Colour> {
        let distances = self.drawing.heat?;
        let cell = if self.wall == 0 { tile } else { Position::new(tile.x / 2, tile.y / 2) };
        let shade = distances.get(cell)? as u64 * (HEAT_SHADES - 1) / distances.max().max(1) as u64;
        let band = HEAT_SHADES / (HEAT.len() as u64 - 1);
        let (near, far, part) =
            (HEAT[(shade / band) as usize], HEAT[(shade / band) as usize + 1], shade % band);
        Some([0, 1, 2].map(|channel| {
            ((u64::from(near[channel]) * (band - part) + u64::from(far[channel]) * part) / band)
                as u8
        }))
    }

    /// What lies over the ground, bottom first: the route, a square on each goal, a disc on the start.
    pub(super) fn marks(&self) -> impl Iterator<Item = Shape> + use<'a> {
        let (this, maze) = (*self, self.drawing.maze);
        let moves = self.drawing.route_pieces().flat_map(|piece| piece.windows(2));
        let route = moves.map(move |pair| this.stroke(pair[0], pair[1], 36, ROUTE));
        let goals = maze.goals().iter().map(move |&goal| this.stroke(goal, goal, 20, GOAL));
        let start = Shape { is_round: true, ..self.stroke(maze.start(), maze.start(), 16, START) };
        route.chain(goals).chain([start])
    }

    /// The rectangle over two cells, less `inset` percent of a cell on every side.
    fn stroke(&self, from: Position, to: Position, inset: u64, colour: Colour) -> Shape {
        let (from, to) = (self.tiles.tile_of(from), self.tiles.tile_of(to));
        let inset = (self.pitch - self.wall) * inset / 100;
        let span =
            |a: usize, b: usize| self.edge(a.min(b)) + inset..self.edge(a.max(b) + 1) - inset;
        Shape { x: span(from.x, to.x), y: span(from.y, to.y), colour, is_round: false }
    }
}
