//! A maze of equal tiles, each a wall or floor. A grid may have been drawn between them.

use std::ops::Range;

use super::Grid;
use super::ink::{Ink, Spans, Strokes};
use crate::format::gcd;
use crate::format::outline::{has_border, is_lattice};
use crate::{Error, Mask, memory};

/// Smaller tiles cannot be found once their edges have moved by a pixel.
const LEAST_SCALED_PITCH: f64 = 4.0;

/// Equal steps along one side.
#[derive(Clone, Copy)]
struct Ruler {
    start: f64,
    pitch: f64,
    count: usize,
}

impl Ruler {
    fn across(span: &Range<usize>, pitch: f64) -> Self {
        let count = (span.len() as f64 / pitch).round().max(1.0);
        Self { start: span.start as f64, pitch: span.len() as f64 / count, count: count as usize }
    }

    fn is_near_an_edge(&self, place: usize, slack: f64) -> bool {
        let offset = (place as f64 - self.start) % self.pitch;
        offset.min(self.pitch - offset) <= slack
    }

    fn spans(&self, limit: usize) -> Result<Spans, Error> {
        let edge =
            |tile: usize| ((self.start + tile as f64 * self.pitch).round() as usize).min(limit);
        Ok(memory::collect((0..self.count).map(|tile| edge(tile)..edge(tile + 1)))?)
    }
}

/// `None` unless tiles explain all the ink, and are large enough to be the maze's moves.
pub(super) fn find(ink: &Ink, strokes: &Strokes) -> Result<Option<Grid>, Error> {
    let Strokes { wall, passage, ref bounds, ref edges } = *strokes;
    let exact = [0, 1].into_iter().fold(0, |pitch, axis| {
        let places = edges[axis].iter().map(|edge| edge.0).chain([bounds[axis].end]);
        places.fold(pitch, |pitch, place| gcd(place - bounds[axis].start, pitch))
    });
    let rulers = |pitch: f64| bounds.each_ref().map(|span| Ruler::across(span, pitch));

    // Walls or passages that are many tiles wide show that those tiles are only pixels.
    let exactly =
        (passage > 0 && wall.max(passage) <= 2 * exact).then_some((rulers(exact as f64), 0.0));
    let slack = |pitch: f64| (pitch / 10.0).max(1.0);
    // The edge of a tile is a tile long. Shorter ones are left to the comparison.
    let fits = |ruler: &Ruler, axis: usize| {
        edges[axis].iter().all(|&(place, length)| {
            f64::from(length) < 0.7 * ruler.pitch
                || ruler.is_near_an_edge(place, slack(ruler.pitch) + 0.5)
        })
    };
    let pitches = |axis: usize, fewest: u32| {
        let pitches = (fewest..).map(move |count| bounds[axis].len() as f64 / f64::from(count));
        pitches.take_while(|&pitch| pitch >= LEAST_SCALED_PITCH)
    };
    // Posts and cells by turns show the tiles even of a picture that has been stretched. An empty
    // room passes for those, but has no post inside.
    let widest = |axis| {
        pitches(axis, 5).map(|it| Ruler::across(&bounds[axis], it)).find(|it| fits(it, axis))
    };
    if let Some((across, down)) = widest(0).zip(widest(1))
        && let Some(grid) =
            compare(ink, [across, down], slack(across.pitch.min(down.pitch)).round() as usize)?
        && is_lattice(&grid.tiles)
        && has_border(&grid.tiles)
        && !grid.tiles.is_open((2, 2))
    {
        return Ok(Some(grid));
    }
    let nearly = pitches(0, 2)
        .filter(|&pitch| passage as f64 <= 1.5 * pitch || pitch >= 3.0 * LEAST_SCALED_PITCH)
        .map(|pitch| (rulers(pitch), slack(pitch)))
        .filter(|([across, down], slack)| {
            (across.pitch - down.pitch).abs() <= *slack && fits(across, 0) && fits(down, 1)
        });
    let coarsely = (exact as f64 >= LEAST_SCALED_PITCH).then_some((rulers(exact as f64), 0.0));
    for (rulers, slack) in exactly.into_iter().chain(nearly.take(4)).chain(coarsely) {
        let Some(grid) = compare(ink, rulers, slack.round() as usize)? else { continue };
        // Any picture is made of pixels. They are a maze only if they are flat, and enough are floor.
        let is_dense = 4 * grid.tiles.open_count() >= grid.tiles.width() * grid.tiles.height();
        if rulers[0].pitch < LEAST_SCALED_PITCH
            && !(ink.is_crisp && is_dense || is_lattice(&grid.tiles))
        {
            continue;
        } else if has_border(&grid.tiles) {
            return Ok(Some(grid));
        }
        // An open map goes on past its outermost walls, as far as an even margin.
        let margin = rulers[0].start % rulers[0].pitch;
        let margin = if rulers[0].pitch - margin <= slack { 0 } else { margin as usize };
        let whole =
            [0, 1].map(|axis| margin..ink.size[axis].saturating_sub(margin).max(margin + 1));
        let wider = whole.each_ref().map(|span| Ruler::across(span, rulers[0].pitch));
        let is_even = wider
            .iter()
            .all(|it| (it.pitch - rulers[0].pitch).abs() * it.count as f64 <= 2.0 * slack);
        let Some(grid) = compare(ink, wider, slack.round() as usize)?.filter(|_| is_even) else {
            continue;
        };
        // Around narrow passages, the paper would be a way round the outside.
        let is_surrounded = (0..2).all(|axis| {
            let room = (bounds[axis].start.saturating_sub(margin))
                .min(whole[axis].end.saturating_sub(bounds[axis].end));
            room as f64 + slack >= rulers[0].pitch
        });
        let is_narrow = (1..=(1.5 * rulers[0].pitch) as usize).contains(&passage);
        return Ok((!(is_surrounded && is_narrow)).then_some(grid));
    }
    Ok(None)
}

/// Tiles of a size that the caller has given, from the top left. Each is what most of it is.
pub(super) fn of_size(ink: &Ink, size: usize) -> Result<Grid, Error> {
    let ruler = |side: usize| {
        Ruler { start: 0.0, pitch: size as f64, count: side.div_ceil(size) }.spans(side)
    };
    let spans = [ruler(ink.size[0])?, ruler(ink.size[1])?];
    let [columns, rows] = &spans;
    let is_open = |x: usize, y: usize| {
        2 * ink.count(&columns[x], rows[y].clone()) < columns[x].len() * rows[y].len()
    };
    let tiles = Mask::from_fn(columns.len(), rows.len(), is_open)?;
    Ok(Grid { tiles, spans, has_lines: false, is_crisp: ink.is_crisp })
}

/// Reads each tile, and checks that it is of one shade to within `slack` of its edges.
fn compare(ink: &Ink, rulers: [Ruler; 2], slack: usize) -> Result<Option<Grid>, Error> {
    let spans = [rulers[0].spans(ink.size[0])?, rulers[1].spans(ink.size[1])?];
    let [columns, rows] = &spans;
    if columns.iter().chain(rows).any(|span| span.len() <= 2 * slack) {
        return Ok(None);
    }
    let inset = |span: &Range<usize>| span.start + slack..span.end - slack;
    let mut is_explained = true;
    let tiles = Mask::from_fn(columns.len(), rows.len(), |x, y| {
        let (xs, ys) = (inset(&columns[x]), inset(&rows[y]));
        let area = xs.len() * ys.len();
        let count = if is_explained { ink.count(&xs, ys) } else { 0 };
        is_explained &= 5 * count.min(area - count) <= area;
        2 * count < area
    })?;
    // Between two floor tiles there is a line of the grid everywhere or nowhere. Otherwise the
    // lines are walls, which these tiles would lose.
    let mut seams = [false; 2];
    let middle = |span: &Range<usize>| span.start.midpoint(span.end);
    let seam = |spans: &Spans, at: usize| inset(&spans[at]).end..inset(&spans[at + 1]).start;
    for y in (0..rows.len()).filter(|_| is_explained && slack > 0) {
        for x in (0..columns.len()).filter(|&x| tiles.is_open((x, y))) {
            if tiles.is_open((x + 1, y)) {
                seams[usize::from(seam(columns, x).any(|x| ink.at(x, middle(&rows[y]))))] = true;
            }
            if tiles.is_open((x, y + 1)) {
                seams[usize::from(seam(rows, y).any(|y| ink.at(middle(&columns[x]), y)))] = true;
            }
        }
    }
    let is_mixed = (1..columns.len() * rows.len()).contains(&tiles.open_count());
    let grid = Grid { tiles, spans, has_lines: false, is_crisp: ink.is_crisp };
    Ok((is_explained && is_mixed && seams != [true; 2]).then_some(grid))
}
