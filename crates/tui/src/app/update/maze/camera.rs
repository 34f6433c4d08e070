//! Scrolling and zooming in the maze pane.

use maze_core::{MazeLike, Point};

use crate::Scale;
use crate::app::state::MazePane;
use crate::app::view::lane_view;
use crate::app::work::maze::End;

/// A search hops about, so the view goes after it only this often.
const FRAMES_BETWEEN_HOPS: u32 = 32;

impl MazePane {
    pub(super) fn cells_in_view(&self) -> (usize, usize) {
        lane_view(self, 0).cells_in_view(self.lane_areas()[0])
    }

    pub(super) fn focus(&self) -> usize {
        self.foci.first().copied().unwrap_or(self.snapshot.maze.end(End::Start))
    }

    /// From large cells to small ones, and on to the whole maze.
    pub(super) fn zoom(&mut self, is_inwards: bool) {
        self.scale = Some(match (self.scale, is_inwards) {
            (Some(Scale::Fit), true) | (None | Some(Scale::Large), false) => Scale::Small,
            (_, true) => Scale::Large,
            (_, false) => Scale::Fit,
        });
    }

    /// By so many cells, but no further than shows anything new.
    pub(super) fn pan(&mut self, from: usize, (dx, dy): Point) {
        let (maze, (across, down)) = (&self.snapshot.maze, self.cells_in_view());
        let shifted = |at: f64, by: f64, in_view: usize, last: f64| {
            let margin = (in_view / 2).saturating_sub(1) as f64;
            let within = |at: f64| at.max(margin).min(last - margin);
            within(within(at) + by)
        };
        let ((x, y), last) = (maze.centre(from.min(maze.cell_count() - 1)), maze.far_corner());
        self.foci.fill(
            maze.cell_nearest((shifted(x, dx, across, last.0), shifted(y, dy, down, last.1))),
        );
        self.is_following = false;
    }

    /// Keeps the cursor, or each lane's walker, in the middle half of its view.
    pub(super) fn scroll(&mut self) {
        let ((across, down), snapshot) = (self.cells_in_view(), &self.snapshot);
        self.foci.resize(snapshot.lanes.len().max(1), self.focus());
        let may_hop = self.frames.is_multiple_of(FRAMES_BETWEEN_HOPS) || !self.is_running;
        for (at, focus) in self.foci.iter_mut().enumerate() {
            let head = match (snapshot.lanes.get(at), &snapshot.carving) {
                (Some(lane), _) => {
                    (lane.walks || lane.finish.is_some() || may_hop).then_some(lane.head())
                }
                (None, Some(carving)) => carving.head.filter(|_| may_hop).map(|(cell, _)| cell),
                (None, None) => None,
            };
            let cursor = self.tool.map(|(_, cursor)| cursor);
            let Some(cell) = cursor.or(head.filter(|_| self.is_following)) else { continue };
            let near = |now: f64, at: f64, in_view: usize| {
                let slack = (in_view / 4) as f64;
                now.clamp(at - slack, at + slack)
            };
            let (now, at) = (snapshot.maze.centre(*focus), snapshot.maze.centre(cell));
            let wanted = (near(now.0, at.0, across), near(now.1, at.1, down));
            if wanted != now {
                *focus = snapshot.maze.cell_nearest(wanted);
            }
        }
    }
}
