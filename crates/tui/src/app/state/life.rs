//! What the Life pane knows.

use std::collections::{BTreeSet, VecDeque};

use automata_core::Analysis;
use ratatui::layout::{Position, Rect};

use super::Speed;
use crate::app::work::life::Snapshot;
use crate::{Camera, Zoom};

/// A glider leaves the 64-bit plane in a few such frames.
const FASTEST: i8 = 64;

pub(crate) struct LifePane {
    pub(crate) snapshot: Snapshot,
    pub(crate) seed: u64,
    pub(crate) area: Rect,
    pub(crate) camera: Camera,
    pub(crate) is_following: bool,
    pub(crate) is_running: bool,
    pub(crate) speed: Speed,
    /// Present while drawing.
    pub(crate) cursor: Option<(i64, i64)>,
    pub(crate) gesture: Option<Gesture>,
    /// The generations that were shown, each with its population.
    pub(crate) history: VecDeque<(u128, u128)>,
    pub(crate) jobs_in_hand: usize,
    pub(crate) is_going_back: bool,
    /// How much of a long step is done.
    pub(crate) progress: Option<f64>,
    /// Whether a stroke has been sent that the snapshot may not have yet.
    pub(crate) has_wet_paint: bool,
    pub(crate) saved_revisions: BTreeSet<u64>,
    /// As it was last opened or saved.
    pub(crate) file_name: Option<String>,
    pub(crate) forecast: PeriodSearch,
}

/// What is being done with a mouse button down, or with Shift held.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gesture {
    Pan { from: Position, camera: Camera },
    Stroke,
}

/// The search for the period.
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
            area: Rect::ZERO,
            camera: Camera::new(0, 0, Zoom::HALF_BLOCK),
            is_following: false,
            is_running: true,
            speed: Speed::new(0, FASTEST),
            cursor: None,
            gesture: None,
            history: VecDeque::new(),
            jobs_in_hand: 0,
            is_going_back: false,
            progress: None,
            has_wet_paint: false,
            saved_revisions: BTreeSet::new(),
            file_name: None,
            forecast: PeriodSearch::default(),
        }
    }

    pub(crate) fn has_unsaved_drawing(&self) -> bool {
        let provenance = &self.snapshot.provenance;
        self.has_wet_paint
            || (provenance.is_drawn && !self.saved_revisions.contains(&provenance.revision))
    }

    pub(crate) fn has_replaced_unsaved_drawing(&self) -> bool {
        self.snapshot
            .replaced_drawings
            .iter()
            .any(|drawing| !self.saved_revisions.contains(drawing))
    }

    /// What the pattern has settled into, once it has.
    pub(crate) fn fate(&self) -> Option<Analysis> {
        let has_come =
            |fate: &Analysis| fate.settles_at() <= Some(self.snapshot.pattern.generation());
        let is_current = self.forecast.asked.0 == self.snapshot.provenance.revision;
        self.forecast.fate.filter(|fate| is_current && has_come(fate))
    }
}
