//! Squares, some of them bridges. A bridge has two neighbours, and the two cells at its other sides
//! are each other's neighbours, by a tunnel.

use super::shape::{Edge, Geometry, Point};
use super::square::Square;
use crate::dice::Chance;
use crate::maze::Layout;
use crate::memory::{self, Fallible};
use crate::sets::DisjointSets;
use crate::{Dice, Direction, Position};

/// Keeps the bridges apart from the generator's choices when both get the same seed.
const STREAM: u64 = u64::MAX - 1;

/// Half the width of a corridor. The gap between corridors shows what goes under.
const HALF: f64 = 0.33;

/// The way that a bridge runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub(crate) enum Span {
    NorthSouth,
    EastWest,
}

impl Span {
    fn has(self, way: Direction) -> bool {
        way as u8 % 2 == self as u8
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Weave {
    squares: Square,
    bridges: Vec<Option<Span>>,
}

/// Takes bridges one at a time. Both ways through a crossing are always open, so those alone must
/// not close a loop.
pub(super) struct WeaveBuilder {
    weave: Weave,
    /// The cells that crossings join.
    joined: DisjointSets,
}

impl WeaveBuilder {
    pub(super) fn new(grid: Layout) -> Fallible<Self> {
        let weave = Weave { squares: Square(grid), bridges: memory::filled(None, grid.cells())? };
        Ok(Self { weave, joined: DisjointSets::new(grid.cells())? })
    }

    /// Says whether the bridge could go there.
    pub(super) fn add(&mut self, place: usize, span: Span) -> bool {
        let grid = self.weave.squares.0;
        let plain = grid.around(place).chain([place]).filter(|&at| self.weave.bridge(at).is_none());
        if plain.count() < 5 {
            return false;
        }
        let [north, east, south, west] =
            Direction::ALL.map(|way| self.joined.root(grid.beside(place, way)));
        let merged = |root| if root == north { south } else { root };
        if north == south || merged(east) == merged(west) {
            return false;
        }
        self.joined.join(north, south);
        self.joined.join(east, west);
        self.weave.bridges[place] = Some(span);
        true
    }

    /// Tries each place, in a random order, with the given chance.
    pub(super) fn scatter(&mut self, chance: Chance, seed: u64) -> Fallible<()> {
        let mut dice = Dice::stream(seed, STREAM);
        let places = 0..self.weave.bridges.len() as u32;
        let mut tried = memory::collect(places.filter(|_| dice.happens(chance)))?;
        dice.shuffle(&mut tried);
        for place in tried {
            self.add(place as usize, [Span::NorthSouth, Span::EastWest][dice.below(2)]);
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Weave {
        self.weave
    }
}

impl Weave {
    pub(super) fn bridge(&self, place: usize) -> Option<Span> {
        self.bridges[place]
    }

    /// Drops the bridges that lack any of the eight cells around them. Those could cut the maze.
    pub(super) fn keep_within(&mut self, is_kept: impl Fn(usize) -> bool) {
        let width = self.squares.0.width;
        for (place, bridge) in self.bridges.iter_mut().enumerate() {
            let is_whole = |row: usize| (row - 1..=row + 1).all(&is_kept);
            bridge.take_if(|_| ![place - width, place, place + width].into_iter().all(is_whole));
        }
    }

    /// The pairs of places that a bridge and its tunnel join.
    pub(super) fn crossing(&self, place: usize) -> Option<[(usize, usize); 3]> {
        let over = Direction::from_turns(self.bridge(place)? as usize);
        let beside = |way| self.squares.0.beside(place, way);
        let under = (beside(over.left()), beside(over.right()));
        Some([(place, beside(over)), (place, beside(over.opposite())), under])
    }

    fn is_tunnel(&self, at: Position, way: Direction) -> bool {
        let next = at.step(way).and_then(|next| self.squares.0.cell(next));
        next.and_then(|next| self.bridge(next)).is_some_and(|span| !span.has(way))
    }

    /// The point so far `along` a way out of a place, and so far to the right of it.
    fn point(&self, place: usize, way: Direction, along: f64, right: f64) -> Point {
        let ((x, y), (dx, dy)) = (self.centre(place), way.offset());
        let (dx, dy) = (dx as f64, dy as f64);
        (x + along * dx - right * dy, y + along * dy + right * dx)
    }

    /// Clockwise: the corner where a side begins, the two ends of its corridor, the next corner.
    fn corridor(&self, place: usize, side: usize) -> [Point; 4] {
        let way = Direction::from_turns(side);
        let end = if self.is_tunnel(self.position(place), way) { 1.0 - HALF } else { 0.5 };
        [(HALF, -HALF), (end, -HALF), (end, HALF), (HALF, HALF)]
            .map(|(along, right)| self.point(place, way, along, right))
    }
}

impl Geometry for Weave {
    fn grid(&self) -> Option<&Layout> {
        self.squares.grid()
    }

    fn around(&self, place: usize, beyond: &mut Vec<u32>) {
        let (first, at) = (beyond.len(), self.position(place));
        self.squares.around(place, beyond);
        for (next, way) in beyond[first..].iter_mut().zip(Direction::ALL) {
            if self.bridge(place).is_some_and(|span| !span.has(way)) {
                *next = super::shape::OUTSIDE;
            } else if self.is_tunnel(at, way) {
                *next = self.squares.0.beside(*next as usize, way) as u32;
            }
        }
    }

    fn extent(&self) -> Point {
        self.squares.extent()
    }

    fn centre(&self, place: usize) -> Point {
        self.squares.centre(place)
    }

    fn side(&self, place: usize, side: usize) -> Vec<Point> {
        let [first, .., last] = self.corridor(place, side);
        vec![first, last]
    }

    fn outline(&self, place: usize, edges: &[Edge]) -> Vec<Point> {
        let corners = |side: usize| if edges[side] == Edge::Open { 3 } else { 1 };
        (0..4).flat_map(|side| self.corridor(place, side).into_iter().take(corners(side))).collect()
    }

    fn walls(&self, place: usize, edges: &[Edge]) -> Vec<Vec<Point>> {
        let lines = |side: usize| match (edges[side], self.corridor(place, side)) {
            (Edge::Open, [a, b, c, d]) => vec![vec![a, b], vec![c, d]],
            (_, [a, .., d]) => vec![vec![a, d]],
        };
        (0..4).flat_map(lines).collect()
    }

    /// Nothing shows under a bridge.
    fn path(&self, from: usize, to: usize) -> Vec<Vec<Point>> {
        let (a, b) = (self.centre(from), self.centre(to));
        if (a.0 - b.0).abs() + (a.1 - b.1).abs() < 1.5 {
            return vec![vec![a, b]];
        }
        let part = |share: f64| (a.0 + share * (b.0 - a.0), a.1 + share * (b.1 - a.1));
        vec![vec![a, part(0.25)], vec![part(0.75), b]]
    }
}
