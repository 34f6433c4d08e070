//! Asking for files to be opened and saved, and what comes of it.

use std::mem;
use std::path::PathBuf;

use crate::app::event::Effect;
use crate::app::state::{Bookmark, Dialog, FindList, Pane, Question, State};
use crate::app::work::Notice;
use crate::app::work::files::{Content, Document, Job, Purpose, Report, Save, SaveError};
use crate::app::work::life::Edit;

impl State {
    pub(super) fn ask_to_save(&mut self, pane: Pane, then_quits: bool) {
        let last = self.saved(pane).file_name.clone().unwrap_or_default();
        self.outbox.ask(Question::Save { pane, then_quits }, &last);
    }

    pub(super) fn save_pane(&mut self, pane: Pane, name: String, then_quits: bool) {
        self.outbox.inform(format!("saving {name}"));
        self.files.waiting_save = Some((pane, name, then_quits));
        self.save_if_ready();
    }

    /// The snapshot must have the last change first.
    pub(super) fn save_if_ready(&mut self) {
        let Some((pane, ..)) = self.files.waiting_save else { return };
        let is_ready = !self.saved(pane).has_change_in_hand;
        let Some((_, name, then_quits)) = self.files.waiting_save.take_if(|_| is_ready) else {
            return;
        };
        let (life, maze) = (&self.life.snapshot, &self.maze.snapshot);
        let (content, revision) = match pane {
            Pane::Life => (
                Content::Pattern(life.pattern.clone(), self.life.selection()),
                life.provenance.revision,
            ),
            Pane::Maze => (Content::Maze(maze.maze.clone()), maze.provenance.revision),
        };
        self.save(Save {
            content,
            name,
            revision: revision.number,
            may_replace: false,
            then_quits,
        });
    }

    pub(super) fn save(&mut self, save: Save) {
        self.files.saves_in_hand += 1;
        self.outbox.inform(format!("saving {}", save.name));
        self.outbox.effects.push(Effect::Files(Job::Save(Box::new(save))));
    }

    /// Keys that come while a file is being opened add up, so a held key skips files.
    pub(super) fn open_after(&mut self, places: isize) {
        if let Some(list) = self.files.finds.take() {
            return self.open_find_after(list, places);
        }
        match (&mut self.files.places_on, &self.files.last_opened) {
            (Some(further), _) => *further += places,
            (None, None) => self.outbox.inform("no file is open; o opens one"),
            (None, Some(file)) => {
                self.files.places_on = Some(0);
                self.outbox.effects.push(Effect::Files(Job::OpenAfter(file.clone(), places)));
            }
        }
    }

    pub(super) fn on_files(&mut self, report: Report) {
        match report {
            Report::Opened(path, purpose, opened) => {
                match (opened, self.files.closed_browser.take()) {
                    (Ok(document), _) => self.open(document, Some(path), purpose),
                    (Err(cause), Some(mut browser)) if self.outbox.dialog.is_none() => {
                        (browser.error, self.outbox.notice) = (Some(cause), None);
                        self.outbox.dialog = Some(Dialog::Browser(browser));
                    }
                    (Err(cause), _) => self.outbox.notice = Some(Notice::Error(cause)),
                }
            }
            Report::OpenedAfter(path, opened) => {
                match (opened, path) {
                    (Ok(document), path) => self.open(document, path, Purpose::Replace),
                    (Err(cause), None) => self.outbox.inform(cause),
                    (Err(cause), Some(path)) => {
                        (self.outbox.notice, self.files.last_opened) =
                            (Some(Notice::Error(cause)), Some(path));
                    }
                }
                if let Some(further) = self.files.places_on.take().filter(|&places| places != 0) {
                    self.open_after(further);
                }
            }
            Report::Folder(folder, purpose) => {
                (self.outbox.notice, self.files.closed_browser) = (None, None);
                self.browse_folder(folder, purpose);
            }
            Report::Recovered(file, opened) => self.on_recovered(file, opened),
            Report::Discarded(Ok(())) => self.offer_recovery(),
            Report::Discarded(Err(cause)) => {
                self.outbox.notice = Some(Notice::Error(format!("cannot delete it: {cause}")))
            }
            Report::Pasted(Ok(document)) => self.open(document, None, Purpose::Add),
            Report::Pasted(Err(cause)) => self.outbox.notice = Some(Notice::Error(cause)),
            Report::Saved(save, result) => self.on_saved(save, result),
            Report::Listed(folder, entries) => self.on_listed(&folder, entries),
        }
    }

    fn on_saved(&mut self, save: Box<Save>, result: Result<Vec<String>, SaveError>) {
        self.files.saves_in_hand -= 1;
        let pane = if let Content::Pattern(..) = save.content { Pane::Life } else { Pane::Maze };
        let (was_leaving, then_quits) = (mem::take(&mut self.is_leaving), save.then_quits);
        match result {
            Ok(caveats) => {
                let has_caveats = !caveats.is_empty();
                self.outbox.notice =
                    Notice::of_remarks([format!("saved {}", save.name)].into_iter().chain(caveats));
                if !save.holds_less() {
                    self.saved(pane).add(save.name, save.revision, save.may_replace);
                }
                // Quitting would take the caveats off the screen unread.
                if (was_leaving || then_quits) && !has_caveats {
                    self.leave();
                }
            }
            Err(SaveError::Exists) => self.outbox.dialog = Some(Dialog::ConfirmReplace(save)),
            Err(SaveError::Failed(cause)) => {
                self.outbox.ask_again(Question::Save { pane, then_quits }, &save.name, cause)
            }
        }
    }

    /// A maze cannot float, so it replaces the maze whatever the purpose.
    pub(super) fn open(&mut self, document: Document, file: Option<PathBuf>, purpose: Purpose) {
        let pane = pane_of(&document);
        self.turn_to(pane);
        self.outbox.notice = None;
        if let Some(file) = &file {
            (self.files.bookmark, self.files.finds) = (Bookmark::at(file), None);
            // A held `>` may have gone past a census.
            self.outbox.dialog.take_if(|dialog| matches!(dialog, Dialog::Finds(_)));
        }
        if let Document::Census(_) = document {
            self.files.last_opened = file.clone().or(self.files.last_opened.take());
        } else if purpose == Purpose::Replace || pane == Pane::Maze {
            self.saved(pane).file_name =
                file.as_deref().and_then(|file| Some(file.to_str()?.to_owned()));
            self.files.last_opened = file.clone().or(self.files.last_opened.take());
        }
        match document {
            Document::Pattern(document) => {
                self.life.is_running = false;
                self.life.take(document, purpose, Edit::Open, &mut self.outbox);
            }
            Document::Maze { maze, title, warnings } => {
                self.outbox.notice = Notice::of_remarks(warnings);
                self.maze.open(maze, title, false, &mut self.outbox);
            }
            Document::Census(census) => {
                self.life.is_running = false;
                let list = FindList::new(*census, file, purpose);
                self.outbox.dialog = Some(Dialog::Finds(Box::new(list)));
            }
        }
    }
}

pub(super) fn pane_of(document: &Document) -> Pane {
    match document {
        Document::Pattern(_) | Document::Census(_) => Pane::Life,
        Document::Maze { .. } => Pane::Maze,
    }
}
