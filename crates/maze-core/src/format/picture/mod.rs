//! Reading a maze from a picture.

mod grid;
mod pixels;
mod ruler;

use grid::Grid;
use pixels::Tint;
pub(super) use pixels::{Pixels, format_of};

use super::ends::{self, Ends};
use super::walls::Walls;
use super::{Doubt, ReadError};
use crate::{Maze, Position, memory};

pub(super) fn read(
    pixels: &Pixels,
    has_light_walls: Option<bool>,
) -> Result<(Maze, Option<Doubt>), ReadError> {
    let find = |are_light| Grid::find(&pixels.floor(are_light)?);
    let is_maze = |grid: &Grid| grid.is_lattice() && grid.is_closed();
    let mut grid = find(has_light_walls == Some(true))?;
    // Walls are dark, unless only light ones make a maze.
    if has_light_walls.is_none() && !grid.as_ref().is_some_and(is_maze) {
        grid = find(true)?.filter(is_maze).or(grid);
    }
    let grid = grid.filter(|grid| grid.tiles.open_count() > 0);
    let grid =
        grid.ok_or_else(|| ReadError::Binary("the picture is all dark or all light".to_owned()))?;

    let ends = marks(pixels, &grid)?;
    if grid.has_thin_walls() {
        let mut walls = Walls::new(grid.rulers[0].count, grid.rulers[1].count)?;
        for at in
            (0..grid.tiles.height()).flat_map(|y| (0..grid.tiles.width()).map(move |x| (x, y)))
        {
            walls.set_wall(at.0, at.1, !grid.tiles.is_open(at));
        }
        walls.ends = ends;
        return Ok((walls.into_maze()?, (!grid.is_closed()).then_some(Doubt::OpenOutline)));
    }
    let is_irregular = grid.rulers[0].pitch == 1.0 && !grid.is_lattice();
    if is_irregular && !pixels.is_crisp() {
        return Err(ReadError::Binary(
            "the picture shows no regular grid of upright walls and passages; a photograph, and a \
             maze of other shapes than squares, cannot be read"
                .to_owned(),
        ));
    }
    Ok((ends::tile_map(&grid.tiles, ends)?, is_irregular.then_some(Doubt::PixelByPixel)))
}

/// One green cell is the start. Purple cells are goals, or else one red cell is; more are a route.
fn marks(pixels: &Pixels, grid: &Grid) -> Result<Ends, ReadError> {
    let [across, down] = grid.rulers;
    let tile = |place: usize| if grid.has_thin_walls() { 2 * place + 1 } else { place };
    let cells_in = |tint| {
        let cells =
            (0..down.count).flat_map(|y| (0..across.count).map(move |x| Position::new(x, y)));
        memory::collect(cells.filter(|at| {
            let (x, y) = (tile(at.x), tile(at.y));
            grid.tiles.is_open((x, y))
                && pixels.tint(across.centre(x), down.centre(y)) == Some(tint)
        }))
    };
    let only =
        |tint| cells_in(tint).map(|cells| cells.first().copied().filter(|_| cells.len() == 1));
    let mut goals = cells_in(Tint::Purple)?;
    if goals.is_empty() {
        goals.extend(only(Tint::Red)?);
    }
    Ok(Ends::at(only(Tint::Green)?, goals))
}
