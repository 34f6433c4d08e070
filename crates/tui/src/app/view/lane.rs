//! The widget for one lane, on either kind of maze.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;

use crate::app::state::MazePane;
use crate::app::work::maze::{AnyMaze, Heat, Route, number_of, position_of};
use crate::{GraphMazeView, MazeView};

pub(crate) enum LaneView<'a> {
    Square(MazeView<'a>, &'a maze_core::Maze),
    Graph(GraphMazeView<'a>),
}

pub(crate) fn lane_view(pane: &MazePane, lane: usize) -> LaneView<'_> {
    let (snapshot, focus) = (&pane.snapshot, pane.foci.get(lane).copied());
    let (lane, carving) = (snapshot.lanes.get(lane), snapshot.carving.as_ref());
    let found = lane.and_then(|lane| lane.finish.as_ref()).map(|finish| &finish.route);
    let route = found.or(carving.and_then(|carving| carving.walk.as_ref()));
    let (head, cursor) =
        (carving.and_then(|carving| carving.head), pane.tool.map(|(_, cell)| cell));
    match &snapshot.maze {
        AnyMaze::Square(maze) => {
            let at = |cell| position_of(maze, cell);
            let mut view = MazeView::new(maze).with_theme(pane.theme);
            view = pane.scale.map_or(view, |scale| view.with_scale(scale));
            view = focus.map_or(view, |cell| view.with_focus(at(cell)));
            view = cursor.map_or(view, |cell| view.with_cursor(at(cell)));
            view = head.map_or(view, |(cell, heading)| view.with_walker(at(cell), heading));
            view = lane.map_or(view, |lane| view.with_trail(&lane.square_trail));
            if let Some(Route::Square(route)) = route {
                view = view.with_route(route);
            }
            if let Some(Heat::Square(distances)) = snapshot.heat.as_deref() {
                view = view.with_heat_map(distances);
            }
            LaneView::Square(view, maze)
        }
        AnyMaze::Graph(maze) => {
            let mut view = GraphMazeView::new(maze).with_theme(pane.theme);
            view = pane.scale.map_or(view, |scale| view.with_scale(scale));
            view = focus.map_or(view, |cell| view.with_focus(cell));
            view = cursor.map_or(view, |cell| view.with_cursor(cell));
            view = head.map_or(view, |(cell, _)| view.with_walker(cell));
            view = lane.map_or(view, |lane| view.with_trail(&lane.graph_trail));
            if let Some(Route::Graph(route)) = route {
                view = view.with_route(route);
            }
            if let Some(Heat::Graph(distances)) = snapshot.heat.as_deref() {
                view = view.with_heat_map(distances);
            }
            LaneView::Graph(view)
        }
    }
}

impl LaneView<'_> {
    pub(crate) fn cell_at(&self, area: Rect, place: Position) -> Option<usize> {
        match self {
            Self::Square(view, maze) => view.cell_at(area, place).map(|at| number_of(maze, at)),
            Self::Graph(view) => view.cell_at(area, place),
        }
    }

    pub(crate) fn cells_in_view(&self, area: Rect) -> (usize, usize) {
        match self {
            Self::Square(view, _) => view.cells_in_view(area),
            Self::Graph(view) => view.cells_in_view(area),
        }
    }

    pub(super) fn render(&self, area: Rect, buffer: &mut Buffer) {
        match self {
            Self::Square(view, _) => view.render(area, buffer),
            Self::Graph(view) => view.render(area, buffer),
        }
    }
}
