//! A maze on a tiling as text: lines of braille dots, or of ASCII strokes.

use std::io;

use gridlab_support::{Strokes, dots_along, stairs_symbol, stroke_between};

use crate::{GraphMaze, Point, memory};

/// A sketch with more characters than this along a side is of no use to anyone.
pub(super) const MAX_SIDE: usize = 1000;

/// Dots from one cell to the next. That is two rows of braille, or three of ASCII, which is coarser.
fn zoom(is_ascii: bool) -> f64 {
    if is_ascii { 12.0 } else { 8.0 }
}

/// In characters.
fn size(maze: &GraphMaze, is_ascii: bool) -> (usize, usize) {
    let (width, height) = maze.tiling().extent();
    let characters = |cells: f64, dots| (cells * zoom(is_ascii)).round() as usize / dots + 1;
    (characters(width, Strokes::ACROSS), characters(height, Strokes::DOWN))
}

pub(super) fn fits(maze: &GraphMaze, is_ascii: bool) -> bool {
    let (columns, rows) = size(maze, is_ascii);
    columns.max(rows) <= MAX_SIDE
}

pub(super) fn emit(
    maze: &GraphMaze,
    route: &[usize],
    is_ascii: bool,
    emit: &mut dyn FnMut(&str) -> io::Result<()>,
) -> io::Result<()> {
    let (tiling, zoom, (columns, rows)) = (maze.tiling(), zoom(is_ascii), size(maze, is_ascii));
    let mut page = memory::filled((Strokes::default(), None), columns.saturating_mul(rows))?;
    let dot = |(x, y): Point| ((x * zoom).round() as usize, (y * zoom).round() as usize);
    let place = |point: Point| {
        let (x, y) = dot(point);
        (y / Strokes::DOWN).min(rows - 1) * columns + (x / Strokes::ACROSS).min(columns - 1)
    };

    let cells = 0..tiling.cell_count();
    for line in cells.clone().flat_map(|cell| maze.lines(cell)) {
        for pair in line.windows(2) {
            for point in dots_along(pair[0], pair[1], zoom) {
                page[place(point)].0.plot(dot(point), stroke_between(pair[0], pair[1]));
            }
        }
    }
    for line in route.windows(2).flat_map(|pair| tiling.path(pair[0], pair[1])) {
        for point in line.windows(2).flat_map(|pair| dots_along(pair[0], pair[1], zoom)) {
            // The route gives way to a wall, unless the lines are passages.
            let (strokes, symbol) = &mut page[place(point)];
            if strokes.is_empty() || !tiling.has_walls() {
                *symbol = Some(if is_ascii { '*' } else { '•' });
            }
        }
    }
    let room = (!tiling.has_walls()).then_some(if is_ascii { 'o' } else { '○' });
    let stairs =
        cells.filter_map(|cell| Some((cell, stairs_symbol(maze.stairs(cell), is_ascii).or(room)?)));
    let goals = maze.goals().iter().map(|&goal| (goal, 'G'));
    for (cell, symbol) in stairs.chain([(maze.start(), 'S')]).chain(goals) {
        page[place(tiling.centre(cell))].1 = Some(symbol);
    }

    page.chunks(columns).try_for_each(|row| {
        let symbols = row.iter().map(|(lines, symbol)| symbol.unwrap_or(lines.symbol(is_ascii)));
        emit(&format!("{}\n", symbols.collect::<String>().trim_end()))
    })
}
