//! The terminal loop that the simulations share.

use std::io;
use std::time::{Duration, Instant};

use automata_core::Grid;
use ratatui::crossterm::{event, terminal};
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Color;
use ratatui::text::Line;
use tui::{LifeView, Theme};

/// The even width and height of a grid that fills the terminal, at two cells a character.
pub(crate) fn size() -> io::Result<(usize, usize)> {
    let (columns, rows) = terminal::size()?;
    Ok((usize::from(columns.max(20) - 2) / 2 * 2, usize::from(rows.max(12) - 2) * 2))
}

/// Draws the grid and calls `step`, thirty times a second, until a key is pressed.
pub(crate) fn watch<T>(
    title: &str,
    mut grid: Grid<T>,
    mut step: impl FnMut(&mut Grid<T>),
    colour: impl Fn(&T) -> Option<[u8; 3]>,
) -> io::Result<()> {
    let ink = |cell: &T| colour(cell).map(|[red, green, blue]| Color::Rgb(red, green, blue));
    ratatui::run(|terminal| {
        loop {
            let due = Instant::now() + Duration::from_millis(33);
            terminal.draw(|frame| {
                let [cells, caption] =
                    Layout::vertical([Constraint::Fill(1), Constraint::Length(1)])
                        .areas(frame.area());
                frame.render_widget(
                    LifeView::new(&grid).with_ink(ink).with_theme(Theme::from_env()),
                    cells,
                );
                let text = format!("{title}, generation {}. Any key quits.", grid.generation());
                frame.render_widget(Line::from(text).centered(), caption);
            })?;
            step(&mut grid);
            if event::poll(due.saturating_duration_since(Instant::now()))?
                && event::read()?.is_key_press()
            {
                return Ok(());
            }
        }
    })
}
