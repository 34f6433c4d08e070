//! All that the explorer knows, and how its screen is divided.

mod browser;
mod dialog;
mod edges;
mod finds;
pub(super) mod layout;
mod life;
mod line;
mod maze;
mod prompt;
mod question;
mod saving;
mod speed;

use std::path::PathBuf;

use ratatui::layout::Rect;

pub(super) use browser::{Bookmark, Browser};
pub(super) use dialog::Dialog;
pub(super) use edges::Edges;
pub(super) use finds::FindList;
pub(super) use life::{Gesture, LifePane, LifeTool, Selection};
pub(super) use line::{MAX_TYPED, TypedLine};
pub(super) use maze::{Drag, MazeMode, MazePane, MazeTool};
pub(super) use prompt::{Choice, Prompt};
pub(super) use question::{CLIPBOARD, Question};
pub(super) use saving::SaveRecord;
pub(super) use speed::Speed;

use super::event::Effect;
use super::input::Key;
use super::keys::Mode;
use super::work::Notice;
use super::work::files::Document;
use crate::Theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pane {
    Life,
    Maze,
}

/// What the explorer begins with.
pub(super) enum Opening {
    Both,
    /// With its file, unless that is standard input.
    Document(Document, Option<PathBuf>),
    Folder(PathBuf),
}

pub(super) struct State {
    pub(super) life: LifePane,
    pub(super) maze: MazePane,
    pub(super) outbox: Outbox,
    pub(super) files: Files,
    pub(super) area: Rect,
    pub(super) theme: Theme,
    /// The pane that has the whole screen, if one has.
    pub(super) alone: Option<Pane>,
    /// The pane that takes the arrows, the zoom, undoing and saving.
    pub(super) focus: Pane,
    /// Until the first event, which gives the size of the screen.
    pub(super) opening: Option<Opening>,
    pub(super) last_key: Option<Key>,
    /// Whether to quit as soon as the saves in hand are done.
    pub(super) is_leaving: bool,
}

/// What is being opened or saved, and what last was.
#[derive(Default)]
pub(super) struct Files {
    pub(super) bookmark: Bookmark,
    /// The browser whose choice is being opened, which comes back if that fails.
    pub(super) closed_browser: Option<Box<Browser>>,
    /// The census that is open, which takes the place of the folder until the user leaves it.
    pub(super) finds: Option<Box<FindList>>,
    /// What the next file comes after.
    pub(super) last_opened: Option<PathBuf>,
    /// While a next file is being opened: how many further on the user has asked for since.
    pub(super) places_on: Option<isize>,
    /// A save that waits for the pane's last change: its name, and whether then to quit.
    pub(super) waiting_save: Option<(Pane, String, bool)>,
    pub(super) saves_in_hand: usize,
    /// Earlier runs' unsaved work that has yet to be offered, oldest first.
    pub(super) left_behind: Vec<PathBuf>,
}

/// What a pane can ask for: work, a line for the user, or a dialog.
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

    pub(super) fn prompt(&mut self, prompt: Prompt) {
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    pub(super) fn ask(&mut self, question: Question, current: &str) {
        self.prompt(Prompt::new(question, current));
    }

    /// Brings a prompt back, or else an answer that is typed again would be taken as keys.
    pub(super) fn ask_again(&mut self, question: Question, answer: &str, cause: String) {
        if self.dialog.is_some() {
            return self.notice = Some(Notice::Error(cause));
        }
        self.notice = None;
        self.prompt(Prompt { error: Some(cause), ..Prompt::filled(question, answer) });
    }
}

impl State {
    pub(super) fn new(seed: u64, theme: Theme, opening: Opening) -> Self {
        Self {
            life: LifePane::new(seed),
            maze: MazePane::new(seed),
            outbox: Outbox::default(),
            files: Files::default(),
            area: Rect::ZERO,
            theme,
            alone: None,
            focus: Pane::Life,
            opening: Some(opening),
            last_key: None,
            is_leaving: false,
        }
    }

    pub(super) fn saved(&mut self, pane: Pane) -> &mut SaveRecord {
        match pane {
            Pane::Life => &mut self.life.saved,
            Pane::Maze => &mut self.maze.saved,
        }
    }

    pub(super) fn shows(&self, pane: Pane) -> bool {
        self.alone.is_none_or(|alone| alone == pane)
    }

    /// That of the pane with the focus.
    pub(super) fn mode(&self) -> Option<Mode> {
        match (self.focus, self.maze.tool) {
            (Pane::Life, _) => self.life.tool.map(|tool| match tool {
                LifeTool::Draw => Mode::Drawing,
                LifeTool::Select(_) => Mode::Selecting,
                LifeTool::Place | LifeTool::Move => Mode::Floating,
            }),
            (Pane::Maze, Some((MazeTool::Walls(_), _))) => Some(Mode::EditingWalls),
            (Pane::Maze, tool) => {
                (tool.is_some() || self.maze.mode == MazeMode::Play).then_some(Mode::Walking)
            }
        }
    }

    /// Space runs or pauses all that is in view, as the pane with the focus needs.
    pub(super) fn should_space_run(&self) -> bool {
        let is_life_running = self.shows(Pane::Life) && self.life.is_running;
        match self.focus {
            Pane::Life => !is_life_running,
            Pane::Maze => !self.maze.is_running || !(self.maze.is_moving() || is_life_running),
        }
    }
}
