//! Asking for files to be listed, opened and saved, and what comes of it.

use std::mem;
use std::sync::Arc;

use crate::app::event::Effect;
use crate::app::state::dialog::{Choice, Dialog, Prompt, Question};
use crate::app::state::{Pane, State};
use crate::app::work::Notice;
use crate::app::work::files::{Content, Document, Job, Report, Save, SaveError};

impl State {
    /// Opens a prompt that is about a file.
    pub(super) fn ask(&mut self, question: Question) {
        let mut prompt = Prompt::new(question, "");
        match question.saves() {
            Some(pane) => {
                let last = self.file_name(pane).clone();
                prompt.choices.extend(last.map(|name| Choice { name, note: "" }));
                prompt.select_next(true);
            }
            None => self.list_files(String::new()),
        }
        self.outbox.dialog = Some(Dialog::Prompt(prompt));
    }

    /// Brings the prompt back, or else a name that is typed again would be taken as keys.
    fn ask_again(&mut self, question: Question, name: &str, cause: String) {
        if self.outbox.dialog.is_some() {
            return self.outbox.notice = Some(Notice::Error(cause));
        }
        let mut prompt = Prompt::new(question, "");
        prompt.insert(name);
        prompt.error = Some(cause);
        (self.outbox.dialog, self.outbox.notice) = (Some(Dialog::Prompt(prompt)), None);
    }

    pub(super) fn list_files(&mut self, typed: String) {
        self.outbox.effects.push(Effect::Files(Job::Complete(typed)));
    }

    pub(super) fn save_pane(&mut self, pane: Pane, name: String, then_quits: bool) {
        let snapshot = &self.life.snapshot;
        let (content, revision) = match pane {
            Pane::Life => {
                (Content::Pattern(snapshot.pattern.clone()), Some(snapshot.provenance.revision))
            }
            Pane::Maze => (Content::Maze(Arc::clone(&self.maze.snapshot.maze)), None),
        };
        self.save(Save { content, name, revision, may_replace: false, then_quits });
    }

    pub(super) fn save(&mut self, save: Save) {
        self.saves_in_hand += 1;
        self.outbox.inform(format!("saving {}", save.name));
        self.outbox.effects.push(Effect::Files(Job::Save(Box::new(save))));
    }

    pub(super) fn on_files(&mut self, report: Report) {
        match report {
            Report::Opened(_, Ok(document)) | Report::Pasted(Ok(document)) => self.open(*document),
            Report::Opened(name, Err(cause)) => self.ask_again(Question::Open, &name, cause),
            Report::Pasted(Err(cause)) => self.outbox.notice = Some(Notice::Error(cause)),
            Report::Saved(save, result) => self.on_saved(save, result),
            Report::Completions { typed, paths } => {
                if let Some(Dialog::Prompt(prompt)) = &mut self.outbox.dialog
                    && prompt.question == Question::Open
                    && prompt.typed == typed
                {
                    prompt.choices =
                        paths.into_iter().map(|name| Choice { name, note: "" }).collect();
                }
            }
        }
    }

    fn on_saved(&mut self, save: Box<Save>, result: Result<(), SaveError>) {
        self.saves_in_hand -= 1;
        let (pane, was_leaving) = (pane_of(&save.content), mem::take(&mut self.is_leaving));
        match result {
            Ok(()) if save.then_quits => self.outbox.effects.push(Effect::Quit),
            Ok(()) => {
                self.life.saved_revisions.extend(save.revision);
                self.outbox.inform(format!("saved {}", save.name));
                *self.file_name(pane) = Some(save.name);
                if was_leaving {
                    self.leave();
                }
            }
            Err(SaveError::Exists) => self.outbox.dialog = Some(Dialog::ConfirmReplace(save)),
            Err(SaveError::Failed(cause)) => {
                let question =
                    if save.then_quits { Question::SaveAndQuit } else { Question::Save(pane) };
                self.ask_again(question, &save.name, cause);
            }
        }
    }

    pub(super) fn open(&mut self, document: Document) {
        let pane = pane_of(&document.content);
        self.turn_to(pane);
        (*self.file_name(pane), self.outbox.notice) = (document.file_name, None);
        match document.content {
            Content::Pattern(pattern) => {
                self.life.is_running = false;
                self.life.load(pattern, document.title, &mut self.outbox);
            }
            Content::Maze(maze) => self.maze.load(maze, document.title, &mut self.outbox),
        }
    }
}

pub(super) fn pane_of(content: &Content) -> Pane {
    match content {
        Content::Pattern(_) => Pane::Life,
        Content::Maze(_) => Pane::Maze,
    }
}
