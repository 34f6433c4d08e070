//! A picture in two shades, and how wide its walls and passages are.

use std::ops::Range;

use crate::{Error, memory};

/// Columns, and rows.
pub(super) type Bounds = [Range<usize>; 2];
/// Stretches of pixels along one side.
pub(super) type Spans = Vec<Range<usize>>;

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

    /// Whether the outermost of these pixels are floor, so that any ink among them stands free.
    pub(super) fn has_clear_rim(&self, columns: &Range<usize>, rows: &Range<usize>) -> bool {
        columns.clone().all(|x| !self.at(x, rows.start) && !self.at(x, rows.end - 1))
            && rows.clone().all(|y| !self.at(columns.start, y) && !self.at(columns.end - 1, y))
    }

    /// Around all the ink, or around what blank lines of pixels set apart from a caption. That has
    /// no stroke half as long as the maze's longest.
    pub(super) fn bounds(&self, has_caption: bool) -> Option<Bounds> {
        let span = |counts: Vec<u32>| {
            let least = counts.iter().max().filter(|_| has_caption).map_or(0, |most| most / 2);
            let mut bands = spans_in(&counts.iter().map(|&it| it > 0).collect::<Vec<_>>());
            bands.retain(|band| counts[band.clone()].iter().any(|&it| it > least));
            Some(bands.first()?.start..bands.last()?.end)
        };
        let lines = self.pixels.chunks(self.size[0]);
        let strokes = |row: &[bool]| row.split(|&is_ink| !is_ink).map(|it| it.len() as u32).max();
        let rows = span(lines.clone().filter_map(strokes).collect())?;
        let mut columns = vec![0; self.size[0]];
        for row in lines.take(rows.end).skip(rows.start) {
            columns.iter_mut().zip(row).for_each(|(count, &is_ink)| *count += u32::from(is_ink));
        }
        Some([span(columns)?, rows])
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
