//! A picture that gridlab drew, though without the chunk that carries its maze, as release 1 did.
//!
//! Its margin is half a cell, so its size leaves few cell sizes possible, each with one line width.
//! Each is read at a pixel or two a tile, and counts only if drawing it again gives the same pixels.

use super::pixels::{Colour, Pixels};
use super::{ReadError, outside};
use crate::draw::is_heat;
use crate::format::ends::{self, Ends};
use crate::{Drawing, Mask, Maze, MazePart, MazeStyle, Position, memory};

const USUAL: MazeStyle = MazeStyle::new();
const MAX_CELL_SIZE: usize = 256;
/// In a smaller cell, a disc looks like a square, so only the usual colours tell them apart.
const LEAST_SHAPE_PIXELS: usize = 10;
/// The least pixels across a cell whose corners each mark leaves clear.
const CLEAR_CORNERS: [(MazePart, usize); 3] =
    [(MazePart::Route, 3), (MazePart::Start, 4), (MazePart::Goal, 5)];

pub(super) fn read(pixels: &Pixels) -> Result<Option<Maze>, ReadError> {
    let paper = pixels.colours.iter().take_while(|&&colour| colour == pixels.colours[0]).count();
    for pitch in (2..=MAX_CELL_SIZE.min(paper / pixels.size[0] * 2 + 1)).rev() {
        let [width, height] = pixels.size.map(|side| side.saturating_sub(pitch / 2 * 2));
        let line = width % pitch;
        if width.min(height) >= pitch
            && height % pitch == line
            && 2 * line <= pitch
            && let Some(maze) = read_at(pixels, pitch, line, [width / pitch, height / pitch])?
        {
            return Ok(Some(maze));
        }
    }
    Ok(None)
}

/// A tile map has no `line`.
fn read_at(
    pixels: &Pixels,
    pitch: usize,
    line: usize,
    [columns, rows]: [usize; 2],
) -> Result<Option<Maze>, ReadError> {
    let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| Position::new(x, y)));
    let (edge, room) = (|cell: usize| pitch / 2 + cell * pitch, pitch - line);
    // The pixel so many hundredths of the way along a cell's diagonal, as the marks are placed.
    let probe = |cell: Position, along: usize| {
        let inset = line + room * along / 100;
        pixels.at(edge(cell.x) + inset, edge(cell.y) + inset)
    };
    let may_be_mark =
        |colour| CLEAR_CORNERS.iter().any(|it| USUAL.colour(it.0) == colour && room < it.1);
    let post = |cell: Position| pixels.at(edge(cell.x), edge(cell.y));
    let mut inks = cells.clone().map(post).filter(|&it| it != pixels.colours[0] && !is_heat(it));
    // A diagonal move covers corners too, so the route's colour is the last that the walls may have.
    let route = USUAL.colour(MazePart::Route);
    let plain = inks.clone().find(|&it| line > 0 || it != route && !may_be_mark(it));
    let wall = plain.or_else(|| inks.find(|&it| !may_be_mark(it)));

    let floor = cells.filter(|&cell| line > 0 || Some(post(cell)) != wall);
    let with = |part, along, has_shape: &dyn Fn(Position) -> bool| {
        let usual =
            memory::collect(floor.clone().filter(|&it| probe(it, along) == USUAL.colour(part)))?;
        match usual.is_empty() && room >= LEAST_SHAPE_PIXELS {
            true => memory::collect(floor.clone().filter(|&cell| has_shape(cell))),
            false => Ok(usual),
        }
    };
    // A square reaches 20 hundredths from a corner, a disc 26, and a route 36.
    let is_disc = |it| ![0, 20].map(|along| probe(it, along)).contains(&probe(it, 32));
    let [start] = with(MazePart::Start, 50, &is_disc)?[..] else { return Ok(None) };
    let mut goals = with(MazePart::Goal, 20, &|it| probe(it, 20) != probe(it, 0))?;
    // In a small cell, the disc hides a square below it.
    goals.extend(goals.is_empty().then_some(start));
    let ends = Ends { start: Some(start), goals };

    let maze = if line == 0 {
        let tiles = Mask::from_fn(columns, rows, |x, y| Some(post(Position::new(x, y))) != wall)?;
        Some(ends::tile_map(&tiles, &ends)?)
    } else {
        let first = |tile: usize| edge(tile / 2) + tile % 2 * line;
        let is_floor = |x: usize, y: usize| match x % 2 + y % 2 {
            1 => Some(pixels.at(first(x), first(y))) != wall,
            post_or_cell => post_or_cell == 2,
        };
        outside::to_maze(&Mask::from_fn(2 * columns + 1, 2 * rows + 1, is_floor)?, &ends)?
    };
    // A route is not drawn again, so it may be anywhere on the floor, but must not hide a wall.
    let unexplained = wall.filter(|&it| it != route || may_be_mark(it));
    let style = USUAL.with_cell_size(pitch).with_line_width(line);
    let is_drawn =
        |maze: &Maze, openings| shows(pixels, maze, style.with_openings(openings), unexplained);
    Ok(maze.filter(|maze| is_drawn(maze, false) || is_drawn(maze, true)))
}

/// Whether the walls, the start and the goals each have one colour at just the pixels where the
/// drawing puts them, and the floor has no pixel that is `unexplained`.
fn shows(pixels: &Pixels, maze: &Maze, style: MazeStyle, unexplained: Option<Colour>) -> bool {
    let parts = [MazePart::Wall, MazePart::Start, MazePart::Goal].map(|it| USUAL.colour(it));
    let Ok(mut raster) = Drawing::new(maze).with_style(style).raster() else { return false };
    let mut colours = [None; 3];
    pixels.colours.chunks(pixels.size[0]).all(|row| {
        let drawn = raster.next_row().unwrap_or_default().as_chunks().0;
        drawn.iter().zip(row).all(|(drawn, &found)| match parts.iter().position(|it| it == drawn) {
            Some(part) => *colours[part].get_or_insert(found) == found,
            None => Some(found) != unexplained,
        })
    })
}
