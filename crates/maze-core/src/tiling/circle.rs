//! Rings around a round cell. Each runs clockwise from the top, and its cells split in two where
//! they would grow too wide.

use std::f64::consts::TAU;
use std::ops::Range;

use super::shape::{Geometry, OUTSIDE, Point};
use crate::Position;
use crate::maze::Layout;

/// How far the straight lines that stand for an arc may stray from it.
const TOLERANCE: f64 = 0.003;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Circle {
    /// The first place of each ring, and then the number of places.
    firsts: Vec<usize>,
}

impl Circle {
    /// `None` if there would be more than `limit` places.
    pub(super) fn new(rings: usize, limit: usize) -> Option<Self> {
        let (mut firsts, mut cells) = (vec![0, 1], 1);
        for ring in 1..rings {
            cells *= (TAU * ring as f64 / cells as f64).round() as usize;
            firsts.push(Some(firsts[ring] + cells).filter(|&places| places <= limit)?);
        }
        Some(Self { firsts })
    }

    pub(super) fn rings(&self) -> usize {
        self.firsts.len() - 1
    }

    pub(super) fn ring(&self, ring: usize) -> Option<Range<usize>> {
        (ring < self.rings()).then(|| self.firsts[ring]..self.firsts[ring + 1])
    }

    fn len(&self, ring: usize) -> usize {
        self.firsts[ring + 1] - self.firsts[ring]
    }

    /// How many sides of a ring's cells face outwards.
    fn outward_sides(&self, ring: usize) -> usize {
        self.ring(ring + 1).map_or(1, |outer| outer.len() / self.len(ring))
    }

    /// The share of a turn at which a place is `part` of the way through.
    fn angle(&self, at: Position, part: f64) -> f64 {
        (at.x as f64 + part) / self.len(at.y) as f64
    }

    fn point(&self, radius: f64, turn: f64) -> Point {
        let (sin, cos) = (TAU * turn).sin_cos();
        (self.rings() as f64 + radius * sin, self.rings() as f64 - radius * cos)
    }

    fn arc(&self, radius: f64, from: f64, to: f64) -> Vec<Point> {
        let longest = (8.0 * TOLERANCE / radius).sqrt() / TAU;
        let lines = ((to - from).abs() / longest).ceil().max(1.0);
        let turns = (0..=lines as usize).map(|line| from + (to - from) * line as f64 / lines);
        turns.map(|turn| self.point(radius, turn)).collect()
    }
}

impl Geometry for Circle {
    fn grid(&self) -> Option<&Layout> {
        None
    }

    fn places(&self) -> usize {
        self.firsts[self.rings()]
    }

    fn position(&self, place: usize) -> Position {
        let ring = self.firsts.partition_point(|&first| first <= place) - 1;
        Position::new(place - self.firsts[ring], ring)
    }

    fn place(&self, at: Position) -> Option<usize> {
        self.ring(at.y)?.nth(at.x)
    }

    /// The outer sides, the next cell, the inner side, and the cell before.
    fn around(&self, place: usize, beyond: &mut Vec<u32>) {
        let Position { x, y: ring } = self.position(place);
        let (len, outward) = (self.len(ring), self.outward_sides(ring));
        match self.ring(ring + 1) {
            Some(outer) => beyond.extend(outer.skip(x * outward).take(outward).map(|at| at as u32)),
            None => beyond.push(OUTSIDE),
        }
        if ring > 0 {
            let inner = self.firsts[ring - 1] + x / self.outward_sides(ring - 1);
            let along = |steps: usize| self.firsts[ring] + (x + steps) % len;
            beyond.extend([along(1), inner, along(len - 1)].map(|place| place as u32));
        }
    }

    fn extent(&self) -> Point {
        (2.0 * self.rings() as f64, 2.0 * self.rings() as f64)
    }

    fn centre(&self, place: usize) -> Point {
        let at = self.position(place);
        self.point(if at.y == 0 { 0.0 } else { at.y as f64 + 0.5 }, self.angle(at, 0.5))
    }

    fn side(&self, place: usize, side: usize) -> Vec<Point> {
        let at = self.position(place);
        let (inner, outer) = (at.y as f64, at.y as f64 + 1.0);
        let (first, last) = (self.angle(at, 0.0), self.angle(at, 1.0));
        let outward = self.outward_sides(at.y);
        let part = |side: usize| self.angle(at, side as f64 / outward as f64);
        match side.checked_sub(outward) {
            None => self.arc(outer, part(side), part(side + 1)),
            Some(0) => vec![self.point(outer, last), self.point(inner, last)],
            Some(1) => self.arc(inner, last, first),
            Some(_) => vec![self.point(inner, first), self.point(outer, first)],
        }
    }

    /// Along the middle of a ring, and straight out through the middle of a door.
    fn path(&self, from: usize, to: usize) -> Vec<Vec<Point>> {
        let (inner, outer) = (self.position(from.min(to)), self.position(from.max(to)));
        let (start, end) = (self.angle(inner, 0.5), self.angle(outer, 0.5));
        let mut line = match inner.y {
            0 => vec![self.centre(0)],
            // The short way round, which may cross the top.
            ring => self.arc(ring as f64 + 0.5, start, end - (end - start).round()),
        };
        if inner.y != outer.y {
            line.push(self.centre(from.max(to)));
        }
        if from > to {
            line.reverse();
        }
        vec![line]
    }
}
