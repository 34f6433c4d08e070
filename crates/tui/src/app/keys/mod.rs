//! What the keys can do.

mod bindings;

use maze_core::Direction;

pub(super) use bindings::{HELP_PAGES, Section, action_of};

use super::work::files::Purpose;
use super::work::history::Travel;
use super::work::life::Adjustment;
use super::work::maze::{End, Heading, Pen};

/// A mode gives some keys another meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Drawing,
    Selecting,
    Floating,
    EditingWalls,
    /// Playing, or moving the start or the goal.
    Walking,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// For each pane on the screen.
    Shown(Transport),
    /// For the pane that has the focus.
    Focused(Steering),
    Travel(Travel),
    Save,
    Life(LifeAction),
    Selection(SelectionAction),
    Adjust(Adjustment),
    Maze(MazeAction),
    /// Moves in a maze where no arrow points.
    Go(Heading),
    NextScreen,
    PreviousScreen,
    Browse(Purpose),
    /// Opens the file so many places on in its folder.
    OpenAfter(isize),
    NextTheme,
    Help,
    Redraw,
    Suspend,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Transport {
    RunOrPause,
    Step,
    Faster,
    Slower,
    Rewind,
    Reseed,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Steering {
    Move(Direction),
    Stride(Direction),
    Confirm,
    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LifeAction {
    PickPattern(Purpose),
    PickRule,
    PickEdges,
    PickSoup,
    PickState,
    UseState(u8),
    StepBack,
    GoTo,
    Draw,
    Select,
    SelectAll,
    Paste,
    OpenFloating,
    Clear,
    Describe,
    Identify,
    Census,
    Plot,
    Rename,
    GridLines,
}

/// For the rectangle, or without one for the object at the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SelectionAction {
    Copy,
    Export,
    Cut,
    Move,
    Clear,
    ClearOutside,
    Fill,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MazeAction {
    PickGenerator,
    PickSolver,
    PickSize,
    PickShape,
    PickRacers,
    Race,
    HeatMap,
    Play,
    MoveEnd(End),
    Braid,
    EditWalls,
    UsePen(Pen),
}
