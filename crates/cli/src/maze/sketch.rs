//! A maze on a tiling as text, by the widget that the explorer uses.

use std::io::Write;

use anyhow::{Result, ensure};
use maze_core::GraphMaze;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::widgets::Widget;
use tui::{GraphMazeView, Theme};

/// Characters along a side.
const MAX_SIDE: f64 = 1000.0;

pub(super) fn write(
    maze: &GraphMaze,
    route: &[usize],
    is_ascii: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let (width, height) = maze.tiling().extent();
    let rows_a_cell = if is_ascii { 3.0 } else { 2.0 };
    let [columns, rows] = [2.0 * width, height].map(|cells| (cells * rows_a_cell).ceil() + 1.0);
    ensure!(
        columns.max(rows) <= MAX_SIDE,
        "the maze is too large to show as text: the limit is {MAX_SIDE} characters a side; use svg, png or json"
    );
    let mut buffer = Buffer::empty(Rect::new(0, 0, columns as u16, rows as u16));
    let view = GraphMazeView::new(maze).with_route(route);
    view.with_theme(Theme::monochrome().with_ascii(is_ascii)).render(buffer.area, &mut buffer);
    for row in buffer.content.chunks(columns as usize) {
        writeln!(out, "{}", row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end())?;
    }
    Ok(())
}
