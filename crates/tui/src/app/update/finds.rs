//! Choosing a find from a census.

use super::browser::rows_moved;
use crate::app::input::Key;
use crate::app::state::{Bookmark, Dialog, FindList, State};
use crate::app::work::Notice;
use crate::app::work::files::{CensusDocument, Document, Purpose};

impl State {
    pub(super) fn on_finds_key(&mut self, mut list: Box<FindList>, key: Key) {
        let is_blank = list.line.text().is_empty();
        match key {
            Key::Escape => return self.files.finds = Some(list),
            Key::Arrow(maze_core::Direction::West) | Key::Backspace if is_blank => {
                let place = list.file.as_deref().map(Bookmark::at);
                return self.browse(place.unwrap_or(self.files.bookmark.clone()), list.purpose);
            }
            Key::Enter | Key::Tab => match self.open_find(&list, key == Key::Enter) {
                Ok(()) => return self.files.finds = Some(list),
                Err(cause) => list.error = Some(cause),
            },
            _ => match rows_moved(key, is_blank) {
                Some(rows) => list.select_by(rows),
                None if list.line.on_key(key) => list.narrow(),
                None => {}
            },
        }
        self.outbox.dialog = Some(Dialog::Finds(list));
    }

    /// Opens the soup of the find that is so many places further on in the list.
    pub(super) fn open_find_after(&mut self, mut list: Box<FindList>, places: isize) {
        let before = list.selected;
        list.select_by(places);
        list.purpose = Purpose::Replace;
        if list.selected == before {
            let end = if places > 0 { "last" } else { "first" };
            self.outbox.inform(format!("this is the {end} find in the list"));
        } else if let Err(cause) = self.open_find(&list, true) {
            self.outbox.notice = Some(Notice::Error(cause));
        }
        self.files.finds = Some(list);
    }

    fn open_find(&mut self, list: &FindList, as_soup: bool) -> Result<(), String> {
        let find = list.chosen().ok_or("there is no find to open")?;
        let open = if as_soup { CensusDocument::soup } else { CensusDocument::object };
        let document = open(&list.census, find).map_err(|cause| cause.to_string())?;
        self.open(Document::Pattern(Box::new(document)), None, list.purpose);
        Ok(())
    }
}
