//! What each event does to the state.

mod answers;
mod browser;
mod dialog;
mod files;
mod finds;
mod life;
mod maze;
mod recovery;

use std::mem;

use maze_core::Direction;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use self::files::pane_of;
use super::event::{Effect, Event};
use super::input::{Key, Mouse};
use super::keys::{self, Action, LifeAction, Transport};
use super::state::{Dialog, MAX_TYPED, MazeMode, Opening, Pane, State};
use super::work::files::{Content, Document, Job, Purpose};
use super::work::life::Job as LifeJob;
use super::{Program, view};
use crate::Theme;

/// Enough for a few quick presses.
const MAX_QUEUED: usize = 4;
const SCREENS: [Option<Pane>; 3] = [None, Some(Pane::Life), Some(Pane::Maze)];
const THEMES: [(&str, Theme); 5] = [
    ("dark", Theme::dark()),
    ("light", Theme::light()),
    ("the terminal's own colours", Theme::new()),
    ("monochrome", Theme::monochrome()),
    ("ASCII", Theme::monochrome().with_ascii(true)),
];

impl Program for State {
    fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Key(key) => self.on_key(key),
            Event::Mouse(mouse, place) => self.on_mouse(mouse, place),
            Event::Paste(text) => self.on_paste(text),
            Event::Resize(size) => self.on_resize(size.into()),
            Event::Tick => self.on_tick(),
            Event::Life(report) => self.life.on_report(report, &mut self.outbox),
            Event::Progress(share) => self.life.progress = Some(share),
            Event::Period(report) => self.life.on_period(&report, &mut self.outbox),
            Event::Maze(report) => self.maze.on_report(report, &mut self.outbox),
            Event::Files(report) => self.on_files(report),
            Event::Preview(preview) => self.on_preview(preview),
            Event::LeftBehind(files) => {
                self.files.left_behind = files;
                self.offer_recovery();
            }
        }
        self.save_if_ready();
        mem::take(&mut self.outbox.effects)
    }

    fn view(&self, buffer: &mut Buffer) {
        view::draw(self, buffer);
    }

    fn is_moving(&self) -> bool {
        (self.shows(Pane::Life) && self.life.is_running)
            || (self.shows(Pane::Maze) && self.maze.is_moving())
    }

    fn unsaved(&self) -> Vec<Content> {
        self.unsaved_work()
    }
}

impl State {
    fn on_resize(&mut self, area: Rect) {
        self.area = area;
        self.arrange();
        let Some(opening) = self.opening.take() else {
            return self.maze.refit_tour(&mut self.outbox);
        };
        self.maze.begin(&mut self.outbox);
        if !matches!(&opening, Opening::Document(Document::Pattern(_), _)) {
            self.life.sow(&mut self.outbox);
        }
        match opening {
            Opening::Both => {}
            Opening::Document(document, file) => {
                self.alone = Some(pane_of(&document));
                self.open(document, file, Purpose::Replace);
            }
            Opening::Folder(folder) => {
                self.life.is_running = false;
                self.show(Some(Pane::Life));
                self.browse_folder(folder, Purpose::Replace);
            }
        }
    }

    /// Tells the panes where they are, and how they look.
    fn arrange(&mut self) {
        self.life.area = self.areas(Pane::Life).grid;
        (self.maze.area, self.maze.theme) = (self.areas(Pane::Maze).grid, self.theme);
    }

    /// Gives a pane the focus, and brings it into view.
    fn turn_to(&mut self, pane: Pane) {
        (self.focus, self.alone) = (pane, self.alone.and(Some(pane)));
        self.arrange();
    }

    fn on_tick(&mut self) {
        if self.shows(Pane::Life) {
            self.life.on_tick(&mut self.outbox);
        }
        if self.shows(Pane::Maze) {
            self.maze.on_tick(&mut self.outbox);
        }
    }

    fn on_key(&mut self, key: Key) {
        self.outbox.notice = None;
        let action = keys::action_of(key, self.mode());
        // The hand has left the mouse, unless this key asks about what it points at.
        self.life.pointer.take_if(|_| action != Some(Action::Life(LifeAction::Identify)));
        let is_for_the_terminal = matches!(action, Some(Action::Suspend | Action::Redraw));
        match self.outbox.dialog.take_if(|_| !is_for_the_terminal) {
            Some(dialog) => self.on_dialog_key(dialog, key),
            None => {
                let is_held = self.last_key.replace(key) == Some(key);
                if let Some(action) =
                    action.filter(|&action| !(is_held && self.is_behind_with(action)))
                {
                    self.act(action);
                }
            }
        }
    }

    /// Whether this would add to a queue of work. The workers drop late steps by themselves.
    fn is_behind_with(&self, action: Action) -> bool {
        let (life, maze) = (self.life.jobs_in_hand, self.maze.jobs_in_hand);
        let queued = match action {
            Action::Life(LifeAction::StepBack) => 0,
            Action::Life(_) | Action::Selection(_) => life,
            Action::Maze(_) => maze,
            Action::Travel(_) if self.focus == Pane::Life => life,
            Action::Travel(_) => maze,
            Action::Shown(Transport::Rewind | Transport::Reseed) => life.max(maze),
            _ => 0,
        };
        queued >= MAX_QUEUED
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Shown(transport) => self.transport(transport),
            Action::Save => self.ask_to_save(self.focus, false),
            Action::Travel(way) => match self.focus {
                Pane::Life => self.life.travel(way, &mut self.outbox),
                Pane::Maze => self.maze.travel(way, &mut self.outbox),
            },
            Action::Selection(action) => self.life.act_on_selection(action, &mut self.outbox),
            Action::Adjust(adjustment) => {
                self.life.send(LifeJob::Adjust(adjustment), &mut self.outbox)
            }
            Action::Go(heading) => self.maze.go(heading, &mut self.outbox),
            Action::Focused(steering) => match self.focus {
                Pane::Life => self.life.steer(steering, &mut self.outbox),
                Pane::Maze => self.maze.steer(steering, &mut self.outbox),
            },
            Action::Life(action) => {
                self.turn_to(Pane::Life);
                self.life.act(action, &mut self.outbox);
            }
            Action::Maze(action) => {
                if self.maze.needs_whole_screen(action) {
                    self.show(Some(Pane::Maze));
                }
                self.turn_to(Pane::Maze);
                self.maze.act(action, &mut self.outbox);
            }
            Action::NextScreen => self.turn_screens(1),
            Action::PreviousScreen => self.turn_screens(SCREENS.len() - 1),
            Action::Browse(purpose) => match self.files.finds.take() {
                Some(mut list) => {
                    list.purpose = purpose;
                    self.outbox.dialog = Some(Dialog::Finds(list));
                }
                None => self.browse(self.files.bookmark.clone(), purpose),
            },
            Action::OpenAfter(places) => self.open_after(places),
            Action::NextTheme => {
                let now = THEMES.iter().position(|(_, theme)| *theme == self.theme);
                let (name, theme) = THEMES[now.map_or(0, |now| (now + 1) % THEMES.len())];
                self.theme = theme;
                self.arrange();
                self.outbox.inform(format!("theme: {name}"));
            }
            Action::Help => {
                let page = match (self.focus, self.mode()) {
                    (Pane::Life, None) => 0,
                    (Pane::Maze, _) => 1,
                    (Pane::Life, Some(_)) => 2,
                };
                self.outbox.dialog = Some(Dialog::Help { page, scroll: 0 });
            }
            Action::Redraw => self.outbox.effects.push(Effect::Redraw),
            Action::Suspend => self.outbox.effects.push(Effect::Suspend),
            Action::Quit => self.leave(),
        }
    }

    fn transport(&mut self, transport: Transport) {
        // The bottom line offers these to a player as "start again" and "new maze".
        let is_the_players = matches!(transport, Transport::Rewind | Transport::Reseed)
            && (self.focus, self.maze.mode) == (Pane::Maze, MazeMode::Play);
        let (life, maze) = (self.shows(Pane::Life) && !is_the_players, self.shows(Pane::Maze));
        // One key must not start one pane and stop the other.
        let should_run = self.should_space_run();
        if life {
            self.life.transport(transport, should_run, &mut self.outbox);
        }
        if maze {
            self.maze.transport(transport, should_run, &mut self.outbox);
        }
    }

    fn turn_screens(&mut self, turns: usize) {
        let now = SCREENS.iter().position(|&screen| screen == self.alone).unwrap_or(0);
        self.show(SCREENS[(now + turns) % SCREENS.len()]);
        if self.shows(Pane::Maze) {
            self.maze.refit_tour(&mut self.outbox);
        }
    }

    fn show(&mut self, alone: Option<Pane>) {
        (self.alone, self.focus) = (alone, alone.unwrap_or(self.focus));
        self.arrange();
        if !self.shows(Pane::Life) {
            self.life.halt(&mut self.outbox);
        }
    }

    fn leave(&mut self) {
        let (life, maze) = (&self.life, &self.maze);
        let unsaved = [
            (life.has_unsaved_drawing(), Pane::Life, true),
            (maze.has_unsaved_drawing(), Pane::Maze, true),
            (
                !life.saved.unsaved_among(&life.snapshot.replaced_drawings).is_empty(),
                Pane::Life,
                false,
            ),
            (
                !maze.saved.unsaved_among(&maze.snapshot.replaced_drawings).is_empty(),
                Pane::Maze,
                false,
            ),
        ];
        let is_saving = self.files.saves_in_hand > 0 || self.files.waiting_save.is_some();
        match unsaved.into_iter().find(|(is_unsaved, ..)| *is_unsaved) {
            _ if self.is_leaving => self.outbox.effects.push(Effect::Quit),
            _ if is_saving => {
                self.is_leaving = true;
                self.outbox.inform("finishing the save; q again quits at once");
            }
            Some((_, pane, can_save)) => {
                self.outbox.dialog = Some(Dialog::ConfirmQuit { pane, can_save })
            }
            None => self.outbox.effects.push(Effect::Quit),
        }
    }

    fn on_mouse(&mut self, mouse: Mouse, place: Position) {
        if self.outbox.dialog.is_some() {
            return match mouse {
                Mouse::WheelUp => self.on_key(Key::Arrow(Direction::North)),
                Mouse::WheelDown => self.on_key(Key::Arrow(Direction::South)),
                _ => (),
            };
        }
        self.life.pointer = Some(place).filter(|_| self.shows(Pane::Life));
        // A drag stays with the pane in which it began.
        if !matches!(mouse, Mouse::Drag | Mouse::Release | Mouse::Hover) {
            let is_under =
                |&pane: &Pane| self.shows(pane) && self.areas(pane).whole.contains(place);
            let Some(pane) = [Pane::Life, Pane::Maze].into_iter().find(is_under) else { return };
            (self.focus, self.outbox.notice) = (pane, None);
        }
        match self.focus {
            Pane::Life => self.life.on_mouse(mouse, place, &mut self.outbox),
            Pane::Maze => self.maze.on_mouse(mouse, place, &mut self.outbox),
        }
    }

    fn on_paste(&mut self, text: String) {
        // Terminals send a pasted line end as a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line = text.trim();
        let is_an_answer = !line.contains('\n') && line.len() <= MAX_TYPED && !line.ends_with('!');
        match self.outbox.dialog.take() {
            Some(Dialog::Prompt(mut prompt)) if is_an_answer => {
                prompt.line.insert(line);
                prompt.narrow();
                self.outbox.prompt(prompt);
            }
            Some(Dialog::Browser(browser)) if is_an_answer => self.paste_in_browser(browser, line),
            Some(Dialog::Finds(mut list)) if is_an_answer => {
                list.line.insert(line);
                list.narrow();
                self.outbox.dialog = Some(Dialog::Finds(list));
            }
            _ => self.outbox.effects.push(Effect::Files(Job::Paste(text))),
        }
    }
}
