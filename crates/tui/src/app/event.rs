//! What goes into `update`, and what comes out.

use maze_core::Direction;
use ratatui::layout::{Position, Size};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Char(char),
    Ctrl(char),
    Arrow(Direction),
    ShiftArrow(Direction),
    Enter,
    Escape,
    Tab,
    BackTab,
    Backspace,
    Home,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mouse {
    Press(Button),
    Drag,
    Release,
    WheelUp,
    WheelDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
    Left,
    Middle,
    Right,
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
