//! Which key does what. The help is made from the same tables.

use maze_core::Direction::{East, North, South, West};

use super::Action::{self, Adjust, Focused, Go, Life, Maze, Selection, Shown};
use super::Steering::{self, Move, Stride};
use super::{LifeAction, MazeAction, Mode, SelectionAction, Transport};
use crate::app::input::Key::{self, Arrow, Char, Ctrl, ShiftArrow};
use crate::app::work::files::Purpose;
use crate::app::work::history::Travel;
use crate::app::work::life::Adjustment;
use crate::app::work::maze::{End, Heading, Pen};

pub(crate) struct Section {
    pub(crate) heading: &'static str,
    pub(crate) bindings: &'static [Binding],
}

pub(crate) struct Binding {
    pub(crate) label: &'static str,
    pub(crate) meaning: &'static str,
    /// None, if the line only says what a key of another section does here.
    keys: &'static [(Key, Action)],
}

const fn bind(
    label: &'static str,
    meaning: &'static str,
    keys: &'static [(Key, Action)],
) -> Binding {
    Binding { label, meaning, keys }
}

/// Two columns each, which fit on a screen of 80x24.
pub(crate) const HELP_PAGES: [[&[Section]; 2]; 3] = [
    [&[GENERAL], &[LIFE]],
    [&[GENERAL], &[MAZE, WALLS, TILINGS]],
    [&[SELECTING, DRAWING], &[FLOATING]],
];

#[rustfmt::skip]
const GENERAL: Section = Section { heading: "Everywhere", bindings: &[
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
    bind("Shift", "with arrows: further", &[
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
    bind("Enter", "confirm; finish a maze", &[(Key::Enter, Focused(Steering::Confirm))]),
    bind("u U", "undo, redo", &[
        (Char('u'), Action::Travel(Travel::Undo)), (Char('U'), Action::Travel(Travel::Redo)),
        (Ctrl('r'), Action::Travel(Travel::Redo)), (Ctrl('y'), Action::Travel(Travel::Redo)),
    ]),
    bind("o w", "open, save a file", &[
        (Char('o'), Action::Browse(Purpose::Replace)),
        (Char('w'), Action::Save), (Ctrl('s'), Action::Save),
    ]),
    bind("< >", "previous, next file", &[
        (Char('<'), Action::OpenAfter(-1)), (Char('>'), Action::OpenAfter(1)),
    ]),
    bind("t", "change the theme", &[(Char('t'), Action::NextTheme)]),
    bind("Esc", "leave a mode; cancel", &[(Key::Escape, Shown(Transport::Cancel))]),
    bind("?", "these keys", &[(Char('?'), Action::Help)]),
    bind("Ctrl-L", "draw the screen again", &[(Ctrl('l'), Action::Redraw)]),
    bind("Ctrl-Z", "suspend", &[(Ctrl('z'), Action::Suspend)]),
    bind("q", "quit", &[(Char('q'), Action::Quit), (Ctrl('c'), Action::Quit)]),
]};

#[rustfmt::skip]
const LIFE: Section = Section { heading: "Life", bindings: &[
    bind("p", "pick a pattern", &[(Char('p'), Life(LifeAction::PickPattern(Purpose::Replace)))]),
    bind("a A", "add a pattern, a file", &[
        (Char('a'), Life(LifeAction::PickPattern(Purpose::Add))),
        (Char('A'), Action::Browse(Purpose::Add)),
    ]),
    bind("d", "draw", &[(Char('d'), Life(LifeAction::Draw))]),
    bind("x", "select", &[(Char('x'), Life(LifeAction::Select))]),
    bind("Ctrl-A", "select all", &[(Ctrl('a'), Life(LifeAction::SelectAll))]),
    bind("Ctrl-V", "paste what was copied", &[(Ctrl('v'), Life(LifeAction::Paste))]),
    bind("c", "clear", &[(Char('c'), Life(LifeAction::Clear))]),
    bind("Z", "a soup to order", &[(Char('Z'), Life(LifeAction::PickSoup))]),
    bind("R", "pick or type a rule", &[(Char('R'), Life(LifeAction::PickRule))]),
    bind("e", "plane, dead edges, torus", &[(Char('e'), Life(LifeAction::PickEdges))]),
    bind("b", "step back", &[(Char('b'), Life(LifeAction::StepBack))]),
    bind(":", "go to a generation", &[(Char(':'), Life(LifeAction::GoTo))]),
    bind("i", "about the pattern", &[(Char('i'), Life(LifeAction::Describe))]),
    bind("I", "what is this?", &[(Char('I'), Life(LifeAction::Identify))]),
    bind("C", "census of its objects", &[(Char('C'), Life(LifeAction::Census))]),
    bind("%", "plot the population", &[(Char('%'), Life(LifeAction::Plot))]),
    bind("N", "name and author", &[(Char('N'), Life(LifeAction::Rename))]),
    bind("#", "grid lines", &[(Char('#'), Life(LifeAction::GridLines))]),
]};

#[rustfmt::skip]
const DRAWING: Section = Section { heading: "Drawing, after d", bindings: &[
    bind("Enter", "flip a cell", &[]),
    bind("Shift", "with arrows: draw a line", &[]),
    bind("s", "pick a state", &[(Char('s'), Life(LifeAction::PickState))]),
    bind("1-9", "draw in that state", &[
        state('1'), state('2'), state('3'), state('4'), state('5'), state('6'), state('7'),
        state('8'), state('9'),
    ]),
]};

const fn state(digit: char) -> (Key, Action) {
    (Char(digit), Life(LifeAction::UseState(digit as u8 - b'0')))
}

#[rustfmt::skip]
const SELECTING: Section = Section { heading: "Selecting, after x", bindings: &[
    bind("Enter", "mark a corner, then another", &[]),
    bind("y X", "copy, cut", &[
        (Char('y'), Selection(SelectionAction::Copy)), (Char('X'), Selection(SelectionAction::Cut)),
        (Ctrl('x'), Selection(SelectionAction::Cut)),
    ]),
    bind("Y", "copy out, as RLE", &[(Char('Y'), Selection(SelectionAction::Export))]),
    bind("m", "move", &[(Char('m'), Selection(SelectionAction::Move))]),
    bind("c", "clear", &[
        (Char('c'), Selection(SelectionAction::Clear)), (Key::Delete, Selection(SelectionAction::Clear)),
        (Key::Backspace, Selection(SelectionAction::Clear)),
    ]),
    bind("O", "clear outside", &[(Char('O'), Selection(SelectionAction::ClearOutside))]),
    bind("r", "fill at random", &[(Char('r'), Selection(SelectionAction::Fill))]),
    bind("i", "what is this?", &[(Char('i'), Life(LifeAction::Identify))]),
    bind("", "With no corner, these take", &[]),
    bind("", "the object at the cursor.", &[]),
]};

#[rustfmt::skip]
const FLOATING: Section = Section { heading: "Placing, after a or a paste", bindings: &[
    bind("arrows", "move it, as the mouse does", &[]),
    bind("r R", "turn right, left", &[
        (Char('r'), Adjust(Adjustment::TurnClockwise)), (Char('R'), Adjust(Adjustment::TurnAnticlockwise)),
    ]),
    bind("x", "flip left to right", &[(Char('x'), Adjust(Adjustment::FlipLeftRight))]),
    bind("y", "flip top to bottom", &[(Char('y'), Adjust(Adjustment::FlipTopBottom))]),
    bind("n b", "next, previous phase", &[
        (Char('n'), Adjust(Adjustment::NextPhase)), (Char('b'), Adjust(Adjustment::PreviousPhase)),
    ]),
    bind("Enter", "drop a copy", &[]),
    bind("O", "open it alone instead", &[(Char('O'), Life(LifeAction::OpenFloating))]),
    bind("Esc", "end", &[]),
]};

#[rustfmt::skip]
const MAZE: Section = Section { heading: "Maze", bindings: &[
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
    bind("z T", "pick a size, a tiling", &[
        (Char('z'), Maze(MazeAction::PickSize)), (Char('T'), Maze(MazeAction::PickShape)),
    ]),
    bind("B", "braid: add loops", &[(Char('B'), Maze(MazeAction::Braid))]),
    bind("W", "edit the walls", &[(Char('W'), Maze(MazeAction::EditWalls))]),
]};

#[rustfmt::skip]
const WALLS: Section = Section { heading: "Walls, after W", bindings: &[
    bind("Shift", "with arrows: flip that wall", &[]),
    bind("c b", "carve, build as you move", &[
        (Char('c'), Maze(MazeAction::UsePen(Pen::Carve))), (Char('b'), Maze(MazeAction::UsePen(Pen::Build))),
    ]),
]};

#[rustfmt::skip]
const TILINGS: Section = Section { heading: "Moving on a tiling", bindings: &[
    bind("1-9", "eight ways, as on a keypad", &[
        (Char('8'), Go(Heading::Compass(0))), (Char('9'), Go(Heading::Compass(1))),
        (Char('6'), Go(Heading::Compass(2))), (Char('3'), Go(Heading::Compass(3))),
        (Char('2'), Go(Heading::Compass(4))), (Char('1'), Go(Heading::Compass(5))),
        (Char('4'), Go(Heading::Compass(6))), (Char('7'), Go(Heading::Compass(7))),
    ]),
    bind("< >", "upstairs, downstairs", &[
        (Char('<'), Go(Heading::Upstairs)), (Char('>'), Go(Heading::Downstairs)),
    ]),
]};

const ALWAYS: &[Section] = &[GENERAL, LIFE, MAZE];

fn sections_of(mode: Mode) -> &'static [Section] {
    match mode {
        Mode::Drawing => &[DRAWING],
        Mode::Selecting => &[SELECTING],
        Mode::Floating => &[FLOATING],
        Mode::EditingWalls => &[WALLS, TILINGS],
        Mode::Walking => &[TILINGS],
    }
}

fn keys_of(sections: &'static [Section]) -> impl Iterator<Item = (Key, Action)> {
    sections.iter().flat_map(|section| section.bindings).flat_map(|binding| binding.keys).copied()
}

pub(crate) fn action_of(key: Key, mode: Option<Mode>) -> Option<Action> {
    let mut keys = keys_of(mode.map_or(&[], sections_of)).chain(keys_of(ALWAYS));
    keys.find(|(bound, _)| *bound == key).map(|(_, action)| action)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_in_one_mode() {
        let modes =
            [Mode::Drawing, Mode::Selecting, Mode::Floating, Mode::EditingWalls, Mode::Walking];
        for mode in modes.map(Some).into_iter().chain([None]) {
            for (key, action) in keys_of(mode.map_or(ALWAYS, sections_of)) {
                assert_eq!(action_of(key, mode), Some(action), "{key:?}");
            }
        }
    }
}
