//! The ends that a picture shows.

use std::ops::Range;

use super::Grid;
use super::pixels::{Colour, Pixels, commonest, distance, eighths_along};
use crate::format::ends::Ends;
use crate::format::outline::gaps;
use crate::{Direction, Error, Mask, Position, memory};

/// How far JPEG moves a flat colour.
const SAME_COLOUR: u32 = 48;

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

/// JPEG leaves specks beside a wall, but those differ from the floor only in their shade.
fn stands_out(colour: Colour, floor: Colour) -> bool {
    let [red, green, blue] = [0, 1, 2].map(|at| i32::from(colour[at]) - i32::from(floor[at]));
    distance(colour, floor) > 3 * SAME_COLOUR
        || red.abs_diff(green).max(green.abs_diff(blue)) > SAME_COLOUR
}

/// The pixels of a tile that lie well clear of its edges.
fn middle_of(pixels: &Pixels, grid: &Grid, tile: Position) -> impl Iterator<Item = Colour> + Clone {
    let middle = |span: &Range<usize>| span.start + span.len() / 4..span.end - span.len() / 4;
    let (columns, rows) = (middle(&grid.spans[0][tile.x]), middle(&grid.spans[1][tile.y]));
    rows.flat_map(move |y| columns.clone().map(move |x| pixels.at(x, y)))
}

/// Marks in the usual colours, or else whatever else stands out on the floor.
pub(super) fn find(pixels: &Pixels, grid: &Grid) -> Result<Ends, Error> {
    let ends = by_colour(pixels, grid)?;
    if ends.are_both_marked() || ends.is_empty() && gaps(&grid.tiles).len() == 2 {
        return Ok(ends);
    }
    let known: Vec<_> = ends.places().take(2).collect();
    let [start, goal] =
        match (tips(pixels, grid)?, &known[..]) {
            (Some(both), []) => both,
            (Some([one, other] | [other, one]), &[known]) if one == known => {
                if ends.start.is_some() { [one, other] } else { [other, one] }
            }
            _ => return Ok(ends),
        };
    Ok(Ends { start: Some(start), goals: vec![goal] })
}

/// Where what is drawn on the floor ends, if that is in just two cells. They are two marks of any
/// colour or shape, or the ends of a route. The likelier start is first.
fn tips(pixels: &Pixels, grid: &Grid) -> Result<Option<[Position; 2]>, Error> {
    let Grid { tiles, spans: [columns, rows], .. } = grid;
    let colours = |at| middle_of(pixels, grid, at);
    let open = (0..rows.len()).flat_map(|y| (0..columns.len()).map(move |x| Position::new(x, y)));
    let open = open.filter(|&at| tiles.is_open(at));
    let some =
        open.clone().step_by(tiles.open_count() / 64 + 1).filter_map(|at| colours(at).next());
    let Some(floor) = commonest(some) else { return Ok(None) };
    let spot = |at| colours(at).find(|&it| it != floor && stands_out(it, floor));
    let drawn = Mask::from_fn(columns.len(), rows.len(), |x, y| {
        tiles.is_open((x, y)) && spot(Position::new(x, y)).is_some()
    })?;
    let ways = |at: Position| {
        Direction::ALL
            .iter()
            .filter_map(|&way| at.step(way))
            .filter(|&it| drawn.is_open(it))
            .count()
    };
    let mut tips: Vec<_> = open.filter(|&at| drawn.is_open(at) && ways(at) < 2).take(3).collect();
    tips.sort_by_key(|&at| spot(at).and_then(tint).map_or(1, |it| 2 * u8::from(it != Tint::Green)));
    let (step, [right, bottom]) =
        (1 + usize::from(grid.has_lines), [columns.len() - 1, rows.len() - 1]);
    let cell = |at: Position| {
        Position::new(at.x.min(right + 1 - step) / step, at.y.min(bottom + 1 - step) / step)
    };
    Ok(<[Position; 2]>::try_from(tips)
        .ok()
        .map(|both| both.map(cell))
        .filter(|[one, other]| one != other))
}

/// A green cell is the start, and purple cells or a red one are the goals. A colour that runs on
/// from one cell to the next is a route, and no mark.
fn by_colour(pixels: &Pixels, grid: &Grid) -> Result<Ends, Error> {
    // The colour so many hundredths of the way across a tile and down it.
    let colour = |tile: Position, [across, down]: [usize; 2]| {
        let (column, row) = (&grid.spans[0][tile.x], &grid.spans[1][tile.y]);
        pixels.at(column.start + column.len() * across / 100, row.start + row.len() * down / 100)
    };
    let step = 1 + usize::from(grid.has_lines);
    let runs_on = |tile: Position, way: Direction| {
        let onward = |at: Position, _| at.step(way).filter(|&next| grid.tiles.is_open(next));
        let Some(next) = (0..step).try_fold(tile, onward) else { return false };
        let (own, ground) = (colour(tile, [50, 50]), colour(tile, [15, 15]));
        // A line across tiles has its colour in only a part of each.
        let tints = middle_of(pixels, grid, next).map(|it| tint(it) == tint(own));
        if !grid.has_lines
            && [true, false].iter().all(|is_same| tints.clone().any(|it| it == *is_same))
        {
            return true;
        }
        // A thin route may have been blurred, and need not keep to the middle.
        let may_blend = grid.has_lines && tint(ground).is_none();
        (25..=75).step_by(2).any(|along| {
            let there =
                colour(next, [[along, 90], [9, along], [along, 9], [90, along]][way as usize]);
            distance(there, own) <= SAME_COLOUR
                || may_blend && eighths_along(there, own, ground).is_some_and(|it| it < 5)
        })
    };
    let mut tinted = Vec::new();
    for y in (step - 1..grid.tiles.height()).step_by(step) {
        for tile in (step - 1..grid.tiles.width()).step_by(step).map(|x| Position::new(x, y)) {
            if grid.tiles.is_open(tile)
                && let own = colour(tile, [50, 50])
                && let Some(tint) = tint(own)
            {
                let strength = distance(own, [own[0].min(own[1]).min(own[2]); 3]);
                let is_route = Direction::ALL.iter().any(|&way| runs_on(tile, way));
                let cell = (!is_route).then_some(Position::new(tile.x / step, y / step));
                // Only a thin route is blurred enough to look like a mark in places.
                if grid.has_lines || !is_route {
                    memory::push(&mut tinted, (tint, strength, cell))?;
                }
            }
        }
    }
    // A paler shade of a mark's colour shows where a search has been. A route's colour marks nothing.
    let strongest = |wanted: Tint| {
        let cells = tinted.iter().filter(|it| it.0 == wanted);
        let most = cells.clone().map(|it| it.1).max().unwrap_or(0);
        let cells = cells.filter(|it| it.1 + SAME_COLOUR > most).map(|it| it.2);
        let is_route = cells.clone().any(|cell| cell.is_none());
        memory::collect(cells.flatten().filter(|_| !is_route))
    };
    let (green, purple, red) =
        (strongest(Tint::Green)?, strongest(Tint::Purple)?, strongest(Tint::Red)?);
    let only = |cells: &[Position]| cells.first().copied().filter(|_| cells.len() == 1);
    let (start, goals) = match (&green[..], &purple[..], &red[..]) {
        (_, [_], _) | ([_], [_, ..], _) => (only(&green), purple),
        (&[start, goal], _, []) | ([], _, &[start, goal]) => (Some(start), vec![goal]),
        _ => (only(&green), only(&red).into_iter().collect()),
    };
    Ok(Ends { start, goals })
}
