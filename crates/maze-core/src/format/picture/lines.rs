//! A maze whose walls are lines between its cells. The lines need only be nearly evenly spaced.

use std::ops::Range;

use super::Grid;
use super::ink::{Ink, Spans, Strokes, spans_in};
use crate::format::outline::is_walled;
use crate::{Error, Mask, memory};

/// `None` unless lines explain all the ink, but for marks that stand free in a cell.
pub(super) fn find(ink: &Ink, strokes: &Strokes) -> Result<Option<Grid>, Error> {
    let Strokes { wall, passage, ref bounds, .. } = *strokes;
    // Ink that is far wider than what parts it is the floor between thin walls.
    if wall > 4 * passage || wall == passage && wall < 3 {
        return Ok(None);
    }
    // Only a wall is this long. Another wall that crosses the same pixels is not, nor is a mark.
    let least = wall + (3 * passage / 4).max(2);
    let mut has_wall = [memory::filled(false, ink.size[0])?, memory::filled(false, ink.size[1])?];
    ink.runs(bounds, |axis, at, run, is_ink| {
        has_wall[1 - axis][at] |= is_ink && run.len() >= least
    })?;
    let [Some(columns), Some(rows)] =
        [0, 1].map(|axis| drawn_lines(&has_wall[axis], &bounds[axis], wall))
    else {
        return Ok(None);
    };

    let steps = [&columns, &rows].map(|lines| {
        let mut steps: Vec<_> =
            lines.windows(2).map(|pair| centre(&pair[1]) - centre(&pair[0])).collect();
        steps.sort_by(f64::total_cmp);
        steps
    });
    let medians = steps.each_ref().map(|steps| steps[(steps.len() - 1) / 2]);
    let [Some(across), Some(down)] = [(0, &columns), (1, &rows)].map(|(axis, lines)| {
        // Cells need not be square, but a side with few lines cannot show that.
        let usual = if lines.len() > 4 { medians[axis] } else { medians[0].min(medians[1]) };
        // If most lines have no wall on them, the others must be exact to show it.
        evenly(lines, usual, 4.5 + wall as f64 / 4.0, wall)
            .or_else(|| evenly(lines, steps[0][0].min(steps[1][0]), 1.0, wall))
    }) else {
        return Ok(None);
    };
    if are_tiles(&across, ink.is_crisp) && are_tiles(&down, ink.is_crisp) {
        return Ok(None);
    }
    // Around thick lines, a border of another width is a margin, and the lines are the floor.
    let borders = [&across, &down].map(|spans| [spans[0].len(), spans[spans.len() - 1].len()]);
    if wall > passage
        && borders.as_flattened().iter().any(|border| border.abs_diff(wall) > 1 + wall / 8)
    {
        return Ok(None);
    }
    // If one border has fallen off the picture, what seems a margin may be cells without theirs.
    let has_margin = (0..2).any(|axis| bounds[axis].len() + 2 * (wall + 1) < ink.size[axis]);
    if has_margin && borders.as_flattened().contains(&0) {
        return Ok(None);
    }
    // Scaling can drop a whole line that is a pixel wide, so then each line and border must show.
    let drawn = [&across, &down].map(|spans| spans.iter().filter(|span| !span.is_empty()).count());
    let lacks_lines = drawn != [2 * columns.len() - 1, 2 * rows.len() - 1];
    let grid = compare(ink, [across, down], wall)?;
    Ok(grid.filter(|grid| wall > 1 || grid.is_even() || !lacks_lines && is_walled(&grid.tiles)))
}

fn centre(span: &Range<usize>) -> f64 {
    (span.start + span.end) as f64 / 2.0
}

/// At least two. A border that has fallen off the edge of the picture is a line without pixels.
fn drawn_lines(has_wall: &[bool], bounds: &Range<usize>, wall: usize) -> Option<Spans> {
    let mut lines = spans_in(has_wall);
    let (before, after) = (lines.first()?.start - bounds.start, bounds.end - lines.last()?.end);
    if before > wall + 1 {
        lines.insert(0, (bounds.start <= wall).then_some(bounds.start..bounds.start)?);
    }
    if after > wall + 1 {
        lines.push((bounds.end + wall >= has_wall.len()).then_some(bounds.end..bounds.end)?);
    }
    let inner = lines.get(1..lines.len().checked_sub(1).filter(|&last| last > 0)?)?;
    inner.iter().all(|line| line.len() <= 2 * wall + 4).then_some(lines)
}

/// Lines and cells by turns, with the lines added on which no wall happens to lie. `None` unless
/// each step between two lines is near a multiple of the pitch.
fn evenly(lines: &Spans, rough_pitch: f64, slack: f64, wall: usize) -> Option<Spans> {
    let steps = lines.windows(2).map(|pair| (pair, centre(&pair[1]) - centre(&pair[0])));
    let cells_in = |step: f64| (step / rough_pitch).round().max(1.0);
    let pitch = steps.clone().map(|it| it.1).sum::<f64>()
        / steps.clone().map(|it| cells_in(it.1)).sum::<f64>();
    let slack = slack.min(pitch / 3.5);
    let mut spans = vec![lines[0].clone()];
    for (pair, step) in steps {
        let cells = cells_in(step);
        if (step - cells * pitch).abs() > slack {
            return None;
        }
        let unseen = (1..cells as usize).map(|index| {
            let start = (centre(&pair[0]) + step * index as f64 / cells - wall as f64 / 2.0).round()
                as usize;
            start..start + wall
        });
        for line in unseen.chain([pair[1].clone()]) {
            let cell = spans.last()?.end..line.start;
            spans.extend([Some(cell).filter(|cell| !cell.is_empty())?, line]);
        }
    }
    Some(spans)
}

/// Walls that are as wide as the passages are tiles, and a move across one counts. The
/// border may be of another width.
fn are_tiles(spans: &Spans, is_crisp: bool) -> bool {
    let mean = |first: usize| {
        let widths = spans[..spans.len() - 1].iter().skip(first).step_by(2).map(Range::len);
        widths.clone().sum::<usize>() as f64 / widths.count() as f64
    };
    (mean(if spans.len() > 3 { 2 } else { 0 }) - mean(1)).abs()
        < if is_crisp { (mean(1) / 8.0).max(0.9) } else { 1.5 + mean(1) / 10.0 }
}

/// Reads each wall, and checks that the picture has no more and no less than those walls.
fn compare(ink: &Ink, spans: [Spans; 2], wall: usize) -> Result<Option<Grid>, Error> {
    let inset = |span: &Range<usize>| {
        let by = (span.len() / 6).min(2 + wall / 4);
        span.start + by..span.end - by
    };
    let (mut is_explained, mut has_passage) = (true, false);
    let [columns, rows] = &spans;
    let tiles = Mask::from_fn(columns.len(), rows.len(), |x, y| {
        let (column, row) = (&columns[x], &rows[y]);
        let (covered, length) = match (x % 2, y % 2) {
            _ if !is_explained || column.is_empty() || row.is_empty() => return false,
            (0, 0) => return false,
            (0, _) => {
                (inset(row).filter(|&y| ink.count(column, y..y + 1) > 0).count(), inset(row).len())
            }
            (_, 0) => (
                inset(column).filter(|&x| row.clone().any(|y| ink.at(x, y))).count(),
                inset(column).len(),
            ),
            _ => {
                // A wall that crossed the cell would touch this rim.
                is_explained = ink.has_rim(&inset(column), &inset(row), false)
                    || ink.has_rim(column, row, false);
                return true;
            }
        };
        let is_gap = 4 * covered <= length;
        is_explained = is_gap || 4 * covered >= 3 * length;
        has_passage |= is_gap;
        is_gap
    })?;
    // Lines around every cell are only a grid over tiles, and those around a cell or two a frame.
    let is_maze = is_explained && has_passage && (columns.len() / 2) * (rows.len() / 2) > 2;
    Ok(is_maze.then_some(Grid { tiles, spans, has_lines: true, is_crisp: ink.is_crisp }))
}
