//! A census's finds, to choose one from.

use std::path::PathBuf;

use super::line::{TypedLine, narrowed};
use crate::app::work::files::{CensusDocument, Find, Preview, Purpose};

pub(crate) struct FindList {
    pub(crate) census: CensusDocument,
    /// Where the census is saved, unless it came from a pipe or a paste.
    pub(crate) file: Option<PathBuf>,
    pub(crate) purpose: Purpose,
    pub(crate) line: TypedLine,
    /// The places of the finds that fit what was typed.
    matches: Vec<usize>,
    /// Among the matches.
    pub(crate) selected: usize,
    pub(crate) preview: Option<Preview>,
    pub(crate) error: Option<String>,
}

impl FindList {
    pub(crate) fn new(census: CensusDocument, file: Option<PathBuf>, purpose: Purpose) -> Self {
        let (line, matches, selected, preview, error) = Default::default();
        let mut list = Self { census, file, purpose, line, matches, selected, preview, error };
        list.narrow();
        list
    }

    /// To be called when the line has changed.
    pub(crate) fn narrow(&mut self) {
        self.matches = narrowed(self.census.finds.iter().map(|find| &find.name), self.line.text());
        self.select_by(isize::MIN);
    }

    pub(crate) fn matches(&self) -> impl ExactSizeIterator<Item = &Find> {
        self.matches.iter().map(|&place| &self.census.finds[place])
    }

    pub(crate) fn chosen(&self) -> Option<&Find> {
        self.matches.get(self.selected).map(|&place| &self.census.finds[place])
    }

    /// It stops at the ends of the list.
    pub(crate) fn select_by(&mut self, places: isize) {
        self.selected =
            self.selected.saturating_add_signed(places).min(self.matches.len().saturating_sub(1));
        self.preview = self.chosen().map(|find| self.census.preview(find));
        self.error = None;
    }
}
