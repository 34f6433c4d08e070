//! The ends that a picture shows.

use super::Grid;
use super::pixels::{Colour, Pixels, distance, eighths_along};
use crate::format::ends::Ends;
use crate::{Direction, Error, Position, memory};

/// How far JPEG moves a flat colour.
const SAME_COLOUR: u32 = 48;
/// In a smaller cell, a disc looks like a square.
const LEAST_SHAPE_PIXELS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Tint {
    Green,
    Purple,
    Red,
}

fn tint(colour: Colour) -> Option<Tint> {
    match colour.map(i32::from) {
        [red, green, blue] if green > red + 64 && green > blue + 40 => Some(Tint::Green),
        [red, green, blue] if red > green + 96 && red > blue + 96 => Some(Tint::Red),
        [red, green, blue] if red > green + 48 && blue > green + 48 => Some(Tint::Purple),
        _ => None,
    }
}

/// The open cells of a grid, each with its tile.
fn cells(grid: &Grid) -> impl Iterator<Item = (Position, Position)> {
    let (first, step) = if grid.has_lines { (1, 2) } else { (0, 1) };
    let rows = (first..grid.tiles.height()).step_by(step);
    let tiles = rows.flat_map(move |y| {
        (first..grid.tiles.width()).step_by(step).map(move |x| Position::new(x, y))
    });
    tiles
        .filter(|&at| grid.tiles.is_open(at))
        .map(move |at| (Position::new(at.x / step, at.y / step), at))
}

/// The colour so many hundredths of the way across a tile and down it.
fn colour(pixels: &Pixels, grid: &Grid, tile: Position, [across, down]: [usize; 2]) -> Colour {
    let (column, row) = (&grid.spans[0][tile.x], &grid.spans[1][tile.y]);
    pixels.at(column.start + column.len() * across / 100, row.start + row.len() * down / 100)
}

/// As gridlab draws them in any colours: a disc at the start, and a square on each goal.
pub(super) fn by_shape(pixels: &Pixels, grid: &Grid) -> Result<Option<Ends>, Error> {
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    if grid.spans[0].get(1).is_none_or(|cell| cell.len() < LEAST_SHAPE_PIXELS) {
        return Ok(None);
    }
    for (cell, tile) in cells(grid) {
        let at = |place| colour(pixels, grid, tile, place);
        let (centre, ground) = (at([50, 50]), at([4, 4]));
        if distance(centre, ground) <= SAME_COLOUR
            || at([96, 96]) != ground
            || [[26, 50], [73, 50], [50, 26], [50, 73]].into_iter().any(|it| at(it) != centre)
        {
            continue;
        }
        // The pixels in two corners of a goal's square.
        let (column, row) = (&grid.spans[0][tile.x], &grid.spans[1][tile.y]);
        let (across, down) = (column.len() / 5, row.len() / 5);
        let corner = pixels.at(column.start + across, row.start + down);
        let is_blend = corner != ground && distance(corner, ground) <= SAME_COLOUR;
        let is_blurred = pixels.at(column.start + 1, row.start + 1) != ground;
        if is_blend
            || is_blurred
            || corner != pixels.at(column.end - 1 - across, row.end - 1 - down)
        {
            continue;
        }
        if corner != centre {
            memory::push(&mut starts, cell)?;
        }
        if corner != ground {
            memory::push(&mut goals, cell)?;
        }
    }
    Ok((starts.len() == 1 && !goals.is_empty()).then(|| Ends::at(starts.pop(), goals)))
}

/// Failing shapes, a green cell is the start, and purple cells or a red one are the goals. A colour
/// that runs on from one cell to the next is a route, and no mark.
pub(super) fn find(pixels: &Pixels, grid: &Grid) -> Result<Ends, Error> {
    if let Some(ends) = by_shape(pixels, grid)? {
        return Ok(ends);
    }
    let centre = |tile| colour(pixels, grid, tile, [50, 50]);
    let runs_on = |tile: Position, way: Direction| {
        let next = tile.step(way).filter(|&next| grid.tiles.is_open(next));
        let next = if grid.has_lines { next.and_then(|gap| gap.step(way)) } else { next };
        let Some(next) = next.filter(|&next| grid.tiles.is_open(next)) else { return false };
        let (own, ground) = (centre(tile), colour(pixels, grid, tile, [15, 15]));
        // A thin route may have been blurred, and need not keep to the middle.
        (25..=75).step_by(2).any(|along| {
            let place = match way {
                Direction::North => [along, 90],
                Direction::East => [9, along],
                Direction::South => [along, 9],
                Direction::West => [90, along],
            };
            let there = colour(pixels, grid, next, place);
            let is_blend = || {
                tint(ground).is_none() && eighths_along(there, own, ground).is_some_and(|it| it < 5)
            };
            distance(there, own) <= SAME_COLOUR || grid.has_lines && is_blend()
        })
    };
    let is_mark = |&(_, tile): &(Position, Position)| {
        tint(centre(tile)).is_some() && !Direction::ALL.iter().any(|&way| runs_on(tile, way))
    };
    let marks =
        memory::collect(cells(grid).filter(is_mark).map(|(cell, tile)| (cell, centre(tile))))?;
    // A paler shade of a mark's colour shows where a search has been.
    let strongest = |wanted: Tint| {
        let strength =
            |colour: Colour| distance(colour, [colour[0].min(colour[1]).min(colour[2]); 3]);
        let tinted = marks.iter().filter(|mark| tint(mark.1) == Some(wanted));
        let most = tinted.clone().map(|mark| strength(mark.1)).max().unwrap_or(0);
        memory::collect(
            tinted.filter(|mark| strength(mark.1) + SAME_COLOUR > most).map(|mark| mark.0),
        )
    };
    let (green, purple, red) =
        (strongest(Tint::Green)?, strongest(Tint::Purple)?, strongest(Tint::Red)?);
    let only = |cells: &[Position]| cells.first().copied().filter(|_| cells.len() == 1);
    Ok(match (&green[..], &red[..]) {
        _ if purple.len() == 1 || !purple.is_empty() && green.len() == 1 => {
            Ends::at(only(&green), purple)
        }
        ([start, goal], []) | ([], [start, goal]) => Ends::at(Some(*start), vec![*goal]),
        _ => Ends::at(only(&green), only(&red).into_iter().collect()),
    })
}
