//! Choosing a file from a folder.

use std::mem;
use std::path::{Path, PathBuf};

use maze_core::Direction::{East, North, South, West};

use super::dialog::PAGE_ROWS;
use crate::app::event::Effect;
use crate::app::input::Key;
use crate::app::state::{Bookmark, Browser, Dialog, State, TypedLine};
use crate::app::work::files::{Entry, Job, Preview, Purpose};

/// How far a key moves through a list. Home and End belong to the typed line, unless it is blank.
pub(super) fn rows_moved(key: Key, is_blank: bool) -> Option<isize> {
    match key {
        Key::Arrow(North) | Key::BackTab => Some(-1),
        Key::Arrow(South) => Some(1),
        Key::PageUp => Some(-PAGE_ROWS),
        Key::PageDown => Some(PAGE_ROWS),
        Key::Home if is_blank => Some(isize::MIN),
        Key::End if is_blank => Some(isize::MAX),
        _ => None,
    }
}

impl State {
    pub(super) fn browse(&mut self, start: Bookmark, purpose: Purpose) {
        let browser = Browser::new(start, purpose);
        self.outbox.effects.push(Effect::Files(Job::List(browser.folder())));
        self.outbox.dialog = Some(Dialog::Browser(Box::new(browser)));
    }

    pub(super) fn browse_folder(&mut self, folder: PathBuf, purpose: Purpose) {
        self.browse(Bookmark { folder, name: None }, purpose);
    }

    pub(super) fn on_browser_key(&mut self, mut browser: Box<Browser>, key: Key) {
        let (folder, chosen) = (browser.folder(), browser.chosen_path());
        let (is_blank, is_on_folder) =
            (browser.line.text().is_empty(), browser.chosen().is_some_and(|entry| entry.is_folder));
        let needs_list = !matches!(key, Key::Char(_)) || !browser.typed_ahead.is_empty();
        match key {
            Key::Escape => {
                if let Some(chosen) = chosen {
                    self.files.bookmark = Bookmark::at(&chosen);
                }
                return;
            }
            _ if needs_list && !browser.is_listed() => browser.typed_ahead.push(key),
            Key::Arrow(West) | Key::Backspace if is_blank => {
                return self.browse(Bookmark::at(&folder), browser.purpose);
            }
            Key::Enter | Key::Arrow(East) if is_on_folder && (is_blank || key == Key::Enter) => {
                return self.browse_folder(chosen.unwrap_or(folder), browser.purpose);
            }
            Key::Enter if is_blank && chosen.is_none() => {}
            Key::Enter => {
                let path = chosen.unwrap_or_else(|| folder.join(browser.typed().1));
                self.outbox.inform(format!("opening {}", path.display()));
                self.outbox.effects.push(Effect::Files(Job::Open(path, browser.purpose)));
                return self.files.closed_browser = Some(browser);
            }
            Key::Tab => {
                if let Some(entry) = browser.chosen() {
                    browser.line =
                        TypedLine::new(&format!("{}{}", browser.typed().0, entry.label()));
                    browser.narrow();
                }
            }
            _ => match rows_moved(key, is_blank) {
                Some(rows) => browser.select_by(rows),
                None if browser.line.on_key(key) => browser.narrow(),
                None => {}
            },
        }
        self.keep_browsing(browser, &folder, chosen);
    }

    pub(super) fn paste_in_browser(&mut self, mut browser: Box<Browser>, text: &str) {
        let (folder, chosen) = (browser.folder(), browser.chosen_path());
        browser.line.insert(text);
        browser.narrow();
        self.keep_browsing(browser, &folder, chosen);
    }

    /// Asks for the list and the preview, if they are no longer those of `folder` and `chosen`.
    fn keep_browsing(&mut self, mut browser: Box<Browser>, folder: &Path, chosen: Option<PathBuf>) {
        if browser.folder() != folder {
            browser.error = None;
            self.outbox.effects.push(Effect::Files(Job::List(browser.folder())));
        }
        if let Some(path) = browser.chosen_path().filter(|path| Some(path) != chosen.as_ref()) {
            browser.error = None;
            self.outbox.effects.push(Effect::Preview(path));
        }
        self.outbox.dialog = Some(Dialog::Browser(browser));
    }

    pub(super) fn on_listed(&mut self, folder: &Path, entries: Result<Vec<Entry>, String>) {
        let Some(Dialog::Browser(browser)) = &mut self.outbox.dialog else { return };
        if browser.folder() != folder || browser.is_listed() {
            return;
        }
        browser.error = entries.as_ref().err().cloned();
        browser.set_entries(entries.unwrap_or_default());
        self.outbox.effects.extend(browser.chosen_path().map(Effect::Preview));
        mem::take(&mut browser.typed_ahead).into_iter().for_each(|key| self.on_key(key));
    }

    pub(super) fn on_preview(&mut self, preview: (PathBuf, Preview)) {
        if let Some(Dialog::Browser(browser)) = &mut self.outbox.dialog
            && browser.chosen_path().as_ref() == Some(&preview.0)
        {
            browser.preview = Some(preview);
        }
    }
}
