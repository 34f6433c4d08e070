//! A picture in two shades, and how wide its walls and passages are.

use std::ops::Range;

use crate::{Error, memory};

/// Columns, and rows.
pub(super) type Bounds = [Range<usize>; 2];
/// Stretches of pixels along one side.
pub(super) type Spans = Vec<Range<usize>>;

/// What ink beside a maze is taken to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clutter {
    None,
    /// Blank lines of pixels set it apart, and it has no stroke half as long as the maze's longest.
    Caption,
    /// Those of a plot touch the maze. They fill less than half of each line of pixels.
    Ticks,
}

/// For each pixel, whether it has the colour of the walls.
pub(super) struct Ink {
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<bool>,
    /// Whether next to no pixel is a blend of wall and paper, as if it has never been scaled.
    pub(super) is_crisp: bool,
}

impl Ink {
    #[inline]
    pub(super) fn at(&self, x: usize, y: usize) -> bool {
        self.pixels[y * self.size[0] + x]
    }

    /// How many of these pixels are ink.
    pub(super) fn count(&self, columns: &Range<usize>, rows: Range<usize>) -> usize {
        let row = |y: usize| &self.pixels[y * self.size[0]..][columns.clone()];
        rows.map(|y| row(y).iter().filter(|&&is_ink| is_ink).count()).sum()
    }

    /// Whether the outermost of these pixels are all ink, or all floor.
    pub(super) fn has_rim(
        &self,
        columns: &Range<usize>,
        rows: &Range<usize>,
        is_ink: bool,
    ) -> bool {
        let is_it = |x, y| self.at(x, y) == is_ink;
        columns.clone().all(|x| is_it(x, rows.start) && is_it(x, rows.end - 1))
            && rows.clone().all(|y| is_it(columns.start, y) && is_it(columns.end - 1, y))
    }

    /// Around the ink that may be the maze.
    pub(super) fn bounds(&self, clutter: Clutter) -> Option<Bounds> {
        let span = |counts: Vec<u32>| {
            let least =
                counts.iter().max().filter(|_| clutter != Clutter::None).map_or(0, |most| most / 2);
            let apart = if clutter == Clutter::Ticks { least } else { 0 };
            let mut bands = spans_in(&counts.iter().map(|&it| it > apart).collect::<Vec<_>>());
            bands.retain(|band| counts[band.clone()].iter().any(|&it| it > least));
            Some(bands.first()?.start..bands.last()?.end)
        };
        let lines = self.pixels.chunks(self.size[0]);
        let measure = |row: &[bool]| {
            let strokes = row.split(|&is_ink| !is_ink).map(|it| it.len() as u32);
            if clutter == Clutter::Ticks { Some(strokes.sum()) } else { strokes.max() }
        };
        let rows = span(lines.clone().filter_map(measure).collect())?;
        let mut columns = vec![0; self.size[0]];
        for row in lines.take(rows.end).skip(rows.start) {
            columns.iter_mut().zip(row).for_each(|(count, &is_ink)| *count += u32::from(is_ink));
        }
        Some([span(columns)?, rows])
    }

    /// Only the ink within a frame, if all of it lies in one, and touches it nowhere.
    pub(super) fn unframed(&self) -> Result<Option<Self>, Error> {
        let Some(mut inside) = self.bounds(Clutter::Caption) else { return Ok(None) };
        let shrunk = |bounds: &Bounds| bounds.clone().map(|span| span.start + 1..span.end - 1);
        let (whole, has_room) =
            (inside.clone(), |bounds: &Bounds| bounds.iter().all(|it| it.len() > 2));
        while has_room(&inside) && self.has_rim(&inside[0], &inside[1], true) {
            inside = shrunk(&inside);
        }
        if inside == whole || !has_room(&inside) {
            return Ok(None);
        }
        // Scaling may have left its sides a pixel unequal.
        let [columns, rows] = shrunk(&inside);
        if !self.has_rim(&columns, &rows, false) {
            return Ok(None);
        }
        let mut pixels = memory::filled(false, self.pixels.len())?;
        for row in rows.map(|y| y * self.size[0] + columns.start..y * self.size[0] + columns.end) {
            pixels[row.clone()].copy_from_slice(&self.pixels[row]);
        }
        Ok(Some(Self { pixels, ..*self }))
    }

    /// Shows `visit` each run of like pixels: its axis (0 is across), the row or column that it lies
    /// in, its extent, and whether it is ink.
    pub(super) fn runs(
        &self,
        [columns, rows]: &Bounds,
        mut visit: impl FnMut(usize, usize, Range<usize>, bool),
    ) -> Result<(), Error> {
        let row = |y: usize| &self.pixels[y * self.size[0]..][columns.clone()];
        let mut tops = memory::filled(rows.start, columns.len())?;
        for y in rows.clone() {
            let mut x = columns.start;
            for run in row(y).chunk_by(bool::eq) {
                visit(0, y, x..x + run.len(), run[0]);
                x += run.len();
            }
            let below = (y + 1 < rows.end).then(|| row(y + 1));
            if below == Some(row(y)) {
                continue;
            }
            for (at, (&is_ink, top)) in row(y).iter().zip(&mut tops).enumerate() {
                if below.is_none_or(|below| below[at] != is_ink) {
                    visit(1, columns.start + at, std::mem::replace(top, y + 1)..y + 1, is_ink);
                }
            }
        }
        Ok(())
    }
}

/// Each stretch that is true.
pub(super) fn spans_in(flags: &[bool]) -> Spans {
    let runs = flags
        .chunk_by(bool::eq)
        .scan(0, |at, run| Some(std::mem::replace(at, *at + run.len())..*at));
    runs.filter(|run| flags[run.start]).collect()
}

/// Measures of the ink within some bounds.
pub(super) struct Strokes {
    pub(super) bounds: Bounds,
    /// The commonest width of ink.
    pub(super) wall: usize,
    /// The width of the narrow passages: all but a sixteenth of the floor between walls is as wide.
    pub(super) passage: usize,
    /// Each column, and each row, that differs from the one before it, and in how many places.
    pub(super) edges: [Vec<(usize, u32)>; 2],
}

impl Strokes {
    pub(super) fn of(ink: &Ink, bounds: Bounds) -> Result<Self, Error> {
        let longest = bounds[0].len().max(bounds[1].len());
        let (mut walls, mut floor) =
            (memory::filled(0_usize, longest + 1)?, memory::filled(0, longest + 1)?);
        let mut edges = [memory::filled(0, ink.size[0])?, memory::filled(0, ink.size[1])?];
        ink.runs(&bounds, |axis, _, run, is_ink| {
            let has_edge = run.start > bounds[axis].start;
            edges[axis][run.start] += u32::from(has_edge);
            if is_ink {
                walls[run.len()] += 1;
            } else if has_edge && run.end < bounds[axis].end {
                floor[run.len()] += run.len();
            }
        })?;
        let wall = (1..=longest).rev().max_by_key(|&width| walls[width]).unwrap_or(1);
        let (all, mut narrower) = (floor.iter().sum::<usize>(), 0);
        let passage = floor.iter().position(|pixels| {
            narrower += pixels;
            16 * narrower >= all
        });
        let edges = edges.map(|counts| (0..).zip(counts).filter(|edge| edge.1 > 0).collect());
        Ok(Self { bounds, wall, passage: passage.unwrap_or(0), edges })
    }
}
