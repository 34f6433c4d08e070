//! What the maze pane knows.

use maze_core::{Algorithm, Position, Solver};
use ratatui::layout::{self as screen, Rect};

use super::{Speed, layout};
use crate::app::work::maze::{End, Snapshot};
use crate::{MazeView, Scale, Theme};

pub(crate) struct MazePane {
    pub(crate) snapshot: Snapshot,
    pub(crate) algorithm: Algorithm,
    pub(crate) seed: u64,
    /// Without one, a new maze fills its pane.
    pub(crate) size: Option<(usize, usize)>,
    /// The name of the file that the maze came from.
    pub(crate) title: Option<String>,
    /// As it was last opened or saved.
    pub(crate) file_name: Option<String>,
    /// Whether the maze is just as the generator and the seed made it.
    pub(crate) is_pristine: bool,
    pub(crate) solver: Solver,
    pub(crate) racers: Vec<Solver>,
    pub(crate) mode: MazeMode,
    /// The end that is being moved, and the cursor.
    pub(crate) placing: Option<(End, Position)>,
    pub(crate) shows_heat: bool,
    pub(crate) area: Rect,
    pub(crate) theme: Theme,
    pub(crate) scale: Option<Scale>,
    /// The cell that each lane has scrolled to.
    pub(crate) foci: Vec<Position>,
    pub(crate) is_following: bool,
    /// Where a drag began, and the focus then.
    pub(crate) grip: Option<(screen::Position, Position)>,
    pub(crate) is_running: bool,
    pub(crate) is_hurrying: bool,
    pub(crate) speed: Speed,
    /// Until it is, the speed suits itself to the size of the maze.
    pub(crate) is_speed_chosen: bool,
    /// Until the user takes a hand, one maze follows another.
    pub(crate) is_touring: bool,
    pub(crate) frames: u32,
    pub(crate) frames_at_rest: u32,
    pub(crate) jobs_in_hand: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MazeMode {
    Watch,
    Race,
    Play,
}

impl MazePane {
    pub(crate) const FASTEST: i8 = 20;

    pub(super) fn new(seed: u64) -> Self {
        Self {
            snapshot: Snapshot::default(),
            algorithm: Algorithm::SideWinder,
            seed,
            size: None,
            title: None,
            file_name: None,
            is_pristine: true,
            solver: Solver::RightHand,
            racers: vec![Solver::Bfs, Solver::AStar, Solver::RightHand, Solver::Tremaux],
            mode: MazeMode::Watch,
            placing: None,
            shows_heat: false,
            area: Rect::ZERO,
            theme: Theme::new(),
            scale: None,
            foci: Vec::new(),
            is_following: true,
            grip: None,
            is_running: true,
            is_hurrying: false,
            speed: Speed::new(0, Self::FASTEST),
            is_speed_chosen: false,
            is_touring: true,
            frames: 0,
            frames_at_rest: 0,
            jobs_in_hand: 0,
        }
    }

    pub(crate) fn lane_areas(&self) -> Vec<Rect> {
        layout::lanes(self.area, self.snapshot.lanes.len())
    }

    /// The widget for one lane.
    pub(crate) fn view(&self, lane: usize) -> MazeView<'_> {
        let mut view = MazeView::new(&self.snapshot.maze).with_theme(self.theme);
        if let Some(scale) = self.scale {
            view = view.with_scale(scale);
        }
        if let Some(&focus) = self.foci.get(lane) {
            view = view.with_focus(focus);
        }
        if let Some(carving) = &self.snapshot.carving {
            view = view.with_route(&carving.walk);
            if let Some((cell, heading)) = carving.head {
                view = view.with_walker(cell, heading);
            }
        }
        if let Some(lane) = self.snapshot.lanes.get(lane) {
            let route = lane.solution.as_ref().map_or(&[][..], |solution| solution.route());
            view = view.with_trail(&lane.trail).with_route(route);
        }
        if let Some(distances) = &self.snapshot.heat {
            view = view.with_heat_map(distances);
        }
        if let Some((_, cursor)) = self.placing {
            view = view.with_cursor(cursor);
        }
        view
    }
}
