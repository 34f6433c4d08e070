//! Where the cells came from, and whose name they go by.

use std::path::PathBuf;

use automata_core::Pattern;

use crate::app::work::history::Revision;

#[derive(Clone, Default)]
pub(crate) struct Provenance {
    pub(crate) title: String,
    pub(crate) revision: Revision,
    pub(crate) credit: Credit,
    credit_is_for: CreditFor,
    /// Whether the user chose the rule or the edges, which a built-in pattern then keeps.
    pub(super) is_rule_chosen: bool,
    /// Rule files are looked for beside it.
    pub(super) file: Option<PathBuf>,
}

/// Either is empty if it is unknown.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Credit {
    pub(crate) name: String,
    pub(crate) author: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum CreditFor {
    /// These cells, as they were opened.
    #[default]
    Original,
    /// What they were before they were edited.
    Source,
    /// These cells however they are edited, as the user named them.
    User,
}

impl Provenance {
    pub(super) fn of(pattern: &Pattern, title: String) -> Self {
        let [name, author] =
            [pattern.name(), pattern.author()].map(|text| text.unwrap_or("").to_owned());
        Self { title, credit: Credit { name, author }, ..Self::default() }
    }

    /// After an edit the cells are no longer what their author made. Gives a line that says so.
    pub(super) fn edit(&mut self) -> Option<String> {
        self.revision.is_drawn = true;
        if self.credit_is_for != CreditFor::Original || self.credit == Credit::default() {
            return None;
        }
        self.credit_is_for = CreditFor::Source;
        self.title.insert_str(0, "edited ");
        Some("its name and author now go into a comment; N names it".to_owned())
    }

    pub(super) fn rename(&mut self, credit: Credit) {
        self.title =
            if credit.name.is_empty() { "unnamed".to_owned() } else { credit.name.clone() };
        (self.credit, self.credit_is_for, self.revision.is_drawn) = (credit, CreditFor::User, true);
    }

    /// The pattern with the notes that it is to be saved with.
    pub(super) fn sign(&self, pattern: Pattern) -> Pattern {
        let Credit { name, author } = &self.credit;
        if self.credit_is_for != CreditFor::Source {
            return pattern.with_name(name).with_author(author);
        }
        let name = if name.is_empty() { "a pattern" } else { name };
        let by = if author.is_empty() { "" } else { " by " };
        pattern
            .with_name("")
            .with_author("")
            .with_comment(&format!("Edited from {name}{by}{author}"))
    }
}
