//! The keys on the bottom line.

use maze_core::AnyMaze;

use crate::app::state::{LifeTool, MazeMode, MazeTool, Pane, Selection, State};

pub(super) type Hint = (&'static str, &'static str);

/// The most useful come first, as the later ones give way on a narrow screen.
pub(super) fn hints(state: &State) -> Vec<Hint> {
    let space = ("Space", if state.should_space_run() { "run" } else { "pause" });
    match state.focus {
        Pane::Life => state.life.tool.map(|tool| of_life_tool(tool, state, space)),
        Pane::Maze => of_maze_mode(state),
    }
    .unwrap_or_else(|| [&[space], outside_modes(state)].concat())
}

#[rustfmt::skip]
fn of_life_tool(tool: LifeTool, state: &State, space: Hint) -> Vec<Hint> {
    let states = (state.life.snapshot.pattern.rule().states() > 2).then_some(("s", "state"));
    let commands = [("y", "copy"), ("X", "cut"), ("m", "move"), ("i", "what?"), ("c", "clear")];
    let hints: Vec<Hint> = match tool {
        LifeTool::Draw => [("click", "draw"), ("Enter", "flip")].into_iter().chain(states).chain([
            ("u", "undo"), space, ("arrows", "move"), ("Shift-arrows", "line"),
            ("right click", "erase"), ("c", "clear"), ("w", "save"),
        ]).collect(),
        LifeTool::Select(Selection::Nothing) => [&[("Enter", "corner")], &commands[..], &[("arrows", "move")]].concat(),
        LifeTool::Select(Selection::Stretching(_)) => [&[("arrows", "stretch"), ("Enter", "corner")], &commands[..]].concat(),
        LifeTool::Select(Selection::Fixed(_)) => [
            &commands[..], &[("r", "random"), ("O", "clear outside"), ("Y", "copy out"), ("Enter", "another")],
        ].concat(),
        LifeTool::Place => vec![
            ("Enter", "drop"), ("r", "turn"), ("x y", "flip"), ("n b", "phase"), ("O", "open alone"),
            ("arrows", "move"), ("u", "undo"),
        ],
        LifeTool::Move => return vec![
            ("arrows", "move"), ("Enter", "drop"), ("r", "turn"), ("x y", "flip"), ("n b", "phase"),
            ("Esc", "put back"), ("?", "keys"),
        ],
    };
    [&hints[..], &[("Esc", "done"), ("?", "keys")]].concat()
}

#[rustfmt::skip]
fn of_maze_mode(state: &State) -> Option<Vec<Hint>> {
    let moves: &[Hint] = match &*state.maze.snapshot.maze {
        AnyMaze::Graph(maze) if maze.tiling().levels() > 1 => &[("arrows", "move"), ("< >", "stairs")],
        AnyMaze::Graph(_) => &[("arrows, 1-9", "move")],
        AnyMaze::Square(_) => &[("arrows", "move")],
    };
    let others: &[Hint] = match state.maze.tool {
        Some((MazeTool::MoveEnd(_), _)) => &[("Enter or click", "place"), ("Esc", "cancel")],
        Some((MazeTool::Walls(_), _)) => &[
            ("Shift-arrows", "flip a wall"), ("c", "carve"), ("b", "build"), ("u", "undo"),
            ("drag", "carve"), ("right drag", "build"), ("Esc", "done"),
        ],
        None if state.maze.mode == MazeMode::Play => &[
            ("0", "start again"), ("r", "new maze"), ("m", "heat"), ("Esc", "stop playing"),
        ],
        None => return None,
    };
    Some([moves, others, &[("?", "keys")]].concat())
}

#[rustfmt::skip]
fn outside_modes(state: &State) -> &'static [Hint] {
    match state.alone {
        None => &[
            ("n", "step"), ("r", "new seed"), ("Tab", "full screen"), ("[ ]", "speed"),
            ("+ -", "zoom"), ("p", "pattern"), ("d", "draw"), ("g", "generator"), ("s", "solver"),
            ("v", "race"), ("P", "play"), ("o", "open"), ("?", "keys"), ("q", "quit"),
        ],
        Some(Pane::Life) => &[
            ("+ -", "zoom"), ("p", "pattern"), ("a", "add"), ("d", "draw"), ("x", "select"),
            ("[ ]", "speed"), ("f", "fit"), ("R", "rule"), ("n", "step"), ("b", "back"),
            ("0", "rewind"), ("F", "follow"), ("e", "edges"), ("o", "open"), ("w", "save"),
            ("Tab", "maze"), ("?", "keys"), ("q", "quit"),
        ],
        Some(Pane::Maze) => &[
            ("g", "generator"), ("s", "solver"), ("v", "race"), ("m", "heat"), ("P", "play"),
            ("T", "tiling"), ("W", "walls"), ("[ ]", "speed"), ("Enter", "finish"),
            ("S G", "start, goal"), ("z", "size"), ("B", "braid"), ("o", "open"), ("w", "save"),
            ("Tab", "both"), ("?", "keys"), ("q", "quit"),
        ],
    }
}
