//! A folder's files, to choose one from.

use std::ffi::OsString;
use std::path::{self, Component, PathBuf};

use super::line::{TypedLine, narrowed};
use crate::app::input::Key;
use crate::app::work::files::{Entry, Preview, Purpose, expand};

/// Where the browser was, to open there again.
#[derive(Clone, Default)]
pub(crate) struct Bookmark {
    pub(crate) folder: PathBuf,
    pub(crate) name: Option<OsString>,
}

impl Bookmark {
    pub(crate) fn at(path: &path::Path) -> Self {
        match path.components().next_back() {
            Some(Component::Normal(name)) => Self {
                folder: path.parent().unwrap_or(path).to_owned(),
                name: Some(name.to_owned()),
            },
            Some(Component::RootDir) => Self { folder: path.to_owned(), name: None },
            _ => Self { folder: path.join(".."), name: None },
        }
    }
}

pub(crate) struct Browser {
    pub(crate) purpose: Purpose,
    /// What a typed path starts from, and the entry to choose once it is listed.
    pub(crate) start: Bookmark,
    pub(crate) line: TypedLine,
    /// The folder that `entries` are of.
    listed: Option<PathBuf>,
    entries: Vec<Entry>,
    /// The places of the entries that fit what was typed.
    matches: Vec<usize>,
    /// Among the matches.
    pub(crate) selected: usize,
    pub(crate) preview: Option<(PathBuf, Preview)>,
    pub(crate) error: Option<String>,
    /// Keys that wait for the list that they choose from.
    pub(crate) typed_ahead: Vec<Key>,
}

impl Browser {
    pub(crate) fn new(start: Bookmark, purpose: Purpose) -> Self {
        Self {
            purpose,
            start,
            line: TypedLine::default(),
            listed: None,
            entries: Vec::new(),
            matches: Vec::new(),
            selected: 0,
            preview: None,
            error: None,
            typed_ahead: Vec::new(),
        }
    }

    /// What was typed up to its last slash, and the rest.
    pub(crate) fn typed(&self) -> (&str, &str) {
        let text = self.line.text();
        text.split_at(text.rfind(path::is_separator).map_or(0, |at| at + 1))
    }

    /// The folder that is to be shown.
    pub(crate) fn folder(&self) -> PathBuf {
        self.start.folder.join(expand(self.typed().0)).components().collect()
    }

    pub(crate) fn is_listed(&self) -> bool {
        self.listed == Some(self.folder())
    }

    pub(crate) fn set_entries(&mut self, entries: Vec<Entry>) {
        (self.listed, self.entries) = (Some(self.folder()), entries);
        self.narrow();
        let name = self.start.name.take();
        let place = self.matches().position(|entry| Some(&entry.name) == name.as_ref());
        self.selected = place.unwrap_or(0);
    }

    /// Hidden files show only once a dot is typed.
    pub(crate) fn narrow(&mut self) {
        let (stem, entries) =
            (self.typed().1, if self.is_listed() { &self.entries[..] } else { &[] });
        let mut matches = narrowed(entries.iter().map(|entry| entry.name.to_string_lossy()), stem);
        matches.retain(|&place| stem.starts_with('.') || !entries[place].is_hidden());
        (self.matches, self.selected) = (matches, 0);
    }

    pub(crate) fn matches(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.matches.iter().map(|&place| &self.entries[place])
    }

    pub(crate) fn chosen(&self) -> Option<&Entry> {
        self.matches.get(self.selected).map(|&place| &self.entries[place])
    }

    pub(crate) fn chosen_path(&self) -> Option<PathBuf> {
        self.chosen().map(|entry| self.folder().join(&entry.name))
    }

    /// It stops at the ends of the list.
    pub(crate) fn select_by(&mut self, places: isize) {
        self.selected =
            self.selected.saturating_add_signed(places).min(self.matches.len().saturating_sub(1));
    }
}
