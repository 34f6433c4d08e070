//! Keys in a dialog.

use maze_core::Direction::{East, North, South, West};

use crate::app::event::Effect;
use crate::app::input::Key;
use crate::app::keys::{self, Action, HELP_PAGES, Transport};
use crate::app::state::{Dialog, Prompt, Question, State, TypedLine};
use crate::app::view;
use crate::app::work::files::{Job, Save};

/// The rows that Page Up and Page Down go by, which any usual screen shows.
pub(super) const PAGE_ROWS: isize = 16;

impl State {
    /// The dialog has been taken from the outbox, and is put back if it stays open.
    pub(super) fn on_dialog_key(&mut self, mut dialog: Dialog, key: Key) {
        let rows = match key {
            Key::Arrow(North) | Key::Char('k') => -1,
            Key::Arrow(South) | Key::Char('j') => 1,
            Key::PageUp => -PAGE_ROWS,
            Key::PageDown => PAGE_ROWS,
            _ => 0,
        };
        let last_scroll = view::last_scroll(self, &dialog);
        if let Dialog::Help { scroll, .. } | Dialog::Page { scroll, .. } = &mut dialog
            && rows != 0
        {
            *scroll = scroll.saturating_add_signed(rows).min(last_scroll);
            return self.outbox.dialog = Some(dialog);
        }
        let mut turn_help = |page: usize| {
            self.outbox.dialog = Some(Dialog::Help { page: page % HELP_PAGES.len(), scroll: 0 });
        };
        match (dialog, key) {
            (Dialog::Help { page, .. }, Key::Arrow(East) | Key::Tab | Key::Char('l' | '?')) => {
                turn_help(page + 1)
            }
            (Dialog::Help { page, .. }, Key::Arrow(West) | Key::BackTab | Key::Char('h')) => {
                turn_help(page + HELP_PAGES.len() - 1);
            }
            (Dialog::ConfirmQuit { .. }, Key::Char('q' | 'y') | Key::Ctrl('c')) => {
                self.outbox.effects.push(Effect::Quit)
            }
            (Dialog::ConfirmQuit { pane, can_save: true }, Key::Char('w')) => {
                self.ask_to_save(pane, true)
            }
            (Dialog::ConfirmQuit { pane, .. }, _) => self.turn_to(pane),
            (_, Key::Ctrl('c')) => self.leave(),
            (Dialog::ConfirmReplace(save), Key::Char('y')) => {
                self.save(Save { may_replace: true, ..*save })
            }
            (Dialog::Recover(file), Key::Char('y') | Key::Enter) => {
                self.outbox.effects.push(Effect::Files(Job::Recover(file)))
            }
            (Dialog::Recover(file), Key::Char('D')) => {
                self.outbox.effects.push(Effect::Files(Job::Discard(file)))
            }
            (Dialog::Waiting(_), _) => self.life.halt(&mut self.outbox),
            (Dialog::Plot, _) => {
                use Transport::{Faster, RunOrPause, Slower, Step};
                if let Some(Action::Shown(transport @ (RunOrPause | Step | Faster | Slower))) =
                    keys::action_of(key, None)
                {
                    self.transport(transport);
                    self.outbox.dialog = Some(Dialog::Plot);
                }
            }
            (Dialog::Browser(browser), key) => self.on_browser_key(browser, key),
            (Dialog::Finds(list), key) => self.on_finds_key(list, key),
            (Dialog::Prompt(prompt), key) if key != Key::Escape => self.on_prompt_key(prompt, key),
            _ => {}
        }
    }

    fn on_prompt_key(&mut self, mut prompt: Prompt, key: Key) {
        match key {
            Key::Tab if matches!(prompt.question, Question::Save { .. }) => {
                prompt.selected = prompt.selected.or(Some(0));
                prompt.line = TypedLine::new(&prompt.answer());
                prompt.narrow();
            }
            Key::Arrow(South) | Key::Tab => prompt.select_next(true),
            Key::Arrow(North) | Key::BackTab => prompt.select_next(false),
            Key::Enter => match self.take_answer(prompt.question.clone(), prompt.answer()) {
                Ok(()) => return,
                Err(cause) => prompt.error = Some(cause.to_string()),
            },
            _ if prompt.line.on_key(key) => prompt.narrow(),
            _ => {}
        }
        self.outbox.prompt(prompt);
    }
}
