//! Finding the grid along one side of a picture, from where its walls begin and end.

use std::ops::Range;

/// Where wall meets floor along one side, in pixels from the first wall.
pub(super) struct Edges {
    /// From the first pixel of any wall to the last.
    pub(super) span: Range<usize>,
    /// For each pixel of the span, in how many lines it differs from the one before it.
    pub(super) changes: Vec<u32>,
}

impl Edges {
    /// With `slack`, only the places at which many lines change.
    pub(super) fn places(&self, slack: f64) -> impl Iterator<Item = usize> + Clone {
        let least =
            if slack > 0.0 { self.changes.iter().max().map_or(0, |most| most / 4) } else { 0 };
        (1..self.changes.len()).filter(move |&place| self.changes[place] > least)
    }

    /// The ruler of `count` cells, with walls of this width between them, or of `count` tiles.
    pub(super) fn ruler(&self, wall: usize, count: usize) -> Ruler {
        let pitch = (self.span.len() - wall) as f64 / count as f64;
        Ruler { start: self.span.start as f64, pitch, wall: wall as f64, count }
    }

    /// The widest steps, of `least_pitch` or more, that put every edge within `slack` of a line.
    pub(super) fn coarsest(&self, wall: usize, least_pitch: f64, slack: f64) -> Option<Ruler> {
        let places: Vec<usize> = self.places(slack).collect();
        let rulers = (1..).map(|count| self.ruler(wall, count));
        rulers
            .take_while(|ruler| ruler.pitch >= least_pitch)
            .find(|ruler| ruler.fits(places.iter().copied(), slack))
    }
}

/// Equal tiles; or, if `wall` is not 0, walls and cells by turns.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    pub(super) start: f64,
    pub(super) pitch: f64,
    pub(super) wall: f64,
    /// Of tiles, or of cells.
    pub(super) count: usize,
}

impl Ruler {
    pub(super) fn fits(&self, mut places: impl Iterator<Item = usize>, slack: f64) -> bool {
        places.all(|place| {
            let offset = place as f64 % self.pitch;
            [0.0, self.wall, self.pitch].iter().any(|line| (offset - line).abs() <= slack + 1e-6)
        })
    }

    pub(super) fn tiles(&self) -> usize {
        if self.wall > 0.0 { 2 * self.count + 1 } else { self.count }
    }

    fn edge(&self, tile: usize) -> f64 {
        let (steps, walls) = if self.wall > 0.0 { (tile / 2, tile % 2) } else { (tile, 0) };
        self.start + steps as f64 * self.pitch + walls as f64 * self.wall
    }

    pub(super) fn centre(&self, tile: usize) -> usize {
        self.edge(tile).midpoint(self.edge(tile + 1)) as usize
    }

    /// The pixels that are in a tile if its edges are up to `slack` out, with their number. If it is
    /// too thin to have any, those that may be, with a 1.
    pub(super) fn pixels(&self, tile: usize, slack: f64) -> (Range<usize>, usize) {
        let inset = |by: f64| {
            (self.edge(tile) + by).round() as usize..(self.edge(tile + 1) - by).round() as usize
        };
        match inset(slack).len() {
            0 => (inset(-slack.min(1.0)), 1),
            count => (inset(slack), count),
        }
    }
}
