//! All that the explorer knows, and how its screen is divided.

pub(super) mod dialog;
mod edges;
pub(super) mod layout;
mod life;
mod maze;
mod speed;

use ratatui::layout::Rect;

pub(super) use edges::Edges;
pub(super) use life::{Gesture, LifePane};
pub(super) use maze::{MazeMode, MazePane};
pub(super) use speed::Speed;

use self::dialog::Dialog;
use super::event::Effect;
use super::input::Key;
use super::work::Notice;
use super::work::files::Document;
use crate::Theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pane {
    Life,
    Maze,
}

pub(super) struct State {
    pub(super) life: LifePane,
    pub(super) maze: MazePane,
    pub(super) outbox: Outbox,
    pub(super) area: Rect,
    pub(super) theme: Theme,
    /// The pane that has the whole screen, if one has.
    pub(super) alone: Option<Pane>,
    /// The pane that takes the arrows, the zoom and saving.
    pub(super) focus: Pane,
    /// Until the first event, which gives the size of the screen: the file to open on, if any.
    pub(super) opening: Option<Option<Document>>,
    pub(super) last_key: Option<Key>,
    pub(super) saves_in_hand: usize,
    /// Whether to quit as soon as they are done.
    pub(super) is_leaving: bool,
}

/// What both panes can reach.
#[derive(Default)]
pub(super) struct Outbox {
    pub(super) effects: Vec<Effect>,
    pub(super) notice: Option<Notice>,
    pub(super) dialog: Option<Dialog>,
}

impl Outbox {
    pub(super) fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Info(text.into()));
    }
}

impl State {
    pub(super) fn new(seed: u64, theme: Theme, document: Option<Document>) -> Self {
        Self {
            life: LifePane::new(seed),
            maze: MazePane::new(seed),
            outbox: Outbox::default(),
            area: Rect::ZERO,
            theme,
            alone: None,
            focus: Pane::Life,
            opening: Some(document),
            last_key: None,
            saves_in_hand: 0,
            is_leaving: false,
        }
    }

    pub(super) fn file_name(&mut self, pane: Pane) -> &mut Option<String> {
        match pane {
            Pane::Life => &mut self.life.file_name,
            Pane::Maze => &mut self.maze.file_name,
        }
    }

    pub(super) fn shows(&self, pane: Pane) -> bool {
        self.alone.is_none_or(|alone| alone == pane)
    }
}
