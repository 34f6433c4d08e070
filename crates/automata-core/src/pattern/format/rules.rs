//! The rule of a pattern file: finding it, taking its states, and carrying its table along.

use std::cell::Cell;
use std::io::{self, Write};

use super::Out;
use super::text::after;
use crate::error::Result;
use crate::life::{Carried, RuleBook, RuleSpec};

/// Starts each line of a rule file that a macrocell file carries, where Golly allows nothing but
/// comments. The digit is the version of this arrangement.
pub(super) const CARRIED_LINE: &str = "#@1";
/// The state of a History rule that kills its neighbours.
const GREY: u64 = 6;

/// Where the readers of one file get rules.
pub(super) struct Rules<'a> {
    book: &'a RuleBook,
    carried: Carried<'a>,
    /// Set if a file was read without its History states, and turned out to need them.
    pub(super) has_lost_grey: Cell<bool>,
}

impl<'a> Rules<'a> {
    pub(super) fn new(book: &'a RuleBook, text: &'a str) -> Self {
        let lines = gridlab_support::Lines::new(if text.contains("@RULE") { text } else { "" });
        let bare = |(number, line): (usize, &'a str)| {
            (number, line.trim_start().strip_prefix(CARRIED_LINE).unwrap_or(line))
        };
        // A macrocell file's nodes come after the rule, and are no part of it.
        let is_macrocell = text.contains("[M2]") && text.contains(CARRIED_LINE);
        let lines =
            lines.filter(|(_, line)| !is_macrocell || line.trim_start().starts_with(CARRIED_LINE));
        Self {
            book,
            carried: Carried::new("the pattern file", lines.map(bare)),
            has_lost_grey: Cell::new(false),
        }
    }

    pub(super) fn parse(&self, text: &str) -> Result<FileRule<'_>> {
        let (spec, is_folded) = self.book.rule_in_file(text, &self.carried)?;
        Ok(FileRule { spec, has_lost_grey: is_folded.then_some(&self.has_lost_grey) })
    }

    /// As [`parse`](Self::parse), but Golly reads only the first word, so a remark may follow.
    pub(super) fn parse_leading(&self, text: &str) -> Result<FileRule<'_>> {
        self.parse(text).or_else(|error| {
            // In `B36 /S2x` the rest is no remark.
            let (word, _) = text
                .trim()
                .split_once(char::is_whitespace)
                .filter(|(word, rest)| {
                    !word.ends_with(['/', ',', ':'])
                        && !rest.trim_start().starts_with(['/', ',', ':'])
                })
                .unwrap_or_default();
            if word.is_empty() { Err(error) } else { self.parse(word).map_err(|_| error) }
        })
    }

    /// The rule in what follows `#R` or `#r`, unless that is a word of a comment.
    pub(super) fn in_tag(&self, rest: &str) -> Result<Option<FileRule<'_>>> {
        let text = after(rest, "ule").map_or(rest, |rest| rest.trim_start_matches([':', '=', ' ']));
        let is_word = rest.starts_with(char::is_alphabetic)
            && !text.split_whitespace().next().is_some_and(|word| {
                word.contains('/') && word.contains(|it: char| it.is_ascii_digit())
            });
        match self.parse_leading(text) {
            Err(_) if is_word || text.is_empty() => Ok(None),
            rule => rule.map(Some),
        }
    }
}

/// A file's rule, and how to take its states.
#[derive(Default)]
pub(super) struct FileRule<'a> {
    pub(super) spec: RuleSpec,
    /// Present if a History rule is taken for the plain one, so that its odd states are live.
    has_lost_grey: Option<&'a Cell<bool>>,
}

impl FileRule<'_> {
    /// Whether the file has more than two states.
    pub(super) fn has_states(&self) -> bool {
        self.spec.states() > 2 || self.has_lost_grey.is_some()
    }

    /// What a state in the file is under the rule, or why it is none.
    #[inline]
    pub(super) fn state(&self, in_file: u64) -> Result<u8, String> {
        match self.has_lost_grey {
            Some(has_lost_grey) => {
                has_lost_grey.set(has_lost_grey.get() || in_file == GREY);
                Ok((in_file % 2) as u8)
            }
            None if in_file < self.spec.states().into() => Ok(in_file as u8),
            None => Err(format!("the rule {} has no state {in_file}", self.spec)),
        }
    }
}

/// Writes the rule's file, if it has one, with each line after `prefix`.
pub(super) fn carry(rule: &RuleSpec, prefix: &str, out: &mut Out<'_>) -> io::Result<()> {
    let mut lines = rule.rule_file().unwrap_or_default().lines();
    lines.try_for_each(|line| writeln!(out, "{}", format!("{prefix} {line}").trim()))
}
