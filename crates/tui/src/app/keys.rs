//! Which key does what. The help screen is made from the same table.

use maze_core::Direction::{self, East, North, South, West};

use super::input::Key::{self, Arrow, Char, Ctrl, ShiftArrow};
use super::work::maze::End;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// For each pane on the screen.
    Shown(Transport),
    /// For the pane that has the focus.
    Focused(Steering),
    Life(LifeAction),
    Maze(MazeAction),
    NextScreen,
    PreviousScreen,
    Open,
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
    Save,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LifeAction {
    PickPattern,
    PickRule,
    PickEdges,
    StepBack,
    Draw,
    Undo,
    Clear,
    Describe,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MazeAction {
    PickGenerator,
    PickSolver,
    PickSize,
    PickRacers,
    Race,
    HeatMap,
    Play,
    MoveEnd(End),
    Braid,
}

pub(super) struct Binding {
    pub(super) label: &'static str,
    pub(super) meaning: &'static str,
    keys: &'static [(Key, Action)],
}

const fn bind(
    label: &'static str,
    meaning: &'static str,
    keys: &'static [(Key, Action)],
) -> Binding {
    Binding { label, meaning, keys }
}

use Action::{Focused, Life, Maze, Shown};
use Steering::{Move, Stride};

#[rustfmt::skip]
pub(super) const GENERAL: &[Binding] = &[
    bind("Space", "run or pause", &[(Char(' '), Shown(Transport::RunOrPause))]),
    bind("n", "step", &[(Char('n'), Shown(Transport::Step))]),
    bind("[ ]", "slower, faster", &[
        (Char('['), Shown(Transport::Slower)), (Char(']'), Shown(Transport::Faster)),
    ]),
    bind("0", "rewind to the start", &[(Char('0'), Shown(Transport::Rewind))]),
    bind("r", "take a new seed", &[(Char('r'), Shown(Transport::Reseed))]),
    bind("Tab", "both, Life, maze", &[
        (Key::Tab, Action::NextScreen), (Key::BackTab, Action::PreviousScreen),
    ]),
    bind("arrows", "pan, or move (h j k l)", &[
        (Arrow(West), Focused(Move(West))), (Char('h'), Focused(Move(West))),
        (Arrow(South), Focused(Move(South))), (Char('j'), Focused(Move(South))),
        (Arrow(North), Focused(Move(North))), (Char('k'), Focused(Move(North))),
        (Arrow(East), Focused(Move(East))), (Char('l'), Focused(Move(East))),
    ]),
    bind("Shift", "with arrows: far, or draw", &[
        (ShiftArrow(West), Focused(Stride(West))), (Char('H'), Focused(Stride(West))),
        (ShiftArrow(South), Focused(Stride(South))), (Char('J'), Focused(Stride(South))),
        (ShiftArrow(North), Focused(Stride(North))), (Char('K'), Focused(Stride(North))),
        (ShiftArrow(East), Focused(Stride(East))), (Char('L'), Focused(Stride(East))),
    ]),
    bind("+ -", "zoom in, out", &[
        (Char('+'), Focused(Steering::ZoomIn)), (Char('='), Focused(Steering::ZoomIn)),
        (Char('-'), Focused(Steering::ZoomOut)),
    ]),
    bind("f F", "fit, follow", &[
        (Char('f'), Focused(Steering::Fit)), (Char('F'), Focused(Steering::Follow)),
    ]),
    bind("Enter", "flip a cell; finish a maze", &[(Key::Enter, Focused(Steering::Confirm))]),
    bind("o w", "open, save a file", &[
        (Char('o'), Action::Open),
        (Char('w'), Focused(Steering::Save)), (Ctrl('s'), Focused(Steering::Save)),
    ]),
    bind("t", "change the theme", &[(Char('t'), Action::NextTheme)]),
    bind("Esc", "leave a mode; cancel a step", &[(Key::Escape, Shown(Transport::Cancel))]),
    bind("?", "these keys", &[(Char('?'), Action::Help)]),
    bind("Ctrl-L", "draw the screen again", &[(Ctrl('l'), Action::Redraw)]),
    bind("Ctrl-Z", "suspend", &[(Ctrl('z'), Action::Suspend)]),
    bind("q", "quit", &[(Char('q'), Action::Quit), (Ctrl('c'), Action::Quit)]),
];

#[rustfmt::skip]
pub(super) const LIFE: &[Binding] = &[
    bind("p", "pick a pattern, or paste RLE", &[(Char('p'), Life(LifeAction::PickPattern))]),
    bind("R", "pick or type a rule", &[(Char('R'), Life(LifeAction::PickRule))]),
    bind("e", "plane, dead edges, torus", &[(Char('e'), Life(LifeAction::PickEdges))]),
    bind("b", "step back", &[(Char('b'), Life(LifeAction::StepBack))]),
    bind("d", "draw, with mouse or keys", &[(Char('d'), Life(LifeAction::Draw))]),
    bind("c u", "clear, undo", &[
        (Char('c'), Life(LifeAction::Clear)), (Char('u'), Life(LifeAction::Undo)),
    ]),
    bind("i", "about the pattern", &[(Char('i'), Life(LifeAction::Describe))]),
];

#[rustfmt::skip]
pub(super) const MAZE: &[Binding] = &[
    bind("g", "pick a generator", &[(Char('g'), Maze(MazeAction::PickGenerator))]),
    bind("s", "pick a solver", &[(Char('s'), Maze(MazeAction::PickSolver))]),
    bind("v V", "race; pick the racers", &[
        (Char('v'), Maze(MazeAction::Race)), (Char('V'), Maze(MazeAction::PickRacers)),
    ]),
    bind("m", "distance heat map", &[(Char('m'), Maze(MazeAction::HeatMap))]),
    bind("P", "play it yourself", &[(Char('P'), Maze(MazeAction::Play))]),
    bind("S G", "move the start, the goal", &[
        (Char('S'), Maze(MazeAction::MoveEnd(End::Start))),
        (Char('G'), Maze(MazeAction::MoveEnd(End::Goal))),
    ]),
    bind("z", "pick a size", &[(Char('z'), Maze(MazeAction::PickSize))]),
    bind("B", "braid: add loops", &[(Char('B'), Maze(MazeAction::Braid))]),
];

fn bindings() -> impl Iterator<Item = &'static Binding> {
    [GENERAL, LIFE, MAZE].into_iter().flatten()
}

pub(super) fn action_of(key: Key) -> Option<Action> {
    let mut keys = bindings().flat_map(|binding| binding.keys);
    keys.find(|(bound, _)| *bound == key).map(|&(_, action)| action)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        for &(key, action) in bindings().flat_map(|binding| binding.keys) {
            assert_eq!(action_of(key), Some(action), "{key:?}");
        }
    }
}
