//! What goes into `update`, and what comes out.

use ratatui::layout::{Position, Size};

use super::input::{Key, Mouse};
use super::work::{files, life, maze, period};

pub(super) enum Event {
    Key(Key),
    Mouse(Mouse, Position),
    Paste(String),
    Resize(Size),
    /// A frame's time has passed.
    Tick,
    Life(life::Report),
    /// The share of a long step that is done.
    Progress(f64),
    Period(period::Report),
    Maze(maze::Report),
    Files(files::Report),
}

pub(super) enum Effect {
    Life(life::Job),
    Period(period::Job),
    Maze(maze::Job),
    Files(files::Job),
    Redraw,
    Suspend,
    Quit,
}
