//! The maze pane.

use maze_core::Outcome;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Captions, draw_at_right, draw_row, speed};
use crate::app::state::MazePane;
use crate::app::state::layout::PaneAreas;
use crate::app::text::count;
use crate::app::work::maze::{End, Lane};
use crate::{Role, Theme};

pub(super) fn draw(pane: &MazePane, areas: PaneAreas, buffer: &mut Buffer) -> Captions {
    let (snapshot, theme) = (&pane.snapshot, &pane.theme);
    for (at, area) in pane.lane_areas().into_iter().enumerate() {
        pane.view(at).render(area, buffer);
        if snapshot.lanes.len() > 1 && !area.is_empty() {
            let above = Rect { y: area.y - 1, height: 1, ..area };
            heading(&snapshot.lanes[at], &snapshot.lanes, theme).centered().render(above, buffer);
        }
    }

    let figure = |label, number: u64| theme.figure(label, count(number, usize::MAX)).to_vec();
    let most_moves = snapshot.lanes.iter().map(|lane| lane.moves).max().unwrap_or(0);
    let (progress, actor, result) = match (&snapshot.carving, &snapshot.lanes[..]) {
        (Some(carving), _) => (figure("walls", carving.edits), "carving".to_owned(), String::new()),
        (_, [lane]) => (figure(unit(lane), lane.moves), name(lane).to_owned(), result(lane)),
        (_, lanes) => {
            (figure("steps", most_moves), format!("a race of {}", lanes.len()), winner(lanes))
        }
    };
    let rest = draw_row(progress, areas.status, 0, buffer);
    draw_at_right(&actor, rest, theme, buffer);
    let size = format!("{}×{}", snapshot.maze.width(), snapshot.maze.height());
    let rest = draw_row(theme.figure("size", size).to_vec(), areas.status, 1, buffer);
    if pane.title.is_none() {
        draw_at_right(pane.algorithm.name(), rest, theme, buffer);
    }

    let bottom_left = match pane.placing {
        Some((End::Start, cell)) => format!("start at {cell}?"),
        Some((End::Goal, cell)) => format!("goal at {cell}?"),
        None => result,
    };
    let is_at_rest = pane.is_running && !snapshot.is_under_way();
    let farthest =
        snapshot.heat.as_ref().map(|heat| format!("farthest {}", count(heat.max() as u64, 20)));
    Captions {
        title: pane.title.clone().unwrap_or_else(|| format!("seed {}", pane.seed)),
        top_right: if is_at_rest { String::new() } else { speed(pane.speed, pane.is_running) },
        bottom_left,
        bottom_right: farthest.unwrap_or_default(),
    }
}

fn name(lane: &Lane) -> &'static str {
    lane.solver.map_or("you", |solver| solver.name())
}

fn unit(lane: &Lane) -> &'static str {
    if lane.walks { "moves" } else { "cells" }
}

fn result(lane: &Lane) -> String {
    let Some(solution) = &lane.solution else { return String::new() };
    match (solution.length().map(|moves| count(moves as u64, 20)), solution.outcome()) {
        (Some(moves), _) if lane.solver.is_none() => format!("arrived; the shortest is {moves}"),
        (Some(moves), _) => format!("reached, route {moves}"),
        (None, Outcome::Looped) => "looped".to_owned(),
        (None, _) => "no path".to_owned(),
    }
}

/// From 1, among those that have arrived.
fn place(lane: &Lane, lanes: &[Lane]) -> Option<usize> {
    let has_arrived =
        |lane: &Lane| lane.solution.as_ref().is_some_and(|found| found.length().is_some());
    let ahead = lanes.iter().filter(|rival| has_arrived(rival) && rival.moves < lane.moves);
    has_arrived(lane).then(|| ahead.count() + 1)
}

fn winner(lanes: &[Lane]) -> String {
    let first: Vec<_> =
        lanes.iter().filter(|lane| place(lane, lanes) == Some(1)).map(name).collect();
    if first.is_empty() { String::new() } else { format!("first: {}", first.join(", ")) }
}

fn heading(lane: &Lane, lanes: &[Lane], theme: &Theme) -> Line<'static> {
    let length = lane.solution.as_ref().and_then(|solution| solution.length());
    let ending = match place(lane, lanes).zip(length) {
        Some((place, length)) => format!("#{place} route {length}"),
        None => result(lane),
    };
    let spans: [Span; 3] = [
        theme.bold(Role::Accent, name(lane)),
        theme.bold(Role::Text, format!(" {}", count(lane.moves, 20))),
        theme.span(Role::Route, format!(" {ending}").trim_end()),
    ];
    spans.into_iter().collect()
}
