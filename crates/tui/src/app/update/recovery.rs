//! Work that is not saved: what this run has, and what earlier ones left behind.

use std::path::PathBuf;

use crate::app::event::Effect;
use crate::app::state::{Dialog, Pane, State};
use crate::app::work::Notice;
use crate::app::work::files::{Content, Document, Purpose};

const TITLE: &str = "recovered";

impl State {
    /// All that quitting would ask about, with what is on the screen last.
    pub(super) fn unsaved_work(&self) -> Vec<Content> {
        let (life, maze) = (&self.life, &self.maze);
        let mut patterns = life.saved.unsaved_among(&life.snapshot.replaced_drawings);
        let shown = life.snapshot.drawing.as_ref().unwrap_or(&life.snapshot.pattern);
        patterns.extend(life.has_unsaved_drawing().then_some(shown));
        let mut mazes = maze.saved.unsaved_among(&maze.snapshot.replaced_drawings);
        mazes.extend(maze.has_unsaved_drawing().then_some(&maze.snapshot.maze));
        let patterns = patterns.into_iter().map(|pattern| Content::Pattern(pattern.clone(), None));
        mazes.into_iter().cloned().map(Content::Maze).chain(patterns).collect()
    }

    /// Offers the latest file that has not been offered yet.
    pub(super) fn offer_recovery(&mut self) {
        if self.outbox.dialog.is_none() {
            self.outbox.dialog = self.files.left_behind.pop().map(Dialog::Recover);
        }
    }

    pub(super) fn on_recovered(&mut self, file: PathBuf, opened: Result<Document, String>) {
        match opened {
            Ok(Document::Pattern(mut document)) => {
                (document.file, document.is_recovered) = (None, true);
                document.title = document.pattern.name().unwrap_or(TITLE).to_owned();
                self.open(Document::Pattern(document), None, Purpose::Replace);
            }
            Ok(Document::Maze { maze, .. }) => {
                self.turn_to(Pane::Maze);
                self.maze.saved.file_name = None;
                self.maze.open(maze, TITLE.to_owned(), true, &mut self.outbox);
            }
            Ok(census @ Document::Census(_)) => {
                return self.open(census, Some(file), Purpose::Replace);
            }
            Err(cause) => return self.outbox.notice = Some(Notice::Error(cause)),
        }
        // A pane holds one at a time, so any more of its kind wait for the next start.
        let is_pattern = |file: &PathBuf| file.extension().is_some_and(|it| it == "mc");
        self.files.left_behind.retain(|other| is_pattern(other) != is_pattern(&file));
        self.outbox.effects.push(Effect::Recovered(file));
        self.offer_recovery();
    }
}
