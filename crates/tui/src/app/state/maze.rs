//! What the maze pane knows.

use maze_core::{Algorithm, Solver};
use ratatui::layout::{Position, Rect};

use super::{SaveRecord, Speed, layout};
use crate::app::work::maze::{End, Pen, Preset, Snapshot};
use crate::{Scale, Theme};

pub(crate) struct MazePane {
    pub(crate) snapshot: Snapshot,
    pub(crate) algorithm: Algorithm,
    pub(crate) preset: Preset,
    pub(crate) seed: u64,
    /// Without one, a new maze fills its pane.
    pub(crate) size: Option<(usize, usize)>,
    /// Whether the maze was made to fit the lanes of the race that is on.
    pub(crate) is_made_for_race: bool,
    pub(crate) saved: SaveRecord,
    pub(crate) solver: Solver,
    pub(crate) racers: Vec<Solver>,
    pub(crate) mode: MazeMode,
    /// With the cell that it is on.
    pub(crate) tool: Option<(MazeTool, usize)>,
    /// Whether the next wall belongs to the same undo as the last.
    pub(crate) is_in_stroke: bool,
    pub(crate) shows_heat: bool,
    pub(crate) area: Rect,
    pub(crate) theme: Theme,
    pub(crate) scale: Option<Scale>,
    /// The cell that each lane has scrolled to.
    pub(crate) foci: Vec<usize>,
    pub(crate) is_following: bool,
    pub(crate) drag: Option<Drag>,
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

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MazeTool {
    MoveEnd(End),
    /// With the pen that is down, if any.
    Walls(Option<Pen>),
}

/// What is being done with a mouse button down.
#[derive(Clone, Copy)]
pub(crate) enum Drag {
    Pan { from: Position, focus: usize },
    Walls(Pen),
}

impl MazePane {
    /// A million moves a frame is more than a frame has time for.
    pub(crate) const FASTEST: i8 = 20;

    pub(super) fn new(seed: u64) -> Self {
        Self {
            snapshot: Snapshot::default(),
            algorithm: Algorithm::SideWinder,
            preset: Preset::SQUARES,
            seed,
            size: None,
            is_made_for_race: false,
            saved: SaveRecord::default(),
            solver: Solver::RightHand,
            racers: vec![Solver::Bfs, Solver::AStar, Solver::RightHand, Solver::Tremaux],
            mode: MazeMode::Watch,
            tool: None,
            is_in_stroke: false,
            shows_heat: false,
            area: Rect::ZERO,
            theme: Theme::new(),
            scale: None,
            foci: Vec::new(),
            is_following: true,
            drag: None,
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

    pub(crate) fn has_unsaved_drawing(&self) -> bool {
        self.saved.lacks(self.snapshot.provenance.revision)
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.is_running
            && (self.is_touring || self.jobs_in_hand > 0 || self.snapshot.is_under_way())
    }

    pub(crate) fn lane_areas(&self) -> Vec<Rect> {
        layout::lanes(self.area, self.snapshot.lanes.len())
    }
}
