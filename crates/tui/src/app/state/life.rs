//! What the Life pane knows.

use automata_core::{Analysis, Bounds};
use ratatui::layout::{Position, Rect};

use super::{SaveRecord, Speed};
use crate::app::work::life::{Cell, Snapshot, Soup};
use crate::{Camera, Zoom};

/// A glider leaves the 64-bit plane in a few such frames.
const FASTEST: i8 = 64;

pub(crate) struct LifePane {
    pub(crate) snapshot: Snapshot,
    pub(crate) seed: u64,
    pub(crate) soup: Soup,
    pub(crate) area: Rect,
    pub(crate) camera: Camera,
    pub(crate) is_following: bool,
    pub(crate) is_running: bool,
    pub(crate) speed: Speed,
    pub(crate) tool: Option<LifeTool>,
    /// Where the tool is.
    pub(crate) cursor: Cell,
    /// The view in which the last tool was put down. While it lasts, the next starts at the cursor.
    pub(crate) view_of_cursor: Option<Camera>,
    /// The state to draw in.
    pub(crate) pen: u8,
    /// Where the mouse is, until it leaves the pane.
    pub(crate) pointer: Option<Position>,
    pub(crate) gesture: Option<Gesture>,
    /// Absent until the user chooses.
    pub(crate) wants_grid_lines: Option<bool>,
    /// Generations that were shown, each with its population.
    pub(crate) populations: Vec<(u128, u128)>,
    pub(crate) jobs_in_hand: usize,
    pub(crate) is_going_back: bool,
    /// How much of a long job is done.
    pub(crate) progress: Option<f64>,
    pub(crate) saved: SaveRecord,
    pub(crate) period_search: PeriodSearch,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LifeTool {
    Draw,
    Select(Selection),
    /// Drops copies of a floating pattern.
    Place,
    /// Drops lifted cells, once.
    Move,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Selection {
    /// Commands take the object at the cursor.
    Nothing,
    /// From this corner to the cursor.
    Stretching(Cell),
    Fixed(Bounds),
}

/// What is being done with a mouse button down, or with Shift held.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gesture {
    Pan {
        from: Position,
        camera: Camera,
    },
    /// The left button, or Shift, works the tool.
    Stroke,
}

#[derive(Default)]
pub(crate) struct PeriodSearch {
    /// The revision and the generation that were last looked ahead from.
    pub(crate) asked: (u64, u128),
    pub(crate) is_awaited: bool,
    pub(crate) frames_since: u32,
    pub(crate) fate: Option<Analysis>,
}

impl LifePane {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            snapshot: Snapshot::default(),
            seed,
            soup: Soup::default(),
            area: Rect::ZERO,
            camera: Camera::new(0, 0, Zoom::HALF_BLOCK),
            is_following: false,
            is_running: true,
            speed: Speed::new(0, FASTEST),
            tool: None,
            cursor: (0, 0),
            view_of_cursor: None,
            pen: 1,
            pointer: None,
            gesture: None,
            wants_grid_lines: None,
            populations: Vec::new(),
            jobs_in_hand: 0,
            is_going_back: false,
            progress: None,
            saved: SaveRecord::default(),
            period_search: PeriodSearch::default(),
        }
    }

    pub(crate) fn has_unsaved_drawing(&self) -> bool {
        self.saved.lacks(self.snapshot.provenance.revision)
    }

    pub(crate) fn is_floating(&self) -> bool {
        matches!(self.tool, Some(LifeTool::Place | LifeTool::Move))
    }

    pub(crate) fn selection(&self) -> Option<Bounds> {
        match self.tool? {
            LifeTool::Select(Selection::Stretching(corner)) => {
                Some(Bounds::between(corner, self.cursor))
            }
            LifeTool::Select(Selection::Fixed(bounds)) => Some(bounds),
            _ => None,
        }
    }

    pub(crate) fn cell_under_pointer(&self) -> Option<Cell> {
        self.camera.cell_at(self.area, self.pointer?)
    }

    /// Unasked, they show on the biggest cells, and on the next biggest while a tool is in use.
    pub(crate) fn shows_grid_lines(&self) -> bool {
        self.wants_grid_lines.unwrap_or(self.camera.zoom() == Zoom::BIG || self.tool.is_some())
    }

    /// A state of the present rule, with its name if it has one.
    pub(crate) fn state_label(&self, state: u8) -> String {
        let name = self.snapshot.pattern.rule().state_name(state);
        name.map_or(state.to_string(), |name| format!("{state} {name}"))
    }

    /// What the pattern has settled into, once it has.
    pub(crate) fn fate(&self) -> Option<Analysis> {
        let has_come =
            |fate: &Analysis| fate.settles_at() <= Some(self.snapshot.pattern.generation());
        let is_current = self.period_search.asked.0 == self.snapshot.provenance.revision.number;
        self.period_search.fate.filter(|fate| is_current && has_come(fate))
    }
}
