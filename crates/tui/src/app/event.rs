//! What goes into `update`, and what comes out.

use std::path::PathBuf;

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
    Preview((PathBuf, files::Preview)),
    /// The files of unsaved work that earlier runs left, oldest first.
    LeftBehind(Vec<PathBuf>),
}

pub(super) enum Effect {
    Life(life::Job),
    Period(period::Job),
    Maze(maze::Job),
    Files(files::Job),
    Preview(PathBuf),
    /// Puts text on the system's clipboard.
    Copy(String),
    /// The work in this file, which an earlier run left, is now this run's to look after.
    Recovered(PathBuf),
    Redraw,
    Suspend,
    Quit,
}
