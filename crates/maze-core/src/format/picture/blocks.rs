//! A maze of equal square tiles, each a wall or floor. A grid may have been drawn between them.

use std::ops::Range;

use super::Grid;
use super::ink::{Ink, Strokes};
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

    fn spans(&self, limit: usize) -> Result<Vec<Range<usize>>, Error> {
        let edge =
            |tile: usize| ((self.start + tile as f64 * self.pitch).round() as usize).min(limit);
        Ok(memory::collect((0..self.count).map(|tile| edge(tile)..edge(tile + 1)))?)
    }
}

/// `None` unless tiles explain all the ink, and are large enough to be the maze's moves.
pub(super) fn find(ink: &Ink, strokes: &Strokes) -> Result<Option<Grid>, Error> {
    let Strokes { passage, ref bounds, .. } = *strokes;
    let edges = [0, 1].map(|axis| {
        let counts = (0..).zip(&strokes.edges[axis]);
        counts
            .filter(|&(_, &count)| count > 0)
            .map(|(place, &count)| (place, f64::from(count)))
            .collect::<Vec<(usize, _)>>()
    });
    let exact = [0, 1].into_iter().fold(0, |pitch, axis| {
        let places = edges[axis].iter().map(|edge| edge.0).chain([bounds[axis].end]);
        places.fold(pitch, |pitch, place| gcd(place - bounds[axis].start, pitch))
    });
    let rulers = |pitch: f64| bounds.each_ref().map(|span| Ruler::across(span, pitch));

    // Passages that are many tiles wide show that those tiles are only pixels.
    let exactly = (passage <= 2 * exact).then_some((rulers(exact as f64), 0.0));
    let pitches = (2..).map(|count| bounds[0].len() as f64 / f64::from(count));
    let nearly = (pitches.take_while(|&pitch| pitch >= LEAST_SCALED_PITCH))
        .filter(|&pitch| passage as f64 <= 2.5 * pitch || pitch >= 3.0 * LEAST_SCALED_PITCH)
        .map(|pitch| (rulers(pitch), (pitch / 10.0).max(1.0)))
        .filter(|(rulers, slack)| {
            // The edge of a tile is a tile long. Shorter ones are left to the comparison.
            let fits = |(ruler, edges): (&Ruler, &Vec<(usize, f64)>)| {
                edges.iter().all(|&(place, length)| {
                    length < 0.7 * ruler.pitch || ruler.is_near_an_edge(place, slack + 0.5)
                })
            };
            (rulers[0].pitch - rulers[1].pitch).abs() <= *slack
                && rulers.iter().zip(&edges).all(fits)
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
        } else if has_border(&grid.tiles) && grid.tiles.open_count() > 0 {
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
        let is_maze = grid.tiles.open_count() > 0
            && !(is_surrounded && (1..=(1.5 * rulers[0].pitch) as usize).contains(&passage));
        return Ok(is_maze.then_some(grid));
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
    Ok(Grid {
        tiles: Mask::from_fn(columns.len(), rows.len(), is_open)?,
        spans,
        has_lines: false,
        is_crisp: ink.is_crisp,
    })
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
        let count = if is_explained { ink.count(&xs, ys.clone()) } else { 0 };
        // A mark may have the colour of the walls.
        let is_mark = count > 0 && ink.has_clear_rim(&xs, &ys);
        is_explained &= is_mark || 5 * count.min(area - count) <= area;
        is_mark || 2 * count < area
    })?;
    // Between two floor tiles there is a line of the grid everywhere or nowhere. Otherwise the
    // lines are walls, which these tiles would lose.
    let mut seams = [false; 2];
    for (x, y) in (0..rows.len())
        .flat_map(|y| (0..columns.len()).map(move |x| (x, y)))
        .take_while(|_| is_explained && slack > 0)
    {
        let (centre_x, centre_y) =
            (columns[x].start.midpoint(columns[x].end), rows[y].start.midpoint(rows[y].end));
        if tiles.is_open((x, y)) && tiles.is_open((x + 1, y)) {
            seams[usize::from(
                (inset(&columns[x]).end..inset(&columns[x + 1]).start).any(|x| ink.at(x, centre_y)),
            )] = true;
        }
        if tiles.is_open((x, y)) && tiles.is_open((x, y + 1)) {
            seams[usize::from(
                (inset(&rows[y]).end..inset(&rows[y + 1]).start).any(|y| ink.at(centre_x, y)),
            )] = true;
        }
    }
    let has_walls = tiles.open_count() < columns.len() * rows.len();
    Ok((is_explained && has_walls && seams != [true; 2]).then_some(Grid {
        tiles,
        spans,
        has_lines: false,
        is_crisp: ink.is_crisp,
    }))
}
