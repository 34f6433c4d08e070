//! What of a pane's work has been saved.

use std::collections::BTreeMap;

use crate::app::work::history::Revision;

#[derive(Default)]
pub(crate) struct SaveRecord {
    /// The revision that each saved file holds.
    files: BTreeMap<String, u64>,
    /// The latest revision that replaced a file. An earlier one may have come from that file.
    replacing: u64,
    /// As it was last opened or saved.
    pub(crate) file_name: Option<String>,
    /// Whether a change has been sent that the snapshot may not have yet.
    pub(crate) has_change_in_hand: bool,
    /// Whether that is handiwork.
    pub(crate) has_drawing_in_hand: bool,
}

impl SaveRecord {
    pub(crate) fn expect_change(&mut self, is_drawn: bool) {
        self.has_change_in_hand = true;
        self.has_drawing_in_hand |= is_drawn;
    }

    /// To be called when no job is left in hand.
    pub(crate) fn catch_up(&mut self) {
        (self.has_change_in_hand, self.has_drawing_in_hand) = (false, false);
    }

    pub(crate) fn add(&mut self, name: String, revision: u64, has_replaced: bool) {
        self.files.insert(name.clone(), revision);
        self.file_name = Some(name);
        if has_replaced {
            self.replacing = self.replacing.max(revision);
        }
    }

    fn has(&self, revision: u64) -> bool {
        self.files.values().any(|&saved| saved == revision)
    }

    pub(crate) fn lacks(&self, shown: Revision) -> bool {
        let needs_a_file = shown.is_drawn || shown.number < self.replacing;
        self.has_drawing_in_hand || (needs_a_file && !self.has(shown.number))
    }

    /// Those of the drawings, each with the number of its revision, that have not been saved.
    pub(crate) fn unsaved_among<'a, D>(&self, drawings: &'a [(u64, D)]) -> Vec<&'a D> {
        let unsaved = drawings.iter().filter(|(revision, _)| !self.has(*revision));
        unsaved.map(|(_, drawing)| drawing).collect()
    }
}
