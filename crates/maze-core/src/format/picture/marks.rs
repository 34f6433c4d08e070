//! The ends that a picture shows.

use super::Grid;
use super::pixels::{Colour, Pixels, distance, eighths_along};
use crate::format::ends::Ends;
use crate::{Direction, Error, Position, memory};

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

/// A green cell is the start, and purple cells or a red one are the goals. A colour that runs on
/// from one cell to the next is a route, and no mark.
pub(super) fn find(pixels: &Pixels, grid: &Grid) -> Result<Ends, Error> {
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
