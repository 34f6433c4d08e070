//! Puts both widgets in a ratatui app of your own. Any key quits.
//!
//! `cargo run --example embed_widgets`

use std::error::Error;
use std::time::Duration;

use automata_core::{Conway, Edges, Grid};
use maze_core::{Backtracker, Generator, RightHandWalker};
use ratatui::crossterm::event;
use ratatui::layout::{Constraint, Layout};
use tui::{LifeView, MazeView, Theme, Trail};

fn main() -> Result<(), Box<dyn Error>> {
    let mut soup = Grid::random(38, 44, 0.3, 7).with_edges(Edges::Torus);
    let maze = Backtracker::new().generate(9, 11, 7)?;
    let mut walker = RightHandWalker::new(&maze);
    let mut trail = Trail::new();
    let theme = Theme::from_env();

    ratatui::run(|terminal| {
        loop {
            terminal.draw(|frame| {
                let [left, right] =
                    Layout::horizontal([Constraint::Fill(1); 2]).areas(frame.area());
                frame.render_widget(LifeView::new(&soup).with_theme(theme), left);
                frame.render_widget(
                    MazeView::new(&maze).with_trail(&trail).with_theme(theme),
                    right,
                );
            })?;
            if event::poll(Duration::from_millis(60))? && event::read()?.is_key_press() {
                return Ok(());
            }
            soup.step(&Conway);
            trail.extend(walker.next());
        }
    })
}
