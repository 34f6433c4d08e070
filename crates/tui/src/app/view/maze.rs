//! The maze pane.

use maze_core::{MazeLike, Outcome};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Widget};

use super::{Captions, draw_at_right, draw_row, speed};
use crate::app::state::layout::PaneAreas;
use crate::app::state::{MazePane, MazeTool};
use crate::app::text::{clipped, count};
use crate::app::work::maze::{End, Lane, Pen};
use crate::{MazeView, Role, Theme};

pub(super) fn draw(pane: &MazePane, areas: PaneAreas, buffer: &mut Buffer) -> Captions {
    let (snapshot, theme) = (&pane.snapshot, &pane.theme);
    for (at, area) in pane.lane_areas().into_iter().enumerate() {
        lane_view(pane, at).render(area, buffer);
        if snapshot.lanes.len() > 1 && !area.is_empty() {
            let above = Rect { y: area.y - 1, height: 1, ..area };
            heading(&snapshot.lanes[at], &snapshot.lanes, area.width, theme)
                .centered()
                .render(above, buffer);
            // A mere gap would pass for a passage, where the lanes scroll.
            if area.x > areas.grid.x {
                let beside = Rect { x: area.x - 1, width: 1, ..above.union(area) };
                Block::new()
                    .borders(Borders::LEFT)
                    .border_style(theme.style(Role::Muted))
                    .render(beside, buffer);
            }
        }
    }

    let figure = |label, number: u64| theme.figure(label, count(number, usize::MAX)).to_vec();
    let most_moves = snapshot.lanes.iter().map(|lane| lane.moves).max().unwrap_or(0);
    let (progress, actor, result) = match (&snapshot.carving, &snapshot.lanes[..]) {
        (Some(carving), _) => (figure("walls", carving.walls), "carving".to_owned(), String::new()),
        (_, [lane]) => (figure(unit(lane), lane.moves), name(lane).to_owned(), result(lane)),
        (_, lanes) => {
            (figure("steps", most_moves), format!("a race of {}", lanes.len()), winner(lanes))
        }
    };
    let rest = draw_row(progress, areas.status, 0, buffer);
    draw_at_right(&actor, rest, theme, buffer);
    let rest =
        draw_row(theme.figure("size", snapshot.maze.size()).to_vec(), areas.status, 1, buffer);
    if let Some(recipe) = &snapshot.provenance.recipe {
        draw_at_right(recipe.algorithm().name(), rest, theme, buffer);
    }

    let bottom_left = match pane.tool.map(|(tool, cell)| (tool, snapshot.maze.position(cell))) {
        Some((MazeTool::MoveEnd(End::Start), at)) => format!("start at {at}?"),
        Some((MazeTool::MoveEnd(End::Goal), at)) => format!("goal at {at}?"),
        Some((MazeTool::Walls(Some(Pen::Carve)), at)) => format!("carving at {at}"),
        Some((MazeTool::Walls(Some(Pen::Build)), at)) => format!("building at {at}"),
        Some((MazeTool::Walls(_), at)) => format!("walls at {at}"),
        None => result,
    };
    let is_at_rest = pane.is_running && !snapshot.is_under_way();
    let farthest =
        snapshot.heat.as_ref().map(|heat| format!("farthest {}", count(heat.max() as u64, 20)));
    Captions {
        title: snapshot.provenance.title.clone(),
        is_unsaved: pane.has_unsaved_drawing(),
        top_right: if is_at_rest { String::new() } else { speed(pane.speed, pane.is_running) },
        bottom_left,
        bottom_right: farthest.unwrap_or_default(),
    }
}

pub(crate) fn lane_view(pane: &MazePane, lane: usize) -> MazeView<'_, usize> {
    let (snapshot, focus) = (&pane.snapshot, pane.foci.get(lane).copied());
    let (lane, carving) = (snapshot.lanes.get(lane), snapshot.carving.as_ref());
    let found = lane.and_then(|lane| Some(lane.finish.as_ref()?.route()));
    let route = found.or(carving.map(|carving| &*carving.walk)).unwrap_or_default();
    let head = carving.and_then(|carving| carving.head);

    let mut view = MazeView::new(&*snapshot.maze).with_theme(pane.theme).with_route(route);
    view = pane.scale.map_or(view, |scale| view.with_scale(scale));
    view = focus.map_or(view, |cell| view.with_focus(cell));
    view = pane.tool.map_or(view, |(_, cell)| view.with_cursor(cell));
    view = head.map_or(view, |(cell, heading)| view.with_walker(cell, heading));
    view = lane.map_or(view, |lane| view.with_trail(&lane.trail));
    snapshot.heat.as_deref().map_or(view, |heat| view.with_heat_map(heat))
}

fn name(lane: &Lane) -> &'static str {
    lane.solver.map_or("you", |solver| solver.name())
}

fn unit(lane: &Lane) -> &'static str {
    if lane.walks { "moves" } else { "cells" }
}

fn result(lane: &Lane) -> String {
    let Some(finish) = &lane.finish else { return String::new() };
    match (finish.length().map(|moves| count(moves as u64, 20)), finish.outcome()) {
        (Some(moves), _) if lane.solver.is_none() => format!("arrived; the shortest is {moves}"),
        (Some(moves), _) => format!("reached, route {moves}"),
        (None, Outcome::Looped) => "looped".to_owned(),
        (None, _) => "no path".to_owned(),
    }
}

/// From 1, among those that have arrived.
fn rank(lane: &Lane, lanes: &[Lane]) -> Option<usize> {
    let has_arrived =
        |lane: &Lane| lane.finish.as_ref().is_some_and(|finish| finish.length().is_some());
    let ahead = lanes.iter().filter(|rival| has_arrived(rival) && rival.moves < lane.moves);
    has_arrived(lane).then(|| ahead.count() + 1)
}

fn winner(lanes: &[Lane]) -> String {
    let first: Vec<_> =
        lanes.iter().filter(|lane| rank(lane, lanes) == Some(1)).map(name).collect();
    if first.is_empty() { String::new() } else { format!("first: {}", first.join(", ")) }
}

/// What does not fit is left out whole, as a figure that is cut short would be another figure.
fn heading(lane: &Lane, lanes: &[Lane], width: u16, theme: &Theme) -> Line<'static> {
    let length = lane.finish.as_ref().and_then(|finish| finish.length());
    let endings = match rank(lane, lanes).zip(length) {
        Some((rank, length)) => vec![format!(" #{rank}"), format!(" route {length}")],
        None => lane.finish.iter().map(|_| format!(" {}", result(lane))).collect(),
    };
    let mut line = Line::from(vec![
        theme.bold(Role::Accent, clipped(name(lane), width)),
        theme.bold(Role::Text, format!(" {}", count(lane.moves, 20))),
    ]);
    line.extend(endings.into_iter().map(|ending| theme.span(Role::Route, ending)));
    while line.width() > width.into() {
        line.spans.pop();
    }
    line
}
